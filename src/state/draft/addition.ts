import { signal } from '@preact/signals';
import { type DraftContent, type DraftStore, withText } from '../../core/draft/handover/draft';
import { messageOf } from '../../core/text/format';
import { readOnly } from '../reactive';
import { createMerger, type Merge } from './merger';

export interface DraftAdditionIo {
  store: Pick<DraftStore, 'read' | 'save'>;
  mergeInto: Merge;
}

/** An edit of the live file, made in the site's draft, which it starts if there is none. */
export function createDraftAddition({ store, mergeInto }: DraftAdditionIo) {
  const status = signal<'offered' | 'applied' | 'declined'>('offered');
  const isBusy = signal(false);
  const error = signal<string>();
  const merger = createMerger(mergeInto);
  let applied: { liveText: string; before: DraftContent | undefined; text: string };

  async function attempt(work: () => Promise<void>): Promise<void> {
    isBusy.value = true;
    error.value = undefined;
    await work().catch((failure) => {
      error.value = messageOf(failure);
    });
    isBusy.value = false;
  }

  /** A conflict may have waited long for its answer. */
  async function replace(read: DraftContent | undefined, next: DraftContent | undefined): Promise<void> {
    if ((await store.read())?.text !== read?.text) throw new Error('It was edited meanwhile. Try again.');
    await store.save(next);
  }

  const apply = (liveText: string, editedText: string): Promise<void> =>
    attempt(async () => {
      const before = await store.read();
      const merged = await merger.merge(before?.text ?? liveText, liveText, editedText);
      if (!merged) return;
      const { text, conflicts } = merged;
      await replace(before, withText(before, text, liveText));
      applied = { liveText, before, text };
      status.value = conflicts.length > 0 && text === before?.text ? 'declined' : 'applied';
    });

  const undo = (): Promise<void> =>
    attempt(async () => {
      const { liveText, before, text } = applied;
      const current = await store.read();
      if (current?.text === text && current.base === (before ? before.base : liveText)) await store.save(before);
      else if (current) {
        const undone = await merger.merge(current.text, text, before?.text ?? liveText);
        if (!undone) return;
        await replace(current, withText(current, undone.text, liveText));
      }
      status.value = 'offered';
    });

  return {
    /** `declined`: the user settled a conflict so that the draft stayed as it was. */
    status: readOnly(status),
    isBusy: readOnly(isBusy),
    error: readOnly(error),
    merger,
    apply,
    undo,
  };
}
