import pLimit, { type LimitFunction } from 'p-limit';
import { GOOGLEBOT } from '../../core/bots/lookup';
import type { Snapshot } from '../../core/crawl/snapshot';
import { getOrInsertComputed } from '../../core/get-or-insert';
import { lapse } from '../../core/issues/intended';
import { type Control, UNATTENDED, withPauses } from '../../core/task';
import { OUT_OF_TURN_MS } from '../../core/watch/clock-correction';
import type { SiteEvent } from '../../core/watch/events';
import type { Version } from '../../core/watch/history';
import type { SiteRecords, SiteUpdate } from '../../core/watch/record-fetch';
import { needsOnlyRecent, updateFromFetch } from '../../core/watch/record-fetch';
import { weighChange } from '../../core/watch/weigh-change';
import { readListDigest } from '../../platform/store/list-digests';
import { changeMarks } from '../../platform/store/marks';
import { correctTimes, readRecent, readSite, writeUpdate } from '../../platform/store/watches';
import { atMostEvery, pause } from '../../platform/timing';
import { noteDeploy } from './note-deploy';

const SLICE_MS = 10;

const queues = new Map<string, LimitFunction>();

/** Comparing two large files takes a while, and badges must not wait for it. */
const inSlices = (): Control => ({ ...UNATTENDED, onProgress: atMostEvery(SLICE_MS, () => pause(0)) });

/** An alert without its impact is better than none, so a list that cannot be read is left out. */
async function weighed(event: SiteEvent, site: SiteRecords, version: Version): Promise<SiteEvent> {
  if (event.kind !== 'change' || ![...event.blockedFor, ...event.allowedFor].includes(GOOGLEBOT.name)) return event;
  const digest = await readListDigest(event.origin).catch(console.error);
  return digest ? withPauses(weighChange(event, [...site.versions, version], site.events, digest), inSlices()) : event;
}

async function record(snapshot: Snapshot, isOnline: boolean): Promise<SiteUpdate | undefined> {
  const { origin, fetchedAt } = snapshot;
  await changeMarks(origin, (marks) => (marks.length > 0 ? lapse(marks, snapshot) : marks));
  await noteDeploy(snapshot, inSlices()).catch(console.error);
  const recent = await readRecent(origin);
  const now = Date.now();
  // A copy that was fetched before the clock was set back would set the history ahead again.
  if (!recent || fetchedAt - now >= OUT_OF_TURN_MS) return undefined;
  const isClockSetBack = recent.check.checkedAt - now >= OUT_OF_TURN_MS;
  const site = isClockSetBack
    ? await correctTimes(origin, now)
    : needsOnlyRecent(recent, snapshot)
      ? recent
      : await readSite(origin);
  const found = site && (await withPauses(updateFromFetch(site, snapshot, isOnline), inSlices()));
  if (!found) return undefined;
  const events = await Promise.all(found.events.map((event) => weighed(event, site, found.version)));
  const update = { ...found, events };
  await writeUpdate(update);
  return update;
}

/** One site's writes take turns, so nothing is told twice and no two events get the same time. */
export function inTurnFor<Result>(origin: string, write: () => Promise<Result>): Promise<Result> {
  const inTurn = getOrInsertComputed(queues, origin, () => pLimit(1));
  return inTurn(write).finally(() => inTurn.activeCount + inTurn.pendingCount === 0 && queues.delete(origin));
}

/** Lets the site's marks lapse, notes its draft's deploy, and adds the fetch to its history if it is watched. */
export function recordFetch(snapshot: Snapshot, isOnline = false): Promise<SiteUpdate | undefined> {
  return inTurnFor(snapshot.origin, () => record(snapshot, isOnline));
}
