// The sentence that a report opens with, and what its first page says was not checked.
import { botLabel, botNamed, GOOGLEBOT } from '../bots/lookup';
import { CATALOGUE } from '../issues/catalogue';
import type { PageEntry } from '../issues/entry';
import { isWorse } from '../issues/severity';
import type { AuditIssue } from '../stored/audit-record';
import { count, formatNumber, formatShare } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { plainText, type Sentence, say } from '../text/sentence';
import { CLICKS_UNIT } from '../text/visit-units';
import { inUnit } from './page-issues';
import {
  clicksAtRisk,
  describeSeverities,
  issueTitle,
  isUrgent,
  type Presentation,
  pagesChecked,
} from './presentation';

/** A page with another issue may yet be listed, or pass its rankings on. */
function keepsOut({ issue }: AuditIssue): boolean {
  const { sign, isDoubt } = CATALOGUE[issue] as Partial<PageEntry>;
  return issue === 'site-blocked' || ((sign === 'blocked' || sign === 'not-indexable') && !isDoubt);
}

/** Undefined where no clicks are at risk, or another issue is worse than those that risk them. */
function byClicks(report: Presentation): Sentence | undefined {
  const { issues, figures, bot } = report;
  const risk = clicksAtRisk(report);
  const costly = issues.filter(({ counted }) => counted?.groups.some((key) => risk?.groups.includes(key)));
  if (!risk?.clicks || !isUrgent(costly[0]!) || isWorse(issues[0]!.severity, costly[0]!.severity)) return undefined;
  const { unit, total } = figures!.clicks!;
  const visits = unit === CLICKS_UNIT ? 'search clicks' : inUnit(unit, unit);
  const by = bot === GOOGLEBOT.name ? '' : ` by ${botLabel(botNamed(bot))}`;
  const state = costly.every(keepsOut) ? `cannot be crawled or indexed${by}` : 'have issues that put them at risk';
  const byOneLine = Math.max(0, ...costly.map(({ rule, counted }) => (rule ? counted!.clicks : 0)));
  const part = byOneLine >= risk.clicks ? 'all' : 'most';
  const cause = byOneLine > risk.clicks / 2 ? ` One line in robots.txt causes ${part} of that.` : '';
  return say`Pages with ${formatShare(risk.clicks, total)} of your ${visits} ${state}.${cause}`;
}

function byIssues({ issues }: Presentation): Sentence | undefined {
  const [worst] = issues;
  if (!worst) return undefined;
  if (issues.length === 1 && isUrgent(worst)) return say`We found one issue. ${issueTitle(worst)}.`;
  const tally = say`We found ${count(issues.length, 'issue')}: ${describeSeverities(issues)}.`;
  return isUrgent(worst) ? say`${tally} Fix first: ${issueTitle(worst)}.` : tally;
}

/** An audit's opening says more than this where the bot is kept out, or the site lives elsewhere. */
const PLAIN_OPENING = /^(robots\.txt lets [^.]+|\S+ may) crawl the home page\.$/;

/** The headline, and then whatever limits it. */
export function summaryOf(report: Presentation): Sentence[] {
  const { issues, failed, opening, allClear, gaps, sinceEarlier } = report;
  const headline = byClicks(report) ?? joinSentences([byIssues(report), allClear], ' ');
  const isNews = headline.length === 0 || !PLAIN_OPENING.test(plainText(opening));
  const isSiteBlocked = issues[0]?.issue === 'site-blocked' && isNews;
  const both = failed.includes('file') || isSiteBlocked ? [opening, headline] : [headline, isNews ? opening : []];
  return [...both, gaps ?? [], sinceEarlier ?? []].filter(({ length }) => length > 0);
}

/** The largest of what was not checked. A later section has it all. */
export function notCheckedInBrief(report: Presentation): Sentence {
  const { figures, chart, covered, failed, scope } = report;
  if (!figures) return say`Of the pages, we checked only ${scope}.`;
  const { clicks, urls, results } = figures;
  const rest = urls - pagesChecked(report);
  const share =
    clicks && clicks.total > clicks.checked
      ? say`, with ${formatShare(clicks.total - clicks.checked, clicks.total)} of the ${inUnit(clicks.unit, clicks.unit)}`
      : [];
  const hasLog = chart || [...covered, ...failed].includes('logs');
  const parts = [
    rest > 0 && say`${count(rest, 'URL')} that we did not request${share}`,
    results.unknown && say`${formatNumber(results.unknown)} that gave no clear result`,
    !clicks && say`which pages have clicks`,
    !hasLog && say`what bots really crawl`,
    say`what scripts add to a page`,
  ].filter((part) => typeof part === 'object');
  return say`Not checked: ${joinSentences(parts, '; ')}.`;
}
