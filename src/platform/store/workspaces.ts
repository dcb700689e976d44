import type { DBSchema } from 'idb';
import { getOrInsertComputed } from '../../core/get-or-insert';
import { WORKSPACES_LIMIT_BYTES } from '../../core/input-limits';
import { NO_SITE, type SourceRecord, type WorkspaceStore } from '../../core/list/workspace';
import type { PageRecord } from '../../core/page/stored-page';
import { type Format2Query, upgradeQuery } from '../../core/stored/upgrade-query';
import { announce } from '../changes';
import { lazyDatabase, type Migration } from './database';

interface WorkspaceSchema extends DBSchema {
  settings: {
    key: [site: string, name: string];
    value: { site: string; name: string; value: unknown };
    indexes: { site: string };
  };
  sources: { key: string; value: SourceRecord; indexes: { site: string } };
  contents: { key: string; value: Blob };
  pages: { key: [site: string, url: string]; value: PageRecord & { site: string } };
}

const STORES = ['settings', 'sources', 'contents', 'pages'] as const;
/** The board shows a part of each workspace too. */
const TOPICS = ['workspace', 'pages', 'site'] as const;

/** Append to this list. A released step is never edited. */
const MIGRATIONS: Migration<WorkspaceSchema>[] = [
  function createFormat1(database) {
    database.createObjectStore('settings', { keyPath: ['site', 'name'] }).createIndex('site', 'site');
    database.createObjectStore('sources', { keyPath: 'id' }).createIndex('site', 'site');
    database.createObjectStore('contents');
  },
  function addPages(database) {
    database.createObjectStore('pages', { keyPath: ['site', 'url'] });
  },
  async function createFormat3(_database, transaction) {
    for await (const cursor of transaction.objectStore('settings')) {
      const { name, value } = cursor.value;
      if (name === 'query') await cursor.update({ ...cursor.value, value: upgradeQuery(value as Format2Query) });
    }
    // This transaction cannot wait for a Blob to be read, so each source is rewritten when it is next opened.
    const sources = transaction.objectStore('sources');
    for (const record of await sources.getAll())
      if (record.kind === 'table' || record.kind === 'log') await sources.put({ ...record, needsUpgrade: true });
  },
];

/** An array sorts after every string. */
const pagesOf = (site: string): IDBKeyRange => IDBKeyRange.bound([site], [site, []]);

export const workspaceDatabase = lazyDatabase<WorkspaceSchema>('workspaces', MIGRATIONS);

/** Where `contents` holds a site's list digest. No source has such an id. */
export const digestKey = (site: string): string => `digest ${site}`;
/** The same for the bots that its logs show to be refused. */
export const refusalsKey = (site: string): string => `refusals ${site}`;

export const databaseStore: WorkspaceStore = {
  isKeptInTab: false,

  async read(site) {
    const opened = await workspaceDatabase();
    const [settings, sources] = await Promise.all([
      opened.getAllFromIndex('settings', 'site', site),
      opened.getAllFromIndex('sources', 'site', site),
    ]);
    return { settings: Object.fromEntries(settings.map(({ name, value }) => [name, value])), sources };
  },

  async recentSites() {
    const opened = await workspaceDatabase();
    const [settings, sources] = await Promise.all([opened.getAll('settings'), opened.getAll('sources')]);
    const uses = [
      ...settings.filter(({ name }) => name === 'openedAt').map(({ site, value }) => ({ site, at: value as number })),
      ...sources.map(({ site, addedAt }) => ({ site, at: addedAt })),
    ];
    return [...new Set(uses.sort((a, b) => b.at - a.at).map(({ site }) => site))].filter((site) => site !== NO_SITE);
  },

  async saveSettings(site, changes) {
    const transaction = (await workspaceDatabase()).transaction('settings', 'readwrite');
    const writes = Object.entries(changes).map(([name, value]) =>
      value === undefined ? transaction.store.delete([site, name]) : transaction.store.put({ site, name, value }),
    );
    // Committing now, not when the page next idles, keeps the last keystroke of a tab that is closing.
    transaction.commit();
    await Promise.all([...writes, transaction.done]);
  },

  async saveSource(record) {
    await (await workspaceDatabase()).put('sources', record);
  },

  async addSource(record, content) {
    const transaction = (await workspaceDatabase()).transaction(['sources', 'contents'], 'readwrite');
    const sources = transaction.objectStore('sources');
    const used = (await sources.getAll()).reduce((sum, { bytes }) => sum + bytes, 0);
    const fits = used + content.size <= WORKSPACES_LIMIT_BYTES;
    await Promise.all([
      sources.put({ ...record, bytes: fits ? content.size : 0 }),
      fits && transaction.objectStore('contents').put(content, record.id),
      transaction.done,
    ]);
    return fits;
  },

  readContent: async (id) => (await workspaceDatabase()).get('contents', id),

  async saveUpgraded(id, { kind, content }) {
    const transaction = (await workspaceDatabase()).transaction(['sources', 'contents'], 'readwrite');
    const sources = transaction.objectStore('sources');
    const stored = await sources.get(id);
    if (!stored) return;
    const { needsUpgrade: _, ...record } = stored;
    await Promise.all([
      transaction.objectStore('contents').put(content, id),
      sources.put({ ...record, kind, bytes: content.size }),
      transaction.done,
    ]);
  },

  async deleteSource(id) {
    const transaction = (await workspaceDatabase()).transaction(['sources', 'contents'], 'readwrite');
    await Promise.all([
      transaction.objectStore('sources').delete(id),
      transaction.objectStore('contents').delete(id),
      transaction.done,
    ]);
  },

  readPages: async (site) => (await workspaceDatabase()).getAll('pages', pagesOf(site)),

  async savePages(site, pages) {
    const transaction = (await workspaceDatabase()).transaction('pages', 'readwrite');
    await Promise.all([...pages.map((page) => transaction.store.put({ ...page, site })), transaction.done]);
  },

  deletePages: async (site) => (await workspaceDatabase()).delete('pages', pagesOf(site)),
};

export interface WorkspaceUsage {
  site: string;
  sources: number;
  bytes: number;
}

/** The largest first. */
export async function workspaceUsage(): Promise<WorkspaceUsage[]> {
  const opened = await workspaceDatabase();
  const usage = new Map<string, WorkspaceUsage>();
  const usageOf = (site: string): WorkspaceUsage =>
    getOrInsertComputed(usage, site, () => ({ site, sources: 0, bytes: 0 }));
  for (const { site, value } of await opened.getAll('settings'))
    usageOf(site).bytes += new Blob([JSON.stringify(value)]).size;
  for (const { site, bytes } of await opened.getAll('sources')) {
    usageOf(site).sources++;
    usageOf(site).bytes += bytes;
  }
  for (const { site, json } of await opened.getAll('pages')) usageOf(site).bytes += json.length;
  return [...usage.values()].sort((a, b) => b.bytes - a.bytes);
}

export async function deleteWorkspace(site: string): Promise<void> {
  const { settings, sources } = await databaseStore.read(site);
  await databaseStore.saveSettings(site, Object.fromEntries(Object.keys(settings).map((name) => [name, undefined])));
  await Promise.all(sources.map(({ id }) => databaseStore.deleteSource(id)));
  await databaseStore.deletePages(site);
  for (const key of [digestKey(site), refusalsKey(site)]) await (await workspaceDatabase()).delete('contents', key);
  for (const topic of TOPICS) announce({ topic, key: site });
}

export async function clearWorkspaces(): Promise<void> {
  const transaction = (await workspaceDatabase()).transaction(STORES, 'readwrite');
  await Promise.all([...STORES.map((name) => transaction.objectStore(name).clear()), transaction.done]);
  for (const topic of TOPICS) announce({ topic });
}
