import { afterEach, expect, test, vi } from 'vitest';
import { PAGE_ISSUES } from '../../src/core/issues/page-issues';
import { DAY, HOUR, htmlPage, MINUTE, startBrowser } from './fake-browser';

const SITE = 'https://shop.example';
const HOME = `${SITE}/`;
const OPEN = 'User-agent: *\nDisallow: /cart\n';
const NOINDEX = htmlPage('<meta name="robots" content="noindex">');
const canonical = (url) => htmlPage(`<link rel="canonical" href="${url}">`);
const movedTo = (redirectedTo, page = htmlPage()) => ({ ...page, redirectedTo });
const allowed = (path) => ({ path, mustBe: 'allowed', bots: ['Googlebot'] });

/** A browser that has watched the site for two hours. */
async function watching({ home = htmlPage(), robots = OPEN, paths = [] } = {}) {
  const it = await startBrowser();
  it.serve(SITE, robots);
  it.serve(HOME, home);
  if (paths.length > 0) await it.product().changeKeyUrls(SITE, [], () => paths.map(allowed));
  await it.watch([SITE]);
  await it.wait(2 * HOUR + MINUTE);
  return Object.assign(it, {
    pages: async () => (await it.product().watchCalls({}).boardRows())[0].pages,
    faults: async () => Object.fromEntries((await it.pages()).map(({ path, fault }) => [path, fault])),
    async serveFor(ms, answer, url = HOME) {
      it.serve(url, answer);
      await it.wait(ms);
    },
    news: () => it.told.splice(0).map((title) => title.replace('shop.example: ', '')),
    asked: () => it.pageRequests.splice(0),
  });
}

afterEach(() => vi.useRealTimers());

const NOINDEX_HOME = 'Excluded by noindex: the home page';

test.each([
  [NOINDEX, { kind: 'noindex' }],
  [{ headers: { 'x-robots-tag': 'noindex' } }, { kind: 'noindex' }],
  [movedTo(`${SITE}/en/`, NOINDEX), { kind: 'broken-redirect' }],
  [404, { kind: 'not-found', status: 404 }],
  [500, { kind: 'server-error', status: 500 }],
  [401, { kind: 'login-required', status: 401 }],
  [{ failure: 'redirect-loop' }, { kind: 'redirect-loop' }],
  [movedTo('https://spam.example/'), { kind: 'redirect-to-other-site', host: 'spam.example' }],
  [movedTo(`${SITE}/cart`), { kind: 'redirect-to-blocked' }],
  [canonical('https://dev.shop.example/'), { kind: 'canonical-other-domain', host: 'dev.shop.example' }],
  [canonical(`${SITE}/gone`), { kind: 'bad-canonical-target' }],
  [htmlPage('<meta http-equiv="refresh" content="0; url=/gone">'), { kind: 'broken-redirect', status: 404 }],
  [htmlPage('<link rel="stylesheet" href="/cart.css">'), { kind: 'blocked-resources' }],
])('a home page that turns to %j is notified once, and so is its fix', async (answer, fault) => {
  const it = await watching();
  const { name } = PAGE_ISSUES[fault.kind];
  it.serve(`${SITE}/gone`, 404);
  await it.serveFor(2 * DAY, answer);
  const news = it.news();
  expect([await it.faults(), news, await it.rows(), it.icon]).toEqual([
    { '/': fault },
    [expect.stringContaining(name)],
    [`Key URLs fail: ${news[0]}`],
    '/icons/16-marked.png',
  ]);
  await it.serveFor(2 * HOUR, htmlPage());
  await it.look(SITE);
  expect([it.news(), await it.rows()]).toEqual([[`Fixed: “${name}” on the home page`], ['No issues']]);
});

test('a script with a noindex header has no issue', async () => {
  const it = await watching({ paths: ['/app.js'] });
  const headers = { 'content-type': 'text/javascript', 'x-robots-tag': 'noindex' };
  await it.serveFor(2 * DAY, { headers }, `${SITE}/app.js`);
  expect([it.news(), await it.pages()]).toEqual([[], Array(2).fill(expect.not.objectContaining({ isUnsure: true }))]);
  expect(await it.faults()).toEqual({});
});

test('a target that several pages name is requested once in a round, and not if it is blocked or may act', async () => {
  const targets = { '/a': '/main', '/b': '/main', '/c': '/cart', '/d': '/logout' };
  const it = await watching({ paths: Object.keys(targets) });
  for (const [path, target] of Object.entries(targets)) it.serve(SITE + path, canonical(SITE + target));
  await it.wait(DAY);
  it.asked();
  await it.wait(DAY);
  expect(it.asked().filter((url) => url !== HOME)).toEqual(
    ['/a', '/main', '/b', '/c', '/d'].map((path) => SITE + path),
  );
  expect(await it.faults()).toEqual({ '/c': { kind: 'bad-canonical-target' } });
});

test('a target on a paused site is not requested', async () => {
  const it = await watching();
  await it.set({ pausedHosts: ['other.example'] });
  await it.serveFor(3 * HOUR, canonical('https://other.example/'));
  expect([new Set(it.asked()), await it.faults()]).toEqual([
    new Set([HOME]),
    { '/': { kind: 'canonical-other-domain', host: 'other.example' } },
  ]);
});

test('a target that fails only once is no issue', async () => {
  const it = await watching({ home: canonical(`${SITE}/home`) });
  const answers = [500];
  await it.serveFor(3 * HOUR, () => answers.pop() ?? htmlPage(), `${SITE}/home`);
  expect([answers, it.news()]).toEqual([[], []]);
});

test('a script that its CDN blocks is an issue, which no failure of that host’s robots.txt fixes', async () => {
  const CDN = 'https://cdn.shop.example';
  const it = await watching({ home: htmlPage(`<link rel="stylesheet" href="${CDN}/a.css">`) });
  await it.serveFor(HOUR, 'User-agent: *\nDisallow: /', CDN);
  await it.serveFor(3 * HOUR, { failure: 'timeout' }, CDN);
  expect([it.news().length, await it.faults()]).toEqual([1, { '/': { kind: 'blocked-resources' } }]);
});

test('an issue that is marked as intended leaves the board, and is not called fixed', async () => {
  const it = await watching({ home: NOINDEX });
  const mark = { origin: SITE, fault: 'noindex', lines: [], urls: [HOME], label: '', note: '', at: Date.now() };
  await it.product().changeMarks(SITE, () => [mark]);
  await it.wait(2 * HOUR);
  expect([it.news(), await it.faults()]).toEqual([[], {}]);
});

test('a key URL that only looks random is requested', async () => {
  const it = await watching({ paths: ['/product/B08N5WRA0W'] });
  await it.serveFor(DAY, 404, `${SITE}/product/B08N5WRA0W`);
  expect(await it.faults()).toEqual({ '/product/B08N5WRA0W': { kind: 'not-found', status: 404 } });
});

test.each([
  429,
  503,
  403,
  { status: 403, headers: { 'cf-mitigated': 'challenge', 'x-robots-tag': 'noindex' } },
  { failure: 'timeout' },
])('%j raises no alert, and is no pass', async (answer) => {
  const it = await watching();
  await it.serveFor(2 * DAY, answer);
  expect([it.news(), await it.rows()]).toEqual([[], ['Key URLs unknown']]);
});

test.each([
  movedTo('https://www.shop.example/', canonical('https://www.shop.example/')),
  movedTo(`${SITE}/en/`),
  canonical(`${SITE}/home`),
  htmlPage('<meta name="bingbot" content="noindex">'),
])('%j raises no alert', async (answer) => {
  const it = await watching();
  await it.serveFor(2 * DAY, answer);
  expect([it.news(), await it.rows()]).toEqual([[], ['No issues']]);
});

test('a fault must be seen twice, and an answer that tells nothing fixes none', async () => {
  const it = await watching();
  const answers = [500];
  await it.serveFor(3 * HOUR, () => answers.pop() ?? htmlPage());
  expect(it.news()).toEqual([]);
  await it.serveFor(HOUR, NOINDEX);
  await it.serveFor(3 * HOUR, 503);
  expect([it.news(), await it.rows()]).toEqual([[NOINDEX_HOME], [`Key URLs fail: ${NOINDEX_HOME}, as last seen`]]);
});

test('a page that was so from the first is shown, and not told', async () => {
  const it = await watching({ home: NOINDEX });
  expect([it.news(), await it.rows(), it.icon]).toEqual([
    [],
    [`Key URLs fail: ${NOINDEX_HOME}, as when first checked`],
    '/icons/16.png',
  ]);
});

test('a closed site’s page is not requested, and a noindex that is left on at its launch is told', async () => {
  const it = await watching({ home: NOINDEX, robots: 'User-agent: *\nDisallow: /' });
  expect(it.asked()).toEqual([]);
  await it.serveFor(HOUR, OPEN, SITE);
  expect(it.news().at(-1)).toBe(NOINDEX_HOME);
});

test('a fault that comes and goes is told a few times, and then stands until it has been away for a day', async () => {
  const it = await watching();
  for (let turn = 0; turn < 40; turn++) await it.serveFor(HOUR, turn % 2 ? htmlPage() : NOINDEX);
  expect([it.news().length, await it.rows()]).toEqual([5, [`Key URLs fail: ${NOINDEX_HOME}, on and off`]]);
  await it.wait(DAY);
  expect(it.news()).toEqual([expect.stringMatching(/^Fixed/)]);
});

test('the home page goes with each round, and 20 more key URLs daily, but none that could act', async () => {
  const paths = ['/logout', '/?add-to-cart=1', '/a?token=1', ...Array.from({ length: 25 }, (_, at) => `/page-${at}`)];
  const it = await watching({ paths });
  it.asked();
  await it.wait(DAY);
  const asked = it.asked();
  expect(asked.filter((url) => url === HOME)).toHaveLength(24);
  expect(asked.filter((url) => url !== HOME)).toEqual(paths.slice(3, 23).map((path) => SITE + path));
});

test('when the home page breaks, the other key URLs are checked at once and told with it', async () => {
  const it = await watching({ paths: ['/a', '/b', '/c'] });
  for (const [path, answer] of Object.entries({ '/a': NOINDEX, '/b': 404 })) it.serve(SITE + path, answer);
  await it.serveFor(HOUR, NOINDEX);
  expect(it.news()).toEqual([`${NOINDEX_HOME} and 1 more key URL; 1 other key URL fails too`]);
});

test('a host that asks us to wait is left alone for that long', async () => {
  const it = await watching({ paths: ['/a', '/b'] });
  await it.wait(21 * HOUR);
  it.asked();
  await it.serveFor(5 * HOUR, { status: 429, headers: { 'retry-after': String(6 * 3600) } });
  expect(it.asked()).toEqual([HOME]);
  await it.serveFor(3 * HOUR, htmlPage());
  expect(it.asked()).toContain(`${SITE}/b`);
});

test('browsing a site does not put off the check of its pages', async () => {
  const it = await watching();
  it.serve(HOME, NOINDEX);
  for (let visit = 0; visit < 4; visit++) {
    await it.refresh(SITE);
    await it.wait(20 * MINUTE);
  }
  expect(it.news()).toEqual([NOINDEX_HOME]);
});

test.each([
  ['turned off for the site', (it) => it.product().setWatchOptions([SITE], { skipsPages: true })],
  ['of a paused site', (it) => it.set({ pausedHosts: ['shop.example'] })],
  ['of a site whose robots.txt is down', (it) => it.serve(SITE, 503)],
])('pages %s are not requested', async (_name, change) => {
  const it = await watching();
  await change(it);
  it.asked();
  await it.wait(2 * DAY);
  expect(it.asked()).toEqual([]);
});

test('an export brings what is known of the pages, so an import tells only what has changed since', async () => {
  const first = await watching({ paths: ['/a'] });
  await first.serveFor(HOUR, NOINDEX);
  const file = await first.exportFile();
  const second = await startBrowser();
  for (const [address, answer] of [
    [SITE, OPEN],
    [HOME, NOINDEX],
    [`${SITE}/a`, 410],
  ])
    second.serve(address, answer);
  second.jump(2 * DAY);
  await second.importFile(file);
  expect([second.told, (await second.history(SITE)).events]).toEqual([
    ['shop.example: Not found (404), status 410: /a'],
    [NOINDEX_HOME, expect.stringMatching(/410: \/a$/)],
  ]);
});

test('a page that has always been noindex hides no change, and one that is no longer watched is not called fixed', async () => {
  const always = await watching({ home: NOINDEX });
  await always.serveFor(HOUR, `${OPEN}Sitemap: /s.xml`, SITE);
  expect(await always.rows()).toEqual(['Changed: Sitemap lines changed']);
  const it = await watching();
  await it.serveFor(HOUR, NOINDEX);
  await it.product().setWatchOptions([SITE], { skipsPages: true });
  expect(await it.rows()).toEqual(['No issues']);
});
