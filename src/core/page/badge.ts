// The largest fact about a page: the badge's sign, and the word or two that stand before "for Googlebot".
import type { Crawl } from '../crawl/judge';
import { decidedBy, headline, stateLabel } from '../crawl/verdict-wording';
import { pageEntry } from '../issues/page-issues';
import { plainText, type Sentence, say } from '../text/sentence';
import type { PageIssue } from './checks/check';
import type { PageReport } from './checks/page-report';
import { checkPage, INDEXABILITY_LABELS, leadIssue, type PageCheck } from './page-check';
import { SIGNS, type Sign } from './signs';

export interface Badge {
  text: string;
  color: string;
  title: string;
}

export interface Headline {
  text: string;
  sign: Sign;
  /** Set where the page, and not robots.txt, decides the sign. */
  reason?: Sentence;
}

export function blankBadge(title: string): Badge {
  return { text: '', color: SIGNS.unknown.color, title };
}

export function errorBadge(message: string): Badge {
  return { ...SIGNS.unknown, title: `Unknown\nRobots Inspector met an error: ${message}` };
}

/**
 * Whether an obstacle on the page is the larger fact. Behind a login or a refusal it still is, whatever the file says.
 * A bot check may stand in the page's place too.
 */
export function heedsPage({ state, gate }: Crawl): boolean {
  return state === 'allowed' || gate === 'login' || gate === 'refusal';
}

const describeIssue = ({ id, detail }: PageIssue): Sentence => say`${pageEntry(id).name}: ${detail}`;

const labelOf = ({ id, label }: PageIssue): string => label ?? pageEntry(id).label ?? pageEntry(id).name;

/** "Allowed" leads only where the page itself stands in no bot's way. */
export function headlineOf({ crawl, bot, indexing }: PageReport, check: PageCheck): Headline {
  const byRobots = { text: stateLabel(crawl.state, bot), sign: crawl.state };
  if (!heedsPage(crawl)) return byRobots;
  const lead = leadIssue(check);
  if (lead) return { text: labelOf(lead), sign: pageEntry(lead.id).sign!, reason: describeIssue(lead) };
  const obstacle = check.unknowns.find(({ isObstacle }) => isObstacle);
  if (!obstacle) return byRobots;
  const isRoute = indexing!.cause.kind === 'redirect' || indexing!.cause.kind === 'refresh';
  const text = INDEXABILITY_LABELS.unknown;
  return { text, sign: 'unknown', reason: say`${text}: the URL ${isRoute ? 'leads by ' : ''}${obstacle.reason}` };
}

export function badgeFor(report: PageReport): Badge {
  const { crawl, bot, snapshot } = report;
  const { sign, reason } = headlineOf(report, checkPage(report));
  const lines = [headline(crawl, bot), decidedBy(crawl, snapshot.outcome, bot)];
  if (reason) lines.push(plainText(reason));
  return { ...SIGNS[sign], title: lines.join('\n') };
}

export function isSameBadge(a: Badge | undefined, b: Badge): boolean {
  return a?.text === b.text && a.color === b.color && a.title === b.title;
}
