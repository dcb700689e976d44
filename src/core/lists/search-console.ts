// Search Console's tables have the same columns in every language: clicks, impressions, CTR and position.
import { readNumbers } from '../import/rows/numbers';
import type { TableColumn } from '../import/rows/url-table';

export const METRICS = ['clicks', 'impressions', 'ctr', 'position'] as const;

export type Metric = (typeof METRICS)[number];

const ROWS_SAMPLED = 200;
const LEAST_SHARE = 0.9;
/** A comparison has each metric for the newer period, then for the older, and perhaps their difference. */
const COLUMNS_PER_METRIC = [1, 2, 3];

function fitsShape(columns: readonly TableColumn[], rows: number, isWholeTable: boolean): boolean {
  const size = Math.min(rows, ROWS_SAMPLED);
  const values = columns.map(({ cellAt }) => readNumbers(size, cellAt).values);
  const sample = Array.from(
    { length: size },
    (_, row) => values.map((column) => column[row]!) as [number, number, number, number],
  );
  const mostly = (test: (row: (typeof sample)[number]) => boolean): boolean =>
    sample.filter(test).length >= LEAST_SHARE * size;
  const isPlausible = mostly(
    ([clicks, impressions, , position]) => Number.isInteger(clicks) && clicks <= impressions && position >= 0,
  );
  // A workbook holds the rate as a fraction, and a text as a percentage.
  const addsUp = mostly(([clicks, impressions, ctr]) => {
    const rate = impressions === 0 ? 0 : clicks / impressions;
    return Math.abs(ctr - rate) <= 0.001 || Math.abs(ctr - 100 * rate) <= 0.1;
  });
  const hasRates = sample.some(([clicks, impressions]) => clicks > 0 && clicks < impressions);
  return isPlausible && ((addsUp && hasRates) || (isWholeTable && /\bCTR\b/.test(columns[2]!.name)));
}

/** The metric in each column of such a table, and whether it is that of the newer period. Empty for any other table. */
export function searchConsoleColumns(
  columns: readonly TableColumn[],
  rows: number,
): Map<TableColumn, { metric: Metric; isCurrent: boolean }> {
  const steps = COLUMNS_PER_METRIC.filter((step) => step === 1 || step * METRICS.length === columns.length);
  for (const step of steps.toReversed()) {
    const width = step * METRICS.length;
    // People add a column or two of their own in front.
    for (let first = 0; first <= Math.min(columns.length - width, METRICS.length); first++) {
      const own = columns.slice(first, first + width);
      const current = own.filter((_, at) => at % step === 0);
      if (fitsShape(current, rows, width === columns.length))
        return new Map(
          own.map((column, at) => [column, { metric: METRICS[Math.floor(at / step)]!, isCurrent: at % step === 0 }]),
        );
    }
  }
  return new Map();
}
