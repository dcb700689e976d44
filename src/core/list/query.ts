import { readNumbers } from '../import/rows/numbers';
import type { Severity } from '../issues/entry';
import type { PageIssueId } from '../issues/page-issues';
import { INDEXABILITIES } from '../page/page-check';
import { parametersOf, readableUrl, topFolder } from '../text/url-parts';
import type { GoogleStatus } from './google-status';
import { decisionAt, isUnwantedBlock, LIST_STATES, type ListState, type Verdicts } from './judge-list';
import { type CheckedResults, googleStatusOf, type PageState, pageStateAt } from './page-results';
import type { Results } from './results';
import { hitsOf, holdsNumbers } from './weights';

export interface Sort {
  by: 'url' | 'weight' | 'verdict' | 'rule' | 'column' | 'status' | 'page' | 'issue';
  /** The bot, or the column's key. */
  of?: string;
  descending: boolean;
}

/** A workspace keeps this, so it names things by what outlasts a reload. A bot or source that is gone is ignored. */
export interface Query {
  state?: ListState | 'bots-differ' | 'doubted' | 'intended';
  /** Set until the user chooses a state. It then follows the sources. */
  hasDefaultState?: true;
  /** Whose verdict and rule must fit. Without it, any bot's will do. */
  bot?: string;
  search?: string;
  rule?: { origin: string; text: string };
  folder?: string;
  parameter?: string;
  /** A bot that a log shows to have fetched the URL. */
  crawledBy?: string;
  /** A source's id. */
  source?: string;
  page?: PageState;
  issue?: PageIssueId;
  /** That of `issue`. */
  severity?: Severity;
  google?: GoogleStatus;
  /** Without it, those with most weight come first. */
  sort?: Sort;
}

type Test = (index: number) => boolean;

/** The bot that the filter names, or else the first. */
export function verdictsFor({ verdicts }: Results, bot: string | undefined): Verdicts {
  return verdicts.find((each) => each.bot.name === bot) ?? verdicts[0]!;
}

export const columnKey = (source: string, columnIndex: number): string => `${source}/${columnIndex}`;

const folded = (text: string): string => text.normalize().toLowerCase();

function textTest({ list: { urls } }: Results, search: string): Test {
  const typed = search.toLowerCase();
  const readable = folded(readableUrl(search));
  return (index) => {
    const url = urls[index]!;
    return (
      url.toLowerCase().includes(typed) ||
      (url.includes('%') && folded(readableUrl(url).replaceAll('%20', ' ')).includes(readable))
    );
  };
}

function issueTest({ pages }: CheckedResults, { issue, severity }: Query): Test {
  const groups = (pages?.groups ?? []).filter(
    (group) => group.issue.id === issue && !group.isIntended && group.severity === (severity ?? group.severity),
  );
  const indexes = new Set(groups.flatMap((group) => group.indexes));
  return (index) => indexes.has(index);
}

function testsFor(results: CheckedResults, query: Query): Test[] {
  const { state, bot, search, rule, folder, parameter, crawledBy, source, page, issue, google } = query;
  const { list, parts, verdicts, pages } = results;
  const named = verdicts.filter((each) => each.bot.name === bot);
  const asked = named.length > 0 ? named : verdicts;
  const part = parts.find(({ id }) => id === source);
  const tests: Test[] = [];
  if (state === 'bots-differ' && verdicts.length > 1)
    tests.push((index) =>
      verdicts.some((each) => decisionAt(each, index).state !== decisionAt(verdicts[0]!, index).state),
    );
  else if (state === 'doubted') tests.push((index) => asked.some((each) => decisionAt(each, index).uncertainty));
  else if (state === 'intended') tests.push((index) => asked.some((each) => decisionAt(each, index).isIntended));
  else if (state === 'blocked') tests.push((index) => asked.some((each) => isUnwantedBlock(decisionAt(each, index))));
  else if (state && state !== 'bots-differ')
    tests.push((index) => asked.some((each) => decisionAt(each, index).state === state));
  if (rule)
    tests.push((index) =>
      asked.some((each) => {
        const { origin, text } = decisionAt(each, index);
        return text === rule.text && origin === rule.origin;
      }),
    );
  if (part) tests.push((index) => part.firstRow[index] !== -1);
  const hits = crawledBy && hitsOf(results, crawledBy);
  if (hits) tests.push((index) => hits[index]! > 0);
  if (folder) tests.push((index) => topFolder(list.urls[index]!) === folder);
  if (parameter) tests.push((index) => parametersOf(list.urls[index]!).includes(parameter));
  if (search?.trim()) tests.push(textTest(results, search.trim()));
  if (issue) tests.push(issueTest(results, query));
  if (google) tests.push((index) => googleStatusOf(results, index) === google);
  if (page === 'skipped' || page === 'not-checked') tests.push((index) => pageStateAt(results, index) === page);
  else if (page) tests.push((index) => pages?.checks.get(index)?.indexability === page);
  return tests;
}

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
  const served = pages?.checks.get(index)?.served;
  return (served?.hops[0] ?? served?.response)?.status;
}

/** The rank of each URL's worst issue. */
function issueKeys({ pages }: CheckedResults): KeyOf {
  const ranks = new Map<number, number>();
  for (const [rank, { indexes, isIntended }] of (pages?.groups ?? []).entries())
    for (const index of isIntended ? [] : indexes) if (!ranks.has(index)) ranks.set(index, rank);
  return (index) => ranks.get(index);
}

function sortKeys(results: CheckedResults, { by, of }: Sort, bot: string | undefined): KeyOf | undefined {
  if (by === 'url') return (index) => results.list.urls[index];
  if (by === 'column') return columnKeys(results, of);
  if (by === 'page') return (index) => rankIn(INDEXABILITIES, results.pages?.checks.get(index)?.indexability);
  if (by === 'status') return (index) => firstStatusAt(results, index);
  if (by === 'issue') return issueKeys(results);
  const verdicts = verdictsFor(results, of ?? bot);
  if (by === 'rule') return (index) => decisionAt(verdicts, index).line;
  if (by === 'verdict') return (index) => LIST_STATES.indexOf(decisionAt(verdicts, index).state);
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

export const HIGHEST_WEIGHT_FIRST: Sort = { by: 'weight', descending: true };

export const dependsOnPages = ({ page, issue, google, sort }: Query): boolean =>
  Boolean(page || issue || google) || sort?.by === 'status' || sort?.by === 'page' || sort?.by === 'issue';

/** The indexes of the URLs that pass the filters, in order. */
export function selectUrls(results: CheckedResults, query: Query): number[] {
  const tests = testsFor(results, query);
  let indexes = results.list.urls.map((_, index) => index);
  for (const test of tests) indexes = indexes.filter(test);
  const sorts =
    query.sort && query.sort.by !== 'weight'
      ? [HIGHEST_WEIGHT_FIRST, query.sort]
      : [query.sort ?? HIGHEST_WEIGHT_FIRST];
  for (const sort of sorts) indexes = sorted(indexes, sortKeys(results, sort, query.bot), sort.descending);
  return indexes;
}
