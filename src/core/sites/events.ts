import type { Statement } from '../compare/statements';
import type { Failure, Outcome } from '../crawl/snapshot';
import { meansGone, outcomeOfStatus } from '../crawl/snapshot';
import type { Watch } from './history';

export const EVENTS_KEPT = 200;

interface Dated {
  origin: string;
  /** With the origin, its key. */
  at: number;
  /** Set until a notification has been raised for it, or has been found to be needless. */
  isUntold?: true;
}

/** A change of meaning. */
export interface ChangeEvent extends Dated {
  kind: 'change';
  /** Major bots for which the whole site has been closed, or opened again. */
  closedTo: string[];
  openedTo: string[];
  /** Key URLs that held before and fail now, by the verdict that they now have. */
  keyUrls: { blocked: number; allowed: number };
  /** Bots for which some URL flips. */
  blockedFor: string[];
  allowedFor: string[];
  statements: Statement['kind'][];
  /** `first-sight`: we had never been shown a file, so there is nothing to compare with. */
  certainty: 'proved' | 'unproved' | 'first-sight';
  /** The change is that there is no file any more. */
  isRemoval?: true;
}

export interface OutageEvent extends Dated {
  kind: 'outage';
  endedAt?: number;
  /** An HTTP status, or else what went wrong. */
  cause: number | 'web-page' | 'too-many-redirects' | Failure;
}

export type SiteEvent = ChangeEvent | OutageEvent;

export type ChangeFacts = Omit<ChangeEvent, keyof Dated | 'kind'>;

export function outageCause(outcome: Outcome): OutageEvent['cause'] {
  if (outcome.kind === 'unreachable') return outcome.failure;
  if (outcome.kind === 'found') return 'web-page';
  return outcome.kind === 'too-many-redirects' ? outcome.kind : outcome.status;
}

/** Google stops crawling for these. After any other it crawls as if there were no rules. */
export function stopsCrawling(cause: OutageEvent['cause']): boolean {
  if (typeof cause === 'number') return outcomeOfStatus(cause).kind === 'server-error';
  return cause !== 'web-page' && cause !== 'too-many-redirects';
}

export function isGone({ cause }: OutageEvent): boolean {
  return typeof cause === 'number' && meansGone(cause);
}

export function isOngoing(event: SiteEvent): event is OutageEvent {
  return event.kind === 'outage' && event.endedAt === undefined;
}

export function isUnseen({ at }: SiteEvent, { unseenChangeAt }: Watch): boolean {
  return unseenChangeAt > 0 && at >= unseenChangeAt;
}

/** The watch once the user has been shown everything up to a time. */
export function seenUpTo(watch: Watch, events: readonly SiteEvent[], time: number): Watch {
  if (watch.unseenChangeAt > time || watch.unseenChangeAt === 0) return watch;
  return { ...watch, unseenChangeAt: events.find(({ at }) => at > time)?.at ?? 0 };
}
