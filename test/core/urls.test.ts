import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failureFromError, navigationFailure } from '../../src/core/crawl/network-errors';
import { isPrivateAddress, leadsInward } from '../../src/core/urls/private-hosts';
import { readTypedHost, readTypedOrigin, readTypedPath } from '../../src/core/urls/typed-url';
import { addressOnPage, pageAddress } from '../../src/core/urls/web-url';
import { joined, ORIGIN, runs } from './support';

// These only classify text. Nothing is sent.
test.each(
  `localhost localhost.:8080 app.localhost intranet printer.local db.internal router.home.arpa user:pw@127.0.0.1
  127.9.9.9 0.0.0.0 2130706433 0x7f.1 017700000001 10.1.2.3 172.16.0.1 172.31.255.255 192.168.0.1 169.254.1.1 100.64.0.1 198.18.0.1
  [::1] [::] [::ffff:10.0.0.1] [fd00::1]:8080 [fe80::1] [2::1]`.split(/\s+/),
)('%s is private', (host) => {
  expect(isPrivateAddress(`http://${host}/`)).toBe(true);
});

test.each(
  `example.com localhost.example.com 10.example.com 127.0.0.1.example.com example.com/@localhost/ localhost@example.com
  172.15.0.1 172.32.0.1 192.169.0.1 100.128.0.1 110.0.0.1 203.0.113.1 [2001:db8::1]`.split(/\s+/),
)('%s is public', (host) => {
  expect(isPrivateAddress(`http://${host}/`)).toBe(false);
});

const ADDRESSES = {
  'public.example': ['203.0.113.1', '2001:db8::1'],
  'cdn.example': ['203.0.113.2'],
  'wiki.example': ['10.0.0.1'],
  'six.example': ['fd00::1'],
  'mapped.example': ['::ffff:192.168.0.1'],
  'mixed.example': ['203.0.113.3', '127.0.0.1'],
};

test.each([
  ['public.example', 'localhost', true],
  ['wiki.example', '10.0.0.2', true],
  ['public.example', 'wiki.example', true],
  ['public.example', 'six.example', true],
  ['public.example', 'mapped.example', true],
  ['public.example', 'mixed.example', true],
  ['mixed.example', 'wiki.example', true],
  ['unresolved.example', 'wiki.example', true],
  ['public.example', 'cdn.example', false],
  ['public.example', 'unresolved.example', false],
  ['wiki.example', 'six.example', false],
  ['localhost', 'wiki.example', false],
  ['mixed.example', 'mixed.example:8443', false],
])('whether %s leads inward by naming %s: %s', async (from, to, expected) => {
  expect(await leadsInward(`http://${from}`, `http://${to}/a`, async (host) => ADDRESSES[host] ?? [])).toBe(expected);
});

test.each([
  ['/a b', `${ORIGIN}/a%20b`],
  ['shop/hats', `${ORIGIN}/shop/hats`],
  ['prices.html', `${ORIGIN}/prices.html`],
  ['backup.zip', `${ORIGIN}/backup.zip`],
  ['site.tar.bz2?v=1', `${ORIGIN}/site.tar.bz2?v=1`],
  ['index.php/admin', `${ORIGIN}/index.php/admin`],
  ['example.com', `${ORIGIN}/`],
  ['shop.example.com', undefined],
  ['other.example/a', undefined],
  ['https://', undefined],
  ['//double', `${ORIGIN}//double`],
  ['?q=1', `${ORIGIN}/?q=1`],
  [' example.com/a ', `${ORIGIN}/a`],
  ['https://me:pw@example.com/a', `${ORIGIN}/a`],
  ['https://other.example/a', undefined],
  ['http://example.com/a', undefined],
])('the test path %j', (typed, url) => {
  expect(readTypedPath(typed, ORIGIN)).toBe(url);
});

test.each([
  ['Example.com/a', 'https://example.com'],
  ['localhost:3000', 'http://localhost:3000'],
  ['intranet', 'http://intranet'],
  ['münchen.de', 'https://xn--mnchen-3ya.de'],
  ['javascript:alert(1)', undefined],
  ['two words', undefined],
])('the site %j', (typed, origin) => {
  expect(readTypedOrigin(typed)).toBe(origin);
});

test.each([
  ['net::ERR_NAME_NOT_RESOLVED', 'dns'],
  ['NS_ERROR_UNKNOWN_HOST', 'dns'],
  ['net::ERR_CERT_AUTHORITY_INVALID', 'tls'],
  ['Peer’s Certificate has expired.', 'tls'],
  ['net::ERR_INTERNET_DISCONNECTED', 'offline'],
  ['something new', 'network'],
])('%s means %s', (error, failure) => {
  expect(failureFromError(error)).toBe(failure);
});

test.each([
  ['net::ERR_ABORTED', 1, undefined],
  ['NS_BINDING_ABORTED', 0, undefined],
  ['net::ERR_ABORTED', 20, 'redirect-loop'],
  ['net::ERR_CONNECTION_RESET', 0, 'reset'],
])('a page’s %s after %i hops means %s', (error, hops, failure) => {
  expect(navigationFailure(error, hops)).toBe(failure);
});

test.each([
  ['my_site.example.com', 'my_site.example.com'],
  ['https://Bücher.de:8080/a', 'bücher.de'],
  ['*.example.com', 'example.com'],
  ['https://me:pw@example.com/', 'example.com'],
  ['two words', undefined],
])('the paused host %j', (typed, host) => {
  expect(readTypedHost(typed)).toBe(host);
});

test('a link on a page has the address that parsing gives it', () => {
  const start = fc.constantFrom(ORIGIN, `${ORIGIN}/`, `${ORIGIN}.evil.test`, `${ORIGIN}:443`, '', '/');
  const rest = joined(['/', 'a', '.', '..', '%2e', '?', '#', ' ', 'é', '\\', '@', "'", '=', '\t'], 8);
  fc.assert(
    fc.property(start, rest, (first, second) => {
      const href = first + second;
      const base = 'https://cdn.example/base/';
      expect(addressOnPage(href, `${ORIGIN}/a`, base)).toBe(pageAddress(href, base));
    }),
    runs(3000),
  );
});
