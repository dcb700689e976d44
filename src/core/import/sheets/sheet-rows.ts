import Papa from 'papaparse';
import { type Control, checkpoint, inSlices } from '../../task';
import { formatNumber } from '../../text/format';
import type { Cell } from '../rows/numbers';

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

const GRID_PIECE_ROWS = 200;
const GRID_COLUMNS = 300;

/** A workbook's rows as lines with tabs, piece by piece. */
export function* gridTexts(rows: readonly GridRow[]): Generator<string> {
  const filled = [...new Set(rows.slice(0, GRID_PIECE_ROWS).flatMap(({ columns }) => columns))];
  const columns = filled.sort((a, b) => a - b).slice(0, GRID_COLUMNS);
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

function readDelimited(
  text: string,
  delimiter: string,
  control: Control,
  takeRow: (cells: string[]) => void,
): Promise<void> {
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

export function readRows(
  content: string,
  delimiter: string | undefined,
  control: Control,
  takeRow: (cells: string[]) => void,
): Promise<void> {
  if (delimiter) return readDelimited(content, delimiter, control, takeRow);
  const lines = linesOf(content);
  return inSlices(lines.length, control, (at) => takeRow([lines[at]!]));
}
