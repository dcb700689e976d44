// When a bot was turned away, or got errors, so often that it is no accident.
import { type DayRange, formatDays, NO_DAY } from '../import/logs/days';
import { count, formatNumber, formatShare, listSome } from '../text/format';

/** `missing` is any 4xx that is no refusal. */
export type AnswerClass = 'ok' | 'moved' | 'missing' | 'refused' | 'failed' | 'unknown';
export type Answers = Record<AnswerClass, number>;

/** What firewalls and rate limits answer. With 444, nginx closes the connection. */
const REFUSALS: readonly number[] = [401, 403, 406, 429, 444];

export function answerClass(status: number): AnswerClass {
  if (status === 0) return 'unknown';
  if (REFUSALS.includes(status)) return 'refused';
  return status < 300 ? 'ok' : status < 400 ? 'moved' : status < 500 ? 'missing' : 'failed';
}

export const noAnswers = (): Answers => ({ ok: 0, moved: 0, missing: 0, refused: 0, failed: 0, unknown: 0 });

/** As the chart and the table have them. Here `missing` is every 4xx. */
export const STATUS_CLASSES = ['ok', 'moved', 'missing', 'failed', 'unknown'] as const;

export const byStatusClass = ({ refused, ...answers }: Answers): Omit<Answers, 'refused'> => ({
  ...answers,
  missing: answers.missing + refused,
});

/** A bot's hits on pages, on one day. robots.txt itself is told apart. */
export interface PageDay {
  day: number;
  /** By status: the hits on URLs that robots.txt allowed, and those on all. */
  allowed: Map<number, number>;
  all: Map<number, number>;
}

export interface ErrorRun {
  kind: 'refused' | 'failed' | 'missing';
  hits: number;
  /** The hits of those days: for refusals, those on allowed URLs. */
  of: number;
  /** The commonest first. */
  statuses: number[];
  /** Absent where the log has no days. */
  days?: DayRange;
  /** Whether it lasts to the bot's last day in the log. */
  isOngoing: boolean;
}

const FEWEST_HITS = 10;
/** A few hits count too where they are all that the bot asked for. */
const FEWEST_IF_ALL = 3;
/** Every site has some pages behind a login, while a server should hardly ever fail. */
const LEAST_SHARE = { refused: 0.2, failed: 0.1, missing: 0.5 };

function runOver(kind: ErrorRun['kind'], days: readonly PageDay[], last: PageDay): ErrorRun {
  const byStatus = new Map<number, number>();
  let hits = 0;
  let of = 0;
  for (const [status, amount] of days.flatMap((day) => [...(kind === 'refused' ? day.allowed : day.all)])) {
    of += amount;
    if (answerClass(status) !== kind) continue;
    hits += amount;
    byStatus.set(status, (byStatus.get(status) ?? 0) + amount);
  }
  const dated = days.filter(({ day }) => day !== NO_DAY);
  return {
    kind,
    hits,
    of,
    statuses: [...byStatus].sort((a, b) => b[1] - a[1]).map(([status]) => status),
    days: dated[0] && { from: dated[0].day, to: dated.at(-1)!.day },
    isOngoing: days.at(-1) === last,
  };
}

const servedADay = (days: readonly PageDay[]): number =>
  days.flatMap(({ all }) => [...all]).reduce((sum, [status, hits]) => sum + (status < 400 ? hits : 0), 0) / days.length;

/** Bots and scanners ask for many URLs that never were. It is news only where the 404s take the place of pages. */
function replacesPages(run: readonly PageDay[], days: readonly PageDay[]): boolean {
  const before = servedADay(days.slice(0, days.indexOf(run[0]!)));
  return before >= FEWEST_HITS && servedADay(run) < before / 2 && (run.length > 1 || run[0] !== days.at(-1));
}

/** Each run of bad days, the latest first. `days` are in order, and have hits. */
export function errorRunsOf(days: readonly PageDay[]): ErrorRun[] {
  return (['refused', 'failed', 'missing'] as const).flatMap((kind) => {
    const asked = days.filter((day) => kind !== 'refused' || day.allowed.size > 0);
    const over = (some: readonly PageDay[]): ErrorRun => runOver(kind, some, asked.at(-1)!);
    const isBad = ({ hits, of }: ErrorRun): boolean => hits >= LEAST_SHARE[kind] * of;
    const runs: PageDay[][] = [[]];
    for (const day of asked) {
      if (isBad(over([day]))) runs.at(-1)!.push(day);
      else runs.push([]);
    }
    const lasting = runs
      .filter((run) => kind !== 'missing' || (run.length > 0 && replacesPages(run, days)))
      .map(over)
      .filter(({ hits }) => hits >= FEWEST_HITS);
    if (lasting.length > 0 || kind === 'missing') return lasting.reverse();
    const whole = over(asked);
    return isBad(whole) && whole.hits >= (whole.hits === whole.of ? FEWEST_IF_ALL : FEWEST_HITS) ? whole : [];
  });
}

/** Reads after the bot's name. */
export function describeErrorRun({ kind, hits, of, statuses, days, isOngoing }: ErrorRun): string {
  const answer = listSome(statuses);
  const what = {
    refused: `was allowed by robots.txt, but was refused with ${answer}`,
    failed: `got server errors (${answer})`,
    missing: `got ${answer} in place of pages`,
  }[kind];
  const end = isOngoing ? days && 'That lasts to its last day in the log.' : 'That has stopped.';
  const amount =
    hits === of ? `all ${count(of, 'hit')}` : `${formatNumber(hits)} of ${count(of, 'hit')} (${formatShare(hits, of)})`;
  return `${what}: ${amount}${days ? ` ${formatDays(days)}` : ''}.${end ? ` ${end}` : ''}`;
}
