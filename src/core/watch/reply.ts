import type { FileStatus } from '../crawl/file-status';
import { gateOf } from '../crawl/file-status';
import type { Failure, Outcome } from '../crawl/snapshot';

/** Why no file came: an HTTP status, or else what went wrong. `login` is a login form, or a redirect to one. */
export type Cause = number | 'login' | 'too-many-redirects' | Failure;

/** What a fetch brought, without the bytes, as events and checks store it. */
export interface Reply {
  status: FileStatus;
  /** Absent for a file and for a web page. */
  cause?: Cause;
}

export function replyOf({ status, outcome }: { status: FileStatus; outcome: Outcome }): Reply {
  // A version keeps no redirects. If its outcome does not say what withheld it, a redirect to a login did.
  const gate = gateOf({ outcome });
  if (status === 'withheld' && (outcome.kind === 'found' || !gate))
    return { status, cause: gate === 'bot-check' ? gate : 'login' };
  switch (outcome.kind) {
    case 'found':
      return { status };
    case 'missing':
    case 'server-error':
      return { status, cause: outcome.status };
    case 'too-many-redirects':
      return { status, cause: outcome.kind };
    case 'unreachable':
      return { status, cause: outcome.failure };
  }
}

/** The same HTTP status is no news, whatever we make of it: a 403 may be a firewall's or a storage bucket's. */
export function isAlike(a: Reply, b: Reply): boolean {
  return a.status === b.status || (typeof a.cause === 'number' && a.cause === b.cause);
}
