import { CELL_LIMIT, LimitError } from '../input-limits';
import type { Pace } from '../pace';
import { formatNumber } from '../text/format';
import { shorten } from '../text/site-text';
import { hideCredentials } from '../urls/web-url';
import type { Reading } from './detect-layout';
import { isComment, isTotal } from './find-header';
import { mendLongRow } from './long-rows';
import { type Cell, isNumber } from './numbers';
import { readRows, type SheetContent } from './rows';
import { type NotUrlCause, unwrap, urlReader, whyNotUrl } from './url-cell';
import { UrlList } from './url-list';
import type { UrlTable } from './url-table';

const ROWS_KEPT = 1000;

/** How many rows something holds for, and the first of them. `row` counts from 1, as a spreadsheet does. */
export interface RowNotes<Detail = object> {
  count: number;
  rows: ({ row: number; text: string } & Detail)[];
}

export interface RowReport {
  skipped: RowNotes<{ why: NotUrlCause }>;
  /** Rows with more cells than the header, whose URL was put together again. */
  rejoined: RowNotes;
  /** The other rows with more cells than the header. */
  overlong: RowNotes;
  /** Rows that add up the others, and were left out. */
  totals: number;
  /** How many URLs write an accent as a character of its own. They look like, but are not, the usual spelling. */
  decomposed: number;
}

export async function readTable(
  content: SheetContent,
  reading: Reading,
  site: string | undefined,
  pace: Pace,
): Promise<{ table: UrlTable; report: RowReport }> {
  const { column, headerRow, width, delimiter } = reading;
  const list = new UrlList();
  const places: number[] = [];
  const columns = Array.from({ length: width }, (): Cell[] => []);
  const notes = () => ({ count: 0, rows: [] });
  const report: RowReport = { skipped: notes(), rejoined: notes(), overlong: notes(), totals: 0, decomposed: 0 };
  const urlIn = urlReader(site);
  let header: string[] = [];
  let row = 0;

  function note<Detail>(into: RowNotes<Detail>, text: string, detail: Detail): void {
    if (++into.count <= ROWS_KEPT) into.rows.push({ row, text: shorten(hideCredentials(text), 200), ...detail });
  }

  function takeOther(cells: string[]): void {
    const cell = cells[column] ?? '';
    if (!cells.some(Boolean) || isComment(cells) || (cell !== '' && cell === header[column])) return;
    const isUnnamedTotal = !cell && row === headerRow + 2 && cells.every((each) => !each || isNumber(each));
    if (isUnnamedTotal || isTotal(cells)) report.totals++;
    else note(report.skipped, cell || cells.join(delimiter), { why: whyNotUrl(cell, site) });
  }

  const tidy = (cells: Cell[]): string[] => cells.map((cell) => unwrap(String(cell)));

  await readRows(content, delimiter, pace, (raw) => {
    if (row++ === headerRow) {
      header = tidy(raw);
      return;
    }
    const mended = delimiter && raw.length > width ? mendLongRow(raw as string[], reading) : undefined;
    const cells = mended?.cells ?? raw;
    const cell = String(cells[column] ?? '');
    const url = urlIn(cell);
    if (row <= headerRow) return url && note(report.skipped, cell, { why: 'above-header' });
    if (!url) return takeOther(tidy(raw));
    if (mended?.into) note(mended.into === 'url' ? report.rejoined : report.overlong, cell, {});
    if (url !== cell && url.includes('%') && cell !== cell.normalize()) report.decomposed++;
    if (places.push(list.add(url)) * width > CELL_LIMIT)
      throw new LimitError(
        `There are more than ${formatNumber(CELL_LIMIT)} cells, which is the limit. Export fewer columns.`,
      );
    for (let at = 0; at < width; at++) columns[at]!.push(cells[at] ?? '');
  });

  const others = columns.flatMap((cells, at) =>
    at === column || (!header[at] && cells.every((cell) => cell === ''))
      ? []
      : { name: header[at] || `Column ${at + 1}`, cellAt: (each: number) => cells[each]! },
  );
  const written = {
    name: header[column] || 'URL',
    cellAt: (each: number) => hideCredentials(unwrap(String(columns[column]![each]))),
  };
  return { table: { list, places, written, columns: others }, report };
}
