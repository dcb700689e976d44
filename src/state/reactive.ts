// What the models add to @preact/signals.
import {
  type AsyncComputedSignal,
  asyncComputed,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
} from '@preact/signals';
import { type Control, UNATTENDED } from '../core/task';
import { messageOf } from '../core/text/format';
import type { Change, OnChange } from '../platform/changes';

/** The last answer, which stays while the next one is worked out. */
export type Resource<Value> = AsyncComputedSignal<Value>;

/** Runs `work` again when a signal changes that it read before its first `await`, and cancels the run before. */
export function resource<Value>(work: (control: Control) => Promise<Value> | Value): Resource<Value> {
  let controller: AbortController | undefined;
  const result = asyncComputed(() => {
    controller?.abort();
    controller = new AbortController();
    return work({ ...UNATTENDED, signal: controller.signal });
  });
  const { dispose } = result;
  return Object.assign(result, {
    dispose() {
      dispose();
      controller?.abort();
    },
  });
}

/** For a signal that only its own model may set. */
export function readOnly<Value>(own: Signal<Value>): ReadonlySignal<Value> {
  return own;
}

/** The message of the first that failed. */
export function errorOf(...resources: Resource<unknown>[]): string | undefined {
  const failed = resources.find((each) => each.failed.value);
  return failed && messageOf(failed.error.value);
}

/** Makes the computation that calls it run again when these change. */
export function track(...signals: ReadonlySignal<unknown>[]): void {
  for (const each of signals) void each.value;
}

/** A map or list that stays the same object for as long as it holds the same things. */
export function stable<Items extends Iterable<unknown>>(compute: () => Items): ReadonlySignal<Items> {
  let last: { items: Items; flat: unknown[] } | undefined;
  return computed(() => {
    const items = compute();
    const flat = [...items].flat();
    if (last?.flat.length !== flat.length || last.flat.some((each, at) => each !== flat[at])) last = { items, flat };
    return last.items;
  });
}

/** Settles once the condition holds. */
export function until(condition: () => boolean, cancelled?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    cancelled?.throwIfAborted();
    const stop = effect(function (this: { dispose: () => void }) {
      if (!condition()) return;
      this.dispose();
      resolve();
    });
    cancelled?.addEventListener('abort', () => {
      stop();
      reject(cancelled.reason);
    });
  });
}

/** A number that grows with each change of these topics, under a key or under any. `leastGapMs` gathers a burst into one. */
export function revision(
  onChange: OnChange,
  topics: readonly Change['topic'][],
  key?: () => Change['key'],
  leastGapMs = 0,
): ReadonlySignal<number> {
  const count = signal(0);
  let state: 'idle' | 'resting' | 'owed' = 'idle';
  function bump(): void {
    count.value = count.peek() + 1;
    if (leastGapMs === 0) return;
    state = 'resting';
    setTimeout(() => {
      const isOwed = state === 'owed';
      state = 'idle';
      if (isOwed) bump();
    }, leastGapMs);
  }
  onChange((change) => {
    if (!topics.includes(change.topic) || (key && change.key !== undefined && change.key !== key())) return;
    if (state === 'idle') bump();
    else state = 'owed';
  });
  return count;
}
