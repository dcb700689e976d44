// The popup's last tab, in memory until the browser quits.
import { storage } from 'webextension-polyfill';

const KEY = 'popup-tab';

export async function readPopupTab(): Promise<unknown> {
  return (await storage.session.get(KEY))[KEY];
}

export function savePopupTab(tab: string): Promise<void> {
  return storage.session.set({ [KEY]: tab });
}
