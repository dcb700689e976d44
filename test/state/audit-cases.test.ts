// Problems that show only across a site's pages, through a whole audit.
import { afterAll, describe, expect, test } from 'vitest';
import { redirect, status } from '../../scripts/demo/server';
import { present } from '../../src/core/audit/presentation';
import { plainText } from '../../src/core/text/sentence';
import { inAudit } from '../views/answers';
import { canonical, hreflang, NOINDEX, page, reportMarkdown, startSites, webPage } from './site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const PATHS = ['/hats', '/caps', '/scarves', '/gloves', '/socks'];

const shop = (routes = {}, head = '') => ({
  '/': page('Home', { head, links: PATHS }),
  '/sitemap.xml': ['/', ...PATHS],
  ...Object.fromEntries(PATHS.map((path) => [path, page(path.slice(1), { head })])),
  ...routes,
});

async function audited(site, list) {
  const { workbench } = await open(site);
  if (list) await workbench.add(list);
  const found = await inAudit(workbench);
  return { ...found, workbench, written: await reportMarkdown(workbench) };
}

const auditOf = (routesAt, list) => audited(serve(routesAt), list);

test('a healthy shop has no issue, and its sitemap is found without a Sitemap line', async () => {
  const { issues, passed } = await auditOf(() => shop());
  expect(issues).toEqual([]);
  expect(passed).toEqual(expect.arrayContaining(['A made-up URL returns 404.', 'The one sitemap can be read whole.']));
});

test('a URL is one URL, whichever case its escapes have in the sitemap, the links and the export', async () => {
  const [lower, upper] = ['/%d1%80', '/%D1%80'];
  const blog = { '/': page('Home', { links: [lower, upper, '/hats'] }), '/sitemap.xml': ['/', lower] };
  const site = serve(() => ({ ...blog, [lower]: page('Р', { head: NOINDEX }), [upper]: page('Р', { head: NOINDEX }) }));
  const { workbench } = await audited(site, `URL,Clicks\n${upper},80\n/,20`);
  const { issues, figures } = workbench.site.audit.report.value;
  expect(figures.urls).toBe(3);
  expect(issues[0]).toMatchObject({ issue: 'noindex', severity: 'critical', counted: { urls: 1, clicks: 80 } });
  expect(issues[1].counted.first).toMatchObject([{ url: `${site}/hats` }]);
});

test('a server that knows one spelling is asked for its sitemap’s, though an export came first', async () => {
  const site = serve(() => ({ '/': page('Home'), '/sitemap.xml': ['/', '/%d1%80'], '/%d1%80': page('Р') }));
  expect((await audited(site, 'URL,Clicks\n/р,80')).issues).toEqual([]);
});

test.each([
  ['/404.html', webPage('<title>Oops</title>Sorry.'), 'critical redirect-to-unrelated'],
  ['/maintenance/', webPage('<title>Back soon</title>Sorry.'), 'critical redirect-to-unrelated'],
  ['/maintenance/', page('Boiler plans', { head: canonical('/maintenance/') }), undefined],
])('a redirect to %s goes by that page too: case %#', async (path, end, wanted) => {
  const { issues } = await auditOf(() => shop({ '/j': redirect(path, 301), [path]: end }), 'URL,Clicks\n/j,300');
  expect(issues).toEqual(wanted ? [wanted] : []);
});

test('an issue that spreads from a login to a product is the same issue, and counts both', async () => {
  const site = serve(() => shop({ '/login': page('Login', { head: NOINDEX }) }));
  const { workbench } = await audited(site, 'URL,Clicks\n/login,25\n/hats,100\n/,900');
  const { audit } = workbench.site;
  const before = audit.report.value;
  server.serve(site, '/hats', page('hats', { head: NOINDEX }));
  await inAudit(workbench);
  const { issues, progress } = present(audit.report.value, { leftOut: [], notes: [], marks: [], earlier: before });
  expect(progress).toMatchObject({ newIds: [], unproved: [], spreadIds: ['noindex'] });
  expect(plainText(issues[0].title)).toMatch(/^\/hats, with 100 clicks.*, and 1 other URL$/);
});

describe('canonicals', () => {
  test('every page names the home page: one critical issue, whose fix is in the template', async () => {
    const { issues, written } = await auditOf((site) => shop({}, canonical(`${site}/`)));
    expect(issues).toEqual(['critical shared-canonical']);
    expect(written).not.toMatch(/Fix:.*sitemap/);
  });

  test.each([
    ['a canonical to the home page', canonical('/'), 'high shared-canonical'],
    ['a noindex', NOINDEX, 'high noindex'],
  ])('without a sitemap or clicks, %s on all linked pages is no note', async (_name, head, wanted) => {
    const { issues } = await auditOf(() => shop({ '/': shop()['/'], '/sitemap.xml': status(404) }, head));
    expect(issues).toEqual([wanted, 'low no-sitemap']);
  });

  test('print versions and parameters may share one', async () => {
    const links = ['/hats/print', '/hats?sort=new', '/hats/amp', '/hats/page/2'];
    const copies = (site) => links.map((path) => [path.split('?')[0], page(path, { head: canonical(`${site}/hats`) })]);
    const { issues } = await auditOf((site) =>
      shop({ '/': page('Home', { links }), ...Object.fromEntries(copies(site)) }),
    );
    expect(issues).toEqual([]);
  });

  test('a redirect whose end names the first URL is no healthy redirect', async () => {
    const { issues, written } = await auditOf((site) =>
      shop({ '/hats': redirect('/hats/', 301), '/hats/': page('hats', { head: canonical(`${site}/hats`) }) }),
    );
    expect(issues).toEqual(['high bad-canonical-target']);
    expect(written).toContain('redirects back to this page');
  });
});

describe('missing pages', () => {
  const MISSING = (request, response) =>
    webPage(`<title>Kauppa</title><h1>Hups!</h1><p>Sivua ${request.url} ei valitettavasti ole.`)(request, response);

  test('a page like the made-up URL’s is a soft 404 in any language, and one such URL is requested', async () => {
    const site = serve(() => shop({ '/caps': MISSING, '*': MISSING }));
    expect((await audited(site)).issues).toEqual(['high soft-404', 'low missing-pages-200']);
    const madeUp = server.requests.filter(({ host, path }) => site.includes(host) && path.includes('no-such-page'));
    expect(madeUp).toHaveLength(1);
  });

  test('a URL that redirects to where the made-up one does is not advised to make that permanent', async () => {
    const lost = redirect('/hiba.html');
    const { issues } = await auditOf(() =>
      shop({ '/caps': lost, '*': lost, '/hiba.html': webPage('<h1>Hoppá!</h1>') }),
    );
    expect(issues).toEqual(['high redirect-to-unrelated', 'low missing-pages-200']);
  });

  test('an error page with changing products is not called indexable', async () => {
    let shown = 0;
    const changing = (...args) => webPage(`<title>Kauppa</title><h1>Hups!</h1><p>Suosittu: hattu${shown++}`)(...args);
    const { written } = await auditOf(() => shop({ '/caps': changing, '*': changing }));
    expect(written).toMatch(/\/caps.*may be a soft 404/);
  });

  test('an app that serves its prerendered home page for every URL has pages that are unknown', async () => {
    const app = page('Home', { head: '<script defer src="/app.js"></script>', links: PATHS });
    const { issues, written } = await auditOf(() => ({ '/sitemap.xml': ['/', ...PATHS], '*': app }));
    expect([issues, written]).toEqual([
      ['low missing-pages-200'],
      expect.stringContaining('scripts may or may not fill'),
    ]);
  });

  test('the home page is no soft 404 where a site shows it for every URL', async () => {
    const { issues } = await auditOf(() => shop({ '*': shop()['/'] }));
    expect(issues).toEqual(['low missing-pages-200']);
  });

  test('a page for missing URLs may return 200 with a noindex', async () => {
    expect((await auditOf(() => shop({ '*': webPage(`${NOINDEX}<h1>Hups!</h1>`) }))).issues).toEqual([]);
  });
});

test('hreflang: a bad code, a missing return link and a 404 are three issues', async () => {
  const { issues } = await auditOf((site) =>
    shop({
      '/hats': page('hats', { head: hreflang('de_at', `${site}/hats`) }),
      '/caps': page('caps', { head: hreflang('de', `${site}/de/caps`) }),
      '/de/caps': page('Kappen'),
      '/socks': page('socks', { head: hreflang('de', `${site}/de/socks`) }),
    }),
  );
  expect(issues.sort()).toEqual(['medium bad-hreflang-target', 'medium invalid-hreflang', 'medium no-return-link']);
});

test('hreflang: a sitemap may link back', async () => {
  const linked = await auditOf((site) =>
    shop({
      '/caps': page('caps', { head: hreflang('de', `${site}/de/caps`) }),
      '/de/caps': page('Kappen'),
      '/sitemap.xml': `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml"><url><loc>${site}/de/caps</loc><xhtml:link rel="alternate" hreflang="en" href="${site}/caps"/></url></urlset>`,
    }),
  );
  expect(linked.issues).toEqual([]);
});

test('a rule for PNG files blocks the favicon', async () => {
  const { issues, written } = await auditOf(() =>
    shop({ '/robots.txt': 'User-agent: *\nDisallow: /*.png$' }, '<link rel="icon" href="/favicon.png">'),
  );
  expect([issues, written]).toEqual([['medium blocked-image'], expect.stringContaining('The favicon')]);
});

test('a wrong redirect is to be fixed before the home page’s favicon, though both are Medium', async () => {
  const routes = { '/robots.txt': 'User-agent: *\nDisallow: /*.png$', '/old': redirect('/caps', 301) };
  const { issues, written } = await auditOf(
    () => shop(routes, '<link rel="icon" href="/favicon.png">'),
    'Old URL,New URL\n/old,/hats',
  );
  expect(issues).toEqual(expect.arrayContaining(['medium blocked-image', 'medium wrong-redirect']));
  expect(written).toContain('The worst is “Redirects to the wrong URL');
});

describe('other hosts', () => {
  test.each([
    ['nothing', '', ['high duplicate-host']],
    ['a noindex', NOINDEX, ['high noindex']],
  ])('a preview host with clicks and %s', async (_name, head, wanted) => {
    const site = serve(() => shop());
    const preview = serve(() => shop({}, head), `preview.${new URL(site).hostname}`);
    const { issues } = await audited(site, `Page,Clicks\n${site}/hats,730\n${preview}/caps,270`);
    expect(issues).toEqual(wanted);
  });

  test('a bare domain that forwards every path to the www home page is audited there', async () => {
    const www = serve(() => shop(), 'www.forwarded.localhost');
    const forward = redirect(`${www}/`, 301);
    const { summary, written } = await audited(
      serve(() => ({ '/robots.txt': forward, '*': forward }), 'forwarded.localhost'),
    );
    expect(summary).toContain(`redirects to ${www}, so this is the audit of that host`);
    expect(written).not.toMatch(/Fix:.*edirect.* to `?http:\/\/forwarded/);
    expect(written).not.toMatch(/\((Critical|High)/);
  });
});

test('a site that lives under a path is not down because its root is', async () => {
  const { issues, summary } = await auditOf(() => ({
    '/sitemap.xml': ['/docs/', '/docs/a'],
    '/docs/': page('Docs', { links: ['/docs/a'] }),
    '/docs/a': page('A', { links: ['/docs/'] }),
  }));
  expect([issues, summary]).toEqual([[], expect.stringContaining('lives under /docs/')]);
});

test('where only a root that returns 404 is known, a key URL shows where the site lives', async () => {
  const { summary, workbench } = await auditOf(() => ({
    '/docs/': page('Docs', { links: ['/docs/a'] }),
    '/docs/a': page('A'),
  }));
  expect(summary).toContain('make that a key URL');
  await workbench.site.keyUrls.add(() => [{ path: '/docs/', mustBe: 'allowed', bots: ['Googlebot'] }]);
  expect((await inAudit(workbench)).issues).toEqual(['low no-sitemap']);
});

test('a healthy shop’s quirks are no issue', async () => {
  const { issues } = await auditOf(() =>
    shop({
      '/': page('Home', { links: ['/checkout/', '/founder', '/api/errors/404'] }),
      '/checkout/': redirect('/cart/'),
      '/cart/': page('Cart', { head: NOINDEX }),
      '/founder': webPage(
        '<title>Just a moment with our founder</title><p>She talks of hats.<img src="/private/p.gif" style="display:none">',
      ),
      '/api/errors/404': webPage(`<h1>404 Not Found</h1><p>${'The API returns this. '.repeat(30)}`),
    }),
  );
  expect(issues).toEqual([]);
});

test('a log in which Googlebot stops, while visitors go on, shows a drop', async () => {
  const line = (day, agent) =>
    `192.0.2.7 - - [${day}/Dec/2026:12:00:00 +0000] "GET /hats HTTP/1.1" 200 9 "-" "${agent}"\n`.repeat(30);
  const days = Array.from({ length: 20 }, (_, at) => at + 10);
  const log = days.map((day) => line(day, 'Mozilla/5.0 Safari') + (day < 20 ? line(day, 'Googlebot/2.1') : ''));
  const { all } = await auditOf(() => shop(), log.join(''));
  expect(all).toEqual([expect.stringMatching(/^Crawl rate dropped.*no requests since 2026-12-20/)]);
});

describe('a bot challenge that returns 200', () => {
  const unlessBot = (challenge) => (request, response) =>
    (/bot/i.test(request.headers['user-agent']) ? page('Home') : challenge)(request, response);

  test.each([
    ['a known title', webPage('<title>Request Rejected</title>The requested URL was rejected.')],
    ['Imperva’s script', webPage(`${NOINDEX}<script src="/_Incapsula_Resource?SWJIYLWA=1"></script>`)],
    ['a known title and a noindex', webPage(`<title>Just a moment...</title>${NOINDEX}`)],
    [
      'a noindex that bots do not get',
      unlessBot(webPage(`<title>Hetkinen</title>${NOINDEX}<p>Tarkistamme selaintasi nyt.`)),
    ],
  ])('with %s is unknown', async (_name, challenge) => {
    const { issues, summary } = await auditOf(() => ({ '/': challenge, '/sitemap.xml': ['/'] }));
    expect([issues, summary]).toEqual([[], expect.stringContaining('incomplete')]);
  });
});

describe('a staging site', () => {
  const broken = (site, head) => ({
    '/hats': status(404),
    '/caps': page('caps', { head: head + canonical(`${site}/gone`) }),
    '/socks': redirect('/gloves', 301),
  });

  test('that is noindex has that one issue, beside its 404s and wrong canonicals', async () => {
    const { issues } = await auditOf((site) => shop(broken(site, NOINDEX), NOINDEX));
    expect(issues.sort()).toEqual(['critical noindex', 'high bad-canonical-target', 'high not-found']);
  });

  test('that is blocked too', async () => {
    const { issues } = await auditOf((site) =>
      shop({ ...broken(site, ''), '/robots.txt': 'User-agent: *\nDisallow: /' }),
    );
    expect(issues.sort()).toEqual(['critical site-blocked', 'high bad-canonical-target', 'high not-found']);
  });
});
