// When a bot's daily hits fell, and stayed down.

import { botNamed } from '../bots/lookup';
import { type DayRange, isWithin } from '../import/logs/days';
import type { ErrorRun } from './error-runs';
import type { BotCrawling } from './log-tally';
import type { LogTotals } from './log-totals';

const LEAST_FALL = 0.4;
const FEWEST_DAYS = 5;
/** With fewer, the end of a busy week would count as a drop. */
const DAYS_COMPARED = 28;
/** Below this many a day, chance alone halves a bot's hits. */
const FEWEST_HITS = 20;
/** A crawler reacts within this many days. */
const DAYS_TO_REACT = 4;

interface CrawlDrop {
  days: DayRange;
  /** The median hits a day. */
  before: number;
  during: number;
  isOngoing: boolean;
}

export interface DailyHits {
  day: number;
  hits: number;
}

const median = (days: readonly DailyHits[]): number =>
  days.map(({ hits }) => hits).sort((a, b) => a - b)[(days.length - 1) >> 1]!;

/** The bot's hits on each whole day of the log. Its first and last days, and those beside a gap, may be parts of a day. */
export function dailyHits(bot: BotCrawling, { loggedDays }: LogTotals): DailyHits[] {
  const logged = new Set(loggedDays);
  const own = new Map(bot.days.map(({ day, answers }) => [day, Object.values(answers).reduce((a, b) => a + b)]));
  return [...logged]
    .filter((day) => logged.has(day - 1) && logged.has(day + 1))
    .map((day) => ({ day, hits: own.get(day) ?? 0 }));
}

/** Whether there are enough days and hits to tell a drop. */
const canShowDrop = (days: readonly DailyHits[]): boolean =>
  days.length >= 2 * FEWEST_DAYS && median(days.slice(0, FEWEST_DAYS)) >= FEWEST_HITS;

/** The latest. */
export function findCrawlDrop(days: readonly DailyHits[]): CrawlDrop | undefined {
  let latest: CrawlDrop | undefined;
  for (let start = FEWEST_DAYS; start < days.length; start++) {
    const before = median(days.slice(Math.max(0, start - DAYS_COMPARED), start));
    const isLow = (at: number): boolean => at < days.length && days[at]!.hits <= before * (1 - LEAST_FALL);
    let end = start;
    while (isLow(end)) end++;
    if (before < FEWEST_HITS || end - start < FEWEST_DAYS) continue;
    // A busier day or two is no recovery.
    const isOngoing = end === days.length || median(days.slice(end).slice(-FEWEST_DAYS)) <= before * (1 - LEAST_FALL);
    const low = days.slice(start, isOngoing ? undefined : end);
    latest = { days: { from: low[0]!.day, to: low.at(-1)!.day }, before, during: median(low), isOngoing };
    start += low.length;
  }
  return latest;
}

/** With what happened just before it. */
export interface ExplainedDrop extends CrawlDrop {
  errorRuns: ErrorRun[];
  fileChange?: number;
  /** Whether we would have seen such a change. */
  wasFileWatched: boolean;
}

/** Where fake hits rose as the real ones fell, the bot may only have moved to new addresses, or the site behind a proxy. */
function turnedFake({ unlistedByDay }: BotCrawling, days: readonly DailyHits[], drop: CrawlDrop): boolean {
  const fake = days.map(({ day }) => ({ day, hits: unlistedByDay.get(day) ?? 0 }));
  const before = fake.filter(({ day }) => day < drop.days.from).slice(-DAYS_COMPARED);
  const during = fake.filter(({ day }) => isWithin(day, drop.days));
  return median(during) - median(before) >= (drop.before - drop.during) / 2;
}

/** A search bot's. It has no drop, and is not steady either, where the logs cannot tell. */
export function crawlRateOf(bot: BotCrawling, totals: LogTotals): { drop?: ExplainedDrop; isSteady: boolean } {
  // A log that was cut short has lost hits.
  if (botNamed(bot.name).purpose !== 'search' || totals.stops.length > 0) return { isSteady: false };
  const days = dailyHits(bot, totals);
  const drop = findCrawlDrop(days);
  if (!drop) return { isSteady: canShowDrop(days) };
  const { from } = drop.days;
  const lostServer = totals.serverEnds.some((last) => last === from || last === from - 1);
  if (lostServer || turnedFake(bot, days, drop)) return { isSteady: false };
  const isJustBefore = (event: DayRange): boolean => event.from <= from && event.to >= from - DAYS_TO_REACT;
  const errorRuns = bot.errorRuns.filter((run) => run.days && isJustBefore(run.days));
  const fileChange = totals.fileChanges.findLast((day) => isJustBefore({ from: day, to: day }));
  const wasFileWatched = (totals.watchedFrom ?? Infinity) < from - DAYS_TO_REACT;
  return { drop: { ...drop, errorRuns, fileChange, wasFileWatched }, isSteady: false };
}
