import type { Outcome } from '../crawl/snapshot';
import { isSameOutcome, meansGone } from '../crawl/snapshot';
import { parseRobots } from '../robots/parse';
import { isWebPage, SNIFFED_BYTES } from '../robots/web-page';
import { DAY } from './durations';

/** Of each kind apart, so that no time stamp, switching CDN or flaky server pushes a real version out. */
const KEPT = { meaning: 50, restatement: 25, trouble: 50 };

/** By then no crawler still follows a copy of the old file, and whoever was told has let it stay gone. */
const REMOVED_AFTER_MS = DAY;

/** One state of a watched file, over the time in which fetches kept bringing it. */
export interface Version {
  origin: string;
  firstSeen: number;
  lastSeen: number;
  outcome: Outcome;
  /** Set where it means the same as the file before it. Format 1 did not tell. */
  isRestatement?: true;
  /** Set where the site came back to one of the files that it keeps switching between. */
  isRepeat?: true;
}

export interface Watch {
  origin: string;
  /** When the first event that the user has not looked at began; 0 if there is none. */
  unseenChangeAt: number;
}

export const isFailure = ({ kind }: Outcome): boolean => kind === 'server-error' || kind === 'unreachable';

export const isRefusal = (outcome: Outcome): boolean =>
  outcome.kind === 'missing' && (outcome.status === 401 || outcome.status === 403);

/** A robots.txt, as against an error or a web page in its place. */
export function isFile(outcome: Outcome): boolean {
  if (outcome.kind !== 'found') return false;
  // Only a start is parsed, since a whole history is asked about at once.
  return !isWebPage(parseRobots(outcome.bytes.subarray(0, SNIFFED_BYTES)));
}

/** It may be a login form, so it is never taken for an empty file. */
export function isPageInstead(outcome: Outcome): boolean {
  return outcome.kind === 'found' && !isFile(outcome);
}

/** A file that has been gone for so long that having none is the site's state, and no outage. */
export function isRemoval({ outcome, firstSeen, lastSeen }: Version): boolean {
  return outcome.kind === 'missing' && meansGone(outcome.status) && lastSeen - firstSeen >= REMOVED_AFTER_MS;
}

/**
 * The versions that say what the site means: its files and their removals, and before the first of them, an answer that
 * there is none. All others are trouble. A history is oldest first.
 */
export function goodVersions(versions: readonly Version[]): Version[] {
  const lasting = versions.filter((version) => isFile(version.outcome) || isRemoval(version));
  const first = versions.find(({ outcome }) => !isFailure(outcome) && !isRefusal(outcome));
  return first && first !== lasting[0] ? [first, ...lasting] : lasting;
}

/** 5xx, 429, no answer, or anything but a file from a site that has one. */
export function isOutage(outcome: Outcome, lastGood: Version | undefined): boolean {
  return isFailure(outcome) || (lastGood !== undefined && isFile(lastGood.outcome) && !isFile(outcome));
}

interface History {
  watch: Watch;
  versions: readonly Version[];
  events: readonly { at: number }[];
}

/** Its time is its key, and that of its event, so it must rise even when the clock was set back. */
export function newVersion({ watch, versions, events }: History, outcome: Outcome, now: number): Version {
  const time = Math.max(now, (versions.at(-1)?.firstSeen ?? 0) + 1, (events.at(-1)?.at ?? 0) + 1);
  return { origin: watch.origin, firstSeen: time, lastSeen: time, outcome };
}

/** What a fetch adds to a history: a new version, or a later `lastSeen` on the newest. */
export function versionFrom(history: History, outcome: Outcome, now: number): Version {
  const newest = history.versions.at(-1);
  return newest && isSameOutcome(newest.outcome, outcome)
    ? { ...newest, lastSeen: Math.max(now, newest.lastSeen) }
    : newVersion(history, outcome, now);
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
    ...versions.filter((version) => !good.includes(version)).slice(0, -KEPT.trouble),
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
