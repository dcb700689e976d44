import { botLabel } from '../bots/lookup';
import type { CrawlState } from '../crawl/judge';
import { decidedBy } from '../crawl/verdict-wording';
import type { Intent } from '../issues/intended';
import { pageEntry } from '../issues/page-issues';
import { plainText } from '../text/sentence';
import { describeIssue, type Headline, headlineOf, issueLabel } from './badge';
import type { PageReport } from './checks/page-report';
import { isIntended } from './checks/rule-place';
import type { PageCheck } from './page-check';

const SEEN_PAGE_LIMIT = 1000;

export interface SeenPage {
  url: string;
  bot: string;
  headline: Headline;
  reason: string;
  state: CrawlState;
  /** Which parts of the page the verdict rests on. */
  hasHeaders: boolean;
  hasTags: boolean;
}

/** The verdict, unless the page has an issue that the verdict does not show. */
function headlineInList(report: PageReport, check: PageCheck, intent: Intent): Headline {
  const headline = headlineOf(report, check);
  const other = check.issues.find(
    (issue) => pageEntry(issue.id).aspect !== 'arrival' && !isIntended(issue, report.url, intent),
  );
  if (headline.sign !== 'allowed' || !other) return headline;
  return { text: issueLabel(other), sign: 'not-indexable', reason: describeIssue(other) };
}

export function seenPageOf(report: PageReport, check: PageCheck, intent: Intent): SeenPage {
  const { url, bot, crawl, snapshot, indexing } = report;
  const { reason, ...headline } = headlineInList(report, check, intent);
  return {
    url,
    bot: botLabel(bot),
    headline,
    reason: reason ? plainText(reason) : decidedBy(crawl, snapshot.outcome, bot),
    state: crawl.state,
    hasHeaders: indexing?.evidence.response !== undefined,
    hasTags: indexing !== undefined && indexing.evidence.coverage !== 'unread',
  };
}

/** A page keeps its place. As its tab moves on it can no longer be read, which must not undo what was read of it. */
export function withSeenPage(list: readonly SeenPage[], page: SeenPage): readonly SeenPage[] {
  const at = list.findIndex(({ url }) => url === page.url);
  const known = list[at];
  if (!known) return [page, ...list].slice(0, SEEN_PAGE_LIMIT);
  const lacksPart = (known.hasHeaders && !page.hasHeaders) || (known.hasTags && !page.hasTags);
  const findsFirstObstacle = known.headline.sign === known.state && page.headline.sign !== page.state;
  const knowsLess = lacksPart && !findsFirstObstacle && page.bot === known.bot && page.state === known.state;
  return knowsLess ? list : list.with(at, page);
}

/** Tab-separated, for pasting into a sheet. No cell starts with a site's words, unless they are its address. */
export function seenPagesTable(list: readonly SeenPage[]): string {
  const rows = list
    .toReversed()
    .map(({ url, bot, headline, reason }) => [url, headline.text, `For ${bot}: ${reason.replace(/\s+/g, ' ')}`]);
  return [['URL', 'Verdict', 'Why'], ...rows].map((cells) => `${cells.join('\t')}\n`).join('');
}
