import type { SiteEvent } from '../../core/sites/events';
import type { CheckState } from '../../core/sites/schedule';
import { neverChecked } from '../../core/sites/schedule';
import { announce } from '../changes';
import { historyOf, userData } from './user-data';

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

export async function listEvents(): Promise<SiteEvent[]> {
  return (await userData()).getAll('events');
}

export async function listPending(): Promise<SiteEvent[]> {
  const transaction = (await userData()).transaction(['checks', 'events']);
  const sites = (await transaction.objectStore('checks').getAll()).filter(({ hasPending }) => hasPending);
  const events = await Promise.all(
    sites.map(({ origin }) => transaction.objectStore('events').getAll(historyOf(origin))),
  );
  return events.flat().filter(({ isPending }) => isPending);
}

export async function markNotified(told: readonly SiteEvent[]): Promise<void> {
  const transaction = (await userData()).transaction(['checks', 'events'], 'readwrite');
  const [checks, events] = [transaction.objectStore('checks'), transaction.objectStore('events')];
  async function markSite([origin, own]: [string, SiteEvent[]]): Promise<unknown> {
    const [check, stored] = await Promise.all([checks.get(origin), events.getAll(historyOf(origin))]);
    const pending = stored.filter(({ isPending }) => isPending);
    const done = pending.filter((event) => own.some(({ at }) => at === event.at));
    return Promise.all([
      ...done.map((event) => events.put({ ...event, isPending: undefined })),
      // Another event may have come since these were read.
      check && checks.put({ ...check, hasPending: pending.length > done.length }),
    ]);
  }
  await Promise.all([...[...Map.groupBy(told, ({ origin }) => origin)].map(markSite), transaction.done]);
}

export async function readCheck(origin: string): Promise<CheckState | undefined> {
  return (await userData()).get('checks', origin);
}
