import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { metadataIn } from '../../src/core/import/sheets/indexing-export';
import { afterReply, FULL_SPEED, inForce, retryAfterMs } from '../../src/core/page/requests/back-off';
import { kindOfPage } from '../../src/core/page/requests/page-requests';
import { checkStoredPage } from '../../src/core/page/stored-check';
import { pageRecord } from '../../src/core/page/stored-page';
import { mayRequest, whyItMayAct } from '../../src/core/urls/may-act';
import { canonical, failed, meta, response, served } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

test.each([
  ['/?add-to-cart=12', 'action'],
  ...['/abmelden', '/deconnexion', '/cerrar-sesion', '/signoff', '/warenkorb/hinzufuegen/3', '/panier/ajouter/3'].map(
    (path) => [path, 'action'],
  ),
  ['/?add=1&id_product=3&controller=cart', 'action'],
  ['/vote?id=3', 'action'],
  ['/vote', undefined],
  ['/shop/?add_to_wishlist=12', 'action'],
  ['/basket?removeItem=2', 'action'],
  ['/wp-login.php?action=logout', 'action'],
  ['/index.php?route=checkout/cart/add&product_id=4', 'action'],
  ['/index.php?mylogout=&logout', 'action'],
  ['/post.php?id=4&do=delete', 'action'],
  ['/cart/add?id=4', 'action'],
  ['/cart/39897499729985:1', 'action'],
  ['/wishlist/index/add/product/4/', 'action'],
  ['/a?_wpnonce=12ab', 'secret'],
  ['/a?access_token=x', 'secret'],
  ['/a?PHPSESSID=1', 'secret'],
  ['/a?key=wc_order_1', 'secret'],
  ['/a?u=jane%40example.com', 'secret'],
  ['/a?t=Zk8qLm2Xw9Rt4Yb7', 'secret'],
  ['/a?Zk8qLm2Xw9Rt4Yb7', 'secret'],
  ['/cart', undefined],
  ['/cart/address-book', undefined],
  ['/search?q=delete+account', undefined],
  ['/hats?sort=price-ascending&page=2&filter.v.price.gte=10', undefined],
  ['/hats?keyword=felt&author=jane&model=4&delivery=fast', undefined],
  ['/products/hat?variant=39897499729985', undefined],
  ['/index.php?route=product/product&product_id=4', undefined],
  ['/index.php?title=Hat&action=history', undefined],
  ['/a?utm_source=x&gclid=Zk8qLm2Xw9Rt4Yb7&srsltid=AfmBOoq8qLm2Xw9Rt4Yb7', undefined],
])('whether %s may act: %s', (path, expected) => {
  expect(whyItMayAct(ORIGIN + path)).toBe(expected);
});

test.each([
  ['/hats', true, true],
  ['/product/B08N5WRA0W', false, true],
  ['/p/0b9f6c1e-7a4d-4c58-9d52-3f1c2a7e8b90', false, true],
  ['/product/B08N5WRA0W?add-to-cart=1', false, false],
  ['/logout', false, false],
  ['/a?access_token=x', false, false],
])('%s is requested from a list: %s, and from a sitemap: %s', (path, listed, crawled) => {
  const answers = ['listed', 'crawled', 'asked'].map((trust) => mayRequest(ORIGIN + path, trust));
  expect(answers).toEqual([listed, crawled, true]);
});

test('any query gets an answer, and none hides an action', () => {
  fc.assert(
    fc.property(fc.webQueryParameters(), (query) => whyItMayAct(`${ORIGIN}/?${query}&add-to-cart=1`) !== undefined),
    { seed: 1 },
  );
});

const NOW = Date.parse('2026-11-06T08:49:07Z');

test.each([
  ['120', 120_000],
  ['Fri, 06 Nov 2026 08:49:37 GMT', 30_000],
  ['Fri Nov  6 08:49:37 2026', 30_000],
  ['Fri, 06 Nov 2020 08:49:37 GMT', 0],
  ['-5', 0],
  ['soon', 0],
  [undefined, 0],
])('Retry-After: %s', (header, ms) => {
  expect(retryAfterMs(header, NOW)).toBe(ms);
});

const after = (pages, start = FULL_SPEED) =>
  pages.reduce((backOff, page) => afterReply(backOff, { kind: kindOfPage(page) }, backOff.round, 0), start);
const BUSY = served([], { response: response(503) });

test('refusals double the wait and leave one request at a time, and answers bring the speed back', () => {
  const slow = after([BUSY, BUSY, BUSY]);
  expect(slow).toMatchObject({ atATime: 1, notBefore: 8000 });
  expect([19, 20, 200].map((amount) => after(Array(amount).fill(served()), slow).atATime)).toEqual([1, 2, 4]);
  expect(after([BUSY, BUSY], slow).stop.cause).toEqual({ kind: 'refusals' });
  expect([-1, 1000, 3_600_000].map((now) => inForce(slow, now))).toEqual([FULL_SPEED, slow, FULL_SPEED]);
  expect(after([served(), BUSY, BUSY], slow).stop).toBeUndefined();
});

test('a host that gives no answer is left alone, but not one whose pages loop', () => {
  const stopAfter = (failure) => after(Array(20).fill(served([], failed(failure)))).stop?.cause;
  expect([stopAfter('timeout'), stopAfter('redirect-loop')]).toEqual([{ kind: 'failures' }, undefined]);
});

test('what is stored of a page gives every bot the same result as the whole page', () => {
  const files = new Map([[ORIGIN, snapshotOf(found(''))]]);
  const words = fc.subarray(['noindex', 'index', 'none', 'nofollow', 'unavailable_after: 2020-01-01', 'hats']);
  const tag = fc.oneof(
    fc
      .tuple(fc.constantFrom('robots', 'googlebot', 'yandex', 'mine', 'description'), words)
      .map(([name, values]) => meta(name, values.join(', '))),
    fc.constantFrom('/a', '/b').map((path) => canonical(path)),
    fc.constant({ kind: 'hreflang', language: 'de', value: '/de', place: 'head' }),
    fc.constant({ kind: 'refresh', value: '0; url=/c', place: 'head' }),
  );
  const bots = fc.constantFrom('Googlebot', 'Bingbot', 'YandexBot', 'mine').map(botNamed);
  fc.assert(
    fc.property(fc.array(tag), bots, (tags, bot) => {
      function resultOf(page) {
        const { indexability, issues, passes, unknowns } = checkStoredPage(page, { bot, files, pages: new Map() });
        return { indexability, issues, passes, unknowns };
      }
      expect(resultOf(JSON.parse(pageRecord(served(tags)).json))).toEqual(resultOf(served(tags)));
    }),
    { seed: 1 },
  );
});

test.each([
  ['Property,Value\nSitemap,All known pages\nIssue,Blocked by robots.txt', 'blocked'],
  [
    'Property,Value\nSitemap,All known pages\nIssue,"Indexed, though blocked by robots.txt"\n',
    'indexed-though-blocked',
  ],
  ['Property;Wert\nSitemap;Alle\nProblem;Indexiert, obwohl durch robots.txt-Datei blockiert', 'indexed-though-blocked'],
  ['Ресурс,Значение\nФайл Sitemap,Все\nПроблема,Заблокировано в файле robots.txt', 'blocked'],
  [[{ cells: ['Sitemap', 'All known pages'] }, { cells: ['Issue', 'Blocked by robots.txt'] }], 'blocked'],
  ['Property,Value\nSitemap,All known pages\nIssue,Crawled - currently not indexed', 'other'],
  ['Property,Value\nSitemap,https://a.example/robots.txt\nIssue,Soft 404', 'soft-404'],
  ...Object.entries({
    'Excluded by ‘noindex’ tag': 'noindex',
    'Not found (404)': 'not-found',
    'Blocked due to other 4xx issue': 'not-found',
    'Server error (5xx)': 'server-error',
    'Blocked due to unauthorized request (401)': 'login',
    'Blocked due to access forbidden (403)': 'forbidden',
    'Redirect error': 'redirect-error',
    Umleitungsfehler: 'redirect-error',
    'Page with redirect': 'redirect',
    'Seite mit Weiterleitung': 'redirect',
    'Alternate page with proper canonical tag': 'canonicalised',
    'Duplicate without user-selected canonical': 'other',
    '"Duplicate, Google chose different canonical than user"': 'other',
  }).map(([reason, kind]) => [`Property,Value\nSitemap,All known pages\nIssue,${reason}`, kind]),
  ['Filter,Value\nSearch type,Web\nQuery,robots.txt', undefined],
])('Search Console’s reason in %j is %s', (content, kind) => {
  expect(metadataIn(content)?.reason.kind).toBe(kind);
});
