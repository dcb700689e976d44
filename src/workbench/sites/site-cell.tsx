import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SiteRow } from '../../core/sites/board';
import { siteName } from '../../core/sites/pasted-sites';
import { workbenchUrl } from '../../platform/own-urls';
import { useWorkbench } from '../model';

/** The id of the list of labels that are in use. */
export const LABEL_LIST = 'site-labels';

const LONGEST_LABEL = 80;

/** A site's name, and its label as a field that saves when it is left. */
export function SiteCell({ row: { origin, label = '' } }: { row: SiteRow }): VNode {
  const { setOptions } = useWorkbench().board;
  // The board is redrawn during a round, which must not wipe what is being typed.
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [label]);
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
        value={typed ?? label}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => setOptions([origin], { label: currentTarget.value.trim() || undefined })}
      />
    </>
  );
}
