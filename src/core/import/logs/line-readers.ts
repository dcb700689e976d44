// The ways to cut one line of a log into cells.
/** A cell's key is its name, or starts with `#` where the log gives it none. */
export interface LogRow {
  /** The same for rows that are built alike. */
  shape: string;
  keys(): string[];
  cell(key: string): string | undefined;
}

export interface Columns {
  shape: string;
  indexes: ReadonlyMap<string, number>;
}

export const MOST_CELLS = 300;

export const isNamed = (key: string): boolean => key[0] !== '#';

export const keysOf = (rows: readonly LogRow[]): string[] => [...new Set(rows.flatMap((row) => row.keys()))];

export const columnsOf = (keys: readonly string[], first = 0): Columns => ({
  shape: keys.join(' '),
  indexes: new Map(keys.map((key, at) => [key, first + at])),
});

export class ListRow implements LogRow {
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

/** Gives undefined for a line that it cannot cut up. */
export type LineReader = (line: string) => LogRow | undefined;

const SHAPES_KEPT = 1000;
const FEWEST_LABELS = 2;

export function closingQuote(line: string, from: number): number {
  for (let end = line.indexOf('"', from); end !== -1; end = line.indexOf('"', end + 1)) {
    let before = end;
    while (line[before - 1] === '\\') before--;
    if ((end - before) % 2 === 0) return end;
  }
  return -1;
}

/** What opens a cell, or nothing for a bare word. */
type Opening = '' | '"' | '[' | '{';

/** Cells between spaces, in "quotes", in [brackets] or in HAProxy's {braces|with bars}. */
function cutAtSpaces(line: string): { cells: string[]; openings: Opening[] } | undefined {
  const cells: string[] = [];
  const openings: Opening[] = [];
  for (let at = 0; at < line.length && cells.length < MOST_CELLS; at++) {
    const first = line[at];
    if (first === ' ') continue;
    let end = -1;
    if (first === '"') end = closingQuote(line, at + 1);
    else if (first === '[' || first === '{') end = line.indexOf(first === '[' ? ']' : '}', at);
    // A line that was cut off inside its request would give half a URL.
    if (first === '"' && end === -1) return undefined;
    const opening = end === -1 ? '' : (first as Opening);
    if (opening === '{') cells.push(...line.slice(at + 1, end).split('|', MOST_CELLS - cells.length));
    else if (opening) cells.push(line.slice(at + 1, end));
    else {
      // A user agent without quotes runs on to the next cell that has them.
      end = line.indexOf(first === 'M' && line.startsWith('Mozilla/', at) ? ' "' : ' ', at);
      if (end === -1) end = line.length;
      cells.push(line.slice(at, end));
    }
    while (openings.length < cells.length) openings.push(opening);
    at = end;
  }
  return { cells, openings };
}

/** A key counts from the last enclosed cell, so `#2.1`, the combined format's status, stays however many addresses stand in front. */
function keysFor(openings: readonly Opening[]): string[] {
  let enclosed = 0;
  let after = 0;
  return openings.map((opening) => {
    [enclosed, after] = opening ? [enclosed + 1, 0] : [enclosed, after + 1];
    return `#${enclosed}.${after}`;
  });
}

/** Each matches only what `cutAtSpaces` would cut the same way. Braces are left to that. */
const PLAIN_CELLS: Record<Opening, string> = {
  '': '(?!Mozilla/)([^ "[{][^ ]*)',
  '"': String.raw`"([^"\\]*)"`,
  '[': String.raw`\[([^\]]*)\]`,
  '{': '(?!)',
};

/** Most lines are built like the one before, and one pattern cuts those up in half the time. */
function spacedReader(): LineReader {
  const shapes = new Map<string, { columns: Columns; pattern: RegExp }>();
  let last: { columns: Columns; pattern: RegExp } | undefined;
  return (line) => {
    const match = last?.pattern.exec(line);
    if (match) return new ListRow(last!.columns, match);
    const cut = cutAtSpaces(line);
    if (!cut) return undefined;
    const { cells, openings } = cut;
    const shape = [cells.length, ...openings].join();
    if (shapes.size < SHAPES_KEPT && !shapes.has(shape)) {
      const pattern = new RegExp(`^${openings.map((opening) => PLAIN_CELLS[opening]).join(' ')}$`);
      // As in a match, the whole line comes before its cells.
      shapes.set(shape, { columns: columnsOf(keysFor(openings), 1), pattern });
    }
    last = shapes.get(shape);
    return last && new ListRow(last.columns, [line, ...cells]);
  };
}

/** Such rows come with and without each label, so they all count as one shape. */
class LabelledRow implements LogRow {
  private readonly cells = new Map<string, string>();

  constructor(readonly shape: string) {}

  /** Of two cells with one label the first counts, since the second may be part of what a visitor sent. */
  add(label: string, cell: string): void {
    if (this.cells.size === MOST_CELLS || this.cells.has(label)) return;
    this.cells.set(label, cell[0] === '[' && cell.endsWith(']') ? cell.slice(1, -1) : cell);
  }

  keys(): string[] {
    return [...this.cells.keys()];
  }

  cell(key: string): string | undefined {
    return this.cells.get(key);
  }
}

const PAIR_LABEL = /(?:^|\s)([a-z_@][\w.@()-]{0,60})=/gi;
/** Some write a comma, a semicolon or a bar before each space. */
const FIRST_SEPARATOR = /^[^=]*=(?:"[^"]*"|.*?)([,;|]?)\s[\w.@-]+=/;

/** `key=value`, as logfmt writes it. A value without quotes runs on to the next label. */
function pairsRow(line: string): LogRow | undefined {
  const row = new LabelledRow('pairs');
  const separator = FIRST_SEPARATOR.exec(line)?.[1];
  const labelFrom = (at: number): RegExpExecArray | null => {
    PAIR_LABEL.lastIndex = at;
    return PAIR_LABEL.exec(line);
  };
  let label = labelFrom(0);
  // Syslog's words in front may hold the only time.
  if (label?.index) row.add('#1', line.slice(0, line.search(/\s/)));
  let labels = 0;
  for (; label; labels++) {
    const start = label.index + label[0].length;
    const isQuoted = line[start] === '"';
    const end = isQuoted ? closingQuote(line, start + 1) : start;
    if (end === -1) return undefined;
    const next = labelFrom(end);
    const cell = isQuoted
      ? line.slice(start + 1, end).replaceAll('\\"', '"')
      : line.slice(start, next?.index).trimEnd();
    const hasSeparator = separator && next && !isQuoted && cell.endsWith(separator);
    row.add(label[1]!, hasSeparator ? cell.slice(0, -1).trimEnd() : cell);
    label = next;
  }
  return labels < FEWEST_LABELS ? undefined : row;
}

const LTSV_LABEL = /^[\w.-]+:(?!\/\/)/;

/** `label:value` between tabs. */
function ltsvRow(line: string): LogRow | undefined {
  const fields = line.split('\t', MOST_CELLS).filter((field) => LTSV_LABEL.test(field));
  const row = new LabelledRow('ltsv');
  for (const field of fields) {
    const label = field.slice(0, field.indexOf(':'));
    const cell = field.slice(label.length + 1).trim();
    // LTSV's `host` is the client, whose name must never pass for the site's.
    row.add(label === 'host' ? 'remote_host' : label, cell.replace(/^"(.*)"$/, '$1'));
  }
  return fields.length < FEWEST_LABELS ? undefined : row;
}

export const LINE_READERS = {
  spaces: spacedReader,
  pairs: (): LineReader => pairsRow,
  ltsv: (): LineReader => ltsvRow,
};

export type LineStyle = keyof typeof LINE_READERS;
