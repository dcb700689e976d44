import { shorten } from '../text/site-text';
import { type Decision, decisionAt } from './judge-list';
import { rowsOf } from './listing';
import { type CheckedResults, outcomeAt, type PageOutcome } from './page-results';
import { columnKey, verdictsFor } from './query';
import { holdsNumbers } from './weights';

const LONGEST_CELL = 300;

export interface PageRow {
  url: string;
  /** The most rows that any one source has for it. */
  rows: number;
  /** Undefined where the weight's source does not hold the URL, which is not the same as 0. */
  weight?: number;
  /** One for each bot. */
  decisions: Decision[];
  /** Set for every row, or for none. */
  page?: PageOutcome;
  /** From its first row in each source. */
  cells: string[];
}

/** Complete in itself, so that it can stay on screen while the next is made. */
export interface TablePage {
  total: number;
  /** The index of its first row. Where the list has shrunk to less than was asked for, this is its last page. */
  start: number;
  bots: string[];
  /** Whose rule and issues the rows show. */
  shownBot: string;
  hasPages: boolean;
  weightName?: string;
  /** The sources' own, less the weight's. */
  columns: { key: string; name: string; source: string; isNumeric: boolean }[];
  rows: PageRow[];
}

/** `bot` is the one that the filter names. */
export function tablePage(
  results: CheckedResults,
  indexes: readonly number[],
  wantedStart: number,
  size: number,
  bot?: string,
): TablePage {
  const { list, parts, verdicts, weight, pages } = results;
  const weighedFor = verdictsFor(results, bot).bot.name;
  const weights = weight?.valuesFor(weighedFor);
  const columns = parts
    .flatMap((part) =>
      part.table.columns.map((column, columnIndex) => ({ part, column, key: columnKey(part.id, columnIndex) })),
    )
    .filter(({ column }) => column !== weight?.column);
  const start = Math.min(wantedStart, Math.max(0, Math.ceil(indexes.length / size) - 1) * size);
  return {
    total: indexes.length,
    start,
    bots: verdicts.map((each) => each.bot.name),
    shownBot: weighedFor,
    hasPages: pages !== undefined,
    weightName: weight && (weight.column?.name ?? `${weighedFor} hits`),
    columns: columns.map(({ part, column, key }) => ({
      key,
      name: column.name,
      source: part.name,
      isNumeric: holdsNumbers(column, part.indexes.length),
    })),
    rows: indexes.slice(start, start + size).map((index) => ({
      url: list.urls[index]!,
      rows: Math.max(...parts.map((part) => rowsOf(part, index).length)),
      weight: weight?.covers(index) ? weights![index] : undefined,
      decisions: verdicts.map((each) => decisionAt(each, index)),
      page: pages && outcomeAt(results, index),
      cells: columns.map(({ part: { firstRow }, column }) =>
        firstRow[index] === -1 ? '' : shorten(String(column.cellAt(firstRow[index]!)), LONGEST_CELL),
      ),
    })),
  };
}
