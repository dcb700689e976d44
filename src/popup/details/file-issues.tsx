import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { correctionOf } from '../../core/draft/correction';
import { markableLintIssue } from '../../core/issues/intended';
import type { FoldedIssue } from '../../core/lint/lint-issue';
import type { PageReport } from '../../core/page/checks/page-report';
import { CopyButton } from '../../ui/copy-button';
import type { CheckCorrection } from '../../ui/edit-effect';
import { IntendedButton } from '../../ui/intended';
import { LintIssueList } from '../../ui/lint-issues';
import { usePage } from '../model';
import { ApplyToDraft } from './apply-to-draft';
import { usePageDetails } from './model';

interface Props {
  report: PageReport;
  lintIssues: readonly FoldedIssue[];
  onShowLine: (line: number) => void;
}

export function FileIssues({ report: { file, bot, snapshot }, lintIssues, onShowLine }: Props): VNode {
  const { origin, outcome } = snapshot;
  const { intended } = usePage();
  const details = usePageDetails();
  const check: CheckCorrection = useCallback((issue, control) => details.effectOfFix(issue, control), [outcome, bot]);
  return (
    <LintIssueList
      lintIssues={lintIssues}
      onShowLine={onShowLine}
      checkCorrection={check}
      action={(lintIssue) => (
        <IntendedButton intended={intended} markable={() => markableLintIssue(origin, file!, lintIssue)} />
      )}
      fixAction={({ fix }) => fix && <CopyButton label="Copy the corrected line" text={() => fix} />}
      belowFix={(issue) => <ApplyToDraft origin={origin} file={file!} edits={[correctionOf(issue)]} />}
    />
  );
}
