// What is kept in memory until the browser quits.
import { storage } from 'webextension-polyfill';
import type { Change } from '../changes';
import { inPrivateWindow } from '../environment';

export async function readSession<Value>(key: string): Promise<Value | undefined> {
  return (await storage.session.get(key))[key] as Value | undefined;
}

const SITE_PREFIXES = { all: 'site:', private: 'site:private:' };

/** For what is kept of a site, and must not reach the disk. Private windows have keys of their own. */
export function siteKey(kind: 'own-copy' | 'audit' | 'back-off', origin: string): string {
  return `${SITE_PREFIXES[inPrivateWindow ? 'private' : 'all']}${kind}:${origin}`;
}

export const tabKey = (tabId: number): string => `tab:${tabId}`;

/** What it means for this window that a key has changed. */
export function changeOf(key: string): Change | undefined {
  if (key.startsWith('tab:')) return { topic: 'tab', key: Number(key.slice('tab:'.length)) };
  const topic = (['own-copy', 'audit'] as const).find((kind) => key.startsWith(siteKey(kind, '')));
  return topic && { topic, key: key.slice(siteKey(topic, '').length) };
}

export async function forgetSiteKeys(which: keyof typeof SITE_PREFIXES): Promise<void> {
  const keys = Object.keys(await storage.session.get(null));
  await storage.session.remove(keys.filter((key) => key.startsWith(SITE_PREFIXES[which])));
}

/** The popup's last tab. */
export const readPopupTab = (): Promise<unknown> => readSession('popup-tab');
export const savePopupTab = (tab: string): Promise<void> => storage.session.set({ 'popup-tab': tab });
