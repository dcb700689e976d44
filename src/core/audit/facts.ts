// All that is known of a site for its audit. No filter, weight or range of days of another view reaches it.

import { botNamed } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import { UrlList } from '../import/rows/url-list';
import type { SitemapFile } from '../import/sitemaps/read-sitemap';
import type { Sitemaps } from '../import/sitemaps/read-sitemaps';
import { contentTable } from '../import/source';
import { intentOf, type Mark } from '../issues/intended';
import { judgeList } from '../list/judge-list';
import { type ListIssues, listIssues, type SiteEvidence } from '../list/list-issues';
import { combine, logsIn, originsToFetch, type Source } from '../list/listing';
import { stakesOf } from '../list/stakes';
import type { ReadHistory } from '../logs/hit-rulings';
import { type LogTotals, logTotals } from '../logs/log-totals';
import type { ServedPage } from '../page/indexing/facts';
import type { StoppedHost } from '../page/requests/page-requests';
import type { StoredCheck } from '../page/stored-check';
import type { StoredPages } from '../page/stored-page';
import type { BotAnswersReport } from '../page/user-agent-test';
import type { RobotsFile } from '../robots/file';
import type { AuditIssue } from '../stored/audit-record';
import type { Control } from '../task';
import { isSameSite } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import { allowedKeyUrls, type KeyUrl } from '../watch/key-urls';
import type { LinkStop, PlannedPage } from './page-plan';

export type EarlierIssue = Pick<AuditIssue, 'id' | 'issue' | 'topic' | 'urls' | 'rule' | 'isOnlyInSitemap'>;

/** What an audit is about. It is known before any page is requested. */
export interface AuditScope {
  /** Where the site lives. */
  origin: string;
  /** The form of the host that the user named, where that redirects to `origin`. */
  namedOrigin?: string;
  bot: string;
  keyUrls: KeyUrl[];
  marks: readonly Mark[];
  /** What the kept audits for this bot asked to have fixed. */
  earlier: EarlierIssue[];
}

/** What its own requests brought, besides the pages and the sitemaps, which are stored. */
export interface AuditRun {
  startedAt: number;
  at: number;
  /** What a request without cookies gets. */
  snapshot: Snapshot;
  /** The http, https, www and bare variants of the host. */
  variants: Snapshot[];
  planned: PlannedPage[];
  stopped: StoppedHost[];
  /** The response to a made-up URL. */
  missingPage?: ServedPage;
  /** What was requested only to compare the site with other hosts. */
  hostPages: ServedPage[];
  /** Set where the home page's links were not followed. */
  linkStop?: LinkStop;
  /** One linked URL that lay too deep to be followed. */
  tooDeep?: string;
  /** Set where no sitemap was known, and /sitemap.xml was tried. */
  triedSitemap?: SitemapFile;
  /** For the home page, under each bot's user agent. */
  botAnswers?: BotAnswersReport;
  /** The sitemaps that the user once read, and robots.txt does not name. */
  unnamedSitemaps: string[];
  /** Set where a list could not be read. */
  listsFailed?: boolean;
}

/** All that an audit has fetched or been given. Everything in its report follows from this. */
export interface AuditFacts extends AuditScope, AuditRun {
  /** The file that each host's URLs are judged by, the site's too. Where we got none, it may be the user's copy. */
  files: Snapshots;
  evidence: SiteEvidence;
  issues: ListIssues;
  /** Absent where none was found. */
  sitemaps?: Sitemaps;
  logs?: LogTotals;
}

/** All that the checks of robots.txt need, so that watching can run them too. */
export type FileFacts = Pick<AuditFacts, 'origin' | 'bot' | 'keyUrls' | 'marks' | 'files'> &
  Partial<Pick<AuditFacts, 'issues' | 'triedSitemap'>>;

/** All that is known without a request of the audit's own. */
export type ListFacts = AuditScope &
  Pick<AuditFacts, 'files' | 'evidence' | 'issues' | 'snapshot' | 'startedAt' | 'at'> &
  Partial<AuditFacts>;

/** The site's own file, or the user's copy of it. */
export const fileInUse = ({ files, origin }: FileFacts): Snapshot => files.get(origin)!;

export const rulesInUse = (facts: FileFacts): RobotsFile => fileOrEmpty(fileInUse(facts).outcome);

export const hasRun = (facts: ListFacts): facts is AuditFacts => facts.planned !== undefined;

/** Undefined for a page that was not requested. */
export function checkAt({ evidence, issues }: ListFacts, url: string): StoredCheck | undefined {
  return issues.checks.get(evidence.listing.list.indexOfUrl(url) ?? -1);
}

export const homeCheck = (facts: AuditFacts): StoredCheck => checkAt(facts, `${facts.origin}/`)!;

export function clicksAt({ evidence }: ListFacts, indexes: readonly number[]): number {
  const { clicks } = stakesOf(evidence.listing);
  return indexes.reduce((sum, index) => sum + (clicks[index] ?? 0), 0);
}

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

/** Before any run, these three are all that there is of one. */
export type Run = Pick<AuditRun, 'snapshot' | 'startedAt' | 'at'>;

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
    const fetched = missing.size > 0 ? await stored.fetchFiles(missing) : [];
    for (const [origin, file] of fetched) if (!files.has(origin)) files.set(origin, file);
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
  const logs = logsIn(stored.sources);
  if (logs.length > 0) facts.logs = await logTotals(logs, facts.files, control, stored.readHistory);
  return facts;
}
