// A watched site's issues in words, for its row, its history, its notifications and the period's report.

import { GOOGLEBOT } from '../bots/lookup';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import { severityOf, worstSeverityFirst } from '../issues/severity';
import { count } from '../text/format';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { relativeTo } from '../urls/web-url';
import { timeOf } from './history';
import type { ChangeEvent, SeenIssue, SiteIssues, TrackedIssue } from './records';
import { asDuring, HOME, isCurrent, isMeant, isOpen, isPage, lastSpell, ROBOTS, SITEMAP } from './site-issues';

export function describeTarget(target: string): Sentence {
  if (target === ROBOTS) return [ROBOTS];
  if (target === SITEMAP) return ['the sitemap'];
  return target === HOME ? ['the home page'] : [verbatim(readableUrl(target), 120)];
}

/** What names an issue of a page or of the sitemap, and what a mark on it would be. */
export function issueOn(
  origin: string,
  target: string,
  id: IssueId,
  url = origin + target,
): Omit<SeenIssue, 'severity' | 'detail'> {
  const subject = isPage(target) ? describeTarget(target) : [verbatim(relativeTo(origin, url), 120)];
  const markable = { origin, fault: id, lines: [], urls: [url], label: `${CATALOGUE[id].name}: ${plainText(subject)}` };
  return { key: `${id} ${target}`, id, subject, urls: [url], markable };
}

/** The issue of a robots.txt that fails with this status, or gives no response. */
export function outageOf(status: number | undefined): Omit<SeenIssue, 'detail'> {
  const id = 'robots-unreachable';
  const subject = [status ? `HTTP ${status}` : 'no response'];
  return { key: id, id, severity: severityOf({ id }, {}, GOOGLEBOT), subject, urls: [], isAtStake: true };
}

/** The worst first. Of equally severe ones, those that the last check showed lead, and then the newest. */
export function worstIssueFirst(site: SiteIssues, issues: readonly TrackedIssue[]): TrackedIssue[] {
  return issues.toSorted(
    (a, b) =>
      worstSeverityFirst(a, b) ||
      Number(isCurrent(site, b)) - Number(isCurrent(site, a)) ||
      Number(b.target === ROBOTS) - Number(a.target === ROBOTS) ||
      Number(b.target === HOME) - Number(a.target === HOME) ||
      lastSpell(b).from - lastSpell(a).from,
  );
}

/** One issue, or the same one on several pages. */
export interface IssueLine {
  first: TrackedIssue;
  name: string;
  /** Follows the name. */
  subject: Sentence;
  /** The name and the subject. */
  whole: Sentence;
}

/** A page follows with "on", or it would read as the target of "Redirects to another site". */
export function lineOf(first: TrackedIssue, ending = ''): IssueLine {
  const { name } = CATALOGUE[first.id];
  const isOnPage = isPage(first.target);
  const subject = say`${isOnPage ? 'on ' : ''}${first.subject}${ending}`;
  return { first, name, subject, whole: say`${name}${isOnPage ? '' : ':'} ${subject}` };
}

/** The worst first. */
export function issueLines(site: SiteIssues, issues: readonly TrackedIssue[]): IssueLine[] {
  const groupOf = (issue: TrackedIssue): string =>
    issue.target === ROBOTS ? issue.key : `${issue.id} ${isCurrent(site, issue)}`;
  return [...Map.groupBy(worstIssueFirst(site, issues), groupOf).values()].map(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${count(others.length, 'more key URL')}` : '';
    const isStale = isOpen(first!) && !isCurrent(site, first!);
    return lineOf(first!, `${more}${isStale ? ', as last seen' : ''}`);
  });
}

export function describeFix({ first, name, subject, whole }: IssueLine): Sentence {
  return isPage(first.target) ? say`Fixed: ${whole}` : say`Fixed: ${name} (${subject})`;
}

export interface LogEntry {
  /** Stays the same as the history grows. */
  key: string;
  at: number;
  words: Sentence;
  /** Set where it is a change to robots.txt. */
  event?: ChangeEvent;
}

function entriesOf(issue: TrackedIssue): LogEntry[] {
  return issue.spells.flatMap((spell, index) => {
    const { from, to, isUnfixed } = spell;
    const line = lineOf(asDuring(issue, spell));
    if (to === undefined && isMeant(issue)) return [];
    const opening = { key: `${from} ${issue.key}`, at: from, words: line.whole };
    if (to === undefined || (isUnfixed && issue.spells[index + 1]?.from === to)) return [opening];
    const words = isUnfixed ? say`Ended, but not proved fixed: ${line.whole}` : describeFix(line);
    return [opening, { key: `${to} end ${issue.key}`, at: to, words }];
  });
}

/** The newest first. */
export function siteLog(events: readonly ChangeEvent[], { issues }: SiteIssues): LogEntry[] {
  const changes = events.map((event) => ({ key: String(event.at), at: timeOf(event), words: event.words, event }));
  return [...changes, ...issues.flatMap(entriesOf)].sort((a, b) => a.at - b.at).reverse();
}
