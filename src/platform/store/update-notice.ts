// An update that makes requests of a new kind says so once.
import { storage } from 'webextension-polyfill';

/** The major version whose requests the user last knew of. 3.0.0 stored `true`, which reads as 1. */
const KEY = 'owesUpdateNotice';

/** The last major version that added such requests. `popup/update-notice.tsx` names them. */
const NEW_REQUESTS_SINCE = 4;

const readOwed = async (): Promise<number | undefined> => Number((await storage.local.get(KEY))[KEY]) || undefined;

export async function noteUpdateFrom(previousVersion: string): Promise<void> {
  const known = (await readOwed()) ?? Number.parseInt(previousVersion, 10);
  if (known < NEW_REQUESTS_SINCE) await storage.local.set({ [KEY]: known });
}

/** Gives that version to the first caller after such an update. */
export async function takeUpdateNotice(): Promise<number | undefined> {
  const known = await readOwed();
  if (known) await storage.local.remove(KEY);
  return known;
}
