// The versions of a watched site's robots.txt, the changes between them, and which of both are kept.

import { type FileStatus, fileStatus, rulesAreKnown } from '../crawl/file-status';
import { fileOf } from '../crawl/judge';
import { bodySize, isSameOutcome, type Outcome, type Snapshot } from '../crawl/snapshot';
import { WEEK } from '../durations';
import type { RobotsRecord } from '../robots/file';
import { withoutWww } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import type { ChangeEvent } from './records';

/** Each kind of version has its own limit, so that a time stamp or a flaky server cannot push real versions out. */
const KEPT = { meaning: 50, minor: 25, restatement: 25, failure: 50 };

export const VERSIONS_KEPT: number = Object.values(KEPT).reduce((sum, each) => sum + each);

export const MINOR_VERSIONS_KEPT: number = KEPT.minor;

/** What a fetch brought. The status is stored because it depends on the redirects, which are not. */
export interface Answer {
  outcome: Outcome;
  status: FileStatus;
  /** The other host that robots.txt redirects to, or '' for none. Absent where that is not known. */
  redirectsTo?: string;
}

/** One state of a watched file, over the time in which fetches kept bringing it. */
export interface Version extends Answer {
  origin: string;
  firstSeen: number;
  lastSeen: number;
  /** Set where it means the same as the version before it. */
  isRestatement?: true;
  /** Set where it only returns to a recent version, or only changes a Sitemap line. */
  isMinor?: true;
  /** What it did to the user's draft. */
  draft?: 'shipped' | 'rolled-back';
}

/** The site's own www form is no other host. */
export function redirectHost({ origin, redirects }: Snapshot): string {
  const end = redirects.at(-1)?.to;
  const { host } = new URL(end || origin);
  return withoutWww(host) === withoutWww(new URL(origin).host) ? '' : host;
}

/** The origin that robots.txt redirects to, where that is only another form of the site's host. */
export function ownEndOf(snapshot: Snapshot): string | undefined {
  const end = snapshot.redirects.at(-1)?.to;
  return end && !redirectHost(snapshot) ? originOf(end) : undefined;
}

function answerOf(snapshot: Snapshot): Answer {
  const answer = { outcome: snapshot.outcome, status: fileStatus(snapshot) };
  return rulesAreKnown(snapshot) ? { ...answer, redirectsTo: redirectHost(snapshot) } : answer;
}

/** The outcome to judge URLs by. Undefined where we do not know which rules crawlers get. */
export function knownOutcome({ status, outcome }: Answer): Outcome | undefined {
  return status !== 'withheld' && rulesAreKnown({ outcome }) ? outcome : undefined;
}

/** A version keeps no redirects, so one that led to a login is judged as a refusal. */
export function snapshotOf({ origin, outcome, status, lastSeen }: Version): Snapshot {
  const hidesGate = status === 'withheld' && rulesAreKnown({ outcome });
  const refusal: Outcome = { kind: 'missing', status: 403 };
  return { origin, outcome: hidesGate ? refusal : outcome, fetchedAt: lastSeen, redirects: [] };
}

export function isSameRedirect(a: Answer, b: Answer): boolean {
  return a.redirectsTo === undefined || b.redirectsTo === undefined || a.redirectsTo === b.redirectsTo;
}

const isPageWithoutRules = ({ status, outcome }: Answer): boolean =>
  status !== 'file' && fileOf(outcome)?.groups.length === 0;

/** Two login forms or web pages count as the same, since most hold a token that changes with each request. */
function isSameState(a: Answer, b: Answer): boolean {
  if (a.status !== b.status || !isSameRedirect(a, b)) return false;
  return isSameOutcome(a.outcome, b.outcome) || (isPageWithoutRules(a) && isPageWithoutRules(b));
}

/** Anything but a file must be seen twice, since a lone odd response may be a deploy under way or a Wi-Fi sign-in page. */
export function isConfirmed({ status, firstSeen, lastSeen }: Version): boolean {
  return status === 'file' || (status !== 'failing' && lastSeen > firstSeen);
}

/** The versions whose rules can be compared. */
export function goodVersions(versions: readonly Version[]): Version[] {
  return versions.filter((version) => isConfirmed(version) && knownOutcome(version));
}

/** The confirmed version that was in force just before a time. */
export function versionBefore(versions: readonly Version[], time: number): Version | undefined {
  return versions.findLast((version) => version.firstSeen < time && isConfirmed(version));
}

const linesOf = ({ outcome, status }: Version): RobotsRecord[] =>
  status === 'file' ? fileOf(outcome)!.records.filter(({ field }) => field !== 'sitemap') : [];

/** Comments and Sitemap lines aside, since they may hold a time stamp. */
function hasSameLines(a: Version, b: Version): boolean {
  if (a.status !== b.status || !isSameRedirect(a, b)) return false;
  const [own, others] = [linesOf(a), linesOf(b)];
  return (
    own.length === others.length &&
    own.every(({ field, value }, at) => field === others[at]!.field && value === others[at]!.value)
  );
}

/** Whether `after` only returns to a version that the site had in the last week, and before `before`. */
export function isReturn(versions: readonly Version[], before: Version, after: Version): boolean {
  return versions.some(
    (earlier) =>
      earlier.firstSeen < before.firstSeen &&
      earlier.lastSeen >= after.firstSeen - WEEK &&
      isConfirmed(earlier) &&
      hasSameLines(earlier, after),
  );
}

/** What a fetch adds to a history: a new version, or a later `lastSeen` on the newest. */
export function versionFrom(newest: Version | undefined, snapshot: Snapshot): Version {
  const { origin, fetchedAt } = snapshot;
  const answer = answerOf(snapshot);
  // The time is the key of a version and of its event, so it must rise even when the clock was set back.
  const time = Math.max(fetchedAt, (newest?.lastSeen ?? 0) + 1);
  return newest && isSameState(newest, answer)
    ? { ...answer, ...newest, lastSeen: time }
    : { origin, firstSeen: time, lastSeen: time, ...answer };
}

export function sizeOfHistory(versions: readonly Version[]): number {
  return versions.reduce((sum, { outcome }) => sum + bodySize(outcome), 0);
}

function kindOf(version: Version): keyof typeof KEPT {
  if (!isConfirmed(version)) return 'failure';
  if (version.isRestatement) return 'restatement';
  return version.isMinor ? 'minor' : 'meaning';
}

/** The versions past the limits. The one just before a change of meaning stays, and so do those just before `times`. */
export function surplusVersions(versions: readonly Version[], times: readonly number[] = []): Version[] {
  const byKind = Map.groupBy(versions, kindOf);
  const meanings = byKind.get('meaning') ?? [];
  const oldestKept = meanings.length > KEPT.meaning ? meanings.at(-KEPT.meaning)!.firstSeen : 0;
  const changeTimes = meanings.map(({ firstSeen }) => firstSeen).filter((time) => time > oldestKept);
  const needed = new Set([...times, ...changeTimes].map((time) => versionBefore(versions, time)));
  const pastLimit = new Set([...byKind].flatMap(([kind, all]) => all.slice(0, -KEPT[kind])));
  return versions.filter((each) => (each.firstSeen < oldestKept || pastLimit.has(each)) && !needed.has(each));
}

export interface VersionPair {
  before?: Version;
  after?: Version;
}

/** The last version with known rules before a time, and the newest such. */
export function versionsSince(versions: readonly Version[], time: number): VersionPair {
  const good = goodVersions(versions);
  return { before: good.findLast(({ firstSeen }) => firstSeen < time), after: good.at(-1) };
}

/** Besides the minor ones, each of which goes with its version. */
export const EVENTS_KEPT = 200;

export const timeOf = ({ at, seenAt }: ChangeEvent): number => seenAt ?? at;

/** The two versions that show an event. Undefined where it compared no rules, or one of them is no longer kept. */
export function versionsOf({ from, at }: ChangeEvent, versions: readonly Version[]): Required<VersionPair> | undefined {
  const [before, after] = [from, at].map((time) => versions.find(({ firstSeen }) => firstSeen === time));
  return before && after && { before, after };
}

/** The events past the limit, once these versions have been deleted. */
export function surplusEvents(events: readonly ChangeEvent[], deleted: readonly Version[]): ChangeEvent[] {
  const isDeleted = ({ at }: ChangeEvent): boolean => deleted.some(({ firstSeen }) => firstSeen === at);
  return [
    ...events.filter((event) => event.isMinor && isDeleted(event)),
    ...events.filter(({ isMinor }) => !isMinor).slice(0, -EVENTS_KEPT),
  ];
}
