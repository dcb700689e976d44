import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { type MarkedText, markedLines } from '../../core/draft/marked-urls';
import { MOST_BOTS } from '../../core/list/query';
import { NO_WEIGHT } from '../../core/list/weights';
import { matchedPath } from '../../core/robots/path';
import { formatNumber } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import type { Judged } from '../../state/list/list';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';

function ColumnsDialog({ judged, onClose }: { judged: Judged; onClose: () => void }): VNode {
  const { workspace, settings, bots, table } = useWorkbench();
  const { weight, weightOptions } = judged.info;
  const query = table.query.value;
  const [first, ...others] = bots.value;
  const setOthers = (next: string[]): void => workspace.change({ bots: [...new Set([first!, ...next])] });
  function showSourceColumns(isShown: boolean): void {
    const sort = query.sort?.by === 'column' ? undefined : query.sort;
    table.setQuery({ ...query, sort, showsSourceColumns: isShown || undefined });
  }
  return (
    <Dialog title="Columns and bots" onClose={onClose}>
      {weightOptions.length > 0 && (
        <label class="row">
          Weigh by
          <select
            name="weight"
            value={weight?.key ?? NO_WEIGHT}
            onChange={(event) => workspace.change({ weight: event.currentTarget.value })}
          >
            {weightOptions.map(({ key, label }) => (
              <option value={key}>{oneLine(label, 50)}</option>
            ))}
            <option value={NO_WEIGHT}>Number of URLs</option>
          </select>
        </label>
      )}
      <div class="row">
        Beside {botLabel(botNamed(first!))}
        {others.map((name) => (
          <Chip
            key={name}
            text={botLabel(botNamed(name))}
            onRemove={() => setOthers(others.filter((each) => each !== name))}
          />
        ))}
        {bots.value.length < MOST_BOTS && (
          <BotPicker
            label="Add a bot"
            ownTokens={settings.current.value.ownTokens}
            onChoose={(name) => setOthers([...others, name])}
          />
        )}
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={query.showsSourceColumns ?? false}
          onChange={(event) => showSourceColumns(event.currentTarget.checked)}
        />
        Show the sources’ own columns
      </label>
      <DialogActions>
        <button type="button" class="primary" onClick={onClose}>
          Done
        </button>
      </DialogActions>
    </Dialog>
  );
}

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
export function TableMenu({ judged }: { judged: Judged }): VNode {
  const [choosesColumns, setChoosesColumns] = useState(false);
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
        <MenuItem onChoose={() => setChoosesColumns(true)}>Columns and bots…</MenuItem>
        {site &&
          total > 0 &&
          SIDES.map(([side, words]) => (
            <MenuItem title="Draft then writes the rules" onChoose={() => site.marking.markFiltered(side)}>
              Mark {what} {words}
            </MenuItem>
          ))}
      </Menu>
      {choosesColumns && <ColumnsDialog judged={judged} onClose={() => setChoosesColumns(false)} />}
    </div>
  );
}
