// A view's long work runs in a web worker, so that the page never pauses. Both ends import this file.
import { type Endpoint, type Remote, type TransferHandler, transferHandlers, wrap } from 'comlink';
import type { Control } from '../core/task';
import { atMostEvery } from '../platform/timing';

const REPORT_EVERY_MS = 60;

/** The calls of a web worker, as a page sees them. */
export type Calls<Local> = {
  [Name in keyof Local]: Local[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

type Report = (done: number, total: number) => Promise<boolean>;

const proxies = transferHandlers.get('proxy') as TransferHandler<unknown, MessagePort>;

transferHandlers.set('function', { ...proxies, canHandle: (value): value is unknown => typeof value === 'function' });

/** A signal cannot cross to a worker, so each report of progress brings back whether it has fired. */
transferHandlers.set('control', {
  canHandle: (value): value is Control => (value as Control | undefined)?.signal instanceof AbortSignal,
  serialize({ signal, onProgress }) {
    const report: Report = async (done, total) => {
      await onProgress(done, total);
      return signal.aborted;
    };
    return proxies.serialize(report);
  },
  deserialize(port) {
    const report = proxies.deserialize(port) as Report;
    const controller = new AbortController();
    async function onProgress(done: number, total: number): Promise<void> {
      if (await report(done, total)) controller.abort(new Error('Cancelled'));
      controller.signal.throwIfAborted();
    }
    // Waiting for the page's answer also lets other calls in. The first is at once, and ends work that is already overtaken.
    return { signal: controller.signal, onProgress: atMostEvery(REPORT_EVERY_MS, onProgress, 0) };
  },
} satisfies TransferHandler<Control, MessagePort>);

transferHandlers.set('body', {
  canHandle: (value): value is { body: ReadableStream } =>
    (value as { body?: unknown } | undefined)?.body instanceof ReadableStream,
  serialize: (value) => [value, [value.body]],
  deserialize: (value) => value,
} satisfies TransferHandler<{ body: ReadableStream }, { body: ReadableStream }>);

export function connect<Local>(worker: Endpoint): Calls<Local> {
  // A worker that cannot start answers no call, so every view would wait for ever.
  worker.addEventListener('error', (event: Event) =>
    reportError(new Error((event as ErrorEvent).message ?? 'The web worker did not start.')),
  );
  return wrap<Local>(worker) satisfies Remote<Local> as unknown as Calls<Local>;
}

export { expose } from 'comlink';
