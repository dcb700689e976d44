import type { TableColumn } from '../import/rows/url-list';
import { shorten } from '../text/site-text';
import { decisionAt } from './judge-list';
import { type Part, rowsOf } from './listing';
import { loggedRows } from './logged-hits';
import { type CheckedResults, knowsPages, outcomeAt } from './page-results';
import { columnKey, type Query } from './query';
import type { Selected } from './select-urls';
import { googleReasonOf } from './stakes';
import { holdsNumbers } from './weights';

export const PAGE_SIZE = 50;

const LONGEST_CELL = 300;

/** From the URL's first row in a source. */
export const cellOf = ({ firstRow }: Part, column: TableColumn, index: number): string =>
  firstRow[index] === -1 ? '' : shorten(String(column.cellAt(firstRow[index]!)), LONGEST_CELL);

/** Complete in itself, so that it can stay on screen while the next is made. */
export type TablePage = ReturnType<typeof tablePage>;

export type PageRow = TablePage['rows'][number];

export function tablePage(results: CheckedResults, query: Query, selected: Selected, wantedStart: number) {
  const { list, parts, verdicts, weight, pages } = results;
  const { indexes, counts, groups } = selected;
  const shownBot = pages.verdicts.bot.name;
  const weights = weight?.valuesFor(shownBot);
  const columns = (query.showsSourceColumns ? parts : [])
    .flatMap((part) =>
      part.table.columns.map((column, columnIndex) => ({ part, column, key: columnKey(part.id, columnIndex) })),
    )
    .filter(({ column }) => column !== weight?.column);
  const loggedAt = loggedRows(results, query);
  const total = (groups ?? indexes).length;
  const start = Math.min(wantedStart, Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE);
  return {
    query,
    counts,
    /** How many URLs pass the filters. */
    urls: indexes.length,
    /** How many rows the table has on all its pages: URLs, or groups. */
    total,
    /** The index of its first row. Where the list has shrunk to less than was asked for, this is its last page. */
    start,
    bots: verdicts.map((each) => each.bot.name),
    /** Whose issues the rows show. */
    shownBot,
    hasPages: knowsPages(results),
    hasGoogleReasons: parts.some(googleReasonOf),
    // The filter's own hits take the place of all hits.
    weightName: weight?.column?.name ?? (weight && !loggedAt ? `${shownBot} hits` : undefined),
    /** The sources' own, less the weight's. */
    columns: columns.map(({ part, column, key }) => ({
      key,
      name: column.name,
      source: part.name,
      isNumeric: holdsNumbers(column, part.indexes.length),
    })),
    rows: (groups ? [] : indexes.slice(start, start + PAGE_SIZE)).map((index) => ({
      url: list.urls[index]!,
      /** The most rows that any one source has for it. */
      rows: Math.max(...parts.map((part) => rowsOf(part, index).length)),
      /** Undefined where the weight's source does not hold the URL, which is not the same as 0. */
      weight: weight?.covers(index) ? weights![index] : undefined,
      decisions: verdicts.map((each) => decisionAt(each, index)),
      page: outcomeAt(results, index),
      logged: loggedAt?.(index),
      cells: columns.map(({ part, column }) => cellOf(part, column, index)),
    })),
    groups: groups?.slice(start, start + PAGE_SIZE),
  };
}
