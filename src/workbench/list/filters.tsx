import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { shortDays } from '../../core/import/logs/days';
import { SEVERITY_LABELS } from '../../core/issues/entry';
import { pageEntry } from '../../core/issues/page-issues';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { LIST_STATE_LABELS } from '../../core/list/judge-list';
import { PAGE_RESULTS, PAGE_STATE_LABELS } from '../../core/list/page-results';
import { COVERAGES, GOT, GROUPINGS, type Grouping, type Query, type Selection } from '../../core/list/query';
import { describeTotals } from '../../core/list/results';
import type { TablePage } from '../../core/list/table-page';
import type { SourceRecord } from '../../core/list/workspace';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import type { Judged } from '../../state/list/list';
import { Chip, FilterChips } from '../../ui/chip';
import { Menu, MenuItem } from '../../ui/menu';
import { useWorkbench } from '../model';
import { TableMenu } from './table-menu';

function nameHits({ crawledBy, got, coverage }: Query): string {
  if (coverage) return `${COVERAGES[coverage]}: ${crawledBy}`;
  return `Crawled by ${crawledBy}${got === undefined ? '' : `: ${typeof got === 'number' ? got : GOT[got]}`}`;
}

/** The filters that a group or a count has set, each in words and with what takes it off. */
export function nameFilters(query: Query, site: string | undefined, sources: readonly SourceRecord[]) {
  const { rule, folder, parameter, crawledBy, days, source, page, result, issue, severity, counted, google } = query;
  const names: [string | undefined, Query][] = [
    [counted?.label, { counted: undefined }],
    [
      issue && `${pageEntry(issue).name}${severity ? ` (${SEVERITY_LABELS[severity]})` : ''}`,
      { issue: undefined, severity: undefined },
    ],
    [rule?.text, { rule: undefined }],
    [folder && readableUrl(relativeTo(site, folder)), { folder: undefined }],
    [parameter && `${readableUrl(parameter)}=`, { parameter: undefined }],
    [page && PAGE_STATE_LABELS[page], { page: undefined }],
    [result && PAGE_RESULTS[result], { result: undefined }],
    [sources.find(({ id }) => id === source)?.name, { source: undefined }],
    [google && GOOGLE_STATUSES[google], { google: undefined }],
    [crawledBy && nameHits(query), { crawledBy: undefined, got: undefined, days: undefined, coverage: undefined }],
    [crawledBy && days && shortDays(days), { days: undefined }],
  ];
  return names.flatMap(([name, without]) => (name ? { name, without } : []));
}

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
  const chosen = query.groupBy && GROUPINGS[query.groupBy].replace(/^\w(?=\w+$)/, (first) => first.toLowerCase());
  return (
    <Menu label={chosen ? `By ${chosen}` : 'Group by'}>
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

export function Filters({ judged }: { judged: Judged }): VNode {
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
        <TableMenu judged={judged} />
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
