// Cuts a log's text into rows of cells. What each cell means is worked out in find-fields.ts.
import Papa from 'papaparse';
import { getOrInsertComputed } from '../../get-or-insert';
import { withPlainLineEnds } from '../sheets/sheet';
import {
  type Columns,
  closingQuote,
  columnsOf,
  LINE_READERS,
  type LineReader,
  type LineStyle,
  ListRow,
  type LogRow,
  MOST_CELLS,
} from './line-readers';

export type Syntax = (
  | { kind: 'lines'; style: LineStyle }
  | { kind: 'json' }
  | { kind: 'table'; delimiter: string; hasQuotes: boolean; header: string[]; rowsAbove: number }
) & { wrapped?: Wrapped };

/** One cell of each row holds a whole line of another log, as Docker's `log` does. */
interface Wrapped {
  key: string;
  style: LineStyle;
  /** The cell beside it that has the time, for lines without their own. */
  timeKey?: string;
}

/** Gets undefined for what is meant as a row but cannot be cut up. */
type RowTaker = (row: LogRow | undefined) => void;

/** Takes a piece of text, and gives back its unfinished end. */
type Splitter = (text: string, isLast: boolean) => string;

const LONGEST_ROW = 1_000_000;
const DEEPEST = 4;
const OUTER_TIME = '#time';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function leafKeys(record: Record<string, unknown>, depth = 1): string[] {
  return Object.entries(record).flatMap(([key, value]) => {
    if (!isRecord(value)) return key;
    return depth === DEEPEST ? [] : leafKeys(value, depth + 1).map((inner) => `${key}.${inner}`);
  });
}

/** A name may itself hold dots, as Elastic's do. */
function valueAt(record: Record<string, unknown>, key: string): unknown {
  const own = record[key];
  for (let dot = key.indexOf('.'); own === undefined && dot !== -1; dot = key.indexOf('.', dot + 1)) {
    const inner = record[key.slice(0, dot)];
    if (isRecord(inner)) return valueAt(inner, key.slice(dot + 1));
  }
  return own;
}

class JsonRow implements LogRow {
  /** JSON rows come with and without each header of a request, so they all count as one shape. */
  readonly shape = 'json';

  constructor(private readonly record: Record<string, unknown>) {}

  keys(): string[] {
    return leafKeys(this.record).slice(0, MOST_CELLS);
  }

  cell(key: string): string | undefined {
    const value = valueAt(this.record, key);
    if (value === undefined) return undefined;
    const first = Array.isArray(value) ? value[0] : value;
    return typeof first === 'object' ? '' : String(first ?? '');
  }
}

function jsonRow(text: string): LogRow | undefined {
  try {
    return new JsonRow(JSON.parse(text));
  } catch {
    // It is counted among the lines that could not be read.
    return undefined;
  }
}

const W3C_FIELDS = /^#Fields:\s*/i;

function w3cRow(columns: Columns, line: string): LogRow | undefined {
  const cells = line.includes('\t')
    ? line.split('\t')
    : line.includes('"')
      ? line.match(/"[^"]*"|\S+/g)!.map((cell) => cell.replace(/^"|"$/g, ''))
      : line.split(' ');
  return cells.length < columns.indexes.size ? undefined : new ListRow(columns, cells);
}

/** Takes W3C and JSON lines as well as those of its style, even where such logs were joined. */
function lineTaker(readLine: LineReader, take: RowTaker): (line: string) => void {
  const w3cShapes = new Map<string, Columns>();
  let w3c: Columns | undefined;

  return (line) => {
    if (!line) return;
    if (line[0] === '#') {
      const names = W3C_FIELDS.test(line) && line.replace(W3C_FIELDS, '');
      if (names) w3c = getOrInsertComputed(w3cShapes, names, () => columnsOf(names.split(/\s+/, MOST_CELLS)));
      return;
    }
    // Syslog writes its own words in front of JSON.
    const json = line[0] === '{' ? 0 : line[line.length - 1] === '}' ? line.indexOf('{"') : -1;
    if (json !== -1) take(jsonRow(line.slice(json, line.endsWith(',') ? -1 : undefined)));
    else take((w3c && w3cRow(w3c, line)) ?? readLine(line));
  };
}

function lineSplitter(style: LineStyle, take: RowTaker): Splitter {
  const takeLine = lineTaker(LINE_READERS[style](), take);
  return (text, isLast) => {
    let start = 0;
    for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', start)) {
      takeLine(text.slice(start, end).trim());
      start = end + 1;
    }
    if (isLast) takeLine(text.slice(start).trim());
    return text.slice(start);
  };
}

/** The outermost objects of an array, or of JSON that is spread over lines, without holding the whole. */
function jsonSplitter(take: RowTaker): Splitter {
  return (text, isLast) => {
    let depth = 0;
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '{' && depth++ === 0) start = at;
      else if (character === '}' && depth > 0 && --depth === 0) take(jsonRow(text.slice(start, at + 1)));
      else if (character === '"' && depth > 0) at = closingQuote(text, at + 1);
      if (at === -1) break;
    }
    if (depth > 0 && isLast) take(undefined);
    return depth > 0 ? text.slice(start) : '';
  };
}

function tableSplitter(syntax: Syntax & { kind: 'table' }, take: RowTaker): Splitter {
  const { delimiter, hasQuotes, header, rowsAbove } = syntax;
  const columns = columnsOf(header.map((name, at) => (name && header.indexOf(name) === at ? name : `#${at + 1}`)));
  const isHeader = (cells: string[]): boolean => header.every((name, at) => cells[at] === name);
  let rows = 0;
  return (text, isLast) => {
    const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: !hasQuotes });
    const { data, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    for (const raw of data) {
      const cells = raw.map((cell) => cell.trim());
      if (!cells.some(Boolean) || rows++ < rowsAbove || isHeader(cells)) continue;
      take(cells.length > 1 ? new ListRow(columns, cells) : undefined);
    }
    return text.slice(text.lastIndexOf('\n', hasQuotes ? meta.cursor - 1 : text.length) + 1);
  };
}

/** The wrapper's other cells are left out, since its host and address are those of the machine that kept the log. */
function unwrapper({ key, style, timeKey }: Wrapped, take: RowTaker): RowTaker {
  let time: string | undefined;
  const withTime = (row: LogRow, outer: string): LogRow => ({
    shape: row.shape,
    keys: () => [...row.keys(), OUTER_TIME],
    cell: (wanted) => (wanted === OUTER_TIME ? outer : row.cell(wanted)),
  });
  const takeLine = lineTaker(LINE_READERS[style](), (row) => take(row && time ? withTime(row, time) : row));
  return (outer) => {
    const line = outer?.cell(key);
    time = timeKey && outer?.cell(timeKey);
    if (line === undefined) take(undefined);
    else takeLine(line.trim());
  };
}

function splitterFor(syntax: Syntax, take: RowTaker): Splitter {
  if (syntax.kind === 'table') return tableSplitter(syntax, take);
  return syntax.kind === 'json' ? jsonSplitter(take) : lineSplitter(syntax.style, take);
}

export function rowStream(syntax: Syntax, take: RowTaker) {
  const split = splitterFor(syntax, syntax.wrapped ? unwrapper(syntax.wrapped, take) : take);
  let rest = '';
  return {
    write(text: string): void {
      // Each line is trimmed, so a search for carriage returns is needed only where they alone end lines.
      const isPlain = syntax.kind === 'lines' && text.includes('\n');
      rest = split(rest + (isPlain ? text : withPlainLineEnds(text)), false);
      if (rest.length <= LONGEST_ROW) return;
      rest = '';
      take(undefined);
    },
    end: () => void split(rest, true),
  };
}
