import { signal } from '@preact/signals';
import { describe, expect, test, vi } from 'vitest';
import { PURPOSES } from '../../src/core/bots/bot';
import { needsAttention } from '../../src/core/watch/board';
import { BOARD_COLUMNS, boardCells } from '../../src/core/watch/board-csv';
import { describeAccess } from '../../src/core/watch/file-facts';
import { stateOfDay } from '../../src/core/watch/period-report';
import { until } from '../../src/state/reactive';
import { createBoard } from '../../src/state/watch/board';
import { found } from '../core/support';
import { december } from '../harness/logs';
import { DAY, HOUR, htmlPage } from './fake-browser';
import { blocking, CLOSED, HOME, NOINDEX, OPEN, originsOf, SITE, WEB_PAGE, watching, watchingFile } from './watching';

const cellsOf = async (it) =>
  Object.fromEntries(boardCells((await it.board())[0]).map((cell, at) => [BOARD_COLUMNS[at], cell]));

test('a row says since when it has its state, and how old its oldest check is', async () => {
  const it = await watching({ paths: ['/a'] });
  const hoursAgo = async () => {
    const [{ state, since, oldestCheck }] = await it.board();
    return [state, ...[since, oldestCheck].map((time) => Math.round((Date.now() - time) / HOUR))];
  };
  await it.wait(8 * HOUR);
  expect(await hoursAgo()).toEqual(['ok', 10, 10]);
  await it.serveAt(HOME, 5 * HOUR, NOINDEX);
  expect(await hoursAgo()).toEqual(['critical', 4, 4]);
  await it.serveAt(HOME, 3 * HOUR, htmlPage());
  expect(await hoursAgo()).toEqual(['ok', 2, 2]);
});

test('the worst sites come first, and a missing robots.txt does not outrank a noindexed home page', async () => {
  const origins = originsOf(6);
  const it = await watching({ origins });
  it.serve(`${origins[5]}/`, NOINDEX);
  it.serve(`${origins[2]}/`, 403);
  it.serve(origins[1], `${OPEN}Noindex: /a`);
  it.serve(origins[3], 404);
  it.serve(origins[4], `${OPEN}User-agent: Bingbot\nDisallow: /`);
  await it.wait(HOUR);
  await it.look(origins[1]);
  expect((await it.board()).map(({ origin, state }) => [origins.indexOf(origin), state])).toEqual([
    [5, 'critical'],
    [4, 'high'],
    [3, 'changed'],
    [1, 'low'],
    [2, 'unknown'],
    [0, 'ok'],
  ]);
});

test('a fix is named until the user has looked', async () => {
  const it = await watching();
  await it.serveFor(HOUR, CLOSED, OPEN);
  expect(await it.row()).toBe(
    'OK: Fixed: Site blocked by robots.txt (“Disallow: /” on line 2). robots.txt changed 2 times, and is back as it was. No issues in robots.txt and the home page',
  );
  await it.look(SITE);
  expect(await it.row()).toBe('OK: No issues in robots.txt and the home page');
});

test('an OK site is not folded away while an issue keeps coming back', async () => {
  const it = await watching();
  const afterOutage = async () => {
    await it.serveFor(HOUR, CLOSED, OPEN, OPEN);
    await it.look(SITE);
    const [row] = await it.board();
    return [row.state, needsAttention(row)];
  };
  expect(await afterOutage()).toEqual(['ok', false]);
  await afterOutage();
  expect(await afterOutage()).toEqual(['ok', true]);
});

test('an issue that the site has long had hides no change', async () => {
  const it = await watching({ home: NOINDEX });
  await it.serveFor(HOUR, blocking('/a'));
  expect((await it.board())[0].lines.map(({ state }) => state)).toEqual(['critical', 'changed']);
});

test('a time stamp in a Sitemap line does not keep a site Changed', async () => {
  const it = await watchingFile(() => `${OPEN}Sitemap: ${SITE}/s.xml?t=${Date.now()}`);
  await it.look(SITE);
  await it.wait(DAY);
  expect(await it.row()).toBe('OK: 1 Sitemap line was changed. No issues in robots.txt');
});

test('a key URL is OK only if its rule and its page are', async () => {
  const it = await watching({ paths: ['/', '/a', '/b', '/c'] });
  it.serve(`${SITE}/a`, 404);
  await it.serveFor(HOUR, blocking('/b'));
  expect(await cellsOf(it)).toMatchObject({ 'Key URLs that are OK': 2, 'Key URLs': 4 });
  await it.serveAt(`${SITE}/c`, DAY, 403);
  expect(await cellsOf(it)).toMatchObject({ 'Key URLs that are OK': 1, 'Key URLs that are unknown': 1, 'Key URLs': 4 });
});

test('each day has the worst state that was seen on it, and a day without checks is unknown', async () => {
  const it = await watching();
  const start = Date.now() - (Date.now() % DAY);
  const day = async (work) => {
    await work();
    await it.wait(DAY - (Date.now() % DAY) + 2 * HOUR);
  };
  await day(() => {});
  await day(() => it.serveFor(HOUR, CLOSED, OPEN));
  await day(() => it.serveFor(HOUR, blocking('/a')));
  await day(() => it.jump(3 * DAY));
  const [row] = await it.board();
  const states = [-1, 0, 1, 2, 3, 4, 5, 6].map((at) =>
    stateOfDay(row, { from: start + at * DAY, to: start + (at + 1) * DAY }),
  );
  expect(states).toEqual(['unknown', 'ok', 'critical', 'changed', 'ok', 'unknown', 'unknown', 'ok']);
});

test('a pasted sheet labels the sites that are watched already, and a site without a label keeps its own', async () => {
  const origins = originsOf(2);
  const it = await watchingFile(OPEN, origins);
  await it.product().setWatchOptions(origins, { label: 'Old' });
  expect(await it.product().startWatching(origins, new Map([[origins[0], 'Acme']]))).toBe(0);
  expect((await it.board()).map(({ label, skipsPages }) => [label, skipsPages])).toEqual([
    ['Acme', true],
    ['Old', true],
  ]);
});

test('neither a check that finds nothing new nor Options reads a site’s whole history', async () => {
  const it = await watching();
  const files = ['/a', '/b', '/c'].map((path) => blocking(path));
  await it.serveFor(HOUR, ...files);
  const reads = vi.spyOn(IDBObjectStore.prototype, 'getAll');
  await it.wait(3 * HOUR);
  expect(await it.product().historyUsage()).toEqual({ versions: 4, bytes: [OPEN, ...files].join('').length });
  expect(reads.mock.contexts.map(({ name }) => name)).toSatisfy(
    (names) => names.length > 0 && !names.includes('versions'),
  );
  reads.mockRestore();
});

test('a bot that the server refuses is never called allowed, in the row or the CSV', async () => {
  const it = await watching({ robots: `${OPEN}User-agent: GPTBot\nDisallow: /` });
  await it.product().saveLogRefusals(SITE, { bots: ['OAI-SearchBot', 'GPTBot', 'AhrefsBot'], lastDay: december(20) });
  const [{ facts, refusals }] = await it.board();
  expect([await it.row(), describeAccess(facts.access, 2, refusals), await cellsOf(it)]).toMatchObject([
    'Medium: Bot refused by the server: OAI-SearchBot, by the log up to 2026-12-20',
    ['Refused by the server: OAI-SearchBot (by the log up to 2026-12-20)', 'Blocked: GPTBot'],
    {
      [PURPOSES['ai-search']]: expect.stringContaining('1 refused by the server'),
      'Refused by the server': 'OAI-SearchBot',
      'Last day of the log': '2026-12-20',
    },
  ]);
  await (await import('../../src/platform/store/workspaces')).deleteWorkspace(SITE);
  expect(await it.state()).toEqual(['ok']);
});

describe('a withheld file', () => {
  const FORM = '<!doctype html><html><title>Log in</title><input type="password">';
  const LOGIN = 'robots.txt is behind a login';
  const TO_LOGIN = { body: WEB_PAGE, redirectedTo: `${SITE}/wp-login.php` };
  const GATES = [
    ['a redirect to a login', TO_LOGIN, LOGIN],
    ['a redirect to a password form', { body: WEB_PAGE, redirectedTo: `${SITE}/?password-protected=login` }, LOGIN],
    ['a redirect to a login that answers 404', { status: 404, redirectedTo: `${SITE}/login` }, LOGIN],
    ['a password form with a changing token', () => `${FORM}${Date.now()}`, LOGIN],
    ['a bot check', { status: 403, headers: { 'cf-mitigated': 'challenge' } }, 'robots.txt is behind a bot check'],
  ];

  test.each(GATES)('%s is unknown, and the first file behind it is checked', async (_, gate, said) => {
    const it = await watchingFile(gate);
    expect([it.news(), await it.row()]).toEqual([
      [],
      `Unknown: Unknown for robots.txt: ${said.replace('robots.txt', 'it')}`,
    ]);
    await it.serveFor(HOUR, CLOSED);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test.each(GATES)('%s in front of a known file neither opens nor closes an issue', async (_, gate) => {
    const it = await watchingFile(CLOSED);
    await it.product().watchRequests['key-url']({ origin: SITE, path: '/a', bot: 'Googlebot', mustBe: 'blocked' });
    await it.serveFor(2 * DAY, gate);
    expect([it.news(), await it.state(), (await it.board())[0].facts]).toMatchObject([
      [expect.stringMatching(/^robots.txt was a file, and is now behind a [a-z ]+$/)],
      ['critical', 'site-blocked'],
      { keyUrls: [{ result: 'unknown' }], stances: undefined },
    ]);
  });

  test('the user’s copy fills the board’s columns, labelled, for as long as it is held', async () => {
    const it = await watchingFile(TO_LOGIN);
    const { watchCalls } = it.product();
    const listeners = [];
    let copy = { origin: SITE, outcome: found('User-agent: GPTBot\nDisallow: /'), suppliedBy: 'paste' };
    const { fullRows: rows } = createBoard(signal(true), {
      compute: watchCalls({}),
      onChange: (listener) => listeners.push(listener),
      readOwnCopy: async () => copy,
      listDrafts: async () => [],
      listKeyUrls: async () => [],
    });
    await until(() => rows.value?.length > 0);
    const [row] = rows.value;
    expect([
      row.state,
      row.facts.keyUrls.map(({ result }) => result),
      boardCells(row)[BOARD_COLUMNS.indexOf('AI bots and key URLs judged by')],
    ]).toEqual(['unknown', ['holds'], 'Your copy of robots.txt']);
    expect(row.facts.stances[0].state).not.toBe('allowed');
    expect((await it.history(SITE)).files).toEqual([WEB_PAGE]);

    copy = undefined;
    for (const listener of listeners) listener({ topic: 'own-copy', key: SITE });
    await until(() => !rows.value[0].facts.isByOwnCopy);
    expect(rows.value[0].facts.stances).toBeUndefined();
  });
});

test('a search finds sites by host, label, state and issue', async () => {
  const origins = originsOf(2);
  const it = await watchingFile(OPEN, origins);
  await it.product().setWatchOptions([origins[1]], { label: 'Acme Ltd' });
  await it.serveFor(HOUR, 503);
  const rows = await it.board();
  const fitting = (search) =>
    rows.filter((row) => it.product().fitsSearch(row, search)).map(({ origin }) => origins.indexOf(origin));
  expect([' ltd ACME', 'site0.', 'critical', 'unreachable', ''].map(fitting)).toEqual([[1], [0], [0], [0], [0, 1]]);
});
