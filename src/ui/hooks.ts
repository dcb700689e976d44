import { type Inputs, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Settings } from '../core/settings';
import { isStale, RENEW_ON_OPEN_AFTER_MS, type Snapshot } from '../core/snapshot';
import { messageOf } from '../core/text';
import { requestSnapshot } from '../platform/messages';
import { loadSettings, onSettingsChanged, saveSettings } from '../platform/settings';

export interface Async<Value> {
  /** The answer for the current inputs only. */
  value?: Value;
  /** The newest answer for any inputs, for views that should not blank while the next one comes. */
  latest?: Value;
  error?: string;
  isPending: boolean;
}

/** Runs `work` whenever the inputs change, aborting the run before. A late answer is dropped. */
export function useAsync<Value>(work: (signal: AbortSignal) => Promise<Value> | Value, inputs: Inputs): Async<Value> {
  // A new function for each set of inputs, by which an answer is matched to them.
  const run = useCallback((signal: AbortSignal) => work(signal), inputs);
  const [settled, setSettled] = useState<{ run?: typeof run; value?: Value; error?: string }>({});
  // A layout effect starts the work now; a plain one would wait for a frame.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const settle = (result: { value?: Value; error?: string }): void => {
      if (!controller.signal.aborted) setSettled({ run, ...result });
    };
    Promise.try(run, controller.signal).then(
      (value) => settle({ value }),
      (error) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [run]);
  const isCurrent = settled.run === run;
  return {
    latest: settled.value,
    value: isCurrent ? settled.value : undefined,
    error: isCurrent ? settled.error : undefined,
    isPending: !isCurrent,
  };
}

/** A number to put among a hook's inputs, and the function that makes it run again. */
export function useRerun(): [run: number, rerun: () => void] {
  const [run, setRun] = useState(0);
  return [run, useCallback(() => setRun((last) => last + 1), [])];
}

export type ChangeSettings = (changes: Partial<Settings>) => void;

/** A change shows at once, and is saved behind it. */
export function useSettings(
  initial: Settings,
): [settings: Settings, change: ChangeSettings, saveError: string | undefined] {
  const [settings, setSettings] = useState(initial);
  const [error, setError] = useState<string>();
  const changes = useRef(0);
  useEffect(
    () =>
      onSettingsChanged(() => {
        const before = changes.current;
        void loadSettings().then((loaded) => before === changes.current && setSettings(loaded));
      }),
    [],
  );
  function change(changed: Partial<Settings>): void {
    changes.current++;
    setSettings((current) => ({ ...current, ...changed }));
    saveSettings(changed).then(
      () => setError(undefined),
      (failure) => setError(`The setting could not be saved: ${messageOf(failure)}`),
    );
  }
  return [settings, change, error];
}

export interface LiveSnapshot {
  snapshot?: Snapshot;
  error?: string;
  isFetching: boolean;
  refresh: () => void;
}

/** The stored copy at once, then a new one if that was more than a few seconds old. */
export function useSnapshot(origin: string | undefined, initial?: Snapshot): LiveSnapshot {
  const [shown, setShown] = useState(initial);
  const [run, refresh] = useRerun();
  const snapshot = shown?.origin === origin ? shown : undefined;
  const { error, isPending } = useAsync(
    async (signal) => {
      if (!origin) return;
      const show = (next: Snapshot): unknown => signal.aborted || setShown(next);
      const copy = snapshot ?? (await requestSnapshot(origin));
      show(copy);
      const isRefresh = run > 0 && snapshot !== undefined;
      if (isRefresh || isStale(copy, Date.now(), RENEW_ON_OPEN_AFTER_MS))
        show(await requestSnapshot(origin, { maxAgeMs: 0 }));
    },
    [origin, run],
  );
  return { snapshot, error, isFetching: isPending, refresh };
}
