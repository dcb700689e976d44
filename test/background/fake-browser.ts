// The browser's side of the worker: its API, its alarms, the network and the clock. All else is the product's own code.
import { plainText } from '../../src/core/text/sentence';
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { vi } from 'vitest';
import { getOrInsertComputed } from '../../src/core/get-or-insert';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';
import { UNATTENDED } from '../../src/core/task';
import { offscreenCalls } from '../../src/platform/offscreen-calls';
import { fakeApi } from '../harness/fake-api';
import { fakeLocks } from '../harness/fake-locks';
import { resetAllButCore } from '../harness/fresh-modules';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Serve at this what a made-up URL returns. */
export const MISSING_PAGES = 'missing pages';

const START = Date.UTC(2027, 0, 4);
const nextTick = globalThis.setImmediate;
let tasks = 0;
let offscreenWork = 0;
// The fake database does all its work in such tasks, so their end is the end of the worker's.
vi.stubGlobal('setImmediate', (task) => {
  tasks++;
  return nextTick(task);
});

const { structuredClone: nativeClone } = globalThis;

/** The fake database copies each record that it reads or writes, and Node's own copy is slow for small ones. */
function quickClone(value) {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? nativeClone(value) : value;
  if (Array.isArray(value)) return value.map(quickClone);
  if (value.constructor === Uint8Array) return value.slice();
  if (value.constructor !== Object) return nativeClone(value);
  const copy = {};
  for (const key in value) copy[key] = quickClone(value[key]);
  return copy;
}

const judgedFiles = new Map();

/** Weeks of rounds judge the same few files, which would take a quarter of their time. */
const rememberingCalls = {
  ...offscreenCalls,
  fileIssues(file) {
    const key = JSON.stringify({ ...file, snapshot: { ...file.snapshot, fetchedAt: 0 } });
    return getOrInsertComputed(judgedFiles, key, () => offscreenCalls.fileIssues(file)).then(quickClone);
  },
};

async function untilIdle() {
  for (let quiet = 0; quiet < 3; ) {
    const before = tasks;
    await new Promise(nextTick);
    quiet = tasks === before && offscreenWork === 0 ? quiet + 1 : 0;
  }
}

/** What `broken` names throws. */
const breakableApi = (name, broken, given) => fakeApi(given, (key) => broken.has(`${name}.${key}`));

function fakeStorage(name, broken, held) {
  const area = breakableApi(name, broken, {
    get: async (keys) => Object.fromEntries([keys].flat().flatMap((key) => (key in held ? [[key, held[key]]] : []))),
    remove: async (key) => void delete held[key],
    async set(entries) {
      Object.assign(held, structuredClone(entries));
      area.onChanged.fire();
      // Whoever hears of a change of settings gets to act on it before the writer goes on.
      if (name !== 'session') await untilIdle();
    },
  });
  return area;
}

export const htmlPage = (head = '') => ({
  body: `<!doctype html><title>Shop</title>${head}<p>Welcome`,
  headers: { 'content-type': 'text/html' },
});

const SITEMAP =
  '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>https://shop.example/</loc></url></urlset>';

/** A file's text, a status, `{ failure }`, or `{ body, status, headers, redirectedTo }`. */
function answerWith(served) {
  if (served.failure) return { failure: served.failure, redirects: [] };
  if (typeof served !== 'object') return answerWith(typeof served === 'number' ? { status: served } : { body: served });
  const { body, redirectedTo: to, ...init } = served;
  return { response: new Response(body, init), redirects: to ? [{ status: 301, to }] : [] };
}

/** A new profile with the worker running. `prepare` may fill its databases and storage first. */
export async function startBrowser(prepare = async (_storage) => {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: START });
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('structuredClone', quickClone);
  // No page listens. A real channel would keep the workers of all earlier tests alive, and tell each of every change.
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      postMessage() {}
    },
  );
  vi.stubGlobal('navigator', { onLine: true, userAgent: '', locks: fakeLocks() });
  const broken = new Set();
  const alarms = new Map();
  const served = new Map();
  const held = { session: {}, sync: {}, local: {} };
  await prepare(held);
  const it = {
    broken,
    alarms,
    requests: [],
    pageRequests: [],
    sitemapRequests: [],
    told: [],
    icon: '',
    inFlight: 0,
    mostInFlight: 0,
  };
  const pass = (ms) => vi.setSystemTime(Date.now() + ms);
  let api = {};
  let product = {};
  let lastAlerts = [];

  async function guardedFetch(url, _initiator, _signal, kind) {
    if (kind !== 'file') {
      (kind === 'page' ? it.pageRequests : it.sitemapRequests).push(url);
      pass(1);
      const usual = url.includes(MADE_UP_NAME) ? (served.get(MISSING_PAGES) ?? 404) : htmlPage();
      const serves = served.get(url) ?? (kind === 'page' ? usual : SITEMAP);
      return answerWith(typeof serves === 'function' ? serves() : serves);
    }
    const { origin } = new URL(url);
    it.requests.push(origin);
    it.mostInFlight = Math.max(it.mostInFlight, ++it.inFlight);
    await new Promise(setImmediate);
    it.inFlight--;
    pass(1);
    const serves = served.get(origin) ?? 404;
    return answerWith(typeof serves === 'function' ? await serves() : serves);
  }

  /** As after the browser has stopped it: it keeps nothing but what is stored. */
  async function startWorker() {
    const part = (name, given) => [name, breakableApi(name, broken, given)];
    api = Object.fromEntries([
      ...['contextMenus', 'declarativeNetRequest', 'scripting', 'webRequest', 'windows'].map((name) => part(name)),
      part('tabs', { query: async () => [] }),
      part('action', { setIcon: async ({ path }) => Object.assign(it, { icon: path[16] }) }),
      part('permissions', { contains: async () => true }),
      part('notifications', {
        create: async (_id, { title, message }) => it.told.push({ at: Date.now(), title, message, alerts: lastAlerts }),
      }),
      part('runtime', { id: 'own', getURL: (path) => `chrome-extension://own/${path}` }),
      part('alarms', {
        create: async (name, { when, periodInMinutes }) => alarms.set(name, { scheduledTime: when, periodInMinutes }),
        clear: async (name) => alarms.delete(name),
        get: async (name) => alarms.get(name),
      }),
      ['extension', { inIncognitoContext: false }],
      ['storage', Object.fromEntries(Object.keys(held).map((name) => [name, fakeStorage(name, broken, held[name])]))],
    ]);
    resetAllButCore();
    vi.doMock('webextension-polyfill', () => api);
    vi.doMock('../../src/platform/net/guarded-fetch', () => ({ guardedFetch }));
    // The fake clock would run on while the real one loads its code.
    vi.doMock('../../src/platform/offscreen', () => ({
      offscreen(call) {
        offscreenWork++;
        return call(rememberingCalls).finally(() => offscreenWork--);
      },
      closeOffscreen: async () => {},
    }));
    // Tests can then name the issues that a notification is about, and need not repeat its words.
    vi.doMock('../../src/core/watch/alerts', async (original) => {
      const real = await original();
      return {
        ...real,
        notificationFor(alerts) {
          lastAlerts = alerts;
          return real.notificationFor(alerts);
        },
      };
    });
    vi.doMock('../../src/platform/timing', async (original) => ({
      ...(await original()),
      pause: async (ms) => void pass(ms),
      inShortSlices: () => UNATTENDED,
    }));
    product = {
      ...(await import('../../src/background/listen')),
      ...(await import('../../src/background/signs-of-life')),
      ...(await import('../../src/background/snapshots')),
      ...(await import('../../src/background/watch')),
      ...(await import('../../src/core/watch/board')),
      ...(await import('../../src/core/watch/board-csv')),
      ...(await import('../../src/core/watch/status-lines')),
      ...(await import('../../src/core/stored/plan-import')),
      ...(await import('../../src/platform/messages')),
      ...(await import('../../src/platform/store/checks')),
      ...(await import('../../src/platform/store/drafts')),
      ...(await import('../../src/platform/store/export-import')),
      ...(await import('../../src/platform/store/list-digests')),
      ...(await import('../../src/platform/store/marks')),
      ...(await import('../../src/platform/store/settings')),
      ...(await import('../../src/platform/store/watches')),
      ...(await import('../../src/compute/watch-calls')),
    };
    product.listen(async () => product);
    await untilIdle();
  }

  /** What a view does: it writes, and then has the worker look. */
  async function inView(work) {
    const result = await work();
    await product.watchRequests['run-due-checks']();
    await untilIdle();
    return result;
  }

  /** Time passes, and each alarm rings when the clock reaches it. */
  async function wait(ms) {
    const end = Date.now() + ms;
    for (;;) {
      const [name, alarm] = [...alarms].sort(([, a], [, b]) => a.scheduledTime - b.scheduledTime)[0] ?? [];
      if (!alarm || alarm.scheduledTime > end) break;
      vi.setSystemTime(Math.max(Date.now(), alarm.scheduledTime));
      if (alarm.periodInMinutes) alarm.scheduledTime = Date.now() + alarm.periodInMinutes * MINUTE;
      else alarms.delete(name);
      api.alarms.onAlarm.fire({ name });
      await untilIdle();
    }
    vi.setSystemTime(Math.max(Date.now(), end));
  }

  await startWorker();
  return Object.assign(it, {
    startWorker,
    /** The exports of the modules that the running worker has loaded. */
    product: () => product,
    wait,
    /** The clock is set, or the computer sleeps. No alarm rings meanwhile. */
    jump: pass,
    /** An origin stands for its robots.txt, and a URL for a page. */
    serve: (address, serves) => served.set(address, serves),
    watch: (origins) => inView(() => product.startWatching(origins)),
    set: (settings) => inView(() => product.saveSettings(settings)),
    async look(origin) {
      const { events } = await product.readSite(origin);
      await inView(() => product.watchRequests.seen({ origin, upTo: events.at(-1)?.at ?? 0 }));
    },
    inView,
    exportFile: async () => (await product.exportUserData())[0],
    importFile: async (file) => product.describeImport(await inView(() => product.importUserData(file))),
    async loadPage(origin = 'https://news.example') {
      pass(1);
      product.noteAnswerFrom(`${origin}/`);
      await untilIdle();
    },
    /** As Refresh in the popup does. */
    async refresh(origin) {
      await product.snapshots.renew(product.chosenByUser(origin));
      await untilIdle();
    },
    board: () => product.watchCalls({}).boardRows(),
    async rows() {
      return (await it.board()).map(
        (row) => `${product.SITE_STATE_LABELS[row.state]}: ${plainText(product.describeRow(row))}`,
      );
    },
    async history(origin) {
      const { versions, events } = await product.readSite(origin);
      return {
        files: versions.flatMap(({ outcome }) => (outcome.bytes ? new TextDecoder().decode(outcome.bytes) : [])),
        events: events.map(({ words }) => plainText(words)),
        times: [...versions.map(({ lastSeen }) => lastSeen), ...events.map(({ at }) => at)],
      };
    },
  });
}
