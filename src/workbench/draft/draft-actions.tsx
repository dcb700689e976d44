import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { exactBytes } from '../../core/edit/exact-text';
import { mergeInto } from '../../core/edit/merge';
import { count } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import { inPrivateWindow } from '../../platform/environment';
import { download, FileButton } from '../../ui/files';
import { Notice } from '../../ui/status';
import type { DraftState } from './use-draft';

interface Question {
  text: string;
  action: string;
  onYes: () => void;
}

function LiveChangeNotice({ draft, liveText }: { draft: DraftState; liveText: string }): VNode | null {
  const { editor, base, isDraft, rebase } = draft;
  const [overlaps, setOverlaps] = useState(0);
  const isBehind = isDraft && base !== undefined && base !== liveText;
  // The change may be this draft's own, deployed.
  useLayoutEffect(() => {
    if (isBehind && editor && mergeInto(editor.text(), base, liveText).text === editor.text()) rebase();
  }, [isBehind, editor, liveText]);
  function bringIn(): void {
    const merged = mergeInto(editor!.text(), base!, liveText);
    editor!.replace(merged.text, 'edit');
    setOverlaps(merged.overlaps);
    rebase();
  }
  if (isBehind) {
    return (
      <Notice>
        The live file has changed since this draft began. Uploading the draft as it is would undo that change.
        <div class="row">
          <button type="button" onClick={bringIn}>
            Bring the change in
          </button>
          <button type="button" class="link" onClick={rebase}>
            Keep my draft as it is
          </button>
        </div>
      </Notice>
    );
  }
  return isDraft && overlaps > 0 ? (
    <Notice>
      You and the live file changed the same lines in {count(overlaps, 'place')}. Both versions were kept, yours first.{' '}
      <button type="button" class="link" onClick={() => setOverlaps(0)}>
        Got it
      </button>
    </Notice>
  ) : null;
}

/** What can be done with the draft as a whole. Nothing replaces it without a question. */
export function DraftActions({
  draft,
  liveText,
  isLiveSeen,
}: {
  draft: DraftState;
  liveText: string;
  isLiveSeen: boolean;
}): VNode {
  const { editor, isDraft, error, open, discard } = draft;
  const [question, setQuestion] = useState<Question>();
  const downloadDraft = (): void =>
    download(new Blob([exactBytes(editor!.text()).slice()], { type: 'text/plain' }), 'robots.txt');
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
        <button type="button" class="primary" onClick={downloadDraft}>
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
          {!isDraft ? 'No edits' : inPrivateWindow || error ? 'Not saved' : 'Draft saved'}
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
      {error && <Notice tone="bad">{error}</Notice>}
      {isLiveSeen && <LiveChangeNotice draft={draft} liveText={liveText} />}
      {inPrivateWindow && (
        <Notice tone="muted">A private window stores nothing, so download the draft before you close it.</Notice>
      )}
    </>
  );
}
