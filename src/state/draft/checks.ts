// What is wrong with a draft, and what a fix would change. Each takes the draft as the view last let it settle.
import type { ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import type { Outcome } from '../../core/crawl/snapshot';
import { correctionOf } from '../../core/draft/correction';
import type { Mark } from '../../core/issues/intended';
import type { LintIssue } from '../../core/lint/lint-issue';
import type { Control } from '../../core/task';

interface Inputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  marks: ReadonlySignal<Mark[] | undefined>;
}

export type DraftChecks = ReturnType<typeof createDraftChecks>;

export function createDraftChecks({ origin, bot, marks }: Inputs, compute: WorkbenchCalls) {
  return {
    lintIssues: (draft: Outcome, control: Control) => compute.lint(draft, origin, marks.peek() ?? [], control),
    /** It counts the site's listed URLs too. */
    effectOfFix: (draft: Outcome, issue: LintIssue, control: Control) =>
      compute.effectOnList(draft, [correctionOf(issue)], bot.peek().name, origin, control),
  };
}
