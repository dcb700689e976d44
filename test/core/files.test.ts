import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { mayHoldVisitors } from '../../src/core/import/logs/detect-log';
import { readFile, readSavedTable } from '../../src/core/import/read-file';
import { addressesIn, isBareAddress } from '../../src/core/import/rows/ip-addresses';
import { contentTable, describeSource, packContent, unpackContent } from '../../src/core/import/source';
import { readWhole } from '../../src/core/import/unpack/chunks';
import { gunzip } from '../../src/core/import/unpack/gzip';
import { tar, withByteFlipped, workbookOf, zip } from '../harness/packed-files';
import { inPieces, readContent } from './list-support';
import { ORIGIN, runs, unhurried } from './support';

const A = `${ORIGIN}/a`;
const B = `${ORIGIN}/b`;
const CSV = `Page,Clicks\n${A},10\n${B},5\n`;
const hit = (path, agent = 'Googlebot/2.1') =>
  `203.0.113.9 - - [10/Oct/2026:13:55:36 +0200] "GET ${path} HTTP/1.1" 200 512 "-" "${agent}"\n`;

const urlsOf = (content) => contentTable(content).list.urls;
const notReadOf = (content) =>
  Object.fromEntries(describeSource(content, contentTable(content)).notRead.map(({ name, why }) => [name, why]));
const cellsOf = ({ table }) =>
  Object.fromEntries(table.columns.map(({ name, cellAt }) => [name, table.indexes.map((_, row) => cellAt(row))]));
const openSaved = (saved, choices = {}) => readSavedTable(new Blob([saved]), ORIGIN, choices, unhurried);
const reopened = (content, choices = {}) =>
  content.kind === 'table' ? openSaved(packContent(content), choices) : unpackContent('log', packContent(content));
const savedText = async (content) => (await packContent(content).text()).replaceAll('\0', '');

describe('visitors’ addresses', () => {
  const ADDRESSES = [
    '203.0.113.9',
    '203.0.113.9:2817',
    '203.0.113.9#2817',
    '203.0.113.9/32',
    '2001:db8::113',
    '[2001:db8::113]:443',
    '::ffff:203.0.113.9',
    '"203.0.113.9, 10.0.113.1"',
  ];
  const rowsWith = (address) =>
    ['/a', '/b'].map((path) => ['2026-12-02T10:00:00Z', address, 'GET', path, '200', 'version 1.2.3.4a']);
  const HEADER = ['time', 'Address', 'method', 'request', 'status', 'note'];
  const textOf = (rows, delimiter) => rows.map((row) => row.join(delimiter)).join('\n');
  const forms = (address) =>
    [rowsWith(address), [HEADER, ...rowsWith(address)]].flatMap((rows) => [
      ...['\t', ',', ';', '|'].map((delimiter) => textOf(rows, delimiter)),
      Buffer.from(`\ufeff${textOf(rows, '\t')}`, 'utf16le'),
      gzipSync(textOf(rows, '\t')),
      writeWorkbook(rows).toBuffer(),
    ]);

  test.each(ADDRESSES)('a column of %s is not the URLs, and is not saved', async (address) => {
    for (const file of await Promise.all(forms(address))) {
      const content = await readContent(file);
      expect([urlsOf(content), content.report.readings.length]).toEqual([[A, B], 1]);
      expect(await savedText(content)).toContain('version 1.2.3.4a');
      expect(await savedText(content)).not.toMatch(/[.:]113/);
      expect(urlsOf(await reopened(content))).toEqual([A, B]);
    }
  });

  test.each(ADDRESSES)('a file of %s and no URL is refused', async (address) => {
    for (const text of [`${address}\n${address}`, `URL,Hits\n${address},3`, `[2026-12-02] GET ${address}`]) {
      await expect(readContent(text)).rejects.toThrow('IP addresses but no URLs');
      expect(mayHoldVisitors(text)).toBe(true);
    }
  });

  test('visitors’ host names do not come before the paths', async () => {
    for (const text of ['a.isp.example\t/a\nb.isp.example\t/b', 'Address\tRequest\na.isp.example\t/a\n203.0.113.9\t/b'])
      expect(urlsOf(await readContent(text))).toEqual([A, B]);
  });

  test('an intranet’s URLs are URLs, and are saved as they are', async () => {
    const text = 'http://192.0.2.7/page\nhttp://192.0.2.7\n10.0.0.7:8080/page\nhttp://[2001:db8::7]/a?ip=192.0.2.8';
    const content = await readContent(text);
    expect(urlsOf(content)).toEqual([
      'http://192.0.2.7/page',
      'http://192.0.2.7/',
      'http://10.0.0.7:8080/page',
      'http://[2001:db8::7]/a?ip=192.0.2.8',
    ]);
    expect([await savedText(content), mayHoldVisitors(text)]).toEqual([text, false]);
  });

  test('a saved copy keeps the addresses inside URLs, and its encoding can still be chosen', async () => {
    const text = 'URL,IP\nhttp://192.0.2.7/café,203.0.113.9\n"/a?ips=1,192.0.2.8",203.0.113.9';
    const content = await reopened(await readContent(Buffer.from(text, 'latin1')), { encoding: 'windows-1252' });
    expect(urlsOf(content)).toEqual(['http://192.0.2.7/caf%C3%A9', `${A}?ips=1,192.0.2.8`]);
  });

  test('a log that is not read is not saved with the list beside it', async () => {
    for (const log of ['203.0.113.9 GET /x', '[{"ip":\n"203.0.113.9"}]', hit('/x').replace(/ "-".*/, '')]) {
      const content = await readContent(zip({ 'pages.csv': CSV, requests: log }, { level: 0 }));
      expect(await savedText(content)).not.toContain('203.0');
      const again = await reopened(content);
      expect([urlsOf(again), Object.keys(notReadOf(again))]).toEqual([[A, B], ['requests']]);
    }
  });

  test('every address is known, alone and in a line', () => {
    fc.assert(
      fc.property(
        fc.oneof(
          fc.ipV4(),
          fc.ipV6().filter((each) => each !== '::'),
        ),
        (address) => {
          expect([isBareAddress(address), isBareAddress(`${address}, ${address}`)]).toEqual([true, true]);
          expect([...addressesIn(`10:00:00 ${address} /a/${address}`)]).toEqual([[9, 9 + address.length]]);
        },
      ),
      runs(500),
    );
  });
});

test.each([
  ['Name,Clicks\nhats,3\ncaps,2', /No URL was found/],
  ['Top pages,Clicks\n', /a header but no URLs/],
  [' \n\n', /no URLs/],
  [Buffer.from('Größe\nHüte', 'latin1'), /No URL was found/],
  [hit('/a', 'Firefox'), /No bot asks for a URL.*1 visitor hit/],
  [zip({}), /empty/],
  [zip({ 'a.txt': 'hats', 'b.txt': 'caps' }), /“a.txt”: It holds no URLs.*“b.txt”/],
])('a file that gives no URL is refused with the cause: %#', async (file, cause) => {
  await expect(readContent(file)).rejects.toThrow(cause);
});

test('paths without a site are refused with the cause', async () => {
  await expect(readFile(new Blob(['/a\n/b']), undefined, {}, unhurried)).rejects.toThrow('need a site');
});

describe('workbooks', () => {
  const text = (at, value) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (number, ...cells) => `<row r="${number}">${cells.join('')}</row>`;
  const PAGES = row(1, text('A1', 'URL')) + row(2, text('A2', A)) + row(3, text('A3', B));

  test('a cell in the far corner costs no more than any other, on every sheet', async () => {
    const corner = row(1_048_576, text('XFD1048576', 'stray'));
    const tabs = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`Other ${at}`, corner]));
    const content = await readContent(workbookOf({ ...tabs, Pages: PAGES + corner }));
    expect([urlsOf(content), content.report.blank.rows]).toEqual([[A, B], [{ row: 1_048_576, text: 'stray' }]]);
    expect(urlsOf(await readContent(workbookOf({ Far: row(1_048_576, text('AMJ1048576', A)) })))).toEqual([A]);
  });

  test('a wide header does not make every row wide', async () => {
    const header = `<row>${text('A1', 'URL')}${'<c t="str"><v>x</v></c>'.repeat(16_000)}</row>`;
    const rows = Array.from({ length: 5000 }, (_, at) => `<row><c t="str"><v>/${at}</v></c></row>`);
    const { table } = await readContent(workbookOf({ Wide: header + rows.join('') }));
    expect([table.indexes.length, table.columns.length]).toEqual([5000, 16_000]);
  });

  test('a list is found below styled empty rows, and beside a chart tab', async () => {
    const styled = '<row><c s="1"/><c s="1"></c></row>'.repeat(5000);
    const list = row(6000, text('C6000', 'URL')) + row(6001, text('C6001', A));
    const content = await readContent(workbookOf({ Chart: null, Pages: styled + list }));
    expect([urlsOf(content), content.report.skipped.count, notReadOf(content)]).toEqual([[A], 0, { Chart: 'no-urls' }]);
  });

  test('each kind of cell gives its value', async () => {
    const header = row(
      1,
      ...['URL', 'Day', 'Time', 'Share', 'Indexed', 'Note'].map((name, at) => text(`${'ABCDEF'[at]}1`, name)),
    );
    const cells =
      '<x:c t="s"><x:v>0</x:v></x:c><c s="1"><v>46023</v></c><c s="2"><v>46023.5</v></c><c s="3"><v>1.234</v></c><c t="b"><v>1</v></c><c t="str"><f>A1</f><v>a &amp; b_x000D_c</v></c>';
    const file = workbookOf(
      { Pages: header + row(2, cells) },
      {
        'xl/sharedStrings.xml': `<sst><si><r><t>${ORIGIN}</t></r><r><t>/a</t></r><rPh><t>ei</t></rPh></si></sst>`,
        'xl/styles.xml':
          '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy hh:mm"/><numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>',
      },
    );
    const content = await readContent(file);
    expect([urlsOf(content), cellsOf(content)]).toEqual([
      [A],
      { Day: ['2026-01-01'], Time: ['2026-01-01 12:00:00'], Share: [1.234], Indexed: ['true'], Note: ['a & b\rc'] },
    ]);
  });

  test.each([
    [
      'a sheet that is cut off',
      workbookOf({ Pages: '' }, { 'xl/worksheets/s0.xml': `<worksheet><sheetData>${PAGES}` }),
    ],
    ['a missing part', zip({ 'xl/workbook.xml': '<workbook/>' })],
    ['a missing string', workbookOf({ Pages: PAGES + row(4, '<c t="s"><v>7</v></c>') })],
    ['no XML', workbookOf({ Pages: PAGES }, { 'xl/workbook.xml': 'hats' })],
  ])('%s is refused with advice', async (_name, file) => {
    await expect(readContent(file)).rejects.toThrow('The workbook is damaged');
  });
});

describe.each([
  ['zip', async (files) => zip(files)],
  ['tar', tar],
  ['tar.gz', async (files) => gzipSync(await tar(files))],
])('a %s', (_kind, pack) => {
  test('has its logs read, whatever their names, and the rest named', async () => {
    const content = await readContent(
      await pack({
        'pages.csv': CSV,
        'shop-Dec-2026': hit('/1'),
        'logo.log': '\x89PNG\0'.repeat(500_000),
        'old.csv': gzipSync(gzipSync(hit('/2'))),
        'more.zip': zip({ a: Buffer.from(`\ufeff${hit('/3')}`, 'utf16le'), 'notes.txt': 'hats' }),
        common: hit('/4').replace(/ "-".*/, ''),
        nothing: '',
      }),
    );
    for (const each of [content, await reopened(content)]) {
      expect(urlsOf(each)).toEqual([1, 2, 3].map((path) => `${ORIGIN}/${path}`));
      expect(notReadOf(each)).toEqual({
        'pages.csv': 'beside-logs',
        'logo.log': 'binary',
        'more.zip/notes.txt': 'beside-logs',
        common: 'no-agents',
        nothing: 'empty',
      });
    }
  });

  test('has each of its lists offered', async () => {
    const book = await writeWorkbook([['URL'], ['/c']], { sheet: 'Pages' }).toBuffer();
    const content = await readContent(await pack({ 'book.xlsx': book, export: CSV, 'a.pdf': '%PDF' }));
    expect([urlsOf(content), notReadOf(content)]).toEqual([
      [A, B],
      { 'book.xlsx/Pages': 'other-list', 'a.pdf': 'binary' },
    ]);
    expect(urlsOf(await reopened(content, { sheet: 1 }))).toEqual([`${ORIGIN}/c`]);
  });

  test('is refused where a member is damaged, which is named', async () => {
    const file = await pack({ 'a.log': hit('/1'), 'b.log.gz': withByteFlipped(gzipSync(hit('/2')), -6) });
    await expect(readContent(file)).rejects.toThrow('“b.log.gz” in it cannot be read. The gzip data is damaged');
  });

  test('is never read in part where it is cut off', async () => {
    const file = await pack({ 'a.log': hit('/1'), 'b.log': hit('/2') });
    // A tar ends in two blocks of zeros, which hold nothing.
    const end = file.findLastIndex((byte) => byte !== 0);
    for (const size of [...Array(end).keys()].filter((at) => at >= 4 && at % 16 === 0))
      await expect(readContent(file.subarray(0, size)), `${size}`).rejects.toThrow(/cut off|not text/);
  });

  test('can be cancelled', async () => {
    const file = await pack({ 'a.log': hit('/1').repeat(50_000) });
    let calls = 0;
    const stopping = new AbortController();
    const control = {
      signal: stopping.signal,
      onProgress: () => void (++calls === 8 && stopping.abort(new Error('Cancelled'))),
    };
    await expect(readFile(new Blob([file]), ORIGIN, {}, control)).rejects.toThrow(/^Cancelled$/);
  });
});

test.each([1, 3000])('a packed log of %i lines is read whole, and refused where it is damaged', async (size) => {
  const lines = Array.from({ length: size }, (_, at) => hit(`/${Math.imul(at, 2_654_435_761) >>> 0}-${at ** 3}`));
  const file = zip({ 'a.log': lines.join('') }, { extra: { 7: new Uint8Array(9) } });
  expect((await readContent(file)).log.botHits).toBe(size);
  const index = Buffer.from(file).lastIndexOf('PK\x01\x02');
  // In the data, and in the index's checksum.
  for (const at of [index - 9, index + 16])
    await expect(readContent(withByteFlipped(file, at))).rejects.toThrow('damaged or cut off');
});

test('a zip’s checksum is checked', async () => {
  const file = Buffer.from(zip({ 'pages.csv': CSV }, { level: 0 }));
  await expect(readContent(withByteFlipped(file, file.indexOf('10\n')))).rejects.toThrow(/“pages.csv”.*damaged/);
});

test.each([
  ['password', 8, 1],
  ['method', 10, 12],
])('a zip’s member that cannot be opened is named: %s', async (why, field, value) => {
  const file = Buffer.from(zip({ locked: CSV, 'pages.csv': CSV }));
  file[file.indexOf('PK\x01\x02') + field] = value;
  expect(notReadOf(await readContent(file))).toEqual({ locked: why });
});

describe('gzip', () => {
  const unpack = async (bytes, size) => Buffer.from(await readWhole(gunzip(inPieces(bytes, size)), 1e9)).toString();
  const members = fc.array(
    fc.tuple(fc.string(), fc.constantFrom(1, 1, 20_000)).map(([text, times]) => text.repeat(times)),
    { minLength: 1, maxLength: 3 },
  );
  const pieceSize = fc.integer({ min: 1, max: 200 });
  const packed = (texts) => Buffer.concat(texts.map((text) => gzipSync(text)));

  test('members are joined, wherever the pieces end', async () => {
    await fc.assert(
      fc.asyncProperty(
        members,
        pieceSize,
        fc.constantFrom('', '\0\0\0', '\n<!-- cached -->'),
        async (texts, size, after) => {
          expect(await unpack(Buffer.concat([packed(texts), Buffer.from(after)]), size)).toBe(texts.join(''));
        },
      ),
      runs(100),
    );
  });

  test('a changed byte gives an error or the same text, and a cut gives an error', async () => {
    const first = gzipSync(CSV);
    const second = gzipSync(hit('/a'));
    const bytes = Buffer.concat([first, second]);
    for (let at = 1; at < bytes.length; at++) {
      const changed = await unpack(withByteFlipped(bytes, at), 64).catch(({ message }) => message);
      expect([CSV + hit('/a'), 'The gzip data is damaged or cut off.']).toContain(changed);
      if (at !== first.length) await expect(unpack(bytes.subarray(0, at), 64)).rejects.toThrow('cut off');
    }
  });
});
