import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { authorshipOf } from '../../core/builders/authorship';
import { fileOrEmpty, type Versions } from '../../core/compare/versions';
import { stageOf } from '../../core/draft/handover/draft';
import { exactBytes } from '../../core/robots/exact-text';
import { quote } from '../../core/text/sentence';
import type { DraftStatus } from '../../state/draft/draft';
import type { OpenDraft } from '../../state/workbench';
import { CopyButton } from '../../ui/copy-button';
import { ConfirmDialog } from '../../ui/dialog';
import { download } from '../../ui/files';
import { Menu, MenuItem } from '../../ui/menu';
import { PageHeader } from '../../ui/page-header';
import { WorkbenchBot } from '../workbench-bot';
import { ToolsMenu } from './tools/draft-tools';

const STATUS_LABELS: Partial<Record<DraftStatus, string>> = { 'no-edits': 'No edits', 'not-saved': 'Not saved' };

interface Question {
  title: string;
  text: string;
  action: string;
  onConfirm: () => unknown;
}

interface Props {
  model: OpenDraft;
  /** False while the editor holds a web page, or is empty only because the live file was not seen. */
  holdsFile: boolean;
  /** What a ticket is about. Undefined where the live file is not known. */
  versions: Versions | undefined;
}

/** What can be done with the draft as a whole. Nothing replaces it without a question. */
export function DraftHeader({ model, holdsFile, versions }: Props): VNode {
  const [question, setQuestion] = useState<Question>();
  const [isNextJs, setNextJs] = useState(false);
  const fileField = useRef<HTMLInputElement>(null);
  const content = model.content.value;
  const ticket = content && stageOf(content) !== 'shipped' ? versions : undefined;

  function openFile(field: HTMLInputElement): void {
    const file = field.files?.[0];
    // Emptied, so that choosing the same file again after editing it counts as a change.
    field.value = '';
    if (!file) return;
    const open = (): Promise<void> => model.open(file);
    const text = `${quote(file.name)} takes the place of your edits.`;
    if (content) setQuestion({ title: 'Replace your draft?', text, action: 'Replace it', onConfirm: open });
    else void open();
  }

  function askToDiscard(): void {
    const text = 'The editor then shows the live file.';
    setQuestion({ title: 'Delete your draft?', text, action: 'Delete it', onConfirm: model.discard });
  }

  const downloadDraft = (): void =>
    download(new Blob([exactBytes(model.handOver()).slice()], { type: 'text/plain' }), 'robots.txt');

  return (
    <>
      <PageHeader title="Draft" note={<span role="status">{STATUS_LABELS[model.status.value] ?? 'Draft saved'}</span>}>
        {ticket && (
          <CopyButton
            label="Copy a ticket for a developer, as Markdown"
            text={() => model.tools.writeTicket(ticket, isNextJs)}
          >
            Copy ticket
          </CopyButton>
        )}
        <WorkbenchBot />
        <ToolsMenu tools={model.tools} isDisabled={!holdsFile} />
        <Menu title="More actions">
          <MenuItem onChoose={() => fileField.current!.click()}>Open a file…</MenuItem>
          <MenuItem isDisabled={!content} onChoose={askToDiscard}>
            Back to the live file…
          </MenuItem>
          {ticket && !authorshipOf(fileOrEmpty(ticket.before)).platform && (
            <MenuItem isChecked={isNextJs} onChoose={() => setNextJs(!isNextJs)}>
              Ticket with code for Next.js
            </MenuItem>
          )}
        </Menu>
        <button type="button" class="primary" disabled={!holdsFile} onClick={downloadDraft}>
          Download robots.txt
        </button>
      </PageHeader>
      <input ref={fileField} type="file" hidden onChange={({ currentTarget }) => openFile(currentTarget)} />
      {question && (
        <ConfirmDialog {...question} onClose={() => setQuestion(undefined)}>
          {question.text}
        </ConfirmDialog>
      )}
    </>
  );
}
