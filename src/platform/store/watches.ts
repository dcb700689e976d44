import { formatNumber } from '../../core/text/format';
import { afterClockSetBack } from '../../core/watch/clock-correction';
import { seenUpTo } from '../../core/watch/events';
import { sizeOfHistory, type Version, type Watch, type WatchOptions } from '../../core/watch/history';
import { areDefault, withKeyUrls } from '../../core/watch/key-urls';
import type { SiteRecords, SiteUpdate } from '../../core/watch/record-fetch';
import { neverChecked, WATCH_LIMIT } from '../../core/watch/schedule';
import { announce } from '../changes';
import { addEvents } from './events';
import type { UserTransaction } from './user-data';
import { historyOf, USER_STORES, userData } from './user-data';

export async function listWatches(): Promise<Watch[]> {
  return (await userData()).getAll('watches');
}

export async function countVersions(origin: string): Promise<number> {
  return (await userData()).count('versions', historyOf(origin));
}

export async function newestVersion(origin: string): Promise<Version | undefined> {
  return (await (await userData()).transaction('versions').store.openCursor(historyOf(origin), 'prev'))?.value;
}

/** When each site's newest version was first seen. It reads no file. */
export async function newestVersionTimes(): Promise<Map<string, number>> {
  return new Map(await (await userData()).getAllKeys('versions'));
}

/** When each site's oldest kept version was first seen. */
export async function oldestVersionTimes(): Promise<Map<string, number>> {
  return new Map((await (await userData()).getAllKeys('versions')).reverse());
}

const allVersions = (transaction: UserTransaction, origin: string): Promise<Version[]> =>
  transaction.objectStore('versions').getAll(historyOf(origin));

/** The last file, and the trouble since. */
async function recentVersions(transaction: UserTransaction, origin: string): Promise<Version[]> {
  const versions: Version[] = [];
  for await (const { value } of transaction.objectStore('versions').iterate(historyOf(origin), 'prev')) {
    versions.unshift(value);
    if (value.status === 'file') break;
  }
  return versions;
}

async function siteIn(
  transaction: UserTransaction,
  origin: string,
  readVersions = allVersions,
): Promise<SiteRecords | undefined> {
  const watch = await transaction.objectStore('watches').get(origin);
  if (!watch) return undefined;
  const [check = neverChecked(origin), versions, events, keyUrls] = await Promise.all([
    transaction.objectStore('checks').get(origin),
    readVersions(transaction, origin),
    transaction.objectStore('events').getAll(historyOf(origin)),
    transaction.objectStore('keyUrls').get(origin),
  ]);
  return { watch, check, versions, events, keyUrls: keyUrls?.urls };
}

/** Undefined for a site that is not watched. Versions and events are oldest first. */
export async function readSite(origin: string): Promise<SiteRecords | undefined> {
  return siteIn((await userData()).transaction(USER_STORES), origin);
}

/** As `readSite`, with only the versions from the last file on. */
export async function readRecent(origin: string): Promise<SiteRecords | undefined> {
  return siteIn((await userData()).transaction(USER_STORES), origin, recentVersions);
}

/** It reads the versions only of a site that has had no check since its history came. */
export async function historyUsage(): Promise<{ versions: number; bytes: number }> {
  const database = await userData();
  const [keys, checks] = await Promise.all([database.getAllKeys('versions'), database.getAll('checks')]);
  const known = new Map(checks.map(({ origin, historyBytes }) => [origin, historyBytes]));
  let bytes = 0;
  for (const origin of new Set(keys.map(([site]) => site)))
    bytes += known.get(origin) ?? sizeOfHistory(await database.getAll('versions', historyOf(origin)));
  return { versions: keys.length, bytes };
}

/** Stores a site's records as they are after the clock was set back, and gives them. */
export async function correctTimes(origin: string, now: number): Promise<SiteRecords | undefined> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const stored = await siteIn(transaction, origin);
  if (!stored) return undefined;
  const site = afterClockSetBack(stored, now);
  const versions = transaction.objectStore('versions');
  const events = transaction.objectStore('events');
  await Promise.all([
    versions.delete(historyOf(origin)),
    events.delete(historyOf(origin)),
    ...site.versions.map((version) => versions.put(version)),
    ...site.events.map((event) => events.put(event)),
    transaction.objectStore('watches').put(site.watch),
    transaction.objectStore('checks').put(site.check),
    transaction.done,
  ]);
  return site;
}

/** One transaction, so a stop midway loses nothing: the fetch is then simply made again. */
export async function writeUpdate(update: SiteUpdate): Promise<void> {
  const { origin } = update.check;
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const versions = transaction.objectStore('versions');
  const keyUrls = transaction.objectStore('keyUrls');
  const checks = transaction.objectStore('checks');
  // The user may have stopped watching, looked, or set key URLs while the update was worked out.
  const watch = await transaction.objectStore('watches').get(origin);
  if (!watch) return;
  const hasPending = (await checks.get(origin))?.hasPending;
  const urls = update.defaultKeyUrls && withKeyUrls(update.defaultKeyUrls, (await keyUrls.get(origin))?.urls ?? []);
  await Promise.all([
    urls && keyUrls.put({ origin, urls }),
    checks.put({ ...update.check, hasPending }),
    versions.put(update.version),
    ...update.surplus.map(({ firstSeen }) => versions.delete([origin, firstSeen])),
    addEvents(transaction, watch, update.events),
    transaction.done,
  ]);
  announce({ topic: 'site', key: origin });
}

/** Gives how many of the sites were new. It throws past the limit. */
export async function startWatching(origins: readonly string[], labels?: ReadonlyMap<string, string>): Promise<number> {
  const transaction = (await userData()).transaction(['watches', 'checks'], 'readwrite');
  const watched = new Set(await transaction.objectStore('watches').getAllKeys());
  const added = origins.filter((origin) => !watched.has(origin));
  if (watched.size + added.length > WATCH_LIMIT)
    throw new Error(`${formatNumber(WATCH_LIMIT)} watched sites is the limit, so none was added.`);
  await Promise.all([
    ...added.map((origin) =>
      transaction
        .objectStore('watches')
        .put({ origin, unseenChangeAt: 0, ...(labels?.has(origin) && { label: labels.get(origin) }) }),
    ),
    ...added.map((origin) => transaction.objectStore('checks').put({ ...neverChecked(origin), isWanted: true })),
    transaction.done,
  ]);
  announce({ topic: 'site' });
  return added.length;
}

/** What was known of pages that are no longer watched is forgotten, since it would go stale. */
export async function setWatchOptions(origins: readonly string[], options: WatchOptions): Promise<void> {
  const transaction = (await userData()).transaction(['watches', 'pages'], 'readwrite');
  const watches = transaction.objectStore('watches');
  async function change(origin: string): Promise<unknown> {
    const watch = await watches.get(origin);
    if (options.skipsPages) await transaction.objectStore('pages').delete(origin);
    return watch && watches.put({ ...watch, ...options });
  }
  await Promise.all([...origins.map(change), transaction.done]);
  announce({ topic: 'site' });
}

/** The site's draft stays, and so do its key URLs unless they are just the default. */
export async function stopWatching(origin: string): Promise<void> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const keyUrls = transaction.objectStore('keyUrls');
  const isDefault = areDefault((await keyUrls.get(origin))?.urls ?? []);
  await Promise.all([
    isDefault && keyUrls.delete(origin),
    ...(['watches', 'checks', 'pages'] as const).map((name) => transaction.objectStore(name).delete(origin)),
    ...(['versions', 'events'] as const).map((name) => transaction.objectStore(name).delete(historyOf(origin))),
    transaction.done,
  ]);
  announce({ topic: 'site', key: origin });
}

export async function markSeen(origin: string, upTo: number): Promise<void> {
  const transaction = (await userData()).transaction(['watches', 'events'], 'readwrite');
  const watch = await transaction.objectStore('watches').get(origin);
  const next = watch && seenUpTo(watch, await transaction.objectStore('events').getAll(historyOf(origin)), upTo);
  if (!next || next === watch) return;
  await Promise.all([transaction.objectStore('watches').put(next), transaction.done]);
  announce({ topic: 'site', key: origin });
}
