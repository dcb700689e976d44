import { readNumbers } from '../import/rows/numbers';
import { INDEXABILITIES } from '../page/page-check';
import { type Decision, decisionAt, LIST_STATES } from './judge-list';
import { hitCounter, isAboutHits, lastCrawls } from './logged-hits';
import type { CheckedResults } from './page-results';
import { columnKey, HIGHEST_WEIGHT_FIRST, type Query, type Sort, sortOf, verdictsFor } from './query';
import type { Results } from './results';
import { holdsNumbers } from './weights';

/** Undefined for a URL that has nothing to be sorted by. */
type KeyOf = (index: number) => string | number | undefined;

function columnKeys({ parts }: Results, key: string | undefined): KeyOf | undefined {
  for (const { id, table, indexes, firstRow } of parts) {
    const column = table.columns.find((_, columnIndex) => columnKey(id, columnIndex) === key);
    if (!column) continue;
    const numbers = holdsNumbers(column, indexes.length)
      ? readNumbers(indexes.length, column.cellAt).values
      : undefined;
    return (index) => {
      const row = firstRow[index]!;
      if (row === -1 || Number.isNaN(numbers?.[row])) return undefined;
      return numbers ? numbers[row] : String(column.cellAt(row)).toLowerCase() || undefined;
    };
  }
  return undefined;
}

const rankIn = <Item>(order: readonly Item[], item: Item | undefined): number | undefined =>
  item === undefined ? undefined : order.indexOf(item);

function firstStatusAt({ pages }: CheckedResults, index: number): number | undefined {
  const served = pages.checks.get(index)?.served;
  return (served?.hops[0] ?? served?.response)?.status;
}

/** The rank of each URL's worst issue. */
function issueKeys({ pages }: CheckedResults): KeyOf {
  const ranks = new Map<number, number>();
  for (const [rank, { indexes, isIntended }] of pages.groups.entries())
    for (const index of isIntended ? [] : indexes) if (!ranks.has(index)) ranks.set(index, rank);
  return (index) => ranks.get(index);
}

/** More than any file has. */
const MOST_LINES = 2 ** 20;

/** The worst verdict first, and within it by the line that decides. */
const verdictRank = ({ state, line }: Decision): number => LIST_STATES.indexOf(state) * MOST_LINES + line;

function sortKeys(results: CheckedResults, { by, of }: Sort, query: Query): KeyOf | undefined {
  if (by === 'hits') return isAboutHits(query) ? hitCounter(results, query) : undefined;
  if (by === 'last-crawl') {
    const lastCrawlOn = lastCrawls(results, query.crawledBy ?? '');
    return (index) => lastCrawlOn(index)?.day;
  }
  if (by === 'column') return columnKeys(results, of);
  if (by === 'page') return (index) => rankIn(INDEXABILITIES, results.pages.checks.get(index)?.indexability);
  if (by === 'status') return (index) => firstStatusAt(results, index);
  if (by === 'issue') return issueKeys(results);
  const verdicts = verdictsFor(results, of ?? query.bot);
  if (by === 'rule') return (index) => decisionAt(verdicts, index).line;
  if (by === 'verdict') return (index) => verdictRank(decisionAt(verdicts, index));
  const weights = results.weight?.valuesFor(verdicts.bot.name);
  return weights && ((index) => weights[index]);
}

/** Most keys repeat, so only the distinct ones are compared. Ties keep their order, and URLs without a key come last. */
function sorted(indexes: number[], keyOf: KeyOf | undefined, descending: boolean): number[] {
  if (!keyOf) return indexes;
  const groups = Map.groupBy(indexes, keyOf);
  const keys = [...groups.keys()].filter((key) => key !== undefined).sort((a, b) => (a < b === descending ? 1 : -1));
  const ordered: number[] = [];
  for (const key of [...keys, undefined]) for (const index of groups.get(key) ?? []) ordered.push(index);
  return ordered;
}

/** No two are the same, so they need no grouping and no second order. */
function sortedByUrl({ list: { urls } }: Results, indexes: number[], descending: boolean): number[] {
  // The URLs are slices of their file, and copies that stand alone are compared in two thirds of the time.
  const copies = structuredClone(indexes.map((index) => urls[index]!));
  const order = [...copies.keys()].sort((a, b) => (copies[a]! < copies[b]! === descending ? 1 : -1));
  return order.map((at) => indexes[at]!);
}

/** Where the sort ties, those with most weight come first. */
export function sortUrls(results: CheckedResults, indexes: number[], query: Query): number[] {
  const sort = sortOf(query);
  if (sort.by === 'url') return sortedByUrl(results, indexes, sort.descending);
  const sorts = sort.by === 'weight' ? [sort] : [HIGHEST_WEIGHT_FIRST, sort];
  let ordered = indexes;
  for (const each of sorts) ordered = sorted(ordered, sortKeys(results, each, query), each.descending);
  return ordered;
}
