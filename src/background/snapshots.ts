import { isStale, type Snapshot } from '../core/snapshot';
import { within } from '../platform/browser';
import type { SnapshotRequest } from '../platform/messages';
import { fetchRobots } from '../platform/net/fetch-robots';
import { clearSnapshots, markUsed, readSnapshot, writeSnapshot } from '../platform/store/snapshots';
import { recordVersion } from '../platform/store/watches';
import { scheduleExpiry } from './expiry';
import { forget, hold, recall } from './memory';

const MARK_USED_EVERY_MS = 60_000;
/** A store that hangs must not hold up a verdict. */
const STORE_WAIT_MS = 1500;

const fetching = new Map<string, Promise<Snapshot>>();
const listeners: ((origin: string) => void)[] = [];

/** Private tabs share nothing with the others, not even in memory. */
const keyOf = ({ origin, isPrivate }: SnapshotRequest): string => (isPrivate ? `private ${origin}` : origin);

const warn = (error: unknown): undefined => void console.warn('Storage failed; going on without it.', error);

export function onRenewed(listener: (origin: string) => void): void {
  listeners.push(listener);
}

async function fetchAndKeep(request: SnapshotRequest): Promise<Snapshot> {
  const { origin, namedBy, isPrivate } = request;
  const snapshot = await fetchRobots(origin, namedBy);
  const { outcome } = snapshot;
  // That another site may not lead us there says nothing about this site.
  if (namedBy !== origin && outcome.kind === 'unreachable' && outcome.failure === 'private-address') return snapshot;

  hold(keyOf(request), { snapshot, markedAt: Date.now() });
  for (const listener of listeners) listener(origin);
  if (!isPrivate) {
    void writeSnapshot(snapshot).then(scheduleExpiry).catch(warn);
    // Awaited, so that whoever asked can go on to read the history.
    await within(STORE_WAIT_MS, recordVersion(snapshot).catch(warn));
  }
  return snapshot;
}

function renew(request: SnapshotRequest): Promise<Snapshot> {
  const key = `${keyOf(request)} ${request.namedBy}`;
  if (!fetching.has(key))
    fetching.set(
      key,
      fetchAndKeep(request).finally(() => fetching.delete(key)),
    );
  return fetching.get(key)!;
}

/** The copy in memory, if any. Using one keeps it stored, and renews it in the background when due. */
function snapshotAtHand(request: SnapshotRequest): Snapshot | undefined {
  const held = recall(keyOf(request));
  if (!held) return undefined;
  if (isStale(held.snapshot, Date.now())) {
    renew(request).catch(console.error);
  } else if (!request.isPrivate && Date.now() - held.markedAt > MARK_USED_EVERY_MS) {
    held.markedAt = Date.now();
    markUsed(request.origin).catch(warn);
  }
  return held.snapshot;
}

export async function storedSnapshot(request: SnapshotRequest): Promise<Snapshot | undefined> {
  const key = keyOf(request);
  if (!recall(key) && !request.isPrivate) {
    const snapshot = await within(STORE_WAIT_MS, readSnapshot(request.origin).catch(warn));
    if (snapshot && !recall(key)) hold(key, { snapshot, markedAt: 0 });
  }
  return snapshotAtHand(request);
}

export async function getSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  const copy = await storedSnapshot(request);
  const willDo = copy && (request.maxAgeMs === undefined || !isStale(copy, Date.now(), request.maxAgeMs));
  return willDo ? copy : renew(request);
}

export async function clearCache(): Promise<void> {
  forget();
  await clearSnapshots();
}

export function forgetPrivateSnapshots(): void {
  forget('private ');
}
