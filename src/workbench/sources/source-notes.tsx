import type { VNode } from 'preact';
import { hasNotes } from '../../core/import/source';
import { listSome } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

/** Says above a view's results that a source was not read whole, or is not saved. */
export function SourceNotes(): VNode | null {
  const { sources, adding } = useWorkbench();
  const noted = sources.active.value.filter(({ id }) => {
    const info = sources.infos.value.get(id);
    if (!info) return !sources.isReading.value;
    return hasNotes(info) || sources.saving.value.get(id) === 'no-room';
  });
  if (noted.length === 0) return null;
  return (
    <Notice>
      There are notes on how {listSome(noted.map(({ name }) => revealHidden(shorten(name, 40))))}{' '}
      {noted.length === 1 ? 'was' : 'were'} read.{' '}
      <button type="button" class="link" onClick={adding.open}>
        See the notes
      </button>
    </Notice>
  );
}
