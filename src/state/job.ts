import { batch, computed, signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { Control } from '../core/task';
import { messageOf } from '../core/text/format';
import { readOnly } from './reactive';

export interface Progress {
  label: string;
  done: number;
  /** 0 while it is not known. */
  total: number;
  /** Whether the numbers mean something only as a percentage. */
  isShare?: boolean;
}

export interface JobSteps {
  signal: AbortSignal;
  /** Starts a named step, and gives the control for its work. It throws once the job is cancelled. */
  step: (label: string, isShare?: boolean) => Control;
}

type Work = (steps: JobSteps) => Promise<unknown>;

/** Work that the user can follow and cancel. Its pieces run one at a time, and their promises never reject. */
export type Job = ReturnType<typeof createJob>;

export function createJob() {
  const inTurn = pLimit(1);
  const unfinished = signal(0);
  const progress = signal<Progress>();
  const failures = signal<readonly { name?: string; message: string }[]>([]);
  const wasCancelled = signal(false);
  let controller = new AbortController();

  async function run(work: Work, name: string | undefined, cancelled: AbortSignal): Promise<void> {
    function step(label: string, isShare?: boolean): Control {
      cancelled.throwIfAborted();
      progress.value = { label, done: 0, total: 0, isShare };
      function onProgress(done: number, total: number): void {
        const last = progress.peek();
        const isNews = last?.label === label && (last.done !== done || last.total !== total);
        if (isNews && !cancelled.aborted) progress.value = { ...last, done, total };
      }
      return { signal: cancelled, onProgress };
    }
    if (cancelled.aborted) return;
    const message = await Promise.try(work, { signal: cancelled, step }).then(() => undefined, messageOf);
    if (cancelled.aborted) return;
    batch(() => {
      const isNew = !failures.value.some((each) => each.name === name && each.message === message);
      if (message !== undefined && isNew) failures.value = [...failures.value, { name, message }];
      if (--unfinished.value === 0) progress.value = undefined;
    });
  }

  function enqueue(work: Work, name?: string): Promise<void> {
    batch(() => {
      if (unfinished.peek() === 0) failures.value = [];
      unfinished.value = unfinished.peek() + 1;
      wasCancelled.value = false;
    });
    return inTurn(run, work, name, controller.signal);
  }

  function cancel(): void {
    controller.abort();
    controller = new AbortController();
    batch(() => {
      wasCancelled.value = unfinished.peek() > 0;
      unfinished.value = 0;
      progress.value = undefined;
    });
  }

  return {
    isRunning: computed(() => unfinished.value > 0),
    progress: readOnly(progress),
    /** Since the job was last idle. */
    failures: readOnly(failures),
    /** Until the next start. */
    wasCancelled: readOnly(wasCancelled),
    /** Runs after the work before it, whether or not that fails. `name` is for its failure. */
    enqueue,
    /** Runs in place of the work before it. */
    start: (work: Work): Promise<void> =>
      batch(() => {
        cancel();
        return enqueue(work);
      }),
    /** Stops what runs, and drops what waits. */
    cancel,
    /** For failures that the user has seen. */
    dismiss() {
      failures.value = [];
    },
  };
}
