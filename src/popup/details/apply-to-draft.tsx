import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { applyEdits, type Edit } from '../../core/draft/apply-edits';
import { exactText } from '../../core/robots/exact-text';
import type { RobotsFile } from '../../core/robots/file';
import { inPrivateWindow } from '../../platform/environment';
import { workbenchUrl } from '../../platform/own-urls';
import { MergeConflicts } from '../../ui/merge-conflicts';
import { Notice } from '../../ui/status';
import { useWholePage } from '../model';
import { OpenButton } from '../open-button';

interface Props {
  origin: string;
  file: RobotsFile;
  edits: readonly Edit[];
}

export function ApplyToDraft({ origin, file, edits }: Props): VNode | null {
  const { site, newDraftAddition } = useWholePage();
  const [addition] = useState(newDraftAddition);
  const ownCopy = site.file.value?.ownCopy;
  // A private window stores no draft.
  if (inPrivateWindow) return null;
  const { status, isBusy, error, merger } = addition;
  const isOffered = status.value === 'offered';
  if (merger.conflicts.value) return <MergeConflicts merger={merger} theirs={isOffered ? 'This edit' : 'Undo'} />;
  const apply = (): Promise<void> =>
    addition.apply(exactText(applyEdits(file, [])), exactText(applyEdits(file, edits)));
  return (
    <>
      {isOffered ? (
        <button type="button" disabled={isBusy.value} onClick={apply}>
          Apply to draft
        </button>
      ) : (
        <span class="row" role="status">
          {status.value === 'applied' ? 'In the draft.' : 'The draft stays as it was.'}
          <OpenButton look="link" url={workbenchUrl({ origin }, 'draft')}>
            Open it
          </OpenButton>
          <button type="button" class="link" disabled={isBusy.value} onClick={addition.undo}>
            Undo
          </button>
        </span>
      )}
      {ownCopy && <p class="muted">A draft is saved on disk, with all of your copy of this file.</p>}
      {error.value && <Notice tone="bad">The draft could not be changed: {error.value}</Notice>}
    </>
  );
}
