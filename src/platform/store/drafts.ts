import type { Draft, DraftContent, DraftStore } from '../../core/sites/draft';
import { inPrivateWindow } from '../environment';
import { userData } from './user-data';

// A channel does not hear its own messages, but hears those of another in the same tab.
const [savesChannel, announcer] = [new BroadcastChannel('drafts'), new BroadcastChannel('drafts')];

export async function readDraft(origin: string): Promise<Draft | undefined> {
  return inPrivateWindow ? undefined : (await userData()).get('drafts', origin);
}

export async function listDrafts(): Promise<Draft[]> {
  return (await userData()).getAll('drafts');
}

/** Tells every view, this one too. */
export function announceDraft(origin: string): void {
  announcer.postMessage(origin);
}

async function writeDraft(origin: string, draft: DraftContent | undefined): Promise<void> {
  const transaction = (await userData()).transaction('drafts', 'readwrite');
  const write =
    draft === undefined
      ? transaction.store.delete(origin)
      : transaction.store.put({ ...draft, origin, savedAt: Date.now() });
  // Committing now, not when the page next idles, keeps the last keystroke of a tab that is closing.
  transaction.commit();
  await Promise.all([write, transaction.done]);
}

export async function deleteDraft(origin: string): Promise<void> {
  await writeDraft(origin, undefined);
  announceDraft(origin);
}

export function draftStore(origin: string): DraftStore {
  return {
    isLasting: !inPrivateWindow,
    read: () => readDraft(origin),
    async save(draft) {
      if (inPrivateWindow) return;
      await writeDraft(origin, draft);
      savesChannel.postMessage(origin);
    },
    onChanged(listener) {
      const relay = ({ data }: MessageEvent): void => {
        if (data === origin && !inPrivateWindow) listener();
      };
      savesChannel.addEventListener('message', relay);
      return () => savesChannel.removeEventListener('message', relay);
    },
  };
}
