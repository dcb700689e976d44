// What robots.txt said of each hit: for the bot that made it, by its host's file of that day.
import { botNamed } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import { isSameOutcome, type Outcome, type Snapshot } from '../crawl/snapshot';
import { DAY } from '../durations';
import { getOrInsertComputed } from '../get-or-insert';
import { NO_DAY } from '../import/logs/days';
import type { CountedHits, HitKind, Log } from '../import/logs/log';

/** A version from a watched site's history. */
interface PastFile {
  firstSeen: number;
  lastSeen: number;
  outcome: Outcome;
}

/** Oldest first, and empty for a site that is not watched. */
export type ReadHistory = (origin: string) => Promise<readonly PastFile[]>;

/** Crawlers follow their copy of a file for up to a day. */
const CACHED_MS = DAY;

/** Gives several files around a change, and none where we have seen no file. */
function filesByDay(past: readonly PastFile[], live: Snapshot | undefined): (day: number) => Outcome[] {
  const today = live && rulesAreKnown(live) ? [live.outcome] : [];
  // A file may have come at any time after the one before it was last seen, and stayed until the next was first seen.
  const spans = past.map(({ outcome, lastSeen }, at) => ({
    outcome: today.find((each) => isSameOutcome(each, outcome)) ?? outcome,
    from: past[at - 1]?.lastSeen ?? -Infinity,
    until: (past[at + 1]?.firstSeen ?? (today.length > 0 ? Infinity : lastSeen)) + CACHED_MS,
  }));
  for (const outcome of today) spans.push({ outcome, from: past.at(-1)?.lastSeen ?? -Infinity, until: Infinity });
  return (day) => {
    if (day === NO_DAY) return today;
    const own = spans.filter(({ from, until }) => from < (day + 1) * DAY && until > day * DAY);
    return [...new Set(own.map(({ outcome }) => outcome))];
  };
}

/** `changing`: the day had files that disagree. */
export const RULINGS = ['allowed', 'blocked', 'changing', 'unjudged'] as const;

export type Ruling = (typeof RULINGS)[number];

/** For one bot, on one host and day. */
export interface Ruler {
  /** False where the history does not reach back to the day, and the nearest file stands in. */
  isOfThatDay: boolean;
  rulingOn(url: string): Ruling;
}

export type RulerFor = (origin: string, hit: Pick<HitKind, 'bot' | 'day'>) => Ruler;

type BlockTest = (url: string) => boolean;

/** Remembers its last answer, since a URL has hits of many days and statuses. */
function blockTest(outcome: Outcome, bot: string): BlockTest {
  const judge = judgeFor(outcome, botNamed(bot));
  let last = '';
  let isBlocked = false;
  return (url) => {
    if (url !== last) isBlocked = judge(url).state === 'blocked';
    last = url;
    return isBlocked;
  };
}

function rulingOn(url: string, tests: readonly BlockTest[]): Ruling {
  if (tests.length === 0) return 'unjudged';
  let blocking = 0;
  for (const blocks of tests) if (blocks(url)) blocking++;
  return blocking === 0 ? 'allowed' : blocking === tests.length ? 'blocked' : 'changing';
}

export async function rulersFor(
  logs: readonly Log[],
  snapshots: Snapshots,
  readHistory?: ReadHistory,
): Promise<RulerFor> {
  const histories = new Map<string, { since: number; filesOn: (day: number) => Outcome[] }>();
  for (const origin of new Set(logs.flatMap(({ list }) => list.hosts.map((host) => host.origin)))) {
    const past = ((await readHistory?.(origin)) ?? []).filter(rulesAreKnown);
    histories.set(origin, { since: past[0]?.firstSeen ?? Infinity, filesOn: filesByDay(past, snapshots.get(origin)) });
  }
  const testsByFile = new Map<Outcome, Map<string, BlockTest>>();
  return (origin, { bot, day }) => {
    const { since, filesOn } = histories.get(origin)!;
    const tests = filesOn(day).map((outcome) => {
      const byBot = getOrInsertComputed(testsByFile, outcome, () => new Map<string, BlockTest>());
      return getOrInsertComputed(byBot, bot, () => blockTest(outcome, bot));
    });
    return { isOfThatDay: day !== NO_DAY && since <= day * DAY, rulingOn: (url) => rulingOn(url, tests) };
  };
}

/** Hits of one kind, on one host, that are judged alike. */
export interface JudgedHits extends CountedHits, Pick<Ruler, 'isOfThatDay'> {
  ruling: Ruling;
  isBlockedToday: boolean;
  isForRobots: boolean;
  /** The first of their URLs. */
  example: string;
}
