import { parametersOf, readableUrl, topFolder } from '../text/url-parts';
import { decisionAt, isUnwantedBlock, type Verdicts } from './judge-list';
import { groupKey, type IssueGroup, isOpen } from './list-issues';
import { hitFilterOf, loggedTest } from './logged-hits';
import { type CheckedResults, googleStatusOf, pageResultOf, pageStateAt } from './page-results';
import { type Query, SELECTIONS, type Selection } from './query';
import type { Results } from './results';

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

/** The bot that the filter names, or else all. */
function askedVerdicts({ verdicts }: Results, bot: string | undefined): Verdicts[] {
  const named = verdicts.filter((each) => each.bot.name === bot);
  return named.length > 0 ? named : verdicts;
}

function selectionTest(results: CheckedResults, selection: Selection, bot: string | undefined): Test {
  const { verdicts, pages } = results;
  const asked = askedVerdicts(results, bot);
  const hasState: Test = (index) => asked.some((each) => decisionAt(each, index).state === selection);
  switch (selection) {
    case 'with-issues':
      return groupTest(results, isOpen);
    case 'not-checked':
      return (index) => !pages.checks.has(index);
    case 'bots-differ':
      return (index) =>
        verdicts.some((each) => decisionAt(each, index).state !== decisionAt(verdicts[0]!, index).state);
    case 'doubted':
      return (index) => asked.some((each) => decisionAt(each, index).uncertainty);
    case 'intended':
      return (index) => asked.some((each) => decisionAt(each, index).isIntended);
    case 'blocked':
      return (index) => asked.some((each) => isUnwantedBlock(decisionAt(each, index)));
    case 'unknown':
      return (index) => hasState(index) || pages.checks.get(index)?.indexability === 'unknown';
    case 'allowed':
    case 'server-error':
    case 'waiting':
      return hasState;
  }
}

function testsFor(results: CheckedResults, query: Query): Test[] {
  const { bot, search, rule, folder, parameter, source, page, result, issue, counted, google } = query;
  const { list, parts, pages } = results;
  const asked = askedVerdicts(results, bot);
  const part = parts.find(({ id }) => id === source);
  const tests: Test[] = [];
  if (rule)
    tests.push((index) =>
      asked.some((each) => {
        const { origin, text } = decisionAt(each, index);
        return text === rule.text && origin === rule.origin;
      }),
    );
  if (part) tests.push((index) => part.firstRow[index] !== -1);
  const hitFilter = hitFilterOf(query);
  if (hitFilter) tests.push(loggedTest(results, hitFilter));
  if (folder) tests.push((index) => topFolder(list.urls[index]!) === folder);
  if (parameter) tests.push((index) => parametersOf(list.urls[index]!).includes(parameter));
  if (search?.trim()) tests.push(textTest(results, search.trim()));
  if (issue)
    tests.push(
      groupTest(
        results,
        (group) =>
          group.issue.id === issue && !group.isIntended && group.severity === (query.severity ?? group.severity),
      ),
    );
  const keys = counted && new Set(counted.groups);
  if (keys) tests.push(groupTest(results, (group) => keys.has(groupKey(group))));
  if (google) tests.push((index) => googleStatusOf(results, index) === google);
  if (page) tests.push((index) => pageStateAt(results, index) === page);
  if (result) tests.push((index) => pageResultOf(pages.checks.get(index)) === result);
  return tests;
}

export interface Filtered {
  /** In the list's order. */
  indexes: number[];
  /** How many URLs each chip would show, under the other filters. */
  counts: Record<Selection | 'all', number>;
}

function countWhere(indexes: readonly number[], test: Test): number {
  let count = 0;
  for (const index of indexes) if (test(index)) count++;
  return count;
}

export function filterUrls(results: CheckedResults, query: Query): Filtered {
  let passing = results.list.urls.map((_, index) => index);
  for (const test of testsFor(results, query)) passing = passing.filter(test);
  const testOf = (selection: Selection): Test => selectionTest(results, selection, query.bot);
  const counts = Object.fromEntries(SELECTIONS.map((selection) => [selection, countWhere(passing, testOf(selection))]));
  return {
    indexes: query.state ? passing.filter(testOf(query.state)) : passing,
    counts: { ...(counts as Record<Selection, number>), all: passing.length },
  };
}
