// All that is known of a site for its audit. No filter, weight or range of days of another view reaches it.

import { fileOrEmpty } from '../compare/versions';
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import type { SitemapFile } from '../import/sitemaps/read-sitemap';
import type { Sitemaps } from '../import/sitemaps/read-sitemaps';
import type { Mark } from '../issues/intended';
import type { ListIssues, SiteEvidence } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import type { LogTotals } from '../logs/log-totals';
import type { ServedPage } from '../page/indexing/facts';
import type { StoppedHost } from '../page/requests/page-requests';
import type { StoredCheck } from '../page/stored-check';
import type { BotAnswersReport } from '../page/user-agent-test';
import type { RobotsFile } from '../robots/file';
import type { AuditIssue } from '../stored/audit-record';
import type { KeyUrl } from '../watch/key-urls';
import type { Facets } from './facets';
import type { LinkStop } from './link-graph';
import type { PlannedPage } from './page-plan';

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
  facets?: Facets;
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
