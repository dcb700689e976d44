import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { MOST_BOTS } from '../../core/list/query';
import { NO_WEIGHT } from '../../core/list/weights';
import { revealHidden, shorten } from '../../core/text/site-text';
import type { Judged } from '../../state/list/list';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useWorkbench } from '../model';

export function ColumnsDialog({ judged, onClose }: { judged: Judged; onClose: () => void }): VNode {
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
              <option value={key}>{revealHidden(shorten(label, 50))}</option>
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
