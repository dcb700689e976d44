import Papa from 'papaparse';
import { isNumber } from '../import/rows/numbers';
import { unwrap } from '../import/rows/url-cell';
import { isTotal, URL_HEADER } from '../import/sheets/find-header';
import { quote } from '../text/sentence';
import { readTypedPath } from '../urls/typed-url';

/** URLs or paths, a line each. */
export interface MarkedText {
  block: string;
  allow: string;
}

const isPlainlyUrl = (cell: string): boolean => /^"?(\/|\?|https?:)/i.test(cell);
const mayBeUrl = (cell: string): boolean =>
  /^"?[\p{L}\d_-]+[/.?]\S/u.test(cell) && /\p{L}/u.test(cell) && !isNumber(cell);
/** Whether a line is a folder's name typed without its slash. A title would have capitals or spaces. */
const isBareName = (line: string): boolean => /^[\p{Ll}\d_-]+$/u.test(line) && !URL_HEADER.test(line);

function urlAmong(cells: readonly string[]): string | undefined {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  return (
    filled.find(isPlainlyUrl) ?? filled.find(mayBeUrl) ?? (filled.length === 1 ? filled.find(isBareName) : undefined)
  );
}

const anyCells = (line: string): string[] => line.split(/[\t,;]/).map(unwrap);

/** A pasted list as paths. It throws on a line that is not a URL of the site, since a rule made without it would be wrong. */
export function readMarkedUrls(text: string, origin: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /[^,;]/.test(line) && !line.startsWith('```'));
  // Rows that are pasted from a spreadsheet bring their title and header.
  const firstUrl = lines.findIndex((line) => urlAmong(anyCells(line)));
  const start =
    firstUrl === -1
      ? 1 + lines.findLastIndex((line) => anyCells(line).some((cell) => URL_HEADER.test(cell)))
      : firstUrl;
  const header = lines[start - 1];
  // Commas and semicolons stand in URLs too, so they part cells only where the header has them.
  const delimiter = /[,;]/.exec(header ?? '')?.[0] ?? '\t';
  return lines.slice(start).flatMap((line) => {
    const cells = Papa.parse<string[]>(line, { delimiter: line.includes('\t') ? '\t' : delimiter }).data[0]!;
    const written = urlAmong(cells.map(unwrap));
    if (!written && (line === header || isTotal(cells))) return [];
    if (!written) throw new Error(`${quote(line)} is not a URL. A path starts with a slash.`);
    const url = readTypedPath(written, origin);
    if (!url) throw new Error(`${quote(written)} is not on ${origin}. Another host has its own robots.txt.`);
    return url;
  });
}

export const NOTHING_MARKED: MarkedText = { block: '', allow: '' };

export function markedLines(text: string): string[] {
  return text.split('\n').filter((line) => line.trim());
}

/**
 * Marks a path as one to block or to keep, and removes it from the other list. With no side, it is removed from both.
 */
export function withMarked(marked: MarkedText, paths: readonly string[], side?: keyof MarkedText): MarkedText {
  const moved = new Set(paths);
  const linesFor = (each: keyof MarkedText): string =>
    [...markedLines(marked[each]).filter((line) => !moved.has(line)), ...(each === side ? moved : [])].join('\n');
  return { block: linesFor('block'), allow: linesFor('allow') };
}
