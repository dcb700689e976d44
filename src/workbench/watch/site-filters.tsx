import type { VNode } from 'preact';
import { shorten } from '../../core/text/site-text';
import { fitsSearch, labelsOf, type SiteRow } from '../../core/watch/board';
import { isIssueState, type SiteState } from '../../core/watch/status-lines';
import type { Params } from '../../state/address';
import { FilterChips } from '../../ui/chip';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';

const STATE_FILTERS: { id: string; name: string; fits: (state: SiteState) => boolean }[] = [
  { id: '', name: 'All', fits: () => true },
  { id: 'issues', name: 'With issues', fits: isIssueState },
  { id: 'changed', name: 'Changed', fits: (state) => state === 'changed' },
  { id: 'unknown', name: 'Unknown', fits: (state) => state === 'unknown' },
  { id: 'ok', name: 'OK', fits: (state) => state === 'ok' },
];

const stateFilterOf = ({ state }: Params) => STATE_FILTERS.find(({ id }) => id === state) ?? STATE_FILTERS[0]!;

/** The rows that fit the address's search, label and state. */
export function filtered(rows: readonly SiteRow[], params: Params): SiteRow[] {
  const { search = '', label } = params;
  const { fits } = stateFilterOf(params);
  return rows.filter((row) => (!label || row.label === label) && fits(row.state) && fitsSearch(row, search));
}

export function SiteFilters({ rows }: { rows: readonly SiteRow[] }): VNode {
  const { address } = useWorkbench();
  const params = address.params.value;
  const { label } = params;
  const labels = labelsOf(rows);
  const current = stateFilterOf(params).id;
  const inAnyState = filtered(rows, { ...params, state: undefined });
  const choices = STATE_FILTERS.map(({ id, name, fits }) => ({
    id,
    name,
    count: inAnyState.filter(({ state }) => fits(state)).length,
  }));
  return (
    <div class="row">
      <FilterChips
        label="State"
        choices={choices.filter(({ id, count }) => count > 0 || id === '' || id === current)}
        current={current}
        onChoose={(state) => address.change({ state })}
      />
      {(label || labels.length > 0) && (
        <Menu label={label ? `Label: ${shorten(label, 30)}` : 'Label'}>
          {[undefined, ...labels].map((each) => (
            <MenuItem key={each} isChecked={each === label} onChoose={() => address.change({ label: each })}>
              {each ?? 'Any label'}
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}
