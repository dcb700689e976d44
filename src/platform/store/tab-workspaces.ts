import type { SourceRecord, WorkspaceStore } from '../../core/list/workspace';
import type { PageRecord } from '../../core/page/stored-page';
import { inPrivateWindow, isFirefox } from '../environment';

/** Chromium holds a private window's database in memory. Firefox would write it to disk. */
export const isKeptInTab: boolean = inPrivateWindow && isFirefox;

/** Browsers give a tab about five million characters, and base64 takes four for three bytes. */
const LARGEST_CONTENT_BYTES = 4_000_000;
/** Leaves room for sources and settings. */
const MOST_PAGE_CHARACTERS = 1_500_000;

const pagesOf = (site: string): PageRecord[] => JSON.parse(sessionStorage.getItem(`pages ${site}`) ?? '[]');
const settingsOf = (site: string) => JSON.parse(sessionStorage.getItem(`settings ${site}`) ?? '{}');
const saveRecord = (record: SourceRecord): void =>
  sessionStorage.setItem(`source ${record.id}`, JSON.stringify(record));

async function saveContent(id: string, content: Blob): Promise<boolean> {
  if (content.size > LARGEST_CONTENT_BYTES) return false;
  try {
    sessionStorage.setItem(`content ${id}`, new Uint8Array(await content.arrayBuffer()).toBase64());
    return true;
  } catch (error) {
    if ((error as DOMException).name === 'QuotaExceededError') return false;
    throw error;
  }
}

/** In the tab's session storage, which a private window holds in memory. It outlasts a reload, and ends with the tab. */
export const tabStore: WorkspaceStore = {
  isKeptInTab: true,
  async read(site) {
    const records = Object.keys(sessionStorage)
      .filter((key) => key.startsWith('source '))
      .map((key): SourceRecord => JSON.parse(sessionStorage.getItem(key)!));
    return { settings: settingsOf(site), sources: records.filter((record) => record.site === site) };
  },
  // A private tab keeps no history of sites.
  recentSites: async () => [],
  saveSettings: async (site, changes) =>
    sessionStorage.setItem(`settings ${site}`, JSON.stringify({ ...settingsOf(site), ...changes })),
  saveSource: async (record) => saveRecord(record),
  async addSource(record, content) {
    const fits = await saveContent(record.id, content);
    saveRecord({ ...record, bytes: fits ? content.size : 0 });
    return fits;
  },
  async readContent(id) {
    const saved = sessionStorage.getItem(`content ${id}`);
    return saved === null ? undefined : new Blob([Uint8Array.fromBase64(saved)]);
  },
  // No migration runs here, so no source waits for an upgrade.
  async saveUpgraded() {},
  async deleteSource(id) {
    for (const key of [`source ${id}`, `content ${id}`]) sessionStorage.removeItem(key);
  },
  readPages: async (site) => pagesOf(site),
  async savePages(site, pages) {
    const byUrl = new Map([...pagesOf(site), ...pages].map((page) => [page.url, page]));
    const text = JSON.stringify([...byUrl.values()]);
    if (text.length > MOST_PAGE_CHARACTERS)
      throw new Error('A private tab has room for about 2,500 pages, so a reload will lose the rest.');
    sessionStorage.setItem(`pages ${site}`, text);
  },
  deletePages: async (site) => sessionStorage.removeItem(`pages ${site}`),
};
