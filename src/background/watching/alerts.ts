import pLimit from 'p-limit';
import { action, notifications, runtime } from 'webextension-polyfill';
import type { Notification } from '../../core/sites/event-wording';
import { notificationFor, silenceNotification } from '../../core/sites/event-wording';
import { mayNotify } from '../../platform/notifications';
import { listUntold, markTold } from '../../platform/store/checks';
import { listWatches } from '../../platform/store/watches';
import { notificationId } from '../notification-clicks';

const inTurn = pLimit(1);

/** The same news has the same key, so a stop before it is marked as told shows no second notification. */
async function notify(key: string | number, { origin, title, message }: Notification): Promise<void> {
  if (!(await mayNotify())) return;
  await notifications.create(notificationId(key, origin), {
    type: 'basic',
    iconUrl: runtime.getURL('icons/128.png'),
    title,
    message,
  });
}

/** Raises one notification for all that has not been told, where that is permitted. */
export function tellUser(): Promise<void> {
  return inTurn(async () => {
    const untold = await listUntold();
    if (untold.length === 0) return;
    await notify(untold.at(-1)!.at, notificationFor(untold));
    await markTold(untold);
  });
}

export function tellOfSilence(origins: readonly string[]): Promise<void> {
  return notify('silence', silenceNotification(origins));
}

/** The badge speaks of the open page, so the icon itself carries the mark. */
export function updateMark(): Promise<void> {
  return inTurn(async () => {
    const suffix = (await listWatches()).some(({ unseenChangeAt }) => unseenChangeAt > 0) ? '-marked' : '';
    const path = Object.fromEntries([16, 24, 32].map((size) => [size, `/icons/${size}${suffix}.png`]));
    await action.setIcon({ path });
  });
}
