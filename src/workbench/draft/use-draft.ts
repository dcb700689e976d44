import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { DraftContent } from '../../core/sites/draft';
import { draftStore } from '../../platform/store/drafts';
import type { DraftModel, LiveFile } from '../../state/draft';
import { createDraft } from '../../state/draft';
import { engine } from '../engine/client';
import { createEditor, type Editor } from './editor';

function warnBeforeClosing(): () => void {
  const warn = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', warn);
  return () => removeEventListener('beforeunload', warn);
}

/** A site's draft, and an editor that shows it. */
export function useDraft(
  host: RefObject<HTMLElement | null>,
  origin: string,
  stored: DraftContent | undefined,
  live: LiveFile,
): { model: DraftModel; editor?: Editor } {
  const [editor, setEditor] = useState<Editor>();
  const [model] = useState(() =>
    createDraft(stored, live, {
      store: draftStore(origin),
      mergeInto: engine.mergeInto,
      now: Date.now,
      warnBeforeClosing,
    }),
  );
  useLayoutEffect(() => model.setLive(live), [live]);
  useLayoutEffect(() => {
    const created = createEditor(host.current!, model.text.value, {
      onEdit: model.edit,
      onTooLarge: model.refuseTooLarge,
    });
    const stopShowing = model.text.subscribe((text) => created.replace(text, 'follow'));
    setEditor(created);
    return () => {
      stopShowing();
      created.destroy();
      model.dispose();
    };
  }, []);
  return { model, editor };
}
