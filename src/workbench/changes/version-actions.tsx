import type { VNode } from 'preact';
import { lockedTextOf, withoutLocked } from '../../core/draft/locked-lines';
import { exactBytes, exactText } from '../../core/robots/exact-text';
import { ConfirmButton } from '../../ui/confirm-button';
import { download } from '../../ui/files';
import { useSite } from '../model';

const OPEN = 'Open as draft';

/** What can be done with a stored version. A draft that has edits is replaced only after a question. */
export function VersionActions({ bytes }: { bytes: Uint8Array }): VNode {
  const { draft, address } = useSite();
  /** A CDN's lines are left out, as from a draft: it would put them in front of the upload a second time. */
  function file(): Blob {
    const text = exactText(bytes);
    return new Blob([exactBytes(withoutLocked(text, lockedTextOf(text))).slice()], { type: 'text/plain' });
  }
  function openAsDraft(): void {
    void draft.value!.open(file());
    address.go('draft');
  }
  return (
    <div class="row">
      <button type="button" onClick={() => download(file(), 'robots.txt')}>
        Download
      </button>
      {draft.value?.status.value === 'no-edits' ? (
        <button type="button" onClick={openAsDraft}>
          {OPEN}
        </button>
      ) : (
        draft.value && <ConfirmButton label={OPEN} confirmation="Replace your draft?" onConfirm={openAsDraft} />
      )}
    </div>
  );
}
