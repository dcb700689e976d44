import { alarms, tabs, windows } from 'webextension-polyfill';
import { lockOf, type Snapshot } from '../core/crawl/snapshot';
import { waitsByChoice } from '../core/page/requests/live-test';
import { parseWebUrl } from '../core/urls/web-url';
import { fetchHomeStatus, fetchRobots } from '../platform/net/fetch-robots';
import type { SnapshotRequest } from '../platform/requests';
import {
  clearSnapshots,
  KEEP_MS,
  markUsed,
  readSnapshot,
  sweepSnapshots,
  writeSnapshot,
} from '../platform/store/cached-snapshots';
import { forgetSiteKeys } from '../platform/store/session';
import { readTabRecord } from '../platform/store/tab-records';
import { currentSettings } from './head-start';
import { retryingWhileBusy } from './retry-while-busy';
import { createSnapshotCache } from './snapshot-cache';

/** Copies that expire close together share one wake-up. */
const LEAST_GAP_MS = 10 * 60_000;

/** One alarm, set for the oldest copy. With nothing stored, nothing wakes the worker. */
export async function expireSnapshots(): Promise<void> {
  const next = await sweepSnapshots();
  if (next) await alarms.create('expiry', { when: Math.max(next, Date.now() + LEAST_GAP_MS) });
}

async function scheduleExpiry(): Promise<void> {
  const time = (await alarms.get('expiry'))?.scheduledTime;
  const latest = Date.now() + KEEP_MS;
  // An alarm later than this means that the clock was set back.
  if (time === undefined || time > latest) await alarms.create('expiry', { when: latest });
}

const loadingTabs = async (): Promise<number> => (await tabs.query({ status: 'loading' })).length;

/** When each open tab on this site last loaded a page. 0 where that was not seen. */
async function visitTimes({ origin, isPrivate }: SnapshotRequest): Promise<number[]> {
  const open = await tabs.query({});
  const onSite = open.filter(({ url, incognito }) => incognito === isPrivate && parseWebUrl(url)?.origin === origin);
  return Promise.all(onSite.map(async ({ id }) => (await readTabRecord(id!)).navigations[0]?.at ?? 0));
}

/** Where robots.txt answers 401, the home page tells a locked site from a locked file. It is requested once for a visit. */
async function fetchSnapshot(request: SnapshotRequest, previous: Snapshot | undefined): Promise<Snapshot> {
  const { origin, initiator } = request;
  const snapshot = await retryingWhileBusy(() => fetchRobots(origin, initiator), loadingTabs);
  if (!lockOf(snapshot) || waitsByChoice(origin, await currentSettings())) return snapshot;
  const { homeStatus, homeAskedAt } = previous ?? {};
  const isNewVisit = (await visitTimes(request)).some((time) => homeAskedAt === undefined || time > homeAskedAt);
  if (isNewVisit) return { ...snapshot, homeStatus: await fetchHomeStatus(origin), homeAskedAt: Date.now() };
  return { ...snapshot, homeStatus, homeAskedAt };
}

/** The worker's one cache, on the real network and store. */
export const snapshots = createSnapshotCache({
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
