// Gathers all that is stored of a site for its audit. No filter, weight or range of days of another view reaches it.
import { botNamed } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import { UrlList } from '../import/rows/url-list';
import { contentTable } from '../import/source';
import { intentOf } from '../issues/intended';
import { judgeList } from '../list/judge-list';
import { listIssues, type SiteEvidence } from '../list/list-issues';
import { combine, logsIn, originsToFetch, type Source } from '../list/listing';
import { stakesOf } from '../list/stakes';
import type { ReadHistory } from '../logs/files-by-day';
import { logTotals } from '../logs/log-totals';
import type { StoredPages } from '../page/stored-page';
import { type Control, withPauses } from '../task';
import { isSameSite } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import { allowedKeyUrls } from '../watch/key-urls';
import { findFacets } from './facets';
import type { AuditRun, AuditScope, ListFacts } from './facts';

/** A stray click does not make a URL's parameter one that leads to content. */
const FEWEST_CLICKS_TO_SPARE = 10;

const MOST_IMAGE_HOSTS = 10;

/** What is stored of the site. */
export interface Stored {
  sources: readonly Source[];
  pages: StoredPages;
  readHistory?: ReadHistory;
}

/** Takes origins, each with the origin that named it. */
export type FetchFiles = (origins: Map<string, string>) => Promise<Snapshots>;

/** The home page, the key URLs, and the site's pages that were checked for any reason. */
export function ownUrls({ origin, keyUrls }: AuditScope, pages: StoredPages): string[] {
  const home = `${origin}/`;
  return [home, ...allowedKeyUrls(origin, keyUrls).keys(), ...[...pages.keys()].filter((url) => url.startsWith(home))];
}

function ownSource(scope: AuditScope, pages: StoredPages): Source {
  const list = new UrlList();
  for (const url of ownUrls(scope, pages)) list.add(url);
  return { id: '', name: '', content: { kind: 'own' }, table: contentTable({ kind: 'links', list }) };
}

export async function gatherEvidence(
  scope: AuditScope,
  { sources, pages }: Stored,
  fetchFiles: FetchFiles,
  control: Control,
): Promise<SiteEvidence & { files: Map<string, Snapshot> }> {
  const listing = await combine([...sources, ownSource(scope, pages)], control);
  const files = new Map(await fetchFiles(originsToFetch(listing)));
  return {
    site: scope.origin,
    listing,
    verdicts: await judgeList(listing.list, files, botNamed(scope.bot), control),
    files,
    pages,
    keyUrls: allowedKeyUrls(scope.origin, scope.keyUrls),
    intent: intentOf(scope.marks),
  };
}

/** The URLs whose parameters lead to content. */
function wantedUrls({ listing, keyUrls }: SiteEvidence): string[] {
  const { clicks, inSitemap } = stakesOf(listing);
  return listing.list.urls.filter(
    (url, index) => inSitemap[index] || clicks[index]! >= FEWEST_CLICKS_TO_SPARE || keyUrls.has(url),
  );
}

/** Before any run, this is all that there is of one. */
type LeastRun = Pick<AuditRun, 'snapshot' | 'startedAt' | 'at'>;

/** All but what the logs add up to. */
export async function gatherListFacts<Run extends LeastRun>(
  scope: AuditScope,
  run: Run,
  stored: Stored,
  fetchFiles: FetchFiles,
  control: Control,
): Promise<ListFacts & Run> {
  const evidence = await gatherEvidence(scope, stored, fetchFiles, control);
  const { files } = evidence;
  let issues = await listIssues(evidence, control);
  // A check stops at the first host whose file it lacks, so that file may lead to another.
  for (;;) {
    const missing = [...issues.otherOrigins].filter(([origin]) => !files.has(origin));
    const known = files.size;
    if (missing.length > 0)
      for (const [origin, snapshot] of await fetchFiles(new Map(missing))) files.set(origin, snapshot);
    if (files.size === known) break;
    issues = await listIssues(evidence, control);
  }

  const contents = stored.sources.map(({ content }) => content);
  const sitemaps = contents.find((content) => content.kind === 'sitemaps')?.sitemaps;
  const facts: ListFacts & Run = { ...scope, ...run, files, evidence, issues, sitemaps };
  const imageHosts = new Set(sitemaps?.images?.map(originOf));
  const unfetched = [...imageHosts].filter((origin) => !files.has(origin) && isSameSite(scope.origin, origin));
  for (const [origin, snapshot] of await fetchFiles(
    new Map(unfetched.slice(0, MOST_IMAGE_HOSTS).map((each) => [each, scope.origin])),
  ))
    files.set(origin, snapshot);
  return facts;
}

export async function gatherFacts<Run extends LeastRun>(
  scope: AuditScope,
  run: Run,
  stored: Stored,
  fetchFiles: FetchFiles,
  control: Control,
): Promise<ListFacts & Run> {
  const facts = await gatherListFacts(scope, run, stored, fetchFiles, control);
  const { files, evidence } = facts;
  const logs = logsIn(stored.sources);
  if (logs.length === 0) return facts;
  const file = files.get(scope.origin)!;
  facts.logs = await logTotals(logs, files, control, stored.readHistory);
  if (rulesAreKnown(file))
    facts.facets = await withPauses(findFacets(file, logs, evidence.verdicts.bot, wantedUrls(evidence)), control);
  return facts;
}
