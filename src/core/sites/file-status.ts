import type { Failure, Outcome } from '../crawl/snapshot';
import { outcomeOfStatus } from '../crawl/snapshot';
import { isFile, isRefusal } from './history';

/** What came in place of a file: an HTTP status, or else what went wrong. */
export type Cause = number | 'web-page' | 'too-many-redirects' | Failure;

/** An outcome without its bytes, as an event keeps it. */
export type Reply = 'file' | Cause;

export type FileStatus = 'file' | 'none' | 'web-page' | 'withheld' | 'failing';

export function replyOf(outcome: Outcome): Reply {
  if (outcome.kind === 'unreachable') return outcome.failure;
  if (outcome.kind === 'found') return isFile(outcome) ? 'file' : 'web-page';
  return outcome.kind === 'too-many-redirects' ? outcome.kind : outcome.status;
}

export function statusOf(reply: Reply): FileStatus {
  if (reply === 'file' || reply === 'web-page') return reply;
  if (typeof reply !== 'number') return reply === 'too-many-redirects' ? 'none' : 'failing';
  const outcome = outcomeOfStatus(reply);
  if (outcome.kind === 'server-error') return 'failing';
  return isRefusal(outcome) ? 'withheld' : 'none';
}
