// One bot's hits a day by status, as plain data that a chart draws and an audit keeps.
import * as v from 'valibot';
import { type DayRange, isWithin } from '../import/logs/days';
import { byStatusClass, noAnswers, STATUS_CLASSES } from './error-runs';
import type { LogTotals } from './log-totals';

/** The names of `STATUS_CLASSES`. */
export const CHART_STATUSES = ['2xx', '3xx', '4xx', '5xx', 'No status'] as const;

/** Up to the year 2100, so that no stored day is beyond a date. */
const DaySchema = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(47_482));
export const DayRangeSchema = v.pipe(
  v.object({ from: DaySchema, to: DaySchema }),
  v.check(({ from, to }) => from <= to),
);
const HitsSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const HitsByDaySchema = v.object({
  bot: v.string(),
  range: DayRangeSchema,
  /** Only the days that the log covers, in order. `hits` follow `CHART_STATUSES`. */
  days: v.array(v.object({ day: DaySchema, hits: v.pipe(v.array(HitsSchema), v.length(CHART_STATUSES.length)) })),
  /** The days on which robots.txt was seen to have changed. */
  changes: v.array(DaySchema),
});

export type HitsByDay = v.InferOutput<typeof HitsByDaySchema>;

/** For the named bot, or else the busiest. Undefined where the logs have no days. */
export function hitsByDay(totals: LogTotals, name?: string, within?: DayRange): HitsByDay | undefined {
  const bot = totals.bots.find((each) => each.name.toLowerCase() === name?.toLowerCase()) ?? totals.bots[0];
  const range = within ?? totals.days;
  if (!bot || !range) return undefined;
  const isShown = (day: number): boolean => isWithin(day, range);
  const own = new Map(bot.days.map(({ day, answers }) => [day, answers]));
  return {
    bot: bot.name,
    range,
    days: totals.loggedDays.filter(isShown).map((day) => {
      const hits = byStatusClass(own.get(day) ?? noAnswers());
      return { day, hits: STATUS_CLASSES.map((each) => hits[each]) };
    }),
    changes: totals.fileChanges.filter(isShown),
  };
}
