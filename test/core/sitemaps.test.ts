import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSitemaps } from '../../src/core/sitemaps/read-sitemaps';
import { joined, ORIGIN, runs, unhurried } from './support';

const [A, B] = [`${ORIGIN}/a`, `${ORIGIN}/b?x=1&y=2`];
const urlset = (...urls) =>
  `<?xml version="1.0"?><urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
const index = (...names) =>
  `<sitemapindex>${names.map((name) => `<sitemap><loc>${ORIGIN}/${name}</loc></sitemap>`).join('')}</sitemapindex>`;

function streamOf(content, size) {
  const bytes = Buffer.from(content);
  return ReadableStream.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size)),
  );
}

function read(files, { size = 65_536, pace = unhurried, beforeOpen = unhurried } = {}) {
  async function open({ url }) {
    await beforeOpen();
    const content = files[url.slice(ORIGIN.length + 1)];
    return content === undefined
      ? { status: 404, problem: 'HTTP 404' }
      : { status: 200, servedBy: ORIGIN, body: streamOf(content, size) };
  }
  return readSitemaps([{ url: `${ORIGIN}/root`, namedBy: ORIGIN }], open, pace);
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
  ['gzip in two members', Buffer.concat([gzipSync(`${A}\n`), gzipSync(B)])],
])('%s', async (_name, root) => {
  for (const size of [1, 7, 65_536]) {
    const { list, report } = await read({ root }, { size });
    expect([list.urls, report.files[0].problem]).toEqual([[A, B], undefined]);
  }
});

test.each([
  ['cut off', urlset(A, B).slice(0, -25), /cut off/, [A]],
  ['cut-off gzip', gzipSync(urlset(A)).subarray(0, 20), /gzip/, []],
  ['HTML', '<!DOCTYPE html><html><body>Not found', /web page/, []],
  ['other XML', '<error>Denied</error>', /not a sitemap/, []],
  ['empty', '\n', /empty/, []],
  ['prose', 'Not found', /neither XML nor a list/, []],
  ['an unclosed address', `<urlset><url><loc>${B}</url><url><loc>${A}</loc></url></urlset>`, /never closed/, [A]],
  ['over 50 MB', gzipSync(`${A}\n${' \n'.repeat(27_000_000)}${B}`), /50 MB/, [A]],
])('%s is named, and what came before still counts', async (_name, bad, problem, urls) => {
  const { list, report } = await read({ root: index('bad', 'good'), bad, good: urlset(`${ORIGIN}/good`) });
  expect(report.files[1].problem).toMatch(problem);
  expect(list.urls.toSorted()).toEqual([...urls, `${ORIGIN}/good`]);
});

test('a loop is named, and each file and URL counts once', async () => {
  const { list, report } = await read({
    root: index('inner', 'pages'),
    inner: index('root', 'pages', 'gone'),
    pages: urlset(A, A, '/relative'),
  });
  expect(list.urls).toEqual([A]);
  expect(report.files.map(({ remarks, problem }) => problem ?? remarks[0])).toEqual([
    undefined,
    expect.stringContaining('loops'),
    '1 entry is not a full URL, and left out.',
    'HTTP 404',
  ]);
});

test('four files are read at a time, and a cancel keeps what was read', async () => {
  const names = Array.from({ length: 20 }, (_, at) => `s${at}`);
  const files = { root: index(...names), ...Object.fromEntries(names.map((name) => [name, `${A}/${name}`])) };
  let [open, most] = [0, 0];
  async function beforeOpen() {
    most = Math.max(most, ++open);
    await sleep(2);
    open--;
  }
  const { list, report } = await read(files, {
    beforeOpen,
    pace: (done) => (done >= 9 ? Promise.reject(new Error('stop')) : undefined),
  });
  expect([most, report.stopped]).toEqual([4, 'Reading was cancelled.']);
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
      const { list, report } = await read({ root: whole.slice(0, cut) }, { size });
      expect([A, B, `${A}/long/path`]).toEqual(expect.arrayContaining(list.urls));
      expect(report.files[0].problem).toBeDefined();
    }),
    runs(500),
  );
});
