import { botLabel } from '../bots/lookup';
import type { CrawlState } from '../crawl/judge';
import { decidedBy } from '../crawl/verdict-wording';
import type { Intent } from '../issues/intended';
import { type PageIssueId, pageEntry } from '../issues/page-issues';
import { plainText } from '../text/sentence';
import { type Headline, headlineOf } from './badge';
import type { PageReport } from './checks/page-report';
import { isIntended } from './checks/rule-place';
import type { PageCheck } from './page-check';

const SEEN_PAGE_LIMIT = 1000;

export interface SeenPage {
  url: string;
  bot: string;
  headline: Omit<Headline, 'reason'>;
  /** The worst that is not marked as intended. */
  issue?: PageIssueId;
  reason: string;
  state: CrawlState;
  /** Which parts of the page the verdict rests on. */
  hasHeaders: boolean;
  hasTags: boolean;
}

export function seenPageOf(report: PageReport, check: PageCheck, intent: Intent): SeenPage {
  const { url, bot, crawl, snapshot, indexing } = report;
  const { reason: ofHeadline, ...headline } = headlineOf(report, check);
  // The issues of a redirect that led here are those of another URL.
  const worst = check.issues.find((each) => pageEntry(each.id).aspect !== 'arrival' && !isIntended(each, url, intent));
  const reason = worst?.detail ?? ofHeadline;
  return {
    url,
    bot: botLabel(bot),
    headline,
    issue: worst?.id,
    reason: reason ? plainText(reason) : decidedBy(crawl, snapshot.outcome, bot),
    state: crawl.state,
    hasHeaders: indexing?.evidence.response !== undefined,
    hasTags: indexing !== undefined && indexing.evidence.coverage !== 'unread',
  };
}

const showsMoreThanFile = ({ headline, state, issue }: SeenPage): boolean =>
  headline.sign !== state || (issue !== undefined && issue !== 'blocked');

/** A page keeps its place. As its tab moves on it can no longer be read, which must not undo what was read of it. */
export function withSeenPage(list: readonly SeenPage[], page: SeenPage): readonly SeenPage[] {
  const at = list.findIndex(({ url }) => url === page.url);
  const known = list[at];
  if (!known) return [page, ...list].slice(0, SEEN_PAGE_LIMIT);
  const lacksPart = (known.hasHeaders && !page.hasHeaders) || (known.hasTags && !page.hasTags);
  const findsFirstObstacle = !showsMoreThanFile(known) && showsMoreThanFile(page);
  const knowsLess = lacksPart && !findsFirstObstacle && page.bot === known.bot && page.state === known.state;
  return knowsLess ? list : list.with(at, page);
}

/** Tab-separated, for pasting into a sheet. No cell starts with a site's words, unless they are its address. */
export function seenPagesTable(list: readonly SeenPage[]): string {
  const rows = list
    .toReversed()
    .map(({ url, bot, headline, issue, reason }) => [
      url,
      headline.text,
      issue ? pageEntry(issue).name : '',
      `For ${bot}: ${reason.replace(/\s+/g, ' ')}`,
    ]);
  return [['URL', 'Verdict', 'Issue', 'Why'], ...rows].map((cells) => `${cells.join('\t')}\n`).join('');
}
