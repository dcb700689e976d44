import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

/** Opens on first use, and again after the browser or another version of the extension has closed it. */
export function lazyDatabase<Schema extends DBSchema>(
  name: string,
  version: number,
  create: (database: IDBPDatabase<Schema>) => void,
): () => Promise<IDBPDatabase<Schema>> {
  let opening: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  return () => {
    opening ??= openDB<Schema>(name, version, {
      upgrade: create,
      terminated: forget,
      blocking(_current, _next, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
    }).catch((error) => {
      forget();
      throw error;
    });
    return opening;
  };
}
