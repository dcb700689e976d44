import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { correctionOf } from '../../core/draft/correction';
import { markableFinding } from '../../core/issues/intended';
import type { Finding } from '../../core/lint/finding';
import type { PageReport } from '../../core/page/checks/page-report';
import { CopyButton } from '../../ui/copy-button';
import type { CheckCorrection } from '../../ui/edit-effect';
import { FindingList } from '../../ui/findings';
import { IntendedButton } from '../../ui/intended';
import { usePage } from '../model';
import { ApplyToDraft } from './apply-to-draft';
import { usePageDetails } from './model';

interface Props {
  report: PageReport;
  findings: readonly Finding[];
  onShowLine: (line: number) => void;
}

export function FileIssues({ report: { file, bot, snapshot }, findings, onShowLine }: Props): VNode {
  const { origin, outcome } = snapshot;
  const { intended } = usePage();
  const details = usePageDetails();
  const check: CheckCorrection = useCallback((fault, control) => details.effectOfFix(fault, control), [outcome, bot]);
  return (
    <FindingList
      findings={findings}
      onShowLine={onShowLine}
      checkCorrection={check}
      action={(finding) => (
        <IntendedButton intended={intended} markable={() => markableFinding(origin, file!, finding)} />
      )}
      fixAction={({ fix }) => fix && <CopyButton label="Copy the corrected line" text={() => fix} />}
      belowFix={(fault) => <ApplyToDraft origin={origin} file={file!} edits={[correctionOf(fault)]} />}
    />
  );
}
