import { tabs, windows } from 'webextension-polyfill';
import { lockOf, type Snapshot } from '../core/crawl/snapshot';
import { reasonToWait } from '../core/indexing/asking';
import { fetchHomeStatus, fetchRobots } from '../platform/net/fetch-robots';
import { clearSnapshots, markUsed, readSnapshot, writeSnapshot } from '../platform/store/cached-snapshots';
import { forgetSiteKeys } from '../platform/store/session';
import { scheduleExpiry } from './expiry';
import { retryingWhileBusy } from './retry-while-busy';
import { currentSettings } from './settings';
import type { SnapshotCache } from './snapshot-cache';
import { createSnapshotCache } from './snapshot-cache';

const loadingTabs = async (): Promise<number> => (await tabs.query({ status: 'loading' })).length;

/** Where robots.txt answers 401 on a site that the user chose, its home page tells a locked site from a locked file. */
async function fetchSnapshot(origin: string, namedBy: string): Promise<Snapshot> {
  const snapshot = await retryingWhileBusy(() => fetchRobots(origin, namedBy), loadingTabs);
  const asksForHome = lockOf(snapshot) && namedBy === origin && !reasonToWait(`${origin}/`, await currentSettings());
  return asksForHome ? { ...snapshot, homeStatus: await fetchHomeStatus(origin) } : snapshot;
}

/** The worker's one cache, on the real network and store. */
export const snapshots: SnapshotCache = createSnapshotCache({
  fetch: fetchSnapshot,
  read: readSnapshot,
  write: (snapshot) => writeSnapshot(snapshot).then(scheduleExpiry),
  markUsed,
});

export async function clearCache(): Promise<void> {
  snapshots.forget('all');
  await Promise.all([clearSnapshots(), forgetSiteKeys('all')]);
}

/** For when a window has closed. What the user pasted or made there lasts until the last private one does. */
export async function forgetPrivate(): Promise<void> {
  snapshots.forget('private');
  const open = await windows.getAll();
  if (!open.some(({ incognito }) => incognito)) await forgetSiteKeys('private');
}
