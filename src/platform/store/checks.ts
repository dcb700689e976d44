// Where the checking of each watched site stands, and the key URLs that it goes by.

import type { KeyUrl, SiteKeyUrls } from '../../core/watch/key-urls';
import { type CheckState, neverChecked } from '../../core/watch/schedule';
import { announce } from '../changes';
import { userData } from './user-data';

/** One for each watched site. */
export async function listChecks(): Promise<CheckState[]> {
  const transaction = (await userData()).transaction(['watches', 'checks']);
  const [origins, checks] = await Promise.all([
    transaction.objectStore('watches').getAllKeys(),
    transaction.objectStore('checks').getAll(),
  ]);
  const byOrigin = new Map(checks.map((check) => [check.origin, check]));
  return origins.map((origin) => byOrigin.get(origin) ?? neverChecked(origin));
}

/** Sites that are not watched are left out. */
export async function changeChecks(origins: readonly string[], changes: Partial<CheckState>): Promise<void> {
  const transaction = (await userData()).transaction(['watches', 'checks'], 'readwrite');
  const checks = transaction.objectStore('checks');
  async function change(origin: string): Promise<unknown> {
    if (!(await transaction.objectStore('watches').getKey(origin))) return;
    return checks.put({ ...((await checks.get(origin)) ?? neverChecked(origin)), ...changes });
  }
  await Promise.all([...origins.map(change), transaction.done]);
  announce({ topic: 'site', key: origins.length === 1 ? origins[0] : undefined });
}

export async function readCheck(origin: string): Promise<CheckState | undefined> {
  return (await userData()).get('checks', origin);
}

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
