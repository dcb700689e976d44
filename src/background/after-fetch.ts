import type { Snapshot } from '../core/crawl/snapshot';
import { announceSnapshot } from '../platform/renewals';
import { within } from '../platform/timing';
import { updateBadges } from './badges';
import { STORE_WAIT_MS } from './snapshot-cache';
import type { LoadWatching } from './watching';

/** Everything that follows a new snapshot. */
export async function afterFetch(snapshot: Snapshot, isPrivate: boolean, watching: LoadWatching): Promise<void> {
  updateBadges(snapshot.origin).catch(console.error);
  // The history comes before the views, which read it when they hear of the snapshot.
  const addToHistory = async (): Promise<void> => (await watching()).noteFetch(snapshot);
  if (!isPrivate) await within(STORE_WAIT_MS, addToHistory().catch(console.error));
  announceSnapshot(snapshot, isPrivate);
}
