// Search Console's tables have the same columns in every language: clicks, impressions, CTR and position.
import { readNumbers } from '../import/rows/numbers';
import type { TableColumn } from '../import/rows/url-list';

const METRICS = ['clicks', 'impressions', 'ctr', 'position'] as const;

export type Metric = (typeof METRICS)[number];

const ROWS_SAMPLED = 200;
const LEAST_SHARE = 0.9;
/** A comparison has each metric for the newer period, then for the older, and perhaps their difference. */
const COLUMNS_PER_METRIC = [1, 2, 3];

/** Of the first three columns, the third is the first divided by the second. */
function fitsShape(columns: readonly TableColumn[], rows: number, isWholeTable: boolean): boolean {
  const size = Math.min(rows, ROWS_SAMPLED);
  const [clicks, impressions, rates] = columns.map(({ cellAt }) => readNumbers(size, cellAt).values);
  const sample = Array.from(clicks!, (own, row) => ({
    clicks: own,
    of: impressions![row]!,
    rate: rates![row]!,
  })).filter((row) => !Number.isNaN(row.clicks + row.of + row.rate));
  const mostly = (test: (row: (typeof sample)[number]) => boolean): boolean =>
    sample.length > 0 && sample.filter(test).length >= LEAST_SHARE * sample.length;
  if (!mostly((row) => Number.isInteger(row.clicks) && row.clicks <= row.of)) return false;
  // A workbook holds the rate as a fraction, and a text as a percentage.
  const addsUp = mostly((row) => {
    const share = row.of === 0 ? 0 : row.clicks / row.of;
    return Math.abs(row.rate - share) <= 0.001 || Math.abs(row.rate - 100 * share) <= 0.1;
  });
  const hasRates = sample.some((row) => row.clicks > 0 && row.clicks < row.of && row.rate > 0);
  return (addsUp && hasRates) || (isWholeTable && /\bCTR\b/.test(columns[2]!.name));
}

/** The metric in each column of such a table, and whether it is that of the newer period. Empty for any other table. */
export function searchConsoleColumns(
  columns: readonly TableColumn[],
  rows: number,
): Map<TableColumn, { metric: Metric; isCurrent: boolean }> {
  const steps = COLUMNS_PER_METRIC.filter((step) => step === 1 || step * METRICS.length === columns.length);
  for (const step of steps.toReversed()) {
    const width = step * METRICS.length;
    // People add a column or two of their own in front, and leave the position out.
    const last = Math.min(columns.length - width + Number(step === 1), METRICS.length);
    for (let first = 0; first <= last; first++) {
      const own = columns.slice(first, first + width);
      const current = own.filter((_, at) => at % step === 0);
      if (fitsShape(current, rows, own.length === columns.length))
        return new Map(
          own.map((column, at) => [column, { metric: METRICS[Math.floor(at / step)]!, isCurrent: at % step === 0 }]),
        );
    }
  }
  return new Map();
}
