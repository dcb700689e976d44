import type { DBSchema, IDBPTransaction } from 'idb';
import type { OldAudits, OldEvent, OldPages } from '../../core/stored/old-formats';
import { EXPORTED_STORES, type UserRecords } from '../../core/stored/stores';
import { upgradeAudits, upgradeMarks } from '../../core/stored/upgrade-audits';
import { upgradeDraft } from '../../core/stored/upgrade-draft';
import { upgradeWatching } from '../../core/stored/upgrade-watching';
import type { CheckState } from '../../core/watch/schedule';
import { lazyDatabase, type Migration } from './database';

/** A version or an event is keyed by its site and its time, and any other record by its site. */
type ExportedStores = {
  [Name in keyof UserRecords]: {
    key: Name extends 'versions' | 'events' ? [origin: string, time: number] : string;
    value: UserRecords[Name][number];
  };
};

interface UserSchema extends DBSchema, ExportedStores {
  /** Only format 3 has it. */
  pages: { key: string; value: OldPages };
  checks: { key: string; value: CheckState };
}

export const USER_STORES = [...EXPORTED_STORES, 'checks'] as const;

export type UserTransaction = IDBPTransaction<UserSchema, typeof USER_STORES, 'readonly' | 'readwrite'>;

/** Append to this list. The step to format 4 rewrites the records of every earlier one. */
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
  function createFormat3(database) {
    for (const name of ['marks', 'pages', 'audits'] as const) database.createObjectStore(name, { keyPath: 'origin' });
  },
  async function createFormat4(database, transaction) {
    for await (const cursor of transaction.objectStore('drafts')) await cursor.update(upgradeDraft(cursor.value));

    // The marks come first, since they are matched with the audits as those were.
    const audits = transaction.objectStore('audits');
    for await (const cursor of transaction.objectStore('marks')) {
      const old = (await audits.get(cursor.key)) as OldAudits | undefined;
      await cursor.update({ ...cursor.value, marks: upgradeMarks(cursor.value.marks, old) });
    }
    for await (const cursor of audits) await cursor.update(upgradeAudits(cursor.value as unknown as OldAudits));

    const issues = database.createObjectStore('issues', { keyPath: 'origin' });
    const versions = transaction.objectStore('versions');
    const events = transaction.objectStore('events');
    // One site at a time, since all the histories together may not fit in memory.
    for (const { origin, unseenChangeAt } of await transaction.objectStore('watches').getAll()) {
      const site = upgradeWatching({
        origin,
        unseenChangeAt,
        versions: await versions.getAll(historyOf(origin)),
        events: (await events.getAll(historyOf(origin))) as unknown as OldEvent[],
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
