import pLimit, { type LimitFunction } from 'p-limit';
import { getOrInsertComputed } from '../../core/get-or-insert';
import { withMarks } from '../../core/watch/site-issues';
import type { SiteRecords } from '../../core/watch/watch';
import { listMarks } from '../../platform/store/marks';
import { readSite, type SiteUpdate, updateSite } from '../../platform/store/watches';

const queues = new Map<string, LimitFunction>();

/** One site's writes take turns, so that none undoes another. */
export function inTurnFor<Result>(origin: string, write: () => Promise<Result>): Promise<Result> {
  const inTurn = getOrInsertComputed(queues, origin, () => pLimit(1));
  return inTurn(write).finally(() => inTurn.activeCount + inTurn.pendingCount === 0 && queues.delete(origin));
}

/** `change` gets the site with its newest version, and with the user's marks applied. */
export function changeSite(origin: string, change: (site: SiteRecords) => SiteUpdate): Promise<void> {
  return inTurnFor(origin, async () => {
    const [site, marks] = await Promise.all([readSite(origin, 'newest'), listMarks()]);
    if (site) await updateSite(origin, change({ ...site, issues: withMarks(site.issues, marks) }));
  });
}
