// A day is a number of days since 1970, in UTC, as a site's history counts them.
import { DAY } from '../../durations';
import { formatDate } from '../../text/format';

export const DAY_SECONDS = 86_400;
export const NO_DAY = 0;

/** Both ends belong to it. */
export interface DayRange {
  from: number;
  to: number;
}

export const isWithin = (day: number, { from, to }: DayRange): boolean => day >= from && day <= to;

/** The days that are missing between some, which are in order. */
export const gapsBetween = (days: readonly number[]): DayRange[] =>
  days.slice(1).flatMap((day, at) => (day - days[at]! > 1 ? { from: days[at]! + 1, to: day - 1 } : []));

export const formatDay = (day: number): string => formatDate(day * DAY);

export const formatDays = ({ from, to }: DayRange): string =>
  from === to ? `on ${formatDay(from)}` : `from ${formatDay(from)} to ${formatDay(to)}`;

/** "17 Dec" */
export function shortDay(day: number): string {
  const [, date, month] = new Date(day * DAY).toUTCString().split(' ');
  return `${Number(date)} ${month}`;
}

/** "1 to 31 Dec", and with the years where they differ. */
export function shortDays({ from, to }: DayRange): string {
  const [first, last] = [formatDay(from), formatDay(to)];
  if (from === to) return shortDay(from);
  if (first.slice(0, 7) === last.slice(0, 7)) return `${Number(first.slice(8))} to ${shortDay(to)}`;
  if (first.slice(0, 4) === last.slice(0, 4)) return `${shortDay(from)} to ${shortDay(to)}`;
  return `${shortDay(from)} ${first.slice(0, 4)} to ${shortDay(to)} ${last.slice(0, 4)}`;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK = String.raw`(?:[T:, @]+(\d\d?):(\d\d)(?::(\d\d))?[\d:.,]* ?([ap]m)? ?(?:GMT|UTC)?(?:([+-])(\d\d):?(\d\d)?)?|$|Z)`;
const DATE = new RegExp(
  String.raw`^(?:[a-z]{3},? )??(\d{1,4}|[a-z]{3})[-/. ](\d\d?|[a-z]{3}),?[-/. ](\d{1,4})${CLOCK}`,
  'i',
);
/** Seconds since 1970, or thousandths of them down to nanoseconds. */
const EPOCH = /^(1\d{9}|2[0-4]\d{8})(?:\d{3}){0,3}(?:\.\d+)?$/;
const SECONDS = /^(.{8,30}[T: ]\d\d:\d\d:)\d\d(?:[.,]\d+)?(?![:\d])(.*)$/;
const SLASHED = /^(\d\d?)[/-](\d\d?)[/-]\d{4}/;

type DateOrder = 'day-first' | 'month-first';

/** `01/02/2026` has two meanings, so it is read only where another of these dates has one. */
export function dateOrderOf(cells: readonly string[]): DateOrder | undefined {
  const dates = cells.map((cell) => SLASHED.exec(cell));
  if (dates.some((date) => Number(date?.[1]) > 12)) return 'day-first';
  return dates.some((date) => Number(date?.[2]) > 12) ? 'month-first' : undefined;
}

const monthOf = (text: string): number => Number(text) || MONTHS.indexOf(text.toLowerCase()) + 1;

/** In seconds since 1970, or 0 where it cannot be read. A time without a zone is taken for UTC. */
function timeOf(text: string, order?: DateOrder): number {
  const parts = DATE.exec(text);
  if (!parts) return EPOCH.test(text) ? Number(text.slice(0, 10)) : 0;
  const [, first = '', second = '', third = '', hours, minutes, seconds, half, sign, zoneHours, zoneMinutes] = parts;
  const isSlashed = SLASHED.test(text);
  if (isSlashed && !order && first !== second) return 0;
  const isMonthFirst = isSlashed ? order === 'month-first' : Number.isNaN(Number(first));
  const [year, date] = first.length === 4 ? [first, third] : [third, isMonthFirst ? second : first];
  const month = monthOf(isMonthFirst ? first : second);
  if (!/^(199|20\d)\d$/.test(year) || month < 1 || month > 12 || !(Number(date) >= 1 && Number(date) <= 31)) return 0;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours ?? 0);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0));
  const minute = Date.UTC(Number(year), month - 1, Number(date), hour, Number(minutes ?? 0) - zone);
  return minute / 1000 + Math.min(59, Number(seconds ?? 0));
}

const SERIAL_OF_1970 = 25_569;

/** A date that a spreadsheet has turned into a number. Only its column's name tells it from any other number. */
export function serialTime(text: string): number {
  if (!/^[45]\d{4}([.,]\d+)?$/.test(text)) return 0;
  return Math.round((Number(text.replace(',', '.')) - SERIAL_OF_1970) * DAY_SECONDS);
}

export const dayAt = (time: number): number => Math.floor(time / DAY_SECONDS);

export const dayOf = (text: string, order?: DateOrder): number => dayAt(timeOf(text, order));

const ZERO = 0x30;

/** `timeOf` for a log's times. Most differ from the one before only in their seconds, and so need no parsing. */
export function timeReader(order: DateOrder | undefined): (text: string) => number {
  let last = { before: '', after: '', length: -1, time: 0 };
  return (text) => {
    if (text.length !== last.length || !text.startsWith(last.before) || !text.endsWith(last.after)) {
      const [, before = text, after = ''] = SECONDS.exec(text) ?? [];
      last = { before, after, length: text.length, time: timeOf(text, order) };
    }
    const at = last.before.length;
    if (at === text.length || last.time === 0) return last.time;
    const seconds = 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;
    return last.time - (last.time % 60) + (seconds >= 0 && seconds < 60 ? seconds : 59);
  };
}
