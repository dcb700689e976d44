import browser from 'webextension-polyfill';

export const WEB_URLS: string[] = ['http://*/*', 'https://*/*'];

export const isFirefox: boolean = browser.runtime.getURL('').startsWith('moz-extension:');

/** Whether this page or worker belongs to a private window. */
export const inPrivateWindow: boolean = browser.extension.inIncognitoContext === true;

export interface TabInfo {
  id: number;
  /** Absent where the extension has no access to the tab. */
  url: string | undefined;
}

/** Undefined once the tab has closed. */
export function findTab(id: number): Promise<browser.Tabs.Tab | undefined> {
  return browser.tabs.get(id).catch(() => undefined);
}

export async function readTab(id: number): Promise<TabInfo> {
  return { id, url: (await findTab(id))?.url };
}

/** Calls back whenever a tab's address or loading state changes. */
export function onTabNavigated(listener: (tab: browser.Tabs.Tab, isStarting: boolean) => void): () => void {
  const relay = (_id: number, { url, status }: browser.Tabs.OnUpdatedChangeInfoType, tab: browser.Tabs.Tab): void => {
    if (url || status) listener(tab, status === 'loading');
  };
  // Only Firefox takes a filter, which spares a loading page the events for its title and icon.
  if (isFirefox) browser.tabs.onUpdated.addListener(relay, { properties: ['status', 'url'] });
  else browser.tabs.onUpdated.addListener(relay);
  return () => browser.tabs.onUpdated.removeListener(relay);
}

export function hasAccessTo(url: string): Promise<boolean> {
  const { protocol, hostname } = new URL(url);
  return browser.permissions.contains({ origins: [`${protocol}//${hostname}/*`] });
}

export function hasFullAccess(): Promise<boolean> {
  return browser.permissions.contains({ origins: WEB_URLS });
}

export function askForAccess(): Promise<boolean> {
  return browser.permissions.request({ origins: WEB_URLS });
}

export function workbenchUrl(query: { origin?: string; tab?: number } = {}, view?: string): string {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  return browser.runtime.getURL(
    `src/workbench/index.html${search.size > 0 ? `?${search}` : ''}${view ? `#${view}` : ''}`,
  );
}

export const optionsUrl: string = browser.runtime.getURL('src/options/index.html');

export async function openTab(url: string): Promise<void> {
  await browser.tabs.create({ url });
}

export const iconUrl: string = browser.runtime.getURL('icons/48.png');
