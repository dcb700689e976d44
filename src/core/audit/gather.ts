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
import type { ReadHistory } from '../logs/hit-rulings';
import { logTotals } from '../logs/log-totals';
import type { StoredPages } from '../page/stored-page';
import { type Control, withPauses } from '../task';
import { isSameSite } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import { allowedKeyUrls } from '../watch/key-urls';
import { findFacets } from './facets';
import { type AuditRun, type AuditScope, fileInUse, type ListFacts } from './facts';

/** A stray click does not make a URL's parameter one that leads to content. */
const FEWEST_CLICKS_TO_SPARE = 10;

const MOST_IMAGE_HOSTS = 10;

/** What is stored of the site, and the way to its hosts' files. */
export interface Stored {
  sources: readonly Source[];
  pages: StoredPages;
  fetchFiles: FetchFiles;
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
  { sources, pages, fetchFiles }: Stored,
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

/** Before any run, these three are all that there is of one. */
type Run = Pick<AuditRun, 'snapshot' | 'startedAt' | 'at'>;

/** All but what the logs add up to. */
export async function gatherListFacts(
  scope: AuditScope,
  run: Run,
  stored: Stored,
  control: Control,
): Promise<ListFacts> {
  const evidence = await gatherEvidence(scope, stored, control);
  const { files } = evidence;
  /** Gives whether any file was new. */
  async function addFiles(origins: [origin: string, initiator: string][]): Promise<boolean> {
    const known = files.size;
    const missing = new Map(origins.filter(([origin]) => !files.has(origin)));
    if (missing.size > 0) for (const [origin, file] of await stored.fetchFiles(missing)) files.set(origin, file);
    return files.size > known;
  }

  let issues = await listIssues(evidence, control);
  // A check stops at the first host whose file it lacks, so that file may lead to another.
  while (await addFiles([...issues.otherOrigins])) issues = await listIssues(evidence, control);

  const sitemaps = stored.sources.map(({ content }) => content).find((each) => each.kind === 'sitemaps')?.sitemaps;
  const imageHosts = [...new Set(sitemaps?.images?.map(originOf))];
  const unfetched = imageHosts.filter((origin) => !files.has(origin) && isSameSite(scope.origin, origin));
  await addFiles(unfetched.slice(0, MOST_IMAGE_HOSTS).map((each) => [each, scope.origin]));
  return { ...scope, ...run, files, evidence, issues, sitemaps };
}

export async function gatherFacts(scope: AuditScope, run: Run, stored: Stored, control: Control): Promise<ListFacts> {
  const facts = await gatherListFacts(scope, run, stored, control);
  const { files, evidence } = facts;
  const logs = logsIn(stored.sources);
  if (logs.length === 0) return facts;
  const file = fileInUse(facts);
  facts.logs = await logTotals(logs, files, control, stored.readHistory);
  if (rulesAreKnown(file))
    facts.facets = await withPauses(findFacets(file, logs, evidence.verdicts.bot, wantedUrls(evidence)), control);
  return facts;
}
