import type { FileStatus } from '../crawl/file-status';
import type { Validators } from '../crawl/snapshot';
import { DAY, MINUTE } from '../durations';
import { CHECK_INTERVALS, type CheckFrequency } from '../settings/check-frequency';
import type { Reply } from './reply';
import type { Streak } from './streaks';

export const WATCH_LIMIT = 2000;

/** Where the checking of a watched site stands. It is not exported: without it, a site is simply due. */
export interface CheckState {
  origin: string;
  /** The last fetch that counted, in the background or not. */
  checkedAt: number;
  /** How many checks in a row have met trouble. */
  failures: number;
  /** The site's last confirmed answer, other than a failure. */
  standing?: Reply;
  /** What the last fetches brought, oldest first. A file is named by the `firstSeen` of a version. */
  statuses?: Streak<FileStatus>[];
  files?: Streak<number>[];
  /** The other host that robots.txt redirects to, or '' for none. */
  redirectsTo?: string;
  /** What the site's stored versions take. It saves reading them all for Options. */
  historyBytes?: number;
  /** The last long pauses between checks. One of them may have been the clock leaping ahead. */
  gaps?: { from: number; to: number }[];
  /** The last try broke on our side, as with a full disk. */
  error?: { at: number; message: string };
  /** The user has asked for a check, or trouble waits for its second try. */
  isWanted?: boolean;
  /** No site answered, so the computer was probably offline. It is tried again at this time. */
  retryAt?: number;
  /** How many tries in a row have met such silence, while the browser took itself for online. */
  silentTries?: number;
  /** Some event of the site waits for its notification. It saves reading every site's events. */
  hasPending?: boolean;
  validators?: Validators & { at: number };
}

export function neverChecked(origin: string): CheckState {
  return { origin, checkedAt: 0, failures: 0 };
}

export const RETRY_WHEN_OFFLINE_MS = 5 * MINUTE;
const MOST_BACK_OFF = 4;

/** Infinity for a site that no alarm need wake for. A failing host is asked half as often with each failure after the second try. */
export function dueAt(
  { checkedAt, failures, isWanted, retryAt, error }: CheckState,
  frequency: CheckFrequency,
  now: number,
): number {
  const interval = CHECK_INTERVALS[frequency];
  if (!isWanted && frequency === 'never') return interval;
  // A time in the future means that the clock was set back.
  if (retryAt !== undefined) return retryAt - RETRY_WHEN_OFFLINE_MS > now ? 0 : retryAt;
  if (isWanted || (error?.at ?? checkedAt) > now) return 0;
  if (error) return error.at + Math.min(interval, CHECK_INTERVALS.hourly);
  return checkedAt + Math.min(DAY, interval * Math.min(MOST_BACK_OFF, 2 ** Math.max(0, failures - 2)));
}

/** When the silence that postponed a site's check was met. Undefined for a site that does not wait for a sign of a connection. */
export function silentAt({ retryAt, silentTries }: CheckState): number | undefined {
  return silentTries && retryAt !== undefined ? retryAt - RETRY_WHEN_OFFLINE_MS : undefined;
}

/**
 * Sites that are nearly due go with a round, so that they come to share one wake-up. One that was postponed for silence is
 * due as soon as the connection is proved, since only then does its silence mean anything.
 */
export function isDue(state: CheckState, frequency: CheckFrequency, now: number, isOnline = false): boolean {
  if (isOnline && silentAt(state) !== undefined) return Number.isFinite(dueAt(state, frequency, now));
  const slack = frequency === 'never' || state.retryAt !== undefined ? 0 : CHECK_INTERVALS[frequency] / 10;
  return dueAt(state, frequency, now) <= now + slack;
}

/** A rollback to an older file can pass for unmodified, so once a day the file is fetched whole. */
export function usableValidators({ validators }: CheckState, now: number): Validators | undefined {
  return validators && now >= validators.at && now - validators.at < DAY ? validators : undefined;
}
