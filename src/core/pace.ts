/** Long jobs call this between slices. It reports progress, and rejects when the job is cancelled. */
export type Pace = (done: number, total: number) => Promise<void> | void;

const SLICE = 64;

export async function inSlices(total: number, pace: Pace, step: (at: number) => void): Promise<void> {
  for (let start = 0; start < total; start += SLICE) {
    const pause = pace(start, total);
    if (pause) await pause;
    const end = Math.min(start + SLICE, total);
    for (let at = start; at < end; at++) step(at);
  }
}
