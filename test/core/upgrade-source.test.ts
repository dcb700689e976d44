import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { holdsAllOf } from '../../src/core/import/logs/log';
import { readSavedTable } from '../../src/core/import/read-file';
import { packContent, unpackContent } from '../../src/core/import/source';
import { upgradeSource } from '../../src/core/stored/upgrade-source';
import { zip } from '../harness/packed-files';
import { readContent } from './list-support';
import { ORIGIN, unhurried } from './support';

const A = `${ORIGIN}/a`;
const B = `${ORIGIN}/b`;
const CSV = `Page,Clicks\n${A},10\n${B},5\n`;
const logOf = (agent) =>
  [
    'time,ip,url,status,user agent',
    `2026-12-02T10:00:00Z,203.0.113.9,${A},200,${agent}`,
    `2026-12-02T10:00:01Z,203.0.113.8,${B},200,Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0`,
  ].join('\n');
const LOG = logOf('Googlebot/2.1');
const LINE = '203.0.113.9 - - [10/Oct/2026:13:55:36 +0200] "GET /1 HTTP/1.1" 200 512 "-" "Googlebot/2.1"\n';

const upgrade = (file, reading = {}, control = unhurried) =>
  upgradeSource({ kind: 'table', content: new Blob([file]) }, { site: ORIGIN, choices: {}, ...reading }, control);

test.each([
  ['a list', CSV],
  ['a list with addresses', `URL,IP\n${A},203.0.113.9`],
  ['a log in columns', LOG],
  ['a gzipped one', gzipSync(LOG)],
  ['one beside a note', zip({ 'log.csv': LOG, 'note.txt': 'For the agency' })],
])('%s becomes what adding it gives, and a second upgrade changes nothing', async (_name, file) => {
  const added = await readContent(file);
  const once = await upgrade(file);
  for (const { kind, content } of [once, await upgrade(once.content)]) {
    expect([kind, await content.text()]).toEqual([added.kind, await packContent(added).text()]);
    expect(await content.text()).not.toMatch(/203\.0|Linux/);
  }
});

test.each([
  ['a log without a site', LOG, { site: undefined }],
  ['a log without bots', logOf('Mozilla/5.0 (X11; Linux x86_64) Firefox/139.0'), {}],
  ['a list beside a log in columns', zip({ 'pages.csv': CSV, 'log.csv': LOG }, { level: 0 }), {}],
  ['a list beside a log in lines', zip({ 'pages.csv': CSV, 'shop-Dec-2026': LINE }, { level: 0 }), {}],
])('%s stays a table, with its URLs and without addresses', async (_name, file, reading) => {
  const { kind, content } = await upgrade(file, reading);
  const { table, report } = await readSavedTable(content, ORIGIN, {}, unhurried);
  expect([kind, table.list.urls, report.hadAddresses]).toEqual(['table', [A, B], true]);
  expect(await content.text()).not.toContain('203.0');
});

test('a cancel at any point gives no table in place of the log', async () => {
  for (let reports = 0; reports < 10; reports++) {
    const controller = new AbortController();
    let left = reports;
    const onProgress = () => void (left-- === 0 && controller.abort());
    const upgraded = await upgrade(LOG, {}, { signal: controller.signal, onProgress }).catch(() => undefined);
    expect(upgraded?.kind).not.toBe('table');
  }
});

test('a log of version 1 is not taken for a shorter copy of another', async () => {
  const list = { urls: [A], namedBy: { [ORIGIN]: ORIGIN } };
  const counts = { botHits: 1, visitorHits: 0, unread: 0, uncounted: 0 };
  const content = new Blob([
    JSON.stringify({ list, bots: ['Googlebot'], hits: [[0, 1]], robotsFetches: [], ...counts }),
  ]);
  const upgraded = await upgradeSource({ kind: 'log', content }, { site: ORIGIN, choices: {} }, unhurried);
  const { log } = await unpackContent('log', upgraded.content);
  expect(holdsAllOf((await readContent(LOG)).log, log)).toBe(false);
});
