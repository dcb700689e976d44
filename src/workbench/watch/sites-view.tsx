import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type CheckFrequency, FREQUENCY_LABELS } from '../../core/settings/check-frequency';
import { count, formatNumber } from '../../core/text/format';
import { shorten } from '../../core/text/site-text';
import { fitsSearch, labelsOf, type SiteRow } from '../../core/watch/board';
import { isIssueState, type SiteState } from '../../core/watch/status-lines';
import { inPrivateWindow } from '../../platform/environment';
import { askToNotify, mayNotify } from '../../platform/notifications';
import type { Params } from '../../state/address';
import { errorOf } from '../../state/reactive';
import { FilterChips } from '../../ui/chip';
import { ErrorNotice } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { Menu, MenuItem } from '../../ui/menu';
import { Empty, PageHeader } from '../../ui/page-header';
import { Notice } from '../../ui/status';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useTicks } from '../../ui/use-ticks';
import { ExampleLink } from '../links';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';
import { AddSites } from './add-sites';
import { Board } from './board';
import { OtherWork } from './other-work';
import { PeriodReport } from './period-report';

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

function SiteFilters({ rows }: { rows: readonly SiteRow[] }): VNode {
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

const REDRAW_EVERY_MS = 30_000;

function Schedule({ rows }: { rows: readonly SiteRow[] }): VNode {
  const { checkFrequency } = useWorkbench().settings.current.value;
  const ticks = useTicks(REDRAW_EVERY_MS);
  const [isGranted, setGranted] = useState(false);
  const notifies = useAsyncOrThrow(mayNotify, [ticks, isGranted, rows.length]).latest;
  const waiting = rows.filter(({ isWaiting }) => isWaiting).length;
  const schedule = `checked ${FREQUENCY_LABELS[checkFrequency]}${checkFrequency === 'never' ? '' : ' while this browser runs'}`;
  return (
    <>
      {formatNumber(rows.length)} watched ·{' '}
      <span role="status">{waiting > 0 ? `Checking ${count(waiting, 'site')}…` : schedule}</span>
      {notifies === false && (
        <>
          {' · '}
          <button type="button" class="link brief" onClick={() => askToNotify().then(setGranted)}>
            Turn on notifications
          </button>
        </>
      )}
    </>
  );
}

function FrequencyMenu(): VNode {
  const { current, change } = useWorkbench().settings;
  return (
    <Menu title="How often to check">
      {(Object.keys(FREQUENCY_LABELS) as CheckFrequency[]).map((each) => (
        <MenuItem
          key={each}
          isChecked={each === current.value.checkFrequency}
          onChoose={() => change({ checkFrequency: each })}
        >
          Check {FREQUENCY_LABELS[each]}
        </MenuItem>
      ))}
    </Menu>
  );
}

function WatchedSites({ rows, onAdd }: { rows: readonly SiteRow[]; onAdd: () => void }): VNode {
  const { address, board, settings } = useWorkbench();
  const [isReporting, setReporting] = useState(false);
  useTicks(REDRAW_EVERY_MS);
  const { search = '', label, state } = address.params.value;
  const shown = filtered(rows, address.params.value);
  return (
    <>
      <PageHeader title="Sites" note={<Schedule rows={rows} />}>
        <input
          type="search"
          class="site-search"
          aria-label="Search sites"
          placeholder="Search"
          title="By host, label, state or issue"
          value={search}
          onInput={(event) => address.change({ search: event.currentTarget.value })}
        />
        <Menu label="Export">
          <MenuItem onChoose={() => startExport(board.job, 'robots-sites.csv', board.csvWriter(shown))}>
            CSV of {count(shown.length, 'site')}
          </MenuItem>
          <MenuItem onChoose={() => setReporting(true)}>Report on a period…</MenuItem>
        </Menu>
        <button type="button" onClick={() => board.check(rows.map(({ origin }) => origin))}>
          Check all now
        </button>
        <FrequencyMenu />
        <button type="button" class="primary" onClick={onAdd}>
          Add sites
        </button>
      </PageHeader>
      {settings.saveError.value && <Notice tone="bad">{settings.saveError.value}</Notice>}
      {rows.some(({ seemsOffline }) => seemsOffline) && (
        <Notice>
          No site responded at the last try, so this computer may be offline. We try again when a page next loads, or in
          five minutes.
        </Notice>
      )}
      <JobStatus job={board.job} />
      <SiteFilters rows={rows} />
      {shown.length > 0 ? (
        <Board rows={shown} isAskedFor={Boolean(search.trim() || state)} />
      ) : (
        <Empty text="No watched site fits these filters.">
          <button type="button" onClick={() => address.go('sites', {})}>
            Show all sites
          </button>
        </Empty>
      )}
      {isReporting && <PeriodReport rows={rows} label={label} onClose={() => setReporting(false)} />}
    </>
  );
}

export function SitesView(): VNode {
  const { board } = useWorkbench();
  const [isAdding, setAdding] = useState(false);
  const rows = board.fullRows.value;
  return (
    <>
      {rows?.length ? <WatchedSites rows={rows} onAdd={() => setAdding(true)} /> : <PageHeader title="Sites" />}
      {inPrivateWindow && <Empty text="Sites cannot be watched from a private window, which stores nothing." />}
      {rows?.length === 0 && (
        <>
          <JobStatus job={board.job} />
          <Empty text="Watch your sites, to hear of a bad deploy before your client does.">
            <button type="button" class="primary" onClick={() => setAdding(true)}>
              Add sites
            </button>
            <ExampleLink view="changes">See an example of a change</ExampleLink>
          </Empty>
        </>
      )}
      <ErrorNotice error={errorOf(board.fullRows)} />
      {rows && <OtherWork watched={new Set(rows.map(({ origin }) => origin))} />}
      {isAdding && <AddSites onClose={() => setAdding(false)} />}
    </>
  );
}
