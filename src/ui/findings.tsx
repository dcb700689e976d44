import type { ComponentChildren, VNode } from 'preact';
import type { Fault, Finding } from '../core/lint';
import { count, formatNumber } from '../core/text/format';
import type { CheckCorrection } from './edit-effect';
import { CorrectionEffect } from './edit-effect';
import { LineButton } from './line-button';
import { Code } from './site-text';
import { SomeOf } from './some-of';
import { SEVERITY_TONES } from './status';

interface Props {
  findings: readonly Finding[];
  onShowLine: (line: number) => void;
  /** The control beside a corrected line. */
  fixAction: (fault: Fault) => ComponentChildren;
  belowFix?: (fault: Fault) => ComponentChildren;
  /** The control that ends a finding. */
  action?: (finding: Finding) => ComponentChildren;
  checkCorrection: CheckCorrection;
}

export function FindingList({ findings, onShowLine, fixAction, belowFix, action, checkCorrection }: Props): VNode {
  const correction = (fault: Fault): VNode => (
    <>
      <div class="snippet">
        {fault.fix ? <Code text={fault.fix} /> : <span class="muted">Delete the line.</span>}
        {fixAction(fault)}
      </div>
      <CorrectionEffect fault={fault} check={checkCorrection} />
      {belowFix?.(fault)}
    </>
  );
  const describe = (fault: Fault): VNode => (
    <>
      {fault.line > 0 && <LineButton line={fault.line} onShowLine={onShowLine} />} {fault.message}
      {fault.author && <p class="muted">{fault.author}</p>}
      {fault.fix !== undefined && correction(fault)}
      {fault.alternative && (
        <>
          <p>Or, if this was meant:</p>
          {correction(fault.alternative)}
        </>
      )}
    </>
  );
  return (
    <ul class="list findings">
      {findings.map((finding) => (
        <li key={finding.severity + finding.id}>
          <span class={`tag ${SEVERITY_TONES[finding.severity]}`}>{finding.severity}</span> {describe(finding)}
          <SomeOf
            items={finding.repeats}
            first={0}
            label={`The same on ${count(finding.repeatLines.length, 'more line')}`}
          >
            {(shown) => (
              <>
                {shown.map((repeat) => (
                  <div key={repeat.line} class="repeat">
                    {describe(repeat)}
                  </div>
                ))}
                {shown.length === finding.repeats.length && finding.repeatLines.length > shown.length && (
                  <p class="muted">Only the first {formatNumber(shown.length)} are listed.</p>
                )}
              </>
            )}
          </SomeOf>
          {action && <div>{action(finding)}</div>}
        </li>
      ))}
    </ul>
  );
}

export function FoldedNotes({ notes, children }: { notes: Finding[]; children: (notes: Finding[]) => VNode }): VNode {
  return (
    <SomeOf items={notes.length > 0 ? [notes] : []} first={0} label={`Show ${count(notes.length, 'note')}`}>
      {([shown]) => shown && children(shown)}
    </SomeOf>
  );
}
