import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { issueTitle, type Presentation } from '../../core/audit/presentation';
import type { AuditIssue } from '../../core/stored/audit-record';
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

export function IssueControls({ issue }: { issue: AuditIssue }): VNode {
  const { audit, intended } = useSite();
  return (
    <div class="row issue-controls">
      <NoteEditor id={issue.id} subject="" />
      <button type="button" class="link" onClick={() => audit.setLeftOut(issue, true)}>
        Leave out
      </button>
      <IntendedButton intended={intended} markable={() => issue.markable} />
    </div>
  );
}

/** What is not among the issues by the user's choice, with the way back. */
export function SetAside({ report }: { report: Presentation }): VNode | null {
  const { audit, intended } = useSite();
  const rows = [
    ...report.leftOut.map((issue) => ({
      issue,
      tag: 'Left out',
      undo: () => audit.setLeftOut(issue, false),
    })),
    ...report.intended.map(({ issue, mark }) => ({ issue, tag: 'Intended', undo: () => intended.takeBack(mark) })),
  ];
  return rows.length === 0 ? null : (
    <ul class="list">
      {rows.map(({ issue, tag, undo }) => (
        <li key={issue.id} class="row">
          <span class="tag muted">{tag}</span>
          <span class="grow">
            <Words of={issueTitle(issue)} />
          </span>
          <button type="button" onClick={undo}>
            Bring back
          </button>
        </li>
      ))}
    </ul>
  );
}
