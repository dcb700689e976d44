import { signal } from '@preact/signals';
import type { Merged } from '../../core/draft/merge';
import type { Choice, Conflict } from '../../core/draft/merging/conflicts';
import { readOnly } from '../reactive';

/** `mergeInto`, run where it holds up no view. */
export type Merge = (ours: string, base: string, theirs: string, choices?: readonly Choice[]) => Promise<Merged>;

/** Merges, and waits for the user wherever there is a conflict. */
export type Merger = ReturnType<typeof createMerger>;

export function createMerger(mergeInto: Merge) {
  const conflicts = signal<Conflict[]>();
  let answer: ((choices: readonly Choice[] | undefined) => void) | undefined;
  let turn = 0;

  function choose(choices: readonly Choice[] | undefined): void {
    conflicts.value = undefined;
    answer?.(choices);
  }

  function cancel(): void {
    turn++;
    choose(undefined);
  }

  async function merge(ours: string, base: string, theirs: string): Promise<Merged | undefined> {
    cancel();
    const ownTurn = turn;
    let merged = await mergeInto(ours, base, theirs);
    if (ownTurn === turn && merged.conflicts.length > 0) {
      const choices = await new Promise<readonly Choice[] | undefined>((resolve) => {
        answer = resolve;
        conflicts.value = merged.conflicts;
      });
      if (choices) merged = await mergeInto(ours, base, theirs, choices);
    }
    return ownTurn === turn ? merged : undefined;
  }

  return {
    /** Those that wait for an answer. */
    conflicts: readOnly(conflicts),
    /** Undefined if it was cancelled. It cancels the merge before. */
    merge,
    choose,
    cancel,
  };
}
