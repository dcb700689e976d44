import type { CrawlState } from '../report/crawl';
import { decisionAt, type Results } from './results';
import { topFolder } from './summary';

/** Verdict and rule filters are for the first bot. */
export interface Query {
  state?: CrawlState | 'bots-differ';
  search?: string;
  decision?: number;
  folder?: string;
  sort?: { by: 'url' | 'verdict' | 'rule'; column: number; descending: boolean };
}

const STATE_RANKS: Record<CrawlState, number> = { blocked: 0, 'server-error': 1, unknown: 2, allowed: 3 };

function comparer(
  { urls, columns }: Results,
  { by, column: at }: NonNullable<Query['sort']>,
): (a: number, b: number) => number {
  if (by === 'url') return (a, b) => (urls[a]! < urls[b]! ? -1 : Number(urls[a]! > urls[b]!));
  const column = columns[at] ?? columns[0]!;
  if (by === 'rule') return (a, b) => decisionAt(column, a).line - decisionAt(column, b).line;
  return (a, b) => STATE_RANKS[decisionAt(column, a).state] - STATE_RANKS[decisionAt(column, b).state];
}

/** The rows that pass the filters, in order. */
export function selectRows(results: Results, { state, search, decision, folder, sort }: Query): number[] {
  const { urls, columns } = results;
  const first = columns[0]!;
  const typed = search?.trim().toLowerCase();
  // URLs are held escaped, and people search for what they see.
  const escaped = typed && encodeURI(search!.trim().toWellFormed()).toLowerCase();
  const rows: number[] = [];
  urls.forEach((url, row) => {
    const own = decisionAt(first, row).state;
    if (
      state === 'bots-differ'
        ? columns.every((column) => decisionAt(column, row).state === own)
        : state && own !== state
    )
      return;
    if (decision !== undefined && first.decisionOf[row] !== decision) return;
    if (folder && topFolder(url) !== folder) return;
    if (typed && !url.toLowerCase().includes(typed) && !url.toLowerCase().includes(escaped!)) return;
    rows.push(row);
  });
  if (!sort) return rows;
  const compare = comparer(results, sort);
  return rows.sort(sort.descending ? (a, b) => compare(b, a) : compare);
}
