import { DAY } from '../durations';

/**
 * Fetches in a row that brought the same thing. Patterns are judged by fetches as well as by time, since a browser that
 * was closed for the weekend has seen nothing stay the same.
 */
export interface Streak<Value> {
  value: Value;
  since: number;
  fetches: number;
}

const STREAKS_KEPT = 24;
/** Two fetches this close together are one try. */
const LEAST_GAP_OF_TRIES_MS = 1000;
const RECENT = { fetches: 40, ms: 7 * DAY };
const LEAST_CALM = { fetches: 12, ms: DAY };
/** A pattern is over once it has stayed away this many times as long as it ever did. */
const CALM_FACTOR = 4;

export function withFetch<Value>(streaks: readonly Streak<Value>[], value: Value, now: number): Streak<Value>[] {
  const last = streaks.at(-1);
  if (last?.value !== value) return [...streaks, { value, since: now, fetches: 1 }].slice(-STREAKS_KEPT);
  const isAnotherTry = now - last.since >= LEAST_GAP_OF_TRIES_MS;
  return streaks.with(-1, { ...last, fetches: last.fetches + Number(isAnotherTry) });
}

export function fetchesIn(streaks: readonly Streak<unknown>[]): number {
  return streaks.reduce((sum, { fetches }) => sum + fetches, 0);
}

/** The streaks that began lately. The oldest is left out, since we did not see it begin. */
export function recentStreaks<Value>(streaks: readonly Streak<Value>[], now: number): Streak<Value>[] {
  return streaks.filter(
    ({ since }, at) => at > 0 && now - since <= RECENT.ms && fetchesIn(streaks.slice(at)) <= RECENT.fetches,
  );
}

/** Whether the `calm` streaks end a pattern, whose earlier pauses took these numbers of fetches. */
export function endsPattern(calm: readonly Streak<unknown>[], pauses: readonly number[], now: number): boolean {
  const needed = Math.max(LEAST_CALM.fetches, ...pauses.map((fetches) => CALM_FACTOR * fetches));
  return fetchesIn(calm) >= needed && now - calm[0]!.since >= LEAST_CALM.ms;
}
