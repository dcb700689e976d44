import { computed, signal } from '@preact/signals';
import { type DraftContent, withText } from '../../core/draft/handover/draft';
import { createJob } from '../job';
import { readOnly } from '../reactive';
import type { DraftIo } from './draft';
import { createMerger } from './merger';

/** An edit of the live file, made in the site's draft, which it starts if there is none. */
export function createDraftAddition({ store, mergeInto }: Pick<DraftIo, 'store' | 'mergeInto'>) {
  const status = signal<'offered' | 'applied' | 'declined'>('offered');
  const job = createJob();
  const merger = createMerger(mergeInto);
  let applied: { liveText: string; before: DraftContent | undefined; text: string };

  /** A conflict may have waited long for its answer. */
  async function replace(read: DraftContent | undefined, next: DraftContent | undefined): Promise<void> {
    if ((await store.read())?.text !== read?.text) throw new Error('It was edited meanwhile. Try again.');
    await store.save(next);
  }

  const apply = (liveText: string, editedText: string): Promise<void> =>
    job.enqueue(async () => {
      const before = await store.read();
      const merged = await merger.merge(before?.text ?? liveText, liveText, editedText);
      if (!merged) return;
      const { text, conflicts } = merged;
      await replace(before, withText(before, text, liveText));
      applied = { liveText, before, text };
      status.value = conflicts.length > 0 && text === before?.text ? 'declined' : 'applied';
    });

  const undo = (): Promise<void> =>
    job.enqueue(async () => {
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
    isBusy: job.isRunning,
    error: computed(() => job.failures.value[0]?.message),
    merger,
    apply,
    undo,
  };
}
