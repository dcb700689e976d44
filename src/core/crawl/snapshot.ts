import { areSameBytes } from '../robots/ascii';
import { REDIRECT_LIMIT } from '../robots/crawler-limits';
import { isLoginAddress } from './gates';

export const FAILURES = {
  timeout: 'The server took too long to answer.',
  dns: 'The host name could not be found (DNS).',
  refused: 'The server refused the connection.',
  reset: 'The connection was reset before an answer came.',
  tls: 'The secure connection (TLS) or its certificate failed.',
  offline: 'This browser is offline.',
  'broken-body': 'The answer broke off or was damaged on the way.',
  'redirect-loop': 'Its redirects never end.',
  'private-address': 'A public site pointed to a local or private address, which is never followed.',
  'no-access': 'The browser withholds access to this site from the extension.',
  'bot-check': 'A bot check answered in its place. Real crawlers may be let through.',
  network: 'The request failed on the network.',
} as const;

export type Failure = keyof typeof FAILURES;

export interface Redirect {
  /** 0 where the browser made the hop itself, such as an upgrade to https. */
  status: number;
  to: string;
}

export type Outcome =
  | { kind: 'found'; status: number; contentType: string; bytes: Uint8Array }
  | { kind: 'missing' | 'server-error'; status: number }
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
}

export const RENEW_AFTER_MS = 10 * 60_000;
export const RENEW_ON_OPEN_AFTER_MS = 5_000;
const RETRY_AFTER_MS = 30_000;

export function isFailure({ kind }: Outcome): boolean {
  return kind === 'server-error' || kind === 'unreachable';
}

export function isStale(snapshot: Snapshot, now: number, maxAgeMs: number = RENEW_AFTER_MS): boolean {
  const age = now - snapshot.fetchedAt;
  // A negative age means that the clock was set back.
  return age < 0 || age >= Math.min(maxAgeMs, isFailure(snapshot.outcome) ? RETRY_AFTER_MS : maxAgeMs);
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

export function meansGone(status: number): boolean {
  return status === 404 || status === 410;
}

/** An answer that says nothing of whether there is a file. */
export function isRefusal(outcome: Outcome): boolean {
  return outcome.kind === 'missing' && (outcome.status === 401 || outcome.status === 403);
}

/** What kept us from the file, if anything did. */
export function gateOf({ outcome, redirects }: Snapshot): 'login' | 'refusal' | 'bot-check' | undefined {
  if (outcome.kind === 'unreachable' && outcome.failure === 'bot-check') return 'bot-check';
  if (outcome.kind === 'missing' && outcome.status === 401) return 'login';
  if (outcome.kind === 'missing' && outcome.status === 403) return 'refusal';
  const end = redirects.findLast(({ status }) => status !== 0)?.to;
  const isFile = outcome.kind === 'found' && !/html/i.test(outcome.contentType);
  return end && !isFile && isLoginAddress(end) ? 'login' : undefined;
}

/** A file that we were not shown is not a missing file: what it holds is unknown. */
export function isWithheld(snapshot: Snapshot): boolean {
  return gateOf(snapshot) !== undefined;
}

/** How far the login reaches, where robots.txt answers 401. */
export function lockOf({ outcome, homeStatus }: Snapshot): 'site' | 'file' | 'unknown' | undefined {
  if (outcome.kind !== 'missing' || outcome.status !== 401) return undefined;
  if (homeStatus === undefined) return 'unknown';
  return homeStatus === 401 ? 'site' : 'file';
}
