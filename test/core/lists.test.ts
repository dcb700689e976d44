import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readNumbers } from '../../src/core/import/rows/numbers';
import { urlInCell, urlReader } from '../../src/core/import/rows/url-cell';
import { UrlList } from '../../src/core/import/rows/url-list';
import { unpackContent } from '../../src/core/import/source';
import { zip } from '../harness/packed-files';
import { readContent } from './list-support';
import { joined, ORIGIN, runs } from './support';

async function read(content, choices = {}) {
  const { table, report } = await readContent(content, choices);
  const { list, indexes, columns } = table;
  const cells = Object.fromEntries(columns.map(({ name, cellAt }) => [name, indexes.map((_, row) => cellAt(row))]));
  return { list, report, cells, rows: indexes.map((index) => list.urls[index]) };
}
const A = `${ORIGIN}/a`;
const B = `${ORIGIN}/caf%C3%A9?x=1`;

describe('reading', () => {
  test.each([
    ['plain', `${A}\n${B}`],
    ['paths, spaces, raw accents, CR', '  /a \r\r\u00a0/café?x=1\r'],
    ['no scheme', 'example.com/a\nEXAMPLE.COM/café?x=1'],
    ['quoted, with credentials', `"https://me:pw@example.com/a"\n<${B}>`],
    ['Search Console', `Top pages,Clicks,Impressions,CTR,Position\r\n${A},1,2,3%,4.5\r\n${B},1,2,3%,4.5\r\n`],
    [
      'Screaming Frog',
      `"Internal - All"\n"Address","Content Type","Canonical"\n"${A}","text/html; charset=utf-8","${ORIGIN}/z"\n"${B}","text/html","${ORIGIN}/z"`,
    ],
    [
      'Ahrefs',
      `#\tReferring page URL\tAnchor\tTarget URL\n1\thttps://x.example/\t"two\nlines"\t${A}\n2\thttps://y.example/\t\t${B}`,
    ],
    ['Excel with semicolons', `sep=;\nKlicks;Rate;Seite\n;;\n1;0,5;${A}\n\n2;1,5;${B}\n;;`],
    ['a title that names the site', `Report for,${ORIGIN}\n\nURL,Clicks\n${A},1\n${B},2`],
    ['no header, URL last', `5,"a, b",${A}\n6,c,${B}`],
    ['no header, decimal commas', `${A};1,5\n${B};2,5`],
  ])('%s', async (_name, text) => {
    expect((await read(text)).list.urls).toEqual([A, B]);
  });

  const workbook = (sheets) =>
    writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
  const CLEAN = `Page,Clicks\n${A},10\n${B},5\n`;

  test.each([
    [
      'an analytics export',
      `# ----\n# Shop, all users\n# ${ORIGIN}/\n#\n\nPage path and screen class,Clicks\n,15,Grand total\n/a,10\n/café?x=1,5\n\n# end`,
    ],
    ['one in another language', `# Bericht\nZielseite,Clicks\nGesamtsumme,15\n/a,10\n/café?x=1,5`],
    ['a total without a name', `Ziel,Clicks\n,15\n/a,10\n/café?x=1,5`],
    ['a total at the end', `${CLEAN}Total,15`],
    ['a header named after the site', CLEAN.replace('Page', 'shop.test/: URL')],
    ['the same with a scheme', CLEAN.replace('Page', 'https://shop.test/: URL')],
    ['Screaming Frog’s title row', `"Internal - All"\n${CLEAN.replace('Page', 'Address')}`],
    ['a title that a spreadsheet padded', `Page report,\n,\n${CLEAN}`],
    ['a line break in the header', CLEAN.replace('Page', '"Top\npages"')],
    ['a line break after a URL', CLEAN.replace(A, `"${A}\r\n"`)],
    ['a header that comes again', CLEAN.replace('10\n', '10\nPage,Clicks\n')],
    ['a separator after each row', CLEAN.replaceAll(/(\d)\n/g, '$1,\n')],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['gzip', gzipSync(CLEAN)],
    ['gzip in a zip', zipSync({ 'pages.csv.gz': gzipSync(CLEAN) })],
    ['gzip with bytes after its end', Buffer.concat([gzipSync(CLEAN), Buffer.from('\n<!-- cached -->')])],
    [
      'Search Console’s zip',
      zip({
        'Queries.csv': 'Top queries,Clicks\nexample.com,90\nwww.example.com,9\nexample.de,3\nhats,1',
        'Filters.csv': `Filter,Value\nSearch type,Web\nPage,${ORIGIN}/`,
        'Pages.csv': CLEAN,
        '__MACOSX/._Pages.csv': '\0\0',
      }),
    ],
    [
      'a workbook',
      workbook({
        Queries: [
          ['Top queries', 'Clicks'],
          ['hats', 3],
        ],
        Pages: [['My export'], [], ['Page', 'Clicks'], [A, 10], [B, 5]],
      }),
    ],
  ])('%s gives the same as a clean file', async (_name, content) => {
    const { rows, cells, report } = await read(await content);
    expect([rows, Object.keys(cells), cells.Clicks.map(Number), report.skipped.rows]).toEqual([
      [A, B],
      ['Clicks'],
      [10, 5],
      [],
    ]);
  });

  test('another sheet can be chosen', async () => {
    const file = zip({ 'Few.csv': `URL\n${B}`, 'Dates.csv': 'Date\n2026-01-01', 'Many.csv': CLEAN });
    expect((await read(file)).report.sheets).toEqual(['Many.csv', 'Few.csv']);
    expect((await read(file, { sheet: 1 })).rows).toEqual([B]);
  });

  test.each([
    ['windows-1252', Buffer.from('URL\n/a\n/café?x=1', 'latin1')],
    ['utf-16le', Buffer.from('URL\n/a\n/café?x=1', 'utf16le')],
  ])('%s is not guessed, and is read once chosen', async (encoding, bytes) => {
    const guessed = await read(bytes);
    const chosen = await read(bytes, { encoding });
    expect([guessed.report.isGarbled, guessed.rows.filter((url) => url !== A)]).toEqual([true, []]);
    expect([chosen.report.isGarbled, chosen.rows]).toEqual([false, [A, B]]);
  });

  test.each([
    [`URL,Clicks\n${A}?c=red,blue,7\n${B},5`, `${A}?c=red,blue`, { Clicks: ['7', '5'] }, 'rejoined'],
    [`URL,Clicks\n${A},1,2,7\n${B},5`, `${A},1,2`, { Clicks: ['7', '5'] }, 'rejoined'],
    [`Clicks,URL\n7,${A},b\n5,${B}`, `${A},b`, { Clicks: ['7', '5'] }, 'rejoined'],
    [`URL;Clicks;Note\n${A};s=1;7;\n${B};5;x`, `${A};s=1`, { Clicks: ['7', '5'] }, 'rejoined'],
    [
      `URL,Title,Clicks\n${A},Hats, caps,7\n${B},x,5`,
      A,
      { Title: ['Hats, caps', 'x'], Clicks: ['7', '5'] },
      'overlong',
    ],
  ])('the extra cells of %j are put back, and that is said', async (text, url, columns, note) => {
    const { rows, cells, report } = await read(text);
    expect([rows, report[note].rows.map(({ row }) => row)]).toEqual([[url, B], [2]]);
    expect(cells).toMatchObject(columns);
  });

  test('a quoted cell of several lines is one row in a list of one column too', async () => {
    const { rows, report } = await read(`URL\n"${A}\n"\n"${A}/long-\nname"\n${B}`);
    expect([rows, report.unbroken.rows.map(({ row }) => row)]).toEqual([[A, `${A}/long-name`, B], [3]]);
  });

  test('a URL keeps its row and its clicks, wherever a line break falls in it', async () => {
    const url = `${ORIGIN}/shop/red-hats.html?size=2`;
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: ORIGIN.length, max: url.length }),
        fc.constantFrom('\n', '\r\n', '\n\n'),
        async (at, lineEnd) => {
          const broken = url.slice(0, at) + lineEnd + url.slice(at);
          const { rows, cells } = await read(`Top pages,Clicks\n"${broken}",7\n${B},5`);
          expect([rows, cells.Clicks]).toEqual([
            [url, B],
            ['7', '5'],
          ]);
        },
      ),
      runs(100),
    );
  });

  test.each([`${A}\n${A}2`, '/a\n/b', `${A}\nexample.com/b`])('the cell %j is more than one URL', async (cell) => {
    const { rows, report } = await read(`Page,Clicks\n"${cell}",7\n${B},5`);
    expect([rows, report.skipped.rows[0].why]).toEqual([[B], 'several']);
  });

  const RIVAL = 'https://rival.example/x';
  test.each([
    ['Our Landing Page', 'rival.example/ Landing Page', A],
    ['Ours', 'URL', 'http://www.example.com/a'],
    ['Our Landing Page', 'Competitor: URL', '/a'],
    ['example.com/ Landing Page', 'rival.example/ Landing Page', 'example.com/a'],
  ])('%s is preferred to %s, even where it is mostly empty', async (own, rival, cell) => {
    const rows = [['Keyword', own, rival], ['hats', cell, RIVAL], ...Array(9).fill(['caps', null, RIVAL])];
    const workbook = await writeWorkbook(rows).toBuffer();
    for (const file of [Papa.unparse(rows), Papa.unparse(rows.map((row) => row.toReversed())), workbook])
      expect(await read(file)).toMatchObject({
        rows: [expect.stringMatching(/example\.com\/a$/)],
        report: { skipped: { count: 0 }, blank: { count: 9 } },
      });
  });

  test('a column that was chosen stays chosen, and a staging site’s crawl is not read by its canonicals', async () => {
    const gap = `Keyword,Our Landing Page,rival.example/ Landing Page\nhats,${A},${RIVAL}`;
    expect([(await read(gap, { reading: 1 })).rows, (await read(gap)).report.map]).toEqual([[A], undefined]);
    expect((await read(`Address,Canonical Link Element 1\n${RIVAL},${A}`)).rows).toEqual([RIVAL]);
  });

  test.each([
    ['Previous URL', 'Current URL', null],
    ['URL (prev.)', 'URL', '-'],
    ['previous_url', 'current_url', null],
  ])('a page that lost its rankings is taken from %s', async (previous, current, empty) => {
    const rows = [
      ['Keyword', 'Previous traffic', `${previous} inside`, previous, current],
      ['hats', 90, null, A, empty],
      ['caps', 5, null, `${ORIGIN}/moved`, B],
    ];
    for (const file of [Papa.unparse(rows), await writeWorkbook(rows).toBuffer()]) {
      const { table, report } = await readContent(file);
      expect([table.list.urls, table.written.cellAt(0), report.fromTwin]).toEqual([
        [A, B],
        A,
        { name: previous, rows: 1 },
      ]);
    }
  });

  test('a redirect map’s row without an old URL does not borrow the new one', async () => {
    const { rows } = await read(`Previous URL,Current URL\n${A},${B}\n,${ORIGIN}/new`, { reading: 1, targets: 0 });
    expect(rows).toEqual([A]);
  });

  test.each([
    ['status:200', undefined],
    ['time:14/Dec/2026:10:00:00', undefined],
    ['/a 200 192.0.2.7', undefined],
    ['/a HTTP/1.1', undefined],
    ['localhost:3000', 'http://localhost:3000/'],
    ['intranet:8080/a', 'http://intranet:8080/a'],
    ['/price list.pdf', `${ORIGIN}/price%20list.pdf`],
  ])('the cell %s is %s', (cell, url) => {
    expect(urlInCell(cell, ORIGIN)).toBe(url);
  });

  test('no URL above a header goes unmentioned', async () => {
    const { rows, report } = await read(`${A}\nURL\n${B}`);
    expect([rows, report.skipped.rows]).toEqual([[B], [{ row: 1, text: A, why: 'above-header' }]]);
    expect((await read(`${A}\n${A}2\nURL\n${B}`)).rows).toEqual([A, `${A}2`, B]);
  });

  test('what unpacks past the limit is refused', async () => {
    const zeros = gzipSync(Buffer.alloc(10 * 1024 ** 2, 'a'));
    await expect(read(Buffer.concat(Array(26).fill(zeros)))).rejects.toThrow('limit of 250 MB');
    const claimsTooMuch = Buffer.from(zip({ 'a.csv': randomBytes(400_000).toString('hex') }));
    claimsTooMuch.writeUInt32LE(300 * 1024 ** 2, claimsTooMuch.indexOf('PK\x01\x02') + 24);
    await expect(read(claimsTooMuch)).rejects.toThrow('limit of 250 MB');
  });

  test('the short cut past URL parsing changes no URL', () => {
    const path = joined(
      ['a', '/', '.', '..', '%2e', '%2E', '%', '?', '#', '\\', "'", '|', '^', 'é', ':', '@', '*', '~'],
      7,
    );
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('/', `${ORIGIN}/`, ORIGIN, 'HTTP://Example.com:80/'), path)),
        (parts) => {
          const cells = parts.map((each) => each.join(''));
          expect(cells.map(urlReader(ORIGIN))).toEqual(cells.map((cell) => urlInCell(cell, ORIGIN)));
        },
      ),
      runs(400),
    );
  });

  test.each([
    [[`${A},b`, A, `${A};c=1,2`], ''],
    [[`${A},1`, `${A},2`], 'URL\n'],
    [[`${A},1`], ''],
    [[A, `${A},b`, B], 'My export, March\n'],
  ])('commas inside %j stay', async (urls, header) => {
    expect((await read(header + urls.join('\n'))).list.urls).toEqual(urls);
  });

  test('a list that could be read two ways says so, and can be switched', async () => {
    const text = `${A},200\n${B},404`;
    expect((await read(text)).report.unclearDelimiter).toBe(',');
    expect((await read(text, { reading: 1 })).list.urls).toEqual([`${A},200`, `${B},404`]);
  });

  test('decomposed accents are another URL, which is kept and pointed out', async () => {
    const { list, report } = await read('/cafe\u0301\n/café');
    expect([list.urls, report.decomposed]).toEqual([[`${ORIGIN}/cafe%CC%81`, `${ORIGIN}/caf%C3%A9`], 1]);
  });

  test('every column with URLs is offered', async () => {
    const text = `Canonical,Status,Address\n${B},200,${A}`;
    expect((await read(text)).report.readings.map(({ label }) => label)).toEqual(['Address', 'Canonical']);
    expect((await read(text, { reading: 1 })).list.urls).toEqual([B]);
  });

  test('rows that are not URLs are counted, with the cause', async () => {
    const { list, report } = await read(
      `URL\n${A}\nprices.html\njavascript:alert(1)\n/caf\ufffd\n${A} ${B}\nftp://me:pw@example.com/`,
    );
    expect(list.urls).toEqual([A]);
    expect(report.skipped.rows.map(({ row, why }) => `${row} ${why}`).join('\n')).toMatch(
      /^3 no-slash\n4 other\n5 encoding\n6 several\n7 other$/,
    );
    expect(JSON.stringify(report)).not.toContain('pw');
  });

  test.each([
    ['PK\x03\x04....', /damaged/],
    [Buffer.from([0xd0, 0xcf, 0x11, 0xe0]), /old Excel/],
    [gzipSync(CLEAN).subarray(0, 30), /cut off/],
    [zip({ 'a.png': '\x89PNG\r\n\x1a\n\0' }), /“a.png”: It is not text/],
    [
      zip({ 'Pages.csv': 'Top pages,Clicks\n', 'Filters.csv': `Filter,Value\nSearch type,Web\nPage,${ORIGIN}/` }),
      /“Pages.csv” has a header but no URLs/,
    ],
    ['', /empty/],
    ['<?xml version="1.0"?>', /give its URL/],
    [`URL,Title\n${A},ok\n${A},"open\n${B},x\n${B},y`, /Row 3 opens a quote/],
  ])('%j is refused with advice', async (text, advice) => {
    await expect(read(text)).rejects.toThrow(advice);
  });

  test('quoted line breaks survive the borders between slices', async () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => `"a ""title""\nof two lines",${A}${at}`);
    const { list, report } = await read(`Title,URL\n${rows.join('\n')}`);
    expect([list.urls.length, list.urls.at(-1), report.skipped.count]).toEqual([30_000, `${A}29999`, 0]);
  });

  test('a list holds each URL once, in the order that they came, as it grows', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(3000), { minLength: 2000, maxLength: 4000 }), (numbers) => {
        const list = new UrlList();
        const urls = numbers.map((number) => A + number);
        expect(urls.map((url) => list.urls[list.add(url)])).toEqual(urls);
        expect([list.urls, list.indexOfUrl(B)]).toEqual([[...new Set(urls)], undefined]);
      }),
      runs(10),
    );
  });

  test('the limits on hosts and URLs', async () => {
    const hosts = (amount) => Array.from({ length: amount }, (_, at) => `https://h${at}.example/`).join('\n');
    expect((await read(hosts(1000))).list.hosts.length).toBe(1000);
    await expect(read(hosts(1001))).rejects.toThrow('more than 1,000 hosts');
    const list = new UrlList();
    for (let at = 0; at < 1_000_000; at++) list.add(A + at);
    expect(() => list.add(A)).toThrow('more than 1,000,000 URLs');
  });

  test('any table that a CSV writer makes gives its URL column back', async () => {
    const url = joined(['a', '/', ',', ';', '?x=1', '|'], 6).map((path) => new URL(`${ORIGIN}/p${path}`).href);
    const note = joined(['word', ' ', ',', ';', '"', '\n', '1,5'], 5);
    const table = fc.array(fc.tuple(url, note, note), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(
        table,
        fc.nat(2),
        fc.constantFrom(',', ';', '\t'),
        fc.constantFrom('', 'My export\n\n'),
        fc.boolean(),
        async (rows, index, delimiter, title, quotes) => {
          const cells = [['URL', 'Note', 'More'], ...rows].map(([first, ...rest]) => rest.toSpliced(index, 0, first));
          expect((await read(title + Papa.unparse(cells, { delimiter, quotes }))).rows).toEqual(
            rows.map(([first]) => first),
          );
        },
      ),
      runs(400),
    );
  });

  test('any text gives web URLs, or an error with advice', async () => {
    await fc.assert(
      fc.asyncProperty(
        joined([A, '/b', 'URL', 'x.com', ',', ';', '\t', '"', '\n', '\r', ' ', '://', '[', '\ud800'], 25),
        async (text) => {
          const result = await read(text).catch((error) => error);
          if (result instanceof Error) expect(result.message).toMatch(/opens a quote|is empty|no URL/i);
          else expect(result.list.urls.filter((url) => !/^https?:\/\/[^/]+\//.test(url))).toEqual([]);
        },
      ),
      runs(600),
    );
  });
});

describe('numbers', () => {
  const valuesOf = (cells) => readNumbers(cells.length, (row) => cells[row]);

  test('every common locale’s numbers come back as they were', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'es-ES', 'pt-BR', 'sv-SE', 'pl-PL');
    fc.assert(
      fc.property(locales, fc.array(fc.nat(999_999_999)), fc.constantFrom(1, 100), (locale, wholes, parts) => {
        const numbers = wholes.map((whole) => whole / parts);
        expect([...valuesOf(numbers.map((each) => each.toLocaleString(locale))).values]).toEqual(numbers);
      }),
      runs(500),
    );
  });

  test.each([
    [['1.234', '12'], [1234, 12], { text: '1.234', value: 1234 }],
    [['1,234', '12'], [1234, 12], { text: '1,234', value: 1234 }],
    [['１２００', '3'], [1200, 3], undefined],
    [['1.234', '0.5'], [1.234, 0.5], undefined],
    [['1,234', '2,5 €'], [1.234, 2.5], undefined],
    [[1.234, '$1,200.50', '1.2E+3'], [1.234, 1200.5, 1200], undefined],
  ])('%j', (cells, numbers, assumed) => {
    const { values, ...rest } = valuesOf(cells);
    expect([[...values], rest.assumed]).toEqual([numbers, assumed]);
  });

  test('what is no number is counted, unless it is blank', () => {
    expect(valuesOf(['<10', '', '-', 'n/a', '1.2K', '3']).unread).toEqual({ count: 2, example: '<10' });
  });
});

test('a saved list that holds a URL in two spellings keeps each one’s data', async () => {
  const urls = ['/%d1%80', '/%D1%80', '/a'].map((path) => ORIGIN + path);
  const saved = new Blob([JSON.stringify({ list: { urls, namedBy: {} }, inlinks: [] })]);
  expect((await unpackContent('links', saved)).list.urls).toEqual(urls);
});
