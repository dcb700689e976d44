import type { CheckState } from '../../core/watch/schedule';
import { neverChecked } from '../../core/watch/schedule';
import { announce } from '../changes';
import { userData } from './user-data';

/** One for each watched site. */
export async function listChecks(): Promise<CheckState[]> {
  const transaction = (await userData()).transaction(['watches', 'checks']);
  const [origins, checks] = await Promise.all([
    transaction.objectStore('watches').getAllKeys(),
    transaction.objectStore('checks').getAll(),
  ]);
  const byOrigin = new Map(checks.map((check) => [check.origin, check]));
  return origins.map((origin) => byOrigin.get(origin) ?? neverChecked(origin));
}

export async function changeChecks(
  origins: readonly string[],
  changes: Pick<CheckState, 'isWanted' | 'retryAt' | 'silentTries' | 'error'>,
): Promise<void> {
  const { store, done } = (await userData()).transaction('checks', 'readwrite');
  const change = async (origin: string): Promise<unknown> =>
    store.put({ ...((await store.get(origin)) ?? neverChecked(origin)), ...changes });
  await Promise.all([...origins.map(change), done]);
  announce({ topic: 'site' });
}

export async function readCheck(origin: string): Promise<CheckState | undefined> {
  return (await userData()).get('checks', origin);
}
