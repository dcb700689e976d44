import type { VNode } from 'preact';
import { type MarkedText, markedLines } from '../../core/draft/marked-urls';
import { matchedPath } from '../../core/robots/path';
import { formatNumber } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';

export const SIDES = [
  ['block', 'to block'],
  ['allow', 'to keep'],
] as const;

/** Whether the URL is among the examples that Draft writes rules from, and on which side. */
export function sideOf(marked: MarkedText, url: string): keyof MarkedText | undefined {
  const line = `\n${matchedPath(url)}\n`;
  return SIDES.find(([side]) => `\n${marked[side]}\n`.includes(line))?.[0];
}

/** The table's rare actions, and the way on to Draft once URLs are marked. */
export function TableMenu({ onColumns }: { onColumns: () => void }): VNode {
  const { site, table, address, marked } = useWorkbench();
  const { parameter } = table.query.value;
  const total = table.page.value?.urls ?? 0;
  const toBlock = markedLines(marked.value.block).length;
  const toKeep = markedLines(marked.value.allow).length;
  const these = total === 1 ? 'this URL' : `these ${formatNumber(total)}`;
  const what = parameter ? `the parameter ${readableUrl(parameter)}` : these;
  return (
    <div class="row">
      {site && toBlock + toKeep > 0 && (
        <button type="button" onClick={() => address.go('draft')}>
          Write rules for {formatNumber(toBlock)} to block and {formatNumber(toKeep)} to keep
        </button>
      )}
      <Menu title="More">
        <MenuItem onChoose={onColumns}>Columns and bots…</MenuItem>
        {site &&
          total > 0 &&
          SIDES.map(([side, words]) => (
            <MenuItem title="Draft then writes the rules" onChoose={() => site.marking.markFiltered(side)}>
              Mark {what} {words}
            </MenuItem>
          ))}
      </Menu>
    </div>
  );
}
