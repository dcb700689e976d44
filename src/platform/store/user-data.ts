import type { DBSchema, IDBPTransaction } from 'idb';
import type { Draft } from '../../core/draft/handover/draft';
import type { SiteMarks } from '../../core/issues/intended';
import type { SiteAudits } from '../../core/stored/audit-record';
import type { Format3Audits } from '../../core/stored/format-3-audits';
import type { Format3Event, Format3Pages } from '../../core/stored/format-3-history';
import { EXPORTED_STORES } from '../../core/stored/stores';
import { upgradeDraft } from '../../core/stored/upgrade-draft';
import { type Format2History, upgradeHistory } from '../../core/stored/upgrade-history';
import { upgradeAudits, upgradeMarks } from '../../core/stored/upgrade-issues';
import { upgradeWatching } from '../../core/stored/upgrade-watching';
import type { Version } from '../../core/watch/history';
import type { SiteKeyUrls } from '../../core/watch/key-urls';
import type { ChangeEvent, SiteIssues, Watch } from '../../core/watch/records';
import type { CheckState } from '../../core/watch/schedule';
import { lazyDatabase, type Migration } from './database';

export interface UserSchema extends DBSchema {
  watches: { key: string; value: Watch };
  versions: { key: [origin: string, firstSeen: number]; value: Version };
  drafts: { key: string; value: Draft };
  events: { key: [origin: string, at: number]; value: ChangeEvent };
  keyUrls: { key: string; value: SiteKeyUrls };
  audits: { key: string; value: SiteAudits };
  marks: { key: string; value: SiteMarks };
  issues: { key: string; value: SiteIssues };
  /** Only format 3 has it. */
  pages: { key: string; value: Format3Pages };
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
    const versions = transaction.objectStore('versions');
    const events = transaction.objectStore('events');
    const keys = [...(await versions.getAllKeys()), ...(await events.getAllKeys())];
    // One site at a time, since all the histories together may not fit in memory.
    for (const origin of new Set(keys.map(([site]) => site))) {
      const history = upgradeHistory({
        versions: await versions.getAll(historyOf(origin)),
        events: (await events.getAll(historyOf(origin))) as unknown as Format2History['events'],
      });
      await Promise.all([
        ...history.versions.map((version) => versions.put(version)),
        ...history.events.map((event) => events.put(event as unknown as ChangeEvent)),
      ]);
    }
  },
  async function createFormat4(database, transaction) {
    for await (const cursor of transaction.objectStore('drafts')) await cursor.update(upgradeDraft(cursor.value));

    // The marks come first, since they are matched with the audits as those were.
    const audits = transaction.objectStore('audits');
    for await (const cursor of transaction.objectStore('marks')) {
      const old = (await audits.get(cursor.key)) as Format3Audits | undefined;
      await cursor.update({ ...cursor.value, marks: upgradeMarks(cursor.value.marks, old) });
    }
    for await (const cursor of audits) await cursor.update(upgradeAudits(cursor.value as unknown as Format3Audits));

    const issues = database.createObjectStore('issues', { keyPath: 'origin' });
    const versions = transaction.objectStore('versions');
    const events = transaction.objectStore('events');
    for (const { origin, unseenChangeAt } of await transaction.objectStore('watches').getAll()) {
      const site = upgradeWatching({
        origin,
        unseenChangeAt,
        versions: await versions.getAll(historyOf(origin)),
        events: (await events.getAll(historyOf(origin))) as unknown as Format3Event[],
        pages: (await transaction.objectStore('pages').get(origin))?.pages ?? [],
      });
      await Promise.all([
        events.delete(historyOf(origin)),
        ...site.events.map((event) => events.put(event)),
        ...site.versions.map((version) => versions.put(version)),
        issues.put(site.issues),
      ]);
    }
    database.deleteObjectStore('pages');
    for await (const cursor of transaction.objectStore('checks')) {
      const { origin, checkedAt, historyBytes, validators } = cursor.value;
      await cursor.update({ origin, checkedAt, historyBytes, validators });
    }
  },
];

/** The cache is a separate database, so that it can be deleted whole at any time. */
export const userData = lazyDatabase<UserSchema>('user-data', MIGRATIONS);

/** A site's versions, or its events. */
export function historyOf(origin: string): IDBKeyRange {
  return IDBKeyRange.bound([origin, 0], [origin, Number.POSITIVE_INFINITY]);
}
