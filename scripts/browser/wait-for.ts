import { setTimeout as sleep } from 'node:timers/promises';

/** Gives the first truthy value that `read` brings. */
export async function waitFor<Value>(
  read: () => Promise<Value> | Value,
  what: string | RegExp = 'a condition',
  timeout = 15_000,
): Promise<Value> {
  const start = Date.now();
  for (;;) {
    const value = await read();
    if (value) return value;
    const waited = Date.now() - start;
    if (waited > timeout) throw new Error(`Timed out waiting for ${what}`);
    // Each reading takes processor time from the work that is waited for.
    await sleep(Math.min(20 + waited / 2, 200));
  }
}
