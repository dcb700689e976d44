import { botNamed } from '../core/bots/lookup';
import type { ChangeSummary } from '../core/compare/change-summary';
import { fileOrEmpty } from '../core/compare/versions';
import type { Outcome } from '../core/crawl/snapshot';
import type { Edit } from '../core/draft/apply-edits';
import { summariseEdits } from '../core/draft/correction';
import { intentOf, type Mark } from '../core/issues/intended';
import { lint } from '../core/lint';
import type { FoldedIssue, LintIssue } from '../core/lint/lint-issue';
import type { Control } from '../core/task';
import { withPauses } from '../core/task';
import { known } from './known-outcomes';

const REPEATS_SHOWN = 300;

/** What both web workers do for a list of issues. */
export const lintCalls = {
  async lint(outcome: Outcome, origin: string, marks: readonly Mark[], control: Control): Promise<FoldedIssue[]> {
    if (outcome.kind !== 'found') return [];
    const file = fileOrEmpty(known(outcome));
    const intent = intentOf(marks);
    const isIntended = (issue: LintIssue): boolean => intent.ofLintIssue(origin, file, issue) !== undefined;
    const lintIssues = await withPauses(lint({ file, origin, contentType: outcome.contentType, isIntended }), control);
    return lintIssues.map((lintIssue) => ({ ...lintIssue, repeats: lintIssue.repeats.slice(0, REPEATS_SHOWN) }));
  },

  effectOfEdits: (outcome: Outcome, edits: Edit[], bot: string, control: Control): Promise<ChangeSummary> =>
    withPauses(summariseEdits(known(outcome), edits, { bot: botNamed(bot) }), control),
};
