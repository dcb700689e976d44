import { CELL_LIMIT, LimitError } from '../../input-limits';
import { type Control, inSlices } from '../../task';
import { formatNumber } from '../../text/format';
import { shorten } from '../../text/site-text';
import { hideCredentials } from '../../urls/web-url';
import { type Cell, isBlank, isNumber } from '../rows/numbers';
import { type NotUrlCause, unwrap, urlReader, whyNotUrl } from '../rows/url-cell';
import { UrlList, type UrlTable } from '../rows/url-list';
import { type Interpretation, unnamedColumn } from './detect-layout';
import { isComment, isTotal } from './find-header';
import { cellIn, type GridRow, readRows, type SheetContent } from './sheet';

const ROWS_KEPT = 1000;

/**
 * `skipped`: it holds no URL. `blank`: its URL column is empty, as ours is where only a competitor ranks. `rejoined`: it
 * has more cells than the header, and its URL was put together again. `overlong`: any other with more cells.
 * `unbroken`: its URL had a line break, which was dropped.
 */
export const ROW_REMARKS = ['skipped', 'blank', 'rejoined', 'unbroken', 'overlong'] as const;

export type RowRemark = (typeof ROW_REMARKS)[number];

/** How many rows a remark holds for, and the first of them. `row` counts from 1, as a spreadsheet does. */
interface RowNotes {
  count: number;
  rows: { row: number; text: string; why?: NotUrlCause }[];
}

export interface RowReport extends Record<RowRemark, RowNotes> {
  /** Rows that add up the others, and were left out. */
  totals: number;
  /** How many URLs write an accent as a character of its own. They look like, but are not, the usual spelling. */
  decomposed: number;
  /** Rows whose URL column is empty, and whose URL came from its twin. */
  fromTwin?: { name: string; rows: number };
}

interface FixedRow {
  cells: string[];
  /** Where the extra cells went. Undefined where they were all empty. */
  into?: 'url' | 'other';
}

/** Fits a row that has more cells than the header, because one of them holds unquoted separators. */
function fixLongRow(row: readonly string[], { column, width, delimiter, isNumberNext }: Interpretation): FixedRow {
  const next = row[column + 1] ?? '';
  const isNextMisplaced = isNumberNext === true && next.trim() !== '' && !isNumber(next);
  if (!isNextMisplaced && !row.slice(width).some((cell) => cell.trim())) return { cells: row.slice(0, width) };

  const joinedAt = (at: number, extra: number): string[] =>
    row.toSpliced(at, extra + 1, row.slice(at, at + extra + 1).join(delimiter));
  const extra = row.length - width;
  // Prose has a space after its commas, and a URL has none.
  const prose = row.findIndex((cell, at) => at > 0 && /^\s+\S/.test(cell));
  const isUrlTail = row.slice(column + 1, column + 1 + extra).every((cell) => !/\s/.test(cell));
  if (delimiter !== '\t' && isUrlTail && (isNumberNext || prose === -1))
    return { cells: joinedAt(column, extra), into: 'url' };
  const start = prose > 0 && prose <= width ? prose - 1 : width - 1;
  return { cells: start === column ? row.slice(0, width) : joinedAt(start, extra), into: 'other' };
}

const tidy = (cell: Cell): string => unwrap(String(cell));

/** A sheet's cells, in the rows that hold a URL. */
interface Columns {
  /** Those that hold something, from left to right. */
  filled: number[];
  reader(column: number): (row: number) => Cell;
}

/** Takes a row's number, its cell in each column and all its cells. Gives whether it holds a URL. */
type RowTaker = (row: number, cellAt: (column: number) => Cell, cells: readonly Cell[], fixed?: FixedRow) => boolean;

/** Fills `header`, and gives each other row to `take`. */
type SheetReader<Content> = (
  content: Content,
  reading: Interpretation,
  header: string[],
  control: Control,
  take: RowTaker,
) => Promise<Columns>;

const readText: SheetReader<string> = async (text, reading, header, control, take) => {
  const { headerRow, width, delimiter } = reading;
  const columns = Array.from({ length: width }, (): string[] => []);
  let row = 0;
  await readRows(text, delimiter, control, (raw) => {
    if (row++ === headerRow) return void Object.assign(header, raw.map(tidy));
    const fixed = delimiter && raw.length > width ? fixLongRow(raw, reading) : undefined;
    const cells = fixed?.cells ?? raw;
    if (!take(row, (at) => cells[at] ?? '', raw, fixed)) return;
    for (let at = 0; at < width; at++) columns[at]!.push(cells[at] ?? '');
    if (columns[0]!.length * width > CELL_LIMIT)
      throw new LimitError(
        `There are more than ${formatNumber(CELL_LIMIT)} cells, which is the limit. Export fewer columns.`,
      );
  });
  return {
    filled: [...columns.keys()].filter((at) => header[at] || columns[at]!.some(Boolean)),
    reader: (at) => (each) => columns[at]![each]!,
  };
};

const readGrid: SheetReader<GridRow[]> = async (grid, reading, header, control, take) => {
  const kept: GridRow[] = [];
  const filled = new Set<number>();
  await inSlices(grid.length, control, (at) => {
    const row = grid[at]!;
    if (row.number === reading.headerRow + 1)
      for (const [index, column] of row.columns.entries()) header[column] = tidy(row.cells[index]!);
    else if (take(row.number, (column) => cellIn(row, column), row.cells)) kept.push(row);
    else return;
    for (const column of row.columns) filled.add(column);
  });
  return { filled: [...filled].sort((a, b) => a - b), reader: (at) => (each) => cellIn(kept[each]!, at) };
};

export async function readTable(
  content: SheetContent,
  reading: Interpretation,
  site: string | undefined,
  control: Control,
): Promise<{ table: UrlTable; report: RowReport; cellsIn: Columns['reader'] }> {
  const { column, twin, headerRow, delimiter } = reading;
  const list = new UrlList();
  const indexes: number[] = [];
  const notes = Object.fromEntries(
    ROW_REMARKS.map((remark): [RowRemark, RowNotes] => [remark, { count: 0, rows: [] }]),
  );
  const report = { ...notes, totals: 0, decomposed: 0 } as RowReport;
  const urlIn = urlReader(site);
  const header: string[] = [];

  function note(remark: RowRemark, row: number, text: string, why?: NotUrlCause): void {
    if (++report[remark].count <= ROWS_KEPT)
      report[remark].rows.push({ row, text: shorten(hideCredentials(text), 200), why });
  }

  function takeOther(row: number, cell: string, cells: string[]): void {
    if (!cells.some(Boolean) || isComment(cells) || (cell !== '' && cell === header[column])) return;
    const isUnnamedTotal = !cell && row === headerRow + 2 && cells.every((each) => !each || isNumber(each));
    // A URL of the site in another column may have slipped there.
    const isMerelyBlank = isBlank(cell) && !cells.some((each) => each.startsWith(`${site}/`));
    if (isUnnamedTotal || isTotal(cells)) report.totals++;
    else if (isMerelyBlank) note('blank', row, cells.join(delimiter));
    else note('skipped', row, cell || cells.join(delimiter), whyNotUrl(cell, site));
  }

  const urlColumnIn = (cellAt: (column: number) => Cell): number =>
    twin !== undefined && isBlank(cellAt(column)) ? twin : column;

  const take: RowTaker = (row, cellAt, cells, fixed) => {
    const from = urlColumnIn(cellAt);
    const cell = String(cellAt(from));
    const url = urlIn(cell);
    const isBelowHeader = row > headerRow;
    if (url && !isBelowHeader) note('skipped', row, cell, 'above-header');
    if (!url && isBelowHeader) takeOther(row, tidy(cell), cells.map(tidy));
    if (!url || !isBelowHeader) return false;
    if (fixed?.into) note(fixed.into === 'url' ? 'rejoined' : 'overlong', row, cell);
    if (url !== cell && url.includes('%') && cell !== cell.normalize()) report.decomposed++;
    if (url !== cell && tidy(cell).includes('\n')) note('unbroken', row, cell);
    if (from !== column) report.fromTwin = { name: header[from]!, rows: (report.fromTwin?.rows ?? 0) + 1 };
    indexes.push(list.add(url));
    return true;
  };

  const { filled, reader } = await (typeof content === 'string'
    ? readText(content, reading, header, control, take)
    : readGrid(content, reading, header, control, take));
  const columns = filled
    .filter((at) => at !== column)
    .map((at) => ({ name: header[at] || unnamedColumn(at), cellAt: reader(at) }));
  const urlCellAt = (each: number): Cell => reader(urlColumnIn((at) => reader(at)(each)))(each);
  const written = { name: header[column] || 'URL', cellAt: (each: number) => hideCredentials(tidy(urlCellAt(each))) };
  return { table: { list, indexes, written, columns }, report, cellsIn: reader };
}
