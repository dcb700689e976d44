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

/** Sites that are not watched are left out. */
export async function changeChecks(origins: readonly string[], changes: Partial<CheckState>): Promise<void> {
  const transaction = (await userData()).transaction(['watches', 'checks'], 'readwrite');
  const checks = transaction.objectStore('checks');
  async function change(origin: string): Promise<unknown> {
    if (!(await transaction.objectStore('watches').getKey(origin))) return;
    return checks.put({ ...((await checks.get(origin)) ?? neverChecked(origin)), ...changes });
  }
  await Promise.all([...origins.map(change), transaction.done]);
  announce({ topic: 'site', key: origins.length === 1 ? origins[0] : undefined });
}

export async function readCheck(origin: string): Promise<CheckState | undefined> {
  return (await userData()).get('checks', origin);
}
