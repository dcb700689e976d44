import type { FileStatus } from '../crawl/file-status';
import { rulesAreKnown } from '../crawl/file-status';
import type { Outcome } from '../crawl/snapshot';
import { bodySize, isSameOutcome, saysNoFile } from '../crawl/snapshot';
import { DAY } from '../durations';

/** Each kind of version has its own limit, so that a time stamp or a flaky server cannot push real versions out. */
const KEPT = { meaning: 50, restatement: 25, failure: 50 };

export const VERSIONS_KEPT: number = KEPT.meaning + KEPT.restatement + KEPT.failure;

/** After a day, crawlers have dropped their copies of the old file, and the owner has had time to put it back. */
const REMOVED_AFTER_MS = DAY;

/** What a fetch brought. The status is stored because it depends on the redirects, which are not. */
export interface Answer {
  outcome: Outcome;
  status: FileStatus;
}

/** One state of a watched file, over the time in which fetches kept bringing it. */
export interface Version extends Answer {
  origin: string;
  firstSeen: number;
  lastSeen: number;
  /** Set where it means the same as the file before it. */
  isRestatement?: true;
  /** Set where the site came back to one of the files that it keeps switching between. */
  isRepeat?: true;
}

/** What the user has chosen for a watched site. */
export interface WatchOptions {
  /** Such as a client's name. */
  label?: string;
  /** Only its robots.txt is checked. */
  skipsPages?: true;
}

export interface Watch extends WatchOptions {
  origin: string;
  /** When the first event that the user has not looked at began; 0 if there is none. */
  unseenChangeAt: number;
}

/** The outcome to judge URLs by. Undefined where we do not know which rules crawlers get. */
export function knownOutcome({ status, outcome }: Answer): Outcome | undefined {
  return status !== 'withheld' && rulesAreKnown({ outcome }) ? outcome : undefined;
}

/** Two login forms count as the same, since most hold a token that changes with each request. */
export function isSameState(a: Answer, b: Answer): boolean {
  const areLoginForms = a.status === 'withheld' && a.outcome.kind === 'found' && b.outcome.kind === 'found';
  return a.status === b.status && (areLoginForms || isSameOutcome(a.outcome, b.outcome));
}

/** Whether the file has been gone for so long that this counts as a change, and no longer as an outage. */
export function isRemoval({ status, outcome, firstSeen, lastSeen }: Version): boolean {
  const isGone = status === 'none' && saysNoFile(outcome);
  return isGone && lastSeen - firstSeen >= REMOVED_AFTER_MS;
}

/**
 * The versions whose rules can be compared: files, removals, and the site's first answer if that was that it has no
 * file. All others are failures. `versions` is oldest first.
 */
export function goodVersions(versions: readonly Version[]): Version[] {
  const lasting = versions.filter((version) => version.status === 'file' || isRemoval(version));
  const first = versions.find(knownOutcome);
  return first && first !== lasting[0] ? [first, ...lasting] : lasting;
}

/** 5xx, 429, no answer, or anything but a file from a site that has one. */
export function isOutage(status: FileStatus, lastGood: Version | undefined): boolean {
  return status === 'failing' || (lastGood?.status === 'file' && status !== 'file');
}

interface History {
  watch: Watch;
  versions: readonly Version[];
  events: readonly { at: number }[];
}

/** The time is the key of the version and of its event, so it must rise even when the clock was set back. */
export function newVersion({ watch, versions, events }: History, { outcome, status }: Answer, now: number): Version {
  const time = Math.max(now, (versions.at(-1)?.firstSeen ?? 0) + 1, (events.at(-1)?.at ?? 0) + 1);
  return { origin: watch.origin, firstSeen: time, lastSeen: time, outcome, status };
}

/** What a fetch adds to a history: a new version, or a later `lastSeen` on the newest. */
export function versionFrom(history: History, answer: Answer, now: number): Version {
  const newest = history.versions.at(-1);
  return newest && isSameState(newest, answer)
    ? { ...newest, lastSeen: Math.max(now, newest.lastSeen) }
    : newVersion(history, answer, now);
}

export function sizeOfHistory(versions: readonly Version[]): number {
  return versions.reduce((sum, { outcome }) => sum + bodySize(outcome), 0);
}

/** The versions past the limits. */
export function surplusVersions(versions: readonly Version[]): Version[] {
  const good = goodVersions(versions);
  const restates = (version: Version, at: number): boolean =>
    at > 0 && (version.isRestatement || version.isRepeat || isSameOutcome(good[at - 1]!.outcome, version.outcome));
  const meanings = good.filter((version, at) => !restates(version, at));
  const oldestKept = meanings.length > KEPT.meaning ? meanings.at(-KEPT.meaning)!.firstSeen : 0;
  const surplus = new Set([
    ...versions.filter(({ firstSeen }) => firstSeen < oldestKept),
    ...good.filter(restates).slice(0, -KEPT.restatement),
    ...versions.filter((version) => !good.includes(version)).slice(0, -KEPT.failure),
  ]);
  return versions.filter((version) => surplus.has(version));
}

export interface VersionPair {
  before?: Version;
  after?: Version;
}

/** The last good version before a time, and the last one at or before `until`. */
export function versionsAround(
  versions: readonly Version[],
  time: number,
  until = Number.POSITIVE_INFINITY,
): VersionPair {
  const good = goodVersions(versions);
  return {
    before: good.findLast(({ firstSeen }) => firstSeen < time),
    after: good.findLast(({ firstSeen }) => firstSeen <= until),
  };
}
