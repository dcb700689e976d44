import { formatNumber } from '../../core/text/format';
import { sizeOfHistory, type Version } from '../../core/watch/history';
import { areDefault, withKeyUrls } from '../../core/watch/key-urls';
import type { ChangeEvent, SiteIssues, SiteRecords, Watch, WatchOptions } from '../../core/watch/records';
import { type CheckState, neverChecked, WATCH_LIMIT } from '../../core/watch/schedule';
import { noIssues, withMarks } from '../../core/watch/site-issues';
import { asWatched } from '../../core/watch/track';
import type { HistoryUpdate } from '../../core/watch/track-file';
import { announce } from '../changes';
import { changeChecks } from './checks';
import { listMarks } from './marks';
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

export async function listEvents(): Promise<ChangeEvent[]> {
  return (await userData()).getAll('events');
}

/** With the user's marks applied. */
export async function listIssues(): Promise<SiteIssues[]> {
  const [all, marks] = await Promise.all([(await userData()).getAll('issues'), listMarks()]);
  return all.map((site) => withMarks(site, marks));
}

/** Undefined for a site that is not watched. With `newest`, it has no events, and of the versions only that one. */
export async function readSite(
  origin: string,
  history: 'whole' | 'newest' = 'whole',
): Promise<SiteRecords | undefined> {
  const transaction = (await userData()).transaction(USER_STORES);
  const watch = await transaction.objectStore('watches').get(origin);
  if (!watch) return undefined;
  const stored = transaction.objectStore('versions');
  const newestOnly = (): Promise<Version[]> =>
    stored.openCursor(historyOf(origin), 'prev').then((cursor) => (cursor ? [cursor.value] : []));
  const [check = neverChecked(origin), issues = noIssues(origin), keyUrls, siteMarks, versions, events] =
    await Promise.all([
      transaction.objectStore('checks').get(origin),
      transaction.objectStore('issues').get(origin),
      transaction.objectStore('keyUrls').get(origin),
      transaction.objectStore('marks').getAll(),
      history === 'whole' ? stored.getAll(historyOf(origin)) : newestOnly(),
      history === 'whole' ? transaction.objectStore('events').getAll(historyOf(origin)) : [],
    ]);
  const marks = siteMarks.flatMap((site) => site.marks);
  const watched = asWatched(watch, keyUrls?.urls ?? [], issues, marks);
  return { watch, check, versions, events, keyUrls: keyUrls?.urls, marks, ...watched };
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

export interface SiteUpdate {
  history?: HistoryUpdate;
  issues?: SiteIssues;
  check?: Partial<CheckState>;
  unseenChangeAt?: number;
}

/** One transaction, so that a stop midway neither loses an alert nor repeats one. */
export async function updateSite(origin: string, update: SiteUpdate): Promise<void> {
  const { history, issues, check, unseenChangeAt } = update;
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const store = transaction.objectStore.bind(transaction);
  // The user may have stopped watching, asked for a check, or set key URLs while the update was worked out.
  const [watch, stored = neverChecked(origin)] = await Promise.all([
    store('watches').get(origin),
    store('checks').get(origin),
  ]);
  if (!watch) return;
  const { version, event, surplus, defaultKeyUrls, historyBytes = stored.historyBytes } = history ?? {};
  const urls = defaultKeyUrls && withKeyUrls(defaultKeyUrls, (await store('keyUrls').get(origin))?.urls ?? []);
  await Promise.all([
    urls && store('keyUrls').put({ origin, urls }),
    version && store('versions').put(version),
    event && store('events').put(event),
    ...(surplus?.versions ?? []).map(({ firstSeen }) => store('versions').delete([origin, firstSeen])),
    ...(surplus?.events ?? []).map(({ at }) => store('events').delete([origin, at])),
    issues && store('issues').put(issues),
    (check || history) && store('checks').put({ ...stored, historyBytes, ...check }),
    unseenChangeAt !== undefined && store('watches').put({ ...watch, unseenChangeAt }),
    transaction.done,
  ]);
  announce({ topic: 'site', key: origin });
}

/** Gives how many of the sites were new. Those that are watched already get their label too. It throws past the limit. */
export async function startWatching(origins: readonly string[], labels?: ReadonlyMap<string, string>): Promise<number> {
  const transaction = (await userData()).transaction(['watches', 'checks'], 'readwrite');
  const watches = transaction.objectStore('watches');
  const watched = new Map((await watches.getAll()).map((watch) => [watch.origin, watch]));
  const added = origins.filter((origin) => !watched.has(origin));
  if (watched.size + added.length > WATCH_LIMIT)
    throw new Error(`${formatNumber(WATCH_LIMIT)} watched sites is the limit, so none was added.`);
  const watchOf = (origin: string): Watch => ({
    ...(watched.get(origin) ?? { origin, unseenChangeAt: 0 }),
    ...(labels?.has(origin) && { label: labels.get(origin) }),
  });
  await Promise.all([
    ...origins.map((origin) => watches.put(watchOf(origin))),
    ...added.map((origin) => transaction.objectStore('checks').put({ ...neverChecked(origin), isWanted: true })),
    transaction.done,
  ]);
  announce({ topic: 'site' });
  return added.length;
}

export async function setWatchOptions(origins: readonly string[], options: WatchOptions): Promise<void> {
  const { store, done } = (await userData()).transaction('watches', 'readwrite');
  async function change(origin: string): Promise<unknown> {
    const watch = await store.get(origin);
    return watch && store.put({ ...watch, ...options });
  }
  await Promise.all([...origins.map(change), done]);
  await changeChecks(origins, 'skipsPages' in options ? { isJudged: false } : {});
}

/** The site's draft stays, and so do its key URLs unless they are just the default. */
export async function stopWatching(origin: string): Promise<void> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const keyUrls = transaction.objectStore('keyUrls');
  const isDefault = areDefault((await keyUrls.get(origin))?.urls ?? []);
  await Promise.all([
    isDefault && keyUrls.delete(origin),
    ...(['watches', 'checks', 'issues'] as const).map((name) => transaction.objectStore(name).delete(origin)),
    ...(['versions', 'events'] as const).map((name) => transaction.objectStore(name).delete(historyOf(origin))),
    transaction.done,
  ]);
  announce({ topic: 'site', key: origin });
}
