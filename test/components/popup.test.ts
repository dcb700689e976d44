import { h } from 'preact';
import { afterAll, expect, test } from 'vitest';
import { behindLogin, html, redirect, startServer, status } from '../../scripts/demo/server';
import { startNodeBrowser } from '../harness/node-browser';
import { showPopup } from '../harness/node-views';

const server = await startServer();
afterAll(() => server.close());

const RULES = 'User-agent: *\nDisallow: /private/\nCrawl-delay: 20';
const TEXT = 'Hats. '.repeat(200);
const link = (rel, href, rest = '') => `<link rel="${rel}" href="${href}" ${rest}>`;

async function popupOn(routes, path = '/') {
  const site = server.site({ '/robots.txt': RULES, ...routes });
  const browser = await startNodeBrowser(server);
  const page = await browser.openPopup(await browser.visit(site + path));
  return { site, page, browser, view: await showPopup(page) };
}

test('a healthy page has a tick only for what was checked, and Check requests its hreflang targets', async () => {
  const site = server.site({});
  const alternates = ['', 'de'].map((code) => link('alternate', `${site}/${code}`, `hreflang="${code || 'en'}"`));
  server.serve(site, '/robots.txt', `${RULES}\nSitemap: ${site}/sitemap.xml`);
  server.serve(site, '/', html(link('canonical', '/') + link('stylesheet', '/a.css') + alternates.join(''), TEXT));
  server.serve(site, '/de', html(alternates.join(''), TEXT));
  const browser = await startNodeBrowser(server);
  const view = await showPopup(await browser.openPopup(await browser.visit(`${site}/`)));
  expect(Object.entries(view.facts())).toEqual([
    ['Status', 'pass 200'],
    ['Indexing', 'pass Indexable'],
    ['Canonical', 'pass This URL'],
    ['Resources', 'pass 1 JS or CSS file allowed'],
    ['Hreflang', 'none 2 alternates, not checked · Check'],
    ['Sitemaps', expect.stringMatching(/^none \/sitemap.xml/)],
  ]);
  await view.shows('Tested live, without cookies', '.strip');
  expect(server.hits(site, '/de')).toBe(0);
  await view.click('Check', '[data-name=Hreflang] dd button');
  await expect.poll(() => view.facts().Hreflang).toBe('pass 2 alternates');
});

test('each issue stands once, in its own row', async () => {
  const site = server.site({ '/old': redirect('/', 301), '/gone': status(404) });
  const head = `<meta name="robots" content="nofollow">${link('canonical', '/gone')}
    <script src="/private/a.js"></script>${link('alternate', `${site}/uk`, 'hreflang="en-uk"')}`;
  server.serve(site, '/', html(head, TEXT));
  server.serve(site, '/robots.txt', `${RULES}\nSitemap: ${site}/private/sitemap.xml`);
  const browser = await startNodeBrowser(server);
  const view = await showPopup(await browser.openPopup(await browser.visit(`${site}/old`)));
  const names = {
    Status: ['pass', 'Reached by a redirect'],
    Indexing: ['warning', 'Nofollow or nosnippet'],
    Canonical: ['error', 'Canonical points'],
    Resources: ['warning', 'Blocked JavaScript or CSS'],
    Hreflang: ['warning', 'Invalid hreflang'],
    Sitemaps: ['warning', 'Sitemap blocked by robots.txt'],
  };
  const whole = await view.text();
  for (const [row, [mark, name]] of Object.entries(names)) {
    expect(view.facts()[row]).toMatch(new RegExp(`^${mark} .*${name}`));
    expect(whole.split(name)).toHaveLength(2);
  }
});

test.each([
  ['a page that was not tested live', {}, '/a?b', { Indexing: 'unknown No noindex in this tab’s copy' }],
  [
    'a 404',
    { '/': status(404) },
    '/',
    { Status: 'error Not found (404) Returns 404', Indexing: 'none Non-indexable', Canonical: 'none Not checked' },
  ],
  [
    'a refusal',
    { '/': status(403) },
    '/',
    { Status: expect.stringMatching(/^unknown Unknown Returns 403/), Indexing: 'unknown Unknown' },
  ],
  [
    'a withheld robots.txt',
    { '/robots.txt': status(403), '/': html('<script src="/a.js"></script>', TEXT) },
    '/',
    {
      Indexing: 'unknown Unknown The page allows indexing, provided that it is crawled',
      Resources: 'unknown Partly checked · Check',
      Sitemaps: 'unknown Unknown',
    },
  ],
  [
    'a canonical target that was not requested',
    { '/a': html(link('canonical', '/b')) },
    '/a',
    { Canonical: 'note Canonicalised To /b That URL was not requested' },
  ],
])('%s says what is not known', async (_name, routes, path, facts) =>
  expect((await popupOn(routes, path)).view.facts()).toMatchObject(facts),
);

test('a blocked script does not hide that another was not checked', async () => {
  const site = server.site({ '/robots.txt': RULES });
  const cdn = server.site(status(403), `cdn.${new URL(site).hostname}`);
  server.serve(site, '/', html(`<script src="/private/a.js"></script><script src="${cdn}/b.js"></script>`, TEXT));
  const browser = await startNodeBrowser(server);
  const view = await showPopup(await browser.openPopup(await browser.visit(`${site}/`)));
  expect(await view.capture('Copy report')).toMatch(/Resources: Partly checked.*Resources: Blocked JavaScript/s);
});

test('a typed URL is judged by robots.txt alone, and one on another site is not judged', async () => {
  const { view } = await popupOn({});
  await view.fill('.toolbar input', 'private/x');
  await view.shows('Blocked', 'h1');
  expect(view.facts()).toMatchObject({ Status: 'none Not checked', Indexing: expect.stringMatching(/^error Blocked/) });
  expect(await view.text('.strip')).not.toContain('Test live URL');
  expect(await view.capture('Copy report')).toMatch(
    /Blocked for Googlebot.*\/private\/x`.*line 2.*Status: Not checked/s,
  );
  await view.fill('.toolbar input', 'https://other.example/private/x');
  expect(await view.shows('That is not on')).not.toMatch(/Allowed|Blocked/);
});

test('an open row gives the fix, and marks its rule as intended', async () => {
  const { view } = await popupOn({}, '/private/a');
  await view.click('Indexing');
  await view.shows('Fix: If the page should be in search', '[data-name=Indexing]');
  await view.click('Mark as intended');
  await expect.poll(() => view.facts().Indexing).toMatch(/^note Blocked by robots.txt Intended/);
  await view.click('Take back');
  await expect.poll(() => view.facts().Indexing).toMatch(/^error/);
});

test('Why has the Crawl-delay, and an edit with its proof, for an allowed page only on request', async () => {
  const { view } = await popupOn({});
  await view.click('Why');
  expect(await view.shows(/Crawl-delay 20 s.*How would I block it\?/)).not.toContain('To block');
  await view.fill('.toolbar input', 'private/x');
  await view.shows(/To allow just this URL.*Add after line 2: Allow: \/private\/x\$.*Proved: no other URL/);
  await view.fill('.toolbar input', 'private/*');
  await view.shows(/and others with it.*would allow URLs such as \/private\//);
});

test('File counts the file’s issues, and lists them below its lines', async () => {
  const { view } = await popupOn({ '/robots.txt': `${RULES}\nDisallow: oops` });
  await view.click('File 1', '[role=tab]');
  await view.shows(/Disallow: oops.*1 issue minor error line 4 .* can never match/, '.panel');
});

test('where there is no robots.txt, only File offers the user’s own, and a refresh then says that it sends the login', async () => {
  const { view } = await popupOn({ '/robots.txt': behindLogin(RULES, status(404)) });
  expect(await view.text()).not.toContain('my login');
  await view.click('File', '[role=tab]');
  await view.click('Read it with my login');
  await view.shows('Refresh with my login', '.footer .link');
});

test.each([
  [500, false],
  [503, true],
])('where robots.txt returns %i, a login is offered: %s', async (code, isOffered) => {
  const { view } = await popupOn({ '/robots.txt': status(code) });
  expect((await view.shows('Paste the file')).includes('Read it with my login')).toBe(isOffered);
});

test('Copy report includes the user-agent test once it has run', async () => {
  const refusesGpt = (request, response) =>
    (/GPTBot/.test(request.headers['user-agent']) ? status(403) : html('', TEXT))(request, response);
  const { view } = await popupOn({ '/': refusesGpt });
  expect(await view.capture('Copy report')).not.toContain('User-agent test');
  await view.click('All bots');
  await view.click('Test user agents');
  await view.shows('but the server returns 403');
  expect(await view.capture('Cop')).toMatch(/User-agent test.*allows GPTBot, but the server returns 403.*Only a hint/s);
});

test('the footer watches the site, and the menu then makes the page a key URL', async () => {
  const { view, browser, site } = await popupOn({}, '/private/a');
  await view.click('Watch site');
  await view.shows('Watching', '.footer');
  await view.click('More');
  await view.click('Make this a key URL');
  await view.shows('must stay blocked for Googlebot');
  const { keyUrls } = (await browser.openWorkbench(site)).site;
  await expect.poll(() => keyUrls.urls.value).toContainEqual(expect.objectContaining({ path: '/private/a' }));
});

test('the side panel lists whole paths with their worst issue, and can be cut to those that have one', async () => {
  const long = `/${'a-long-name-'.repeat(30)}`;
  const site = server.site({ '/robots.txt': RULES, [long]: html('<meta name="robots" content="noindex">') });
  const browser = await startNodeBrowser(server);
  const tabs = [await browser.visit(`${site}/`), await browser.visit(site + long)];
  const page = await browser.openPopup(tabs[0], { followsTabs: true });
  const seen = (await import('../../src/state/page/seen-pages')).createSeenPages(page);
  const { SeenList } = await import('../../src/popup/details/side-panel');
  const view = await showPopup(page, h(SeenList, { seen }));
  page.follow(tabs[1].id, tabs[1].url);
  await view.shows(`${long} Excluded by noindex / Allowed`, '.seen');
  await view.click('With issues (1)');
  await view.shows(/noindex$/, '.seen');
  expect((await view.capture('Copy list')).trim().split('\n')).toHaveLength(2);
});
