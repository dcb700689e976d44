// What a round requests besides a watched page: its hreflang targets, and a made-up URL.
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, htmlPage, MINUTE, MISSING_PAGES } from './fake-browser';
import { blocking, CLOSED, HOME, inTurn, NOINDEX, OPEN, SITE, watching } from './watching';

const [DE, FR, IT] = ['de', 'fr', 'it'].map((language) => `${SITE}/${language}/`);
const naming = (...urls) => htmlPage(urls.map((url) => `<link rel="alternate" hreflang="de" href="${url}">`).join(''));
const TRANSLATED = naming(HOME, DE, FR, IT);
const timesAsked = (asked, wanted) => asked.filter((url) => url === wanted).length;

async function watchingTranslations(paths = []) {
  const it = await watching({ paths });
  for (const url of [HOME, DE, FR, IT]) it.serve(url, TRANSLATED);
  await it.wait(HOUR);
  it.pagesAsked();
  return it;
}

describe('hreflang targets', () => {
  test('healthy ones are requested once a day, and the row says how old that is', async () => {
    const it = await watchingTranslations();
    await it.wait(DAY + 5 * HOUR);
    const asked = it.pagesAsked();
    const [{ oldestCheck }] = await it.board();
    expect([DE, FR, IT].map((url) => timesAsked(asked, url))).toEqual([1, 1, 1]);
    expect([it.news(), await it.state(), Math.round((Date.now() - oldestCheck) / HOUR)]).toEqual([[], ['ok'], 5]);
  });

  test.each([
    [404, 'bad-hreflang-target'],
    [NOINDEX, 'bad-hreflang-target'],
    [naming(DE, FR), 'no-return-link'],
  ])(
    'one that turns to %j is notified, and it alone is requested in each round until it is fixed',
    async (answer, id) => {
      const it = await watchingTranslations();
      await it.serveAt(DE, DAY + HOUR, answer);
      expect([it.news(), await it.state()]).toEqual([[`+${id} /`], ['medium', `${id} /`]]);
      it.pagesAsked();
      await it.wait(2 * HOUR);
      expect([it.pagesAsked(), it.news()]).toEqual([[HOME, DE, HOME, DE], []]);
      await it.serveAt(DE, HOUR, TRANSLATED);
      expect([it.news(), await it.state()]).toEqual([[`-${id} /`], ['ok']]);
    },
  );

  test('one that fails only once is no issue', async () => {
    const it = await watchingTranslations();
    const answers = [500];
    await it.serveAt(DE, DAY + HOUR, () => answers.pop() ?? TRANSLATED);
    expect([answers, it.news(), await it.state()]).toEqual([[], [], ['ok']]);
  });

  test('a broken one is not fixed by a refusal, be it its own, its page’s or another target’s', async () => {
    const it = await watchingTranslations();
    await it.serveAt(IT, DAY + HOUR, 404);
    await it.serveAt(IT, 3 * HOUR, 503);
    await it.serveAt(HOME, HOUR, 503);
    await it.serveAt(HOME, HOUR, TRANSLATED);
    for (const url of [DE, FR]) it.serve(url, 503);
    await it.serveAt(IT, 2 * DAY, 404);
    expect([it.news(), await it.state()]).toEqual([['+bad-hreflang-target /'], ['medium', 'bad-hreflang-target /']]);
  });

  test.each([403, 503])('a broken one is fixed while the others keep returning %i', async (status) => {
    const it = await watchingTranslations();
    await it.serveAt(IT, DAY + HOUR, 404);
    for (const url of [DE, FR]) it.serve(url, status);
    await it.wait(2 * DAY);
    await it.serveAt(IT, HOUR, TRANSLATED);
    expect([it.news(), await it.row()]).toEqual([
      ['+bad-hreflang-target /', '-bad-hreflang-target /'],
      expect.stringContaining(`Unknown for the home page: among its hreflang targets, /de/ is unknown`),
    ]);
  });

  test('one that is left out for its host’s 429 is unknown, with that reason', async () => {
    const it = await watching({ paths: ['/a'] });
    const [first, second] = ['https://de.example/', 'https://de.example/a'];
    it.serve(first, { status: 429, headers: { 'retry-after': '60' } });
    it.serve(HOME, naming(first));
    await it.serveAt(`${SITE}/a`, DAY, naming(second));
    expect(await it.row()).toContain(`${second} was not requested, since that host has just refused us`);
  });

  test('languages that are down for maintenance are unknown, and hide no issue of a key URL', async () => {
    const it = await watchingTranslations(['/a']);
    for (const url of [DE, FR, IT]) it.serve(url, { status: 503, headers: { 'retry-after': '86400' } });
    await it.wait(DAY + HOUR);
    expect([it.news(), await it.state()]).toEqual([[], ['unknown']]);
    await it.serveAt(`${SITE}/a`, DAY, NOINDEX);
    expect(it.news()).toEqual(['+noindex /a']);
  });

  test('a 429 from one ends the requests for as long as it asks', async () => {
    const it = await watchingTranslations();
    await it.wait(DAY - HOUR);
    it.pagesAsked();
    await it.serveAt(DE, 4 * HOUR, { status: 429, headers: { 'retry-after': String(6 * 3600) } });
    expect([it.pagesAsked(), await it.state()]).toEqual([[HOME, DE], ['unknown']]);
  });

  test('none is requested that is blocked, is paused, may change something or comes after the first 50', async () => {
    const it = await watching();
    await it.set({ pausedHosts: ['paused.example'] });
    it.serve('https://shut.example', CLOSED);
    const shunned = ['https://paused.example/', 'https://shut.example/', `${SITE}/cart`, `${SITE}/logout`];
    const many = Array.from({ length: 60 }, (_, at) => `${SITE}/language-${at}`);
    await it.serveAt(HOME, HOUR, naming(...shunned, ...many));
    expect([...new Set(it.pagesAsked())]).toEqual([HOME, ...many.slice(0, 47)]);
  });

  test('one whose return link may be in a sitemap is neither an issue nor unknown', async () => {
    const it = await watching({ robots: `${OPEN}Sitemap: ${SITE}/sitemap.xml` });
    await it.serveAt(HOME, 2 * HOUR, naming(HOME, DE));
    expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
  });

  test('one that names only itself lacks a return link, though the site has a sitemap', async () => {
    const it = await watching({ robots: `${OPEN}Sitemap: ${SITE}/sitemap.xml` });
    it.serve(DE, naming(DE));
    await it.serveAt(HOME, 2 * HOUR, naming(HOME, DE));
    expect(await it.state()).toEqual(['medium', 'no-return-link /']);
  });

  test('Check all now requests them all', async () => {
    const it = await watchingTranslations();
    it.serve(FR, 404);
    await it.inView(() => it.product().changeChecks([SITE], { isWanted: true }));
    await it.wait(MINUTE);
    expect(await it.state()).toEqual(['medium', 'bad-hreflang-target /']);
  });
});

describe('a made-up URL', () => {
  const GONE = { ...htmlPage(), body: '<!doctype html><title>Kauppa</title><h1>Sivua ei löydy</h1><p>Hae tuotteita' };
  const toSearch = { ...htmlPage(), redirectedTo: `${SITE}/haku` };

  test.each([
    [GONE, 'soft-404'],
    [toSearch, 'redirect-to-unrelated'],
  ])('shows that a key URL is gone, in any language: %j', async (missing, id) => {
    const it = await watching({ paths: ['/a', '/b'] });
    it.serve(MISSING_PAGES, missing);
    await it.wait(DAY);
    expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
    await it.serveAt(`${SITE}/a`, DAY, missing);
    expect(it.news()).toEqual([`+${id} /a`]);
    await it.serveAt(MISSING_PAGES, 6 * HOUR, inTurn(503, 403, 404, { failure: 'timeout' }));
    expect([it.news(), await it.state()]).toEqual([[], ['critical', `${id} /a`]]);
    await it.serveAt(`${SITE}/a`, HOUR, htmlPage());
    expect(it.news()).toEqual([`-${id} /a`]);
  });

  test('that is refused just as a gone key URL is unblocked proves no fix', async () => {
    const it = await watching({ paths: ['/a'] });
    it.serve(MISSING_PAGES, GONE);
    await it.serveAt(`${SITE}/a`, DAY, GONE);
    await it.serveFor(2 * HOUR, blocking('/a'));
    it.serve(MISSING_PAGES, 403);
    await it.serveFor(2 * HOUR, OPEN);
    expect(await it.state()).toEqual(['critical', 'soft-404 /a']);
  });

  test('that is always refused keeps no other soft 404 from being fixed', async () => {
    const it = await watching({ paths: ['/a'] });
    it.serve(MISSING_PAGES, 403);
    await it.serveAt(`${SITE}/a`, DAY, { ...htmlPage(), body: '<title>Down for maintenance</title>' });
    await it.serveAt(`${SITE}/a`, HOUR, htmlPage());
    expect(it.news()).toEqual(['+soft-404 /a', '-soft-404 /a']);
  });

  test('that is refused hides no issue of a key URL', async () => {
    const it = await watching({ paths: ['/a', '/b'] });
    it.serve(MISSING_PAGES, 503);
    await it.serveAt(`${SITE}/b`, DAY, NOINDEX);
    expect(it.news()).toEqual(['+noindex /b']);
  });
});
