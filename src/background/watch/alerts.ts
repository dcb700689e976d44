import pLimit from 'p-limit';
import { action, notifications, runtime, storage } from 'webextension-polyfill';
import type { Notification } from '../../core/watch/event-wording';
import { notificationFor, silenceNotification } from '../../core/watch/event-wording';
import { mayNotify } from '../../platform/notifications';
import { listPending, markNotified } from '../../platform/store/events';
import { listWatches } from '../../platform/store/watches';
import { within } from '../../platform/timing';
import { notificationId } from '../notification-clicks';

const inTurn = pLimit(1);

/** The system's notification service can hang, and the checks must not wait for it. */
const NOTIFY_WAIT_MS = 10_000;
/** In session storage, which still works when the database cannot note that news was told. */
const LAST_TOLD = 'last-told';

/** The same news has the same key, so a stop before it is marked as told shows no second notification. */
async function showNotification(key: string | number, { origin, title, message }: Notification): Promise<void> {
  if (!(await mayNotify())) return;
  const creating = notifications.create(notificationId(key, origin), {
    type: 'basic',
    iconUrl: runtime.getURL('icons/128.png'),
    title,
    message,
  });
  await within(NOTIFY_WAIT_MS, creating);
}

/** Raises one notification for all that has not been told, where that is permitted. */
export function notify(): Promise<void> {
  return inTurn(async () => {
    const pending = await listPending();
    if (pending.length === 0) return;
    const news = `${pending.length} ${pending.at(-1)!.origin} ${pending.at(-1)!.at}`;
    if ((await storage.session.get(LAST_TOLD))[LAST_TOLD] !== news)
      await showNotification(pending.at(-1)!.at, notificationFor(pending));
    await Promise.all([markNotified(pending), storage.session.set({ [LAST_TOLD]: news })]);
  });
}

export function notifyOfSilence(origins: readonly string[]): Promise<void> {
  return showNotification('silence', silenceNotification(origins));
}

/** The badge speaks of the open page, so the icon itself carries the mark. */
export function updateMark(): Promise<void> {
  return inTurn(async () => {
    const suffix = (await listWatches()).some(({ unseenChangeAt }) => unseenChangeAt > 0) ? '-marked' : '';
    const path = Object.fromEntries([16, 24, 32].map((size) => [size, `/icons/${size}${suffix}.png`]));
    await action.setIcon({ path });
  });
}
