import browser from 'webextension-polyfill';
import { WEB_URLS } from '../platform/access';
import { inPrivateWindow } from '../platform/browser';
import { chosenByUser } from '../platform/messages';
import { traceRequestsOf } from '../platform/net/request-trace';
import { injectReader, onTagsChanged } from '../platform/page-tags';
import { onSettingsChanged } from '../platform/settings';
import { onTabNavigated } from '../platform/tabs';
import { applyHeaders, applyNewSettings, forgetBadge, updateBadge, updateBadgeOf, updateBadges } from './badges';
import { expireSnapshots } from './expiry';
import { recordNavigations } from './navigations';
import { answerOwnPages } from './requests';
import { forgetPrivateSnapshots, onRenewed, warmUp } from './snapshots';

async function adoptOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: WEB_URLS, discarded: false });
  // Some tabs refuse scripts, such as error pages. They get a badge all the same.
  for (const tab of tabs) injectReader(tab.id!).catch(() => undefined);
  await updateBadges();
}

/** Session storage tells a real start (install, update, enabling, start-up) from a mere wake-up. */
async function startOnce(): Promise<void> {
  const key = inPrivateWindow ? 'started-private' : 'started';
  if ((await browser.storage.session.get(key))[key]) return;
  await browser.storage.session.set({ [key]: true });
  await browser.action.setBadgeTextColor({ color: '#ffffff' });
  await expireSnapshots().catch(console.warn);
  await adoptOpenTabs();
}

// Every listener is added before the first await, or its event would not wake a stopped worker.
onTabNavigated((tab, isStarting) => void updateBadge(tab, !isStarting));
browser.tabs.onCreated.addListener((tab) => {
  // A restored tab that is not loaded yet fires no update.
  if (tab.url && tab.status !== 'loading') void updateBadge(tab);
});
browser.tabs.onReplaced.addListener((added, removed) => {
  forgetBadge(removed);
  void updateBadgeOf(added);
});
browser.tabs.onRemoved.addListener(forgetBadge);
browser.windows.onRemoved.addListener(forgetPrivateSnapshots);
browser.runtime.onMessage.addListener(answerOwnPages);
browser.runtime.onStartup.addListener(() => updateBadges());
browser.permissions.onAdded.addListener(adoptOpenTabs);
browser.permissions.onRemoved.addListener(() => updateBadges());
browser.alarms.onAlarm.addListener(expireSnapshots);
traceRequestsOf(browser.tabs.TAB_ID_NONE);
// Wakes the worker and reads the stored copy while the page is still on its way.
browser.webRequest.onBeforeRequest.addListener(
  ({ url, incognito }) => void warmUp(chosenByUser(new URL(url).origin, incognito)),
  { urls: WEB_URLS, types: ['main_frame'] },
);
recordNavigations(applyHeaders);
onTagsChanged(updateBadgeOf);
onSettingsChanged(applyNewSettings);
onRenewed(updateBadges);

void startOnce();
