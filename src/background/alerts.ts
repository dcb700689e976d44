import pLimit from 'p-limit';
import { action, notifications, runtime, tabs, windows } from 'webextension-polyfill';
import type { Notification } from '../core/sites/event-wording';
import { notificationFor, silenceNotification } from '../core/sites/event-wording';
import { mayNotify } from '../platform/notifications';
import { workbenchUrl } from '../platform/own-urls';
import { listUntold, markTold } from '../platform/store/checks';
import { listWatches } from '../platform/store/watches';

const ID_PREFIX = 'watch ';
const inTurn = pLimit(1);

/** The same news has the same key, so a stop before it is marked as told shows no second notification. */
async function notify(key: string | number, { origin = '', title, message }: Notification): Promise<void> {
  if (!(await mayNotify())) return;
  await notifications.create(`${ID_PREFIX}${key} ${origin}`, {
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

async function openNotified(id: string): Promise<void> {
  if (!id.startsWith(ID_PREFIX)) return;
  const origin = id.split(' ')[2];
  const { windowId } = await tabs.create({
    url: origin ? workbenchUrl({ origin }, 'changes') : workbenchUrl(),
  });
  await Promise.all([windows.update(windowId!, { focused: true }), notifications.clear(id)]);
}

/** The API is there only once the permission is, so this is called again when one is granted. */
export function listenToNotifications(): void {
  const clicks = notifications?.onClicked;
  if (clicks && !clicks.hasListener(openNotified)) clicks.addListener(openNotified);
}

/** The badge speaks of the open page, so the icon itself carries the mark. */
export function updateMark(): Promise<void> {
  return inTurn(async () => {
    const suffix = (await listWatches()).some(({ unseenChangeAt }) => unseenChangeAt > 0) ? '-marked' : '';
    const path = Object.fromEntries([16, 24, 32].map((size) => [size, `/icons/${size}${suffix}.png`]));
    await action.setIcon({ path });
  });
}
