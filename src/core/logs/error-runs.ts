// When a bot was turned away, or got errors, so often that it is no accident.
import { type DayRange, NO_DAY } from '../import/logs/days';
import { hitsBy, hitsIn } from '../import/logs/log';
import type { JudgedHits } from './hit-rulings';

/** `missing` is any 4xx that is no refusal. */
type AnswerClass = 'ok' | 'moved' | 'missing' | 'refused' | 'failed' | 'unknown';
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
  /** One of its URLs. */
  example: string;
}

const FEWEST_HITS = 10;
/** A few hits count too where they are all that the bot asked for. */
const FEWEST_IF_ALL = 3;
/** Every site has some pages behind a login, while a server should hardly ever fail. */
const LEAST_SHARE = { refused: 0.2, failed: 0.1, missing: 0.5 };

/** A bot's hits on one day. */
type Day = JudgedHits[];

/** In order, and only those with hits. */
export const byDay = (hits: readonly JudgedHits[]): Day[] =>
  [...Map.groupBy(hits, ({ day }) => day).values()].sort((a, b) => a[0]!.day - b[0]!.day);

function runOver(kind: ErrorRun['kind'], days: readonly Day[], last: Day | undefined): ErrorRun {
  const all = days.flat();
  const errors = all.filter(({ status }) => answerClass(status) === kind);
  const dated = all.filter(({ day }) => day !== NO_DAY);
  return {
    kind,
    hits: hitsIn(errors),
    of: hitsIn(all),
    statuses: hitsBy(errors, ({ status }) => status).map(([status]) => status),
    days: dated[0] && { from: dated[0].day, to: dated.at(-1)!.day },
    isOngoing: days.at(-1) === last,
    example: errors[0]?.example ?? '',
  };
}

const servedADay = (days: readonly Day[]): number =>
  hitsIn(days.flat().filter(({ status }) => status < 400)) / days.length;

/** Bots and scanners ask for many URLs that never were. It is news only where the 404s take the place of pages. */
function replacesPages(run: readonly Day[], days: readonly Day[]): boolean {
  const before = servedADay(days.slice(0, days.indexOf(run[0]!)));
  return before >= FEWEST_HITS && servedADay(run) < before / 2 && (run.length > 1 || run[0] !== days.at(-1));
}

/** Each run of bad days among a bot's hits on pages, the latest first. */
export function errorRunsOf(onPages: readonly JudgedHits[]): ErrorRun[] {
  return (['refused', 'failed', 'missing'] as const).flatMap((kind) => {
    const days = byDay(onPages.filter(({ ruling }) => kind !== 'refused' || ruling === 'allowed'));
    const over = (some: readonly Day[]): ErrorRun => runOver(kind, some, days.at(-1));
    const isBad = ({ hits, of }: ErrorRun): boolean => hits >= LEAST_SHARE[kind] * of;
    const runs: Day[][] = [[]];
    for (const day of days) {
      if (isBad(over([day]))) runs.at(-1)!.push(day);
      else runs.push([]);
    }
    const lasting = runs
      .filter((run) => kind !== 'missing' || (run.length > 0 && replacesPages(run, days)))
      .map(over)
      .filter(({ hits }) => hits >= FEWEST_HITS);
    if (lasting.length > 0 || kind === 'missing') return lasting.reverse();
    const whole = over(days);
    return isBad(whole) && whole.hits >= (whole.hits === whole.of ? FEWEST_IF_ALL : FEWEST_HITS) ? whole : [];
  });
}
