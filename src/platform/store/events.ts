import type { IDBPTransaction } from 'idb';
import { EVENTS_KEPT, type SiteEvent } from '../../core/sites/events';
import type { Watch } from '../../core/sites/history';
import { historyOf, type USER_STORES, type UserSchema } from './user-data';

type Writing = IDBPTransaction<UserSchema, typeof USER_STORES, 'readwrite'>;

/** 0 for a site that has no event. */
export async function lastEventTime(transaction: Writing, origin: string): Promise<number> {
  return (await transaction.objectStore('events').openKeyCursor(historyOf(origin), 'prev'))?.key[1] ?? 0;
}

/** Each is new, or takes a stored one's place. A new one is marked as unseen, and pushes out the oldest. */
export async function addEvents(transaction: Writing, watch: Watch, added: readonly SiteEvent[]): Promise<void> {
  if (added.length === 0) return;
  const [events, checks] = [transaction.objectStore('events'), transaction.objectStore('checks')];
  const [keys, check] = await Promise.all([events.getAllKeys(historyOf(watch.origin)), checks.get(watch.origin)]);
  const begun = added.find(({ at }) => !keys.some(([, storedAt]) => storedAt === at));
  await Promise.all([
    begun && !watch.unseenChangeAt && transaction.objectStore('watches').put({ ...watch, unseenChangeAt: begun.at }),
    check && added.some(({ isPending }) => isPending) && checks.put({ ...check, hasPending: true }),
    ...added.map((event) => events.put(event)),
    ...(begun ? keys.slice(0, 1 - EVENTS_KEPT) : []).map((key) => events.delete(key)),
  ]);
}
