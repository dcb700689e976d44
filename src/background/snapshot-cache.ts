import { bodySize, isRefusedLead, isStale, type Snapshot } from '../core/crawl/snapshot';
import { getOrInsertComputed } from '../core/get-or-insert';
import type { SnapshotRequest } from '../platform/requests';
import { within } from '../platform/timing';

/** Each body also keeps its parsed file and matchers alive, which take up to some twenty times its size. */
const MEMORY_LIMIT_BYTES = 2_500_000;
const ENTRY_BYTES = 5000;
const MARK_USED_EVERY_MS = 60_000;
const MARK_USED_AFTER_MS = 2000;
/** A store that hangs must not hold up a verdict. */
export const STORE_WAIT_MS = 1500;

export interface CacheSources {
  fetch(request: SnapshotRequest, previous: Snapshot | undefined): Promise<Snapshot>;
  read(origin: string): Promise<Snapshot | undefined>;
  write(snapshot: Snapshot): Promise<void>;
  markUsed(origin: string): Promise<void>;
}

/** The caller of the fetch waits for these listeners, so that it can then read what they stored. */
export type RenewalListener = (snapshot: Snapshot, isPrivate: boolean) => Promise<unknown>;

interface Held {
  snapshot: Snapshot;
  isPrivate: boolean;
  /** When the stored copy was last marked as used. */
  markedAt: number;
}

/** Private tabs share nothing with the others, not even in memory. */
const keyOf = ({ origin, isPrivate }: Pick<SnapshotRequest, 'origin' | 'isPrivate'>): string =>
  isPrivate ? `private ${origin}` : origin;

/** The store is only a cache, so a failure is logged and the file is fetched instead. */
const warn = (error: unknown): undefined => void console.warn('Storage failed; going on without it.', error);

export function createSnapshotCache(sources: CacheSources) {
  /** The one that was used last comes last. */
  const memory = new Map<string, Held>();
  const fetching = new Map<string, Promise<Snapshot>>();
  const reading = new Map<string, Promise<Snapshot | undefined>>();
  const listeners: RenewalListener[] = [];

  function hold(key: string, held: Held): void {
    memory.delete(key);
    memory.set(key, held);
    let bytes = 0;
    for (const [each, { snapshot }] of [...memory].reverse()) {
      bytes += bodySize(snapshot.outcome) + ENTRY_BYTES;
      if (bytes > MEMORY_LIMIT_BYTES) memory.delete(each);
    }
  }

  async function keep(snapshot: Snapshot, isPrivate: boolean): Promise<void> {
    hold(keyOf({ ...snapshot, isPrivate }), { snapshot, isPrivate, markedAt: Date.now() });
    if (!isPrivate) sources.write(snapshot).catch(warn);
    await Promise.all(listeners.map((listener) => listener(snapshot, isPrivate)));
  }

  function renew(request: SnapshotRequest): Promise<Snapshot> {
    const { origin, initiator, isPrivate } = request;
    const key = `${keyOf(request)} ${initiator}`;
    return getOrInsertComputed(fetching, key, async () => {
      // Only the fetch is shared. A Refresh that comes while the listeners still run wants a newer file.
      const snapshot = await sources
        .fetch(request, memory.get(keyOf(request))?.snapshot)
        .finally(() => fetching.delete(key));
      // A refusal to follow another site's pointer says nothing about this site, so it is not cached.
      if (initiator === origin || !isRefusedLead(snapshot.outcome)) await keep(snapshot, isPrivate);
      return snapshot;
    });
  }

  /** The copy in memory, if any. Using one keeps it stored, and renews it in the background when due. */
  function atHand(request: SnapshotRequest): Snapshot | undefined {
    const held = memory.get(keyOf(request));
    if (!held) return undefined;
    hold(keyOf(request), held);
    if (isStale(held.snapshot, Date.now())) {
      renew(request).catch(console.error);
    } else if (!request.isPrivate && Date.now() - held.markedAt > MARK_USED_EVERY_MS) {
      held.markedAt = Date.now();
      // Later, so that the write does not compete with the page that is loading.
      setTimeout(() => sources.markUsed(request.origin).catch(warn), MARK_USED_AFTER_MS);
    }
    return held.snapshot;
  }

  /** Brings a stored copy into memory. It fetches nothing, so it is safe before the settings are known. */
  async function warmUp(request: SnapshotRequest): Promise<Snapshot | undefined> {
    const key = keyOf(request);
    if (!memory.has(key) && !request.isPrivate) {
      const read = (): Promise<Snapshot | undefined> => within(STORE_WAIT_MS, sources.read(request.origin).catch(warn));
      const snapshot = await getOrInsertComputed(reading, key, () => read().finally(() => reading.delete(key)));
      if (snapshot && !memory.has(key)) hold(key, { snapshot, isPrivate: false, markedAt: 0 });
    }
    return memory.get(key)?.snapshot;
  }

  return {
    warmUp,
    atHand,
    renew,
    async get(request: SnapshotRequest): Promise<Snapshot> {
      await warmUp(request);
      const copy = atHand(request);
      const willDo = copy && (request.maxAgeMs === undefined || !isStale(copy, Date.now(), request.maxAgeMs));
      return willDo ? copy : renew(request);
    },
    /** Takes in a snapshot that a background check has fetched. */
    adopt: (snapshot: Snapshot) => keep(snapshot, false),
    onRenewed: (listener: RenewalListener): void => void listeners.push(listener),
    forget(which: 'all' | 'private'): void {
      for (const [key, { isPrivate }] of memory) if (which === 'all' || isPrivate) memory.delete(key);
    },
  };
}
