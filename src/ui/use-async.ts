import { type Inputs, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Control } from '../core/task';
import { errorOf, resource } from '../state/reactive';

export interface Async<Value> {
  /** The answer for the current inputs only. */
  value?: Value;
  /** The newest answer for any inputs, for views that should not blank while the next one comes. */
  latest?: Value;
  error?: string;
  isPending: boolean;
}

/** For what a component works out from its props, and nothing else needs. It runs again when the inputs change. */
export function useAsync<Value>(work: (control: Control) => Promise<Value> | Value, inputs: Inputs): Async<Value> {
  const run = useMemo(() => resource(work), inputs);
  useLayoutEffect(() => run.dispose, [run]);
  const latest = useRef<Value | undefined>(undefined);
  const isPending = run.pending.value;
  const error = errorOf(run);
  if (!isPending) latest.current = error === undefined ? run.value : undefined;
  return { latest: latest.current, value: isPending ? undefined : latest.current, error, isPending };
}

/** For work whose failure has no better place on screen: it is thrown, for the nearest ErrorBoundary to show. */
export function useAsyncOrThrow<Value>(
  work: (control: Control) => Promise<Value> | Value,
  inputs: Inputs,
): Async<Value> {
  const result = useAsync(work, inputs);
  if (result.error !== undefined) throw new Error(result.error);
  return result;
}
