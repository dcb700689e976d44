// URLs on their way from the side panel to a new workbench tab, in memory.

import { storage } from 'webextension-polyfill';
import { readSession } from './session';

const keyOf = (id: string): string => `sent-urls:${id}`;

/** Gives the id by which they are taken. */
export async function sendUrls(urls: readonly string[]): Promise<string> {
  const id = crypto.randomUUID();
  await storage.session.set({ [keyOf(id)]: urls.join('\n') });
  return id;
}

/** One a line. They can be taken only once, so that a reload does not add them again. */
export async function takeSentUrls(id: string): Promise<string | undefined> {
  const text = await readSession<string>(keyOf(id));
  await storage.session.remove(keyOf(id));
  return text;
}
