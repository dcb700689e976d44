/** A workbook's numbers are numbers already. Everything else is text. */
export type Cell = string | number;

/** Currency signs, percent signs, marks of direction, and the spaces and apostrophes that group digits. */
const DECORATION = /[\s'’%٪\p{Sc}\p{Cf}]/gu;
const WHOLE = /^\d+$/;
const SHAPES = {
  '.': /^[-+]?(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e[-+]?\d+)?$/i,
};

type DecimalMark = keyof typeof SHAPES;

/** NaN where the text is no number with that decimal mark. */
function readAs(text: string, mark: DecimalMark): number {
  const bare = text.normalize('NFKC').replace(DECORATION, '').replace('−', '-');
  if (!bare || !SHAPES[mark].test(bare)) return Number.NaN;
  return Number(mark === '.' ? bare.replaceAll(',', '') : bare.replaceAll('.', '').replace(',', '.'));
}

export function isNumber(cell: Cell): boolean {
  return typeof cell === 'number' || !Number.isNaN(readAs(cell, '.')) || !Number.isNaN(readAs(cell, ','));
}

/** Empty, or a dash or word that stands for nothing. */
export function isBlank(cell: Cell): boolean {
  return typeof cell === 'string' && /^\s*([-–—]|n\/a|null)?\s*$/i.test(cell);
}

export interface Numbers {
  /** NaN where a cell holds none. */
  values: Float64Array;
  /** The cells that hold something else, such as `<10`. */
  unread: { count: number; example?: string };
  /** Set where nothing in the column tells whether its mark groups thousands, as it was taken to. */
  assumed?: { text: string; value: number };
}

/** `1.234` has two meanings, so the decimal mark is chosen for the whole column, by the cells that have only one. */
export function readNumbers(size: number, cellAt: (row: number) => Cell): Numbers {
  const values = new Float64Array(size);
  const marked: number[] = [];
  let votesForPoint = 0;
  let ambiguous: string | undefined;
  for (let row = 0; row < size; row++) {
    const cell = cellAt(row);
    if (typeof cell === 'number' || WHOLE.test(cell)) {
      values[row] = Number(cell);
      continue;
    }
    marked.push(row);
    const withPoint = readAs(cell, '.');
    const withComma = readAs(cell, ',');
    votesForPoint += Number(Number.isNaN(withComma)) - Number(Number.isNaN(withPoint));
    if (Math.abs(withPoint - withComma) > 0) ambiguous ??= cell;
  }
  const isPoint = votesForPoint === 0 ? !ambiguous?.includes('.') : votesForPoint > 0;
  const mark = isPoint ? '.' : ',';
  const unread: Numbers['unread'] = { count: 0 };
  for (const row of marked) {
    const cell = String(cellAt(row));
    values[row] = readAs(cell, mark);
    if (!Number.isNaN(values[row]) || isBlank(cell)) continue;
    unread.count++;
    unread.example ??= cell;
  }
  const assumed = votesForPoint === 0 && ambiguous ? { text: ambiguous, value: readAs(ambiguous, mark) } : undefined;
  return { values, unread, assumed };
}
