import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import type { SitemapReport } from '../import/sitemaps/read-sitemaps';
import type { Mark } from '../issues/intended';
import type { LogFindings } from '../logs/log-findings';
import type { ServedPage } from '../page/indexing/facts';
import type { PageResources } from '../page/indexing/page-protocol';
import type { PageTarget, StoppedHost } from '../page/requests/page-requests';
import type { BotAnswersReport } from '../page/user-agent-test';
import type { KeyUrl } from '../watch/key-urls';
import type { Tested } from './blocked-urls';
import type { Facets } from './facets';

export interface SitemapFacts extends SitemapReport {
  submitted: Tested;
  /** The URLs that are named only as hreflang alternates. */
  alternates: Tested;
  sample: PageTarget[];
  /** How many pages that the last audit found faulty are still submitted, but not in the sample. */
  unsampled: number;
  /** Those that the user once read and robots.txt does not name, which are now gone, perhaps on purpose. */
  retired: string[];
}

/** What the sitemaps and the user's lists come to. */
export interface SourceFacts {
  /** Absent where robots.txt names none, and none was read under URLs. */
  sitemaps?: SitemapFacts;
  /** Of the listed URLs that have any. `unit` reads after a number: "clicks". */
  visits?: Tested & { unit: string };
  logs?: LogFindings;
  facets?: Facets;
  /** Set where a list could not be read. */
  listsFailed?: boolean;
}

/** All that an audit has fetched or been given. Everything in its report follows from this. */
export interface AuditFacts extends SourceFacts {
  at: number;
  bot: string;
  /** What a stranger is served. */
  snapshot: Snapshot;
  /** The file that each host's URLs are judged by, the site's too. Where we got none, it may be the user's copy. */
  files: Snapshots;
  /** The http, https, www and bare variants of the host. */
  variants: Snapshot[];
  home: { served: ServedPage; resources: PageResources };
  keyUrls: KeyUrl[];
  /** The other pages that were requested, by URL. */
  pages: ReadonlyMap<string, ServedPage>;
  stopped: StoppedHost[];
  /** For the home page, under each bot's user agent. */
  botAnswers?: BotAnswersReport;
  marks: readonly Mark[];
}

/** The site's own file, or the user's copy of it. */
export const fileInUse = ({ files, snapshot }: Pick<AuditFacts, 'files' | 'snapshot'>): Snapshot =>
  files.get(snapshot.origin)!;
