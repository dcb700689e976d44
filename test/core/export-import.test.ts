import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packOutcome } from '../../src/core/crawl/packed-snapshot';
import { choosingBot } from '../../src/core/settings/own-tokens';
import { DEFAULT_SETTINGS, OWN_TOKEN_LIMIT } from '../../src/core/settings/settings';
import { readExport, writeExport } from '../../src/core/stored/export-file';
import { describeImport, isWholeImport, planImport } from '../../src/core/stored/plan-import';
import { found, ORIGIN } from './support';

const fixture = readFileSync(new URL('../fixtures/export-format-1.json', import.meta.url), 'utf8');
const changed = (changes) => new Blob([JSON.stringify({ ...JSON.parse(fixture), ...changes })]);
const dataWith = ({ settings, ...records } = {}) => ({
  settings: { ...DEFAULT_SETTINGS, ...settings },
  watches: [],
  versions: [],
  drafts: [],
  events: [],
  keyUrls: [],
  marks: [],
  issues: [],
  audits: [],
  ...records,
});
const tokens = (word, amount) => Array.from({ length: amount }, (_, at) => word + at);
const watchOf = (origin) => ({ origin, unseenChangeAt: 0 });
const historyOf = (word, amount, start, origin = ORIGIN) =>
  tokens(word, amount).map((name, at) => ({
    origin,
    firstSeen: start + at,
    lastSeen: start + at,
    status: 'file',
    outcome: found(`User-agent: *\nDisallow: /${name}/`),
  }));

describe('reading', () => {
  test('format 3 opens with the catalogue’s ids, and is written and read again unchanged', async () => {
    const data = await readExport(
      new Blob([readFileSync(new URL('../fixtures/export-format-3.json', import.meta.url))]),
    );
    expect(data.audits[0].audits[0].issues.map(({ issue }) => issue)).toEqual([
      'noindex-hidden',
      'blocked',
      'blocked',
      'robots-error',
    ]);
    expect(await readExport(writeExport(data)[0])).toEqual(data);
  });

  test('format 1 opens whole', async () => {
    const { settings, watches, versions, drafts } = await readExport(new Blob([fixture]));
    const exported = JSON.parse(fixture);
    expect({ settings, watches, drafts }).toMatchObject({
      settings: exported.settings,
      watches: exported.watches,
      drafts: exported.drafts,
    });
    expect(versions.map((version) => ({ ...version, outcome: packOutcome(version.outcome) }))).toMatchObject(
      exported.versions,
    );
  });

  test('a setting that the export lacks takes its default', async () => {
    expect((await readExport(changed({ settings: { bot: 'GPTBot' } }))).settings).toEqual({
      ...DEFAULT_SETTINGS,
      bot: 'GPTBot',
    });
  });

  test.each([
    ['a newer format', changed({ format: 99 }), 'newer format'],
    ...['1', null, undefined, 0].map((format) => [`the format ${format}`, changed({ format }), 'damaged at format']),
    ['Windows-1252', new Blob([Buffer.from(fixture, 'latin1')]), /not UTF-8.*Windows-1252/],
    ['UTF-16', new Blob([Buffer.from(`\ufeff${fixture}`, 'utf16le')]), /not UTF-8.*UTF-16/],
    ...['L', 'Lw0', 'L_0K', 'L=0K'].map((end) => [
      `base64 that ends in ${end}`,
      new Blob([fixture.replace('Lw0K', end)]),
      /versions.4.outcome.bytes: its base64/,
    ]),
    ['a wrong setting', changed({ settings: { mode: 'sometimes' } }), 'damaged at settings.mode'],
  ])('%s is refused with its cause', async (_name, file, cause) => {
    await expect(readExport(file)).rejects.toThrow(cause);
  });
});

test('an export too large for one file is written in parts, which add up to it', async () => {
  const origins = tokens('https://site', 9).map((name) => `${name}.example`);
  const data = dataWith({
    watches: origins.map(watchOf),
    versions: origins.flatMap((origin) => historyOf('é', 5, 1, origin)),
  });
  const [whole] = writeExport(data);
  expect(writeExport(data, whole.size + 10)).toHaveLength(1);
  const parts = writeExport(data, whole.size / 3);
  expect(Math.max(...parts.map(({ size }) => size))).toBeLessThanOrEqual(whole.size / 3);
  const read = await Promise.all(parts.map((part) => readExport(part)));
  expect(read.flatMap(({ versions }) => versions)).toEqual(data.versions);
});

describe('importing', () => {
  const withTokens = (own, offered) =>
    planImport(dataWith({ settings: { ownTokens: own } }), dataWith({ settings: { ownTokens: offered } }));

  test('30 own tokens and 30 in the file are all kept', () => {
    const plan = withTokens(tokens('mine', 30), tokens('theirs', 30));
    expect([plan.settings.ownTokens.length, isWholeImport(plan)]).toEqual([60, true]);
  });

  test('past the limit, the user’s tokens stay and the others are named', () => {
    const plan = withTokens(tokens('mine', 99), ['MINE3', 'a', 'b']);
    expect(plan.settings.ownTokens).toEqual([...tokens('mine', 99), 'a']);
    expect(describeImport(plan)).toContain('these were not added: b.');
  });

  test.each([
    ['Mine', '', 'Mine'],
    ['Mine', 'Theirs', 'Mine'],
    ['', 'Theirs', 'Theirs'],
  ])('the name on reports, %j here and %j in the file, is %j', (own, offered, kept) => {
    const [here, file] = [own, offered].map((preparedBy) => dataWith({ settings: { preparedBy } }));
    expect(planImport(here, file).settings.preparedBy).toBe(kept);
  });

  test('the picker drops no token either, and a full list fits synced storage', () => {
    const ownTokens = tokens('t', OWN_TOKEN_LIMIT).map((token) => token.padEnd(64, 'x'));
    expect(choosingBot({ ...DEFAULT_SETTINGS, ownTokens }, 'New')).toEqual({ bot: 'New', ownTokens });
    expect(JSON.stringify({ ownTokens }).length).toBeLessThan(8192);
  });

  test('older versions in the file push none of the user’s out', () => {
    const here = dataWith({ watches: [watchOf(ORIGIN)], versions: historyOf('mine', 40, 200) });
    const plan = planImport(
      here,
      dataWith({ watches: here.watches, versions: [...here.versions.slice(0, 2), ...historyOf('theirs', 30, 100)] }),
    );
    expect([plan.added.versions.length, plan.added.versions.at(-1).firstSeen]).toEqual([10, 129]);
    expect(describeImport(plan)).toContain(`Left out 20 versions or events of ${ORIGIN}: they did not fit`);
  });

  const keyUrl = (mustBe) => ({ keyUrls: [{ origin: ORIGIN, urls: [{ path: '/', mustBe, bots: ['GPTBot'] }] }] });
  const watched = { watches: [watchOf(ORIGIN)] };
  const outages = Array.from({ length: 203 }, (_, at) => ({
    kind: 'outage',
    origin: ORIGIN,
    at,
    endedAt: at,
    status: 'failing',
    cause: 503,
  }));

  test.each([
    [keyUrl('allowed'), keyUrl('blocked'), `Some key URLs for ${ORIGIN} disagree with yours`],
    [
      {},
      { versions: historyOf('a', 2, 1) },
      `Left out 2 versions or events of ${ORIGIN}: neither you nor the file watch`,
    ],
    [watched, { events: outages }, `Left out 3 versions or events of ${ORIGIN}: they did not fit`],
  ])('it says what it leaves out, and why: %#', (here, file, said) => {
    const plan = planImport(dataWith(here), dataWith(file));
    expect([describeImport(plan), isWholeImport(plan)]).toEqual([expect.stringContaining(said), false]);
  });

  test('it names the settings that it replaces, and adds nothing the second time', async () => {
    const file = await readExport(new Blob([fixture]));
    expect(describeImport(planImport(dataWith(), file))).toBe(
      'Added 1 watched site, 5 versions, 1 draft, 1 token and 1 paused site. The bot is now MyBot, in place of Googlebot. Pages are now checked only when you open the popup.',
    );
    expect(describeImport(planImport(file, file))).toBe('Imported, with no new site, version or draft.');
  });
});

test('marks are exported, and an import adds those that are not here', async () => {
  const markOf = (label, note) => ({ origin: ORIGIN, lines: [label], label, note, at: 5 });
  const withMarks = (...marks) => dataWith({ marks: [{ origin: ORIGIN, marks }] });
  const lapsed = { ...markOf('b', ''), fault: 'noindex', lapsedAt: 9 };
  const file = await readExport(writeExport(withMarks(markOf('a', 'theirs'), lapsed))[0]);
  expect(planImport(withMarks(markOf('a', 'mine')), file).added.marks).toEqual([
    { origin: ORIGIN, marks: [markOf('a', 'mine'), lapsed] },
  ]);
});
