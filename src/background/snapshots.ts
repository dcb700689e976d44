import { isStale, type Snapshot } from '../core/snapshot';
import type { SnapshotRequest } from '../platform/messages';
import { within } from '../platform/pacing';
import { clearSnapshots, markUsed, readSnapshot, writeSnapshot } from '../platform/store/snapshots';
import { recordVersion } from '../platform/store/watches';
import { scheduleExpiry } from './expiry';
import { forget, hold, recall } from './memory';
import { fetchPatiently } from './patient-fetch';

const MARK_USED_EVERY_MS = 60_000;
const MARK_USED_AFTER_MS = 2000;
/** A store that hangs must not hold up a verdict. */
const STORE_WAIT_MS = 1500;

const fetching = new Map<string, Promise<Snapshot>>();
const reading = new Map<string, Promise<Snapshot | undefined>>();
const listeners: ((origin: string) => void)[] = [];

/** Private tabs share nothing with the others, not even in memory. */
const keyOf = ({ origin, isPrivate }: SnapshotRequest): string => (isPrivate ? `private ${origin}` : origin);

const warn = (error: unknown): undefined => void console.warn('Storage failed; going on without it.', error);

export function onRenewed(listener: (origin: string) => void): void {
  listeners.push(listener);
}

async function fetchAndKeep(request: SnapshotRequest): Promise<Snapshot> {
  const { origin, namedBy, isPrivate } = request;
  const snapshot = await fetchPatiently(origin, namedBy);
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

/** Callers who come while the work is under way share it. */
function shared<Result>(
  underWay: Map<string, Promise<Result>>,
  key: string,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!underWay.has(key))
    underWay.set(
      key,
      work().finally(() => underWay.delete(key)),
    );
  return underWay.get(key)!;
}

export function renew(request: SnapshotRequest): Promise<Snapshot> {
  return shared(fetching, `${keyOf(request)} ${request.namedBy}`, () => fetchAndKeep(request));
}

/** The copy in memory, if any. Using one keeps it stored, and renews it in the background when due. */
export function snapshotAtHand(request: SnapshotRequest): Snapshot | undefined {
  const held = recall(keyOf(request));
  if (!held) return undefined;
  if (isStale(held.snapshot, Date.now())) {
    renew(request).catch(console.error);
  } else if (!request.isPrivate && Date.now() - held.markedAt > MARK_USED_EVERY_MS) {
    held.markedAt = Date.now();
    // Later, so that the write does not compete with the page that is loading.
    setTimeout(() => markUsed(request.origin).catch(warn), MARK_USED_AFTER_MS);
  }
  return held.snapshot;
}

/** Brings a stored copy into memory. It fetches nothing, so it is safe before the settings are known. */
export async function warmUp(request: SnapshotRequest): Promise<void> {
  const key = keyOf(request);
  if (recall(key) || request.isPrivate) return;
  const snapshot = await shared(reading, key, () => within(STORE_WAIT_MS, readSnapshot(request.origin).catch(warn)));
  if (snapshot && !recall(key)) hold(key, { snapshot, markedAt: 0 });
}

export async function getSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  await warmUp(request);
  const copy = snapshotAtHand(request);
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
