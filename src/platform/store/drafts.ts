import type { Draft, DraftContent, DraftStore } from '../../core/draft/handover/draft';
import { announce, onChange } from '../changes';
import { inPrivateWindow } from '../environment';
import { userData } from './user-data';

export async function readDraft(origin: string): Promise<Draft | undefined> {
  return inPrivateWindow ? undefined : (await userData()).get('drafts', origin);
}

export async function listDrafts(): Promise<Draft[]> {
  return (await userData()).getAll('drafts');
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

/** Stores what has been learnt about a draft, unless it was saved again meanwhile. That is no edit, so its time stays. */
export async function updateDraft(read: Draft, learnt: DraftContent): Promise<void> {
  const { origin, savedAt, text } = read;
  const transaction = (await userData()).transaction('drafts', 'readwrite');
  const current = await transaction.store.get(origin);
  if (current?.savedAt !== savedAt || current.text !== text) return;
  await Promise.all([transaction.store.put({ ...learnt, origin, savedAt }), transaction.done]);
  announce({ topic: 'draft', key: origin });
}

export async function deleteDraft(origin: string): Promise<void> {
  await writeDraft(origin, undefined);
  announce({ topic: 'draft', key: origin });
}

export function draftStore(origin: string): DraftStore {
  const writer = crypto.randomUUID();
  return {
    isLasting: !inPrivateWindow,
    read: () => readDraft(origin),
    async save(draft) {
      if (inPrivateWindow) return;
      await writeDraft(origin, draft);
      announce({ topic: 'draft', key: origin, writer });
    },
    onChanged: (listener) =>
      onChange(({ topic, key = origin, writer: by }) => {
        if (topic === 'draft' && key === origin && by !== writer && !inPrivateWindow) listener();
      }),
  };
}
