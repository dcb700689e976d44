import { isNumber } from '../rows/numbers';
import type { Reading } from './detect-layout';

export interface MendedRow {
  cells: string[];
  /** Where the extra cells went. Undefined where they were all empty. */
  into?: 'url' | 'other';
}

/** Fits a row that has more cells than the header, because one of them holds unquoted separators. */
export function mendLongRow(row: readonly string[], { column, width, delimiter, isNumberNext }: Reading): MendedRow {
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
