// A healthy site from a seed, as plain data. `serve-site.ts` serves it, and `plantings.ts` breaks it.
import { seededRandom } from '../harness/inputs';

const FEATURES = {
  hasWww: [true, false],
  languages: ['none', 'folders', 'hosts', 'home-redirects'],
  facets: ['none', 'canonical', 'blocked'],
  utilityPages: ['blocked', 'noindex', 'both'],
  hasProductCodes: [true, false],
  hasTrailingSlash: [true, false],
  hasCdn: [true, false],
  hasTracker: [true, false],
  hasFirewall: [true, false],
  hasSitemapIndex: [true, false],
  hasLog: [true, false, false],
  products: [14, 24, 48],
};

const WORDS = 'oak linen copper walnut wool slate cedar glass'.split(' ');
const THINGS = 'table lamp chair shelf rug mirror'.split(' ');
const LANGUAGES = ['de', 'fr'];

export function randomFrom(seed) {
  // Neighbouring seeds would otherwise begin with the same draws.
  const random = seededRandom(Math.imul(seed ^ (seed << 13) ^ (seed >>> 3), 0x9e3779b1) ^ Math.imul(seed, seed));
  return { ...random, between: (least, most) => least + random.below(most - least + 1) };
}

/** Gives the host's record, and makes it on first sight. `rules` are those for all bots. */
export function hostAt(site, name) {
  site.hosts[name] ??= { origin: `https://${name}`, rules: [], groups: [], sitemaps: [] };
  return site.hosts[name];
}

/**
 * `issues` holds what was planted. `isMeant` marks a page that is kept out of the index on purpose, and `isContent` one
 * that no other page names, so that an issue on it breaks nothing else.
 */
export function addPage(site, address, fields = {}) {
  const { href: url } = new URL(address, site.origin);
  const page = {
    url,
    title: `Furniture: ${url}`,
    clicks: 0,
    status: 200,
    type: 'text/html',
    headers: {},
    head: '',
    trailer: '',
    links: [],
    canonical: url,
    alternates: [],
    resources: [...site.resources],
    issues: [],
    ...fields,
  };
  site.pages.set(url, page);
  return page;
}

export function disallow(site, url) {
  const { hostname, pathname, search } = new URL(url);
  hostAt(site, hostname).rules.push(`Disallow: ${pathname}${search}$`);
}

export const productCode = ({ below }) => `B0${below(9)}N${below(9)}WRA${below(9)}${'WXYZKQ'[below(6)]}${below(99)}`;

const strayClicks = (site) => site.random.between(1, 4);

function addResources(site) {
  const { hasCdn, hasTracker } = site.features;
  const { origin } = hostAt(site, hasCdn ? `cdn.${site.domain}` : site.host);
  site.resources.push(`${origin}/assets/site.css`, `${origin}/assets/site.js`);
  if (!hasTracker) return;
  const tracker = hostAt(site, 'tags.tracker.localhost');
  tracker.rules.push('Disallow: /');
  site.resources.push(`${tracker.origin}/collect.js`);
}

/** A few pages have most of the clicks, and some have none. */
function addContent(site) {
  const { random, features, pathOf } = site;
  const manyClicks = () => random.pick([150, 400, 900, 2500, 12_000]);
  const content = (path, clicks) =>
    addPage(site, pathOf(path), { clicks, inSitemap: clicks === 0 || random.below(8) > 0, isContent: true });
  site.home = addPage(site, '/', { clicks: random.between(3000, 9000), inSitemap: true });
  for (const path of ['/pricing', '/contact', '/delivery'].slice(0, random.between(1, 3)))
    content(path, random.pick([0, 30, manyClicks()])).isKey = true;
  for (let at = 0; at < features.products; at++) {
    const name = features.hasProductCodes ? productCode(random) : `${random.pick(WORDS)}-${random.pick(THINGS)}-${at}`;
    content(`/product/${name}`, [manyClicks(), random.between(1, 60), 0][at % 3]);
  }
}

function addListings(site) {
  const { random, features, pathOf } = site;
  const listing = addPage(site, pathOf('/shop'), { clicks: 300, inSitemap: true });
  site.soundUrl = listing.url;
  const pagePath = random.pick([(at) => `${listing.url}?page=${at}`, (at) => pathOf(`/shop/page/${at}`)]);
  for (const at of [2, 3]) addPage(site, pagePath(at), { clicks: strayClicks(site) });
  if (features.facets === 'none') return;
  if (features.facets === 'blocked') hostAt(site, site.host).rules.push('Disallow: /*?colour=');
  for (const colour of ['red', 'green'])
    addPage(site, `${listing.url}?colour=${colour}`, {
      clicks: strayClicks(site),
      canonical: listing.url,
      isMeant: true,
    });
}

function addLanguages(site) {
  const { languages } = site.features;
  if (languages === 'none') return;
  const baseOf = (code) => (languages === 'hosts' ? hostAt(site, `${code}.${site.domain}`).origin : `/${code}`);
  const fields = { clicks: 200, inSitemap: languages !== 'hosts' };
  let englishHome = site.home;
  if (languages === 'home-redirects') {
    englishHome = addPage(site, '/en/', fields);
    Object.assign(site.home, { status: 302, location: englishHome.url, inSitemap: false, isMeant: true });
  }
  const about = site.pathOf('/about');
  for (const [path, english] of [
    ['/', englishHome],
    [about, addPage(site, about, { clicks: 80, inSitemap: true })],
  ]) {
    const versions = [['en', english], ...LANGUAGES.map((code) => [code, addPage(site, baseOf(code) + path, fields)])];
    const fallback = path === '/' ? site.home : english;
    const alternates = [...versions, ['x-default', fallback]].map(([code, { url }]) => ({ code, url }));
    for (const [, page] of versions) page.alternates = alternates;
  }
}

/** Old links still bring a few clicks to the other form of the host, and of a path. */
function addRedirects(site) {
  const target = addPage(site, site.pathOf('/guides/care'), { clicks: 120, inSitemap: true });
  const twin = hostAt(site, site.features.hasWww ? site.domain : `www.${site.domain}`);
  twin.redirectsTo = site.origin;
  const otherSlash = site.features.hasTrailingSlash ? '/guides/care' : '/guides/care/';
  for (const from of [otherSlash, twin.origin + site.pathOf('/guides/care')])
    addPage(site, from, { clicks: site.random.between(1, 200), status: 301, location: target.url, isMeant: true });
}

function addUtilityPages(site) {
  const { utilityPages } = site.features;
  const head = utilityPages === 'blocked' ? '' : '<meta name="robots" content="noindex, follow">';
  if (utilityPages !== 'noindex')
    hostAt(site, site.host).rules.push('Disallow: /cart', 'Disallow: /login', 'Disallow: /search');
  const utility = (path, fields) => addPage(site, path, { clicks: strayClicks(site), head, isMeant: true, ...fields });
  utility('/cart');
  utility('/search?q=oak');
  // People search for a shop's login by name.
  utility('/login', { clicks: site.random.pick([2, 700]), body: '<form><input type="password"></form>' });
  for (const path of ['/logout', '/shop?add-to-cart=12']) utility(path, { mayChangeSomething: true });
  utility('/account/leave', { status: 302, location: `${site.origin}/logout` });
}

function addFiles(site) {
  const file = (path, type, fields) => addPage(site, path, { type, body: 'x', clicks: strayClicks(site), ...fields });
  const headers = { 'x-robots-tag': 'noindex' };
  file('/files/catalogue.pdf', 'application/pdf', { clicks: 140, inSitemap: true });
  file('/feed', 'application/rss+xml', { headers });
  file('/assets/widget.js', 'text/javascript', { headers, isKey: site.random.below(3) === 0 });
}

/** The listing links to each page, and also to what a crawler must leave alone. */
function addLinks(site) {
  const own = [...site.pages.keys()].filter((url) => url.startsWith(`${site.origin}/`));
  site.home.links = [site.soundUrl];
  site.pages.get(site.soundUrl).links = [...own, '/cdn-cgi/l/email-protection', '/internal/stock'];
}

/** `chosen` sets features that the seed would otherwise pick. */
export function healthySite(seed, chosen = {}) {
  const random = randomFrom(seed);
  const drawn = Object.fromEntries(Object.entries(FEATURES).map(([name, values]) => [name, random.pick(values)]));
  const features = { ...drawn, ...chosen };
  const domain = `furniture${seed}.localhost`;
  const host = features.hasWww ? `www.${domain}` : domain;
  const site = {
    random,
    features,
    domain,
    host,
    origin: `https://${host}`,
    pathOf: (path) => (features.hasTrailingSlash ? `${path}/` : path),
    hosts: {},
    pages: new Map(),
    resources: [],
    /** The planted issues that belong to no one page. */
    issues: [],
  };
  hostAt(site, host).rules.push('Disallow: /internal/');
  hostAt(site, host).sitemaps.push(`${site.origin}/sitemap.xml`);
  for (const add of [addResources, addContent, addListings, addLanguages, addRedirects, addUtilityPages, addFiles])
    add(site);
  addLinks(site);
  return site;
}
