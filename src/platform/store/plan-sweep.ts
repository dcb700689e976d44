export const KEEP_MS = 24 * 3_600_000;
export const CACHE_LIMIT_BYTES = 50_000_000;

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
