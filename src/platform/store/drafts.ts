import type { Draft } from '../../core/sites/draft';
import { inPrivateWindow } from '../environment';
import { userData } from './user-data';

const channel = new BroadcastChannel('drafts');

export async function readDraft(origin: string): Promise<Draft | undefined> {
  return inPrivateWindow ? undefined : (await userData()).get('drafts', origin);
}

export async function listDrafts(): Promise<Draft[]> {
  return (await userData()).getAll('drafts');
}

export function announceDraft(origin: string): void {
  channel.postMessage(origin);
}

/** Undefined deletes the draft. A private window stores nothing. */
export async function saveDraft(origin: string, draft: Pick<Draft, 'text' | 'base'> | undefined): Promise<void> {
  if (inPrivateWindow) return;
  const transaction = (await userData()).transaction('drafts', 'readwrite');
  const write =
    draft === undefined
      ? transaction.store.delete(origin)
      : transaction.store.put({ ...draft, origin, savedAt: Date.now() });
  // Committing now, not when the page next idles, keeps the last keystroke of a tab that is closing.
  transaction.commit();
  await Promise.all([write, transaction.done]);
  announceDraft(origin);
}

/** Hears of saves from other tabs only. */
export function onDraftSaved(origin: string, listener: () => void): () => void {
  const relay = ({ data }: MessageEvent): void => {
    if (data === origin) listener();
  };
  channel.addEventListener('message', relay);
  return () => channel.removeEventListener('message', relay);
}
