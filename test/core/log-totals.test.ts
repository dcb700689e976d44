import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botsAreServed, logChecks } from '../../src/core/audit/log-checks';
import { ADDRESS_LISTS } from '../../src/core/bots/address-lists';
import { knownBot } from '../../src/core/bots/lookup';
import { readAddressList } from '../../src/core/import/logs/verify';
import { readFile } from '../../src/core/import/read-file';
import { packContent, unpackContent } from '../../src/core/import/source';
import { logIssues } from '../../src/core/logs/log-issues';
import { logTotals } from '../../src/core/logs/log-totals';
import { upgradeSource } from '../../src/core/stored/upgrade-source';
import { plainText } from '../../src/core/text/sentence';
import { ADDRESS_LIST, december, hits, IMITATOR, REAL } from '../harness/logs';
import { found, ORIGIN, runs, snapshotOf, unhurried } from './support';

const RULES = 'User-agent: *\nDisallow: /private/';
const LISTS = ADDRESS_LISTS.map(({ url }) => readAddressList(url, ADDRESS_LIST, 0));
const snapshots = new Map([[ORIGIN, snapshotOf(found(RULES))]]);
const version = (text, first, last) => ({
  outcome: found(text),
  firstSeen: december(first) * 86_400_000,
  lastSeen: (december(last) + 0.5) * 86_400_000,
});

async function totals(text, { lists, history = [], range } = {}) {
  const content = await readFile(new Blob([text]), ORIGIN, {}, unhurried, { loadAddressLists: async () => lists });
  const { log } = await unpackContent('log', packContent(content));
  return logTotals([log], snapshots, unhurried, async () => history, range);
}

const resultsOf = (logs) => [...logChecks({ origin: ORIGIN, bot: 'Googlebot', logs, snapshot: snapshots.get(ORIGIN) })];

const audited = (logs) =>
  resultsOf(logs).map((each) =>
    each.kind === 'issue'
      ? `${each.severity}: ${[each.title, ...each.evidence, ...each.rows].map(plainText).join(' | ')}`
      : `${each.kind}: ${plainText(each.sentence)}`,
  );

test('a refusal is marked by the words that 3.0.0 stored', async () => {
  const [{ markable }] = resultsOf(await totals(hits(400, { bot: 'OAI-SearchBot', status: 403 }) + hits(900)));
  expect(markable.label).toBe('In the log, OAI-SearchBot (claimed) was refused on pages that robots.txt allows');
});

test('a bot that robots.txt allows and a firewall refuses is a finding, and only claimed', async () => {
  expect(audited(await totals(hits(400, { bot: 'OAI-SearchBot', status: 403 }) + hits(900)))).toEqual([
    `medium: in the log, OAI-SearchBot was refused on pages that robots.txt allows | OAI-SearchBot (claimed) was refused with 403: all 400 hits on 2026-12-10, counting only pages that robots.txt allows. That lasts to its last day in the log. For example /a.`,
    'unchecked: Whether the hits that claim to be from Googlebot and OAI-SearchBot really are.',
    'passed: In the log’s 1,300 bot hits on 2026-12-10, none was on a URL that was known to be blocked.',
  ]);
});

const quiet = (...days) => days.map((day) => hits(100, { day })).join('');
const gone = (day) => hits(100, { day, status: 404 });

test.each([
  ['a few pages behind a login', quiet(1) + hits(12, { day: 1, status: 403 }), []],
  ['a stray error each day', [1, 2, 3].map((day) => quiet(day) + hits(5, { day, status: 500 })).join(''), []],
  ['refusals on blocked URLs', hits(50, { path: '/private/a', status: 403 }), ['blocked-urls-crawled low']],
  [
    'a firewall that came on the last day',
    quiet(1, 2, 3, 4, 5, 6) + hits(20, { day: 7, status: 403 }),
    ['bot-refused critical'],
  ],
  [
    'hits on blocked URLs that have stopped',
    hits(9, { path: '/private/a', day: 1 }) + quiet(2),
    ['blocked-urls-crawled note'],
  ],
  ['refusals that may be imitators’', hits(50) + hits(50, { status: 403 }), ['bot-refused medium']],
  ['a refused SEO tool', hits(50, { bot: 'AhrefsBot', status: 403 }), ['bot-refused low']],
  ['errors that go on', quiet(1) + hits(30, { day: 2, status: 503 }), ['errors-in-log high']],
  ['404s in place of pages', quiet(1, 2) + gone(3) + gone(4), ['missing-in-log high']],
  ['404s in place of pages, for a day', quiet(1, 2) + gone(3) + quiet(4), ['missing-in-log medium']],
  ['a scanner’s 404s beside the pages', quiet(1, 2, 3, 4) + gone(3) + gone(3) + gone(4) + gone(4), []],
  ['404s alone on a last day, which may be a few minutes', quiet(1, 2) + gone(3), []],
  ['errors that have ended', hits(30, { day: 2, status: 503 }) + quiet(3), ['errors-in-log medium']],
])('%s', async (_name, log, issues) => {
  const results = resultsOf(await totals(log)).filter(({ kind }) => kind === 'issue');
  expect(results.map(({ issue, severity }) => `${issue} ${severity}`)).toEqual(issues);
});

test('days that the log lacks are named as not checked', async () => {
  expect(audited(await totals(quiet(1, 2, 6)))[0]).toMatch(/^unchecked: What bots got from 2026-12-03 to 2026-12-05/);
});

test('a drop clears robots.txt only where that was watched on those days', async () => {
  const log = Array.from({ length: 24 }, (_, at) => hits(at < 14 ? 100 : 30, { day: at + 1 })).join('');
  expect(audited(await totals(log))[0]).toContain('We do not know the robots.txt of those days');
  expect(audited(await totals(log, { history: [version(RULES, 1, 24)] }))[0]).toContain('and no change of robots.txt');
});

test('a refusal that the log proves is not told again as a hint from the user-agent test', async () => {
  const bots = ['OAI-SearchBot', 'GPTBot'].map(knownBot);
  const botAnswers = { disagreements: [{ treatment: 'refused', bots, sentence: ['It returns 403.'] }], rows: [] };
  const logs = await totals(hits(400, { bot: 'OAI-SearchBot', status: 403 }));
  const hints = [...botsAreServed({ bot: 'Googlebot', botAnswers, logs })];
  expect(hints.map(({ title }) => plainText(title))).toEqual(['GPTBot may be turned away by a firewall']);
});

test('a run has its own days, and a range narrows every figure', async () => {
  const log = quiet(1) + hits(30, { day: 2, status: 503 }) + hits(40, { day: 3, status: 500 }) + quiet(4);
  expect((await totals(log)).bots[0].errorRuns).toEqual([
    {
      kind: 'failed',
      hits: 70,
      of: 70,
      statuses: [500, 503],
      days: { from: december(2), to: december(3) },
      isOngoing: false,
      example: `${ORIGIN}/a`,
    },
  ]);
  const { bots, days } = await totals(log, { range: { from: december(4), to: december(4) } });
  expect([bots[0], days]).toMatchObject([
    { hits: 100, errorRuns: [], answers: { ok: 100, failed: 0 }, folders: [{ hits: 100 }] },
    { from: december(1), to: december(4) },
  ]);
});

test('Googlebot is not blamed for an imitator, nor for hits from before the rule', async () => {
  const blocked = (times, more) => hits(times, { path: '/private/a', ...more });
  const log = blocked(700, { day: 15, from: IMITATOR }) + blocked(200, { day: 3 }) + quiet(15);
  expect((await totals(log)).bots[0]).toMatchObject({ blocked: 900, blockedUndated: 900, verified: 0 });
  const history = [version('', 1, 9), version(RULES, 10, 20)];
  // On the day after a change, a crawler may still follow its copy.
  const more = blocked(4, { day: 10 }) + blocked(1, { day: 12 });
  expect((await totals(log + more, { lists: LISTS, history })).bots[0]).toMatchObject({
    hits: 305,
    verified: 305,
    unlisted: 700,
    listDay: december(20),
    blocked: 1,
    blockedUndated: 0,
    beforeRule: 204,
  });
});

test('a hit is blocked by a rule that has gone since', async () => {
  const history = [version('User-agent: *\nDisallow: /a', 1, 14), version(RULES, 15, 20)];
  expect((await totals(hits(5) + hits(7, { day: 18 }), { history })).all).toMatchObject({
    blocked: 5,
    beforeRule: 0,
  });
});

test('each kind of address is checked, and a bot without a list stays claimed', async () => {
  const from = (...addresses) => addresses.map((address) => hits(1, { from: address })).join('');
  const log =
    from(REAL, `${REAL}:2817`, `::ffff:${REAL}`, '2001:db8:1::5', '192.0.2.16', '2001:db8:2::5', 'crawl.example.net') +
    hits(1, { bot: 'YandexBot', from: IMITATOR }) +
    hits(1, { bot: 'Bingbot', from: IMITATOR });
  const lists = LISTS.filter(({ url }) => !url.includes('bing'));
  expect((await totals(log, { lists })).bots).toMatchObject([
    { name: 'Googlebot', hits: 5, verified: 4, unlisted: 2 },
    { name: 'YandexBot', hits: 1, verified: 0, unlisted: 0, hasList: false },
    { name: 'Bingbot', hits: 1, verified: 0, unlisted: 0, hasList: true },
  ]);
});

test('a proxy is suspected only where no hit passes, and then no hit is left out', async () => {
  const fake = hits(99, { from: IMITATOR });
  expect([await totals(fake, { lists: LISTS }), await totals(fake + hits(1), { lists: LISTS })]).toMatchObject([
    { suspectsProxy: true, bots: [{ hits: 99, verified: 0, unlisted: 0, doubted: 99 }] },
    { suspectsProxy: false, bots: [{ hits: 1, verified: 1, unlisted: 99, doubted: 0 }] },
  ]);
});

const daily = (from, to, lines) => Array.from({ length: to - from + 1 }, (_, at) => lines(from + at)).join('');
const issuesIn = (logs) => logIssues(logs).map(({ key }) => key);

test('hits that turned fake are no drop in crawling, while a steady imitator hides none', async () => {
  const real = daily(1, 24, (day) => hits(day < 13 ? 60 : 20, { day }));
  const withFake = (from) =>
    totals(real + daily(from, 24, (day) => hits(40, { day, from: IMITATOR })), { lists: LISTS });
  expect([issuesIn(await withFake(13)), issuesIn(await withFake(1))]).toEqual([[], ['crawl-rate-dropped Googlebot']]);
});

test('the end of one server’s log is no drop in crawling', async () => {
  const read = async (to) =>
    (await readFile(new Blob([daily(1, to, (day) => hits(30, { day }))]), ORIGIN, {}, unhurried)).log;
  expect(issuesIn(await logTotals([await read(24), await read(12)], snapshots, unhurried))).toEqual([]);
});

test('no fix for hits on blocked URLs is to block the bot on the server', async () => {
  const [issue] = resultsOf(await totals(hits(5, { path: '/private/a' })));
  expect([issue.issue, plainText(issue.fix)]).toEqual([
    'blocked-urls-crawled',
    expect.stringMatching(/^Check by their IP addresses/),
  ]);
});

test.each(['<html>', '{"prefixes":[]}', '{"prefixes":[{"ipv4Prefix":"0.0.0.0/0"}]}', 'null'])(
  '%s is no list',
  (text) => {
    expect(() => readAddressList('', text, 0)).toThrow(/no (list of )?IP addresses/);
  },
);

test('every list is for bots of the table', () => {
  expect(ADDRESS_LISTS.flatMap(({ bots }) => bots).filter((name) => knownBot(name)?.name !== name)).toEqual([]);
});

test('a log of workspaces 1 opens whole, and its answers are not passed', async () => {
  const saved = {
    list: { urls: [`${ORIGIN}/private/a`, `${ORIGIN}/robots.txt`], namedBy: { [ORIGIN]: ORIGIN } },
    bots: ['Googlebot', 'GPTBot'],
    hits: [
      [0, 3, 1, 1],
      [1, 3],
    ],
    robotsFetches: [
      { bot: 'GPTBot', origin: ORIGIN, status: 200, hits: 2 },
      { bot: 'GPTBot', origin: ORIGIN, status: 404, hits: 1 },
    ],
    botHits: 7,
    visitorHits: 1,
    unread: 0,
    uncounted: 0,
  };
  const old = { kind: 'log', content: new Blob([JSON.stringify(saved)]) };
  const { content } = await upgradeSource(old, { site: ORIGIN, choices: {} }, unhurried);
  const { log } = await unpackContent('log', content);
  const logs = await logTotals([log], snapshots, unhurried);
  expect(logs.bots).toMatchObject([
    {
      name: 'GPTBot',
      hits: 4,
      blocked: 1,
      robotsFetches: [
        { status: 200, hits: 2 },
        { status: 404, hits: 1 },
      ],
    },
    { name: 'Googlebot', hits: 3, blocked: 3, days: [] },
  ]);
  expect(audited(logs).join('\n')).toMatch(/^low.*\nunchecked: The responses to 4 hits.*\nunchecked: Whether.*$/);
});

test.each([
  ['Googlebot', 5, 'high'],
  ['Googlebot', 60, 'low'],
  ['AhrefsBot', 0, 'low'],
])('robots.txt failed once for %s, and loaded %i times: %s', async (bot, loads, severity) => {
  const fetches = (times, status) => hits(times, { bot, path: '/robots.txt', status });
  expect(audited(await totals(fetches(1, 503) + fetches(loads, 200)))[0]).toMatch(
    new RegExp(`^${severity}.*robots.txt failed`),
  );
});

test('every figure adds up to the lines of the log', async () => {
  const line = fc.record({
    bot: fc.constantFrom('Googlebot', 'GPTBot', 'YandexBot'),
    path: fc.constantFrom('/', '/private/a', '/robots.txt'),
    status: fc.constantFrom(200, 301, 403, 404, 503),
    day: fc.integer({ min: 1, max: 20 }),
    from: fc.constantFrom(REAL, IMITATOR),
  });
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 300, size: 'max' }), async (lines) => {
      const { bots, suspectsProxy } = await totals(lines.map((each) => hits(1, each)).join(''), { lists: LISTS });
      for (const bot of bots) {
        const own = lines.filter((each) => each.bot === bot.name);
        const counted = own.filter(({ from }) => from === REAL || !bot.hasList || suspectsProxy);
        const byDay = sum(bot.days.flatMap(({ answers }) => Object.values(answers)));
        expect([bot.hits, byDay, bot.unlisted, bot.blocked, bot.answers.refused]).toEqual([
          counted.length,
          counted.length,
          own.length - counted.length,
          counted.filter(({ path }) => path === '/private/a').length,
          counted.filter(({ status }) => status === 403).length,
        ]);
      }
    }),
    runs(25),
  );
});
