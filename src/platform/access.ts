import browser from 'webextension-polyfill';

export const WEB_URLS: string[] = ['http://*/*', 'https://*/*'];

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
