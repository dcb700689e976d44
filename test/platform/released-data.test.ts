// Each fixture was written by the code of its release. The format 2 ones also hold a site that came from format 1.
import { plainText } from '../../src/core/text/sentence';
import 'core-js/actual/promise/try';
import 'core-js/actual/promise/with-resolvers';
import { readFileSync } from 'node:fs';
import { computed, signal } from '@preact/signals';
import { openDB } from 'idb';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { html, startServer, status } from '../../scripts/demo/server';
import { stageOf } from '../../src/core/draft/handover/draft';
import { followDeploy } from '../../src/core/draft/handover/follow-deploy';
import { upgradeWatching } from '../../src/core/stored/upgrade-watching';
import { atOnce } from '../../src/core/task';
import { createAddress } from '../../src/state/address';
import { createFiles } from '../../src/state/files';
import { createList } from '../../src/state/list/list';
import { createSources } from '../../src/state/list/sources';
import { createTable } from '../../src/state/list/table';
import { createWorkspace, readWorkspace } from '../../src/state/list/workspace';
import { until } from '../../src/state/reactive';
import { startBrowser } from '../background/fake-browser';
import { found } from '../core/support';
import { startNodeBrowser } from '../harness/node-browser';

const SHOP = 'https://shop.example';

const textOf = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8');

/** JSON has no bytes, so the fixtures hold them in base64 under `$bytes` or `$blob`. */
const fixture = (name) =>
  JSON.parse(textOf(name), (_key, value) => {
    if (value?.$bytes) return Uint8Array.fromBase64(value.$bytes);
    return value?.$blob ? new Blob([Uint8Array.fromBase64(value.$blob)]) : value;
  });

async function restore(name, { version, stores }) {
  function upgrade(database) {
    for (const [storeName, { keyPath, indexes, keys, records }] of Object.entries(stores)) {
      const store = database.createObjectStore(storeName, { keyPath });
      for (const index of indexes) store.createIndex(index, index);
      for (const [at, record] of records.entries()) store.put(record, keys?.[at]);
    }
  }
  (await openDB(name, version, { upgrade })).close();
}

/** Checks are off, so that none adds to what was stored. */
const withDatabases = () =>
  startBrowser(async (storage) => {
    storage.sync.checkFrequency = 'never';
    await restore('user-data', fixture('user-data-format-2'));
    await restore('workspaces', fixture('workspaces-format-1'));
  });

afterEach(() => void vi.useRealTimers());

describe('format 2', () => {
  const { stores } = fixture('user-data-format-2');
  const SETTINGS = {
    bot: 'Bingbot',
    ownTokens: ['MyBot'],
    mode: 'on-open',
    pageRequests: 'on-click',
    checkFrequency: 'daily',
    pausedHosts: ['intranet.example'],
    preparedBy: '',
    logo: '',
    hintSeen: true,
  };
  const HISTORIES = {
    'https://example.com': [
      'none failing failing none file',
      expect.stringMatching(/can now be read. Some URLs are newly blocked for Googlebot/),
    ],
    'https://gone.example': ['file none', expect.stringMatching(/^robots.txt was removed/)],
    'https://guarded.example': ['file withheld', 'robots.txt was behind a bot check'],
    [SHOP]: [
      'file file failing file web-page failing none file file',
      'robots.txt was a web page, until 2027-01-01 19:00 UTC',
      'robots.txt was lost in redirects, until 2027-01-01 23:00 UTC',
      expect.stringMatching(/^1 key URL is blocked/),
      'it returned 503',
      'no response',
    ],
    'https://staging.example': [
      'withheld file withheld',
      'robots.txt can now be read',
      'robots.txt was behind a login',
    ],
  };

  async function expectWhole(product) {
    const { versions, events, issues, ...others } = await product.readUserRecords();
    expect(others).toEqual({
      marks: [],
      audits: [],
      watches: stores.watches.records,
      drafts: stores.drafts.records,
      keyUrls: stores.keyUrls.records,
    });
    expect(versions).toMatchObject(stores.versions.records);
    // Each event is still one, or is the start of an issue.
    const starts = [
      ...events.map(({ at }) => at),
      ...issues.flatMap((site) => site.issues).flatMap(({ spells }) => spells.map(({ from }) => from)),
    ];
    expect(starts).toEqual(expect.arrayContaining(stores.events.records.map(({ at }) => at)));
    for (const [origin, history] of Object.entries(HISTORIES)) {
      const site = await product.readSite(origin);
      expect([
        site.versions.map(({ status }) => status).join(' '),
        ...site.events.map(({ words }) => plainText(words)),
        ...site.issues.issues
          .filter(({ id }) => id === 'robots-unreachable')
          .flatMap(({ spells }) => spells.map(({ detail }) => plainText(detail))),
      ]).toEqual(history);
    }
  }

  test('the settings open whole', async () => {
    const it = await startBrowser(async (storage) => Object.assign(storage, fixture('settings-format-1')));
    expect(await it.product().loadSettings()).toEqual(SETTINGS);
  });

  test('the database opens whole, and only the notification that was pending is raised', async () => {
    const it = await withDatabases();
    await expectWhole(it.product());
    await it.startWorker();
    expect(it.told).toMatchObject([
      { title: 'shop.example: robots.txt changed', message: expect.stringMatching(/^Some URLs are newly blocked/) },
    ]);
    expect((await it.product().listChecks()).slice(1)).toMatchObject(
      stores.checks.records.map(({ origin, checkedAt, validators }) => ({
        origin,
        checkedAt,
        ...(validators && { validators }),
      })),
    );
  });

  test('an export opens whole, as the same records', async () => {
    const it = await startBrowser();
    vi.stubGlobal('navigator', { onLine: false, userAgent: '' });
    await it.importFile(new Blob([textOf('export-format-2')]));
    await expectWhole(it.product());
    expect([await it.product().loadSettings(), it.told]).toEqual([SETTINGS, []]);
  });
});

describe('format 3', () => {
  const { stores } = fixture('user-data-format-3');
  const LIVE = 'User-agent: *\nDisallow: /cart\nDisallow: /sale\n';

  async function expectWhole(product) {
    const { drafts, audits, issues: watched, events, ...others } = await product.readUserRecords();
    const [old] = stores.audits.records[0].audits;
    const issues = old.findings.map(({ title, evidence, fix, affected, harm }) => ({
      title,
      evidence: expect.arrayContaining(evidence.slice(0, 1)),
      fix: plainText(fix).startsWith('Nothing') ? expect.anything() : fix,
      rows: affected.flatMap(({ rows }) => rows),
      severity: harm,
    }));
    expect(audits[0].audits).toMatchObject([
      { at: old.at, opening: old.opening, pages: old.pages, file: old.file, issues },
    ]);
    const [{ at }] = stores.events.records;
    const [{ faultSeenAt }] = stores.pages.records[0].pages.slice(1);
    expect([
      events.map((event) => [event.at, plainText(event.words)]),
      watched[0].targets.map(({ target }) => target),
    ]).toEqual([
      [[at, expect.stringMatching(/^1 URL with 200 clicks is newly blocked by line 4. 1 key URL is blocked/)]],
      ['robots.txt', '/', '/pricing'],
    ]);
    expect(watched[0].issues[0]).toMatchObject({ id: 'noindex', target: '/pricing', spells: [{ from: faultSeenAt }] });
    for (const [name, records] of Object.entries(others)) expect(records, name).toMatchObject(stores[name].records);
    expect(drafts).toMatchObject(
      stores.drafts.records.map(({ origin, text, base, savedAt }) => ({ origin, text, base, savedAt })),
    );
    const byName = (value) =>
      Object.fromEntries(drafts.map((draft) => [/\/\/(\w+)/.exec(draft.origin)[1], value(draft)]));
    expect(byName(stageOf)).toEqual({
      saved: 'saved',
      waiting: 'waiting',
      partly: 'partly-shipped',
      beside: 'shipped',
      shipped: 'shipped',
      edited: 'saved',
    });
    expect(byName((draft) => stageOf(atOnce(followDeploy(draft, LIVE, 1)) ?? draft))).toEqual({
      saved: 'saved',
      waiting: 'waiting',
      partly: 'rolled-back',
      beside: 'rolled-back',
      shipped: 'rolled-back',
      edited: 'rolled-back',
    });
  }

  test('the databases open whole, and each draft keeps its stage and knows its rollback', async () => {
    const workspaces = fixture('workspaces-format-2');
    const it = await startBrowser(async (storage) => {
      storage.sync.checkFrequency = 'never';
      await restore('user-data', fixture('user-data-format-3'));
      await restore('workspaces', workspaces);
    });
    await expectWhole(it.product());
    const { databaseStore } = await import('../../src/platform/store/workspaces');
    const { sources, pages } = workspaces.stores;
    const [{ site }] = sources.records;
    expect([(await databaseStore.read(site)).sources, await databaseStore.readPages(site)]).toEqual([
      sources.records.map((record) => ({ ...record, needsUpgrade: true })),
      pages.records,
    ]);
  });

  /** The databases, once `change` has added what the fixtures lack. */
  async function updatedFrom(change) {
    const [userData, workspaces] = ['user-data-format-3', 'workspaces-format-2'].map(fixture);
    change(userData.stores, workspaces.stores);
    return startBrowser(async (storage) => {
      storage.sync.checkFrequency = 'never';
      await restore('user-data', userData);
      await restore('workspaces', workspaces);
    });
  }

  test('a key URL’s issue, an event that names it and a saved filter are read in today’s words', async () => {
    const [{ origin, unseenChangeAt }] = stores.watches.records;
    const page = { path: '/pricing', fault: { kind: 'error', status: 404 } };
    const it = await updatedFrom(({ events, pages }, { settings }) => {
      events.records.push({ kind: 'pages', origin, at: unseenChangeAt + 1, broken: [page], mended: [] });
      Object.assign(pages.records[0].pages[1], page);
      settings.records.push({ site: origin, name: 'query', value: { page: 'login' } });
    });
    const [row] = await it.product().watchCalls({}).boardRows();
    const { databaseStore } = await import('../../src/platform/store/workspaces');
    expect([row.lines.map(({ issue }) => issue?.name), (await databaseStore.read(origin)).settings]).toEqual([
      expect.arrayContaining(['Not found (404)']),
      { query: { issue: 'login-required' } },
    ]);
  });

  test('a note, a choice to leave out and a mark hold in a new audit of the same site', async () => {
    const server = await startServer();
    onTestFinished(() => server.close());
    const site = server.site({
      '/robots.txt': `${LIVE}Disallow: /pricing\n`,
      '/pricing': html('<meta name="robots" content="noindex">'),
      '/sitemap.xml': status(403),
    });
    const exported = JSON.parse(textOf('export-format-3').replaceAll(stores.watches.records[0].origin, site));
    const browser = await startNodeBrowser(server);
    const { importUserData } = await import('../../src/platform/store/export-import');
    await importUserData(new Blob([JSON.stringify({ ...exported, drafts: [] })]));
    const workbench = await browser.openWorkbench(site);
    await workbench.add(await fixture('workspaces-format-2').stores.contents.records[0].text());
    const { audit } = workbench.site;
    function shown() {
      const { at, issues, notes, leftOut, intended } = audit.report.value;
      const noted = issues.map(({ id, rule }) => [rule?.text, notes.find((note) => note.id === id)?.text]);
      return {
        at,
        choices: [noted, leftOut.map(({ rule }) => rule.text), intended.map(({ issue }) => issue.rule.text)],
      };
    }
    await until(() => audit.report.value !== undefined);
    const kept = shown();
    await audit.run();
    expect(kept.choices).toEqual([
      [['Disallow: /pricing', 'Ask the developer.']],
      ['Disallow: /sale'],
      ['Disallow: /cart'],
    ]);
    expect(shown()).toEqual({ at: expect.toSatisfy((at) => at > kept.at), choices: kept.choices });
    expect(audit.report.value.progress).toMatchObject({ fixed: [], unproved: [], newIds: [] });
  });

  test('an export opens whole, as the same records', async () => {
    const it = await startBrowser();
    const exported = JSON.parse(textOf('export-format-3'));
    exported.settings.checkFrequency = 'never';
    await it.product().importUserData(new Blob([JSON.stringify(exported)]));
    await expectWhole(it.product());
  });
});

test('each version of format 1 gets its change, or is marked as a restatement', () => {
  const OPEN = 'User-agent: *\nDisallow: /cart';
  const answers = [OPEN, `# new\n${OPEN}`, 503, `# new\n${OPEN}`, 'User-agent: *\nDisallow: /', 404];
  const { versions, events } = upgradeWatching({
    origin: SHOP,
    pages: [],
    versions: answers.map((answer, at) => ({
      origin: SHOP,
      firstSeen: at,
      lastSeen: answer === 404 ? 10 ** 9 : at,
      outcome:
        typeof answer === 'string'
          ? found(answer)
          : { kind: answer === 404 ? 'missing' : 'server-error', status: answer },
    })),
    events: [],
  });
  expect(versions.filter(({ isRestatement }) => isRestatement).map(({ firstSeen }) => firstSeen)).toEqual([1, 3]);
  expect(events.map(({ at, words }) => [at, plainText(words)])).toEqual([
    [4, expect.stringMatching(/^The whole site is now blocked for Googlebot/)],
    [5, expect.stringContaining('is now missing (404)')],
  ]);
});

describe('workspaces 1', () => {
  // Two lines lack their colon, which Google reads and Bing may not.
  const ROBOTS = 'User-agent: *\nDisallow: /cart\nDisallow: /sale\nAllow /sale/hats\nAllow /sale/boots\n';

  /** With the real store, once `prepare` has changed the fixture. */
  async function openStore(prepare = () => {}) {
    const workspaces = fixture('workspaces-format-1');
    prepare(workspaces.stores);
    await startBrowser(() => restore('workspaces', workspaces));
    return (await import('../../src/platform/store/workspaces')).databaseStore;
  }

  async function openWorkspace(store) {
    const { createWorkbenchCalls } = await import('../../src/compute/workbench-calls');
    const askedBy = {};
    const io = {
      compute: createWorkbenchCalls(),
      workspaces: store ?? (await openStore()),
      onChange: () => {},
      announce: () => {},
      async requestSnapshot(origin, { initiator }) {
        askedBy[origin] = initiator;
        return { origin, fetchedAt: Date.now(), redirects: [], outcome: found(origin === SHOP ? ROBOTS : '') };
      },
    };
    const workspace = createWorkspace(SHOP, await readWorkspace(SHOP, io), io);
    const sources = createSources(SHOP, workspace, io);
    const bots = computed(() => workspace.settings.value.bots);
    const list = createList(
      {
        site: SHOP,
        infos: sources.infos,
        settings: workspace.settings,
        bots,
        marks: signal([]),
        keyUrls: signal([]),
        pagesVersion: signal(0),
        files: createFiles(io),
      },
      io.compute,
    );
    const table = createTable({ list, workspace, address: createAddress({ view: 'urls', params: {} }) }, io.compute);
    async function rows() {
      await until(() => !sources.isReading.value && !list.isBusy.value && !table.page.pending.value);
      return table.page.value.rows.map(({ url, weight, decisions }) => [
        url.replace(SHOP, ''),
        weight,
        decisions[0].state,
      ]);
    }
    await until(() => sources.infos.value.size > 0 && list.judged.value !== undefined);
    return { workspace, sources, table, askedBy, rows };
  }

  test('its settings are in force: the bots, the filters, the sort and the weight', async () => {
    const { workspace, rows } = await openWorkspace();
    expect(await rows()).toEqual([
      ['/sale/hats', undefined, 'allowed'],
      ['/sale/boots', 300, 'allowed'],
    ]);
    expect(workspace.settings.value).toMatchObject({
      bots: ['Googlebot', 'Bingbot'],
      pasted: '/cart/old\n',
      comparedWith: 'https://staging.example',
      marked: { block: '/cart\n', allow: '/sale\n' },
    });
  });

  test('each kind of source gives its URLs, read with the choices that were made', async () => {
    const { sources, table, askedBy, rows } = await openWorkspace();
    table.setQuery({ sort: { by: 'url', descending: false } });
    expect(await rows()).toEqual([
      ['https://blog.example/post', undefined, 'allowed'],
      ['https://partner.example/offer', undefined, 'allowed'],
      ['/', 900, 'allowed'],
      ['/about', undefined, 'allowed'],
      ['/cart', 70, 'blocked'],
      ['/mug', undefined, 'allowed'],
      ['/sale/boots', 300, 'allowed'],
      ['/sale/coats', undefined, 'blocked'],
      ['/sale/hats', undefined, 'allowed'],
      ['/sale/th%C3%A9', undefined, 'blocked'],
    ]);
    // The private-address guard goes by which origin named a host.
    expect(askedBy).toEqual({
      [SHOP]: SHOP,
      'https://maps.example': SHOP,
      'https://blog.example': 'https://maps.example',
      'https://partner.example': 'https://news.example',
    });
    expect(sources.infos.value.get('log').log).toMatchObject({ botHits: 3, visitorHits: 1 });
    expect(sources.infos.value.get('sitemaps').sitemaps.files.map(({ status }) => status)).toEqual([200, 200, 404]);
  });

  test('a log still weighs by its hits, and a removed source can be brought back', async () => {
    const { workspace, sources, table, rows } = await openWorkspace();
    workspace.change({ weight: 'hits' });
    table.setQuery({ source: 'log' });
    expect(await rows()).toEqual([
      ['/sale/hats', 2, 'allowed'],
      ['/', 1, 'allowed'],
    ]);
    await sources.reopen(sources.records.value.find(({ removedAt }) => removedAt));
    table.setQuery({ source: 'removed' });
    expect((await rows()).map(([url]) => url)).toEqual(['/cart/old']);
  });

  const flaggedIn = async (store) =>
    (await store.read(SHOP)).sources.filter(({ needsUpgrade }) => needsUpgrade).map(({ id }) => id);

  test('each source is rewritten once, when it is first read', async () => {
    const store = await openStore();
    const saveUpgraded = vi.spyOn(store, 'saveUpgraded');
    expect(await flaggedIn(store)).toEqual(['clicks', 'log', 'redirects', 'removed']);
    const first = await openWorkspace(store);
    expect(await flaggedIn(store)).toEqual(['removed']);
    const second = await openWorkspace(store);
    expect(second.sources.infos.value).toEqual(first.sources.infos.value);
    expect(saveUpgraded).toHaveBeenCalledTimes(3);
  });

  describe('a log that was saved as a table', () => {
    const LOG = 'time,ip,url,status,user agent\n2026-12-02T10:00:00Z,203.0.113.9,/cart,200,Googlebot/2.1\n';
    const withLog = ({ contents }) => contents.records.splice(contents.keys.indexOf('clicks'), 1, new Blob([LOG]));
    const recordIn = async (store) => (await store.read(SHOP)).sources.find(({ id }) => id === 'clicks');
    const botHitsIn = ({ sources }) => sources.infos.value.get('clicks').log.botHits;

    test('is saved back as a log, without its addresses', async () => {
      const store = await openStore(withLog);
      const opened = await openWorkspace(store);
      const content = await store.readContent('clicks');
      expect(botHitsIn(opened)).toBe(1);
      expect(await content.text()).not.toContain('203.0');
      expect(await recordIn(store)).toMatchObject({ kind: 'log', bytes: content.size });
      expect(opened.sources.records.value[0]).toEqual(await recordIn(store));
    });

    test('opens though it cannot be saved back, and is tried again', async () => {
      const store = await openStore(withLog);
      vi.spyOn(store, 'saveUpgraded').mockRejectedValueOnce(new Error('The disk is full.'));
      expect(botHitsIn(await openWorkspace(store))).toBe(1);
      expect(await (await store.readContent('clicks')).text()).toBe(LOG);
      expect(await recordIn(store)).toMatchObject({ kind: 'table', needsUpgrade: true });
      await openWorkspace(store);
      expect(await flaggedIn(store)).toEqual(['removed']);
    });

    test('opens after another tab has written back its record from before', async () => {
      const store = await openStore(withLog);
      const stale = await recordIn(store);
      await openWorkspace(store);
      await store.saveSource(stale);
      expect(botHitsIn(await openWorkspace(store))).toBe(1);
    });

    test('is not brought back where it was deleted meanwhile', async () => {
      const store = await openStore(withLog);
      await store.deleteSource('clicks');
      await store.saveUpgraded('clicks', { kind: 'log', content: new Blob(['{}']) });
      expect([await recordIn(store), await store.readContent('clicks')]).toEqual([undefined, undefined]);
    });
  });
});
