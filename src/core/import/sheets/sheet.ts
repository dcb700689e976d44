import Papa from 'papaparse';
import { type Control, checkpoint, inSlices } from '../../task';
import { formatNumber } from '../../text/format';
import type { Cell } from '../rows/numbers';
import { startsWith } from '../unpack/chunks';

/** A text file, still in its own encoding, or a tab of a workbook. */
export type Sheet = { name: string } & ({ bytes: Uint8Array<ArrayBuffer> } | { rows: GridRow[] });

export const UNMARKED_UTF16 = /^([^\0]\0){3}|^(\0[^\0]){3}/;

/** A byte order mark overrules the user's choice. */
export function encodingOf(head: Uint8Array, chosen = 'utf-8'): string {
  return startsWith(head, [0xff, 0xfe]) ? 'utf-16le' : startsWith(head, [0xfe, 0xff]) ? 'utf-16be' : chosen;
}

export function textOf(bytes: Uint8Array, chosen: string | undefined): string {
  return withPlainLineEnds(new TextDecoder(encodingOf(bytes, chosen)).decode(bytes));
}

export function contentOf(sheet: Sheet, encoding: string | undefined): SheetContent {
  return 'rows' in sheet ? sheet.rows : textOf(sheet.bytes, encoding);
}

/** The cells of a workbook's row that hold something, and the column of each. `number` counts from 1. */
export interface GridRow {
  number: number;
  columns: number[];
  cells: Cell[];
}

/** Text whose line ends are `\n`, or the rows of a workbook's sheet that hold something. */
export type SheetContent = string | GridRow[];

export function cellIn({ columns, cells }: GridRow, column: number): Cell {
  return cells[columns[column] === column ? column : columns.indexOf(column)] ?? '';
}

/** Those in which some row holds something, from left to right. */
export const filledColumns = (rows: readonly GridRow[]): number[] =>
  [...new Set(rows.flatMap(({ columns }) => columns))].sort((a, b) => a - b);

const GRID_PIECE_ROWS = 200;
const GRID_COLUMNS = 300;

/** A workbook's rows as lines with tabs, piece by piece. */
export function* gridTexts(rows: readonly GridRow[]): Generator<string> {
  const columns = filledColumns(rows.slice(0, GRID_PIECE_ROWS)).slice(0, GRID_COLUMNS);
  for (let at = 0; at < rows.length; at += GRID_PIECE_ROWS) {
    const cells = rows.slice(at, at + GRID_PIECE_ROWS).map((row) => columns.map((column) => cellIn(row, column)));
    yield `${Papa.unparse(cells, { delimiter: '\t', newline: '\n' })}\n`;
  }
}

const CHUNK_CHARACTERS = 200_000;
const MOST_LINES_IN_CELL = 20;

export function withPlainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** The rows of a list with one column. A quoted cell with line breaks is one row, and an unclosed quote swallows none. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (!text.includes('"')) return lines;
  const rows: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const following = line.lastIndexOf('"') === 0 ? lines.slice(at + 1, at + MOST_LINES_IN_CELL) : [];
    const last = following.findIndex((next) => next.includes('"'));
    const more = /^[^"]*"$/.test(following[last] ?? '') ? following.slice(0, last + 1) : [];
    rows.push(more.length > 0 ? [line, ...more].join('\n') : line);
    at += more.length;
  }
  return rows;
}

export function readRows(
  text: string,
  delimiter: string | undefined,
  control: Control,
  takeRow: (cells: string[]) => void,
): Promise<void> {
  if (!delimiter) {
    const lines = linesOf(text);
    return inSlices(lines.length, control, (at) => takeRow([lines[at]!]));
  }
  let rowsBefore = 0;
  return new Promise((resolve, reject) => {
    async function takeChunk({ data, errors, meta }: Papa.ParseResult<string[]>): Promise<void> {
      // A stray quote swallows the rows after it. A row past the chunk's end is merely unfinished.
      const broken = errors.find(
        ({ type, row }) => type === 'Quotes' && data[row!]?.some((cell) => cell.includes('\n')),
      );
      if (broken)
        throw new Error(
          `Row ${formatNumber(rowsBefore + broken.row! + 1)} opens a quote (") that does not close properly, so the rows after it cannot be told apart. Correct that row.`,
        );
      for (const cells of data) takeRow(cells);
      rowsBefore += data.length;
      await checkpoint(control, Math.min(meta.cursor, text.length), text.length);
    }
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      chunkSize: CHUNK_CHARACTERS,
      chunk(results: Papa.ParseResult<string[]>, parser: Papa.Parser) {
        parser.pause();
        takeChunk(results).then(() => parser.resume(), reject);
      },
      complete: () => resolve(),
    } as Papa.ParseConfig<string[]>);
  });
}
