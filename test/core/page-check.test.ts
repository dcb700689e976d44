import { describe, expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { PAGE_ISSUE_IDS } from '../../src/core/issues/page-issues';
import { headlineOf } from '../../src/core/page/badge';
import { pageReport } from '../../src/core/page/checks/page-report';
import { readHtml } from '../../src/core/page/indexing/read-html';
import { originsOnTheWay } from '../../src/core/page/requests/page-requests';
import { checkWholePage } from '../../src/core/page/whole-check';
import { plainText } from '../../src/core/text/sentence';
import { canonical, failed, hop, meta, navigated, PAGE, rendered, response, served } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

const OTHER = 'https://other.example';
const CDN = 'https://cdn.example.com';
const WWW = 'https://www.example.com';
const MB = 1024 ** 2;
const HOME = `${ORIGIN}/`;
const B = `${ORIGIN}/b`;
const CLOSED = `${ORIGIN}/closed`;
const NOINDEX = meta('robots', 'noindex');
const EVERYTHING = found('User-agent: *\nDisallow: /');
const FILES = {
  [ORIGIN]: found('User-agent: *\nDisallow: /closed'),
  [OTHER]: found('User-agent: *\nDisallow: /out'),
  [CDN]: EVERYTHING,
  [WWW]: found(''),
};

/** `page` is our own request, and `targets` are the other pages that were requested. */
function check({ page, tab, bot = 'Googlebot', files, targets = [], ...surroundings }) {
  const outcomes = { ...FILES, ...files };
  const fileAt = (origin) => outcomes[origin] && snapshotOf(outcomes[origin], origin);
  const pageAt = (url) => targets.find(({ requested }) => requested === url);
  const report = pageReport(page?.requested ?? PAGE, fileAt(ORIGIN), botNamed(bot), { served: page, ...tab }, 0);
  return checkWholePage(report, { fileAt, pageAt, ...surroundings });
}

const withMarkup = (more, tags = []) => served(tags, { markup: { base: PAGE, tags, isCut: false, ...more } });
const returning = (status, headers, tags = []) => served(tags, { response: response(status, headers) });
const ofType = (type, headers) => ({ ...returning(200, { 'content-type': type, ...headers }), markup: undefined });
const at = (url, page = served()) => ({ ...page, requested: url, url });
const via = (urls, page = served(), from = PAGE) => ({
  ...page,
  requested: from,
  url: urls.at(-1),
  hops: [from, ...urls.slice(0, -1)].map((url) => hop(url)),
});
const CHALLENGE = returning(403, { 'cf-mitigated': 'challenge' }, [NOINDEX]);
const refresh = served([{ kind: 'refresh', value: '0;/b', place: 'head' }]);
const naming = (url, target) => ({ page: served([canonical(url)]), targets: target ? [at(url, target)] : [] });
const translated = (url, language = 'de') => served([{ kind: 'hreflang', language, value: url, place: 'head' }]);
const xDefaultTo = (url, end = translated(PAGE)) => ({
  page: translated(B, 'x-default'),
  targets: [via([url], end, B)],
});
const UNLINKED = { page: translated(B), targets: [at(B)], files: { [ORIGIN]: found(`Sitemap: ${ORIGIN}/s.xml`) } };
const saying = (errorMessage) => ({ page: rendered([], { errorMessage }), navigation: navigated() });
const loading = (url, kind = 'script', words = 600) => withMarkup({ size: { words }, resources: [{ url, kind }] });
const shell = (...resources) => ({
  page: withMarkup({ size: { words: 0 } }),
  rendering: { resources, size: { words: 640 } },
});
const withForm = (loginForm) => withMarkup({ face: { title: '', loginForm } });
const ledBy = (...hops) => ({ page: served(), tab: { page: rendered(), navigation: navigated({ hops }) } });
const words = (amount) => `<p>${'word '.repeat(amount)}</p>`;
const fromHtml = (source, url = PAGE) =>
  at(
    url,
    served([], {
      markup: readHtml(Buffer.from(source), 'text/html', url).markup,
      response: response(200, { 'content-type': 'text/html' }),
    }),
  );
const showing = (tags, url) => fromHtml(tags + words(200), url);
const likeMissing = (source) => ({ ...fromHtml(source), likeMissingPage: 'same-text' });
const movedBy = (status, url, from = PAGE) => ({ ...via([url], served(), from), hops: [hop(from, status)] });
const mappedTo = (url, isPath = false) => ({ mapTarget: { url, isPath } });
const blocking = (bot) => ({ [ORIGIN]: found(`User-agent: ${bot}\nDisallow: /`) });

/** For each issue, the pages that have it and those that come near. A row lists all of its page's issues. */
const CASES = {
  blocked: [
    ['a rule', { page: at(CLOSED) }, ['blocked']],
    ['a rule, beside a server error', { page: at(CLOSED, returning(500)) }, ['blocked', 'server-error']],
    ['not a rule for another bot', { page: served(), files: blocking('GPTBot') }, []],
  ],
  'noindex-hidden': [
    ['a noindex', { page: at(CLOSED, served([NOINDEX])) }, ['noindex-hidden']],
    ['a redirect', { page: via([B], served(), CLOSED) }, ['noindex-hidden']],
    ['a 404', { page: at(CLOSED, returning(404)) }, ['noindex-hidden', 'not-found']],
    ['not an error page’s noindex', { page: at(CLOSED, returning(500, {}, [NOINDEX])) }, ['blocked', 'server-error']],
    ['not for a bot that builds no index', { page: at(CLOSED, served([NOINDEX])), bot: 'GPTBot' }, ['blocked']],
  ],
  noindex: [
    ['a tag', { page: served([NOINDEX]) }, ['noindex']],
    ['a PDF’s header', { page: ofType('application/pdf', { 'x-robots-tag': 'noindex' }) }, ['noindex']],
    ...['text/javascript', 'text/css', 'application/rss+xml', 'application/xml'].map((type) => [
      `not on ${type}`,
      { page: ofType(type, { 'x-robots-tag': 'noindex' }) },
      [],
    ]),
    ['not on a bot challenge', { page: CHALLENGE }, []],
  ],
  'possible-noindex': [
    ['one in noscript', { page: served([{ ...NOINDEX, place: 'noscript' }]) }, ['possible-noindex']],
    ['not one for another bot', { page: served([meta('bingbot', 'noindex')]) }, []],
  ],
  'not-found': [
    ...[404, 410, 400].map((status) => [status, { page: returning(status) }, ['not-found']]),
    ...[403, 406, 429, 444].map((status) => [`not ${status}`, { page: returning(status) }, []]),
  ],
  'server-error': [
    ...[500, 502].map((status) => [status, { page: returning(status) }, ['server-error']]),
    ['not before a second try', { page: { ...returning(500), isUnconfirmed: true } }, []],
    ['not 503', { page: returning(503) }, []],
    ['not silence', { page: served([], failed('timeout')) }, []],
  ],
  'login-required': [
    ['401', { page: returning(401) }, ['login-required']],
    ['a redirect to a login', { page: via([`${ORIGIN}/login`]) }, ['login-required']],
    ['a form in the page’s place', { page: withForm('alone') }, ['login-required']],
    ['not a box beside the content', { page: withForm('among-content') }, []],
  ],
  redirect: [
    ['to a healthy page', { page: via([B]) }, ['redirect']],
    ['by a refresh', { page: refresh, targets: [at(B)] }, ['redirect']],
    ['to a path that only this host blocks', { page: via([`${OTHER}/closed`]) }, ['redirect']],
    ['not a bounce back to the page', { page: via([B, PAGE]) }, []],
  ],
  'broken-redirect': [
    ['to a 404', { page: via([B], returning(404)) }, ['broken-redirect']],
    ['to a noindex', { page: via([B], served([NOINDEX])) }, ['broken-redirect']],
    ['to a host that is gone', { page: via([`${OTHER}/b`], served([], failed('dns'))) }, ['broken-redirect']],
    ['by a refresh', { page: refresh, targets: [at(B, returning(404))] }, ['broken-redirect']],
    ['past the bot’s limit', { page: via(Array(11).fill(B)) }, ['broken-redirect']],
    ['not one that we did not follow', { page: via([B], served([], failed('may-act'))) }, []],
    ['not to a firewall', { page: via([B], returning(403)) }, []],
  ],
  'redirect-loop': [['a loop', { page: served([], failed('redirect-loop')) }, ['redirect-loop']]],
  'redirect-to-blocked': [
    ['at the end', { page: via([CLOSED]) }, ['redirect-to-blocked']],
    ['on the way, by its own host', { page: via([`${OTHER}/out`, B]) }, ['redirect-to-blocked']],
  ],
  'redirect-to-other-site': [
    ['from the home page', { page: via([`${OTHER}/`], served(), `${ORIGIN}/`) }, ['redirect-to-other-site']],
    ['from a key URL', { page: via([`${OTHER}/`]), isKeyUrl: true }, ['redirect-to-other-site']],
    ['not to the www form', { page: via([`${WWW}/`], served(), `${ORIGIN}/`) }, ['redirect']],
  ],
  'redirect-to-unrelated': [
    [
      'a maintenance page',
      { page: via([`${ORIGIN}/maintenance/`], served(), `${ORIGIN}/`) },
      ['redirect-to-unrelated'],
    ],
    ['a consent wall', { page: via([`${ORIGIN}/de/consent.html?next=/a`]) }, ['redirect-to-unrelated']],
    ['the home page', { page: via([`${ORIGIN}/`]) }, ['redirect-to-unrelated']],
    ['not a page about maintenance', { page: via([`${ORIGIN}/services/maintenance/`]) }, ['redirect']],
    [
      'not one that only gains a slash',
      { page: via([`${ORIGIN}/maintenance/`], served(), `${ORIGIN}/maintenance`) },
      ['redirect'],
    ],
    ['not the home page’s other name', { page: via([`${ORIGIN}/`], served(), `${ORIGIN}/index.html`) }, ['redirect']],
    ['a page that many lead to', { page: via([B]), sharesEnd: true }, ['redirect-to-unrelated']],
    ['not its language', { page: via([`${ORIGIN}/en/`], served(), `${ORIGIN}/`) }, ['redirect']],
  ],
  canonicalised: [
    ['to a healthy page', naming(B, served()), ['canonicalised']],
    ['to one that was not requested', naming(B), ['canonicalised']],
    ['not to itself', naming(PAGE), []],
  ],
  'bad-canonical-target': [
    ['a 404', naming(B, returning(404)), ['bad-canonical-target']],
    ['a noindex', naming(B, served([NOINDEX])), ['bad-canonical-target']],
    ['a blocked URL', naming(CLOSED), ['bad-canonical-target']],
    ['another canonical', naming(B, served([canonical('/c')])), ['bad-canonical-target']],
    ['a redirect', { ...naming(B), targets: [via([PAGE], served(), B)] }, ['bad-canonical-target']],
    ['not a firewall', naming(B, returning(403)), ['canonicalised']],
    ['not where the page is blocked too', { ...naming(B), files: blocking('*') }, ['blocked']],
  ],
  'canonical-other-domain': [
    ['another domain', naming(`${OTHER}/a`, served()), ['canonical-other-domain']],
    ['not one that cannot be indexed', naming(`${OTHER}/out`), ['bad-canonical-target']],
    ['not from a mobile host', { page: at('https://m.example.com/a', served([canonical(PAGE)])) }, ['canonicalised']],
    ['not the www form', naming(`${WWW}/a`, served()), ['canonicalised']],
  ],
  'canonical-conflict': [
    ['two URLs', { page: served([canonical('/a'), canonical('/b')]) }, ['canonical-conflict']],
    ['not one URL twice', { page: served([canonical('/a'), canonical(PAGE)]) }, []],
  ],
  'needs-javascript': [
    ['an empty shell', shell(), ['needs-javascript']],
    ['one whose data is blocked', shell({ url: CLOSED, kind: 'data' }), ['needs-javascript blocked']],
    ['one whose script is blocked', { page: loading(CLOSED, 'script', 0) }, ['needs-javascript blocked']],
    ['no worse for a blocked tracker', shell({ url: `${OTHER}/out`, kind: 'data' }), ['needs-javascript']],
    ['not a page with its text', { page: loading(B) }, []],
    ['not an error page', { ...shell(), page: { ...shell().page, response: response(404) } }, ['not-found']],
  ],
  'blocked-resources': [
    ['the site’s own script', { page: loading(CLOSED) }, ['blocked-resources']],
    ['a style on its CDN', { page: loading(`${CDN}/a.css`, 'style') }, ['blocked-resources']],
    [
      'not by a platform’s stock rule',
      {
        page: loading(`${ORIGIN}/wp-admin/a.js`),
        files: { [ORIGIN]: found('User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php') },
      },
      [],
    ],
    ['at the end of a redirect', { page: via([B], loading(CLOSED)) }, ['redirect', 'blocked-resources']],
    ['not where that end is checked itself', { page: via([B], loading(CLOSED)), isEndChecked: true }, ['redirect']],
    ['not a tracker', { page: loading(`${OTHER}/out`) }, []],
    ['not data, where the HTML has the text', { page: loading(CLOSED, 'data') }, []],
  ],
  'blocked-image-file': [
    ['by its own crawler', { page: ofType('image/png'), files: blocking('Googlebot-Image') }, ['blocked-image-file']],
    ['not a page', { page: served(), files: blocking('Googlebot-Image') }, []],
  ],
  'blocked-video-file': [
    ['by its own crawler', { page: ofType('video/mp4'), files: blocking('Googlebot-Video') }, ['blocked-video-file']],
    ['not by that of images', { page: ofType('video/mp4'), files: blocking('Googlebot-Image') }, []],
  ],
  'blocked-image': [
    ['the favicon', { page: showing('<link rel=icon href=/closed.png>', HOME) }, ['blocked-image']],
    ['the share image', { page: showing('<meta property=og:image content=/closed.png>') }, ['blocked-image']],
    ['most images', { page: showing('<img src=/closed/1><img src=/closed/2><img src=/3>') }, ['blocked-image']],
    ['for the image crawler', { page: showing('<img src=/1>'), files: blocking('Googlebot-Image') }, ['blocked-image']],
    ['not one of two icons', { page: showing('<link rel=icon href=/closed><link rel=icon href=/i>', HOME) }, []],
    ['not one of three images', { page: showing('<img src=/closed/1><img src=/2><img src=/3>') }, []],
    ['not a pixel', { page: showing('<img src=/closed/1 width=1 height=1>') }, []],
    ['not another site’s', { page: showing(`<img src=${OTHER}/out>`) }, []],
  ],
  'soft-404': [
    ['a heading', { page: fromHtml(`<h1>Sorry, product not found</h1>${words(30)}`) }, ['soft-404']],
    ['a title', { page: fromHtml(`<title>Seite nicht gefunden | Shop</title>${words(30)}`) }, ['soft-404']],
    ['the tab’s own words', { tab: saying('Page not found') }, ['soft-404']],
    ['those of a shell', { page: shell().page, tab: saying('Page not found') }, ['soft-404']],
    ['not where strangers get a page', { page: showing(''), tab: saying('Page not found') }, []],
    ['no bytes', { page: fromHtml('') }, ['soft-404']],
    ['the made-up URL’s page', { page: likeMissing(`<h1>Sivua ei löydy</h1>${words(30)}`) }, ['soft-404']],
    ['not a long article', { page: fromHtml(`<h1>Page not found</h1>${words(600)}`) }, []],
    ['not a short one', { page: fromHtml(`<h1>How to fix “not found”</h1>${words(90)}`) }, []],
    [
      'not one with the topic in its URL',
      { page: fromHtml(`<h1>Module not found</h1>${words(90)}`, `${B}/module-not-found`) },
      [],
    ],
    ['not an empty shell', { page: likeMissing('<div></div><script src=/a.js></script>') }, ['needs-javascript']],
  ],
  'large-html': [
    ['its HTML', { page: withMarkup({ bytes: 2.5 * MB }) }, ['large-html']],
    [
      'with its headers',
      { page: { ...withMarkup({ bytes: 2 * MB - 5 }), response: response(200, { etag: 'abc' }) } },
      ['large-html'],
    ],
    ['with late tags', { page: withMarkup({ bytes: 3 * MB, pastLimit: 'tags' }) }, ['large-html loses-content']],
    ['not just below', { page: withMarkup({ bytes: 2 * MB - 500 }) }, []],
    ['not for Bingbot', { page: withMarkup({ bytes: 3 * MB }), bot: 'Bingbot' }, []],
  ],
  'redirect-chain': [
    ['three hops', { page: via([`${B}1`, `${B}2`, B]) }, ['redirect-chain']],
    ['not two', { page: via([`${B}1`, B]) }, ['redirect']],
  ],
  'temporary-redirect': [
    ...[302, 303, 307].map((status) => [status, { page: movedBy(status, B) }, ['temporary-redirect']]),
    ['not 308', { page: movedBy(308, B) }, ['redirect']],
    ['not to the home page’s language', { page: movedBy(302, `${ORIGIN}/de/?from=us`, HOME) }, ['redirect']],
  ],
  'wrong-redirect': [
    ['another end', { page: via([B]), ...mappedTo(`${B}2`) }, ['redirect', 'wrong-redirect']],
    ['no redirect', { page: served(), ...mappedTo(B) }, ['wrong-redirect']],
    ['a 404', { page: returning(404), ...mappedTo(B) }, ['not-found', 'wrong-redirect']],
    ['not the target', { page: via([B]), ...mappedTo(B) }, ['redirect']],
    ['not a path’s www form', { page: via([`${WWW}/b`]), ...mappedTo(B, true) }, ['redirect']],
    ['not the home page, where the map asks for it', { page: via([HOME]), ...mappedTo(HOME) }, ['redirect']],
    ['not a firewall', { page: returning(403), ...mappedTo(B) }, []],
  ],
  'shared-canonical': [
    ['one of many', { ...naming(HOME, served()), sharesCanonical: true }, ['shared-canonical']],
    ['not one page alone', naming(HOME, served()), ['canonicalised to-home']],
  ],
  'canonical-ignored': [
    ['in the body', { page: fromHtml(`${words(99)}<link rel=canonical href=/b>`) }, ['canonical-ignored']],
    ['with a media attribute', { page: showing('<link rel=canonical media=print href=/a>') }, ['canonical-ignored']],
    ['that is no URL', { page: showing('<link rel=canonical href=htps://a.example/>') }, ['canonical-ignored']],
    ['not beside a valid one', { page: served([canonical('/a'), canonical('/a', { place: 'body' })]) }, []],
  ],
  'no-return-link': [
    ['a target without one', { page: translated(B), targets: [at(B)] }, ['no-return-link']],
    ['the end of an x-default’s redirect', xDefaultTo(`${B}/en`, served()), ['no-return-link']],
    ['not such an end with one', xDefaultTo(`${B}/en`), []],
    ['not one with', { page: translated(B), targets: [at(B, translated(PAGE, 'en'))] }, []],
    ['not where a sitemap has it', { page: translated(B), targets: [at(B)], sitemapLinks: () => true }, []],
    ['not where a sitemap that we have not read may', UNLINKED, []],
    ['where that sitemap was read', { ...UNLINKED, sitemapLinks: () => false }, ['no-return-link']],
    ['a target with tags for others', { ...UNLINKED, targets: [at(B, translated(B))] }, ['no-return-link']],
    ['not a target that was cut', { page: translated(B), targets: [at(B, withMarkup({ isCut: true }))] }, []],
  ],
  'invalid-hreflang': [
    ...['en-uk', 'de_at', 'us', 'en-eu', 'english', 'jp'].map((code) => [
      code,
      { page: translated(B, code) },
      ['invalid-hreflang'],
    ]),
    ['a relative URL', { page: translated('/b') }, ['invalid-hreflang']],
    ...['x-default', 'zh-Hant', 'zh-Hans-CN', 'EN-gb', 'uk'].map((code) => [
      `not ${code}`,
      { page: translated(B, code) },
      [],
    ]),
  ],
  'bad-hreflang-target': [
    ['a blocked URL', { page: translated(CLOSED) }, ['bad-hreflang-target']],
    ['a blocked host', { page: translated(`${CDN}/`) }, ['bad-hreflang-target host']],
    ['a 404', { page: translated(B), targets: [at(B, returning(404))] }, ['bad-hreflang-target']],
    ['a redirect', { page: translated(B), targets: [via([PAGE], served(), B)] }, ['bad-hreflang-target']],
    ['not an x-default’s', { page: translated(B, 'x-default'), targets: [via([PAGE], served(), B)] }, []],
    [
      'an x-default’s to a 404',
      { page: translated(B, 'x-default'), targets: [via([`${ORIGIN}/gone`], returning(404), B)] },
      ['bad-hreflang-target'],
    ],
    ['an x-default’s to a blocked URL', xDefaultTo(CLOSED), ['bad-hreflang-target']],
    ['not one that was not requested', { page: translated(B) }, []],
  ],
  nofollow: [
    ['nofollow', { page: served([meta('robots', 'nofollow')]) }, ['nofollow']],
    ['nosnippet', { page: served([meta('robots', 'nosnippet')]) }, ['nofollow']],
    ['not beside a noindex', { page: served([meta('robots', 'noindex, nofollow')]) }, ['noindex']],
  ],
  arrival: [
    ['as many hops as the bot follows', ledBy(...Array(10).fill(hop(B))), ['arrival']],
    ['not from the www form', ledBy(hop(`${WWW}/a`)), []],
  ],
  'broken-arrival': [
    ['one hop too many', ledBy(...Array(11).fill(hop(B))), ['broken-arrival']],
    ['a blocked hop', ledBy(hop(`${OTHER}/out`)), ['broken-arrival']],
    ['a hop with a noindex', ledBy(hop(B, 301, ['noindex'])), ['broken-arrival']],
    [
      'a host whose robots.txt fails',
      { ...ledBy(hop(`${OTHER}/go`)), files: { [OTHER]: { kind: 'server-error', status: 503 } } },
      ['broken-arrival'],
    ],
    ['not a search result’s own page', ledBy({ ...hop(`${OTHER}/out`, 200), by: 'script' }), []],
  ],
};

describe.each(PAGE_ISSUE_IDS)('%s', (issueId) => {
  test.each(CASES[issueId])('%s', (_name, evidence, expected) => {
    expect(check(evidence).issues.map(({ id, variant }) => (variant ? `${id} ${variant}` : id))).toEqual(expected);
  });
});

test.each([
  ['a plain page', served([canonical('/a')]), 'indexable', 'scripts'],
  ['a PDF', ofType('application/pdf'), 'indexable', 'no noindex in the headers'],
  ['a page that was cut', withMarkup({ isCut: true }), 'unknown', 'too large'],
  ['a blocked page', at(CLOSED), 'non-indexable', 'Disallow: /closed'],
  ['a noindex', served([NOINDEX]), 'non-indexable', 'meta robots'],
  ['a canonical elsewhere', served([canonical('/b')]), 'non-indexable', '/b'],
  ['a 404', returning(404), 'non-indexable', '404'],
  ...[403, 406, 429, 444, 503].map((status) => [`a ${status}`, returning(status), 'unknown', `returns ${status}`]),
  ['a bot check', CHALLENGE, 'unknown', 'bot check'],
  ['a reset', served([], failed('reset')), 'unknown', 'reset'],
  ['being offline', served([], failed('offline')), 'unknown', 'offline'],
  ['a private address', served([], failed('private-address')), 'unknown', 'private'],
  ['a redirect', via([B]), 'non-indexable', '301 → /b'],
  ['a redirect that we did not follow', via([B], served([], failed('may-act'))), 'unknown', 'not requested'],
  ['a redirect to a blocked URL', via([CLOSED]), 'non-indexable', '/closed is blocked'],
  ['a redirect to a 404', via([B], returning(404)), 'non-indexable', '/b, which returns 404'],
])('the indexability of %s', (_name, page, indexability, words) => {
  const result = check({ page });
  expect([result.indexability, plainText(result.reason)]).toEqual([indexability, expect.stringContaining(words)]);
});

test('an x-default does not pass while the robots.txt at its end is unknown', () => {
  const { unknowns } = check({ ...xDefaultTo(`${OTHER}/en`), files: { [OTHER]: { kind: 'missing', status: 403 } } });
  expect(unknowns.map(({ aspect }) => aspect)).toEqual(['hreflang']);
});

test.each([
  [via([B], served([NOINDEX])), 'Redirects to a noindex'],
  [via([B], returning(404)), 'Broken redirect'],
  [returning(410), 'HTTP 410'],
])('headline %#', (page, text) => {
  expect(headlineOf({ crawl: { state: 'allowed' }, bot: botNamed('Googlebot') }, check({ page })).text).toBe(text);
});

test('a loop that only a visitor without cookies meets says so', () => {
  const { reason } = check({ ...ledBy(), page: served([], failed('redirect-loop')) });
  expect(plainText(reason)).toContain('only without cookies');
});

test.each([
  { kind: 'server-error', status: 503 },
  { kind: 'missing', status: 403 },
])('a page is not called indexable while robots.txt returns $status', (outcome) => {
  expect(check({ page: served(), files: { [ORIGIN]: outcome } }).indexability).toBe('unknown');
});

test('each host on the way is named by the one that first led there', () => {
  const origins = originsOnTheWay(via([`${OTHER}/x`, B]), 'https://namer.example');
  expect(Object.fromEntries(origins)).toEqual({ [ORIGIN]: 'https://namer.example', [OTHER]: ORIGIN });
});

test('a loop through the map’s target does not end there', () => {
  const { passes } = check({ page: via([B], served([], failed('redirect-loop'))), ...mappedTo(B) });
  expect(passes.map(({ aspect }) => aspect)).not.toContain('map');
});
