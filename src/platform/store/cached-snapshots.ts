// The copies of robots.txt that spare a fetch. They last a day from their last use.
import { type DBSchema, deleteDB } from 'idb';
import * as v from 'valibot';
import { bodySize, type Snapshot } from '../../core/crawl/snapshot';
import { SnapshotSchema } from '../../core/crawl/snapshot-schema';
import { isExample } from '../../core/example-site';
import { lazyDatabase } from './database';

export const KEEP_MS = 24 * 3_600_000;
const CACHE_LIMIT_BYTES = 50_000_000;

export interface Usage {
  origin: string;
  usedAt: number;
  size: number;
}

export interface Sweep {
  kept: Set<string>;
  bytes: number;
  nextExpiry?: number;
}

/** Which copies stay: the most recently used that have not expired, up to the cap. */
export function planSweep(usages: readonly Usage[], now: number): Sweep {
  // Leaving a tenth free spares the next writes a sweep each.
  const room = CACHE_LIMIT_BYTES * 0.9;
  const sweep: Sweep = { kept: new Set(), bytes: 0 };
  for (const { origin, usedAt, size } of usages.toSorted((a, b) => b.usedAt - a.usedAt)) {
    if (sweep.bytes + size > room) break;
    if (!(Math.abs(now - usedAt) < KEEP_MS && size > 0)) continue;
    sweep.bytes += size;
    sweep.nextExpiry = usedAt + KEEP_MS;
    sweep.kept.add(origin);
  }
  return sweep;
}

/** What a record costs on disk besides its body, roughly. */
const OVERHEAD_BYTES = 1000;
const NAME = 'cache';

/** Usage stands apart, so that marking a copy as used does not rewrite its bytes. */
interface CacheSchema extends DBSchema {
  snapshots: { key: string; value: Snapshot };
  usage: { key: string; value: Usage };
}

const STORES = ['snapshots', 'usage'] as const;

const database = lazyDatabase<CacheSchema>(NAME, [
  (created) => {
    for (const store of STORES) created.createObjectStore(store, { keyPath: 'origin' });
  },
]);

/** An upper bound on the stored bytes, so that most writes need no sweep. */
let storedAtMost = Number.POSITIVE_INFINITY;

/** Whoever needs the store next meets a failure again, and reports it. */
export function openSnapshotStore(): void {
  database().catch(() => undefined);
}

export async function readSnapshot(origin: string): Promise<Snapshot | undefined> {
  const stored = v.safeParse(SnapshotSchema, await (await database()).get('snapshots', origin));
  return stored.success ? stored.output : undefined;
}

export async function writeSnapshot(snapshot: Snapshot): Promise<void> {
  // The example site needs no request, and is no site that the user has seen.
  if (isExample(snapshot.origin)) return;
  const size = bodySize(snapshot.outcome) + JSON.stringify(snapshot.redirects).length + OVERHEAD_BYTES;
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    transaction.objectStore('snapshots').put(snapshot),
    transaction.objectStore('usage').put({ origin: snapshot.origin, usedAt: Date.now(), size }),
    transaction.done,
  ]);
  storedAtMost += size;
  if (storedAtMost > CACHE_LIMIT_BYTES) await sweepSnapshots();
}

export async function markUsed(origin: string): Promise<void> {
  const { store } = (await database()).transaction('usage', 'readwrite');
  const usage = await store.get(origin);
  if (usage) await store.put({ ...usage, usedAt: Date.now() });
}

/** Deletes what has expired or is over the cap, least recently used first. Gives the time of the next expiry. */
export async function sweepSnapshots(): Promise<number | undefined> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const { kept, bytes, nextExpiry } = planSweep(await transaction.objectStore('usage').getAll(), Date.now());
  for (const name of STORES) {
    const store = transaction.objectStore(name);
    await Promise.all(
      (await store.getAllKeys()).filter((origin) => !kept.has(origin)).map((origin) => store.delete(origin)),
    );
  }
  await transaction.done;
  storedAtMost = bytes;
  return nextExpiry;
}

export async function snapshotUsage(): Promise<{ sites: number; bytes: number }> {
  const all = await (await database()).getAll('usage');
  return { sites: all.length, bytes: all.reduce((sum, { size }) => sum + size, 0) };
}

/** Deleting the database, not its records, also repairs a damaged one. */
export async function clearSnapshots(): Promise<void> {
  await deleteDB(NAME);
  storedAtMost = 0;
}
