import type { KeyUrl, SiteKeyUrls } from '../../core/watch/key-urls';
import { announce } from '../changes';
import { changeChecks } from './checks';
import { userData } from './user-data';

/** Undefined for a site that has never had any. */
export async function readKeyUrls(origin: string): Promise<KeyUrl[] | undefined> {
  return (await (await userData()).get('keyUrls', origin))?.urls;
}

export async function listKeyUrls(): Promise<SiteKeyUrls[]> {
  return (await userData()).getAll('keyUrls');
}

/** In one transaction, so that two views lose none of each other's. `initial` is what a site without any starts from. */
export async function changeKeyUrls(
  origin: string,
  initial: KeyUrl[],
  change: (urls: KeyUrl[]) => KeyUrl[],
): Promise<void> {
  const { store, done } = (await userData()).transaction('keyUrls', 'readwrite');
  const urls = change((await store.get(origin))?.urls ?? initial);
  await Promise.all([store.put({ origin, urls }), done]);
  // A new key URL is due at once, or an issue that came before the next round would pass for an old one.
  await changeChecks([origin], { isJudged: false });
}

export async function deleteKeyUrls(origin: string): Promise<void> {
  await (await userData()).delete('keyUrls', origin);
  announce({ topic: 'site', key: origin });
}
