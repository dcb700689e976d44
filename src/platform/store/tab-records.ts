import pLimit from 'p-limit';
import { storage } from 'webextension-polyfill';
import type { Navigation, Preview, ServedPage } from '../../core/page/indexing/facts';
import type { Departure, TabRecord } from '../../core/page/indexing/visit';
import { readSession, tabKey } from './session';

/** Going back brings no new response, so a tab's last few are kept. */
const KEPT_PER_TAB = 12;

/** Only the worker writes, so it need not ask the browser for its own words while a page loads. */
const written = new Map<number, TabRecord>();

export async function readTabRecord(tabId: number): Promise<TabRecord> {
  return written.get(tabId) ?? (await readSession<TabRecord>(tabKey(tabId))) ?? { navigations: [] };
}

function remove(tabId: number): Promise<void> {
  written.delete(tabId);
  return storage.session.remove(tabKey(tabId));
}

const queue = pLimit(1);

/** Writes wait their turn, since each reads what the last one left. */
function inTurn(tabId: number, write: () => Promise<void>): Promise<unknown> {
  // When storage is full, "headers not seen" is better than an earlier visit's headers.
  return queue(() => write().catch(() => remove(tabId)));
}

function change(tabId: number, changed: (record: TabRecord) => TabRecord): Promise<unknown> {
  return inTurn(tabId, async () => {
    const record = changed(await readTabRecord(tabId));
    written.set(tabId, record);
    await storage.session.set({ [tabKey(tabId)]: record });
  });
}

export function writeNavigation(tabId: number, navigation: Navigation): Promise<unknown> {
  return change(tabId, (record) => ({
    ...record,
    navigations: [navigation, ...record.navigations].slice(0, KEPT_PER_TAB),
  }));
}

export function writeDeparture(tabId: number, departure: Departure): Promise<unknown> {
  return change(tabId, (record) => ({
    ...record,
    departures: [departure, ...(record.departures ?? [])].slice(0, KEPT_PER_TAB),
  }));
}

/** Gives true once for a visit that began at `since`, to whoever may then request its page unasked. */
export async function claimRequest(tabId: number, url: string, since: number): Promise<boolean> {
  let isFirst = false;
  await change(tabId, (record) => {
    isFirst = record.asked?.url !== url || record.asked.at < since;
    return isFirst ? { ...record, asked: { url, at: Date.now() } } : record;
  });
  return isFirst;
}

export function writeServed(tabId: number, served: ServedPage): Promise<unknown> {
  return change(tabId, (record) => ({ ...record, served }));
}

export function writePreview(tabId: number, preview: Preview | undefined): Promise<unknown> {
  return change(tabId, (record) => ({ ...record, preview }));
}

export function forgetTab(tabId: number): Promise<unknown> {
  return inTurn(tabId, () => remove(tabId));
}
