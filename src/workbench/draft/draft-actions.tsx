import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { exactBytes } from '../../core/robots/exact-text';
import { quote } from '../../core/text/sentence';
import { inPrivateWindow } from '../../platform/environment';
import type { DraftModel, DraftStatus } from '../../state/draft/draft';
import { download, FileButton } from '../../ui/files';
import { MergeConflicts } from '../../ui/merge-conflicts';
import { Notice } from '../../ui/status';

interface Question {
  text: string;
  action: string;
  onYes: () => void;
}

const STATUS_LABELS: Partial<Record<DraftStatus, string>> = { 'no-edits': 'No edits', 'not-saved': 'Not saved' };

function LiveChangeNotice({ model }: { model: DraftModel }): VNode | null {
  if (model.liveMerger.conflicts.value) return <MergeConflicts merger={model.liveMerger} theirs="The live file" />;
  if (model.isBehind.value) {
    return (
      <Notice>
        The live file has changed since this draft began. Uploading the draft as it is would undo that change.
        <div class="row">
          <button type="button" disabled={model.isMerging.value} onClick={model.bringIn}>
            {model.isMerging.value ? 'Merging…' : 'Bring the change in'}
          </button>
          <button type="button" class="link" onClick={model.keepAsItIs}>
            Keep my draft as it is
          </button>
        </div>
      </Notice>
    );
  }
  return model.canUndoMerge.value ? (
    <Notice tone="good">
      Merged with the live file.{' '}
      <button type="button" class="link" onClick={model.undoMerge}>
        Undo
      </button>
    </Notice>
  ) : null;
}

function SaveFailure({ model }: { model: DraftModel }): VNode | null {
  if (model.saveFailure.value === undefined) return null;
  if (model.otherTabMerger.conflicts.value) {
    return (
      <>
        <Notice tone="bad">Another tab changed the draft while this one could not save.</Notice>
        <MergeConflicts merger={model.otherTabMerger} theirs="The other tab" isAskedFor={false} />
      </>
    );
  }
  return (
    <Notice tone="bad">
      The draft could not be saved ({model.saveFailure.value}). We keep trying. Download it, so that it is not lost.{' '}
      <button type="button" class="link" onClick={model.retrySave}>
        Try now
      </button>
    </Notice>
  );
}

interface Props {
  model: DraftModel;
  /** False while the editor holds a web page, or is empty only because the live file was not seen. */
  holdsFile: boolean;
  isFromOwnCopy: boolean;
}

/** What can be done with the draft as a whole. Nothing replaces it without a question. */
export function DraftActions({ model, holdsFile, isFromOwnCopy }: Props): VNode {
  const { handOver, status, error, open, discard } = model;
  const isDraft = status.value !== 'no-edits';
  const [question, setQuestion] = useState<Question>();
  const downloadDraft = (): void =>
    download(new Blob([exactBytes(handOver()).slice()], { type: 'text/plain' }), 'robots.txt');
  const onFile = (file: File): unknown =>
    isDraft
      ? setQuestion({
          text: `Replace your draft with ${quote(file.name)}?`,
          action: 'Replace it',
          onYes: () => open(file),
        })
      : open(file);
  return (
    <>
      <div class="row">
        <button type="button" class="primary" disabled={!holdsFile} onClick={downloadDraft}>
          Download robots.txt
        </button>
        <FileButton label="Open a file…" onFile={onFile} />
        <button
          type="button"
          disabled={!isDraft}
          onClick={() =>
            setQuestion({ text: 'Delete your draft, and show the live file?', action: 'Delete it', onYes: discard })
          }
        >
          Back to the live file
        </button>
        <span class="muted" role="status">
          {STATUS_LABELS[status.value] ?? 'Draft saved'}
        </span>
      </div>
      {question && (
        <Notice>
          {question.text}
          <div class="row">
            <button
              type="button"
              onClick={() => {
                setQuestion(undefined);
                question.onYes();
              }}
            >
              {question.action}
            </button>
            <button type="button" onClick={() => setQuestion(undefined)}>
              Keep my draft
            </button>
          </div>
        </Notice>
      )}
      {error.value && <Notice tone="bad">{error.value}</Notice>}
      <SaveFailure model={model} />
      <LiveChangeNotice model={model} />
      {isFromOwnCopy && !inPrivateWindow && (
        <Notice tone="muted">
          {isDraft ? 'This draft is saved on disk,' : 'Your first edit saves a draft on disk,'} with what it holds of
          your copy of the file. It stays there until you delete it.
        </Notice>
      )}
      {inPrivateWindow && (
        <Notice tone="muted">A private window stores nothing, so download the draft before you close it.</Notice>
      )}
    </>
  );
}
