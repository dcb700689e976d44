import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { describe, expect, test } from 'vitest';
import { found } from '../core/support';
import { DAY, HOUR, MINUTE, startBrowser } from './fake-browser';
import {
  blocking,
  CLOSED,
  HOME,
  NOINDEX,
  OPEN,
  originsOf,
  SITE,
  topicsOf,
  watching,
  watchingFile,
  withHelpers,
} from './watching';

describe('an import', () => {
  const exportOf = (records) =>
    new Blob([
      JSON.stringify({
        app: 'robots-inspector',
        format: 2,
        versions: [],
        drafts: [],
        events: [],
        keyUrls: [],
        ...records,
      }),
    ]);
  const watchesOf = (origins) => origins.map((origin) => ({ origin, unseenChangeAt: 0 }));
  const versionAt = (time, served) => ({
    origin: SITE,
    firstSeen: time,
    lastSeen: time + MINUTE,
    outcome: served === 503 ? { kind: 'server-error', status: 503 } : { ...found(''), bytes: btoa(served) },
  });
  const endingInOutage = (time, file) =>
    exportOf({
      watches: watchesOf([SITE]),
      versions: [versionAt(time, file), versionAt(time + 5 * MINUTE, 503)],
      events: [{ kind: 'outage', origin: SITE, at: time + 5 * MINUTE, cause: 503 }],
    });

  test('contacts no paused host, whether it brings the site or only the pause', async () => {
    const it = await watchingFile();
    await it.set({ checkFrequency: 'never' });
    await it.wait(DAY);
    it.asked();
    const settings = { pausedHosts: ['shop.example', 'intranet.example'] };
    await it.importFile(
      exportOf({ settings, watches: watchesOf(['https://a.intranet.example', 'https://b.example']) }),
    );
    await it.wait(DAY);
    expect(new Set(it.requests)).toEqual(new Set(['https://b.example']));
  });

  test('stops at 2,000 sites, and names the others', async () => {
    const it = await watchingFile();
    const said = await it.importFile(
      exportOf({ settings: { checkFrequency: 'never' }, watches: watchesOf(originsOf(2001)) }),
    );
    expect(said).toMatch(/1,999 watched sites.*2,000 watched sites is the limit.*site1999.example and \S+site2000/);
    expect(await it.rows()).toHaveLength(2000);
  });

  test('of a later history shows no outage, and hides no change', async () => {
    const it = await watchingFile();
    await it.wait(30 * MINUTE);
    const said = await it.importFile(endingInOutage(Date.now() - 20 * MINUTE, CLOSED));
    expect(said).toContain(`Left out 2 versions or events of ${SITE}: this browser has its own history`);
    expect(await it.state()).toEqual(['ok']);
    await it.serveFor(HOUR, CLOSED);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test('of an earlier history ends its outage, and shows the change between the two', async () => {
    const it = await watchingFile(CLOSED);
    const file = endingInOutage(Date.now() - 9 * DAY, OPEN);
    expect(await it.importFile(file)).toContain('changed between the file’s history and yours');
    expect(await it.importFile(file)).toContain('no new site');
    const { issues } = (await it.product().readSite(SITE)).issues;
    expect([await it.state(), await it.history(SITE), issues.map(({ id }) => id)]).toMatchObject([
      ['critical', 'site-blocked'],
      { files: [OPEN, CLOSED], events: [expect.stringMatching(/^The whole site is now blocked/)] },
      ['site-blocked', 'robots-unreachable'],
    ]);
  });

  test('into a new profile brings changes and issues, and notifies only what has changed since', async () => {
    const before = await watching({ paths: ['/a'] });
    await before.serveFor(DAY, 404, 500, blocking('/b'));
    await before.serveAt(HOME, DAY, NOINDEX);
    const file = await before.exportFile();
    const [history, [{ issues }], now] = [await before.history(SITE), await before.board(), Date.now()];

    const after = withHelpers(await startBrowser());
    after.jump(now - Date.now() + DAY);
    for (const [address, answer] of [
      [SITE, blocking('/b')],
      [HOME, NOINDEX],
      [`${SITE}/a`, 410],
    ])
      after.serve(address, answer);
    expect(await after.importFile(file)).not.toContain('Left out');
    const starts = (all) => all.map(({ key, spells }) => [key, spells.map(({ from }) => from)]);
    expect([after.news(), (await after.history(SITE)).events]).toEqual([['+not-found /a'], history.events]);
    expect(starts((await after.board())[0].issues.issues).slice(0, -1)).toEqual(starts(issues.issues));
  });

  test('of format 1 is compared with the first check', async () => {
    const it = await startBrowser();
    it.serve('https://example.com', CLOSED);
    await it.importFile(new Blob([readFileSync(new URL('../fixtures/export-format-1.json', import.meta.url))]));
    expect(it.told.flatMap(topicsOf)).toEqual(['+site-blocked']);
  });
});

test('a format 2 database opens whole, and its outage goes on without a second word', async () => {
  const at = Date.UTC(2027, 0, 3);
  const stores = {
    watches: ['origin', { unseenChangeAt: at }],
    versions: [
      ['origin', 'firstSeen'],
      { firstSeen: at - DAY, lastSeen: at - HOUR, outcome: found(OPEN) },
      { firstSeen: at, lastSeen: at + HOUR, outcome: { kind: 'missing', status: 401 } },
    ],
    drafts: ['origin'],
    events: [['origin', 'at'], { kind: 'outage', at, cause: 401 }],
    keyUrls: ['origin'],
    checks: ['origin', { checkedAt: Date.UTC(2027, 0, 4), failures: 2, failingSince: at }],
  };
  const upgrade = (database) => {
    for (const [name, [keyPath, ...records]] of Object.entries(stores)) {
      const store = database.createObjectStore(name, { keyPath });
      for (const record of records) store.put({ origin: SITE, ...record });
    }
  };
  const it = await startBrowser(async () => (await openDB('user-data', 2, { upgrade })).close());
  it.serve(SITE, 401);
  await it.wait(DAY);
  expect([it.told, await it.rows()]).toEqual([
    [],
    [expect.stringContaining('Unknown for robots.txt: it is behind a login (401)')],
  ]);
  it.serve(SITE, OPEN);
  await it.wait(4 * HOUR);
  expect(it.told.flatMap(topicsOf)).toEqual(['robots.txt was behind a login (401), and can now be read']);
});

test('a label outlasts a change and an export, and an import replaces none', async () => {
  const other = 'https://zoo.example';
  const labels = async (it) => (await it.product().listWatches()).map(({ label }) => label);
  const first = await watchingFile(OPEN, [SITE, other]);
  await first.product().setWatchOptions([SITE, other], { label: 'Acme' });
  await first.serveFor(HOUR, CLOSED);
  const file = await first.exportFile();
  const second = await watchingFile(OPEN, [SITE, other]);
  await second.product().setWatchOptions([other], { label: 'Zoo' });
  await second.importFile(file);
  expect(await labels(second)).toEqual(['Acme', 'Zoo']);
});
