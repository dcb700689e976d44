import type { DBSchema, IDBPTransaction } from 'idb';
import type { Draft } from '../../core/draft/handover/draft';
import type { SiteMarks } from '../../core/issues/intended';
import type { SiteAudits } from '../../core/stored/audit-record';
import type { Format3Audits } from '../../core/stored/format-3-audits';
import { EXPORTED_STORES } from '../../core/stored/stores';
import { upgradeDraft } from '../../core/stored/upgrade-draft';
import { type Format2History, upgradeHistory } from '../../core/stored/upgrade-history';
import { upgradeAudits, upgradeMarks } from '../../core/stored/upgrade-issues';
import { upgradeKeyPages, upgradePages } from '../../core/stored/upgrade-pages';
import type { SiteEvent } from '../../core/watch/events';
import type { Version, Watch } from '../../core/watch/history';
import type { SitePages } from '../../core/watch/key-pages';
import type { SiteKeyUrls } from '../../core/watch/key-urls';
import type { CheckState } from '../../core/watch/schedule';
import type { Migration } from './database';
import { lazyDatabase } from './database';

export interface UserSchema extends DBSchema {
  watches: { key: string; value: Watch };
  versions: { key: [origin: string, firstSeen: number]; value: Version };
  drafts: { key: string; value: Draft };
  events: { key: [origin: string, at: number]; value: SiteEvent };
  keyUrls: { key: string; value: SiteKeyUrls };
  audits: { key: string; value: SiteAudits };
  marks: { key: string; value: SiteMarks };
  pages: { key: string; value: SitePages };
  checks: { key: string; value: CheckState };
}

export const USER_STORES = [...EXPORTED_STORES, 'checks'] as const;

export type UserTransaction = IDBPTransaction<UserSchema, typeof USER_STORES, 'readonly' | 'readwrite'>;

/** Append to this list. A released step is never edited. */
const MIGRATIONS: Migration<UserSchema>[] = [
  function createFormat1(database) {
    database.createObjectStore('watches', { keyPath: 'origin' });
    database.createObjectStore('versions', { keyPath: ['origin', 'firstSeen'] });
    database.createObjectStore('drafts', { keyPath: 'origin' });
  },
  function addBackgroundChecks(database) {
    database.createObjectStore('events', { keyPath: ['origin', 'at'] });
    database.createObjectStore('keyUrls', { keyPath: 'origin' });
    database.createObjectStore('checks', { keyPath: 'origin' });
  },
  async function createFormat3(database, transaction) {
    database.createObjectStore('marks', { keyPath: 'origin' });
    database.createObjectStore('pages', { keyPath: 'origin' });
    database.createObjectStore('audits', { keyPath: 'origin' });
    const checks = transaction.objectStore('checks');
    const versions = transaction.objectStore('versions');
    const events = transaction.objectStore('events');
    const stored: (CheckState & { failingSince?: number; hasUntold?: boolean })[] = await checks.getAll();
    await Promise.all(
      stored.map(({ failingSince: _, hasUntold, ...check }) => checks.put({ ...check, hasPending: hasUntold })),
    );
    const keys = [...(await versions.getAllKeys()), ...(await events.getAllKeys())];
    // One site at a time, since all the histories together may not fit in memory.
    for (const origin of new Set(keys.map(([site]) => site))) {
      const history = upgradeHistory({
        versions: await versions.getAll(historyOf(origin)),
        events: (await events.getAll(historyOf(origin))) as Format2History['events'],
      });
      await Promise.all([
        ...history.versions.map((version) => versions.put(version)),
        ...history.events.map((event) => events.put(event)),
      ]);
    }
  },
  async function createFormat4(_database, transaction) {
    for await (const cursor of transaction.objectStore('drafts')) await cursor.update(upgradeDraft(cursor.value));

    // The marks come first, since they are matched with the audits as those were.
    const audits = transaction.objectStore('audits');
    for await (const cursor of transaction.objectStore('marks')) {
      const old = (await audits.get(cursor.key)) as Format3Audits | undefined;
      await cursor.update({ ...cursor.value, marks: upgradeMarks(cursor.value.marks, old) });
    }
    for await (const cursor of audits) await cursor.update(upgradeAudits(cursor.value as unknown as Format3Audits));

    for await (const cursor of transaction.objectStore('pages'))
      await cursor.update({ ...cursor.value, pages: upgradeKeyPages(cursor.value.pages) });
    for await (const cursor of transaction.objectStore('events')) {
      const event = cursor.value;
      if (event.kind === 'pages')
        await cursor.update({ ...event, broken: upgradePages(event.broken), mended: upgradePages(event.mended) });
    }
  },
];

/** The cache is a separate database, so that it can be deleted whole at any time. */
export const userData = lazyDatabase<UserSchema>('user-data', MIGRATIONS);

/** A site's versions, or its events. */
export function historyOf(origin: string): IDBKeyRange {
  return IDBKeyRange.bound([origin, 0], [origin, Number.POSITIVE_INFINITY]);
}
