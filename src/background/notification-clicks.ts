import { notifications, tabs, windows } from 'webextension-polyfill';
import { workbenchUrl } from '../platform/own-urls';

const ID_PREFIX = 'watch ';

/** The id carries the origin, since a click gives only the id and the worker may have stopped in between. */
export function notificationId(key: string | number, origin = ''): string {
  return `${ID_PREFIX}${key} ${origin}`;
}

async function openNotified(id: string): Promise<void> {
  if (!id.startsWith(ID_PREFIX)) return;
  const origin = id.split(' ')[2];
  const { windowId } = await tabs.create({
    url: origin ? workbenchUrl({ origin }, 'changes') : workbenchUrl(),
  });
  await Promise.all([windows.update(windowId!, { focused: true }), notifications.clear(id)]);
}

/** The notifications API exists only once its permission is granted, so this is called again after each grant. */
export function listenToNotifications(): void {
  const clicks = notifications?.onClicked;
  if (clicks && !clicks.hasListener(openNotified)) clicks.addListener(openNotified);
}
