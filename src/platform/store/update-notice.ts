// An update that makes requests of a new kind says so once.
import { storage } from 'webextension-polyfill';

const KEY = 'owesUpdateNotice';

/** The last major version that added such requests. `popup/update-notice.tsx` names them. */
const NEW_REQUESTS_SINCE = 3;

export async function noteUpdateFrom(previousVersion: string): Promise<void> {
  if (Number.parseInt(previousVersion, 10) < NEW_REQUESTS_SINCE) await storage.local.set({ [KEY]: true });
}

/** True for the first caller after such an update. */
export async function takeUpdateNotice(): Promise<boolean> {
  const isOwed = (await storage.local.get(KEY))[KEY] === true;
  if (isOwed) await storage.local.remove(KEY);
  return isOwed;
}
