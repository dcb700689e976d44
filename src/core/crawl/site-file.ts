import { type FileStatus, fileStatus, rulesAreKnown } from './file-status';
import { isSameAnswer, type Snapshot } from './snapshot';

/** A site's robots.txt, as every view holds it. */
export interface SiteFile {
  /** What a signed-out visitor is served. */
  snapshot: Snapshot;
  status: FileStatus;
  /** The file as the user sees it, for as long as strangers get none. */
  ownCopy?: Snapshot;
  /** What views judge by: the user's copy, where there is one. */
  inUse: Snapshot;
}

/** Reuses the last snapshot's objects where nothing changed, so that results cached on them stay valid. */
export function reusing(next: Snapshot, last: Snapshot | undefined): Snapshot {
  if (!last || !isSameAnswer(last.outcome, next.outcome)) return next;
  return last.fetchedAt === next.fetchedAt && last.suppliedBy === next.suppliedBy
    ? last
    : { ...next, outcome: last.outcome };
}

export function siteFile(fetched: Snapshot, copy?: Snapshot, last?: SiteFile): SiteFile {
  const snapshot = reusing(fetched, last?.snapshot);
  const status = fileStatus(snapshot);
  // A site that loses its login and has no file is no longer judged by the one from behind the login.
  const isNeeded = status !== 'file' && (copy?.overrulesSite || !rulesAreKnown(snapshot));
  const ownCopy = isNeeded && copy ? reusing(copy, last?.ownCopy) : undefined;
  if (last?.snapshot === snapshot && last.ownCopy === ownCopy) return last;
  return { snapshot, status, ownCopy, inUse: ownCopy ?? snapshot };
}
