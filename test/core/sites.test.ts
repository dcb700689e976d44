import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botAccess } from '../../src/core/compare/bot-access';
import { hostVariants } from '../../src/core/urls/host-variants';
import { describeAccess } from '../../src/core/watch/file-facts';
import { describeKeyUrls } from '../../src/core/watch/key-url-results';
import { defaultKeyUrls, judgeKeyUrls, withKeyUrls } from '../../src/core/watch/key-urls';
import { readPastedSites } from '../../src/core/watch/pasted-sites';
import { found, runs } from './support';

test.each([
  'a.example\nwww.b.example',
  'Domain\r\n\r\nA.EXAMPLE.\r\n"https://www.b.example/robots.txt"\r\n',
  'a.example, www.b.example; a.example',
  'Client\tSite\tContact\nAcme\thttps://a.example/\tjo@mail.example\nB (old)\twww.b.example\t',
  '1. a.example\n- <https://www.b.example>',
  'a.example\twww.b.example',
  'sc-domain:a.example\nhttps://www.b.example/',
  'J.Smith\na.example\nDr.Martens\nwww.b.example',
  'Dr.Martens\ta.example\tj.smith\nBooking.com\twww.b.example\tm.jones',
  'Client,Website,Rival\n"Dr.Martens, Ltd",a.example,c.example\nB,www.b.example,d.example',
  'Owner;Domain\nj.smith;a.example\n\nm.jones;www.b.example',
  'Site\tNotes\na.example\t"moved from\nold.example"\nwww.b.example\t',
  '"Acme\ta.example\nB\twww.b.example',
])('pasted sites: %j', (text) => {
  expect(readPastedSites(text).origins).toEqual(['https://a.example', 'https://www.b.example']);
});

test.each([
  'Client\tSite\nAcme\ta.example\nZoo\tsoon',
  'Sites of our clients, 2027\t\n\t\nCLIENT\tsite\nAcme\ta.example\nZoo\tsoon',
  'Client\tStaging site\tLive site\nAcme\tstage.a.example\ta.example\nZoo\tstage.z.example\tsoon',
  'sep=;\nClient;Site\nAcme;a.example\nZoo;soon',
  'Client,Site,Notes\nAcme,a.example,new; big\nZoo,soon,',
])('a sheet’s clients become labels, and its header is not left over: %j', (text) => {
  expect(readPastedSites(text)).toEqual({
    origins: ['https://a.example'],
    labels: new Map([['https://a.example', 'Acme']]),
    skipped: ['soon'],
  });
});

test('whatever stands beside a sheet’s column of sites, that column is taken', () => {
  const other = fc.constantFrom('', 'J.Smith', 'j.smith', 'jo@mail.example', 'v1.2', 'Acme Ltd', 'see rival.example');
  const sheet = fc.tuple(
    fc.array(fc.tuple(other, other), { minLength: 1 }),
    fc.nat(2),
    fc.constantFrom('\t', ',', ';'),
  );
  fc.assert(
    fc.property(sheet, ([others, column, delimiter]) => {
      const rows = [['Name', 'Notes'], ...others].map((cells, at) =>
        cells.toSpliced(column, 0, at ? `s${at}.shop` : 'Site'),
      );
      const { origins } = readPastedSites(rows.map((cells) => cells.join(delimiter)).join('\r\n'));
      expect(origins).toEqual(others.map((_, at) => `https://s${at + 1}.shop`));
    }),
    runs(100),
  );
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
  expect([describeKeyUrls(judged), judged[2].failures.map(({ bot }) => bot)]).toEqual([
    '1 with an issue, 2 OK',
    ['Bingbot'],
  ]);
  expect(describeKeyUrls(judgeKeyUrls(urls, undefined))).toBe('unknown');
  expect([found(''), found('User-agent: *\nDisallow: /')].map((outcome) => defaultKeyUrls(outcome).length)).toEqual([
    1, 0,
  ]);
});

test.each([
  ['', ['All allowed']],
  [
    'User-agent: CCBot\nUser-agent: Bytespider\nUser-agent: GPTBot\nDisallow: /\nUser-agent: ClaudeBot\nDisallow: /a',
    ['Blocked: GPTBot, CCBot and 1 more', 'Partly blocked: ClaudeBot'],
  ],
])('the AI column names the bots that %j holds back', (file, lines) => {
  expect(describeAccess(botAccess({ outcome: found(file) }), 2)).toEqual(lines);
});

test.each([
  ['https://a.example', ['http://a.example', 'https://www.a.example', 'http://www.a.example']],
  ['http://www.a.example:81', ['https://www.a.example:81', 'http://a.example:81', 'https://a.example:81']],
  ['http://127.0.0.1', ['https://127.0.0.1']],
])('the variants of %s', (origin, variants) => {
  expect(hostVariants(origin)).toEqual(variants);
});
