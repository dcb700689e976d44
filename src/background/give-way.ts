// A round of checks shares the worker, and the processor, with the badge that the user is waiting for.
import { pause } from '../platform/timing';

/** Long enough for a badge from a cached file. */
const QUIET_MS = 150;

let quietUntil = 0;

export function noteTabLoading(): void {
  quietUntil = performance.now() + QUIET_MS;
}

/** It waits once at most, so that steady browsing slows a round but never stops it. */
export async function giveWayToTabs(): Promise<void> {
  const left = quietUntil - performance.now();
  if (left > 0) await pause(left);
}
