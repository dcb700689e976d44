import { type Control, UNATTENDED } from '../core/task';

/** Passes a report on only when a slice of time has gone by, since most come far too soon. */
export function atMostEvery(ms: number, onProgress: Control['onProgress'], firstAfterMs = ms): Control['onProgress'] {
  let due = performance.now() + firstAfterMs;
  return (done, total) => {
    if (performance.now() < due) return;
    due = performance.now() + ms;
    return onProgress(done, total);
  };
}

/** Stops waiting for work that cannot itself be stopped. */
export function unlessCancelled<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal.reason);
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
  });
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** For long work on a thread that a badge or the popup may be waiting for. */
export const inShortSlices = (): Control => ({ ...UNATTENDED, onProgress: atMostEvery(10, () => pause(0)) });

export function nextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Settles with undefined when `work` takes longer than `ms`. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
