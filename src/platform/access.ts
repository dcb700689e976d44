import { permissions } from 'webextension-polyfill';

export const WEB_URLS: string[] = ['http://*/*', 'https://*/*'];

export function hasAccessTo(url: string): Promise<boolean> {
  const { protocol, hostname } = new URL(url);
  return permissions.contains({ origins: [`${protocol}//${hostname}/*`] });
}

export function hasFullAccess(): Promise<boolean> {
  return permissions.contains({ origins: WEB_URLS });
}

export function askForAccess(): Promise<boolean> {
  return permissions.request({ origins: WEB_URLS });
}
