// What a watched site's records say of its targets and its issues.

import { type Mark, markOn } from '../issues/intended';
import type { LastCheck, SeenIssue, SiteIssues, SiteRecords, Spell, TrackedIssue } from './records';

/** The targets of a round are these two, and the paths of its pages. */
export const ROBOTS = 'robots.txt';
export const SITEMAP = 'sitemap';
export const HOME = '/';

export const isPage = (target: string): boolean => target.startsWith('/');

export const noIssues = (origin: string): SiteIssues => ({
  origin,
  targets: [],
  issues: [],
  changes: { knownUpTo: 0 },
});

export const stateOfTarget = ({ targets }: SiteIssues, wanted: string): LastCheck | undefined =>
  targets.find(({ target }) => target === wanted);

/** The time of the oldest response that the target's result rests on. */
export const oldestCheckOf = ({ checkedAt, hreflang }: LastCheck): number =>
  Math.min(checkedAt, hreflang?.checkedAt ?? checkedAt);

export const lastSpell = ({ spells }: TrackedIssue): Spell => spells.at(-1)!;

export const asDuring = (issue: TrackedIssue, spell: Spell): TrackedIssue => ({ ...issue, ...spell.was });

/** A spell that begins as the one before ends is the same time. */
export const timesIn = (spells: readonly Spell[]): number =>
  spells.filter(({ from }, at) => from !== spells[at - 1]?.to).length;

export const isOpen = (issue: TrackedIssue): boolean => lastSpell(issue).to === undefined;

export const isMeant = ({ isIntended, isFromDraft }: TrackedIssue): boolean => Boolean(isIntended || isFromDraft);

/** Whether it is open and asks for work. */
export const counts = (issue: TrackedIssue): boolean => isOpen(issue) && !isMeant(issue);

/** Whether the last check showed an issue for the first time. */
export const hasSuspect = (state: LastCheck | undefined): boolean =>
  state?.suspects.some(({ hasPassed }) => !hasPassed) ?? false;

/** Whether the last check of its target showed it. Otherwise that check could not tell. */
export const isCurrent = (site: SiteIssues, issue: TrackedIssue): boolean =>
  lastSpell(issue).lastSeen === stateOfTarget(site, issue.target)?.checkedAt;

export const isMarked = ({ markable }: Pick<SeenIssue, 'markable'>, marks: readonly Mark[]): boolean =>
  markable !== undefined && markOn(markable, marks) !== undefined;

/** The user's marks hold at once, without a new check. */
export function withMarks(site: SiteIssues, marks: readonly Mark[]): SiteIssues {
  const marked = (issue: TrackedIssue): TrackedIssue =>
    isOpen(issue) ? { ...issue, isIntended: isMarked(issue, marks) } : issue;
  return { ...site, issues: site.issues.map(marked) };
}

/** Changes from this time on have not been looked at, whether or not they have been notified. */
export function unseenSince({ watch, issues }: Pick<SiteRecords, 'watch' | 'issues'>): number {
  return Math.min(watch.unseenChangeAt || Number.POSITIVE_INFINITY, issues.changes.knownUpTo + 1);
}
