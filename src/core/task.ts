/** How a caller follows long work, and stops it. Every long job takes one. */
export interface Control {
  signal: AbortSignal;
  /** `total` is 0 while it is not known. The work waits for a promise that this returns, which lets other work in. */
  onProgress: (done: number, total: number) => Promise<void> | void;
}

/** For work that nobody follows or stops. */
export const UNATTENDED: Control = { signal: new AbortController().signal, onProgress() {} };

/** Long work calls this between slices, and awaits it. It throws once the work is cancelled. */
export function checkpoint({ signal, onProgress }: Control, done = 0, total = 0): Promise<void> | void {
  signal.throwIfAborted();
  return onProgress(done, total);
}

/** For one part of a job, whose progress counts towards the whole. */
export function partOf(
  { signal, onProgress }: Control,
  toWhole: (done: number, total: number) => [done: number, total: number],
): Control {
  return { signal, onProgress: (done, total) => onProgress(...toWhole(done, total)) };
}

const SLICE = 64;

export async function inSlices(total: number, control: Control, step: (at: number) => void): Promise<void> {
  for (let start = 0; start < total; start += SLICE) {
    const pause = checkpoint(control, start, total);
    if (pause) await pause;
    const end = Math.min(start + SLICE, total);
    for (let at = start; at < end; at++) step(at);
  }
}

/** Long work that yields wherever it may be paused, so that it can run either at once or with pauses. */
export type Task<Result> = Generator<undefined, Result, undefined>;

export function atOnce<Result>(task: Task<Result>): Result {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}

export async function withPauses<Result>(task: Task<Result>, control: Control): Promise<Result> {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
    const pause = checkpoint(control);
    if (pause) await pause;
  }
}
