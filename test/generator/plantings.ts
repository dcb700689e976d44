// The issues that can be planted on a healthy site. To add one, add a row here, and for a new id one in `truth.ts`.
import { urlset } from '../../scripts/demo/sitemap-xml';
import { addPage, disallow, hostAt, productCode } from './healthy-site';

const NOINDEX = '<meta name="robots" content="noindex">';
const EMPTY_SHELL = { body: '<div id="root"></div>', rendered: 'word '.repeat(400) };

/** A URL that no list holds, and only a planted page leads to. */
function addTarget(site, fields = {}, origin = site.origin) {
  const name = site.features.hasProductCodes ? productCode(site.random) : `item-${site.pages.size}`;
  return addPage(site, `${origin}/range/${name}`, { isTarget: true, ...fields }).url;
}

function blockedTarget(site) {
  const url = addTarget(site);
  disallow(site, url);
  return url;
}

/** The user's own tab still gets the page, or the popup would have nothing to test. */
function redirect(page, location, status = 301) {
  Object.assign(page, { status, location, isShownSignedIn: true });
}

function redirectToOtherSite(site, page) {
  redirect(page, addTarget(site, {}, hostAt(site, 'parked.localhost').origin));
  return 'parked';
}

function block(site, page) {
  disallow(site, page.url);
  return page.url;
}

function blockFile(site, page, file) {
  const url = `${new URL(site.resources[0]).origin}/bundles/${site.pages.size}-${site.random.below(9999)}/${file}`;
  page.resources.push(url);
  disallow(site, url);
  return url;
}

function blockMedium(site, page, type, bot) {
  Object.assign(page, { type, body: 'x' });
  const { groups } = hostAt(site, site.host);
  groups.push(`User-agent: ${bot}`, `Disallow: ${new URL(page.url).pathname}$`, '');
  return page.url;
}

const PLACES = {
  home: (page, site) => page === site.home,
  key: ({ isContent, isKey }) => isContent && isKey,
  'many clicks': ({ isContent, isKey, clicks }) => isContent && !isKey && clicks >= 100,
  'few clicks': ({ isContent, isKey, clicks }) => isContent && !isKey && clicks > 0 && clicks < 100,
  'sitemap only': ({ isContent, isKey, clicks }) => isContent && !isKey && clicks === 0,
};

const WITH_CLICKS = ['many clicks', 'few clicks'];

/**
 * `plant` changes one page. Where a rule or another host is the cause, it gives a name for that, since each cause is
 * graded apart. `on` narrows the places, and `pages` is how many it needs. `popup` is what the popup lists, where its tab shows something else.
 */
export const PAGE_PLANTINGS = {
  'a rule for the page': { id: 'blocked', plant: block },
  'a rule over a noindex': {
    id: 'noindex-hidden',
    // The audit requests a blocked URL only for its clicks or as a key URL.
    on: ['home', 'key', ...WITH_CLICKS],
    plant(site, page) {
      page.head += NOINDEX;
      return block(site, page);
    },
  },
  'a rule over a redirect': {
    id: 'noindex-hidden',
    on: WITH_CLICKS,
    popup: ['broken-arrival'],
    plant(site, page) {
      Object.assign(page, { status: 301, location: addTarget(site) });
      return block(site, page);
    },
  },
  'a redirect to a maintenance page': {
    id: 'redirect-to-unrelated',
    plant(site, page) {
      const url = `${site.origin}/maintenance/`;
      redirect(page, (site.pages.get(url) ?? addPage(site, url, { isTarget: true })).url, 302);
    },
  },
  'a blocked image': {
    id: 'blocked-image-file',
    on: WITH_CLICKS,
    plant: (site, page) => blockMedium(site, page, 'image/png', 'Googlebot-Image'),
  },
  'a blocked video': {
    id: 'blocked-video-file',
    on: WITH_CLICKS,
    plant: (site, page) => blockMedium(site, page, 'video/mp4', 'Googlebot-Video'),
  },
  'a noindex tag': {
    id: 'noindex',
    plant({ random }, page) {
      page.head += random.pick([NOINDEX, '<meta name="googlebot" content="none">']);
    },
  },
  'a noindex header': {
    id: 'noindex',
    plant({ random }, page) {
      page.headers = { 'x-robots-tag': random.pick(['noindex', 'googlebot: noindex, nofollow']) };
    },
  },
  'a noindex in noscript': {
    id: 'possible-noindex',
    plant(_site, page) {
      page.head += `<noscript>${NOINDEX}</noscript>`;
    },
  },
  'a nofollow or nosnippet': {
    id: 'nofollow',
    plant({ random }, page) {
      page.head += `<meta name="robots" content="${random.pick(['nofollow', 'nosnippet'])}">`;
    },
  },
  'a missing page': {
    id: 'not-found',
    plant({ random }, page) {
      page.status = random.pick([404, 410]);
    },
  },
  'a page that says “not found”': {
    id: 'soft-404',
    plant(_site, page) {
      page.body = '<h1>Sorry, product not found</h1><p>Try our search, or browse the shop for something like it.</p>';
    },
  },
  'a page of 2.1 MB': {
    id: 'large-html',
    plant(_site, page) {
      page.trailer = `<!--${'x'.repeat(2_200_000)}-->`;
    },
  },
  'a server error': {
    id: 'server-error',
    plant(_site, page) {
      page.status = 500;
    },
  },
  'a 401': {
    id: 'login-required',
    plant: (_site, page) => void Object.assign(page, { status: 401, isShownSignedIn: true }),
  },
  'a redirect to the login': {
    id: 'login-required',
    plant: (site, page) => redirect(page, `${site.origin}/login`, 302),
  },
  'a redirect in the sitemap': {
    id: 'redirect',
    on: ['sitemap only'],
    popup: ['arrival'],
    plant: (site, page) => void Object.assign(page, { status: 301, location: addTarget(site) }),
  },
  'three redirects in a row': {
    id: 'redirect-chain',
    plant(site, page) {
      const hopTo = (location) => addTarget(site, { status: 301, location });
      redirect(page, hopTo(hopTo(addTarget(site))));
    },
  },
  'a 302': {
    id: 'temporary-redirect',
    plant: (site, page) => redirect(page, addTarget(site), site.random.pick([302, 307])),
  },
  'a mapped URL that does not redirect': {
    id: 'wrong-redirect',
    on: ['sitemap only', ...WITH_CLICKS],
    // The popup does not know the map.
    popup: [],
    plant(site, page) {
      page.mapTarget = addTarget(site);
    },
  },
  'a redirect to a 404': {
    id: 'broken-redirect',
    plant: (site, page) => redirect(page, addTarget(site, { status: 404 })),
  },
  'a redirect to a noindex': {
    id: 'broken-redirect',
    plant: (site, page) => redirect(page, addTarget(site, { head: NOINDEX })),
  },
  'a refresh to a 404': {
    id: 'broken-redirect',
    // The popup does not follow a refresh.
    popup: ['redirect'],
    plant(site, page) {
      page.head += `<meta http-equiv="refresh" content="0; url=${addTarget(site, { status: 404 })}">`;
    },
  },
  'a loop': {
    id: 'redirect-loop',
    plant: (site, page) => redirect(page, addTarget(site, { status: 302, location: page.url })),
  },
  'a redirect to a blocked URL': {
    id: 'redirect-to-blocked',
    plant(site, page) {
      redirect(page, blockedTarget(site));
      return page.location;
    },
  },
  'a home page that redirects to another site': {
    id: 'redirect-to-other-site',
    on: ['home'],
    plant: redirectToOtherSite,
  },
  'a key URL that redirects to another site': {
    id: 'redirect-to-other-site',
    on: ['key'],
    // The popup does not know the key URLs.
    popup: ['redirect'],
    plant: redirectToOtherSite,
  },
  'a canonical in the sitemap': {
    id: 'canonicalised',
    on: ['sitemap only'],
    plant(site, page) {
      page.canonical = addTarget(site);
    },
  },
  'a canonical to a 404': {
    id: 'bad-canonical-target',
    plant(site, page) {
      page.canonical = addTarget(site, { status: 404 });
    },
  },
  'a canonical to a noindex, a redirect or a canonical': {
    id: 'bad-canonical-target',
    plant(site, page) {
      const next = addTarget(site);
      const flaws = [{ head: NOINDEX }, { status: 301, location: next }, { canonical: next }];
      page.canonical = addTarget(site, site.random.pick(flaws));
    },
  },
  'a canonical to a blocked URL': {
    id: 'bad-canonical-target',
    plant(site, page) {
      page.canonical = blockedTarget(site);
      return page.canonical;
    },
  },
  'a canonical to another domain': {
    id: 'canonical-other-domain',
    plant(site, page) {
      page.canonical = addTarget(site, {}, hostAt(site, 'agency.localhost').origin);
      return 'agency';
    },
  },
  'one canonical on many pages': {
    id: 'shared-canonical',
    on: ['sitemap only'],
    pages: 3,
    // The popup sees one page.
    popup: ['canonicalised'],
    plant(site, page) {
      page.canonical = site.soundUrl;
    },
  },
  'a canonical in the body': {
    id: 'canonical-ignored',
    plant(_site, page) {
      Object.assign(page, { canonical: undefined, trailer: `<link rel="canonical" href="${page.url}">` });
    },
  },
  'two canonicals': {
    id: 'canonical-conflict',
    plant(site, page) {
      page.head += `<link rel="canonical" href="${addTarget(site)}">`;
    },
  },
  'an empty shell': {
    id: 'needs-javascript',
    plant(_site, page) {
      Object.assign(page, EMPTY_SHELL);
    },
  },
  'an empty shell whose script is blocked': {
    id: 'needs-javascript',
    plant(site, page) {
      Object.assign(page, EMPTY_SHELL);
      return blockFile(site, page, 'app.js');
    },
  },
  'a blocked script or style': {
    id: 'blocked-resources',
    plant: (site, page) => blockFile(site, page, site.random.pick(['menu.js', 'layout.css'])),
  },
  'a blocked share image': {
    id: 'blocked-image',
    plant(site, page) {
      const url = `${site.origin}/media/${site.pages.size}-${site.random.below(9999)}.png`;
      page.head += `<meta property="og:image" content="${url}">`;
      disallow(site, url);
      return url;
    },
  },
  'hreflang to a 404': {
    id: 'bad-hreflang-target',
    plant(site, page) {
      page.alternates = [{ code: 'it', url: addTarget(site, { status: 404 }) }];
    },
  },
  'hreflang in one direction': {
    id: 'no-return-link',
    plant(site, page) {
      const url = addTarget(site);
      page.alternates = [{ code: 'it', url }];
      // A target with no tags at all may link back in a sitemap, which not every view reads.
      site.pages.get(url).alternates = page.alternates;
    },
  },
  'a mistyped hreflang': {
    id: 'invalid-hreflang',
    plant({ random }, page) {
      page.alternates = [{ code: random.pick(['de_at', 'en-uk', 'us']), url: page.url }];
    },
  },
  'hreflang to a blocked URL': {
    id: 'bad-hreflang-target',
    plant(site, page) {
      page.alternates = [{ code: 'it', url: blockedTarget(site) }];
      return page.alternates[0].url;
    },
  },
  'hreflang to a blocked host': {
    id: 'bad-hreflang-target',
    isWholeHost: true,
    plant(site, page) {
      const host = hostAt(site, `it.${site.domain}`);
      host.rules = ['Disallow: /'];
      page.alternates = [{ code: 'it', url: addTarget(site, {}, host.origin) }];
      return host.origin;
    },
  },
};

/** Those that go on a page beside any of the second list, since one issue must not hide another. */
const SECOND_ISSUES = ['a blocked script or style', 'hreflang to a blocked URL'];
const TAKES_A_SECOND = ['a noindex tag', 'a noindex header', 'a canonical to a 404', 'a nofollow or nosnippet'];

function addSitemap(site, fields) {
  const { url } = addPage(site, '/maps/news.xml', {
    type: 'application/xml',
    body: urlset([site.soundUrl]),
    ...fields,
  });
  hostAt(site, site.host).sitemaps.push(url);
  return url;
}

function refuseInLog(site, bot) {
  site.features.hasLog = true;
  site.refusedBot = bot;
}

/** `badge` is set for one that stops all crawling, and so takes the place of the pages' own issues. */
export const SITE_PLANTINGS = {
  'Disallow: /': {
    id: 'site-blocked',
    severity: 'critical',
    badge: '✕',
    plant(site) {
      hostAt(site, site.host).rules = ['Disallow: /'];
    },
  },
  'a failing robots.txt': {
    id: 'robots-unreachable',
    severity: 'critical',
    badge: 'ERR',
    plant(site) {
      hostAt(site, site.host).robotsStatus = site.random.pick([500, 503]);
    },
  },
  'a sitemap that is gone or cut short': {
    id: 'sitemap-unreadable',
    severity: 'high',
    plant: (site) =>
      addSitemap(site, site.random.pick([{ status: 404 }, { body: urlset([site.soundUrl]).slice(0, -20) }])),
  },
  'a blocked sitemap': {
    id: 'sitemap-blocked',
    severity: 'high',
    isInPopup: true,
    plant: (site) => disallow(site, addSitemap(site)),
  },
  'no sitemap': {
    id: 'no-sitemap',
    severity: 'low',
    // It would take the stakes from the issues that are planted on pages.
    isAlone: true,
    plant(site) {
      hostAt(site, site.host).sitemaps = [];
      for (const page of site.pages.values()) page.inSitemap = false;
    },
  },
  'a preview host with clicks': {
    id: 'duplicate-host',
    severity: 'high',
    plant(site) {
      const { origin } = hostAt(site, `preview.${site.domain}`);
      addPage(site, origin + new URL(site.soundUrl).pathname, {
        clicks: 90,
        title: site.pages.get(site.soundUrl).title,
      });
    },
  },
  'missing pages that return 200': {
    id: 'missing-pages-200',
    severity: 'low',
    plant(site) {
      hostAt(site, site.host).missingStatus = 200;
    },
  },
  'a crawl rate that halved': {
    id: 'crawl-rate-dropped',
    severity: 'high',
    plant(site) {
      site.features.hasLog = true;
      site.slowedBot = 'Googlebot';
    },
  },
  'Googlebot refused in the log': {
    id: 'bot-refused',
    severity: 'critical',
    plant: (site) => refuseInLog(site, 'Googlebot'),
  },
  'OAI-SearchBot refused in the log': {
    id: 'bot-refused',
    severity: 'medium',
    plant: (site) => refuseInLog(site, 'OAI-SearchBot'),
  },
};

/** Makes the home page a page of its own that no translation names, so that its issue is the only one. */
function detachHome({ home, pages }) {
  Object.assign(home, { status: 200, location: undefined, isMeant: false, alternates: [] });
  for (const page of pages.values()) page.alternates = page.alternates.filter(({ url }) => url !== home.url);
}

export function plantOnPage(site, how, page) {
  const { id, popup, isWholeHost, plant } = PAGE_PLANTINGS[how];
  if (page === site.home && page.issues.length === 0) detachHome(site);
  page.issues.push({ id, how, popup, isWholeHost, cause: plant(site, page) });
}

export function plantOnSite(site, how) {
  const { plant, ...issue } = SITE_PLANTINGS[how];
  plant(site);
  site.issues.push({ ...issue, how });
}

function plantSomewhere(site, how) {
  const { random } = site;
  const places = PAGE_PLANTINGS[how].on ?? Object.keys(PLACES);
  const freeAt = (place) => [...site.pages.values()].filter((page) => !page.issues[0] && PLACES[place](page, site));
  const free = random.pick(places.map(freeAt).filter((pages) => pages.length > 0)) ?? [];
  const { pages } = PAGE_PLANTINGS[how];
  if (free.length < pages) return;
  for (const page of free.slice(0, pages ?? random.pick([1, 1, 2, 3]))) {
    plantOnPage(site, how, page);
    if (TAKES_A_SECOND.includes(how) && random.below(3) === 0) plantOnPage(site, random.pick(SECOND_ISSUES), page);
  }
}

/** Plants several issues. Sites take their turn at the rows, so that a short run meets each of them. */
export function plantIssues(site, turn) {
  const { random } = site;
  const onPages = Object.keys(PAGE_PLANTINGS);
  const onSites = Object.keys(SITE_PLANTINGS).filter((how) => !SITE_PLANTINGS[how].isAlone);
  const inTurn = [0, 1, 2].map((step) => onPages[(turn * 3 + step) % onPages.length]);
  const atRandom = Array.from({ length: random.between(1, 3) }, () => random.pick(onPages));
  for (const how of [...inTurn, ...atRandom]) plantSomewhere(site, how);
  const ofSite = onSites[turn % (onSites.length * 2 + 1)];
  if (ofSite) plantOnSite(site, ofSite);
}
