import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useMemo } from 'preact/hooks';
import type { Outcome } from '../../core/crawl/snapshot';
import { type FoldedIssue, issuesAndNotes } from '../../core/lint/lint-issue';
import { count } from '../../core/text/format';
import type { DraftTools } from '../../state/draft/tools';
import type { CheckCorrection } from '../../ui/edit-effect';
import { ErrorNotice } from '../../ui/errors';
import { FoldedNotes, LintIssueList } from '../../ui/lint-issues';
import { useAsync } from '../../ui/use-async';
import { useSite } from '../model';
import { useSettled } from '../use-settled';
import type { Editor } from './editor';

interface Props {
  tools: DraftTools;
  draft: Outcome;
  text: string;
  editor: Editor;
}

export function DraftIssues({ tools, draft, text, editor }: Props): VNode {
  const { intended, bot } = useSite();
  const checked = useSettled(useMemo(() => ({ draft, text }), [draft]));
  const marks = intended.marks.value;
  const lint = useAsync(
    async (control) => ({ ...checked, lintIssues: await tools.lintIssues(checked.draft, control) }),
    [checked, marks],
  );
  useLayoutEffect(() => lint.value && editor.showIssues(lint.value.text, lint.value.lintIssues), [editor, lint.value]);
  const { issues, notes } = issuesAndNotes(lint.latest?.lintIssues ?? [], bot.value);
  const isCurrent = lint.latest?.text === text;
  const checkCorrection: CheckCorrection = useCallback(
    (issue, control) => tools.effectOfFix(lint.latest!.draft, issue, control),
    [lint.latest, bot.value.name],
  );
  const status = lint.latest ? 'No issues found in the draft’s lines' : lint.isPending ? 'Checking…' : 'Not checked';
  const listOf = (lintIssues: FoldedIssue[]): VNode => (
    <LintIssueList
      lintIssues={lintIssues}
      onShowLine={editor.showLine}
      checkCorrection={checkCorrection}
      fixAction={(issue) => (
        <button type="button" disabled={!isCurrent} onClick={() => editor.applyFix(issue)}>
          Fix<span class="unseen"> line {issue.line}</span>
        </button>
      )}
    />
  );
  return (
    <section class="card" aria-label="Issues">
      <h2>{issues.length > 0 ? count(issues.length, 'issue') : status}</h2>
      <ErrorNotice error={lint.error} />
      {listOf(issues)}
      <FoldedNotes notes={notes}>{listOf}</FoldedNotes>
    </section>
  );
}
