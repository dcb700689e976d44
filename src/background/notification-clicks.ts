import { notifications, tabs, windows } from 'webextension-polyfill';
import { workbenchUrl } from '../platform/own-urls';

const ID_PREFIX = 'watch ';

/** The id is all that a click tells, and the worker may have stopped since. */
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

/** The API is there only once the permission is, so this is called again when one is granted. */
export function listenToNotifications(): void {
  const clicks = notifications?.onClicked;
  if (clicks && !clicks.hasListener(openNotified)) clicks.addListener(openNotified);
}
