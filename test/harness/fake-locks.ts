import { setMaxListeners } from 'node:events';
import { unlessCancelled } from '../../src/platform/timing';

/** Exclusive Web Locks, which Node 20 lacks. */
export function fakeLocks() {
  const released = new Map();
  return {
    async request(name, ...rest) {
      const [work, { signal = new AbortController().signal } = {}] = rest.reverse();
      // The browser has no limit on how many requests wait on one signal.
      setMaxListeners(0, signal);
      const before = released.get(name) ?? Promise.resolve();
      const result = unlessCancelled(signal, before).then(work);
      released.set(
        name,
        Promise.allSettled([before, result]).then(() => {}),
      );
      return result;
    },
  };
}
