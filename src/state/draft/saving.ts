import { signal } from '@preact/signals';
import type { DraftContent, DraftStore } from '../../core/draft/handover/draft';
import { messageOf } from '../../core/text/format';
import { readOnly } from '../reactive';
import { createMerger, type Merge } from './merger';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** A draft that is kept in step with its store, and through that with other tabs. */
export function createSavedDraft(stored: DraftContent | undefined, store: DraftStore, mergeInto: Merge) {
  const content = signal(stored);
  const failure = signal<string>();
  const merger = createMerger(mergeInto);
  /** What the store held when this tab last read or wrote it. */
  let known = stored;
  /** Counts this tab's changes and attempts, so that the answer to an earlier one is dropped. */
  let turn = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;

  /** `work` is told whether it is still the latest attempt. */
  async function attempt(work: (isLatest: () => boolean) => Promise<void>): Promise<void> {
    const ownTurn = ++turn;
    const isLatest = (): boolean => ownTurn === turn;
    clearTimeout(timer);
    merger.cancel();
    try {
      await work(isLatest);
    } catch (error) {
      if (!isLatest()) return;
      failure.value = messageOf(error);
      timer = setTimeout(retry, retryMs);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }

  async function save(isLatest: () => boolean): Promise<void> {
    const saving = content.value;
    await store.save(saving);
    known = saving;
    if (!isLatest()) return;
    failure.value = undefined;
    retryMs = FIRST_RETRY_MS;
  }

  const retry = (): Promise<void> =>
    attempt(async (isLatest) => {
      const theirs = await store.read();
      const ours = content.value;
      if (!isLatest()) return;
      if (theirs && theirs.text !== known?.text) {
        const merged = ours ? await merger.merge(ours.text, known?.text ?? ours.base ?? '', theirs.text) : theirs;
        if (!merged || !isLatest()) return;
        // Whichever tab brought in a change of the live file has the newer base.
        content.value = {
          ...(ours && theirs.base === known?.base ? ours : theirs),
          text: merged.text,
          handover: (theirs.handover?.since ?? 0) > (ours?.handover?.since ?? 0) ? theirs.handover : ours?.handover,
        };
        known = theirs;
      }
      await save(isLatest);
    });

  async function follow(): Promise<void> {
    if (failure.value !== undefined) return retry();
    const turnBefore = turn;
    const theirs = await store.read();
    // A keystroke here in the meantime is the newer text, and a save that failed meanwhile must not be lost.
    if (turnBefore !== turn || failure.value !== undefined) return;
    known = theirs;
    content.value = theirs;
  }

  const stopFollowing = store.onChanged(() => void follow().catch((error) => attempt(() => Promise.reject(error))));

  return {
    content: readOnly(content),
    /** Why the content is not in the store. It is tried again until it is. */
    failure: readOnly(failure),
    /** Joins what another tab saved while this one could not. */
    merger,
    set(next: DraftContent | undefined): void {
      content.value = next;
      void (failure.value === undefined ? attempt(save) : retry());
    },
    retry,
    dispose() {
      turn++;
      clearTimeout(timer);
      stopFollowing();
    },
  };
}
