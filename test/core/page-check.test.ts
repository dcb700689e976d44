import { expect, test } from 'vitest';
import { GOOGLEBOT } from '../../src/core/bots/lookup';
import { checkPage, originsOnTheWay } from '../../src/core/page/page-check';
import { plainText } from '../../src/core/text/sentence';
import { canonical, failed, hop, meta, PAGE, response, served } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

const OTHER = 'https://other.example';
const filesWith = (own = found('User-agent: *\nDisallow: /closed')) =>
  new Map([
    [ORIGIN, snapshotOf(own)],
    [OTHER, snapshotOf(found('User-agent: *\nDisallow: /out'), OTHER)],
  ]);
const answering = (status, headers) => served([], { response: response(status, headers) });
const via = (urls, page = served()) => ({
  ...page,
  url: urls.at(-1),
  hops: [PAGE, ...urls.slice(0, -1)].map((url) => hop(url)),
});

test.each([
  ['a plain page', served([canonical('/a')]), 'indexable', 'scripts'],
  [
    'a PDF',
    served([], { markup: undefined, response: response(200, { 'content-type': 'application/pdf' }) }),
    'indexable',
    'no noindex',
  ],
  ['a page that was cut', served([], { markup: { base: PAGE, tags: [], isCut: true } }), 'unknown', 'too large'],
  [
    'a blocked page',
    served([], { requested: `${ORIGIN}/closed`, url: `${ORIGIN}/closed` }),
    'blocked',
    'Disallow: /closed',
  ],
  ['a noindex', served([meta('robots', 'noindex')]), 'noindex', 'meta robots'],
  ['a canonical elsewhere', served([canonical('/b')]), 'canonical-elsewhere', '/b'],
  ['a 404', answering(404), 'error', '404'],
  ['a 500', answering(500), 'error', '500'],
  ['a 401', answering(401), 'login', '401'],
  ['a 403', answering(403), 'doubtful', 'firewall'],
  ['a 429', answering(429), 'unknown', 'rate limit'],
  ['a 503', answering(503), 'unknown', 'rate limit'],
  ['a bot check', answering(403, { 'cf-mitigated': 'challenge' }), 'unknown', 'bot check'],
  ['a reset', served([], failed('reset')), 'error', 'reset'],
  ['being offline', served([], failed('offline')), 'unknown', 'offline'],
  ['a private address', served([], failed('private-address')), 'unknown', 'private'],
  ['a redirect', via([`${ORIGIN}/b`]), 'redirect', '/b'],
  ['a redirect to a login', via([`${ORIGIN}/login`]), 'login', '/login'],
  ['a redirect to a blocked URL', via([`${ORIGIN}/closed`]), 'redirects-to-blocked', '/closed is blocked'],
  ['a hop that its own host blocks', via([`${OTHER}/out`, `${ORIGIN}/b`]), 'redirects-to-blocked', `${OTHER}/out`],
  ['a hop that only this host would block', via([`${OTHER}/closed`]), 'redirect', OTHER],
  ['a redirect to a 404', via([`${ORIGIN}/b`], answering(404)), 'error', 'redirects to /b'],
  ['a redirect to a noindex', via([`${ORIGIN}/b`], served([meta('robots', 'noindex')])), 'noindex', 'redirects to /b'],
])('%s', (_name, page, verdict, words) => {
  const check = checkPage(page, filesWith(), GOOGLEBOT);
  expect([check.verdict, plainText(check.reason)]).toEqual([verdict, expect.stringContaining(words)]);
});

test.each([
  { kind: 'server-error', status: 503 },
  { kind: 'missing', status: 403 },
])('a page is not called indexable while robots.txt answers $status', (outcome) => {
  expect(checkPage(served(), filesWith(outcome), GOOGLEBOT).verdict).toBe('unknown');
});

test('each host on the way is named by the one that first led there', () => {
  const origins = originsOnTheWay(via([`${OTHER}/x`, `${ORIGIN}/b`]), 'https://namer.example');
  expect(Object.fromEntries(origins)).toEqual({ [ORIGIN]: 'https://namer.example', [OTHER]: ORIGIN });
});
