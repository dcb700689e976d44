// Chromium's side panel and Firefox's sidebar.
import { sidebarAction, type Tabs, tabs, windows } from 'webextension-polyfill';
import { isFirefox } from './environment';
import { findTab, onTabNavigated } from './tabs';

declare const chrome: { sidePanel: { open(options: { windowId: number }): Promise<void> } };

/** Call it in the handler of a click. Firefox forgets the click at the first await. */
export async function openSidePanel(): Promise<void> {
  await (isFirefox ? sidebarAction.open() : chrome.sidePanel.open({ windowId: (await windows.getCurrent()).id! }));
}

/** Calls back when another tab of this window comes to the front, or the one in front moves on. */
export async function onActiveTab(listener: (tab: Tabs.Tab) => void): Promise<void> {
  const { id: windowId } = await windows.getCurrent();
  const relay = (tab: Tabs.Tab | undefined): void => {
    if (tab?.active && tab.windowId === windowId) listener(tab);
  };
  tabs.onActivated.addListener(async ({ tabId }) => relay(await findTab(tabId)));
  onTabNavigated(relay);
  // The tab may have changed while the panel opened.
  relay((await tabs.query({ active: true, windowId }))[0]);
}
