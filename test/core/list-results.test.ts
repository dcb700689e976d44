import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GOOGLEBOT } from '../../src/core/bots/lookup';
import { hostNotes } from '../../src/core/list/host-notes';
import { decisionAt, judgeList } from '../../src/core/list/judge-list';
import { GROUPINGS, readQuery, SELECTIONS } from '../../src/core/list/query';
import { describeTotals } from '../../src/core/list/results';
import { resultsCsv } from '../../src/core/list/results-csv';
import { selectUrls } from '../../src/core/list/select-urls';
import { tablePage } from '../../src/core/list/table-page';
import { unusedRules } from '../../src/core/list/unused-rules';
import { toCsv } from '../../src/core/list/write-csv';
import { readableUrl } from '../../src/core/text/url-parts';
import { countsVisits } from '../../src/core/text/visit-units';
import { judged } from './list-support';
import { found, ORIGIN, snapshotOf, unhurried } from './support';

const ROBOTS =
  'User-agent: *\nDisallow: /shop/\nAllow: /shop/open\nDisallow: /sh\nDisallow: /never\nDisallow: /guide\nUser-agent: GPTBot\nDisallow: /caf';
const DOWN = 'https://down.example';
const snapshots = new Map([
  [ORIGIN, snapshotOf(found(ROBOTS))],
  [DOWN, snapshotOf({ kind: 'unreachable', failure: 'dns' }, DOWN)],
]);
const EXPORT = `Top pages;Clicks;CTR;Title
/shop/b;3;1,5%;b
/shop/open;40;12%;Open
${DOWN}/shop/b;0;0%;
/CAFÉ?to=/x/;50;2%;
/shop/a;4;0,5%;a
/guide;1.200;9%;"Two
lines"
/guide#top;3;1%;Top
/café;0;0%;`;
const { results, summaries, options } = await judged([EXPORT], snapshots, { bots: ['Googlebot', 'GPTBot'] });
const linesOf = async (csv) =>
  Buffer.from(await (await csv).arrayBuffer())
    .toString()
    .split('\r\n');

const rowsAt = (own, indexes, query = {}) => tablePage(own, query, { indexes }, 0);

test('clicks weigh the totals and the groups, and a repeated URL counts once', () => {
  const groupsBy = (groupBy) => selectUrls(results, { groupBy }).groups;
  expect(options.map(({ label }) => label)).toEqual(['Clicks']);
  expect(describeTotals(summaries[0], results.weight.unit)).toBe('3 blocked, with 1,210 clicks (93%) · 1 unknown');
  expect(groupsBy('rule').map(({ decision, all }) => [decision.line, all.urls, all.weight])).toEqual([
    [6, 1, 1203],
    [2, 2, 7],
    [3, 1, 40],
    [0, 2, 50],
    [0, 1, 0],
  ]);
  expect(groupsBy('folder').map(({ key, all, blocked }) => [key, all.urls, blocked.weight])).toEqual([
    [`${ORIGIN}/`, 3, 1203],
    [`${ORIGIN}/shop/`, 3, 7],
    [`${DOWN}/shop/`, 1, 0],
  ]);
});

test('every chip and every group leads to as many URLs as it counts, whatever else is filtered', () => {
  const filters = fc.record(
    {
      state: fc.constantFrom(...SELECTIONS),
      search: fc.constantFrom('shop', 'caf', '/'),
      folder: fc.constantFrom(`${ORIGIN}/`, `${ORIGIN}/shop/`),
      issue: fc.constant('blocked'),
    },
    { requiredKeys: [] },
  );
  const sizeOf = (query) => selectUrls(results, query).indexes.length;
  fc.assert(
    fc.property(filters, fc.constantFrom(...Object.keys(GROUPINGS)), (query, groupBy) => {
      const { counts } = selectUrls(results, query);
      for (const state of SELECTIONS) expect(sizeOf({ ...query, state })).toBe(counts[state]);
      for (const { filter, all } of selectUrls(results, { ...query, groupBy }).groups)
        expect(sizeOf({ ...query, ...filter, bot: 'Googlebot' })).toBe(all.urls);
    }),
    { seed: 34, numRuns: 200 },
  );
});

test.each([['{'], ['[1]'], ['null'], ['{"issue":"no-such-issue"}'], ['{"rule":5}']])(
  'the address’s filters %s filter nothing',
  (json) => expect(readQuery(json)).toEqual({}),
);

test.each([
  [['URL,Status Code,Word Count\n/a,200,5'], undefined, undefined],
  [['URL,click_depth,clickThroughRate\n/a,2,5'], undefined, undefined],
  [['URL,Impressions,Klicks\n/a,200,5'], undefined, ['clicks', 5]],
  [['URL,Views,Sessions\n/a,200,5'], undefined, ['sessions', 5]],
  [['URL,Word Count,Clicks\n/a,200,5'], 's0/Word Count', ['word count', 200]],
  [['Популярные страницы;Kлики;Показы;Доля;Позиция\n/a;5;200;2,5 %;7,1'], undefined, ['clicks', 5]],
  [['上位のページ,あ,い,う,え\n/a,5,200,0.025,7'], undefined, ['clicks', 5]],
  [['Sivu,A,B,C\n/a,5,200,2.5%\n/b,n/a,1,0%'], undefined, ['clicks', 5]],
  [['Sivu,A,B,C,D,E,F,G,H\n/a,5,9,200,300,2.5%,3%,7,8'], undefined, ['clicks', 5]],
  [['Page,Sessions,Views,Share,Time\n/a,5,200,2.5%,7'], undefined, ['sessions', 5]],
  [['URL,Inlinks,Words,Text,Level\n/a,5,200,31%,7'], undefined, undefined],
  [['URL,Previous traffic,Current traffic value,Current traffic\n/a,9,70,5'], undefined, ['current traffic', 5]],
  [['Keyword,rival.example/ Landing Page,Traffic\nhats,/a,5'], undefined, ['traffic', 5]],
  [['Keyword,rival.example,rival.example (pages),Traffic\nhats,3,/a,5'], undefined, ['traffic', 5]],
  [['URL,Clicks\n/a,5'], 'none', undefined],
  [['URL,Clicks\n/a,5', 'URL,Clicks\n/a,7'], undefined, ['clicks', 7]],
])('the weight of %j under %s', async (files, weightKey, wanted) => {
  const { weight } = (await judged(files, snapshots, { weightKey })).results;
  expect(weight && [weight.unit, weight.valuesFor('Googlebot')[0]]).toEqual(wanted);
});

test.each([
  ['URL,Klicks\n/a,5', undefined, true],
  ['URL,Sitzungen\n/a,5', undefined, true],
  ['URL,screenPageViews\n/a,5', undefined, true],
  ['URL,Previous traffic\n/a,5', 's0/Previous traffic', true],
  ['Страница,Kлики,Показы,CTR,Позиция\n/a,5,200,2.5%,7', 's0/Показы', true],
  ['URL,Hits\n/a,5', undefined, false],
  ['URL,Reviews\n/a,5', 's0/Reviews', false],
  ['URL,Traffic value\n/a,5', 's0/Traffic value', false],
])('whether the weight of %j under %s counts visits', async (file, weightKey, wanted) => {
  const { unit } = (await judged([file], snapshots, { weightKey })).results.weight;
  expect(countsVisits(unit)).toBe(wanted);
});

test('Search Console’s position is never offered, whatever its name', async () => {
  const { options } = await judged(['Страница,Kлики,Показы,CTR,Позиция\n/a,5,200,2.5%,7'], snapshots);
  expect(options.map(({ label }) => label)).toEqual(['Kлики', 'Показы']);
});

test('exports are used together, and for a URL in both the newer counts', async () => {
  const files = ['URL,Clicks\n/guide,90\n/a,5\n/a,1', 'URL,Klicks\n/a,7\n/b,3', '/c'];
  const {
    results: all,
    summaries: [summary],
  } = await judged(files, snapshots);
  expect(rowsAt(all, [0, 1, 2, 3]).rows.map(({ weight }) => weight)).toEqual([90, 7, 3, undefined]);
  expect(describeTotals(summary, all.weight.unit)).toBe('1 blocked, with 90 clicks (90%)');
});

test.each([
  ['a refusal', { kind: 'missing', status: 403 }, '/a\n/b', '2 unknown'],
  ['a server error', { kind: 'server-error', status: 503 }, '/a\n/b', '2 server error'],
  ['a file', found(''), `/a\n${DOWN}/b`, '0 blocked · 1 unknown'],
])('the totals say "0 blocked" only where some URL has a verdict: %s', async (_name, outcome, urls, totals) => {
  const { summaries } = await judged([urls], new Map([...snapshots, [ORIGIN, snapshotOf(outcome)]]));
  expect(describeTotals(summaries[0], undefined)).toEqual(totals);
});

test('a rule that matched but lost is in use', async () => {
  expect(await unusedRules(results.verdicts[0], unhurried)).toEqual([
    { origin: ORIGIN, line: 5, text: 'Disallow: /never' },
  ]);
});

test.each([
  [{}, [5, 3, 1, 4, 0, 2, 6]],
  [{ state: 'blocked' }, [5, 4, 0, 6]],
  [{ state: 'blocked', bot: 'GPTBot' }, [6]],
  [{ state: 'blocked', bot: 'Googlebot', sort: { by: 'url', descending: false } }, [5, 4, 0]],
  [{ state: 'bots-differ' }, [5, 4, 0, 6]],
  [{ search: 'Café' }, [3, 6]],
  [{ search: 'caf%c3%a9' }, [3, 6]],
  [{ parameter: 'to' }, [3]],
  [{ rule: { origin: ORIGIN, text: 'Disallow: /shop/' } }, [4, 0]],
  [{ folder: `${ORIGIN}/shop/`, sort: { by: 'rule', of: 'Googlebot', descending: true } }, [1, 4, 0]],
  [{ search: 'example.com/shop', sort: { by: 'column', of: 's0/1', descending: true } }, [1, 0, 4]],
  [{ sort: { by: 'column', of: 's0/2', descending: false } }, [4, 0, 1, 5, 3, 2, 6]],
])('the query %j', (query, indexes) => {
  expect(selectUrls(results, query).indexes).toEqual(indexes);
});

test('any URLs are sorted as the language sorts texts', async () => {
  const paths = fc.array(fc.stringMatching(/^\/a[ab/?é]{0,6}$/), { minLength: 1, maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(paths, fc.boolean(), async (lines, descending) => {
      const { results: own } = await judged([lines.join('\n')], snapshots);
      const { indexes } = selectUrls(own, { sort: { by: 'url', descending } });
      const wanted = own.list.urls.toSorted();
      expect(indexes.map((index) => own.list.urls[index])).toEqual(descending ? wanted.reverse() : wanted);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the table shows a URL once, with every column', () => {
  expect(rowsAt(results, [5], { showsSourceColumns: true })).toMatchObject({
    weightName: 'Clicks',
    columns: [
      { name: 'CTR', isNumeric: true },
      { name: 'Title', isNumeric: false },
    ],
    rows: [{ url: `${ORIGIN}/guide`, rows: 2, weight: 1203, cells: ['9%', 'Two\nlines'] }],
  });
});

test('the export has every row and column as written, a byte order mark, and three columns for each bot', async () => {
  expect(await linesOf(resultsCsv(results, [5], unhurried))).toEqual([
    '\ufeffTop pages,Clicks,CTR,Title,Verdict (Googlebot),Rule (Googlebot),Line (Googlebot),Verdict (GPTBot),Rule (GPTBot),Line (GPTBot)',
    '/guide,1.200,9%,"Two\nlines",Blocked,Disallow: /guide,6,Allowed,No rule matches this URL.,',
    '/guide#top,3,1%,Top,Blocked,Disallow: /guide,6,Allowed,No rule matches this URL.,',
    '',
  ]);
});

test('two sources stand side by side, and join on the URL', async () => {
  const both = (await judged(['URL,Change\n/shop/é,-5\n/b,1', `Address,Status\n${ORIGIN}/shop/%C3%A9,200`], snapshots))
    .results;
  expect([both.list.urls.length, selectUrls(both, { source: 's1' }).indexes]).toEqual([2, [0]]);
  expect((await linesOf(resultsCsv(both, [0], unhurried)))[1]).toBe(
    `${ORIGIN}/shop/%C3%A9,/shop/é,-5,${ORIGIN}/shop/%C3%A9,200,Blocked,Disallow: /shop/,2`,
  );
});

test('a URL that the weighed export lacks is not shown to have 0 clicks', async () => {
  const both = (await judged(['URL,Clicks\n/a,0', '/b'], snapshots)).results;
  expect(rowsAt(both, [0, 1]).rows.map(({ weight }) => weight)).toEqual([0, undefined]);
});

test('no exported cell or header can run, whichever separator the spreadsheet uses', async () => {
  const cells = ['=1+1', ' +1', '-1+1', '@SUM(1)', '\t=1', '/a;=1+1', '/a;"=1', 'a\r=1', 'a\n=1', '\u202e=1'];
  const csv = await (await toCsv(['x;=1'], cells.length, (at) => [cells[at]], unhurried)).text();
  expect(csv).not.toMatch(/(^|[,;\r\n])["\s]*[=+@-]|\u202e/);
});

test('a host that has not answered holds up no other, and a later answer or change is worked in', async () => {
  const states = (verdicts) => [0, 2].map((index) => decisionAt(verdicts, index).state);
  const first = await judgeList(results.list, new Map([[ORIGIN, snapshots.get(ORIGIN)]]), GOOGLEBOT, unhurried);
  const second = await judgeList(results.list, snapshots, GOOGLEBOT, unhurried, [first]);
  const third = await judgeList(
    results.list,
    new Map(snapshots).set(ORIGIN, snapshotOf(found(''))),
    GOOGLEBOT,
    unhurried,
    [second],
  );
  expect([first, second, third].map(states)).toEqual([
    ['blocked', 'waiting'],
    ['blocked', 'unknown'],
    ['allowed', 'unknown'],
  ]);
});

test('hosts that failed, withheld their file or are the site’s twin are named', () => {
  const WWW = 'https://www.example.com';
  const LOCKED = 'https://staging.example.com';
  const files = new Map(snapshots).set(LOCKED, snapshotOf({ kind: 'missing', status: 401 }, LOCKED));
  const notes = hostNotes(
    new Map([
      [ORIGIN, 9],
      [DOWN, 1],
      [WWW, 3],
      [LOCKED, 2],
    ]),
    files,
    ORIGIN,
    GOOGLEBOT,
  );
  expect(notes.join('\n')).toMatch(
    /^\S+www\S+ \(3 URLs\) is not https:\/\/example.com.*\n\S+staging.*is unknown.*behind a login.*\n\S+down.*DNS\)\.$/,
  );
});

test('a verdict in doubt says so in the filter and the export, and its rule stays one group', async () => {
  const disputed = new Map([[ORIGIN, snapshotOf(found('User-agent: *\nDisallow: /\nDisalow: /b/x\nAllow: /b'))]]);
  const { results: own } = await judged(['/a\n/b\n/b/x'], disputed, { bots: ['GPTBot'] });
  expect(selectUrls(own, { state: 'doubted' })).toMatchObject({ indexes: [2], counts: { doubted: 1 } });
  const lines = selectUrls(own, { groupBy: 'rule' }).groups.map(({ decision }) => decision.line);
  expect(new Set(lines).size).toBe(lines.length);
  expect((await linesOf(resultsCsv(own, [2], unhurried))).join()).toMatch(
    /Uncertain \(GPTBot\).*May be \w+ instead: line 3/,
  );
});

test('accents are decoded, and nothing that would mislead', () => {
  expect(readableUrl('/caf%C3%A9/%E6%97%A5%2F%20%E9%E2%80%AE%C0%AF')).toBe('/café/日%2F%20%E9%E2%80%AE%C0%AF');
});
