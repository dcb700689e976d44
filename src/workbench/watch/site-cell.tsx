import type { VNode } from 'preact';
import type { SiteRow } from '../../core/watch/board';
import { siteName } from '../../core/watch/pasted-sites';
import { workbenchUrl } from '../../platform/own-urls';
import { useSavedField } from '../../ui/use-saved-field';
import { useWorkbench } from '../model';

/** The id of the list of labels that are in use. */
export const LABEL_LIST = 'site-labels';

const LONGEST_LABEL = 80;

/** A site's name, and its label as a field that saves itself. */
export function SiteCell({ row: { origin, label = '' } }: { row: SiteRow }): VNode {
  const { setOptions } = useWorkbench().board;
  const field = useSavedField(label, (text) => setOptions([origin], { label: text || undefined }));
  return (
    <>
      <a href={workbenchUrl({ origin }, 'changes')} title={origin}>
        {siteName(origin)}
      </a>
      <input
        class="site-label"
        aria-label={`Label of ${siteName(origin)}`}
        placeholder="Add a label"
        list={LABEL_LIST}
        maxLength={LONGEST_LABEL}
        {...field}
      />
    </>
  );
}
