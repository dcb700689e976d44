// How fast one host is asked for pages, and when it is left alone.
import type { Failure } from '../crawl/snapshot';
import type { ServedPage } from '../indexing/facts';
import { count } from '../text/format';

export interface PageTarget {
  url: string;
  /** The origin whose content gave us the URL, or its own where the user did. */
  initiator: string;
}

export const REQUESTS_AT_A_TIME = 4;
const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 2 * 60_000;
const REFUSALS_TO_STOP = 5;
const FAILURES_TO_STOP = 20;
const ANSWERS_TO_SPEED_UP = 20;

/** The server asks for fewer requests, or answers with a bot check. */
export function isRefusal({ response }: ServedPage): boolean {
  return response !== undefined && (response.status === 429 || response.status === 503 || response.isBotCheck);
}

/** These come of one URL's redirects, and say nothing of the host's health. */
const OF_REDIRECTS: Failure[] = ['redirect-loop', 'private-address', 'may-act'];

const isFailure = ({ failure }: ServedPage): boolean => failure !== undefined && !OF_REDIRECTS.includes(failure);

/** Whether asking again later may bring a real answer. */
export const isInconclusive = (served: ServedPage): boolean => isRefusal(served) || isFailure(served);

/** Retry-After holds seconds or a date (RFC 9110, section 10.2.3). Anything else asks for no wait. */
export function retryAfterMs(header: string | undefined, now: number): number {
  const text = header?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  // The oldest of HTTP's three date formats leaves out its zone.
  const date = /^[a-z]{3}/i.test(text) ? Date.parse(text.replace(/(\d)$/, '$1 GMT')) : Number.NaN;
  return date > now ? date - now : 0;
}

export type StopCause = { kind: 'refusals' | 'failures' } | { kind: 'long-wait'; ms: number };

export interface Throttle {
  atATime: number;
  /** No request starts before this time. */
  notBefore: number;
  /** Grows with each wait. Requests that were under way together are refused together, and count once. */
  round: number;
  /** These three count what came in a row. */
  refusals: number;
  failures: number;
  answers: number;
  stop?: StopCause;
}

export const FULL_SPEED: Throttle = {
  atATime: REQUESTS_AT_A_TIME,
  notBefore: 0,
  round: 0,
  refusals: 0,
  failures: 0,
  answers: 0,
};

/** The throttle after an answer to a request that started in `round`. */
export function afterAnswer(
  throttle: Throttle,
  { served, retryAfter }: { served: ServedPage; retryAfter?: string },
  round: number,
  now: number,
): Throttle {
  if (throttle.stop) return throttle;
  const isOfThisRound = round === throttle.round;
  if (isRefusal(served)) {
    const refusals = throttle.refusals + Number(isOfThisRound);
    const ms = Math.max(retryAfterMs(retryAfter, now), FIRST_WAIT_MS * 2 ** (refusals - 1));
    if (ms > LONGEST_WAIT_MS) return { ...throttle, stop: { kind: 'long-wait', ms } };
    if (refusals >= REFUSALS_TO_STOP) return { ...throttle, stop: { kind: 'refusals' } };
    const notBefore = Math.max(throttle.notBefore, now + ms);
    return { ...throttle, atATime: 1, notBefore, round: throttle.round + Number(isOfThisRound), refusals, answers: 0 };
  }
  if (isFailure(served)) {
    const failures = throttle.failures + 1;
    return { ...throttle, failures, answers: 0, stop: failures >= FAILURES_TO_STOP ? { kind: 'failures' } : undefined };
  }
  if (!isOfThisRound) return throttle;
  const answers = throttle.answers + 1;
  const atATime = Math.min(REQUESTS_AT_A_TIME, throttle.atATime + Number(answers % ANSWERS_TO_SPEED_UP === 0));
  return { ...throttle, atATime, refusals: 0, failures: 0, answers };
}

export interface StoppedHost {
  host: string;
  cause: StopCause;
  /** How many of its URLs were not requested. */
  left: number;
}

export function describeStop({ host, cause, left }: StoppedHost): string {
  const why =
    cause.kind === 'long-wait'
      ? `asks us to wait ${count(Math.ceil(cause.ms / 60_000), 'minute')}`
      : cause.kind === 'refusals'
        ? 'kept answering 429, 503 or a bot check'
        : `gave no answer ${FAILURES_TO_STOP} times in a row`;
  return `${host} ${why}, so ${count(left, 'page was', 'pages were')} not requested. Go on later.`;
}
