import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { dayAt, dayOf, formatDay, NO_DAY, timeReader } from '../../src/core/import/logs/days';
import { detectLog } from '../../src/core/import/logs/detect-log';
import { HitPairs } from '../../src/core/import/logs/hit-counts';
import { LINE_READERS } from '../../src/core/import/logs/line-readers';
import { eachKindOn } from '../../src/core/import/logs/log';
import { logReader } from '../../src/core/import/logs/read-log';
import { readFile } from '../../src/core/import/read-file';
import { packContent } from '../../src/core/import/source';
import { countOnce } from '../../src/core/logs/overlaps';
import { tar } from '../harness/packed-files';
import { readContent } from './list-support';
import { ORIGIN, runs, unhurried } from './support';

const GOOGLE = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const FROG = 'Screaming Frog SEO Spider/21.0';
const VISITOR = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0';
const ISO = '2026-12-14T10:00:00.1Z';
const CLF = '14/Dec/2026:10:00:00 +0000';
const EPOCH = Date.parse(ISO);
const HITS = [
  { ip: '192.0.2.7', path: '/a', query: 'x=1', status: 403, ua: GOOGLE },
  { ip: '203.0.113.9', path: '/visitor-secret', query: '', status: 200, ua: VISITOR },
  { ip: '192.0.2.8', path: '/caf%C3%A9', query: '', status: 503, ua: FROG },
].map((hit, id) => ({ ...hit, id: `r${id}`, target: hit.query ? `${hit.path}?${hit.query}` : hit.path }));
const WANTED = [
  `${ORIGIN}/a?x=1 Googlebot 2026-12-14 403 1`,
  `${ORIGIN}/caf%C3%A9 Screaming Frog SEO Spider 2026-12-14 503 1`,
];

const lines = (write) => HITS.map(write).join('\n');
const json = (write) => lines((hit) => JSON.stringify(write(hit)));
const twice = (text) => text.replaceAll('%', '%25');
const combined = (h) => `${h.ip} - - [${CLF}] "GET ${h.target} HTTP/1.1" ${h.status} 512 "-" "${h.ua}"`;
const pairs = (h) =>
  `ts=${ISO} method=GET path="${h.target}" status=${h.status} client=${h.ip} ua=${JSON.stringify(h.ua)}`;
const ltsv = (h) =>
  `time:[${CLF}]\thost:${h.ip}\treq:GET ${h.target} HTTP/1.1\tstatus:${h.status}\tsize:512\tua:${h.ua}`;
const docker = (line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout', time: ISO });
const cloud = HITS.map((h) => ({
  httpRequest: {
    requestUrl: ORIGIN + h.target,
    status: h.status,
    userAgent: h.ua,
    remoteIp: h.ip,
    serverIp: '198.51.100.1',
  },
  note: 'a "quoted" } brace',
  timestamp: ISO,
}));
const ROWS = [
  ['Wann', 'Wer', 'Seite', 'Antwort', 'Kennung'],
  ...HITS.map((h) => [ISO, h.ip, h.target, h.status, h.ua]),
];

function countsOf(log) {
  const counts = [];
  for (const [place, url] of log.list.urls.entries())
    eachKindOn(log, place, ({ bot, day, status }, hits) =>
      counts.push(`${url} ${bot} ${formatDay(day)} ${status} ${hits}`),
    );
  return counts;
}

const FORMATS = {
  'columns between tildes': lines((h) => [ISO, h.status, h.ua, h.target, h.ip].join('~')),
  'columns between carets': lines((h) => [ISO, h.status, h.ua, h.target, h.ip].join('^')),
  'AWS load balancer': lines(
    (h) =>
      `h2 ${ISO} app/lb/1 ${h.ip}:2817 10.0.0.1:80 0.001 0.1 0.0 ${h.status} 200 225 240 "GET ${ORIGIN}:443${h.target} HTTP/2.0" "${h.ua}" ECDHE-RSA TLSv1.2`,
  ),
  S3: lines(
    (h) =>
      `b659 bucket [${CLF}] ${h.ip} - EB35 WEBSITE.GET.OBJECT a "GET ${h.target} HTTP/1.1" ${h.status} - 368 368 10 9 "-" "${h.ua}"`,
  ),
  Gandi: lines((h) => `example.com ${combined(h).replace('] ', '] (0 s) ')}`),
  IONOS: lines((h) => `${combined(h).replace(' "-"', ' example.com "-"')} "-"`),
  Kinsta: lines(
    (h) =>
      `example.com ${h.ip} [${CLF}] GET "${h.target}" HTTP/2.0 ${h.status} "-" "${h.ua}" ${h.ip} "/index.php" - - 472`,
  ),
  Envoy: lines(
    (h) =>
      `[${ISO}] "GET ${h.target} HTTP/2" ${h.status} - 154 0 226 100 "${h.ip}" "${h.ua}" "${h.id}" "example.com" "tcp://10.0.2.1:80"`,
  ),
  HAProxy: lines(
    (h) =>
      `Dec 14 10:00:00 lb haproxy[14]: ${h.ip}:33317 [14/Dec/2026:10:00:00.655] in app/s1 10/0/30/69/109 ${h.status} 2750 - - ---- 1/1/1/1/0 0/0 {example.com|${h.ua}} "GET ${h.target} HTTP/1.1"`,
  ),
  Bunny: lines(
    (h) =>
      `MISS|${h.status}|${EPOCH}|1284|123|${h.ip}|https://referrer.example|${ORIGIN}${h.target}|DE|${h.ua}|${h.id}|DE`,
  ),
  'CloudFront, W3C': `#Version: 1.0\n#Fields: date time x-edge-location c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n${lines(
    (h) =>
      [
        '2026-12-14',
        '10:00:00',
        'FRA2',
        h.ip,
        'd1.cloudfront.net',
        twice(h.path),
        h.status,
        h.ua.replaceAll(' ', '%2520'),
        h.query || '-',
        'example.com',
      ].join('\t'),
  )}`,
  'CloudFront, JSON': json((h) => ({
    date: '2026-12-14',
    time: '10:00:00',
    'x-edge-location': 'FRA2',
    'c-ip': h.ip,
    'cs-uri-stem': twice(h.path),
    'cs-uri-query': h.query || '-',
    'sc-status': `${h.status}`,
    'cs(User-Agent)': h.ua.replaceAll(' ', '%20'),
  })),
  Akamai: json((h) => ({
    reqTimeSec: `${EPOCH / 1000}`,
    cliIP: h.ip,
    reqHost: 'example.com',
    reqPath: h.path.slice(1),
    queryStr: h.query || '-',
    statusCode: `${h.status}`,
    UA: encodeURIComponent(h.ua),
  })),
  'Vercel drain': json((h) => ({
    timestamp: EPOCH,
    path: '/blog/[slug]',
    host: 'shop-abc.vercel.app',
    statusCode: -1,
    proxy: { path: h.target, host: 'example.com', userAgent: [h.ua], statusCode: h.status, clientIp: h.ip },
  })),
  'Vercel CSV': Papa.unparse(
    [-1, 0, -1].flatMap((status) =>
      HITS.map((h) => ({
        TimeUTC: '2026-12-14 10:00:00',
        requestPath: `example.com${h.path}`,
        requestQueryString: h.query,
        responseStatusCode: status || h.status,
        requestId: h.id,
        requestUserAgent: h.ua,
        message: 'two lines,\n{ and a "quote" }',
      })),
    ),
  ),
  'nginx JSON': json((h) => ({
    time_local: CLF,
    remote_addr: h.ip,
    uri: '/index.php',
    args: 'q=rewritten',
    request: `GET ${h.target} HTTP/1.1`,
    status: h.status,
    http_user_agent: h.ua,
  })),
  'JSON with names of its own': json((h) => ({ t: ISO, von: h.ip, ziel: h.target, code: h.status, wer: h.ua })),
  'JSON behind syslog': json((h) => ({ t: ISO, ip: h.ip, url: h.target, status: h.status, ua: h.ua })).replace(
    /^/gm,
    '<134>cache-fra log[1]: ',
  ),
  'a JSON array on one line': JSON.stringify(cloud),
  'a JSON array on many': JSON.stringify(cloud, null, 2),
  tabs: lines((h) => [ISO, h.ip, 'GET', h.target, h.status, h.ua].join('\t')),
  'spaces, with a bare user agent': lines((h) =>
    [ISO, h.ip, 'GET', h.target, h.status, h.ua.startsWith('M') ? h.ua : `"${h.ua}"`].join(' '),
  )
    .split('\n')
    .slice(0, 2)
    .concat(combined(HITS[2]))
    .join('\n'),
  'CSV with decimal statuses': Papa.unparse(ROWS).replace(/,(\d{3}),/g, ',$1.0,'),
  'tabs under a header, with a stray quote': ROWS.map((row) => `${row.join('\t')}\t"note`).join('\n'),
  'CSV in German, under a title': `Zugriffe\n\n${Papa.unparse(ROWS, { delimiter: ';' })}`,
  pairs: lines(pairs),
  'pairs without quotes, behind syslog': lines(
    (h) => `${ISO} web[1]: agent=${h.ua} uri=${h.target} code=${h.status} from=${h.ip}`,
  ),
  'pairs with commas': lines((h) => `time="${CLF}", ip=${h.ip}, url=${h.target}, status=${h.status}, ua="${h.ua}"`),
  'the combined format with pairs after it': lines((h) => `${combined(h)} rt=0.1 ua="10.0.0.1:80" us="200"`),
  LTSV: lines(ltsv),
  Docker: lines((h) => docker(combined(h))),
  'Docker around JSON without a time': lines((h) =>
    docker(JSON.stringify({ ip: h.ip, url: h.target, status: h.status, ua: h.ua })),
  ),
  'Docker around pairs': lines((h) => docker(pairs(h))),
  'Docker around LTSV': lines((h) => docker(ltsv(h))),
  'a line in a JSON array': JSON.stringify(HITS.map((h) => ({ host: 'node1.example.net', textPayload: combined(h) }))),
  'a line in a CSV': Papa.unparse(HITS.map((h) => ({ timestamp: EPOCH, message: combined(h) }))),
  'a line in a pair': lines((h) => `level=info msg=${JSON.stringify(combined(h))}`),
  'formats that were joined': [combined(HITS[0]), JSON.stringify(cloud[1]), JSON.stringify(cloud[2])].join('\n'),
};

test.each([
  ...Object.entries(FORMATS),
  ['a workbook', writeWorkbook(ROWS).toBuffer()],
  ['a .tar.gz', tar({ 'a.log': combined(HITS[0]), 'b.json': JSON.stringify(cloud.slice(1)) }).then(gzipSync)],
])('%s', async (name, file) => {
  const content = await readContent(await file);
  expect([countsOf(content.log), content.log.visitorHits, content.log.unread]).toEqual([WANTED, 1, 0]);
  if (name !== 'formats that were joined')
    expect(content.preview.rows.map(({ address }) => address)).toContain(name === 'Vercel CSV' ? '' : '192.0.2.7');
  expect(await packContent(content).text()).not.toMatch(/192\.0\.2|203\.0|visitor-secret|Linux/);
});

test('every format gives the same, wherever its text is cut', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(FORMATS)),
      fc.integer({ min: 1, max: 200 }),
      async (file, size) => {
        const text = file.replaceAll('\r', '');
        const reader = logReader(ORIGIN);
        await reader.read(detectLog(text, ORIGIN), text, text.match(new RegExp(`[^]{1,${size}}`, 'g')));
        expect(countsOf(reader.finish().log)).toEqual(WANTED);
      },
    ),
    runs(150),
  );
});

test('a spaced line is cut the same way, whatever line came before it', () => {
  const cell = fc.constantFrom(
    'a',
    '',
    '"b c"',
    '"\\""',
    '"d\\\\"',
    '"',
    '[e f]',
    '[',
    'g]',
    '{h|i}',
    'Mozilla/5',
    'j"',
  );
  const line = fc.array(cell, { minLength: 2, maxLength: 3 }).map((cells) => cells.join(' '));
  const cellsOf = (row) => row?.keys().map((key) => [key, row.cell(key)]);
  fc.assert(
    fc.property(fc.array(line, { minLength: 30 }), (texts) => {
      const read = LINE_READERS.spaces();
      const repeated = texts.flatMap((text) => [text, text]);
      expect(repeated.map((text) => cellsOf(read(text)))).toEqual(
        repeated.map((text) => cellsOf(LINE_READERS.spaces()(text))),
      );
    }),
    runs(100),
  );
});

test('hits are counted by URL and kind, however many are gathered at a time', () => {
  const counts = new HitPairs();
  const hits = 600_000;
  for (let at = 0; at < hits; at++) counts.add(at % 2, at % 3);
  expect([counts.hasAtLeast(6), counts.hasAtLeast(7)]).toEqual([true, false]);
  expect(counts.result()).toEqual(Array(2).fill([0, hits / 6, 1, hits / 6, 2, hits / 6]));
});

test.each(['\r\n', '\r'])('lines may end in %j', async (end) => {
  for (const write of [combined, pairs, ltsv])
    expect(countsOf((await readContent(HITS.map(write).join(end))).log)).toEqual(WANTED);
});

test('labelled cells are read in any order, whatever a visitor sends', async () => {
  const noise = fc.array(fc.constantFrom(' ', '"', '\\', '=', ':', ',', 'é', ' status=500', ' path=/x', '{"'));
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 });
  const styles = fc.constantFrom(
    (cells) => cells.map(([label, cell]) => `${label}=${JSON.stringify(cell)}`).join(' '),
    (cells) => cells.map((cell) => cell.join(':')).join('\t'),
  );
  await fc.assert(
    fc.asyncProperty(noise, order, styles, fc.boolean(), async (sent, places, write, isWrapped) => {
      const text = lines((h) => {
        const cells = { time: ISO, ip: h.ip, path: h.target, status: `${h.status}`, ua: h.ua, note: sent.join('') };
        const line = write(places.map((at) => Object.entries(cells)[at]));
        return isWrapped ? docker(line) : line;
      });
      expect(countsOf((await readContent(text)).log)).toEqual(WANTED);
    }),
    runs(150),
  );
});

test('no log is saved with an address, or as URLs that it never asked for', async () => {
  const fields = (h) => ({ time: CLF, host: h.ip, path: h.target, status: h.status, size: 512, ua: h.ua });
  const names = fc.shuffledSubarray(Object.keys(fields(HITS[0])), { minLength: 2 });
  const marks = fc.constantFrom(undefined, ':', '=', ': ');
  const separators = fc.constantFrom(' ', '\t', ',', '|', ' | ', ';');
  const asked = HITS.map((h) => ORIGIN + h.target);
  await fc.assert(
    fc.asyncProperty(names, marks, separators, async (kept, mark, separator) => {
      const text = lines((h) => kept.map((name) => (mark ? name + mark : '') + fields(h)[name]).join(separator));
      const content = await readContent(text).catch(() => undefined);
      if (!content) return;
      const { urls } = content.log?.list ?? content.table.list;
      expect(`${await packContent(content).text()} ${urls}`).not.toMatch(/192\.0\.2|203\.0/);
      // Without a time, a path and what follows it could as well be a URL with a space.
      if (kept.includes('time')) expect(urls.filter((url) => !asked.includes(url))).toEqual([]);
    }),
    runs(300),
  );
});

test('a container’s other messages are no hits, and a client’s name is no host', async () => {
  const error = `2026/12/14 10:00:00 [error] 7#7: *1 open() "/srv/a" failed, client: 192.0.2.7, request: "GET /a HTTP/1.1", host: "example.com"`;
  const start = Array(20).fill('/docker-entrypoint.sh: Configuration complete; ready for start up');
  const { log } = await readContent([...start, error, ...HITS.map(combined)].map(docker).join('\n'));
  expect([countsOf(log), log.visitorHits, log.unread]).toEqual([WANTED, 1, 21]);
  expect(countsOf((await readContent(lines((h) => ltsv({ ...h, ip: 'dsl-7.isp.example' })))).log)).toEqual(WANTED);
});

test.each([3, 20, 150])('Vercel’s CSV is a log where only every %ith row has a status', async (every) => {
  const rows = Array.from({ length: 300 }, (_, at) => ({
    TimeUTC: '2026-12-14 10:00:00',
    requestPath: 'example.com/a',
    responseStatusCode: (at + 1) % every ? -1 : 403,
    requestId: `r${Math.floor(at / every)}`,
    requestUserAgent: GOOGLE,
    durationMs: 200,
  }));
  const { log } = await readContent(Papa.unparse(rows));
  expect(countsOf(log)).toEqual([`${ORIGIN}/a Googlebot 2026-12-14 403 ${300 / every}`]);
});

test('Vercel’s CSV is still a log after a spreadsheet has had it', async () => {
  const row = (status) => `46370.42,example.com/a,${status},r1,${GOOGLE}`;
  const header = 'TIME UTC,Request Path,Response Status Code,REQUEST ID,Request User Agent';
  const { log } = await readContent([header, ...['−1', '(1)', 'n/a', -1, 403].map(row)].join('\n'));
  expect(countsOf(log)).toEqual([`${ORIGIN}/a Googlebot 2026-12-14 403 1`]);
});

test.each([
  ['a crawler’s export', `Address,Status Code,Crawl Timestamp,Title\n${ORIGIN}/a,200,${ISO},The best robot vacuum`],
  ['an export with servers’ addresses', `URL,IP,Status,Title\n${ORIGIN}/a,192.0.2.7,200,The best robot vacuum`],
  ['a list', `${ORIGIN}/googlebot 200\n/a 404`],
])('%s is no log', async (_name, file) => {
  expect((await readContent(file)).kind).toBe('table');
});

test('the client comes before a private proxy, and a correction overrules any field', async () => {
  const behind = (proxy) => new Blob([lines((h) => `${combined({ ...h, ip: proxy })} "${h.ip}, 10.0.0.2"`)]);
  const read = (file, corrections) => readFile(file, ORIGIN, {}, unhurried, { corrections });
  expect((await read(behind('10.0.0.1'))).preview.rows[0].address).toBe('192.0.2.7');
  const { preview } = await read(behind('198.51.100.1'));
  const corrections = { [preview.format]: { address: preview.columns.at(-1).key, status: '' } };
  const corrected = await read(behind('198.51.100.1'), corrections);
  expect([preview.rows[0], corrected.preview.rows[0]]).toMatchObject([
    { address: '198.51.100.1', status: '403' },
    { address: '192.0.2.7', status: '' },
  ]);
  expect(countsOf((await read(new Blob([FORMATS.S3]), corrections)).log)).toEqual(WANTED);
});

test.each(['request', 'query'])('addresses cannot be chosen as the %s', async (field) => {
  const corrections = { pairs: { [field]: 'client' } };
  const { log } = await readFile(new Blob([FORMATS.pairs]), ORIGIN, {}, unhurried, { corrections });
  expect(countsOf(log)).toEqual(WANTED);
});

test('a log past a limit gives what came before it', async () => {
  const onHost = (at) => `h${at}.example.com ${combined(HITS[0])}`;
  const { log } = await readContent(Array.from({ length: 1200 }, (_, at) => onHost(at)).join('\n'));
  expect([log.botHits, log.list.urls.length, log.stopped]).toEqual([
    1000,
    1000,
    expect.stringContaining('1,000 hosts'),
  ]);
});

test('the same log is known, however it is packed', async () => {
  const text = lines(combined);
  const [plain, packed, other] = await Promise.all(
    [text, gzipSync(text), text.replace('503', '500')].map((file) => readContent(file)),
  );
  expect([packed, other].map(({ log }) => log.fingerprint === plain.log.fingerprint)).toEqual([true, false]);
  const { log } = await readContent(await tar({ 'a.log': text, 'a.log.gz': gzipSync(text) }));
  expect(countsOf(countOnce([log]).logs[0])).toEqual(WANTED);
});

test.each([
  ['02/Dec/2026:00:30:00 +0100', '2026-12-01'],
  ['2026-12-02T23:30:00-02:00', '2026-12-03'],
  ['2026/12/02 10:00:00', '2026-12-02'],
  ['2.12.2026 10:00', '2026-12-02'],
  ['Dec 2, 2026 @ 10:00:00.000', '2026-12-02'],
  ['Wed, 02 Dec 2026 10:00:00 GMT', '2026-12-02'],
  ['1796205600123456789', '2026-12-02'],
  ['01/02/2026 10:00', undefined],
  ['10/0/30', undefined],
  ['1.2.3', undefined],
])('the day of %s is %s', (text, day) => {
  expect(dayOf(text)).toBe(day ? Date.parse(day) / 86_400_000 : NO_DAY);
});

test('any time in any zone has its day in UTC', () => {
  const readTime = timeReader(undefined);
  const readDay = (text) => dayAt(readTime(text));
  const times = fc.integer({ min: 1e9, max: 2.4e9 }).map((seconds) => seconds * 1000);
  fc.assert(
    fc.property(times, fc.integer({ min: -9, max: 9 }), (time, zone) => {
      const local = `${new Date(time + zone * 3_600_000).toISOString().slice(0, 19)}${zone < 0 ? '-' : '+'}0${Math.abs(zone)}:00`;
      const day = Math.floor(time / 86_400_000);
      expect([local, `${time}`, new Date(time).toUTCString()].map((text) => dayOf(text))).toEqual([day, day, day]);
      const inUtc = `${local.slice(0, 19)}+00:00`;
      expect([local, local, inUtc].map(readDay)).toEqual([day, day, dayOf(inUtc)]);
    }),
    runs(300),
  );
});
