import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { whyNoSitemap } from '../../src/core/import/sitemaps/named-sitemaps';
import { readSitemaps } from '../../src/core/import/sitemaps/read-sitemaps';
import { contentTable, packContent, unpackContent } from '../../src/core/import/source';
import { withByteFlipped } from '../harness/packed-files';
import { judged } from './list-support';
import { found, joined, ORIGIN, runs, snapshotOf, unhurried } from './support';

const A = `${ORIGIN}/a`;
const B = `${ORIGIN}/b?x=1&y=2`;
const XMLNS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';
const urlset = (...urls) =>
  `<?xml version="1.0"?><urlset ${XMLNS}>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
const index = (...names) =>
  `<sitemapindex ${XMLNS}>${names.map((name) => `<sitemap><loc>${ORIGIN}/${name}</loc></sitemap>`).join('')}</sitemapindex>`;

function streamOf(content, size) {
  const bytes = Buffer.from(content);
  return ReadableStream.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size)),
  );
}

function read(files, { size = 65_536, control = unhurried, beforeOpen = () => {} } = {}) {
  async function open({ url }) {
    await beforeOpen();
    const content = files[url.slice(ORIGIN.length + 1)];
    return content === undefined
      ? { status: 404, problem: 'status' }
      : { status: 200, servedBy: ORIGIN, body: streamOf(content, size) };
  }
  return readSitemaps([{ url: `${ORIGIN}/root`, initiator: ORIGIN }], open, control);
}

test.each([
  ['a urlset', urlset(A, B.replace('&', '&amp;'))],
  ['a stray &', urlset(A, B)],
  ['CDATA, spaces and a byte order mark', `\ufeff\n${urlset(`\n ${A}\n`, `<![CDATA[${B}]]>`)}`],
  [
    'images and hreflang',
    `<urlset><url><image:image><image:loc>${A}.png</image:loc></image:image><xhtml:link href="${A}/de"/><loc>${A}</loc></url><url><loc>${B}</loc><image><loc>${A}.jpg</loc></image></url></urlset>`,
  ],
  ['a prefix', `<s:urlset><s:url><s:loc>${A}</s:loc></s:url><s:url><s:loc>${B}</s:loc></s:url></s:urlset>`],
  ['text', `${A}\r\n\r\n${B}`],
  [
    'RSS',
    `<rss><channel><link>${ORIGIN}/</link><item><link>${A}</link></item><item><link>${B}</link></item></channel></rss>`,
  ],
  [
    'Atom',
    `<feed><link href="${ORIGIN}/"/><entry><link rel="edit" href="${A}/edit"/><link href="${A}"/></entry><entry><link rel="alternate" href="${B}"/></entry></feed>`,
  ],
  ['gzip', gzipSync(urlset(A, B))],
  ['gzip with bytes after its end', Buffer.concat([gzipSync(urlset(A, B)), Buffer.from('<!-- cached -->')])],
  ['gzip with a line break after its end', Buffer.concat([gzipSync(urlset(A, B)), Buffer.from('\n')])],
  ['gzip in two members', Buffer.concat([gzipSync(`${A}\n`), gzipSync(B)])],
])('%s', async (_name, root) => {
  for (const size of [1, 7, 65_536]) {
    const { list, ...report } = await read({ root }, { size });
    expect([list.urls, report.files[0].problem]).toEqual([[A, B], undefined]);
  }
});

test.each([
  ['cut off', urlset(A, B).slice(0, -25), 'cut-off', [A]],
  ['gzip with a wrong checksum', withByteFlipped(gzipSync(urlset(A)), -6), 'gzip', [A]],
  ['cut-off gzip', gzipSync(urlset(A)).subarray(0, 20), 'gzip', []],
  ['HTML', '<!DOCTYPE html><html><body>Not found', 'web-page', []],
  ['other XML', '<error>Denied</error>', 'other-xml', []],
  ['empty', '\n', 'empty', []],
  ['prose', 'Not found', 'prose', []],
  ['an unclosed address', `<urlset><url><loc>${B}</url><url><loc>${A}</loc></url></urlset>`, 'unclosed-address', [A]],
  ['over 50 MB', gzipSync(`${A}\n${' \n'.repeat(27_000_000)}${B}`), 'too-large', [A]],
])('%s is named, and what came before still counts', async (_name, bad, problem, urls) => {
  const { list, ...report } = await read({ root: index('bad', 'good'), bad, good: urlset(`${ORIGIN}/good`) });
  expect(report.files[1].problem).toBe(problem);
  expect(list.urls.toSorted()).toEqual([...urls, `${ORIGIN}/good`]);
});

test.each([
  ['a sound file', urlset(A, B.replace('&', '&amp;'), `<![CDATA[${B}]]>`), []],
  ['a raw &', urlset(A, B), [['raw-ampersand', 1]]],
  ['a raw & in a title', urlset(A).replace('</url>', '<image:title>A & B</image:title></url>'), [['raw-ampersand', 1]]],
  ['another host', urlset(A, 'https://www.example.com/a', 'https://example.com:8443/'), [['other-host', 2]]],
  ['another scheme', urlset('http://example.com/a'), [['other-scheme', 1]]],
  ['a wrong namespace', urlset(A).replace('http://www.site', 'https://www.site'), [['wrong-namespace', 1]]],
  ['no namespace', urlset(A).replace(XMLNS, ''), [['no-namespace', 1]]],
  [
    'entries without an address',
    urlset(A, ' ').replace('<url>', '<url/><url><lastmod>2026</lastmod></url><url>'),
    [['no-address', 3]],
  ],
  [
    'an address without an entry',
    urlset(A).replace(/<\/?url>/g, ''),
    [
      ['loose-address', 1],
      ['no-entries', 1],
    ],
  ],
  [
    '<sitemap> in <urlset>',
    index('a').replaceAll('sitemapindex', 'urlset'),
    [
      ['sitemap-in-urlset', 1],
      ['no-entries', 1],
    ],
  ],
  [
    '<url> in <sitemapindex>',
    urlset(A).replaceAll('urlset', 'sitemapindex'),
    [
      ['url-in-index', 1],
      ['no-entries', 1],
    ],
  ],
  ['no entries', urlset(), [['no-entries', 1]]],
  ['a root that closes itself', `<urlset ${XMLNS}/>`, [['no-entries', 1]]],
])('the faults of %s', async (_name, root, faults) => {
  for (const size of [3, 65_536]) {
    const [file] = (await read({ root }, { size })).files;
    expect([file.problem, file.faults.map(({ kind, count }) => [kind, count])]).toEqual([undefined, faults]);
  }
});

test('a sitemap on another host may list the site whose robots.txt names it', async () => {
  const open = async () => ({ status: 200, servedBy: 'https://cdn.example', body: streamOf(urlset(A), 99) });
  const faultsWhen = async (initiator) =>
    (await readSitemaps([{ url: 'https://cdn.example/s.xml', initiator }], open, unhurried)).files[0].faults;
  expect([await faultsWhen(ORIGIN), await faultsWhen('https://cdn.example')]).toMatchObject([
    [],
    [{ kind: 'other-host' }],
  ]);
});

test('sitemap files and alternates are judged, and each URL knows its sitemaps, also once saved', async () => {
  const alternates = (...paths) =>
    paths.map((path) => `<xhtml:link rel="alternate" hreflang="de" href="${ORIGIN}${path}"/>`).join('');
  const sitemaps = await read({
    root: index('one', 'private/two'),
    one: urlset(A, `${ORIGIN}/private/a`).replace('<loc>', `${alternates('/private/a', '/private/de')}<loc>`),
    'private/two': urlset(A),
  });
  const saved = await unpackContent('sitemaps', packContent({ kind: 'sitemaps', sitemaps }));
  const totals = await judged([saved], new Map([[ORIGIN, snapshotOf(found('User-agent: *\nDisallow: /private/'))]]));
  expect(totals.blockedSitemaps).toMatchObject([[{ url: `${ORIGIN}/private/two` }]]);
  expect(totals.summaries[0].states.blocked.urls).toBe(2);
  const { list, columns } = contentTable(saved);
  const cellsOf = (url) => columns.map(({ cellAt }) => cellAt(list.indexOfUrl(url)).split(' ').sort().join(' '));
  expect([cellsOf(A), cellsOf(`${ORIGIN}/private/de`)]).toEqual([
    [`${ORIGIN}/one ${ORIGIN}/private/two`, ''],
    [`${ORIGIN}/one`, 'de'],
  ]);
});

test('a body that our own time limit ends is not blamed on the server', async () => {
  const body = new ReadableStream({ pull: (stream) => stream.error({ problem: 'time-limit' }) });
  const { files } = await readSitemaps(
    [{ url: A, initiator: ORIGIN }],
    async () => ({ status: 200, servedBy: ORIGIN, body }),
    unhurried,
  );
  expect(files[0].problem).toBe('time-limit');
});

test.each([
  [found(''), /names no sitemap/],
  [{ kind: 'missing', status: 404 }, /no robots.txt/],
  [{ kind: 'missing', status: 401 }, /cannot tell/],
  [{ kind: 'server-error', status: 503 }, /cannot tell/],
])('only a file that was seen names no sitemap: %#', (outcome, words) => {
  expect(whyNoSitemap(snapshotOf(outcome))).toMatch(words);
});

test('a loop is named, and each file and URL counts once', async () => {
  const { list, ...report } = await read({
    root: index('inner', 'pages'),
    inner: index('root', 'pages', 'gone'),
    pages: urlset(A, A, '/relative'),
  });
  expect(list.urls).toEqual([A]);
  expect(report.files.map(({ faults, problem }) => problem ?? faults[0]?.kind)).toEqual([
    undefined,
    'loop',
    'not-full-url',
    'status',
  ]);
});

test('four files are read at a time, and a cancel keeps what was read', async () => {
  const names = Array.from({ length: 20 }, (_, at) => `s${at}`);
  const files = { root: index(...names), ...Object.fromEntries(names.map((name) => [name, `${A}/${name}`])) };
  let open = 0;
  let most = 0;
  const stopping = new AbortController();
  async function beforeOpen() {
    most = Math.max(most, ++open);
    await sleep(2);
    open--;
  }
  const { list, ...report } = await read(files, {
    beforeOpen,
    control: { signal: stopping.signal, onProgress: (done) => void (done >= 8 && stopping.abort()) },
  });
  expect([most, report.stopped]).toEqual([4, 'cancelled']);
  expect(list.urls.length).toBeGreaterThan(4);
  expect(list.urls.length).toBeLessThan(20);
});

test('any body gives the same URLs however it is cut up, and a cut-off one never gives half a URL', async () => {
  const soup = joined(
    [
      '<urlset>',
      '</urlset>',
      '<url>',
      '</url>',
      '<loc>',
      '</loc>',
      `<url><loc>${A}</loc></url>`,
      A,
      '&',
      '&amp;',
      '<',
      '<![CDATA[',
      ']]>',
      '<!--',
      'é',
      '\n',
    ],
    16,
  );
  const whole = urlset(A, B, `${A}/long/path`);
  await fc.assert(
    fc.asyncProperty(soup, fc.integer({ min: 1, max: 20 }), fc.nat(whole.length - 2), async (root, size, cut) => {
      expect((await read({ root }, { size })).list.urls).toEqual((await read({ root })).list.urls);
      const { list, ...report } = await read({ root: whole.slice(0, cut) }, { size });
      expect([A, B, `${A}/long/path`]).toEqual(expect.arrayContaining(list.urls));
      expect(report.files[0].problem).toBeDefined();
    }),
    runs(500),
  );
});

const dated = (lastmod) => urlset(A).replace('</loc>', `</loc><lastmod>${lastmod}</lastmod>`);

test.each([
  ['blank lines before the declaration', `\n\n${urlset(A)}`, ['text-before-xml']],
  ['a byte order mark before it', `\ufeff${urlset(A)}`, []],
  ['blank lines and no declaration', `\n${urlset(A).replace(/<\?.*?>/, '')}`, []],
  ['upper-case tags', urlset(A).replaceAll('loc>', 'LOC>'), ['upper-case-tag']],
  ['an upper-case root', urlset(A).replaceAll('urlset', 'UrlSet'), ['upper-case-tag']],
  ['an extension’s own capitals', urlset(A).replace('</loc>', '</loc><PageMap/>'), []],
  ['a URL of 2,048 characters', urlset(A.padEnd(2048, 'a')), []],
  ['a longer URL', urlset(A.padEnd(2049, 'a')), ['long-address']],
  ...['2026-03-04T10:11:12', '2026-03-04 10:11:12+00:00', '04/03/2026', '2026-02-30', '0000-00-00', ''].map((date) => [
    `lastmod “${date}”`,
    dated(date),
    ['bad-lastmod'],
  ]),
  ...['2026', '2028-02-29', '2026-03-04T10:11Z', ' 2026-03-04T10:11:12.5-05:00\n'].map((date) => [
    `lastmod “${date}”`,
    dated(date),
    [],
  ]),
])('what Search Console rejects: %s', async (_name, root, kinds) => {
  for (const size of [1, 7, 65_536]) {
    const { files, list } = await read({ root }, { size });
    expect([files[0].faults.map(({ kind }) => kind), list.urls.length]).toEqual([kinds, 1]);
  }
});
