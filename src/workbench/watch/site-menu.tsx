import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { labelsOf, type SiteRow } from '../../core/watch/board';
import { siteName } from '../../core/watch/pasted-sites';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';

const LONGEST_LABEL = 80;

/** A dialog that a row's menu opens. It stands outside the table, since a round may move or fold the row. */
export interface SiteQuestion {
  kind: 'label' | 'stop';
  row: SiteRow;
}

export function SiteMenu({ row, onAsk }: { row: SiteRow; onAsk: (question: SiteQuestion) => void }): VNode {
  const { check, setOptions } = useWorkbench().board;
  const { origin, label, skipsPages } = row;
  return (
    <Menu title={`Actions for ${siteName(origin)}`}>
      <MenuItem onChoose={() => check([origin])}>Check now</MenuItem>
      <MenuItem onChoose={() => onAsk({ kind: 'label', row })}>{label ? 'Change label…' : 'Add a label…'}</MenuItem>
      <MenuItem
        isChecked={!skipsPages}
        title="Request its home page, key URLs and sitemap as well as its robots.txt"
        onChoose={() => setOptions([origin], { skipsPages: skipsPages ? undefined : true })}
      >
        Check pages
      </MenuItem>
      <MenuItem onChoose={() => onAsk({ kind: 'stop', row })}>Stop watching…</MenuItem>
    </Menu>
  );
}

function LabelDialog({ row, onClose }: { row: SiteRow; onClose: () => void }): VNode {
  const { board } = useWorkbench();
  const listId = useId();
  const [label, setLabel] = useState(row.label ?? '');
  function save(event: Event): void {
    event.preventDefault();
    void board.setOptions([row.origin], { label: label.trim() || undefined });
    onClose();
  }
  return (
    <Dialog title={`Label of ${siteName(row.origin)}`} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <input
          type="text"
          aria-label="Label"
          placeholder="Such as a client’s name"
          autofocus
          list={listId}
          maxLength={LONGEST_LABEL}
          value={label}
          onInput={(event) => setLabel(event.currentTarget.value)}
        />
        <datalist id={listId}>
          {labelsOf(board.rows.value ?? []).map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
        <DialogActions>
          <button type="submit" class="primary">
            Save
          </button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

export function SiteDialog({ kind, row, onClose }: SiteQuestion & { onClose: () => void }): VNode {
  const { stopWatching } = useWorkbench().board;
  if (kind === 'label') return <LabelDialog row={row} onClose={onClose} />;
  return (
    <ConfirmDialog
      title={`Stop watching ${siteName(row.origin)}?`}
      action="Stop watching and delete"
      onConfirm={() => stopWatching(row.origin)}
      onClose={onClose}
    >
      Its history is deleted. Its key URLs and its draft stay.
    </ConfirmDialog>
  );
}
