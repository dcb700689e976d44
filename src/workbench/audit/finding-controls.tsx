import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { findingTitle, type Presentation } from '../../core/audit/presentation';
import type { AuditFinding } from '../../core/stored/audit-record';
import { focus } from '../../ui/focus';
import { IntendedButton } from '../../ui/intended';
import { Words } from '../document/document-view';
import { useSite } from '../model';

export function NoteEditor({ id, subject }: { id: string; subject: string }): VNode {
  const { noteText, setNote } = useSite().audit;
  const [isOpen, setOpen] = useState(false);
  if (!isOpen)
    return (
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {noteText(id) ? 'Edit the note' : 'Add a note'} {subject}
      </button>
    );
  return (
    <div class="stack note-editor">
      <textarea
        aria-label="Your note, as the client will read it"
        rows={3}
        ref={focus}
        value={noteText(id)}
        onInput={(event) => setNote(id, event.currentTarget.value)}
      />
      <button type="button" onClick={() => setOpen(false)}>
        Done
      </button>
    </div>
  );
}

export function FindingControls({ finding }: { finding: AuditFinding }): VNode {
  const { audit, intended } = useSite();
  return (
    <div class="row finding-controls">
      <NoteEditor id={finding.id} subject="" />
      <button type="button" class="link" onClick={() => audit.setLeftOut(finding, true)}>
        Leave out
      </button>
      <IntendedButton intended={intended} markable={() => finding.markable} />
    </div>
  );
}

/** What is not among the findings by the user's choice, with the way back. */
export function SetAside({ report }: { report: Presentation }): VNode | null {
  const { audit, intended } = useSite();
  const rows = [
    ...report.leftOut.map((finding) => ({
      finding,
      tag: 'Left out',
      undo: () => audit.setLeftOut(finding, false),
    })),
    ...report.intended.map(({ finding, mark }) => ({ finding, tag: 'Intended', undo: () => intended.takeBack(mark) })),
  ];
  return rows.length === 0 ? null : (
    <ul class="list">
      {rows.map(({ finding, tag, undo }) => (
        <li key={finding.id} class="row">
          <span class="tag muted">{tag}</span>
          <span class="grow">
            <Words of={findingTitle(finding)} />
          </span>
          <button type="button" onClick={undo}>
            Bring back
          </button>
        </li>
      ))}
    </ul>
  );
}
