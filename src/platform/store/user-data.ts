import type { DBSchema } from 'idb';
import type { Draft, Version, Watch } from '../../core/history';
import { FORMAT_VERSION } from '../../core/settings';
import { lazyDatabase } from './database';

interface UserSchema extends DBSchema {
  watches: { key: string; value: Watch };
  versions: { key: [origin: string, firstSeen: number]; value: Version };
  drafts: { key: string; value: Draft };
}

export const USER_STORES = ['watches', 'versions', 'drafts'] as const;

/** Apart from the cache, which may be deleted whole at any time. */
export const userData = lazyDatabase<UserSchema>('user-data', FORMAT_VERSION, (created) => {
  created.createObjectStore('watches', { keyPath: 'origin' });
  created.createObjectStore('versions', { keyPath: ['origin', 'firstSeen'] });
  created.createObjectStore('drafts', { keyPath: 'origin' });
});

export function versionsOf(origin: string): IDBKeyRange {
  return IDBKeyRange.bound([origin, 0], [origin, Number.POSITIVE_INFINITY]);
}
