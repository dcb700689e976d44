// A check of a watched site's robots.txt, and the changes that its issues do not already speak for.
import { FAILURES } from '../crawl/snapshot';
import type { Mark } from '../issues/intended';
import { isSevere } from '../issues/severity';
import type { Task } from '../task';
import { say } from '../text/sentence';
import { changeBetween, describeState } from './change';
import { isConfirmed, knownOutcome, type Version, versionBefore } from './history';
import type { ListDigest } from './listed-impact';
import {
  type ChangeLog,
  counts,
  type FoundIssue,
  isOpen,
  ROBOTS,
  type SiteIssues,
  stateOfTarget,
  type TargetCheck,
  type TrackedIssue,
} from './site-issues';
import { track } from './track';
import { type SiteRecords, unseenSince } from './watch';

function fileCheck(version: Version, issues: FoundIssue[], at: number): TargetCheck {
  const { outcome, firstSeen: about } = version;
  const check = { target: ROBOTS, at, issues, about };
  // A rule that blocks the whole site hides what the others would block.
  const isClosed = issues.some(({ id, severity }) => id === 'site-blocked' && severity === 'critical');
  if (knownOutcome(version) && isConfirmed(version)) return { ...check, covers: (id) => !isClosed || id !== 'blocked' };
  if (issues.some(({ id }) => id === 'robots-unreachable')) return { ...check, covers: () => false };
  const isFailure = outcome.kind === 'unreachable' && version.status === 'failing';
  return {
    ...check,
    unknown: isFailure
      ? say`it could not be fetched. ${FAILURES[outcome.failure]}`
      : say`it is ${describeState(version)}`,
    // A server that refuses us is at least up, though it may still fail for crawlers.
    provesNoFix: true,
    covers: (id) => id === 'robots-unreachable' && outcome.kind !== 'unreachable' && isConfirmed(version),
  };
}

/**
 * The alert of a severe block stands for the change that brought it. Once the block is gone, changes count from before it
 * again, so that a fix which does not restore the old file is still notified.
 */
function withBlocksAsChanges(before: SiteIssues, after: SiteIssues, newest: Version, isReview: boolean): SiteIssues {
  const ended = after.issues.flatMap((issue) => (isOpen(issue) || isReview ? [] : (issue.knownBefore ?? [])));
  const knownBefore = Math.min(after.changes.knownUpTo, ...ended);
  const hadCounted = ({ key }: TrackedIssue): boolean => before.issues.some((old) => old.key === key && counts(old));
  const standsForChange = (issue: TrackedIssue): boolean =>
    Boolean(issue.isBlock && issue.needsAlert) && isSevere(issue.severity) && !hadCounted(issue);
  const isKnown = after.issues.some(standsForChange) || newest.draft === 'shipped';
  return {
    ...after,
    issues: after.issues.map((issue) => {
      if (standsForChange(issue)) return { ...issue, knownBefore };
      return isOpen(issue) ? issue : { ...issue, knownBefore: undefined };
    }),
    changes: { ...after.changes, knownUpTo: isKnown ? Math.max(knownBefore, newest.firstSeen) : knownBefore },
  };
}

interface FileEvidence {
  newest: Version;
  found: FoundIssue[];
  marks: readonly Mark[];
  /** When it was fetched. Undefined where the stored version is judged again. */
  fetchedAt?: number;
}

export function trackFile(site: SiteIssues, { newest, found, marks, fetchedAt }: FileEvidence): SiteIssues {
  const last = stateOfTarget(site, ROBOTS);
  // The worker may have been stopped between storing a version and judging it.
  const isReview = fetchedAt === undefined && (!last || last.about === newest.firstSeen);
  const at = fetchedAt ?? (isReview && last ? last.checkedAt : newest.lastSeen);
  const tracked = track(site, fileCheck(newest, found, at), {
    marks,
    isReview,
    since: isReview ? Math.min(at, newest.firstSeen) : at,
    isDraftLive: newest.draft === 'shipped',
  });
  return withBlocksAsChanges(site, tracked, newest, isReview);
}

/** The change log with its two sums, which lead to the newest confirmed version. */
export function* withSums(site: SiteRecords, digest?: ListDigest): Task<ChangeLog> {
  const { versions, issues } = site;
  const after = versionBefore(versions, Number.POSITIVE_INFINITY);
  if (!after) return issues.changes;
  const first = versions.find(isConfirmed)!;
  const [known, seen] = [issues.changes.knownUpTo + 1, unseenSince(site)].map(
    (time) => versionBefore(versions, time) ?? first,
  );
  const pending = known === after ? undefined : yield* changeBetween(versions, known!, after, digest);
  const unseen = seen === known ? pending : yield* changeBetween(versions, seen!, after, digest);
  // The versions that a flapping file returns to may be gone from the history by now.
  const isFlapping = versions.every(
    (each) => each.firstSeen <= known!.firstSeen || !isConfirmed(each) || each.isMinor || each.isRestatement,
  );
  const sums = { pending: pending && { ...pending, isMinor: pending.isMinor || isFlapping }, unseen };
  return { ...issues.changes, summedUpTo: after.firstSeen, ...sums };
}
