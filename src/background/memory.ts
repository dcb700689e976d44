import { bodySize, type Snapshot } from '../core/snapshot';

/** Each body also keeps its parsed file and matchers alive, which take up to some twenty times its size. */
const LIMIT_BYTES = 2_500_000;
const ENTRY_BYTES = 5000;

export interface Held {
  snapshot: Snapshot;
  /** When the stored copy was last marked as used. */
  markedAt: number;
}

// A Map keeps the order of insertion, so its first entry is the least recently used.
// A size-aware LRU library would take a fifth of the worker's bundle.
const entries = new Map<string, Held>();
let total = 0;

const sizeOf = (held?: Held): number => (held ? bodySize(held.snapshot.outcome) + ENTRY_BYTES : 0);

function drop(key: string): void {
  total -= sizeOf(entries.get(key));
  entries.delete(key);
}

export function hold(key: string, held: Held): void {
  drop(key);
  entries.set(key, held);
  total += sizeOf(held);
  while (total > LIMIT_BYTES) drop(entries.keys().next().value!);
}

export function recall(key: string): Held | undefined {
  const held = entries.get(key);
  if (held) hold(key, held);
  return held;
}

export function forget(keyPrefix = ''): void {
  for (const key of entries.keys()) if (key.startsWith(keyPrefix)) drop(key);
}
