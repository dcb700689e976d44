import { type Tabs, tabs } from 'webextension-polyfill';
import { isFirefox } from './environment';

export const NO_TAB: number = tabs.TAB_ID_NONE;

/** `address` is absent where the extension has no access to the tab. */
export async function activeTab(): Promise<{ tabId?: number; address?: string }> {
  const [tab] = await tabs.query({ active: true, currentWindow: true });
  return { tabId: tab?.id, address: tab?.url };
}

/** Undefined once the tab has closed. */
export function findTab(id: number): Promise<Tabs.Tab | undefined> {
  return tabs.get(id).catch(() => undefined);
}

export async function urlOfTab(id: number): Promise<string | undefined> {
  return (await findTab(id))?.url;
}

/** Calls back whenever a tab's address or loading state changes. */
export function onTabNavigated(listener: (tab: Tabs.Tab, isStarting: boolean) => void): void {
  const relay = (_id: number, { url, status }: Tabs.OnUpdatedChangeInfoType, tab: Tabs.Tab): void => {
    if (url || status) listener(tab, status === 'loading');
  };
  // Only Firefox takes a filter, which spares a loading page the events for its title and icon.
  if (isFirefox) tabs.onUpdated.addListener(relay, { properties: ['status', 'url'] });
  else tabs.onUpdated.addListener(relay);
}

export async function openTab(url: string): Promise<void> {
  await tabs.create({ url });
}
