// The tools that write in a draft. Each makes an ordinary edit, which the comparison beside the editor then judges.
import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Outcome } from '../../core/crawl/snapshot';
import { draftOutcome } from '../../core/draft/draft-outcome';
import type { ExampleChoices } from '../../core/draft/examples-plan';
import type { MarkedText } from '../../core/draft/marked-urls';
import { exactText } from '../../core/robots/exact-text';
import type { Control } from '../../core/task';
import { createJob, type Job } from '../job';
import type { DraftModel } from './draft';

export type Tool = 'ai' | 'examples' | 'tidy';

export interface DraftTools {
  open: Signal<Tool | undefined>;
  /** For Rules from examples. */
  choices: Signal<ExampleChoices>;
  /** The tool that `job` and `result` speak of. */
  lastUsed: ReadonlySignal<Tool | undefined>;
  job: Job;
  /** What the last tool did, for as long as the draft is as it left it. */
  result: ReadonlySignal<{ message: string; undo?: () => void } | undefined>;
  /** Work waits its turn, and gets the draft as it is then. `done` is what to say afterwards. */
  write: (done: string, work: (draft: Outcome, control: Control) => Promise<Uint8Array> | Uint8Array) => Promise<void>;
}

export function createDraftTools(draft: DraftModel, marked: ReadonlySignal<MarkedText>): DraftTools {
  const open = signal<Tool>();
  // URLs that were marked in another view are what the user came for.
  computed(() => marked.value.block.length + marked.value.allow.length).subscribe((length) => {
    if (length > 0) open.value = 'examples';
  });
  const job = createJob();
  const lastUsed = signal<Tool>();
  const last = signal<{ done: string; before: string; after: string }>();
  return {
    open,
    choices: signal<ExampleChoices>({ ticks: new Map(), alsoFor: [] }),
    lastUsed,
    job,
    result: computed(() => {
      if (last.value?.after !== draft.text.value || job.isRunning.value || job.failures.value.length > 0)
        return undefined;
      const { done, before, after } = last.value;
      return before === after
        ? { message: 'The draft says so already.' }
        : { message: done, undo: () => draft.edit(before) };
    }),
    write(done, work) {
      lastUsed.value = open.value;
      return job.enqueue(async ({ signal: cancelled, step }) => {
        const before = draft.text.value;
        const after = exactText(await work(draftOutcome(before), step('Writing')));
        cancelled.throwIfAborted();
        if (draft.text.value !== before)
          throw new Error('The draft was edited meanwhile, so nothing was written. Try again.');
        if (after !== before) draft.edit(after);
        last.value = { done, before, after };
      });
    },
  };
}
