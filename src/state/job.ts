import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { Control } from '../core/task';
import { messageOf } from '../core/text/format';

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

export type Work = (steps: JobSteps) => Promise<unknown>;

/** Work that the user can follow and cancel. Its pieces run one at a time, and their promises never reject. */
export interface Job {
  isRunning: ReadonlySignal<boolean>;
  progress: ReadonlySignal<Progress | undefined>;
  /** Since the job was last idle. */
  failures: ReadonlySignal<readonly { name?: string; message: string }[]>;
  /** Until the next start. */
  wasCancelled: ReadonlySignal<boolean>;
  /** Runs after the work before it, whether or not that fails. `name` is for its failure. */
  enqueue: (work: Work, name?: string) => Promise<void>;
  /** Runs in place of the work before it. */
  start: (work: Work) => Promise<void>;
  /** Stops what runs, and drops what waits. */
  cancel: () => void;
  /** For failures that the user has seen. */
  dismiss: () => void;
}

export function createJob(): Job {
  const inTurn = pLimit(1);
  const unfinished = signal(0);
  const progress = signal<Progress>();
  const failures = signal<Job['failures']['value']>([]);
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
    progress,
    failures,
    wasCancelled,
    enqueue,
    start: (work) =>
      batch(() => {
        cancel();
        return enqueue(work);
      }),
    cancel,
    dismiss() {
      failures.value = [];
    },
  };
}
