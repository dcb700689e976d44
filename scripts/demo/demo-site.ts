import type { RequestListener } from 'node:http';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';
import type { Route, Server } from './server';
import { behindLogin, html, redirect, status, text } from './server';
import { urlset } from './sitemap-xml';

const shopRobots = (shop: string): string => `# The demo shop
User-agent: *
Disallow: /checkout/
Disallow: /*?sort=
Disallow: /manuals/
Allow: /manuals/public/
Disallow: /js/
Disallow: prices.html
Crawl-delay: 5

User-agent: GPTBot
User-agent: ClaudeBot
User-agent: CCBot
User-agent: Google-Extended
Content-Signal: search=yes, ai-train=no
Disallow: /

Sitemap: ${shop}/sitemap.xml
Sitemap: /sitemap-news.xml
`;

const FOLDERS = [
  'hats/',
  'hats/',
  'shoes/',
  'shoes/?sort=',
  'blog/',
  'manuals/',
  'manuals/public/',
  'checkout/',
  'blog/',
];
const NOINDEX = '<meta name="robots" content="noindex">';

/** Adds the demo's sites to a server. Gives its pages, each with the badge that it should get. */
export function addDemoSite(server: Server): { shop: string; pages: { badge: string; title: string; url: string }[] } {
  const shop = server.origin('shop.localhost');
  const other = (name: string, robots: Route): string => `${server.site(robots, `${name}.localhost`)}/`;
  const pages = (
    [
      ['✓', 'Allowed: no rule matches', `${shop}/`],
      ['✕', 'Blocked by a rule', `${shop}/checkout/basket`],
      ['✕', 'Blocked by a wildcard', `${shop}/shoes/?sort=price`],
      ['✓', 'Allowed inside a blocked folder', `${shop}/manuals/public/care`],
      ['!', 'Crawlable, but noindex', `${shop}/thanks`],
      ['✕', 'Blocked, so its noindex is never seen', `${shop}/checkout/done`],
      ['→', 'Canonical elsewhere', `${shop}/hats/print`],
      ['✓', 'Reached through a blocked redirect', `${shop}/checkout/old-offer`],
      ['→', 'A script rewrites its canonical', `${shop}/hats/red`],
      ['✓', '302 → a login, without cookies: click Test live URL', `${shop}/account`],
      ['✕', 'Whole site blocked', other('staging', 'User-agent: *\nDisallow: /\n')],
      ['✓', 'No robots.txt', other('missing', status(404))],
      ['?', 'robots.txt answers 403', other('forbidden', status(403))],
      ['✓', 'A web page in place of robots.txt', other('html', html())],
      ['ERR', 'robots.txt answers 503', other('failing', status(503))],
      ['?', 'The connection for robots.txt is reset', other('reset', (request) => request.socket.resetAndDestroy())],
    ] as const
  ).map(([badge, title, url]) => ({ badge, title, url }));

  const menu = pages.map(({ title, url }) => `<li><a href="${url}">${title}</a>`).join('');
  const body = `<h1>Robots Inspector demo</h1><p>Pin the extension, open a page below and watch the badge.</p><ul>${menu}</ul><a rel="sponsored" href="/partner">A sponsored link</a>`;
  const page = (head = ''): RequestListener =>
    html(`<link rel="stylesheet" href="/site.css"><script src="/js/app.js"></script>${head}`, body, {
      'set-cookie': 'demo=1',
    });
  server.site(
    {
      '/robots.txt': shopRobots(shop),
      '/sitemap.xml': urlset(
        Array.from({ length: 1200 }, (_, at) => `${shop}/${FOLDERS[at % FOLDERS.length]}item-${at}`),
      ),
      '/sitemap-news.xml': urlset([`${shop}/blog/new-hats`]),
      '/site.css': text('body{font:16px/1.7 system-ui;margin:3em}', { 'content-type': 'text/css' }),
      '/js/app.js': text('', { 'content-type': 'text/javascript' }),
      '/thanks': page(NOINDEX),
      '/checkout/done': page(NOINDEX),
      '/hats/print': page('<link rel="canonical" href="/hats/">'),
      '/hats/red': page(
        `<link rel="canonical" href="/hats/"><script>document.querySelector('[rel=canonical]').href = '/hats/red'</script>`,
      ),
      '/account': behindLogin(page(), redirect('/login')),
      '/checkout/old-offer': redirect('/offers', 301),
      '*': (request, response) => (request.url!.includes(MADE_UP_NAME) ? status(404) : page())(request, response),
    },
    'shop.localhost',
  );
  return { shop, pages };
}
