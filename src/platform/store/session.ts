import { storage } from 'webextension-polyfill';
import { inPrivateWindow } from '../environment';

export function onSessionChanged(key: string, listener: () => void): () => void {
  const relay = (changes: object): void => {
    if (key in changes) listener();
  };
  storage.session.onChanged.addListener(relay);
  return () => storage.session.onChanged.removeListener(relay);
}

const SITE_PREFIXES = { all: 'site:', private: 'site:private:' };

/** For what the user brought or made for a site, and must not reach the disk. Private windows have keys of their own. */
export function siteKey(kind: 'own-copy' | 'audit', origin: string): string {
  return `${SITE_PREFIXES[inPrivateWindow ? 'private' : 'all']}${kind}:${origin}`;
}

export async function forgetSiteKeys(which: keyof typeof SITE_PREFIXES): Promise<void> {
  const keys = Object.keys(await storage.session.get(null));
  await storage.session.remove(keys.filter((key) => key.startsWith(SITE_PREFIXES[which])));
}
