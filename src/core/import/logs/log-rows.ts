// Cuts a log's text into rows of cells. What each cell means is worked out in find-fields.ts.
import Papa from 'papaparse';
import { getOrInsertComputed } from '../../get-or-insert';
import { withPlainLineEnds } from '../sheets/sheet-rows';

/** A cell's key is its name, or starts with `#` where the log gives it none. */
export interface LogRow {
  /** The same for rows that are built alike. */
  shape: string;
  keys(): string[];
  cell(key: string): string | undefined;
}

/** `lines` takes spaced lines, W3C and JSON lines, even where such logs were joined. */
export type Syntax =
  | { kind: 'lines' }
  | { kind: 'json' }
  | { kind: 'table'; delimiter: string; hasQuotes: boolean; header: string[]; rowsAbove: number };

/** Gets undefined for what is meant as a row but cannot be cut up. */
type RowTaker = (row: LogRow | undefined) => void;

/** Takes a piece of text, and gives back its unfinished end. */
type Splitter = (text: string, isLast: boolean) => string;

interface Columns {
  shape: string;
  indexes: ReadonlyMap<string, number>;
}

const LONGEST_ROW = 1_000_000;
const MOST_CELLS = 300;
const SHAPES_KEPT = 1000;
const DEEPEST = 4;
const SPACE = 0x20;
const QUOTE = 0x22;
const BRACKET = 0x5b;
const BRACE = 0x7b;
const CAPITAL_M = 0x4d;

export const isNamed = (key: string): boolean => key[0] !== '#';

const columnsOf = (keys: readonly string[]): Columns => ({
  shape: keys.join(' '),
  indexes: new Map(keys.map((key, at) => [key, at])),
});

class ListRow implements LogRow {
  constructor(
    private readonly columns: Columns,
    private readonly cells: readonly string[],
  ) {}

  get shape(): string {
    return this.columns.shape;
  }

  keys(): string[] {
    return [...this.columns.indexes.keys()];
  }

  cell(key: string): string | undefined {
    const at = this.columns.indexes.get(key);
    return at === undefined ? undefined : this.cells[at];
  }
}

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

function closingQuote(line: string, from: number): number {
  for (let end = line.indexOf('"', from); end !== -1; end = line.indexOf('"', end + 1)) {
    let before = end;
    while (line[before - 1] === '\\') before--;
    if ((end - before) % 2 === 0) return end;
  }
  return -1;
}

/**
 * Cells between spaces, in "quotes", in [brackets] or in HAProxy's {braces|with bars}. A key counts from the last
 * enclosed cell, so `#2.1`, the status of the combined format, stays the same however many addresses stand in front.
 */
function spacedReader(): (line: string) => LogRow | undefined {
  const shapes = new Map<number, Columns>();
  const isEnclosed = new Uint8Array(MOST_CELLS);

  function keysFor(size: number): string[] {
    let enclosed = 0;
    let after = 0;
    return Array.from({ length: size }, (_, at) => {
      [enclosed, after] = isEnclosed[at] ? [enclosed + 1, 0] : [enclosed, after + 1];
      return `#${enclosed}.${after}`;
    });
  }

  return (line) => {
    const cells: string[] = [];
    let shape = 1;
    for (let at = 0; at < line.length && cells.length < MOST_CELLS; at++) {
      const first = line.charCodeAt(at);
      if (first === SPACE) continue;
      const count = cells.length;
      let end = -1;
      if (first === QUOTE) end = closingQuote(line, at + 1);
      else if (first === BRACKET || first === BRACE) end = line.indexOf(first === BRACKET ? ']' : '}', at);
      // A line that was cut off inside its request would give half a URL.
      if (first === QUOTE && end === -1) return undefined;
      const enclosed = end === -1 ? 0 : 1;
      if (enclosed && first === BRACE) cells.push(...line.slice(at + 1, end).split('|', MOST_CELLS - count));
      else if (enclosed) cells.push(line.slice(at + 1, end));
      else {
        // A user agent without quotes runs on to the next cell that has them.
        end = line.indexOf(first === CAPITAL_M && line.startsWith('Mozilla/', at) ? ' "' : ' ', at);
        if (end === -1) end = line.length;
        cells.push(line.slice(at, end));
      }
      for (let cell = count; cell < cells.length; cell++) {
        isEnclosed[cell] = enclosed;
        shape = (shape * 2 + enclosed) % 536_870_909;
      }
      at = end;
    }
    if (shapes.size < SHAPES_KEPT && !shapes.has(shape)) shapes.set(shape, columnsOf(keysFor(cells.length)));
    const columns = shapes.get(shape);
    return columns && new ListRow(columns, cells);
  };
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

function lineSplitter(take: RowTaker): Splitter {
  const readSpaced = spacedReader();
  const w3cShapes = new Map<string, Columns>();
  let w3c: Columns | undefined;

  function takeLine(line: string): void {
    if (!line) return;
    if (line[0] === '#') {
      const names = W3C_FIELDS.test(line) && line.replace(W3C_FIELDS, '');
      if (names) w3c = getOrInsertComputed(w3cShapes, names, () => columnsOf(names.split(/\s+/, MOST_CELLS)));
      return;
    }
    // Syslog writes its own words in front of JSON.
    const json = line[0] === '{' ? 0 : line[line.length - 1] === '}' ? line.indexOf('{"') : -1;
    if (json !== -1) take(jsonRow(line.slice(json, line.endsWith(',') ? -1 : undefined)));
    else take((w3c && w3cRow(w3c, line)) ?? readSpaced(line));
  }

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

export function rowStream(syntax: Syntax, take: RowTaker) {
  const split =
    syntax.kind === 'table'
      ? tableSplitter(syntax, take)
      : (syntax.kind === 'json' ? jsonSplitter : lineSplitter)(take);
  let rest = '';
  return {
    write(text: string): void {
      rest = split(rest + withPlainLineEnds(text), false);
      if (rest.length <= LONGEST_ROW) return;
      rest = '';
      take(undefined);
    },
    end: () => void split(rest, true),
  };
}
