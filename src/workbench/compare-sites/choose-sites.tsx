import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { COMPARED_LIMIT } from '../../core/compare-sites/site-grid';
import { count, listSome } from '../../core/text/format';
import { listSentences } from '../../core/text/join-sentences';
import { quote, say, verbatim } from '../../core/text/sentence';
import { labelsOf } from '../../core/watch/board';
import { readPastedSites, siteName } from '../../core/watch/pasted-sites';
import { Dialog, DialogActions } from '../../ui/dialog';
import { LinesField } from '../../ui/lines-field';
import { Menu, MenuItem } from '../../ui/menu';
import { Words } from '../document/document-view';
import { useWorkbench } from '../model';

const NAMED_IN_PREVIEW = 10;

/** Offers the labels of the watched sites, and gives the sites of the chosen one. */
export function LabelMenu({ label, onChoose }: { label: string; onChoose: (origins: string[]) => void }): VNode | null {
  const rows = useWorkbench().board.rows.value ?? [];
  const labels = labelsOf(rows);
  if (labels.length === 0) return null;
  return (
    <Menu label={label}>
      {labels.map((each) => {
        const origins = rows.flatMap((row) => (row.label === each ? row.origin : [])).sort();
        return (
          <MenuItem key={each} onChoose={() => onChoose(origins)}>
            {each} <small>{count(origins.length, 'site')}</small>
          </MenuItem>
        );
      })}
    </Menu>
  );
}

export function ChooseSites({ initial, onClose }: { initial: readonly string[]; onClose: () => void }): VNode {
  const { siteGrid } = useWorkbench();
  const [text, setText] = useState(initial.map((origin) => `${origin}\n`).join(''));
  const { origins, skipped } = useMemo(() => readPastedSites(text), [text]);
  const isTooMany = origins.length > COMPARED_LIMIT;
  const names = origins.map((origin) => [verbatim(siteName(origin))]);
  function compare(): void {
    void siteGrid.compare(origins);
    onClose();
  }
  return (
    <Dialog title="Sites to compare" onClose={onClose}>
      <LinesField
        label="Sites to compare"
        placeholder={`Paste up to ${COMPARED_LIMIT} domains, as a list or a sheet`}
        value={text}
        onInput={setText}
      />
      {text.trim() && (
        <p class={isTooMany ? 'field-error' : 'muted'} role="status">
          {isTooMany
            ? `That is ${origins.length} sites, and ${COMPARED_LIMIT} can be compared at a time. `
            : origins.length > 0 && (
                <Words
                  of={say`Requests the robots.txt of ${count(origins.length, 'site')}: ${listSentences(names, NAMED_IN_PREVIEW)}. `}
                />
              )}
          {skipped.length > 0 && `No site’s URL was found in ${listSome(skipped.map(quote))}.`}
        </p>
      )}
      <DialogActions>
        <LabelMenu
          label="Add from a label"
          onChoose={(added) => setText([...new Set([...origins, ...added]), ...skipped, ''].join('\n'))}
        />
        <button type="button" class="primary" disabled={isTooMany || origins.length === 0} onClick={compare}>
          Compare these sites
        </button>
      </DialogActions>
    </Dialog>
  );
}
