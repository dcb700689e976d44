import type { Pace } from '../core/pace';

/** Passes a call on only when a slice of time has gone by, since most calls come far too soon. */
export function atMostEvery(ms: number, pace: Pace): Pace {
  let due = performance.now() + ms;
  return (done, total) => {
    if (performance.now() < due) return;
    due = performance.now() + ms;
    return pace(done, total);
  };
}

export function nextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
