import { afterEach, expect, test, vi } from 'vitest';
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
    async serveFor(ms, answer, url = HOME) {
      it.serve(url, answer);
      await it.wait(ms);
    },
    news: () => it.told.splice(0).map((title) => title.replace('shop.example: ', '')),
    asked: () => it.pageRequests.splice(0),
  });
}

afterEach(() => vi.useRealTimers());

test.each([
  [NOINDEX, 'is noindex', 'is no longer noindex'],
  [{ headers: { 'x-robots-tag': 'noindex' } }, 'is noindex', 'is no longer noindex'],
  [movedTo(`${SITE}/en/`, NOINDEX), 'is noindex', 'is no longer noindex'],
  [404, 'returns 404', 'no longer returns 404'],
  [500, 'returns 500', 'no longer returns 500'],
  [401, 'asks for a login', 'no longer asks for a login'],
  [{ failure: 'redirect-loop' }, 'redirects without end', 'no longer redirects without end'],
  [movedTo('https://spam.example/'), 'redirects to spam.example', 'no longer redirects to spam.example'],
  [movedTo(`${SITE}/cart`), 'redirects to a blocked URL', 'no longer redirects to a blocked URL'],
  [
    canonical('https://dev.shop.example/'),
    'has its canonical on dev.shop.example',
    'no longer has its canonical on dev.shop.example',
  ],
])('a home page that turns to %j is told once, and so is its fix', async (answer, fault, fix) => {
  const it = await watching();
  await it.serveFor(2 * DAY, answer);
  expect([it.news(), await it.rows(), it.icon]).toEqual([
    [`The home page ${fault}`],
    [`Key pages fail: The home page ${fault}`],
    '/icons/16-marked.png',
  ]);
  await it.serveFor(2 * HOUR, htmlPage());
  await it.look(SITE);
  expect([it.news(), await it.rows()]).toEqual([[`Fixed: the home page ${fix}`], ['Fine']]);
});

test.each([
  429,
  503,
  403,
  { status: 403, headers: { 'cf-mitigated': 'challenge', 'x-robots-tag': 'noindex' } },
  { failure: 'timeout' },
  movedTo('https://www.shop.example/', canonical('https://www.shop.example/')),
  movedTo(`${SITE}/en/`),
  canonical(`${SITE}/home`),
  htmlPage('<meta name="bingbot" content="noindex">'),
])('%j raises no alert', async (answer) => {
  const it = await watching();
  await it.serveFor(2 * DAY, answer);
  expect([it.news(), await it.rows()]).toEqual([[], ['Fine']]);
});

test('a fault must be seen twice, and an answer that tells nothing fixes none', async () => {
  const it = await watching();
  const answers = [500];
  await it.serveFor(3 * HOUR, () => answers.pop() ?? htmlPage());
  expect(it.news()).toEqual([]);
  await it.serveFor(HOUR, NOINDEX);
  await it.serveFor(3 * HOUR, 503);
  expect([it.news(), await it.rows()]).toEqual([
    ['The home page is noindex'],
    ['Key pages fail: The home page is noindex, as last seen'],
  ]);
});

test('a page that was so from the first is shown, and not told', async () => {
  const it = await watching({ home: NOINDEX });
  expect([it.news(), await it.rows(), it.icon]).toEqual([
    [],
    ['Key pages fail: The home page is noindex, as when first checked'],
    '/icons/16.png',
  ]);
});

test('a closed site’s page is not requested, and a noindex that is left on at its launch is told', async () => {
  const it = await watching({ home: NOINDEX, robots: 'User-agent: *\nDisallow: /' });
  expect(it.asked()).toEqual([]);
  await it.serveFor(HOUR, OPEN, SITE);
  expect(it.news().at(-1)).toBe('The home page is noindex');
});

test('a fault that comes and goes is told a few times, and then stands until it has been away for a day', async () => {
  const it = await watching();
  for (let turn = 0; turn < 40; turn++) await it.serveFor(HOUR, turn % 2 ? htmlPage() : NOINDEX);
  expect([it.news().length, await it.rows()]).toEqual([5, ['Key pages fail: The home page is noindex on and off']]);
  await it.wait(DAY);
  expect(it.news()).toEqual(['Fixed: the home page is no longer noindex']);
});

test('the home page goes with each round, and 20 more key URLs daily, but none that could act', async () => {
  const paths = ['/logout', '/?add-to-cart=1', ...Array.from({ length: 25 }, (_, at) => `/page-${at}`)];
  const it = await watching({ paths });
  it.asked();
  await it.wait(DAY);
  const asked = it.asked();
  expect(asked.filter((url) => url === HOME)).toHaveLength(24);
  expect(asked.filter((url) => url !== HOME)).toEqual(paths.slice(2, 22).map((path) => SITE + path));
});

test('when the home page breaks, the other key pages are checked at once and told with it', async () => {
  const it = await watching({ paths: ['/a', '/b', '/c'] });
  for (const [path, answer] of Object.entries({ '/a': NOINDEX, '/b': 404 })) it.serve(SITE + path, answer);
  await it.serveFor(HOUR, NOINDEX);
  expect(it.news()).toEqual(['The home page and 1 more key page are noindex; 1 other key page fails too']);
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
  expect(it.news()).toEqual(['The home page is noindex']);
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
    ['shop.example: /a returns 410'],
    ['The home page is noindex', '/a returns 410'],
  ]);
});

test('a page that has always been noindex hides no change, and one that is no longer watched is not called fixed', async () => {
  const always = await watching({ home: NOINDEX });
  await always.serveFor(HOUR, `${OPEN}Sitemap: /s.xml`, SITE);
  expect(await always.rows()).toEqual(['Changed: Sitemap lines changed']);
  const it = await watching();
  await it.serveFor(HOUR, NOINDEX);
  await it.product().setWatchOptions([SITE], { skipsPages: true });
  expect(await it.rows()).toEqual(['Fine']);
});
