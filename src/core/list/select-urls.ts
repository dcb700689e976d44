// The URLs that pass a query's filters, and their groups.
import { addImpact, byImpact, type Impact, noImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import { parametersOf, readableUrl, topFolder } from '../text/url-parts';
import { GOOGLE_STATUSES, googleStatusOf } from './google-status';
import { type Decision, decisionAt, isUnwantedBlock, type Verdicts } from './judge-list';
import { groupKey, type IssueGroup, isOpen } from './list-issues';
import { isAboutHits, loggedTest } from './logged-hits';
import { type CheckedResults, PAGE_STATE_LABELS, pageResultOf, pageStateAt } from './page-results';
import { type Grouping, type Query, SELECTIONS, type Selection } from './query';
import type { Results } from './results';
import { sortUrls } from './sort-urls';

type Test = (index: number) => boolean;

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

function groupTest({ list, pages }: CheckedResults, fits: (group: IssueGroup) => boolean): Test {
  const isIn = new Uint8Array(list.urls.length);
  for (const { indexes } of pages.groups.filter(fits)) for (const index of indexes) isIn[index] = 1;
  return (index) => isIn[index] === 1;
}

/** `asked` holds the verdicts of the bot that the filter names, or else of all. */
function selectionTest(results: CheckedResults, selection: Selection, asked: Verdicts[]): Test {
  const { verdicts, pages } = results;
  const isAny =
    (fits: (decision: Decision) => unknown): Test =>
    (index) =>
      asked.some((each) => fits(decisionAt(each, index)));
  const hasState = isAny(({ state }) => state === selection);
  switch (selection) {
    case 'with-issues':
      return groupTest(results, isOpen);
    case 'not-checked':
      return (index) => !pages.checks.has(index);
    case 'bots-differ':
      return (index) =>
        verdicts.some((each) => decisionAt(each, index).state !== decisionAt(verdicts[0]!, index).state);
    case 'doubted':
      return isAny(({ uncertainty }) => uncertainty);
    case 'intended':
      return isAny(({ isIntended }) => isIntended);
    case 'blocked':
      return isAny(isUnwantedBlock);
    case 'unknown':
      return (index) => hasState(index) || pages.checks.get(index)?.indexability === 'unknown';
    case 'allowed':
    case 'server-error':
    case 'waiting':
      return hasState;
  }
}

type Values = (results: CheckedResults, index: number) => (string | undefined)[];

/** What a URL has under each of these filters. It passes where one of its values is the filter's, and they are its groups. */
const VALUES = {
  source: ({ parts }, index) => parts.map(({ id, firstRow }) => (firstRow[index] === -1 ? undefined : id)),
  folder: ({ list }, index) => [topFolder(list.urls[index]!)],
  parameter: ({ list }, index) => parametersOf(list.urls[index]!),
  google: ({ pages }, index) => [googleStatusOf(pages, index)],
  page: (results, index) => [pageStateAt(results, index)],
  result: ({ pages }, index) => [pageResultOf(pages.checks.get(index))],
} satisfies Record<string, Values>;

function* testsFor(results: CheckedResults, query: Query, asked: Verdicts[]): Iterable<Test> {
  const { search, rule, issue, severity, counted } = query;
  const isRule = ({ origin, text }: Decision): boolean => text === rule!.text && origin === rule!.origin;
  const isIssue = (group: IssueGroup): boolean =>
    group.issue.id === issue && !group.isIntended && group.severity === (severity ?? group.severity);
  const keys = new Set(counted?.groups);
  if (rule) yield (index) => asked.some((each) => isRule(decisionAt(each, index)));
  if (isAboutHits(query)) yield loggedTest(results, query);
  if (search?.trim()) yield textTest(results, search.trim());
  if (issue) yield groupTest(results, isIssue);
  if (counted) yield groupTest(results, (group) => keys.has(groupKey(group)));
  for (const [name, valuesAt] of Object.entries<Values>(VALUES)) {
    const wanted = query[name as keyof typeof VALUES];
    if (wanted) yield (index) => valuesAt(results, index).includes(wanted);
  }
}

export interface Selected {
  /** In the table's order, or where they are grouped, in the list's. */
  indexes: number[];
  /** How many URLs each chip would show, under the other filters. */
  counts: Record<Selection | 'all', number>;
  groups?: UrlGroup[];
}

function countWhere(indexes: readonly number[], test: Test): number {
  let count = 0;
  for (const index of indexes) if (test(index)) count++;
  return count;
}

function filterUrls(results: CheckedResults, query: Query): Selected {
  const named = results.verdicts.filter(({ bot }) => bot.name === query.bot);
  const asked = named.length > 0 ? named : results.verdicts;
  let passing = results.list.urls.map((_, index) => index);
  for (const test of testsFor(results, query, asked)) passing = passing.filter(test);
  const testOf = (selection: Selection): Test => selectionTest(results, selection, asked);
  const counts = Object.fromEntries(SELECTIONS.map((selection) => [selection, countWhere(passing, testOf(selection))]));
  return {
    indexes: query.state ? passing.filter(testOf(query.state)) : passing,
    counts: { ...(counts as Record<Selection, number>), all: passing.length },
  };
}

/** Filtered URLs that share something. `filter` gives exactly these. */
export interface UrlGroup {
  key: string;
  filter: Query;
  /** Set where they are grouped by rule. */
  decision?: Decision;
  all: Impact;
  blocked: Impact;
}

/** Lower ranks come first. */
type Heading = Pick<UrlGroup, 'key' | 'filter' | 'decision'> & { rank: number };

/** Each group has a key, which a URL may have several of. */
interface Grouper<Key> {
  keysAt(index: number): (Key | undefined)[];
  headingOf(key: Key): Heading;
}

const byRule = ({ pages }: CheckedResults): Grouper<Decision> => ({
  keysAt: (index) => [decisionAt(pages.verdicts, index)],
  headingOf(decision) {
    const { origin, text, line } = decision;
    const rank = isUnwantedBlock(decision) ? 0 : line > 0 ? 1 : 2;
    return { key: `${origin} ${text}`, filter: { rule: { origin, text } }, decision, rank };
  },
});

function byIssue({ pages }: CheckedResults): Grouper<Heading> {
  const headings = new Map<number, Heading[]>();
  const unmarked = pages.groups.filter(({ isIntended }) => !isIntended);
  const alike = Map.groupBy(unmarked, ({ issue, severity }) => `${issue.id} ${severity}`);
  for (const [rank, [key, same]] of [...alike].entries()) {
    const heading = { key, filter: { issue: same[0]!.issue.id, severity: same[0]!.severity }, rank };
    for (const index of new Set(same.flatMap(({ indexes }) => indexes)))
      getOrInsertComputed(headings, index, () => []).push(heading);
  }
  return { keysAt: (index) => headings.get(index) ?? [], headingOf: (heading) => heading };
}

/** The groups of these stand in the order of their labels, and all others by their weight. */
const ORDERS: Partial<Record<Grouping, object>> = { page: PAGE_STATE_LABELS, google: GOOGLE_STATUSES };

function grouperFor(results: CheckedResults, by: Grouping): Grouper<unknown> {
  if (by === 'rule') return byRule(results);
  if (by === 'issue') return byIssue(results);
  const order = Object.keys(ORDERS[by] ?? {});
  return {
    keysAt: (index) => VALUES[by](results, index),
    headingOf: (key: string) => ({ key, filter: { [by]: key }, rank: order.indexOf(key) }),
  };
}

/** For the bot whose issues the results hold. In a list without a weight, each URL weighs 1. */
function groupUrls(results: CheckedResults, indexes: readonly number[], by: Grouping): UrlGroup[] {
  const { verdicts } = results.pages;
  const weights = results.weight?.valuesFor(verdicts.bot.name);
  const { keysAt, headingOf } = grouperFor(results, by);
  // Two keys may have one heading, as a rule has that is uncertain for some URLs.
  const groups = new Map<string, UrlGroup & Heading>();
  const byKey = new Map<unknown, UrlGroup>();
  function groupOf(heading: Heading): UrlGroup {
    return getOrInsertComputed(groups, heading.key, () => ({ ...heading, all: noImpact(), blocked: noImpact() }));
  }
  for (const index of indexes)
    for (const key of keysAt(index)) {
      if (key === undefined) continue;
      const group = byKey.get(key) ?? getOrInsertComputed(byKey, key, () => groupOf(headingOf(key)));
      const weight = weights ? weights[index]! : 1;
      addImpact(group.all, 1, weight);
      if (isUnwantedBlock(decisionAt(verdicts, index))) addImpact(group.blocked, 1, weight);
    }
  return [...groups.values()].sort((a, b) => a.rank - b.rank || byImpact(a.all, b.all));
}

export function selectUrls(results: CheckedResults, query: Query): Selected {
  if (!query.groupBy) {
    const { indexes, counts } = filterUrls(results, query);
    return { indexes: sortUrls(results, indexes, query), counts };
  }
  // Groups are one bot's, so their filters are too.
  const filtered = filterUrls(results, { ...query, bot: results.pages.verdicts.bot.name });
  return { ...filtered, groups: groupUrls(results, filtered.indexes, query.groupBy) };
}
