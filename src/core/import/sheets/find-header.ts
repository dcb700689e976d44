import { isBlank, isNumber } from '../rows/numbers';
import { urlInCell } from '../rows/url-cell';

export const URL_HEADER =
  /^(.*[:/]\s+)?(urls?|address|(top |landing )?pages?|(page|target|current|full) url|page path.*|loc|path|destination)$/i;
export const URL_LIKE_HEADER = /url|address|adresse|page|pagina|página|seite|link|path/i;
const TOTAL = /^((grand )?totals?|gesamt(summe)?|summe|total général|totale?( generale?)?|totaal):?$/i;

/** Stands in for a site, so that a column of paths is recognised without one. */
const SOME_SITE = 'https://site.invalid';
const ROWS_SEARCHED = 60;

export const isUrl = (cell: string): boolean => urlInCell(cell.replaceAll('\ufffd', ''), SOME_SITE) !== undefined;

/** A lone `#` before other cells names a column of row numbers, and `#N/A` is a spreadsheet's error. */
export function isComment([first = '', ...rest]: readonly string[]): boolean {
  return /^#[\s#-]/.test(first) || (first === '#' && !rest.some(Boolean));
}

export function isTotal(cells: readonly string[]): boolean {
  return cells.some((cell) => TOTAL.test(cell)) && cells.some(isNumber);
}

/** A column may be named after a site, as `rival.example` is. Such a row has words where the next has numbers. */
function namesSites(row: readonly string[], next: readonly string[] = []): boolean {
  const isName = (cell: string): boolean => /^[^/]+\/?$|^(?!https?:|\/)\S+\s/i.test(cell);
  const standsOverNumber = (cell: string, at: number): boolean =>
    /\p{L}/u.test(cell) && !isBlank(cell) && isNumber(next[at] ?? '');
  return row.filter(isUrl).every(isName) && !row.some(isNumber) && row.some(standsOverNumber);
}

/** The index of the header among a table's first rows, or -1. Titles may stand above it, and a total below. */
export function findHeader(rows: readonly string[][], width: number): number {
  const top = rows.slice(0, ROWS_SEARCHED);
  const holdsUrl = (row: string[]): boolean => row.some(isUrl) && !namesSites(row, rows[rows.indexOf(row) + 1]);
  const mayBeHeader = (row: string[]): boolean => row.some(Boolean) && !holdsUrl(row) && !isComment(row);
  const isWordsAcross = (row: string[]): boolean =>
    mayBeHeader(row) && row.filter(Boolean).length >= Math.min(width, 2) && !row.some(isNumber);

  /** One URL above such a name is a title that names the site. More are the list itself. */
  const namesUrls = (at: number, name: RegExp): boolean =>
    top[at]!.some(
      (cell, column) =>
        name.test(cell) &&
        top.slice(0, at).filter((row) => isUrl(row[column] ?? '')).length <= 1 &&
        rows.slice(at + 1).some((row) => isUrl(row[column] ?? '')),
    );
  const named = top.findIndex(
    (row, at) => mayBeHeader(row) && row.length >= Math.min(width, 2) && namesUrls(at, URL_HEADER),
  );
  if (named !== -1) return named;

  const firstUrlRow = rows.findIndex((row) => row.length >= width && holdsUrl(row) && !isComment(row));
  const belowTitle = top.findIndex(
    (row, at) =>
      width > 1 && at > firstUrlRow && at < firstUrlRow + 4 && isWordsAcross(row) && namesUrls(at, URL_LIKE_HEADER),
  );
  if (belowTitle !== -1) return belowTitle;

  const above = rows.slice(0, Math.max(firstUrlRow, 0));
  const worded = above.findLastIndex(isWordsAcross);
  return worded === -1
    ? above.findLastIndex((row) => mayBeHeader(row) && row.filter(Boolean).length >= Math.min(width, 2))
    : worded;
}
