// The rule of watching: an issue opens when it is seen twice, and closes when it passes. Unknown does neither.

import { DAY, HOUR } from '../durations';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Mark } from '../issues/intended';
import { isWorse } from '../issues/severity';
import { withoutFullStop } from '../text/join-sentences';
import { say } from '../text/sentence';
import type { KeyUrl } from './key-urls';
import { pagesToWatch } from './pages';
import type { LastCheck, SeenIssue, SiteIssues, Spell, Suspect, TrackedIssue, Watch, Watched } from './records';
import { counts, isMarked, isMeant, isOpen, lastSpell, ROBOTS, SITEMAP, stateOfTarget, withMarks } from './site-issues';

const KEPT = { closedIssues: 200, spells: 500, knownSpans: 200 };

/** Longer than the wait between two daily checks. */
export const LONGEST_GAP_MS = DAY + 2 * HOUR;

/** What one check of a target came to. */
export interface TargetCheck
  extends Pick<LastCheck, 'target' | 'unknown' | 'isSkipped' | 'about' | 'hreflang' | 'errorPage'> {
  issues: SeenIssue[];
  /** Whether the check would have found this issue, were it there. */
  covers: (id: IssueId, issue: TrackedIssue) => boolean;
  /** Set where an issue that is gone may only have gone out of sight. */
  provesNoFix?: boolean;
}

interface Circumstances {
  at: number;
  marks: readonly Mark[];
  /** When the evidence was first seen, where that was before this check. */
  since?: number;
  /** Nothing new was fetched: the user has changed the key URLs or the list, so what follows is shown and not notified. */
  isReview?: boolean;
  isDraftLive?: boolean;
}

function withLastSpell(issue: TrackedIssue, changes: Partial<Spell>): TrackedIssue {
  return { ...issue, spells: issue.spells.with(-1, { ...lastSpell(issue), ...changes }) };
}

function withEndedSpell(issue: TrackedIssue, at: number, isFixed: boolean): TrackedIssue {
  const { severity, subject } = issue;
  const to = Math.max(at, lastSpell(issue).from);
  return withLastSpell(issue, { to, was: { severity, subject }, ...(!isFixed && { isUnfixed: true }) });
}

/** What was meant leaves no history. */
function closed(issue: TrackedIssue, at: number, isFixed: boolean): TrackedIssue {
  const ended = withEndedSpell(issue, at, isFixed);
  return {
    ...ended,
    spells: isMeant(issue) ? issue.spells.slice(0, -1) : ended.spells,
    isIntended: false,
    isFromDraft: false,
    needsAlert: false,
    isNotified: issue.isNotified && isFixed && !isMeant(issue),
  };
}

function opened(old: TrackedIssue | undefined, found: SeenIssue, suspect: Suspect, target: string): TrackedIssue {
  const { detail, ...facts } = found;
  const spell = { from: suspect.since, lastSeen: suspect.since, detail };
  return {
    ...facts,
    target,
    spells: [...(old?.spells ?? []), spell].slice(-KEPT.spells),
    isFromDraft: suspect.cause === 'draft',
    needsAlert: suspect.cause !== 'first-check',
    isNotified: old?.isNotified,
    notifiedAt: old?.notifiedAt,
  };
}

/** A change of severity starts a new spell, so that a report on the days before it stays true. */
function regraded(issue: TrackedIssue, at: number): TrackedIssue {
  const { spells } = withEndedSpell(issue, at, false);
  return { ...issue, spells: [...spells, { from: at, lastSeen: at, detail: [] }].slice(-KEPT.spells) };
}

/** One that has become worse, or has reached another key URL, is notified again. */
function seenAgain(issue: TrackedIssue, found: SeenIssue, given: Circumstances): TrackedIssue {
  const { at } = given;
  const { detail, ...facts } = found;
  const current = found.severity !== issue.severity && counts(issue) && !given.isReview ? regraded(issue, at) : issue;
  const from = Math.min(at, lastSpell(current).from);
  const next = {
    ...withLastSpell(current, { lastSeen: at, from, detail: withoutFullStop(detail) }),
    isAtStake: undefined,
    markable: undefined,
    ...facts,
    isIntended: isMarked(found, given.marks),
    isFromDraft: issue.isFromDraft && !found.isAtStake,
  };
  const hasSpread = found.keyUrls?.some((url) => !issue.keyUrls?.includes(url)) ?? false;
  const isWorseNow = isMeant(issue) || isWorse(found.severity, issue.severity) || hasSpread;
  return { ...next, needsAlert: counts(next) && (issue.needsAlert || (isWorseNow && !given.isReview)) };
}

/** An open issue goes on under a new key where another rule now causes it on the same URLs. */
function withNewCauses(issues: readonly TrackedIssue[], { issues: found }: TargetCheck): TrackedIssue[] {
  const byKey = new Map(issues.map((issue) => [issue.key, issue]));
  const isGone = (issue: TrackedIssue): boolean => counts(issue) && !found.some(({ key }) => key === issue.key);
  for (const { key, id, urls } of found) {
    const own = byKey.get(key);
    if ((own && isOpen(own)) || urls.length === 0) continue;
    const old = [...byKey.values()].find(
      (each) => each.id === id && isGone(each) && urls.every((url) => each.urls.includes(url)),
    );
    if (!old) continue;
    byKey.delete(old.key);
    const spells = [...(own?.spells ?? []), ...old.spells.slice(0, -1)].sort((a, b) => a.from - b.from);
    byKey.set(key, { ...old, key, spells: [...spells, lastSpell(old)] });
  }
  return [...byKey.values()];
}

/** A page that goes from a 404 to a 500 is not fixed, and nor is a URL that another rule now blocks. */
function takesPlaceOf(next: TrackedIssue, old: TrackedIssue, isNew: boolean): boolean {
  const sharesUrl = old.id !== 'site-blocked' && next.urls.some((url) => old.urls.includes(url));
  return sharesUrl && (next.id === old.id || (isNew && !isWorse(old.severity, next.severity)));
}

function stateAfter(before: LastCheck | undefined, check: TargetCheck, suspects: Suspect[], at: number): LastCheck {
  const { issues, covers, provesNoFix, ...kept } = check;
  const seenOnce = issues.find(({ key }) => suspects.some((each) => each.key === key));
  const unknown = check.unknown
    ? withoutFullStop(check.unknown)
    : seenOnce && say`“${CATALOGUE[seenOnce.id].name}” was seen once`;
  let known = before?.known ?? [];
  const last = known.at(-1);
  if (!unknown) {
    const goesOn = last && at >= last.to && at - last.to <= LONGEST_GAP_MS;
    known = goesOn ? known.with(-1, { ...last, to: at }) : [...known, { from: at, to: at }].slice(-KEPT.knownSpans);
  }
  const unknownSince = unknown && Math.min(at, before?.unknownSince ?? at);
  return { ...kept, checkedAt: at, unknown, unknownSince, suspects, known };
}

function withinLimit(issues: readonly TrackedIssue[]): TrackedIssue[] {
  const kept = issues.filter(({ spells }) => spells.length > 0);
  const past = kept.filter((issue) => !isOpen(issue)).sort((a, b) => lastSpell(a).to! - lastSpell(b).to!);
  const surplus = new Set(past.slice(0, -KEPT.closedIssues));
  return kept.filter((issue) => !surplus.has(issue));
}

/** `site` has the user's marks applied. */
export function track(site: SiteIssues, check: TargetCheck, given: Circumstances): SiteIssues {
  const { target } = check;
  const { at, isReview = false, since = at } = given;
  const before = stateOfTarget(site, target);
  const tracked = withNewCauses(site.issues, check);
  const issues = new Map(tracked.map((issue) => [issue.key, issue]));
  const isFound = (key: string): boolean => check.issues.some((found) => found.key === key);

  // A suspect outlasts one pass, or two servers that take turns would hide each other.
  const suspects = (before?.suspects ?? [])
    .filter(({ key, hasPassed }) => !isFound(key) && !(hasPassed && !check.unknown))
    .map((suspect): Suspect => (check.unknown ? suspect : { ...suspect, hasPassed: true }));
  const newKeys = new Set<string>();
  let isInDoubt = false;
  for (const found of check.issues) {
    const { key } = found;
    const old = issues.get(key);
    if (old && isOpen(old)) {
      issues.set(key, seenAgain(old, found, given));
      continue;
    }
    const earlier = before?.suspects.find((suspect) => suspect.key === key);
    const byDraft = given.isDraftLive && !found.isAtStake ? 'draft' : undefined;
    const suspect: Suspect = earlier ?? { key, since, cause: isReview || !before ? 'first-check' : byDraft };
    // A review is no second sighting, and what it alone finds needs none.
    if (isReview === (earlier === undefined)) {
      issues.set(key, seenAgain(opened(old, found, suspect, target), found, given));
      newKeys.add(key);
    } else {
      suspects.push(suspect);
      isInDoubt = true;
    }
  }

  // While an issue waits for its second sighting, nothing closes, since it may be taking another's place.
  const gone = tracked.filter(
    (issue) =>
      !isInDoubt && issue.target === target && isOpen(issue) && !isFound(issue.key) && check.covers(issue.id, issue),
  );
  for (const old of gone) {
    const successor = check.issues
      .map(({ key }) => issues.get(key)!)
      .find((next) => counts(next) && takesPlaceOf(next, old, newKeys.has(next.key)));
    if (successor && old.isNotified) issues.set(successor.key, { ...successor, isNotified: true });
    issues.set(old.key, closed(old, at, !successor && !isReview && !check.provesNoFix));
  }

  const state = stateAfter(before, check, suspects, at);
  return {
    ...site,
    targets: before ? site.targets.map((each) => (each === before ? state : each)) : [...site.targets, state],
    issues: withinLimit([...issues.values()]),
  };
}

/** The user's marks and key URLs hold at once. The issues of a target that is no longer watched end, and stay in the history. */
export function asWatched(
  watch: Watch,
  keyUrls: readonly KeyUrl[],
  stored: SiteIssues,
  marks: readonly Mark[],
): Watched {
  const pages = watch.skipsPages ? [] : [...pagesToWatch(watch.origin, keyUrls).map(({ path }) => path), SITEMAP];
  const targets = [ROBOTS, ...pages];
  const unrequested = keyUrls.filter(({ path, mustBe }) => mustBe === 'allowed' && !targets.includes(path));
  const ended = (issue: TrackedIssue): TrackedIssue =>
    isOpen(issue) && !targets.includes(issue.target) ? closed(issue, lastSpell(issue).lastSeen, false) : issue;
  const issues = {
    ...stored,
    targets: stored.targets.filter(({ target }) => targets.includes(target)),
    issues: withinLimit(withMarks(stored, marks).issues.map(ended)),
  };
  return { targets, issues, unrequested: unrequested.map(({ path }) => path) };
}
