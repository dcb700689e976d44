// What robots.txt said of each hit: for the bot that made it, by its host's file of that day.
import { botNamed } from '../bots/lookup';
import { judgeFor } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import type { Outcome } from '../crawl/snapshot';
import { getOrInsertComputed } from '../get-or-insert';
import type { HitKind, Log } from '../import/logs/log';
import { type FilesOfDay, filesByDay, type ReadHistory } from './files-by-day';

/** `changing`: the day had files that disagree. */
export const RULINGS = ['allowed', 'blocked', 'changing', 'unjudged'] as const;

export type Ruling = (typeof RULINGS)[number];

/** For one bot, on one host and day. */
export interface Ruler extends Pick<FilesOfDay, 'isOfThatDay'> {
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
  const filesOn = new Map<string, (day: number) => FilesOfDay>();
  for (const origin of new Set(logs.flatMap(({ list }) => list.hosts.map((host) => host.origin))))
    filesOn.set(origin, filesByDay((await readHistory?.(origin)) ?? [], snapshots.get(origin)));
  const testsByFile = new Map<Outcome, Map<string, BlockTest>>();
  return (origin, { bot, day }) => {
    const { outcomes, isOfThatDay } = filesOn.get(origin)!(day);
    const tests = outcomes.map((outcome) => {
      const byBot = getOrInsertComputed(testsByFile, outcome, () => new Map<string, BlockTest>());
      return getOrInsertComputed(byBot, bot, () => blockTest(outcome, bot));
    });
    return { isOfThatDay, rulingOn: (url) => rulingOn(url, tests) };
  };
}
