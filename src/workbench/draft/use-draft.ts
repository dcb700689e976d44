import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { exactText } from '../../core/edit/exact-text';
import { DRAFT_LIMIT_BYTES } from '../../core/input-limits';
import type { Draft } from '../../core/sites/draft';
import { messageOf } from '../../core/text/format';
import { onDraftSaved, readDraft, saveDraft } from '../../platform/store/drafts';
import { createEditor, type Editor } from './editor';

const TOO_LARGE = 'That is over the limit of 5 MB for a draft. Crawlers read only the first 500 KiB.';

export interface DraftState {
  editor?: Editor;
  text: string;
  /** The live file that the draft began from, where that is known. */
  base?: string;
  /** False while the editor merely shows the live file. */
  isDraft: boolean;
  error?: string;
  open: (file: File) => Promise<void>;
  discard: () => void;
  /** Takes the live file as the draft's base from now on. */
  rebase: () => void;
}

/** An editor whose text is saved on every change, and follows saves from other tabs. */
export function useDraft(
  host: RefObject<HTMLElement | null>,
  origin: string,
  stored: Draft | undefined,
  liveText: string,
): DraftState {
  const [editor, setEditor] = useState<Editor>();
  const [text, setText] = useState(stored?.text ?? liveText);
  const [isDraft, setIsDraft] = useState(stored !== undefined);
  const [error, setError] = useState<string>();
  const [base, setBase] = useState(stored ? stored.base : liveText);
  const saves = useRef(0);
  // The editor's listener is made once, and must see today's values.
  const current = useRef({ base, liveText });
  current.current = { base, liveText };

  function save(next: string | undefined, from = current.current.base): void {
    saves.current++;
    // A draft that is the live file again is no draft.
    const draft = next === undefined || next === current.current.liveText ? undefined : { text: next, base: from };
    setIsDraft(draft !== undefined);
    setBase(from);
    saveDraft(origin, draft).then(
      () => setError(undefined),
      (failure) =>
        setError(`The draft could not be saved (${messageOf(failure)}). Download it, so that it is not lost.`),
    );
  }

  useLayoutEffect(() => {
    const created = createEditor(host.current!, text, {
      onTooLarge: () => setError(TOO_LARGE),
      onChange(next, byUser) {
        if (byUser) save(next);
        setText(next);
      },
    });
    setEditor(created);
    return created.destroy;
  }, []);

  useLayoutEffect(() => {
    if (isDraft) return;
    setBase(liveText);
    editor?.replace(liveText, 'follow');
  }, [editor, isDraft, liveText]);

  useEffect(
    () =>
      onDraftSaved(origin, async () => {
        const savesBefore = saves.current;
        const draft = await readDraft(origin);
        // A keystroke here in the meantime is the newer text.
        if (savesBefore !== saves.current) return;
        setIsDraft(draft !== undefined);
        if (!draft) return;
        setBase(draft.base);
        editor?.replace(draft.text, 'follow');
      }),
    [editor, origin],
  );

  async function open(file: File): Promise<void> {
    if (file.size > DRAFT_LIMIT_BYTES) return setError(TOO_LARGE);
    editor?.replace(exactText(new Uint8Array(await file.arrayBuffer())), 'edit');
  }

  return {
    editor,
    text,
    base,
    isDraft,
    error,
    open,
    discard: () => save(undefined),
    rebase: () => save(editor!.text(), liveText),
  };
}
