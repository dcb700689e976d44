import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isControlToken } from '../../src/core/bots/lookup';
import { BOTS } from '../../src/core/bots/table';
import { botInUserAgent } from '../../src/core/bots/user-agents';
import { detectLog } from '../../src/core/import/logs/detect-log';
import { logReader } from '../../src/core/import/logs/read-log';
import { readFile } from '../../src/core/import/read-file';
import { packContent, unpackContent } from '../../src/core/import/source';
import { selectUrls } from '../../src/core/list/select-urls';
import { judged, readContent } from './list-support';
import { encode, found, joined, ORIGIN, runs, snapshotOf, unhurried } from './support';

const GOOGLE = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const GPT = 'Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)';
const VISITOR = 'Mozilla/5.0 (Windows NT 10.0) Chrome/140.0 Safari/537.36';
const IP = '203.0.113.9';
const HITS = [
  [GOOGLE, '/shop/a?size=9&sort=up', 200],
  [GOOGLE, '/shop/a?size=9&sort=up', 200],
  [GOOGLE, '/blog/b', 200],
  [GOOGLE, '/robots.txt', 503],
  [VISITOR, '/account/visitor-secret', 200],
  [GPT, '/blog/b', 200],
  [GPT, '/robots.txt', 200],
] as const;

const combined = (agent, target, status = 200, front = IP) =>
  `${front} - - [10/Oct/2026:13:55:36 +0200] "GET ${target} HTTP/1.1" ${status} 512 "-" "${agent}"`;
const lines = (write) => HITS.map((hit) => write(...hit)).join('\n');
const json = (write) => lines((...hit) => JSON.stringify(write(...hit)));
const pathAndQuery = (target, gap) => [...target.split('?'), '-'].slice(0, 2).join(gap);
const COMBINED = lines(combined);
const snapshots = new Map([
  [ORIGIN, snapshotOf(found('User-agent: *\nDisallow: /*?size=\nUser-agent: GPTBot\nDisallow: /blog/'))],
]);

test.each([
  ['combined', COMBINED],
  ['with a host in front', lines((...hit) => combined(...hit, `example.com:80 ${IP}`))],
  ['with forwarded addresses in front', lines((...hit) => combined(...hit, `${IP}, 10.0.0.1`))],
  ['with the server’s address in front', lines((...hit) => combined(...hit, `${IP}:443 ${IP}`))],
  [
    'with a client’s name, more fields and CRLF',
    lines((...hit) => `${combined(...hit, 'crawl.example.net')} "${IP}" 0.012\r`),
  ],
  ['JSON with a comma after each line', lines((ua, uri, status) => `${JSON.stringify({ ua, uri, status })},`)],
  ['gzipped', gzipSync(COMBINED)],
  ['zipped', zipSync({ 'access.log': encode(COMBINED) })],
  [
    'rotated, in a zip',
    zipSync({
      'logs/access_log': encode(COMBINED.split('\n')[0]),
      'logs/access.log-20260101': encode(COMBINED.split('\n')[1].replace(':36', ':37')),
      'logs/access.log.2.gz': gzipSync(COMBINED.split('\n').slice(2).join('\n')),
      'logs/error.log': encode('2026/01/01 00:00:00 [error] 7#7: no such file'),
    }),
  ],
  [
    'IIS',
    `#Software: IIS\n#Fields: date c-ip cs-uri-stem cs-uri-query cs(User-Agent) sc-status\n${lines((agent, target, status) => `2026-10-10 ${IP} ${pathAndQuery(target, ' ')} ${agent.replaceAll(' ', '+')} ${status}`)}`,
  ],
  [
    'CloudFront',
    `#Version: 1.0\n#Fields: c-ip cs(Host) cs-uri-stem cs-uri-query sc-status cs(User-Agent) x-host-header\n${lines((agent, target, status) => [IP, 'd1.cloudfront.net', pathAndQuery(target, '\t'), status, agent.replaceAll(' ', '%20'), 'example.com'].join('\t'))}`,
  ],
  [
    'nginx JSON',
    json((agent, target, status) => ({
      remote_addr: IP,
      request: `GET ${target} HTTP/2.0`,
      status: `${status}`,
      http_user_agent: agent,
    })),
  ],
  [
    'Caddy',
    json((agent, uri, status) => ({
      request: { remote_ip: IP, host: 'example.com', uri, headers: { 'User-Agent': [agent] } },
      status,
    })),
  ],
  [
    'Cloudflare',
    json((agent, target, status) => ({
      ClientIP: IP,
      ClientRequestHost: 'example.com',
      ClientRequestURI: target,
      EdgeResponseStatus: status,
      ClientRequestUserAgent: agent,
    })),
  ],
  [
    'Google Cloud',
    json((userAgent, target, status) => ({
      httpRequest: { remoteIp: IP, requestUrl: ORIGIN + target, status, userAgent },
    })),
  ],
])('%s', async (_name, file) => {
  const content = await readContent(file);
  expect(content.log).toMatchObject({ botHits: 6, visitorHits: 1, unread: 0 });
  const packed = packContent(content);
  expect(await packed.text()).not.toMatch(/203\.0|visitor-secret|Windows/);
  const { logs } = await judged([await unpackContent('log', packed)], snapshots);
  expect(logs.bots).toMatchObject([
    { name: 'Googlebot', hits: 4, blocked: 2, robotsFetches: [{ status: 503, hits: 1 }] },
    { name: 'GPTBot', hits: 2, blocked: 1, robotsFetches: [{ status: 200, hits: 1 }] },
  ]);
  expect(logs.all.folders.map(Object.values)).toEqual([
    [`${ORIGIN}/shop/`, 2, 2],
    [`${ORIGIN}/blog/`, 2, 1],
    [`${ORIGIN}/`, 2, 0],
  ]);
  expect(logs.all.parameters.map(Object.values)).toEqual([
    ['size', 2, 2],
    ['sort', 2, 2],
  ]);
});

test('each bot is weighed by its own hits, over all logs', async () => {
  const { summaries, logs, results } = await judged([COMBINED, combined(GPT, '/blog/c')], snapshots, {
    bots: ['Googlebot', 'GPTBot'],
  });
  expect(summaries.map(({ states, all }) => [states.blocked.weight, all.weight])).toEqual([
    [2, 4],
    [2, 3],
  ]);
  expect([logs.all.hits, selectUrls(results, { crawledBy: 'GPTBot' }).indexes.length]).toEqual([7, 3]);
});

test('hits on a host whose file was not seen are not called allowed', async () => {
  const { logs } = await judged([COMBINED], new Map([[ORIGIN, snapshotOf({ kind: 'missing', status: 403 })]]));
  expect(logs.all).toMatchObject({ hits: 6, blocked: 0, unjudged: 6 });
});

test('odd lines: escaped bytes, two slashes, another host, and what is no request', async () => {
  const odd = [
    combined(GOOGLE, '/caf\\xc3\\xa9'),
    combined(GOOGLE, '//a.example/x'),
    combined(GOOGLE, '/x', 200, `cdn.example.com:443 ${IP}`),
    combined(GOOGLE, '*'),
    'noise',
  ];
  const { log } = await readContent(odd.join('\n'));
  expect([log.list.urls, log.unread]).toEqual([
    [`${ORIGIN}/caf%C3%A9`, `${ORIGIN}//a.example/x`, 'https://cdn.example.com/x'],
    2,
  ]);
  expect(log.list.hosts[1].initiator).toBe(ORIGIN);
});

test('a log without user agents, or without a site, is refused with the cause', async () => {
  await expect(readContent(COMBINED.replace(/ "-" .*/g, ''))).rejects.toThrow('no user agents');
  await expect(readFile(new Blob([COMBINED]), undefined, {}, unhurried)).rejects.toThrow('Enter its site');
});

test.each([
  [VISITOR, undefined],
  ['Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/120', undefined],
  ['Googlebot-Image/1.0', 'Googlebot-Image'],
  ['Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)', 'Bingbot'],
  ['Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)', 'adidxbot'],
  ['Mozilla/5.0 (compatible; Yahoo! Slurp)', 'Slurp'],
  ['Mozilla/5.0 (compatible; YandexFavicons/1.0; +http://yandex.com/bots)', 'YandexFavicons'],
  ['Mozilla/5.0 (Linux; Android 13) Chrome/120 YandexSearch/7.52 Mobile', undefined],
  ['Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)', 'Sogou web spider'],
  ['Mozilla/5.0 (Windows NT 6.1) Chrome/50.0 Safari/537.36; 360Spider', '360Spider'],
  ['NewsReader/1.2 (Linux; https://reader.example) like Googlebot', undefined],
  ['Feeds/1.0 (+http://feeds.example/fetcher.html; 3 subscribers; like FeedFetcher-Google)', undefined],
  ['Mozilla/5.0 (compatible with Googlebot; MoodBot/1.0)', 'MoodBot'],
  ['Reader/2 (not bingbot; Googlebot-like)', undefined],
  ['Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Googlebot/2.1) Chrome/140.0', 'Googlebot'],
  ['Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) (KHTML, like Gecko) (Applebot/0.1)', 'Applebot'],
  ['Mozilla/5.0 (compatible; DuckDuckBot-Https/1.1; https://duckduckgo.com/duckduckbot)', 'DuckDuckBot'],
  ['Mozilla/5.0 (compatible; Googlebot-Mobile/2.1)', 'Googlebot'],
  ['Mozilla/5.0 (compatible; Baiduspider-render/2.0)', 'Baiduspider'],
  ['TelegramBot (like TwitterBot)', 'TelegramBot'],
  ['Reader/1.0 (+https://example.com/like-googlebot)', undefined],
  ['Mozilla/5.0 (compatible; PetalBot;+https://example.com/site/petalbot)', 'PetalBot'],
])('%s is %s', (userAgent, bot) => {
  expect(botInUserAgent(userAgent)).toBe(bot);
});

test('every bot that fetches is known by its name', () => {
  const names = BOTS.filter((bot) => !isControlToken(bot)).map(({ name }) => name);
  expect(names.map((name) => botInUserAgent(`Mozilla/5.0 (compatible; ${name.toUpperCase()}/1.0)`))).toEqual(names);
});

test('every line is counted once, however the log is cut up', async () => {
  const line = fc.oneof(
    fc
      .tuple(fc.constantFrom(GOOGLE, GPT, VISITOR), joined(['/', 'é', '?', '\\"', 'a', '%', ' '], 5))
      .map((hit) => combined(...hit)),
    joined(['{', '}', '"url"', ':', '[', 'null', ' '], 6).map((noise) => `${noise}x`),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 90 }), async (more, size) => {
      const first = combined(GOOGLE, '/');
      const text = [first, ...more].join('\r\n');
      const [cut, whole] = await Promise.all(
        [size, text.length].map(async (each) => {
          const reader = logReader(ORIGIN);
          await reader.read(detectLog(first), first, text.match(new RegExp(`[^]{1,${each}}`, 'g')));
          return reader.finish().log;
        }),
      );
      expect({ ...cut, list: cut.list.urls }).toEqual({ ...whole, list: whole.list.urls });
      expect(cut.botHits + cut.visitorHits + cut.unread).toBe(more.length + 1);
    }),
    runs(200),
  );
});
