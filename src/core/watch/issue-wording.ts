// A watched site's issues in words, for its row, its history, its notifications and the period's report.
import { CATALOGUE } from '../issues/catalogue';
import { worstSeverityFirst } from '../issues/severity';
import { count } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { HOME, isCurrent, isPage, lastSpell, ROBOTS, SITEMAP, type SiteIssues, type TrackedIssue } from './site-issues';

export function describeTarget(target: string): Sentence {
  if (target === ROBOTS) return [ROBOTS];
  if (target === SITEMAP) return ['the sitemap'];
  return target === HOME ? ['the home page'] : [verbatim(readableUrl(target), 120)];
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
  subject: Sentence;
  /** The first one's facts. */
  detail: Sentence;
}

/** The worst first. */
export function issueLines(site: SiteIssues, issues: readonly TrackedIssue[]): IssueLine[] {
  const lineOf = (issue: TrackedIssue): string =>
    issue.target === ROBOTS ? issue.key : `${issue.id} ${isCurrent(site, issue)}`;
  return [...Map.groupBy(worstIssueFirst(site, issues), lineOf).values()].map(([first, ...others]) => {
    const { id, subject } = first!;
    const { detail, to } = lastSpell(first!);
    const more = others.length > 0 ? ` and ${count(others.length, 'more key URL')}` : '';
    const isStale = to === undefined && !isCurrent(site, first!);
    return {
      first: first!,
      name: CATALOGUE[id].name,
      subject: say`${subject}${more}${isStale ? ', as last seen' : ''}`,
      detail,
    };
  });
}

export const describeLine = ({ name, subject }: Pick<IssueLine, 'name' | 'subject'>): Sentence =>
  say`${name}: ${subject}`;

export function describeFix({ first, name, subject }: Omit<IssueLine, 'detail'>): Sentence {
  return isPage(first.target) ? say`Fixed: ${name} on ${subject}` : say`Fixed: ${name} (${subject})`;
}
