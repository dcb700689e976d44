// What a fetch of a watched site's robots.txt adds to its history and its issues, and which changes are still to be notified.
import { GOOGLEBOT } from '../bots/lookup';
import { judgeByFetch } from '../crawl/judge';
import { FAILURES, type Snapshot } from '../crawl/snapshot';
import { isSevere } from '../issues/severity';
import type { Task } from '../task';
import { say } from '../text/sentence';
import { changeBetween, describeState, type ListDigest } from './change';
import {
  isConfirmed,
  knownOutcome,
  sizeOfHistory,
  snapshotOf,
  surplusEvents,
  surplusVersions,
  type Version,
  versionBefore,
} from './history';
import { defaultKeyUrls, type KeyUrl, keyUrlsAtLaunch } from './key-urls';
import type { ChangeEvent, SeenIssue, SiteIssues, SiteRecords, TrackedIssue } from './records';
import type { CheckState } from './schedule';
import { counts, isOpen, ROBOTS, stateOfTarget, unseenSince } from './site-issues';
import { type TargetCheck, track } from './track';

export interface HistoryUpdate {
  version: Version;
  event?: ChangeEvent;
  surplus?: { versions: Version[]; events: ChangeEvent[] };
  historyBytes?: number;
  /** To be added to the site's key URLs. */
  defaultKeyUrls?: KeyUrl[];
}

/** Whether a later fetch has been recorded, or this one is from before the clock was set back. */
export function isOutdated({ fetchedAt }: Snapshot, { fetchedAt: last = 0 }: CheckState, now: number): boolean {
  return fetchedAt > now || (fetchedAt <= last && last <= now);
}

function addedKeyUrls({ keyUrls }: SiteRecords, before: Version | undefined, after: Version): KeyUrl[] | undefined {
  const [earlier, outcome] = [before && knownOutcome(before), knownOutcome(after)];
  if (!outcome) return undefined;
  if (!keyUrls) return defaultKeyUrls(earlier ?? outcome);
  const added = earlier ? keyUrlsAtLaunch(keyUrls, earlier, outcome) : [];
  return added.length > 0 ? added : undefined;
}

/** For a version that is new, or has just been seen for the second time. */
export function* updateFor(site: SiteRecords, seen: Version, now: number, digest?: ListDigest): Task<HistoryUpdate> {
  const { origin, firstSeen: at } = seen;
  const earlier = site.versions.filter(({ firstSeen }) => firstSeen < at);
  const before = isConfirmed(seen) ? versionBefore(earlier, at) : undefined;
  const change = before && (yield* changeBetween(earlier, before, seen, digest));
  const minor = change?.isMinor ? ({ isMinor: true } as const) : undefined;
  const version: Version = before && !change ? { ...seen, isRestatement: true } : { ...seen, ...minor };
  const ahead = at > now && { seenAt: now };
  const event = change && { origin, at, words: change.words, from: change.from, ...ahead, ...minor };

  const all = [...earlier, version];
  const versions = surplusVersions(all, [unseenSince(site), site.issues.changes.knownUpTo + 1]);
  return {
    version,
    event,
    surplus: { versions, events: surplusEvents(event ? [...site.events, event] : site.events, versions) },
    historyBytes: sizeOfHistory(all) - sizeOfHistory(versions),
    defaultKeyUrls: isConfirmed(seen) ? addedKeyUrls(site, before, seen) : undefined,
  };
}

/** What the newest version was judged to have, and the list that it was judged with. */
interface Judged {
  issues: SeenIssue[];
  digest?: ListDigest;
}

/**
 * Whether a block that is no longer found may only have lost the list that weighed it, as after an import: all its URLs
 * are still blocked, or one that the list lacks.
 */
function outlastsList(old: TrackedIssue, version: Version, { issues, digest }: Judged, keyUrls: KeyUrl[]): boolean {
  // The home page and the key URLs are weighed without a list.
  if (old.isAtStake) return false;
  const judge = judgeByFetch(snapshotOf(version), GOOGLEBOT);
  const blocked = old.urls
    .filter((url) => !issues.some(({ urls }) => urls.includes(url)))
    .map((url) => url.slice(version.origin.length))
    .filter((path) => !keyUrls.some((keyUrl) => keyUrl.path === path && keyUrl.mustBe === 'blocked'))
    .filter((path) => judge(path).state === 'blocked');
  return blocked.some((path) => blocked.length === old.urls.length || !digest?.paths.includes(path));
}

function fileCheck(version: Version, judged: Judged, keyUrls: KeyUrl[]): TargetCheck {
  const { issues } = judged;
  const { outcome, firstSeen: about } = version;
  const check = { target: ROBOTS, issues, about };
  // A rule that blocks the whole site hides what the others would block.
  const isClosed = issues.some(({ id, severity }) => id === 'site-blocked' && severity === 'critical');
  if (knownOutcome(version) && isConfirmed(version))
    return {
      ...check,
      covers: (id, old) => id !== 'blocked' || !(isClosed || outlastsList(old, version, judged, keyUrls)),
    };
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
    Boolean(issue.keyUrls && issue.needsAlert) && isSevere(issue.severity) && !hadCounted(issue);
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

/** Without `fetchedAt`, the stored version is judged again. */
export function trackFile(
  { issues: site, marks, keyUrls = [] }: SiteRecords,
  newest: Version,
  judged: Judged,
  fetchedAt?: number,
): SiteIssues {
  const last = stateOfTarget(site, ROBOTS);
  // The worker may have been stopped between storing a version and judging it.
  const isReview = fetchedAt === undefined && (!last || last.about === newest.firstSeen);
  const at = fetchedAt ?? (isReview && last ? last.checkedAt : newest.lastSeen);
  const tracked = track(site, fileCheck(newest, judged, keyUrls), {
    at,
    marks,
    isReview,
    since: isReview ? Math.min(at, newest.firstSeen) : at,
    isDraftLive: newest.draft === 'shipped',
  });
  return withBlocksAsChanges(site, tracked, newest, isReview);
}

/** The change log with its two sums, which lead to the newest confirmed version. */
export function* withSums(site: SiteRecords, digest?: ListDigest): Task<SiteIssues['changes']> {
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
