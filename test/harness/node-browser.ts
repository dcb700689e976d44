// The whole product in Node: the real worker, stores, models and web workers' calls, against a real loopback server.
// Only the browser's API, the request guard and a tab's own document are stood in for.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import { fakeApi } from './fake-api';
import { fakeLocks } from './fake-locks';
import { resetAllButCore } from './fresh-modules';
import * as network from './node-network';

function fakeStorage() {
  const held = new Map();
  const changed = (keys) => area.onChanged.fire(Object.fromEntries(keys.map((key) => [key, {}])));
  const area = fakeApi({
    get: async (keys) =>
      structuredClone(Object.fromEntries([...held].filter(([key]) => keys === null || [keys].flat().includes(key)))),
    async set(entries) {
      for (const [key, value] of Object.entries(structuredClone(entries))) held.set(key, value);
      changed(Object.keys(entries));
    },
    remove: async (keys) => void changed([keys].flat().filter((key) => held.delete(key))),
  });
  return area;
}

function fakeBrowser(openTabs, notified) {
  const runtime = fakeApi({
    id: 'own',
    getURL: (path) => `chrome-extension://own/${path}`,
    async sendMessage(message) {
      const sender = { id: 'own', url: runtime.getURL('page.html') };
      return runtime.onMessage.fire(JSON.parse(JSON.stringify(message)), sender).find(Boolean);
    },
  });
  const silent = ['action', 'alarms', 'contextMenus', 'declarativeNetRequest', 'scripting', 'webRequest', 'windows'];
  return {
    ...Object.fromEntries(silent.map((name) => [name, fakeApi()])),
    runtime,
    extension: { inIncognitoContext: false },
    storage: { session: fakeStorage(), sync: fakeStorage(), local: fakeStorage() },
    permissions: fakeApi({ contains: async () => true }),
    notifications: fakeApi({ create: async (_id, { title, message }) => notified.push(`${title}\n${message}`) }),
    tabs: fakeApi({ query: async () => [...openTabs.values()], get: async (id) => openTabs.get(id) }),
  };
}

/** A new profile, with the worker running. */
export async function startNodeBrowser(server) {
  network.connectTo(server);
  const openTabs = new Map();
  const notified = [];
  const ports = [];
  const api = fakeBrowser(openTabs, notified);
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('navigator', { onLine: true, userAgent: '', locks: fakeLocks() });
  // The views share one copy of each module here, so each hears the others without a broadcast.
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      postMessage() {}
    },
  );
  const closeWarnings = new Set();
  vi.stubGlobal('addEventListener', (_type, listener) => closeWarnings.add(listener));
  vi.stubGlobal('removeEventListener', (_type, listener) => closeWarnings.delete(listener));
  const realNow = Date.now;
  let skipped = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + skipped);
  onTestFinished(() => clock.mockRestore());
  function pass(ms) {
    skipped += ms;
  }
  resetAllButCore();
  vi.doMock('webextension-polyfill', () => api);
  vi.doMock('../../src/platform/net/guarded-fetch', () => network);
  vi.doMock('../../src/platform/timing', async (original) => ({
    ...(await original()),
    nextPaint: async () => {},
    pause: async (ms) => pass(ms),
  }));
  const product = {
    ...(await import('../../src/background/listen')),
    ...(await import('../../src/background/watch')),
    ...(await import('../../src/compute/connect')),
    ...(await import('../../src/compute/file-calls')),
    ...(await import('../../src/compute/workbench-calls')),
    ...(await import('../../src/core/page/indexing/read-response')),
    ...(await import('../../src/core/page/indexing/read-html')),
    ...(await import('../../src/platform/own-copy')),
    ...(await import('../../src/platform/store/own-copies')),
    ...(await import('../../src/platform/store/tab-records')),
    ...(await import('../../src/platform/view-io')),
    ...(await import('../../src/core/page/indexing/visit')),
    ...(await import('../../src/popup/details/io')),
    ...(await import('../../src/popup/io')),
    ...(await import('../../src/state/page/whole-page')),
    ...(await import('../../src/core/task')),
    ...(await import('../../src/state/page/page')),
    ...(await import('../../src/state/address')),
    ...(await import('../../src/state/reactive')),
    ...(await import('../../src/state/workbench')),
    ...(await import('../../src/workbench/io')),
  };
  const { until } = product;
  product.listen(async () => product);
  product.followBrowser();
  onTestFinished(async () => {
    // A round that is under way would run on into the next test.
    await product.runDueChecks();
    for (const port of ports) port.close();
  });

  /** Calls cross a real port, as they do to a web worker. */
  function webWorker(calls) {
    const { port1, port2 } = new MessageChannel();
    ports.push(port1);
    product.expose(calls, port2);
    return port1;
  }

  const visited = new Map();

  /** Loads a page with the user's login, and runs none of its scripts. `loads` are the URLs that those would fetch, and
   * `renders` the text that they would add. */
  async function visit(address, loads = [], renders = '') {
    const id = openTabs.size + 1;
    const at = Date.now();
    const hops = [];
    const load = (url) => network.guardedFetch(url, url, AbortSignal.timeout(10_000), 'tab');
    const { response: answer, redirects } = await load(address);
    for (const [step, { status, headers }] of redirects.entries())
      hops.push({ url: redirects[step - 1]?.to ?? address, status, robotsHeaders: product.robotsHeadersOf(headers) });
    const { url, status, headers } = answer;
    const response = product.readResponse(
      status,
      [...headers].map(([name, value]) => ({ name, value })),
      false,
    );
    const { markup, content } = product.readHtml(new Uint8Array(await answer.arrayBuffer()), response.contentType, url);
    const tags = markup.tags.map((tag) => ({ ...tag, history: 'loaded' }));
    openTabs.set(id, { id, url, incognito: false });
    await product.writeNavigation(id, { url, at, hops, response, isPost: false, isFromCache: false });
    const tab = {
      id,
      url,
      page: { ...markup, tags, url, shownSince: at, load: { url, startedAt: at, status } },
      content: {
        ...content,
        passages: [...content.passages, { text: renders, region: 'main' }],
        images: 0,
        isCut: false,
        hasServiceWorker: false,
      },
      resources: {
        declared: markup.resources,
        loaded: loads.map((each) => ({ url: each, initiatorType: 'fetch', isFromEarlierRoute: false })),
        omitted: 0,
      },
    };
    visited.set(id, tab);
    return tab;
  }

  /** On a tab that `visit` gave, or on a URL that is only being tested. It waits for all that the popup does unasked. */
  async function openPopup(on, opening = {}) {
    const tab = typeof on === 'string' ? { url: on } : on;
    const io = {
      ...product.detailsIo,
      compute: product.connect(webWorker(product.fileCalls)),
      observePage: async (id, url) => product.observedAt(url, visited.get(id).page, await product.readTabRecord(id)),
      readResources: async (id) => visited.get(id).resources,
      readContent: async (id) => visited.get(id).content,
      scanResources: async (id) => visited.get(id).resources,
    };
    const settings = await io.loadSettings();
    const page = product.completePage(
      product.createPage({ tabId: tab.id, address: tab.url, settings, ...opening }, io),
      io,
    );
    await until(() => page.lintIssues.value && !page.isBusy.value);
    return page;
  }

  async function openWorkbench(origin, place = 'urls') {
    const io = product.workbenchIo(webWorker(product.createWorkbenchCalls()));
    const workbench = await product.openWorkbench(origin, product.readPlace(place), io);
    const { live, sources, list, table, pages, pageRun } = workbench;
    const isBusy = () =>
      live.fetching.isRunning.value ||
      sources.isReading.value ||
      sources.isAdding.value ||
      list.isBusy.value ||
      pages.isBusy.value ||
      pageRun.plan.pending.value ||
      table.page.pending.value;
    /** One model's answer starts the next one's work, so a single quiet moment is not enough. */
    async function settled() {
      while (isBusy()) await until(() => !isBusy());
    }
    await settled();
    workbench.isInFront.value = true;
    return {
      ...workbench,
      settled,
      /** Opens Check pages, and requests what it offers. */
      async checkPages() {
        pageRun.isOpen.value = true;
        await settled();
        await pageRun.start();
        await settled();
      },
      add: (text, name = 'urls.csv') => sources.addFiles([new File([text], name)]).then(settled),
    };
  }

  return {
    ...product,
    notified,
    /** Moves the clock on. */
    pass,
    warnsBeforeClosing: () => closeWarnings.size > 0,
    visit,
    openPopup,
    openWorkbench,
  };
}
