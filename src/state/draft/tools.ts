// What checks a draft, writes in it or hands it over. A tool makes an ordinary edit, which the comparison then judges.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { ExamplesRequest } from '../../compute/draft-calls';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import type { Versions } from '../../core/compare/versions';
import type { Outcome } from '../../core/crawl/snapshot';
import type { AiPolicy } from '../../core/draft/ai-policy';
import { correctionOf } from '../../core/draft/correction';
import type { ExampleChoices } from '../../core/draft/examples-plan';
import { draftOutcome } from '../../core/draft/handover/draft';
import type { MarkedText } from '../../core/draft/marked-urls';
import type { Mark } from '../../core/issues/intended';
import type { LintIssue } from '../../core/lint/lint-issue';
import { exactText } from '../../core/robots/exact-text';
import { type Control, UNATTENDED } from '../../core/task';
import { createJob } from '../job';
import { readOnly } from '../reactive';
import type { DraftModel } from './draft';

export type Tool = 'ai' | 'examples' | 'tidy';

interface Inputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  marked: ReadonlySignal<MarkedText>;
  marks: ReadonlySignal<Mark[] | undefined>;
  draft: DraftModel;
}

type Write = (draft: Outcome, control: Control) => Promise<Uint8Array> | Uint8Array;

export type DraftTools = ReturnType<typeof createDraftTools>;

export function createDraftTools({ origin, bot, marked, marks, draft }: Inputs, compute: WorkbenchCalls) {
  const open = signal<Tool>();
  // URLs that were marked in another view are what the user came for.
  computed(() => marked.value.block.length + marked.value.allow.length).subscribe((length) => {
    if (length > 0) open.value = 'examples';
  });
  const job = createJob();
  const lastUsed = signal<Tool>();
  const last = signal<{ done: string; before: string; after: string }>();
  const choices = signal<ExampleChoices>({ ticks: new Map(), alsoFor: [] });

  function write(done: string, work: Write): Promise<void> {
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
  }

  function requestFor(examples: MarkedText): ExamplesRequest {
    return { bot: bot.peek().name, origin, marked: examples, ...choices.peek() };
  }

  return {
    open,
    show(tool: Tool | undefined): void {
      open.value = tool;
    },
    /** For Rules from examples. */
    choices,
    /** The tool that `job` and `result` speak of. */
    lastUsed: readOnly(lastUsed),
    job,
    /** What the last tool did, for as long as the draft is as it left it. */
    result: computed((): { message: string; undo?: () => void } | undefined => {
      if (last.value?.after !== draft.text.value || job.isRunning.value || job.failures.value.length > 0)
        return undefined;
      const { done, before, after } = last.value;
      return before === after
        ? { message: 'The draft says so already.' }
        : { message: done, undo: () => draft.edit(before) };
    }),
    /** Work waits its turn, and gets the draft as it is then. `done` is what to say afterwards. */
    write,
    aiStance: (shown: Outcome) => compute.aiStance(shown),
    writeAiPolicy: (done: string, policy: AiPolicy) =>
      write(done, (now, control) => compute.applyAiPolicy(now, policy, control)),
    /** Takes the draft and the examples as they were when the typing last paused. */
    planExamples: (shown: Outcome, examples: MarkedText, control: Control) =>
      compute.planExamples(shown, requestFor(examples), control),
    writeExamples(done: string): Promise<void> {
      const request = requestFor(marked.value);
      return write(done, async (now, control) => (await compute.planExamples(now, request, control)).edited);
    },
    planTidying: (shown: Outcome, control: Control) => compute.planTidying(shown, origin, control),
    lintIssues: (shown: Outcome, control: Control) => compute.lint(shown, origin, marks.peek() ?? [], control),
    /** It counts the site's listed URLs too. */
    effectOfFix: (shown: Outcome, issue: LintIssue, control: Control) =>
      compute.effectOnList(shown, [correctionOf(issue)], bot.peek().name, origin, control),
    /** Gives the Markdown for a developer. The draft then waits for its deploy, unless it was edited meanwhile. */
    async writeTicket(versions: Versions, isNextJs: boolean): Promise<string> {
      const text = draft.text.value;
      const request = { ...versions, bot: bot.value.name, listedOn: [origin] };
      const written = await compute.ticket(request, isNextJs, UNATTENDED);
      if (draft.text.value === text) draft.handOver();
      return written;
    },
  };
}
