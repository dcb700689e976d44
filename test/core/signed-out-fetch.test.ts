import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reasonToWait } from '../../src/core/page/requests/live-test';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings';
import { whyItMayAct } from '../../src/core/urls/may-act';
import { canonical, meta, navigated, rendered, response } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

const ROBOTS = found('User-agent: *\nDisallow: /closed\n\nUser-agent: Bingbot\nDisallow: /a');

function reason({ path = '/a', tags = [canonical(path)], load, page, settings, outcome = ROBOTS }) {
  const url = new URL(path, ORIGIN).href;
  const observed = {
    page: rendered(tags, { url, base: url, ...page }),
    navigation: load === null ? undefined : navigated({ url, ...load }),
  };
  return reasonToWait(url, observed, snapshotOf(outcome, new URL(url).origin), { ...DEFAULT_SETTINGS, ...settings });
}

test.each([
  ['a page that invites crawlers', {}, undefined],
  [
    'a canonical in a header',
    { tags: [], load: { response: response(200, { link: '</a>; rel=canonical' }) } },
    undefined,
  ],
  ['the home page, whatever it says', { path: '/', tags: [meta('robots', 'noindex')], load: null }, undefined],
  [
    'a host that only ends like a paused one',
    { path: 'https://notexample.com/', settings: { pausedHosts: ['example.com'] } },
    undefined,
  ],
  ['a paused host', { path: 'https://www.xn--bcher-kva.de/', settings: { pausedHosts: ['bücher.de'] } }, 'paused'],
  ['the option', { path: '/', settings: { pageRequests: 'on-click' } }, 'setting'],
  ['a form', { load: { isPost: true } }, 'post'],
  ['an empty query', { path: '/a?' }, 'query'],
  ['the home page with a query', { path: '/?token=1' }, 'query'],
  ['a token, though the page names itself', { path: '/u/0123456789abcdef0123456789abcdef' }, 'secret'],
  ['signing out', { path: '/account/logout' }, 'action'],
  ['a load that was not seen', { load: null }, 'unseen'],
  ['a page that stripped its query', { load: { url: `${ORIGIN}/a?token=1` } }, 'unseen'],
  ['tags that were cut', { page: { isCut: true } }, 'unseen'],
  ['a 404', { load: { response: response(404) } }, 'status'],
  ['a 201', { load: { response: response(201) } }, 'status'],
  ['a blocked page', { path: '/closed' }, 'not-crawlable'],
  ['a page blocked for the chosen bot', { settings: { bot: 'Bingbot' } }, 'not-crawlable'],
  ['a page open to the chosen bot alone', { path: '/closed', settings: { bot: 'Bingbot' } }, 'not-crawlable'],
  ['a robots.txt that we were not shown', { outcome: { kind: 'missing', status: 401 } }, 'not-crawlable'],
  ['a robots.txt that fails', { outcome: { kind: 'server-error', status: 503 } }, 'not-crawlable'],
  ['a noindex for any bot', { tags: [canonical('/a'), meta('bingbot', 'noindex')] }, 'noindex'],
  ['a noindex header', { load: { response: response(200, { 'x-robots-tag': 'none' }) } }, 'noindex'],
  ['no canonical', { tags: [] }, 'not-canonical'],
  ['a canonical elsewhere', { tags: [canonical('/b')] }, 'not-canonical'],
  ['two canonicals', { tags: [canonical('/a'), canonical('/b')] }, 'not-canonical'],
  ['a canonical in the body', { tags: [canonical('/a', { place: 'body' })] }, 'not-canonical'],
])('whether %s waits for a click, and why', (_name, situation, expected) => {
  expect(reason(situation)).toBe(expected);
});

test.each([
  '/confirm-order/3f2504e0-4f89-11d3-9a0c-0305e82c3301',
  '/prefs/jane@example.com',
  '/prefs/jane%40example.co.uk/all',
  '/t/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln',
  '/My-private-notes-0123456789abcdef0123456789abcdef',
  '/s/aB3xK9',
  '/basket;jsessionid=9F8E7D6C5B4A39281706F5E4',
  '/files/Zk8qLm2Xw9Rt4Yb7.pdf',
])('%s may hold a secret', (path) => {
  expect(whyItMayAct(ORIGIN + path)).toBe('secret');
});

test.each([
  '/blog/2026/12/31/how-to-write-a-robots-txt-file-in-10-easy-steps',
  '/how-to-unsubscribe-from-our-newsletter/',
  '/berufsunfaehigkeitsversicherung',
  '/geschwindigkeitsbeschraenkung/rechtsschutzversicherung',
  '/internationalization',
  '/p/sony-wh-1000xm5-wireless-headphones-123456789',
  '/apple/iPhone15ProMax',
  '/docs/Web/API/XMLHttpRequest/getAllResponseHeaders',
  '/wiki/List_of_HTTP_status_codes',
  '/@jane/why-we-moved-1a2b3c4d5e6f',
  '/img/logo@2x.png',
  '/wallpaper/1920x1080',
  '/v2.1/item-1234567.html',
  '/каталог/шляпы-и-кепки',
  '/caf%E9',
])('%s is an ordinary address', (path) => {
  expect(whyItMayAct(ORIGIN + path)).toBeUndefined();
});

const DIGITS = '0123456789';
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();

test.each([
  ['hex', `${DIGITS}abcdef`, 16],
  ['base32', `${UPPER}234567`, 26],
  ['base36', DIGITS + LOWER, 24],
  ['base62', DIGITS + LOWER + UPPER, 16],
  ['base64url', `${DIGITS}${LOWER}${UPPER}-_`, 22],
  ['letters', LOWER, 32],
])('at least 99 in 100 random tokens in %s are seen', (_name, alphabet, length) => {
  const tokens = fc.sample(
    fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length })),
    { seed: 1, numRuns: 2000 },
  );
  expect(tokens.filter((token) => !whyItMayAct(`${ORIGIN}/x/${token}`)).length).toBeLessThanOrEqual(20);
});
