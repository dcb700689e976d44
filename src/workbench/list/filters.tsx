import type { ComponentChildren, VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { LIST_STATE_LABELS } from '../../core/list/judge-list';
import { GROUPINGS, type Grouping, type Query, type Selection } from '../../core/list/query';
import { describeTotals } from '../../core/list/results';
import type { TablePage } from '../../core/list/table-page';
import type { Judged } from '../../state/list/list';
import { Chip, FilterChips } from '../../ui/chip';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';
import { nameFilters } from './filter-names';

const CHIPS: Record<Selection | 'all', string> = {
  all: 'All',
  'with-issues': 'With issues',
  blocked: LIST_STATE_LABELS.blocked,
  allowed: LIST_STATE_LABELS.allowed,
  'server-error': LIST_STATE_LABELS['server-error'],
  unknown: LIST_STATE_LABELS.unknown,
  waiting: 'Waiting for robots.txt',
  doubted: 'Uncertain',
  intended: 'Intended',
  'bots-differ': 'The bots differ',
  'not-checked': 'Not checked',
};

type ChipId = keyof typeof CHIPS;

/** Until pages are checked, robots.txt is all that there is to tell. */
function isOffered(id: ChipId, { counts, hasPages }: TablePage): boolean {
  if (id === 'with-issues') return hasPages;
  if (id === 'not-checked' && !hasPages) return false;
  if (id === 'allowed' && counts.allowed === counts.all) return false;
  return id === 'all' || counts[id] > 0;
}

function GroupBy({ page }: { page: TablePage }): VNode {
  const { table } = useWorkbench();
  const query = table.query.value;
  const offered = (Object.keys(GROUPINGS) as Grouping[]).filter(
    (each) => (each !== 'google' || page.hasGoogleReasons) && (each !== 'page' || page.hasPages),
  );
  return (
    <Menu
      label={
        query.groupBy
          ? `By ${GROUPINGS[query.groupBy].replace(/^\w(?=\w+$)/, (first) => first.toLowerCase())}`
          : 'Group by'
      }
    >
      {[undefined, ...offered].map((groupBy) => (
        <MenuItem isChecked={groupBy === query.groupBy} onChoose={() => table.setQuery({ ...query, groupBy })}>
          {groupBy ? GROUPINGS[groupBy] : 'No grouping'}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** With several bots, whose verdict the filters go by. Each shows its totals. */
function WhichBot({ judged: { summaries, info } }: { judged: Judged }): VNode {
  const { table } = useWorkbench();
  const query = table.query.value;
  return (
    <Menu label={`For ${query.bot ? botLabel(botNamed(query.bot)) : 'any bot'}`}>
      <MenuItem isChecked={!query.bot} onChoose={() => table.setQuery({ ...query, bot: undefined })}>
        Any bot
      </MenuItem>
      {summaries.map((summary) => (
        <MenuItem isChecked={summary.bot === query.bot} onChoose={() => table.setQuery({ ...query, bot: summary.bot })}>
          <span>
            {botLabel(botNamed(summary.bot))} <small>{describeTotals(summary, info.weight?.unit)}</small>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}

/** `children` end the row. */
export function Filters({ judged, children }: { judged: Judged; children: ComponentChildren }): VNode {
  const { table, sources, site } = useWorkbench();
  const query = table.query.value;
  const page = table.page.value;
  const change = (changes: Query): void => table.setQuery({ ...query, ...changes });
  const current = query.state ?? 'all';
  const named = nameFilters(query, site?.origin, sources.active.value);
  return (
    <>
      <div class="filters">
        <div class="row">
          <input
            type="search"
            aria-label="Filter by text in the URL"
            placeholder="Filter URLs"
            value={query.search ?? ''}
            onInput={(event) => change({ search: event.currentTarget.value || undefined })}
          />
          {page && (
            <FilterChips
              label="Show"
              current={current}
              choices={(Object.keys(CHIPS) as ChipId[])
                .filter((id) => id === current || isOffered(id, page))
                .map((id) => ({ id, name: CHIPS[id], count: page.counts[id] }))}
              onChoose={(id) => change({ state: id === 'all' ? undefined : id })}
            />
          )}
          {judged.bots.length > 1 && <WhichBot judged={judged} />}
          {page && <GroupBy page={page} />}
        </div>
        {children}
      </div>
      {named.length > 0 && (
        <div class="row">
          {named.map(({ name, without }) => (
            <Chip text={name} onRemove={() => change(without)} />
          ))}
        </div>
      )}
    </>
  );
}
