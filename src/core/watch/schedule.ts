import type { Validators } from '../crawl/snapshot';
import { DAY, HOUR, MINUTE } from '../durations';
import { CHECK_INTERVALS, type CheckFrequency } from '../settings/check-frequency';

export const WATCH_LIMIT = 2000;

/** Where the checking of a watched site stands. It is not exported: without it, a site is simply due. */
export interface CheckState {
  origin: string;
  /** When its last round fetched robots.txt. */
  checkedAt: number;
  /** The last fetch that was recorded, by a round or for a tab. */
  fetchedAt?: number;
  /** The form of its host that this fetch ended on, such as www. */
  fileOrigin?: string;
  /** The user has asked for a round. */
  isWanted?: boolean;
  /** The last fetch showed something that must be seen twice. */
  needsSecondTry?: boolean;
  /** Which of its pages are still to be checked. `wanted` is all of them, even on a paused site. */
  pagesDue?: 'new' | 'due' | 'all' | 'wanted';
  /** False once the key URLs or the list have changed, until the stored file has been judged by them. */
  isJudged?: boolean;
  /** It gave no response, and nor did any other site, so the computer may be offline. It is tried again at this time. */
  retryAt?: number;
  /** The host has asked, by Retry-After, for no page to be requested until then. */
  notBefore?: number;
  /** The last try broke on our side, as with a full disk. */
  error?: { at: number; message: string };
  /** What the site's stored versions take. It saves reading them all for Options. */
  historyBytes?: number;
  validators?: Validators & { at: number };
}

export function neverChecked(origin: string): CheckState {
  return { origin, checkedAt: 0 };
}

export const RETRY_WHEN_OFFLINE_MS = 5 * MINUTE;

export interface PlannedCheck {
  check: CheckState;
  frequency: CheckFrequency;
  /** When its alerts that are held back may be sent. */
  heldUntil: number[];
}

/** Infinity for a site that no alarm need wake for. */
export function dueAt({ check, frequency, heldUntil }: PlannedCheck, now: number): number {
  const { checkedAt, isWanted, needsSecondTry, retryAt, error } = check;
  const interval = CHECK_INTERVALS[frequency];
  if (!isWanted && frequency === 'never') return interval;
  // A time in the future means that the clock was set back.
  if (retryAt !== undefined) return retryAt - RETRY_WHEN_OFFLINE_MS > now ? 0 : retryAt;
  if (isWanted || (error?.at ?? checkedAt) > now) return 0;
  if (error) return error.at + Math.min(interval, HOUR);
  return needsSecondTry ? 0 : Math.min(checkedAt + interval, ...heldUntil.filter((time) => time > checkedAt));
}

/** Sites that are nearly due go with a round, so that they come to share one wake-up. */
export function isDue(planned: PlannedCheck, now: number): boolean {
  const { check, frequency } = planned;
  const isNearlyDue = frequency !== 'never' && !check.retryAt && !check.error;
  const slack = isNearlyDue ? CHECK_INTERVALS[frequency] / 10 : 0;
  return dueAt(planned, now) <= now || dueAt({ ...planned, heldUntil: [] }, now) <= now + slack;
}

/** When the silence that postponed a site's check was met. */
export function silentAt({ retryAt }: CheckState): number | undefined {
  return retryAt === undefined ? undefined : retryAt - RETRY_WHEN_OFFLINE_MS;
}

/** A rollback to an older file can pass for unmodified, so once a day the file is fetched whole. */
export function usableValidators({ validators }: CheckState, now: number): Validators | undefined {
  return validators && now >= validators.at && now - validators.at < DAY ? validators : undefined;
}
