import { tabs } from 'webextension-polyfill';
import { pageAddress, parseWebUrl } from '../core/urls/web-url';
import { observePage } from '../platform/page-tags';
import { readTabRecord } from '../platform/store/tab-records';
import { findTab, urlOfTab } from '../platform/tabs';
import { currentSettings, reloadSettings } from './settings';
import { snapshots } from './snapshots';
import { createTabBadges, type TabBadges } from './tab-badges';
import { forgetPainted, paint } from './toolbar';

/** The badges of the browser's real tabs. */
export const badges: TabBadges = createTabBadges({
  snapshots,
  settings: currentSettings,
  urlOf: urlOfTab,
  observePage,
  readTabRecord,
  paint,
  forgetPainted,
});

export async function updateBadgeOf(tabId: number): Promise<void> {
  const tab = await findTab(tabId);
  if (tab) await badges.update(tab);
}

export async function applyReload(tabId: number): Promise<void> {
  const tab = await findTab(tabId);
  if (tab) await badges.renewAfterReload(tab);
}

export async function applyNavigation(tabId: number): Promise<void> {
  const [tab, { navigations }] = await Promise.all([findTab(tabId), readTabRecord(tabId)]);
  if (!tab) return;
  const [latest, before] = navigations;
  // Headers mostly come before the tab shows their page, and then the page's own events follow.
  if (tab.status !== 'loading' || latest?.url === pageAddress(tab.url)) await badges.update(tab);
  // An error page or a PDF has no script to say that it was reloaded.
  if (latest && latest.url === before?.url) await badges.renewAfterReload(tab);
}

/** Every tab, or those on one origin. */
export async function updateBadges(origin?: string): Promise<void> {
  const open = await tabs.query({});
  await Promise.all(
    open.filter((tab) => !origin || parseWebUrl(tab.url)?.origin === origin).map((tab) => badges.update(tab)),
  );
}

export async function applyNewSettings(): Promise<void> {
  await Promise.all([reloadSettings(), updateBadges()]);
}
