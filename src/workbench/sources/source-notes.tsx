import type { VNode } from 'preact';
import { hasNotes } from '../../core/import/source';
import { listSome } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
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
      {listSome(noted.map(({ name }) => quote(name)))}{' '}
      {noted.length === 1 ? 'was not read whole, or has' : 'were not read whole, or have'} an issue.{' '}
      <button type="button" class="link" onClick={adding.open}>
        See the notes
      </button>
    </Notice>
  );
}
