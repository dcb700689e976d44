import type { ComponentChildren, VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { describeLastCrawl } from '../../core/list/logged-hits';
import { type Sort, sortOf } from '../../core/list/query';
import type { PageRow, TablePage } from '../../core/list/table-page';
import { formatNumber } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { relativeTo } from '../../core/urls/web-url';
import { type Column, Table } from '../../ui/table';
import { useWorkbench } from '../model';
import {
  googleCell,
  indexabilityCell,
  issueCell,
  RowMenu,
  RuleCell,
  statusCell,
  UrlCell,
  VerdictCell,
} from './row-cells';

/** With more columns than the usual ones, the table scrolls sideways rather than cut the URL below this. */
const LEAST_TEXT_WIDTH = 240;

export function UrlTable({ page, children }: { page: TablePage; children: ComponentChildren }): VNode {
  const { table, site } = useWorkbench();
  const { bots, shownBot, hasPages, hasGoogleReasons, weightName, rows } = page;
  const query = table.query.value;
  const sort = sortOf(query);
  const { crawledBy, got } = page.query;
  const namesBots = bots.length > 1 || (crawledBy !== undefined && crawledBy !== shownBot);
  const whose = namesBots ? ` for ${botLabel(botNamed(shownBot))}` : '';
  const openUrl = table.openUrl.value;

  function sorting(by: Sort['by'], of?: string, isNumber = false): Partial<Column<PageRow>> {
    const isSorted = sort.by === by && sort.of === of;
    return {
      isNumber,
      sorted: isSorted && (sort.descending ? 'descending' : 'ascending'),
      onSort: () => table.setQuery({ ...query, sort: { by, of, descending: isSorted ? !sort.descending : isNumber } }),
    };
  }

  const verdictColumn = (bot: string, at: number): Column<PageRow> => ({
    head: namesBots ? botLabel(botNamed(bot)) : 'robots.txt',
    width: 128,
    isSpare: crawledBy !== undefined && got !== 'blocked',
    cell: ({ decisions }) => <VerdictCell decision={decisions[at]!} bot={bot} />,
    ...sorting('verdict', bot),
  });
  const sourceColumn = (
    { key, name, source, isNumeric }: TablePage['columns'][number],
    at: number,
  ): Column<PageRow> => ({
    head: oneLine(name, 40),
    title: `${oneLine(name)}, from ${source}`,
    width: isNumeric ? 110 : 200,
    cell: ({ cells }) => <span title={oneLine(cells[at]!)}>{oneLine(relativeTo(site?.origin, cells[at]!))}</span>,
    ...sorting('column', key, isNumeric),
  });
  const rule: Column<PageRow> = {
    head: `Rule${whose}`,
    width: crawledBy ? 170 : undefined,
    cell({ decisions }) {
      const decision = decisions[bots.indexOf(shownBot)]!;
      // That no rule matches would be most of the column.
      return (decision.line > 0 || decision.state !== 'allowed') && <RuleCell decision={decision} />;
    },
    ...sorting('rule', shownBot),
  };
  const ofPages: Column<PageRow>[] = [
    { head: 'Status', width: 104, cell: statusCell, ...sorting('status') },
    { head: 'Indexability', width: 112, isSpare: true, cell: indexabilityCell, ...sorting('page') },
    { head: `Issue${whose}`, cell: issueCell, ...sorting('issue') },
  ];
  const weight: Column<PageRow> = {
    head: oneLine(weightName ?? '', 40),
    title: weightName,
    width: Math.min(150, Math.max(84, 44 + 7 * (weightName?.length ?? 0))),
    cell: (row) => row.weight !== undefined && formatNumber(row.weight),
    ...sorting('weight', undefined, true),
  };
  const ofLogs: Column<PageRow>[] = [
    {
      head: 'Hits',
      title: `Those of ${crawledBy} that the filter counts`,
      width: 68,
      cell: ({ logged }) => formatNumber(logged!.hits),
      ...sorting('hits', undefined, true),
    },
    {
      head: 'Logged statuses',
      width: got === 'blocked' ? 130 : '21%',
      cell: ({ logged }) => <span title={logged!.statuses}>{logged!.statuses}</span>,
    },
    {
      head: 'Last crawl',
      title: `By ${crawledBy}, on any day of the log, with the status that it got`,
      width: 150,
      cell: ({ logged }) =>
        logged!.last ? describeLastCrawl(logged!.last) : <span class="muted">Not in the log</span>,
      ...sorting('last-crawl'),
    },
  ];
  const columns: Column<PageRow>[] = [
    { head: 'URL', cell: (row) => <UrlCell row={row} />, ...sorting('url') },
    ...(crawledBy ? ofLogs : []),
    ...(weightName ? [weight] : []),
    ...bots.map(verdictColumn),
    // Today's status could be taken for the logged one.
    ...(hasPages && !crawledBy ? ofPages : []),
    ...((crawledBy ? got === 'blocked' : !hasPages) ? [rule] : []),
    ...(hasGoogleReasons ? [{ head: 'Since Search Console’s reason', width: 240, cell: googleCell }] : []),
    ...page.columns.map(sourceColumn),
    { head: 'Actions', isHeadHidden: true, width: 36, cell: ({ url }) => <RowMenu url={url} /> },
  ];
  const fullWidth = columns.reduce((sum, { width }) => sum + (typeof width === 'number' ? width : LEAST_TEXT_WIDTH), 0);
  const isCrowded = bots.length > 1 || got === 'blocked' || hasGoogleReasons || page.columns.length > 0;
  return (
    <Table
      label="URLs"
      columns={columns}
      rows={rows}
      rowKey={({ url }) => url}
      minWidth={isCrowded ? fullWidth : undefined}
      isPicked={({ url }) => url === openUrl}
      onRowClick={({ url }) => table.open(url)}
    >
      {children}
    </Table>
  );
}
