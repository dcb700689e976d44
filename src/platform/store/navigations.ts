import browser from 'webextension-polyfill';
import type { Navigation } from '../../core/indexing/facts';

/** Going back brings no new response, so a tab's last few are kept. */
const KEPT_PER_TAB = 12;

const keyOf = (tabId: number): string => `navigations:${tabId}`;

async function navigationsOf(tabId: number): Promise<Navigation[]> {
  const stored = await browser.storage.session.get(keyOf(tabId));
  return (stored[keyOf(tabId)] as Navigation[] | undefined) ?? [];
}

export async function readNavigation(tabId: number, url: string): Promise<Navigation | undefined> {
  return (await navigationsOf(tabId)).find((navigation) => navigation.url === url);
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Writes wait their turn, since each reads what the last one left. */
function inTurn(tabId: number, write: () => Promise<void>): Promise<unknown> {
  // When storage is full, "headers not seen" is better than an earlier visit's headers.
  lastWrite = lastWrite.then(write).catch(() => browser.storage.session.remove(keyOf(tabId)));
  return lastWrite;
}

export function writeNavigation(tabId: number, navigation: Navigation): Promise<unknown> {
  return inTurn(tabId, async () => {
    const others = (await navigationsOf(tabId)).filter(({ url }) => url !== navigation.url);
    await browser.storage.session.set({ [keyOf(tabId)]: [navigation, ...others].slice(0, KEPT_PER_TAB) });
  });
}

export function forgetNavigations(tabId: number): Promise<unknown> {
  return inTurn(tabId, () => browser.storage.session.remove(keyOf(tabId)));
}
