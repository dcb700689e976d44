import type { ComponentChildren, VNode } from 'preact';
import type { FoldedIssue, LintIssue } from '../core/lint';
import type { Level } from '../core/lint/lint-issue';
import { count, formatNumber } from '../core/text/format';
import { type CheckCorrection, CorrectionEffect } from './edit-effect';
import { LineButton } from './line-button';
import { Code } from './site-text';
import { SomeOf } from './some-of';
import { LEVEL_TONES } from './status';
import { Tag } from './tag';

/** Audit and Changes call a warning "Error in robots.txt" too, with a lower severity. */
const LEVEL_LABELS: Record<Level, string> = { error: 'error', warning: 'minor error', note: 'note' };

interface Props {
  lintIssues: readonly FoldedIssue[];
  onShowLine: (line: number) => void;
  /** The control beside a corrected line. */
  fixAction: (issue: LintIssue) => ComponentChildren;
  belowFix?: (issue: LintIssue) => ComponentChildren;
  /** The control that ends an issue. */
  action?: (lintIssue: FoldedIssue) => ComponentChildren;
  checkCorrection: CheckCorrection;
}

export function LintIssueList({ lintIssues, onShowLine, fixAction, belowFix, action, checkCorrection }: Props): VNode {
  const correction = (issue: LintIssue): VNode => (
    <>
      <div class="snippet">
        {issue.fix ? <Code text={issue.fix} /> : <span class="muted">Delete the line.</span>}
        {fixAction(issue)}
      </div>
      <CorrectionEffect issue={issue} check={checkCorrection} />
      {belowFix?.(issue)}
    </>
  );
  const describe = (issue: LintIssue): VNode => (
    <>
      {issue.line > 0 && <LineButton line={issue.line} onShowLine={onShowLine} />} {issue.message}
      {issue.author && <p class="muted">{issue.author}</p>}
      {issue.fix !== undefined && correction(issue)}
      {issue.alternative && (
        <>
          <p>Or, if this was meant:</p>
          {correction(issue.alternative)}
        </>
      )}
    </>
  );
  return (
    <ul class="list lint-issues">
      {lintIssues.map((lintIssue) => (
        <li key={lintIssue.level + lintIssue.id}>
          <Tag tone={LEVEL_TONES[lintIssue.level]}>{LEVEL_LABELS[lintIssue.level]}</Tag> {describe(lintIssue)}
          <SomeOf
            items={lintIssue.repeats}
            first={0}
            label={`The same on ${count(lintIssue.repeatLines.length, 'more line')}`}
          >
            {(shown) => (
              <>
                {shown.map((repeat) => (
                  <div key={repeat.line} class="repeat">
                    {describe(repeat)}
                  </div>
                ))}
                {shown.length === lintIssue.repeats.length && lintIssue.repeatLines.length > shown.length && (
                  <p class="muted">Only the first {formatNumber(shown.length)} are listed.</p>
                )}
              </>
            )}
          </SomeOf>
          {action && <div>{action(lintIssue)}</div>}
        </li>
      ))}
    </ul>
  );
}

export function FoldedNotes({
  notes,
  children,
}: {
  notes: FoldedIssue[];
  children: (notes: FoldedIssue[]) => VNode;
}): VNode {
  return (
    <SomeOf items={notes.length > 0 ? [notes] : []} first={0} label={`Show ${count(notes.length, 'note')}`}>
      {([shown]) => shown && children(shown)}
    </SomeOf>
  );
}
