// How fast one host is asked, and when it is left alone.
import { type Failure, meansBusy } from '../../crawl/snapshot';

export const REQUESTS_AT_A_TIME = 4;
export const FAILURES_TO_STOP = 20;
/** A second try that came at once would meet the same hiccup. */
export const SECOND_TRY_AFTER_MS = 2000;
const FIRST_WAIT_MS = 2000;
const REST_MS = 30_000;
const LONGEST_WAIT_MS = 2 * 60_000;
const REFUSALS_TO_STOP = 5;
const ANSWERS_TO_SPEED_UP = 20;
const FORGOTTEN_AFTER_MS = 5 * 60_000;

/** What a request says of its host. A refusal asks for fewer requests. */
export interface HostReply {
  kind: 'answer' | 'refusal' | 'failure';
  /** The Retry-After header. */
  retryAfter?: string;
}

export function kindOfStatus(status: number): HostReply['kind'] {
  if (meansBusy(status)) return 'refusal';
  return status >= 500 ? 'failure' : 'answer';
}

/** These come of one URL's redirects, and say nothing of the host's health. */
const OF_REDIRECTS: Failure[] = ['redirect-loop', 'private-address', 'may-act'];

export function kindOfFailure(failure: Failure): HostReply['kind'] {
  if (failure === 'bot-check') return 'refusal';
  return OF_REDIRECTS.includes(failure) ? 'answer' : 'failure';
}

/** Retry-After holds seconds or a date (RFC 9110, section 10.2.3). Anything else asks for no wait. */
export function retryAfterMs(header: string | undefined, now: number): number {
  const text = header?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  // The oldest of HTTP's three date formats leaves out its zone.
  const date = /^[a-z]{3}/i.test(text) ? Date.parse(text.replace(/(\d)$/, '$1 GMT')) : Number.NaN;
  return date > now ? date - now : 0;
}

export type StopCause = { kind: 'refusals' | 'failures' } | { kind: 'long-wait'; ms: number };

export interface BackOff {
  atATime: number;
  /** No request starts before this time. */
  notBefore: number;
  /** Grows with each wait. Requests that were under way together are refused together, and count once. */
  round: number;
  /** These three count what came in a row. */
  refusals: number;
  failures: number;
  answers: number;
  changedAt: number;
  /** See `stopOf`. */
  stop?: { at: number; until: number; cause: StopCause };
}

export const FULL_SPEED: BackOff = {
  atATime: REQUESTS_AT_A_TIME,
  notBefore: 0,
  round: 0,
  refusals: 0,
  failures: 0,
  answers: 0,
  changedAt: 0,
};

/** A time in the future means that the clock was set back. */
export function inForce(stored: BackOff | undefined, now: number): BackOff {
  const isRecent = stored && stored.changedAt <= now && now - stored.changedAt < FORGOTTEN_AFTER_MS;
  return isRecent ? stored : FULL_SPEED;
}

/** Why a run is to send no more. A stop ends those that were under way, and those that start during its wait. */
export function stopOf({ stop }: BackOff, startedAt: number, now: number): StopCause | undefined {
  return stop && (stop.at > startedAt || now < stop.until) ? stop.cause : undefined;
}

/** A later run starts slowly, and counts anew. */
function stopped(backOff: BackOff, cause: StopCause, waitMs: number, now: number): BackOff {
  const notBefore = Math.max(backOff.notBefore, now + Math.min(waitMs, LONGEST_WAIT_MS));
  return {
    ...FULL_SPEED,
    atATime: 1,
    notBefore,
    round: backOff.round + 1,
    changedAt: now,
    stop: { at: now, until: notBefore, cause },
  };
}

function afterRefusal(backOff: BackOff, askedMs: number, isOfThisRound: boolean, now: number): BackOff {
  if (askedMs > LONGEST_WAIT_MS) return stopped(backOff, { kind: 'long-wait', ms: askedMs }, askedMs, now);
  const refusals = backOff.refusals + Number(isOfThisRound);
  if (refusals >= REFUSALS_TO_STOP) return stopped(backOff, { kind: 'refusals' }, Math.max(askedMs, REST_MS), now);
  const waitMs = Math.max(askedMs, FIRST_WAIT_MS * 2 ** (refusals - 1));
  return {
    ...backOff,
    atATime: 1,
    notBefore: Math.max(backOff.notBefore, now + waitMs),
    round: backOff.round + Number(isOfThisRound),
    refusals,
    answers: 0,
    changedAt: now,
  };
}

/** After the reply to a request that started in `round`. It is the same object where nothing changes. */
export function afterReply(backOff: BackOff, { kind, retryAfter }: HostReply, round: number, now: number): BackOff {
  const isOfThisRound = round >= backOff.round;
  if (kind === 'refusal') return afterRefusal(backOff, retryAfterMs(retryAfter, now), isOfThisRound, now);
  if (!isOfThisRound) return backOff;
  if (kind === 'failure') {
    const failures = backOff.failures + 1;
    if (failures >= FAILURES_TO_STOP) return stopped(backOff, { kind: 'failures' }, 0, now);
    return { ...backOff, failures, answers: 0, changedAt: now };
  }
  if (backOff.atATime === REQUESTS_AT_A_TIME && backOff.failures === 0) return backOff;
  const answers = backOff.answers + 1;
  const atATime = Math.min(REQUESTS_AT_A_TIME, backOff.atATime + Number(answers % ANSWERS_TO_SPEED_UP === 0));
  return { ...backOff, atATime, refusals: 0, failures: 0, answers, changedAt: now };
}
