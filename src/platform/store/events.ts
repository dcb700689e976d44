import type { IDBPTransaction } from 'idb';
import { EVENTS_KEPT, type SiteEvent } from '../../core/watch/events';
import type { Watch } from '../../core/watch/history';
import { historyOf, type USER_STORES, type UserSchema, userData } from './user-data';

type Writing = IDBPTransaction<UserSchema, typeof USER_STORES, 'readwrite'>;

/** 0 for a site that has no event. */
export async function lastEventTime(transaction: Writing, origin: string): Promise<number> {
  return (await transaction.objectStore('events').openKeyCursor(historyOf(origin), 'prev'))?.key[1] ?? 0;
}

/** Each is new, or takes a stored one's place. A new one is marked as unseen, and pushes out the oldest. */
export async function addEvents(transaction: Writing, watch: Watch, added: readonly SiteEvent[]): Promise<void> {
  if (added.length === 0) return;
  const events = transaction.objectStore('events');
  const checks = transaction.objectStore('checks');
  const [keys, check] = await Promise.all([events.getAllKeys(historyOf(watch.origin)), checks.get(watch.origin)]);
  const begun = added.find(({ at }) => !keys.some(([, storedAt]) => storedAt === at));
  await Promise.all([
    begun && !watch.unseenChangeAt && transaction.objectStore('watches').put({ ...watch, unseenChangeAt: begun.at }),
    check && added.some(({ isPending }) => isPending) && checks.put({ ...check, hasPending: true }),
    ...added.map((event) => events.put(event)),
    ...(begun ? keys.slice(0, 1 - EVENTS_KEPT) : []).map((key) => events.delete(key)),
  ]);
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
  const checks = transaction.objectStore('checks');
  const events = transaction.objectStore('events');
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
