import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useMemo } from 'preact/hooks';
import type { Outcome } from '../../core/crawl/snapshot';
import type { Finding } from '../../core/lint/finding';
import { faultsAndNotes } from '../../core/lint/for-bot';
import { count } from '../../core/text/format';
import type { DraftChecks } from '../../state/draft/checks';
import type { CheckCorrection } from '../../ui/edit-effect';
import { ErrorNotice } from '../../ui/errors';
import { FindingList, FoldedNotes } from '../../ui/findings';
import { useAsync } from '../../ui/use-async';
import { useSite } from '../model';
import { useSettled } from '../use-settled';
import type { Editor } from './editor';

interface Props {
  checks: DraftChecks;
  draft: Outcome;
  text: string;
  editor: Editor;
}

export function DraftFindings({ checks, draft, text, editor }: Props): VNode {
  const {
    intended,
    bot: { value: bot },
  } = useSite();
  const checked = useSettled(useMemo(() => ({ draft, text }), [draft]));
  const marks = intended.marks.value;
  const lint = useAsync(
    async (control) => ({ ...checked, findings: await checks.findings(checked.draft, control) }),
    [checked, marks],
  );
  useLayoutEffect(() => lint.value && editor.showFindings(lint.value.text, lint.value.findings), [editor, lint.value]);
  const { faults, notes } = faultsAndNotes(lint.latest?.findings ?? [], bot);
  const isCurrent = lint.latest?.text === text;
  const checkCorrection: CheckCorrection = useCallback(
    (fault, control) => checks.effectOfFix(lint.latest!.draft, fault, control),
    [lint.latest, bot.name],
  );
  const status = lint.latest ? 'No issues found' : lint.isPending ? 'Checking…' : 'Not checked';
  const listOf = (findings: Finding[]): VNode => (
    <FindingList
      findings={findings}
      onShowLine={(line) => editor.showLine(line)}
      checkCorrection={checkCorrection}
      fixAction={(fault) => (
        <button type="button" disabled={!isCurrent} onClick={() => editor.applyFix(fault)}>
          Fix<span class="unseen"> line {fault.line}</span>
        </button>
      )}
    />
  );
  return (
    <section class="card" aria-label="Issues">
      <h2>{faults.length > 0 ? count(faults.length, 'issue') : status}</h2>
      <ErrorNotice error={lint.error} />
      {listOf(faults)}
      <FoldedNotes notes={notes}>{listOf}</FoldedNotes>
    </section>
  );
}
