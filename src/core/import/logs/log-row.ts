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
