import {
  action,
  alarms,
  contextMenus,
  permissions,
  type Runtime,
  runtime,
  storage,
  tabs,
  webRequest,
  windows,
} from 'webextension-polyfill';
import { fileOf } from '../core/crawl/judge';
import type { Snapshot } from '../core/crawl/snapshot';
import { WEB_URLS } from '../platform/access';
import { inPrivateWindow, isFirefox } from '../platform/environment';
import { announceSnapshot, chosenByUser } from '../platform/messages';
import { startListening, traceRequestsOf } from '../platform/net/request-trace';
import { welcomeUrl } from '../platform/own-urls';
import { injectReader, onPageEvents } from '../platform/page-tags';
import { loadSettings, onSettingsChanged, saveSettings } from '../platform/store/settings';
import { noteUpdateFrom } from '../platform/store/update-notice';
import { NO_TAB, onTabNavigated, openTab } from '../platform/tabs';
import { within } from '../platform/timing';
import { answerViews } from './answer-views';
import { applyNavigation, forgetBadge, renewAfterReload, updateBadge, updateBadgeOf, updateBadges } from './badges';
import { noteTabLoading } from './give-way';
import { reloadSettings } from './head-start';
import { addLinkMenu, checkLink } from './link-menu';
import { listenToNotifications } from './notification-clicks';
import { endPreview, followPreview, notePageRequest } from './previews';
import { forgetNavigations, recordDeparture, recordNavigations } from './record-navigations';
import { onSignOfLife } from './signs-of-life';
import { STORE_WAIT_MS } from './snapshot-cache';
import { expireSnapshots, forgetPrivate, snapshots } from './snapshots';
import type { LoadWatching } from './watch';

/** Everything that follows a new snapshot. */
async function afterFetch(snapshot: Snapshot, isPrivate: boolean, watching: LoadWatching): Promise<void> {
  updateBadges(snapshot.origin).catch(console.error);
  // History is written first, since views read it as soon as they hear of the snapshot.
  const addToHistory = async (): Promise<void> => (await watching()).noteFetch(snapshot);
  if (!isPrivate) await within(STORE_WAIT_MS, addToHistory().catch(console.error));
  announceSnapshot(snapshot, isPrivate);
}

/** Only a first install opens a tab. A temporary add-on is installed anew at each load, which is why that is noted. */
async function greet({ reason, previousVersion }: Runtime.OnInstalledDetailsType): Promise<void> {
  if (reason === 'update' && !inPrivateWindow) return noteUpdateFrom(previousVersion!);
  if (reason !== 'install' || inPrivateWindow || (await loadSettings()).hintSeen) return;
  await openTab(welcomeUrl);
  await saveSettings({ hintSeen: true });
}

async function adoptOpenTabs(): Promise<void> {
  const open = await tabs.query({ url: WEB_URLS, discarded: false });
  // Some tabs refuse scripts, such as error pages. They get a badge all the same.
  for (const tab of open) injectReader(tab.id!).catch(() => undefined);
  await updateBadges();
}

/** Session storage tells a real start (install, update, enabling, start-up) from a mere wake-up. */
async function startOnce(runDueChecks: () => Promise<void>): Promise<void> {
  const key = inPrivateWindow ? 'started-private' : 'started';
  // Chromium removes the private windows' menu when the last one closes but keeps this key, so the menu is added again.
  if ((await storage.session.get(key))[key]) return inPrivateWindow ? addLinkMenu() : undefined;
  await storage.session.set({ [key]: true });
  await action.setBadgeTextColor({ color: '#ffffff' });
  await expireSnapshots().catch(console.warn);
  await Promise.all([runDueChecks(), adoptOpenTabs(), addLinkMenu()]);
}

/**
 * Call it as the script loads: a listener that is added after an await would not wake a stopped worker.
 * Each one slows every wake-up, so handlers of one event share a listener where they can.
 */
export function listen(watching: LoadWatching): void {
  const runDueChecks = (): Promise<void> =>
    watching()
      .then((sites) => sites.runDueChecks())
      .catch(console.error);

  onTabNavigated((tab, isStarting) => {
    noteTabLoading();
    void updateBadge(tab, !isStarting).then(() => followPreview(tab.id!));
  });
  tabs.onCreated.addListener((tab) => {
    // A restored tab that is not loaded yet fires no update.
    if (tab.url && tab.status !== 'loading') void updateBadge(tab);
  });
  tabs.onRemoved.addListener((tabId) => {
    forgetBadge(tabId);
    void endPreview(tabId).finally(() => forgetNavigations(tabId));
  });
  // Firefox never replaces a tab.
  if (!isFirefox) {
    tabs.onReplaced.addListener((added, removed) => {
      forgetBadge(removed);
      void updateBadgeOf(added);
    });
  }
  // In Chromium, private windows have a worker of their own.
  if (isFirefox || inPrivateWindow) windows.onRemoved.addListener(forgetPrivate);
  answerViews(watching);
  runtime.onStartup.addListener(() => updateBadges());
  permissions.onAdded.addListener(() => {
    listenToNotifications();
    void adoptOpenTabs();
  });
  permissions.onRemoved.addListener(() => updateBadges());
  listenToNotifications();
  runtime.onInstalled.addListener(greet);
  contextMenus.onClicked.addListener(checkLink);
  alarms.onAlarm.addListener(({ name }) => (name === 'expiry' ? expireSnapshots() : runDueChecks()));
  // The event for headers would wake the worker for every request of a site's service worker.
  traceRequestsOf(NO_TAB, { withHeaders: false });
  startListening();
  // Wakes the worker, and reads and parses the stored copy while the page is still on its way.
  webRequest.onBeforeRequest.addListener(
    ({ url, incognito, tabId }) => {
      noteTabLoading();
      void snapshots.warmUp(chosenByUser(new URL(url).origin, incognito)).then((copy) => copy && fileOf(copy.outcome));
      void notePageRequest(tabId, url);
    },
    { urls: WEB_URLS, types: ['main_frame'] },
  );
  recordNavigations(applyNavigation);
  onPageEvents({
    'tags-changed': updateBadgeOf,
    reloaded: renewAfterReload,
    'left-by-refresh': recordDeparture('refresh'),
    'left-by-script': recordDeparture('script'),
  });
  onSettingsChanged(() => {
    void reloadSettings();
    void updateBadges();
    void runDueChecks();
  });
  onSignOfLife(runDueChecks);
  snapshots.onRenewed((snapshot, isPrivate) => afterFetch(snapshot, isPrivate, watching));

  void startOnce(runDueChecks);
}
