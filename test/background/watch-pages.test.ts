// The home page and the key URLs of a watched site.
import { expect, test } from 'vitest';
import { plainText } from '../../src/core/text/sentence';
import { siteLog } from '../../src/core/watch/issue-wording';
import { DAY, HOUR, htmlPage, MINUTE } from './fake-browser';
import { allowed, blocking, CLOSED, HOME, NOINDEX, OPEN, SITE, watching } from './watching';

const MADE_UP = expect.stringContaining('/no-such-page-');
const canonical = (url) => htmlPage(`<link rel="canonical" href="${url}">`);
const movedTo = (redirectedTo, page = htmlPage()) => ({ ...page, redirectedTo });

test.each([
  [NOINDEX, 'noindex'],
  [{ headers: { 'x-robots-tag': 'noindex' } }, 'noindex'],
  [htmlPage('<meta name="robots" content="nofollow">'), 'nofollow'],
  [movedTo(`${SITE}/maintenance/`), 'redirect-to-unrelated'],
  [movedTo(`${SITE}/en/`, NOINDEX), 'broken-redirect'],
  [404, 'not-found'],
  [500, 'server-error'],
  [401, 'login-required'],
  [{ failure: 'redirect-loop' }, 'redirect-loop'],
  [movedTo('https://spam.example/'), 'redirect-to-other-site'],
  [movedTo(`${SITE}/cart`), 'redirect-to-blocked'],
  [canonical('https://dev.shop.example/'), 'canonical-other-domain'],
  [canonical(`${SITE}/gone`), 'bad-canonical-target'],
  [htmlPage('<meta http-equiv="refresh" content="0; url=/gone">'), 'broken-redirect'],
  [htmlPage('<link rel="stylesheet" href="/cart.css">'), 'blocked-resources'],
])('a home page that turns to %j is notified once, and so is its fix', async (answer, id) => {
  const it = await watching();
  it.serve(`${SITE}/gone`, 404);
  await it.serveAt(HOME, 2 * DAY, answer);
  expect([it.news(), (await it.state()).slice(1)]).toEqual([[`+${id} /`], [`${id} /`]]);
  await it.serveAt(HOME, HOUR, htmlPage());
  expect([it.news(), await it.state()]).toEqual([[`-${id} /`], ['ok']]);
});

test.each([
  429,
  503,
  403,
  { status: 403, headers: { 'cf-mitigated': 'challenge', 'x-robots-tag': 'noindex' } },
  { failure: 'timeout' },
])('%j raises no alert, and is shown as unknown since it began', async (answer) => {
  const it = await watching();
  const start = Date.now();
  await it.serveAt(HOME, 2 * DAY, answer);
  const [{ state, since }] = await it.board();
  expect([it.news(), state, Math.round((since - start) / HOUR)]).toEqual([[], 'unknown', 1]);
});

test.each([
  movedTo('https://www.shop.example/', canonical('https://www.shop.example/')),
  movedTo(`${SITE}/en/`),
  canonical(`${SITE}/home`),
  htmlPage('<meta name="bingbot" content="noindex">'),
])('%j raises no alert', async (answer) => {
  const it = await watching();
  await it.serveAt(HOME, 2 * DAY, answer);
  expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
});

test('a script with a noindex header has no issue', async () => {
  const it = await watching({ paths: ['/app.js'] });
  await it.serveAt(`${SITE}/app.js`, 2 * DAY, {
    headers: { 'content-type': 'text/javascript', 'x-robots-tag': 'noindex' },
  });
  expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
});

test('a key URL with an open issue is checked in every round, also one that only looks random', async () => {
  const path = '/product/B08N5WRA0W';
  const it = await watching({ paths: [path] });
  await it.serveAt(SITE + path, DAY, 404);
  expect([it.news(), await it.state()]).toEqual([[`+not-found ${path}`], ['critical', `not-found ${path}`]]);
  await it.serveAt(SITE + path, HOUR, htmlPage());
  expect([it.words(), await it.state()]).toEqual([
    [`shop.example: Fixed: Not found (404) on ${path}\nClick to see its history.`],
    ['ok'],
  ]);
});

test('the history gives the end of an issue that another took the place of, and does not call it fixed', async () => {
  const it = await watching();
  await it.serveAt(HOME, HOUR, 404);
  await it.serveAt(HOME, HOUR, 500);
  const [{ events, issues }] = await it.board();
  expect(
    siteLog(events, issues)
      .map(({ words }) => plainText(words))
      .sort(),
  ).toEqual([
    'Ended, but not proved fixed: Not found (404) on the home page',
    'Not found (404) on the home page',
    'Server error (5xx) on the home page',
  ]);
});

test('a blocked key URL is not requested, and is checked in the round that unblocks it', async () => {
  const it = await watching({ paths: ['/a'] });
  await it.serveFor(HOUR, blocking('/a'));
  it.serve(`${SITE}/a`, NOINDEX);
  it.pagesAsked();
  await it.wait(2 * DAY);
  expect(it.pagesAsked()).not.toContain(`${SITE}/a`);
  await it.serveFor(HOUR, OPEN);
  expect(it.news()).toEqual(['+blocked', '-blocked', '+noindex /a']);
});

test('a new key URL is checked at once, and an issue that it has is not notified', async () => {
  const it = await watching();
  it.serve(`${SITE}/a`, 404);
  await it.inView(() => it.product().changeKeyUrls(SITE, [], (urls) => [...urls, allowed('/a')]));
  expect([it.news(), await it.state()]).toEqual([[], ['critical', 'not-found /a']]);
});

test('a key URL that must stay blocked is notified when it is allowed', async () => {
  const it = await watching();
  await it.inView(() =>
    it.product().watchRequests['key-url']({ origin: SITE, path: '/cart', bot: 'Googlebot', mustBe: 'blocked' }),
  );
  await it.serveFor(HOUR, 'User-agent: *\nDisallow: /basket');
  expect(it.news()).toContain('+key-url-allowed');
});

test.each([OPEN, 404])('a closed site that launches with %j gets its default key URL', async (robots) => {
  const it = await watching({ robots: CLOSED });
  expect(it.pagesAsked()).toEqual([]);
  await it.serveFor(HOUR, robots);
  expect(await it.product().readKeyUrls(SITE)).toEqual([allowed('/')]);
});

test('a target that several pages name is requested once in a round, and not if it is blocked or may act', async () => {
  const targets = { '/a': '/main', '/b': '/main', '/c': '/cart', '/d': '/logout' };
  const it = await watching({ paths: Object.keys(targets) });
  for (const [path, target] of Object.entries(targets)) it.serve(SITE + path, canonical(SITE + target));
  await it.wait(DAY);
  it.pagesAsked();
  await it.wait(DAY);
  const asked = it.pagesAsked().map((url) => url.slice(SITE.length));
  expect([[...new Set(asked)].sort(), asked.filter((path) => path === '/main').length]).toEqual([
    ['/', '/a', '/b', '/c', '/d', '/main', MADE_UP],
    1,
  ]);
  expect((await it.state()).slice(1)).toEqual(['bad-canonical-target /c']);
});

test('a target on a paused site is not requested', async () => {
  const it = await watching();
  await it.set({ pausedHosts: ['other.example'] });
  await it.serveAt(HOME, 3 * HOUR, canonical('https://other.example/'));
  expect([new Set(it.pagesAsked()), it.news()]).toEqual([new Set([HOME]), ['+canonical-other-domain /']]);
});

test('a target that fails only once is no issue', async () => {
  const it = await watching({ home: canonical(`${SITE}/home`) });
  const answers = [500];
  await it.serveAt(`${SITE}/home`, 3 * HOUR, () => answers.pop() ?? htmlPage());
  expect([answers, it.news()]).toEqual([[], []]);
});

test('a script that its CDN blocks is an issue, which no failure of that host’s robots.txt fixes', async () => {
  const CDN = 'https://cdn.shop.example';
  const it = await watching({ home: htmlPage(`<link rel="stylesheet" href="${CDN}/a.css">`) });
  await it.serveAt(CDN, HOUR, CLOSED);
  await it.serveAt(CDN, 3 * HOUR, { failure: 'timeout' });
  expect([it.news(), (await it.state()).slice(1)]).toEqual([['+blocked-resources /'], ['blocked-resources /']]);
});

test.each([
  [
    'marked as intended',
    (it) =>
      it
        .product()
        .changeMarks(SITE, () => [
          { origin: SITE, fault: 'noindex', lines: [], urls: [HOME], label: '', note: '', at: Date.now() },
        ]),
  ],
  ['no longer watched', (it) => it.product().setWatchOptions([SITE], { skipsPages: true })],
])('an issue that is %s leaves the board at once, and is not called fixed', async (_name, change) => {
  const it = await watching();
  await it.serveAt(HOME, HOUR, NOINDEX);
  await change(it);
  expect(await it.row()).toMatch(/^OK: (?!.*Fixed)/);
  await it.wait(2 * HOUR);
  expect(it.news()).toEqual(['+noindex /']);
});

test('the home page goes with each round, and 20 more key URLs daily, but none that could act', async () => {
  const paths = ['/logout', '/?add-to-cart=1', '/a?token=1', ...Array.from({ length: 25 }, (_, at) => `/page-${at}`)];
  const it = await watching({ paths });
  it.pagesAsked();
  await it.wait(DAY);
  const asked = it.pagesAsked();
  expect(asked.filter((url) => url === HOME)).toHaveLength(24);
  expect(asked.filter((url) => url !== HOME)).toEqual(
    paths
      .slice(3, 23)
      .map((path) => SITE + path)
      .toSpliced(1, 0, MADE_UP),
  );
  expect(await it.row()).toBe(
    'OK: No issues in robots.txt, the home page and 20 key URLs. 8 key URLs are checked by robots.txt only',
  );
});

test('when the home page breaks, the other key URLs are checked at once and notified with it', async () => {
  const it = await watching({ paths: ['/a', '/b', '/c'] });
  for (const [path, answer] of Object.entries({ '/a': NOINDEX, '/b': 404 })) it.serve(SITE + path, answer);
  await it.serveAt(HOME, HOUR, NOINDEX);
  expect(it.words()).toEqual([
    'shop.example: Excluded by noindex on the home page and 1 more key URL\nNoindex (meta robots)\nNot found (404) on /b',
  ]);
});

test('a host that asks us to wait is left alone for that long', async () => {
  const it = await watching({ paths: ['/a', '/b'] });
  await it.wait(21 * HOUR);
  it.pagesAsked();
  await it.serveAt(HOME, 5 * HOUR, { status: 429, headers: { 'retry-after': String(6 * 3600) } });
  expect(it.pagesAsked()).toEqual([HOME]);
  await it.serveAt(HOME, 3 * HOUR, htmlPage());
  expect(it.pagesAsked()).toContain(`${SITE}/b`);
});

test('browsing a site does not put off the check of its pages', async () => {
  const it = await watching();
  it.serve(HOME, NOINDEX);
  for (let visit = 0; visit < 4; visit++) {
    await it.refresh(SITE);
    await it.wait(20 * MINUTE);
  }
  expect(it.news()).toEqual(['+noindex /']);
});

test.each([
  ['turned off for the site', (it) => it.product().setWatchOptions([SITE], { skipsPages: true })],
  ['of a paused site', (it) => it.set({ pausedHosts: ['shop.example'] })],
])('pages %s are not requested, nor is the sitemap', async (_name, change) => {
  const it = await watching({ robots: `${OPEN}Sitemap: ${SITE}/s.xml` });
  await change(it);
  it.pagesAsked();
  await it.wait(2 * DAY);
  expect([it.pagesAsked(), it.sitemapRequests.length]).toEqual([[], 1]);
});
