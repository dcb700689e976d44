import { areSameBytes } from '../robots/ascii';
import { REDIRECT_LIMIT } from '../robots/crawler-limits';

export const FAILURES = {
  timeout: 'The server took too long to respond.',
  dns: 'The host name could not be found (DNS).',
  refused: 'The server refused the connection.',
  reset: 'The connection was reset before a response came.',
  tls: 'The secure connection (TLS) or its certificate failed.',
  offline: 'This browser is offline.',
  'broken-body': 'The response broke off or was damaged on the way.',
  'redirect-loop': 'Its redirects never end.',
  'private-address': 'A public site pointed to a local or private address, which is never followed.',
  'may-act':
    'It redirects to a URL that may change something, such as a logout or a one-time link, which is never followed.',
  'no-access': 'The browser withholds access to this site from the extension.',
  'bot-check': 'The server returned a bot check in its place. Real crawlers may be let through.',
  network: 'The request failed on the network.',
} as const;

export type Failure = keyof typeof FAILURES;

/** These are of our own making, and say nothing of the site. */
export const OWN_FAILURES: Failure[] = ['offline', 'no-access', 'private-address', 'may-act'];

/** Whether a crawler is likely to meet the same. It may be let through a bot check. */
export const meetsCrawlersToo = (failure: Failure): boolean =>
  failure !== 'bot-check' && !OWN_FAILURES.includes(failure);

export interface Redirect {
  /** 0 where the browser made the hop itself, such as an upgrade to https. */
  status: number;
  to: string;
}

export type Outcome =
  | { kind: 'found'; status: number; contentType: string; bytes: Uint8Array }
  /** `isFromBucket` marks a storage bucket's 403, which stands for a 404. */
  | { kind: 'missing' | 'server-error'; status: number; isFromBucket?: true }
  | { kind: 'too-many-redirects' }
  | { kind: 'unreachable'; failure: Failure };

/** The headers by which a server can say that a file is unchanged. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

/** What one fetch of an origin's robots.txt brought. Everything else is derived from it. */
export interface Snapshot {
  origin: string;
  fetchedAt: number;
  redirects: Redirect[];
  outcome: Outcome;
  /** What the home page answered. It is asked for only where robots.txt answers 401. */
  homeStatus?: number;
  homeAskedAt?: number;
  validators?: Validators;
  /** Set on the user's own copy of a file that we did not get. */
  suppliedBy?: 'login' | 'paste';
  /** Set on such a copy if the site sent a 404 or a web page already when the user brought it. */
  overrulesSite?: boolean;
}

export const RENEW_AFTER_MS = 10 * 60_000;
export const RENEW_ON_OPEN_AFTER_MS = 5_000;
const RETRY_AFTER_MS = 30_000;

export function isStale(
  { fetchedAt, outcome: { kind } }: Snapshot,
  now: number,
  maxAgeMs: number = RENEW_AFTER_MS,
): boolean {
  const age = now - fetchedAt;
  const mayPassSoon = kind === 'server-error' || kind === 'unreachable';
  // A negative age means that the clock was set back.
  return age < 0 || age >= Math.min(maxAgeMs, mayPassSoon ? RETRY_AFTER_MS : maxAgeMs);
}

/** Whether we refused the request because a public site pointed at a private address. */
export function isRefusedLead(outcome: Outcome): boolean {
  return outcome.kind === 'unreachable' && outcome.failure === 'private-address';
}

export function exceedsRedirectLimit(redirects: readonly Redirect[]): boolean {
  return redirects.filter((hop) => hop.status !== 0).length > REDIRECT_LIMIT;
}

/** How Google reads a status that is not 2xx. */
export function outcomeOfStatus(status: number): Outcome {
  return { kind: status === 429 || status >= 500 ? 'server-error' : 'missing', status };
}

export function bodySize(outcome: Outcome): number {
  return outcome.kind === 'found' ? outcome.bytes.length : 0;
}

export function isSameOutcome(a: Outcome, b: Outcome): boolean {
  if (a.kind === 'found' && b.kind === 'found') {
    return a.bytes.length === b.bytes.length && areSameBytes(a.bytes, 0, b.bytes, 0, a.bytes.length);
  }
  return a.kind === b.kind && JSON.stringify(a) === JSON.stringify(b);
}

/** The same content, and the same status and type, on which some verdicts and issues depend. */
export function isSameAnswer(a: Outcome, b: Outcome): boolean {
  const isServedAlike =
    a.kind !== 'found' || b.kind !== 'found' || (a.status === b.status && a.contentType === b.contentType);
  return isServedAlike && isSameOutcome(a, b);
}

export function meansGone(status: number): boolean {
  return status === 404 || status === 410;
}

/** A proxy or CDN got no answer from the server behind it: 502, 504, and hosts' own codes such as 508 and 522. */
export function isGatewayError(status: number): boolean {
  return status === 502 || status >= 504;
}

export function meansBusy(status: number): boolean {
  return status === 429 || status === 503 || isGatewayError(status);
}

export function saysNoFile(outcome: Outcome): boolean {
  return outcome.kind === 'missing' && (meansGone(outcome.status) || outcome.isFromBucket === true);
}

/** Where robots.txt answers 401: whether the whole site needs a login, or only the file. */
export function lockOf({ outcome, homeStatus }: Snapshot): 'site' | 'file' | 'unknown' | undefined {
  if (outcome.kind !== 'missing' || outcome.status !== 401) return undefined;
  if (homeStatus === undefined) return 'unknown';
  return homeStatus === 401 ? 'site' : 'file';
}
