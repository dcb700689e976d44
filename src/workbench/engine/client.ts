import { proxy, wrap } from 'comlink';
import type { Pace } from '../../core/pace';
import type { Engine } from './worker';

export const engine = wrap<Engine>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** The worker calls this between slices, and stops its job when it throws. */
export function paceFor(signal: AbortSignal, onProgress?: (done: number, total: number) => void): Pace {
  return proxy((done: number, total: number) => {
    if (signal.aborted) throw new Error('Cancelled');
    onProgress?.(done, total);
  });
}
