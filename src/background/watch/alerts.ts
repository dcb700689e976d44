import pLimit from 'p-limit';
import { action, notifications, runtime, storage } from 'webextension-polyfill';
import { afterNotifying, dueAlerts, type Notification, notificationFor, unseenAfter } from '../../core/watch/alerts';
import { mayNotify } from '../../platform/notifications';
import { listChecks } from '../../platform/store/checks';
import { readSession } from '../../platform/store/session';
import { listIssues, listWatches } from '../../platform/store/watches';
import { within } from '../../platform/timing';
import { notificationId } from '../notification-clicks';
import { changeSite } from './steps';

const inTurn = pLimit(1);

/** The system's notification service can hang, and the checks must not wait for it. */
const NOTIFY_WAIT_MS = 10_000;
/** A notification that is not noted as sent yet. It is in session storage, which still works when the database does not. */
const UNRECORDED = 'unrecorded-notification';

async function showNotification({ origin, title, message }: Notification): Promise<void> {
  if (!(await mayNotify())) return;
  const creating = notifications.create(notificationId(Date.now(), origin), {
    type: 'basic',
    iconUrl: runtime.getURL('icons/128.png'),
    title,
    message,
  });
  await within(NOTIFY_WAIT_MS, creating);
}

/** Raises one notification for all alerts that are due, where that is permitted. */
export function notify(): Promise<void> {
  return inTurn(async () => {
    const [sites, checks] = await Promise.all([listIssues(), listChecks()]);
    const checkOf = new Map(checks.map((check) => [check.origin, check]));
    const due = sites.flatMap((site) => {
      const check = checkOf.get(site.origin);
      return (check && dueAlerts(site, check)) ?? [];
    });
    if (due.length === 0) return;
    const notification = notificationFor(due);
    const text = JSON.stringify(notification);
    if ((await readSession(UNRECORDED)) !== text) await showNotification(notification);
    await storage.session.set({ [UNRECORDED]: text }).catch(console.error);
    const noting = due.map((sent) =>
      changeSite(sent.site.origin, ({ watch, issues }) => ({
        issues: afterNotifying(issues, sent, Date.now()),
        unseenChangeAt: unseenAfter(watch, sent),
      })),
    );
    await Promise.all(noting);
    await storage.session.remove(UNRECORDED);
  });
}

/** The badge speaks of the open page, so the icon itself carries the mark. */
export function updateMark(): Promise<void> {
  return inTurn(async () => {
    const suffix = (await listWatches()).some(({ unseenChangeAt }) => unseenChangeAt > 0) ? '-marked' : '';
    const path = Object.fromEntries([16, 24, 32].map((size) => [size, `/icons/${size}${suffix}.png`]));
    await action.setIcon({ path });
  });
}
