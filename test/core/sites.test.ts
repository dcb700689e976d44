import { expect, test } from 'vitest';
import { fileStatus } from '../../src/core/crawl/file-status';
import { describeRow, fileFacts, siteRow, troubleFirst } from '../../src/core/sites/board';
import { defaultKeyUrls, describeKeyUrls, judgeKeyUrls, withKeyUrls } from '../../src/core/sites/key-urls';
import { readPastedSites } from '../../src/core/sites/pasted-sites';
import { hostVariants } from '../../src/core/urls/host-variants';
import { found } from './support';

test.each([
  'a.example\nwww.b.example',
  'Domain\r\n\r\nA.EXAMPLE.\r\n"https://www.b.example/robots.txt"\r\n',
  'a.example, www.b.example; a.example',
  'Client\tSite\tContact\nAcme\thttps://a.example/\tjo@mail.example\nB (old)\twww.b.example\t',
  '1. a.example\n- <https://www.b.example>',
])('pasted sites: %j', (text) => {
  expect(readPastedSites(text).origins).toEqual(['https://a.example', 'https://www.b.example']);
});

test('a pasted line without a site is named', () => {
  expect(readPastedSites('a.example\nAcme Ltd\n---').skipped).toEqual(['Acme Ltd']);
});

test('key URLs are judged for each of their bots, and never by a file that we did not see', () => {
  const urls = withKeyUrls(
    [{ path: '/a', mustBe: 'allowed', bots: ['Googlebot', 'GPTBot'] }],
    [
      { path: '/a', mustBe: 'blocked', bots: ['GPTBot'] },
      { path: '/cart', mustBe: 'blocked', bots: ['Googlebot', 'Bingbot'] },
    ],
  );
  const judged = judgeKeyUrls(urls, found('User-agent: GPTBot\nDisallow: /\nUser-agent: Googlebot\nDisallow: /cart'));
  expect([describeKeyUrls(judged), judged[2].failures.map(({ bot }) => bot)]).toEqual(['1 of 3 broken', ['Bingbot']]);
  expect(describeKeyUrls(judgeKeyUrls(urls, undefined))).toBe('could not tell');
  expect([found(''), found('User-agent: *\nDisallow: /')].map((outcome) => defaultKeyUrls(outcome).length)).toEqual([
    1, 0,
  ]);
});

test('trouble sorts first on the board', () => {
  const home = defaultKeyUrls(found(''));
  const row = (name, robots, events = [], unseenChangeAt = 0) =>
    siteRow(
      { origin: `https://${name}.example`, unseenChangeAt },
      undefined,
      events,
      fileFacts({ outcome: found(robots), status: fileStatus({ outcome: found(robots) }), lastSeen: 5 }, home),
    );
  const rows = [
    row('a', ''),
    row('b', '', [], 3),
    row('c', '', [{ kind: 'outage', at: 1, status: 'failing', cause: 503 }]),
    row('d', 'User-agent: *\nDisallow: /'),
  ];
  expect(rows.sort(troubleFirst).map(({ state }) => state)).toEqual(['key-urls-fail', 'outage', 'changed', 'fine']);

  const change = (at, facts) => ({
    kind: 'change',
    at,
    closedTo: [],
    openedTo: [],
    keyUrls: { blocked: 0, allowed: 0 },
    blockedFor: [],
    allowedFor: [],
    statements: ['sitemap'],
    certainty: 'proved',
    ...facts,
  });
  expect(describeRow(row('e', '', [change(1, { closedTo: ['Bingbot'] }), change(2)], 1))).toBe(
    'Bingbot is now blocked everywhere',
  );
  expect(row('f', '', [{ kind: 'outage', at: 1, endedAt: 2, status: 'withheld', cause: 403 }], 1).state).toBe(
    'was-down',
  );
  expect(row('g', '<!doctype html><html>')).toMatchObject({ state: 'no-file', facts: { keyUrls: ['holds'] } });
});

test.each([
  ['https://a.example', ['http://a.example', 'https://www.a.example', 'http://www.a.example']],
  ['http://www.a.example:81', ['https://www.a.example:81', 'http://a.example:81', 'https://a.example:81']],
  ['http://127.0.0.1', ['https://127.0.0.1']],
])('the variants of %s', (origin, variants) => {
  expect(hostVariants(origin)).toEqual(variants);
});
