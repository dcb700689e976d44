import pLimit, { type LimitFunction } from 'p-limit';
import type { Snapshot } from '../../core/crawl/snapshot';
import { lapse } from '../../core/lint/intended';
import { remembered } from '../../core/remembered';
import { OUT_OF_TURN_MS } from '../../core/sites/clock-correction';
import type { SiteUpdate } from '../../core/sites/record-fetch';
import { updateFromFetch } from '../../core/sites/record-fetch';
import { UNATTENDED, withPauses } from '../../core/task';
import { changeMarks } from '../../platform/store/marks';
import { correctTimes, readSite, writeUpdate } from '../../platform/store/watches';
import { atMostEvery, pause } from '../../platform/timing';
import { noteDeploy } from './note-deploy';

const SLICE_MS = 10;

const queues = new Map<string, LimitFunction>();

async function record(snapshot: Snapshot, isOnline: boolean): Promise<SiteUpdate | undefined> {
  const { origin, fetchedAt } = snapshot;
  await changeMarks(origin, (marks) => (marks.length > 0 ? lapse(marks, snapshot) : marks));
  // Comparing two large files takes a while, and badges must not wait for it.
  const control = { ...UNATTENDED, onProgress: atMostEvery(SLICE_MS, () => pause(0)) };
  await noteDeploy(snapshot, control).catch(console.error);
  const stored = await readSite(origin);
  const now = Date.now();
  // A copy that was fetched before the clock was set back would set the history ahead again.
  if (!stored || fetchedAt - now >= OUT_OF_TURN_MS) return undefined;
  const site = stored.check.checkedAt - now >= OUT_OF_TURN_MS ? await correctTimes(origin, now) : stored;
  if (!site) return undefined;
  const update = await withPauses(updateFromFetch(site, snapshot, isOnline), control);
  if (update) await writeUpdate(update);
  return update;
}

/** One site's writes take turns, so nothing is told twice and no two events get the same time. */
export function inTurnFor<Result>(origin: string, write: () => Promise<Result>): Promise<Result> {
  const inTurn = remembered(queues, origin, () => pLimit(1));
  return inTurn(write).finally(() => inTurn.activeCount + inTurn.pendingCount === 0 && queues.delete(origin));
}

/** Lets the site's marks lapse, notes its draft's deploy, and adds the fetch to its history if it is watched. */
export function recordFetch(snapshot: Snapshot, isOnline = false): Promise<SiteUpdate | undefined> {
  return inTurnFor(snapshot.origin, () => record(snapshot, isOnline));
}
