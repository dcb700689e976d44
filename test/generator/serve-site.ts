// A generated site as the product meets it: its responses, its export of clicks and its access log.
import { sitemapIndex, urlset } from '../../scripts/demo/sitemap-xml';

const TEXT = `<h1>Furniture</h1><p>${'We make solid furniture by hand, and deliver it to your door. '.repeat(12)}</p>`;
const LOG_DAYS = 20;
const DAY = 86_400_000;

function htmlOf({ title, canonical, alternates, resources, head, body, links, trailer }) {
  const tags = [
    `<title>${title}</title>`,
    canonical ? `<link rel="canonical" href="${canonical}">` : '',
    ...alternates.map(({ code, url: href }) => `<link rel="alternate" hreflang="${code}" href="${href}">`),
    ...resources.map((each) =>
      each.endsWith('.css') ? `<link rel="stylesheet" href="${each}">` : `<script src="${each}"></script>`,
    ),
  ];
  const menu = `<nav>${links.map((href) => `<a href="${href}">More</a>`).join('')}</nav>`;
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">${tags.join('')}${head}</head><body>${body ?? TEXT + menu}${trailer}</body></html>`;
}

const ok = (type, body, headers = {}) => ({ status: 200, headers: { 'content-type': type, ...headers }, body });

const bare = (status, headers = {}) => ({ ...ok('text/html', `<title>${status}</title>`, headers), status });

function robotsOf({ rules, groups, sitemaps, robotsStatus }) {
  if (robotsStatus) return bare(robotsStatus);
  const lines = ['User-agent: *', ...(rules.length > 0 ? rules : ['Disallow:']), '', ...groups];
  return ok('text/plain', `${[...lines, ...sitemaps.map((url) => `Sitemap: ${url}`)].join('\n')}\n`);
}

function sitemapsOf(site) {
  const urls = [...site.pages.values()].filter(({ inSitemap }) => inSitemap).map(({ url }) => url);
  const root = `${site.origin}/sitemap.xml`;
  if (!site.features.hasSitemapIndex) return { [root]: urlset(urls) };
  const parts = Map.groupBy(
    urls,
    (url) => `${site.origin}/sitemap-${url.includes('/product/') ? 'shop' : 'pages'}.xml`,
  );
  const files = [...parts].map(([file, own]) => [file, urlset(own)]);
  return { [root]: sitemapIndex([...parts.keys()]), ...Object.fromEntries(files) };
}

function responseTo(site, host, url, { cookie, 'user-agent': userAgent = '' }) {
  const path = url.slice(host.origin.length);
  if (host.redirectsTo) return bare(301, { location: host.redirectsTo + path });
  if (site.features.hasFirewall && /googlebot|bingbot/i.test(userAgent)) return bare(403);
  if (path === '/robots.txt') return robotsOf(host);
  const sitemap = path.startsWith('/sitemap') && host.sitemaps.length > 0 && sitemapsOf(site)[url];
  if (sitemap) return ok('application/xml', sitemap);
  const page = site.pages.get(url);
  if (!page) return bare(host.missingStatus ?? 404);
  const isShown = page.status === 200 || (cookie && page.isShownSignedIn);
  if (!isShown) return bare(page.status, page.location ? { location: page.location } : {});
  return ok(page.type, page.type === 'text/html' ? htmlOf(page) : page.body, page.headers);
}

/** Replaces the server's sites. Gives the list that its requests are added to. */
export function serveSite(site, server) {
  const requests = [];
  for (const name of Object.keys(server.sites)) delete server.sites[name];
  server.requests.length = 0;
  for (const [name, host] of Object.entries(site.hosts))
    server.sites[name] = {
      '*': (request, response) => {
        const url = host.origin + request.url;
        requests.push({ url, hasCookie: 'cookie' in request.headers });
        const { status, headers, body } = responseTo(site, host, url, request.headers);
        response.writeHead(status, headers).end(body);
      },
    };
  return requests;
}

export function clicksCsv({ pages }) {
  const rows = [...pages.values()].filter(({ clicks }) => clicks > 0);
  return `Top pages,Clicks,Impressions\n${rows.map(({ url, clicks }) => `${url},${clicks},${clicks * 20}\n`).join('')}`;
}

export function redirectMapCsv({ pages }) {
  const rows = [...pages.values()].filter(({ mapTarget }) => mapTarget);
  return rows.length > 0 && `Old URL,New URL\n${rows.map(({ url, mapTarget }) => `${url},${mapTarget}\n`).join('')}`;
}

/** The twenty days up to yesterday, in which each bot requests a sound page. */
export function accessLog({ soundUrl, refusedBot, slowedBot }) {
  const lines = [];
  for (let back = LOG_DAYS; back > 0; back--) {
    const [, day, month, year] = new Date(Date.now() - back * DAY).toUTCString().split(' ');
    for (const bot of ['Googlebot', 'bingbot', 'OAI-SearchBot'])
      lines.push(
        `192.0.2.7 - - [${day}/${month}/${year}:12:00:00 +0000] "GET ${new URL(soundUrl).pathname} HTTP/1.1" ${bot === refusedBot ? 403 : 200} 900 "-" "Mozilla/5.0 (compatible; ${bot}/1.0)"\n`.repeat(
          bot === slowedBot && back > 8 ? 50 : 3,
        ),
      );
  }
  return lines.join('');
}
