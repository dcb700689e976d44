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
  by: 'url' | 'weight' | 'verdict' | 'rule' | 'column' | 'page' | 'issue';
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

type Test = (place: number) => boolean;

/** The bot that the filter names, or else the first. */
export function verdictsFor({ verdicts }: Results, bot: string | undefined): Verdicts {
  return verdicts.find((each) => each.bot.name === bot) ?? verdicts[0]!;
}

export const columnKey = (source: string, index: number): string => `${source}/${index}`;

const folded = (text: string): string => text.normalize().toLowerCase();

function textTest({ list: { urls } }: Results, search: string): Test {
  const [typed, readable] = [search.toLowerCase(), folded(readableUrl(search))];
  return (place) => {
    const url = urls[place]!;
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
  const places = new Set(groups.flatMap((group) => group.places));
  return (place) => places.has(place);
}

function testsFor(results: CheckedResults, query: Query): Test[] {
  const { state, bot, search, rule, folder, parameter, crawledBy, source, page, issue, google } = query;
  const { list, parts, verdicts, pages } = results;
  const named = verdicts.filter((each) => each.bot.name === bot);
  const asked = named.length > 0 ? named : verdicts;
  const part = parts.find(({ id }) => id === source);
  const tests: Test[] = [];
  if (state === 'bots-differ' && verdicts.length > 1)
    tests.push((place) =>
      verdicts.some((each) => decisionAt(each, place).state !== decisionAt(verdicts[0]!, place).state),
    );
  else if (state === 'doubted') tests.push((place) => asked.some((each) => decisionAt(each, place).uncertainty));
  else if (state === 'intended') tests.push((place) => asked.some((each) => decisionAt(each, place).isIntended));
  else if (state === 'blocked') tests.push((place) => asked.some((each) => isUnwantedBlock(decisionAt(each, place))));
  else if (state && state !== 'bots-differ')
    tests.push((place) => asked.some((each) => decisionAt(each, place).state === state));
  if (rule)
    tests.push((place) =>
      asked.some((each) => {
        const { origin, text } = decisionAt(each, place);
        return text === rule.text && origin === rule.origin;
      }),
    );
  if (part) tests.push((place) => part.firstRow[place] !== -1);
  const hits = crawledBy && hitsOf(results, crawledBy);
  if (hits) tests.push((place) => hits[place]! > 0);
  if (folder) tests.push((place) => topFolder(list.urls[place]!) === folder);
  if (parameter) tests.push((place) => parametersOf(list.urls[place]!).includes(parameter));
  if (search?.trim()) tests.push(textTest(results, search.trim()));
  if (issue) tests.push(issueTest(results, query));
  if (google) tests.push((place) => googleStatusOf(results, place) === google);
  if (page === 'skipped' || page === 'not-checked') tests.push((place) => pageStateAt(results, place) === page);
  else if (page) tests.push((place) => pages?.checks.get(place)?.indexability === page);
  return tests;
}

/** Undefined for a URL that has nothing to be sorted by. */
type KeyOf = (place: number) => string | number | undefined;

function columnKeys({ parts }: Results, key: string | undefined): KeyOf | undefined {
  for (const { id, table, places, firstRow } of parts) {
    const column = table.columns.find((_, index) => columnKey(id, index) === key);
    if (!column) continue;
    const numbers = holdsNumbers(column, places.length) ? readNumbers(places.length, column.cellAt).values : undefined;
    return (place) => {
      const row = firstRow[place]!;
      if (row === -1 || Number.isNaN(numbers?.[row])) return undefined;
      return numbers ? numbers[row] : String(column.cellAt(row)).toLowerCase() || undefined;
    };
  }
  return undefined;
}

const rankIn = <Item>(order: readonly Item[], item: Item | undefined): number | undefined =>
  item === undefined ? undefined : order.indexOf(item);

/** The rank of each URL's worst issue. */
function issueKeys({ pages }: CheckedResults): KeyOf {
  const ranks = new Map<number, number>();
  for (const [rank, { places, isIntended }] of (pages?.groups ?? []).entries())
    for (const place of isIntended ? [] : places) if (!ranks.has(place)) ranks.set(place, rank);
  return (place) => ranks.get(place);
}

function sortKeys(results: CheckedResults, { by, of }: Sort, bot: string | undefined): KeyOf | undefined {
  if (by === 'url') return (place) => results.list.urls[place];
  if (by === 'column') return columnKeys(results, of);
  if (by === 'page') return (place) => rankIn(INDEXABILITIES, results.pages?.checks.get(place)?.indexability);
  if (by === 'issue') return issueKeys(results);
  const verdicts = verdictsFor(results, of ?? bot);
  if (by === 'rule') return (place) => decisionAt(verdicts, place).line;
  if (by === 'verdict') return (place) => LIST_STATES.indexOf(decisionAt(verdicts, place).state);
  const weights = results.weight?.valuesFor(verdicts.bot.name);
  return weights && ((place) => weights[place]);
}

/** Most keys repeat, so only the distinct ones are compared. Ties keep their order, and places without a key come last. */
function sorted(places: number[], keyOf: KeyOf | undefined, descending: boolean): number[] {
  if (!keyOf) return places;
  const groups = Map.groupBy(places, keyOf);
  const keys = [...groups.keys()].filter((key) => key !== undefined).sort((a, b) => (a < b === descending ? 1 : -1));
  const ordered: number[] = [];
  for (const key of [...keys, undefined]) for (const place of groups.get(key) ?? []) ordered.push(place);
  return ordered;
}

export const HIGHEST_WEIGHT_FIRST: Sort = { by: 'weight', descending: true };

export const dependsOnPages = ({ page, issue, google, sort }: Query): boolean =>
  Boolean(page || issue || google) || sort?.by === 'page' || sort?.by === 'issue';

/** The places of the URLs that pass the filters, in order. */
export function selectUrls(results: CheckedResults, query: Query): number[] {
  const tests = testsFor(results, query);
  let places = results.list.urls.map((_, place) => place);
  for (const test of tests) places = places.filter(test);
  const sorts =
    query.sort && query.sort.by !== 'weight'
      ? [HIGHEST_WEIGHT_FIRST, query.sort]
      : [query.sort ?? HIGHEST_WEIGHT_FIRST];
  for (const sort of sorts) places = sorted(places, sortKeys(results, sort, query.bot), sort.descending);
  return places;
}
