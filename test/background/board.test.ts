import { afterEach, expect, test, vi } from 'vitest';
import { PURPOSES } from '../../src/core/bots/bot';
import { markableRule } from '../../src/core/issues/intended';
import { parseRobotsText } from '../../src/core/robots/parse';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { describeAccess } from '../../src/core/watch/access-wording';
import { siteRow } from '../../src/core/watch/board';
import { periodReport } from '../../src/core/watch/period-report';
import { december } from '../harness/logs';
import { DAY, HOUR, MINUTE, startBrowser } from './fake-browser';

const SITE = 'https://shop.example';
const OPEN = 'User-agent: *\nDisallow: /cart\n';
const CLOSED = 'User-agent: *\nDisallow: /\n';
const blocking = (...paths) => OPEN + paths.map((path) => `Disallow: ${path}\n`).join('');
const CLICKS = {
  paths: ['/a/1', '/a/2', '/b', '/c', '/cart'],
  weight: { unit: 'clicks', values: [29_000, 304, 5, 0, 9] },
};

async function watching(first = OPEN, paths = []) {
  const it = await startBrowser();
  const keyUrls = paths.map((path) => ({ path, mustBe: 'allowed', bots: ['Googlebot'] }));
  if (paths.length > 0) await it.product().changeKeyUrls(SITE, [], () => keyUrls);
  it.serve(SITE, first);
  await it.watch([SITE]);
  await it.wait(MINUTE);
  return Object.assign(it, {
    /** Gives the notifications and the row after an hour of each answer. */
    async after(...answers) {
      for (const answer of answers) {
        it.serve(SITE, answer);
        await it.wait(HOUR);
      }
      return [it.told.splice(0).map((title) => title.replace('shop.example: ', '')), (await it.rows())[0]];
    },
  });
}

afterEach(() => vi.useRealTimers());

test('after a fix the row no longer tells of the break, whether or not the user saw it', async () => {
  const it = await watching();
  expect(await it.after(CLOSED, OPEN)).toEqual([
    ['The whole site is now blocked for Googlebot', 'Fixed: the whole site is no longer blocked for Googlebot'],
    'Fixed: it changed, and is back as it was',
  ]);
  await it.wait(3 * DAY);
  await it.after(CLOSED);
  await it.look(SITE);
  expect((await it.after(OPEN))[1]).toBe('Fixed: the whole site is no longer blocked for Googlebot');
  await it.look(SITE);
  expect(await it.rows()).toEqual(['No issues']);
});

test('unseen changes count as one', async () => {
  const it = await watching();
  const closedToBing = `${OPEN}User-agent: Bingbot\nDisallow: /\n`;
  expect((await it.after(closedToBing, `${closedToBing}Sitemap: /s.xml`))[1]).toBe(
    'Changed: The whole site is now blocked for Bingbot',
  );
  expect((await it.after(`${OPEN}Sitemap: /s.xml`))[1]).toBe('Changed: Sitemap lines changed');
});

test('the row counts the key URLs that fail now', async () => {
  const it = await watching(OPEN, ['/', '/a', '/b', '/c']);
  expect(await it.after(blocking('/a', '/b', '/c'), blocking('/a'))).toEqual([
    ['3 key URLs are blocked', 'Fixed: 2 key URLs are right again; 1 key URL still fails'],
    'Key URLs fail: 1 key URL is blocked',
  ]);
});

test.each([
  [OPEN, 503, 'robots.txt returned 503, and can be read again'],
  [OPEN, { failure: 'refused' }, 'robots.txt was unreachable, and can be read again'],
  [OPEN, 404, 'robots.txt was missing (404), and can be read again'],
  [404, 500, 'robots.txt returned 500, and is missing (404) as before'],
])('the end of an outage is told as a fix: %j, %j', async (healthy, trouble, fix) => {
  const it = await watching(healthy);
  await it.after(trouble);
  await it.look(SITE);
  expect(await it.after(healthy, healthy, healthy)).toEqual([[`Fixed: ${fix}`], `Fixed: ${fix}`]);
});

test.each([
  [blocking('/a'), CLICKS, '2 URLs with 29,304 clicks are newly blocked by line 3'],
  [blocking('/c', '/b', '/a'), CLICKS, '4 URLs with 29,309 clicks are newly blocked by line 5 and 1 other'],
  [blocking('/c'), CLICKS, '1 listed URL is newly blocked by line 3'],
  [blocking('/a'), { paths: CLICKS.paths, isPartial: true }, 'At least 2 listed URLs are newly blocked by line 3'],
])('the impact leads: %j', async (file, digest, impact) => {
  const it = await watching();
  await it.product().saveListDigest(SITE, digest);
  expect(await it.after(file)).toEqual([[impact], `Changed: ${impact}`]);
});

test('a change that comes with the end of an outage says both', async () => {
  const it = await watching();
  expect((await it.after(503, `${OPEN}Sitemap: /s.xml`))[0].at(-1)).toBe('Sitemap lines changed; the outage is over');
});

test('lost clicks sort before all else', async () => {
  const it = await watching();
  it.serve('https://a.example', 503);
  await it.watch(['https://a.example']);
  await it.product().saveListDigest(SITE, CLICKS);
  await it.after(blocking('/a'));
  expect(await it.rows()).toEqual([
    expect.stringMatching(/^Changed: 2 URLs with 29,304/),
    expect.stringMatching(/^Outage/),
  ]);
});

test('the end of an impact is a fix, and a part of it is not', async () => {
  const it = await watching();
  await it.product().saveListDigest(SITE, CLICKS);
  expect((await it.after(blocking('/a'), blocking('/x')))[0].at(-1)).toMatch(
    /^Fixed: 2 URLs with 29,304 clicks are no longer blocked; some URLs are newly blocked/,
  );
  expect((await it.after(blocking('/a'), blocking('/a/1')))[0].at(-1)).toMatch(/^Some URLs are newly allowed/);
});

test('the impact of a closed site stays in its row, with the line as it now is', async () => {
  const it = await watching();
  await it.product().saveListDigest(SITE, CLICKS);
  const [news] = await it.after(CLOSED);
  await it.look(SITE);
  expect([news, (await it.after(`# Ours\n${CLOSED}`))[1]]).toEqual([
    ['4 URLs with 29,309 clicks are newly blocked by line 2; the whole site is now blocked for Googlebot'],
    'Key URLs fail: 4 URLs with 29,309 clicks are newly blocked by line 3; the whole site is blocked for Googlebot',
  ]);
});

test('Googlebot’s loss of its rules comes before news of AI bots', async () => {
  const it = await watching();
  const lost = 'Googlebot has lost all its rules, so nothing is blocked for it';
  expect(await it.after('User-agent: *\nAllow: /\nUser-agent: GPTBot\nDisallow: /')).toEqual([
    [lost],
    `Changed: ${lost}`,
  ]);
  expect((await it.after(OPEN))[0]).toEqual(['Fixed: the last change is undone']);
});

test.each([
  [OPEN, HOUR],
  [404, 2 * DAY],
])('a closed site that launches with %j gets its default key URL', async (file, wait) => {
  const it = await watching(CLOSED);
  it.serve(SITE, file);
  await it.wait(wait);
  expect(await it.product().readKeyUrls(SITE)).toEqual([{ path: '/', mustBe: 'allowed', bots: ['Googlebot'] }]);
  expect((await it.after(CLOSED))[1]).toBe('Key URLs fail: The whole site is blocked for Googlebot');
});

test('a lost file shows at once which rules went', async () => {
  const it = await watching(blocking('/a', '/b'));
  expect((await it.after(404))[1]).toBe(
    'Outage: robots.txt is gone (404), so nothing is blocked; “Disallow: /cart” and 2 more rules went with it',
  );
});

test('a new redirect to another host is named once, and one to www is not', async () => {
  const from = (host, body = OPEN) => ({ body, redirectedTo: `https://${host}/robots.txt` });
  const it = await watching();
  expect(await it.after(from('www.shop.example'))).toEqual([[], 'No issues']);
  const moved = 'robots.txt redirects to cdn.example';
  expect(await it.after(from('cdn.example'), OPEN, from('cdn.example'))).toEqual([[moved], `Changed: ${moved}`]);
  expect((await it.after(from('dev.example', CLOSED)))[0]).toEqual([
    'The whole site is now blocked for Googlebot; robots.txt redirects to dev.example',
  ]);
  const always = await watching(from('cdn.example'));
  expect(await always.after(from('cdn.example'))).toEqual([[], `No issues: ${moved}`]);
});

test('neither a check that finds nothing new nor Options reads a site’s whole history', async () => {
  const it = await watching();
  const files = ['/a', '/b', '/c'].map((path) => blocking(path));
  await it.after(...files);
  const reads = vi.spyOn(IDBObjectStore.prototype, 'getAll');
  await it.wait(3 * HOUR);
  expect(await it.product().historyUsage()).toEqual({ versions: 4, bytes: [OPEN, ...files].join('').length });
  expect(reads.mock.contexts.map(({ name }) => name)).toSatisfy(
    (names) => names.length > 0 && !names.includes('versions'),
  );
  reads.mockRestore();
});

test('a site that is closed as intended raises no alarm, until it has been open', async () => {
  const it = await watching(CLOSED);
  expect(await it.rows()).toEqual(['Blocks Googlebot']);
  const mark = { ...markableRule(SITE, parseRobotsText(CLOSED), 2), note: '', at: Date.now() };
  await it.product().changeMarks(SITE, () => [mark]);
  expect(await it.after(CLOSED)).toEqual([[], 'Blocked, as intended']);
  expect((await it.after(OPEN, CLOSED))[1]).toMatch(/^Key URLs fail/);
});

test('pages are not requested during an outage, so the row does not say that they pass', async () => {
  const it = await startBrowser();
  const origin = 'https://down.example';
  const cells = async () => {
    const { watchCalls, boardCells, BOARD_COLUMNS } = it.product();
    const row = boardCells((await watchCalls({}).boardRows())[0]);
    return ['Key URLs: pages', 'Key URLs with the right verdict'].map((name) => row[BOARD_COLUMNS.indexOf(name)]);
  };
  it.serve(origin, 'User-agent: *\nDisallow: /cart');
  await it.watch([origin]);
  expect(await cells()).toEqual(['1 passes', 1]);
  it.serve(origin, 503);
  await it.wait(2 * HOUR);
  expect(await cells()).toEqual(['1 unknown', '']);
});

test('a bot that the server refuses is never called allowed, in the row, the CSV or the report', async () => {
  const it = await watching(`${OPEN}User-agent: GPTBot\nDisallow: /`);
  const { saveLogRefusals, watchCalls, boardCells, BOARD_COLUMNS } = it.product();
  await saveLogRefusals(SITE, { bots: ['OAI-SearchBot', 'GPTBot', 'AhrefsBot'], lastDay: december(20) });
  const rows = await watchCalls({}).boardRows();
  const [{ state, facts, refusals }] = rows;
  const cells = Object.fromEntries(boardCells(rows[0]).map((cell, at) => [BOARD_COLUMNS[at], cell]));
  expect([state, describeAccess(facts.access, 2, refusals), cells]).toMatchObject([
    'bots-refused',
    ['Refused by the server: OAI-SearchBot (by the log up to 2026-12-20)', 'Blocked: GPTBot'],
    {
      [PURPOSES['ai-search']]: expect.stringContaining('1 refused by the server'),
      'Refused by the server': 'OAI-SearchBot',
      'Last day of the log': '2026-12-20',
    },
  ]);
  const report = periodReport(
    { from: '2026-12-01', to: '2026-12-31' },
    { rows, starts: new Map(), now: Date.now() },
    '',
  );
  expect(documentMarkdown(report)).toContain(
    'Bots refused: the server refuses OAI-SearchBot, by the log up to 2026-12-20',
  );

  const undone = siteRow({ watch: { origin: SITE }, ...rows[0], net: { isUndone: true } });
  expect(undone.state).toBe('bots-refused');

  await (await import('../../src/platform/store/workspaces')).deleteWorkspace(SITE);
  expect(await it.rows()).toEqual(['No issues']);
});
