import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowFirefoxInPrivate, firefoxPopupPng, stopFirefoxBackground } from './firefox-ui';
import { FIREFOX_UUID, launchBrowser, waitFor } from './launch';
import { ROOT } from './prepare';
import { viewOf } from './view';

const POPUP = "chrome.extension.getViews({ type: 'popup' })[0]";

/** A real browser with the built extension, driven through one of the extension's own tabs. */
export async function startExtension(
  name,
  { folder = join(ROOT, 'dist', name), beforeInstall = async () => {}, ...launchOptions } = {},
) {
  const browser = await launchBrowser(name, launchOptions);
  await beforeInstall(browser);
  const id = await browser.installExtension(folder);
  const base = name === 'firefox' ? `moz-extension://${FIREFOX_UUID}/` : `chrome-extension://${id}/`;

  async function openOwn(path) {
    const page = await browser.newPage();
    // Firefox loads an extension's page, but never reports that it has.
    page.goto(base + path).catch(() => {});
    const isLoaded = () =>
      page
        .evaluate(() => location.protocol.endsWith('extension:') && document.readyState === 'complete')
        .catch(() => false);
    await waitFor(isLoaded, path);
    return { page, ...viewOf(page) };
  }

  let control = await openOwn('src/options/index.html');
  /** Calls `fn(chrome, ...args)` with the extension's own APIs. */
  const api = (fn, ...args) => control.run(`(win, ...args) => (${fn})(win.chrome, ...args)`, ...args);
  const started = () => api(async (chrome) => !chrome.storage || (await chrome.storage.session.get('started')).started);
  await waitFor(started, 'the worker to start');

  const badgeOf = (tabId) =>
    api(
      async ({ action }, tabId) => ({
        text: await action.getBadgeText({ tabId }),
        title: await action.getTitle({ tabId }),
      }),
      tabId,
    );

  async function open(url) {
    const page = await browser.newPage();
    await page.bringToFront();
    const tabId = await api(async ({ tabs }) => (await tabs.query({ active: true, lastFocusedWindow: true }))[0].id);
    // An error page is a page too, for our purposes.
    const goto = (to) => page.goto(to).catch(() => {});
    if (url) await goto(url);
    return {
      page,
      tabId,
      goto,
      badge: async () => (await badgeOf(tabId)).text,
      title: async () => (await badgeOf(tabId)).title,
    };
  }

  async function closePopup() {
    const popup = viewOf(control.page, POPUP);
    await popup.run((win) => win?.close());
    await waitFor(() => popup.run((win) => !win), 'the popup to close');
  }

  async function popup(tab, awaited = 'h1') {
    await closePopup();
    await tab.page.bringToFront();
    const view = viewOf(control.page, POPUP);
    // A browser refuses while the last popup is still fading out.
    await waitFor(
      () =>
        api(({ action }) =>
          action.openPopup().then(
            () => true,
            () => false,
          ),
        ),
      'the popup to open',
    );
    await waitFor(() => view.text(awaited), 'the popup');
    /** Chromium only. */
    const page = async () =>
      (await browser.waitForTarget((target) => target.url().endsWith('popup/index.html'))).asPage();
    const screenshot = async (path) =>
      writeFileSync(path, name === 'firefox' ? await firefoxPopupPng(browser) : await (await page()).screenshot());
    return { ...view, page, screenshot, close: closePopup };
  }

  async function stopWorker() {
    if (name === 'firefox') return stopFirefoxBackground(browser);
    const session = await control.page.createCDPSession();
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  async function reloadedBy(change) {
    await control.page.close();
    await change();
    control = await openOwn('src/options/index.html');
    await waitFor(started, 'the worker to start');
  }

  async function loadForIncognito() {
    const session = await browser.target().createCDPSession();
    await session.connection().send('Extensions.loadUnpacked', { path: folder, enableInIncognito: true });
  }

  /** Changes what the user can change on chrome://extensions. */
  async function configureInChrome(settings) {
    const page = await browser.newPage();
    await page.goto('chrome://extensions');
    await page.evaluate((all) => chrome.developerPrivate.updateExtensionConfiguration(all), {
      extensionId: id,
      ...settings,
    });
    await waitFor(
      () =>
        page.evaluate(
          (own) =>
            chrome.developerPrivate.getExtensionInfo(own).then(
              ({ state }) => state === 'ENABLED',
              () => false,
            ),
          id,
        ),
      'the extension',
    );
    await page.close();
  }

  return {
    name,
    browser,
    base,
    api,
    open,
    openOwn,
    popup,
    closePopup,
    badgeOf,
    stopWorker,
    workbench: (origin, rest = '') =>
      openOwn(`src/workbench/index.html${origin ? `?origin=${encodeURIComponent(origin)}` : ''}${rest}`),
    chooseBot: (bot) => api(({ storage }, bot) => storage.sync.set({ bot }), bot),
    /** Calls `fn(objectStore, ...args)`, which gives a request, on one of the extension's stores. */
    inStore: (database, store, fn, ...args) =>
      control.run(
        `async (win, database, store, ...args) => {
          if (!(await win.indexedDB.databases()).some(({ name }) => name === database)) return [];
          const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
          const opened = await done(win.indexedDB.open(database));
          const result = await done((${fn})(opened.transaction(store, 'readwrite').objectStore(store), ...args));
          opened.close();
          return JSON.parse(JSON.stringify(result ?? null, (key, value) => (key === 'bytes' ? value.length : value)));
        }`,
        database,
        store,
        ...args,
      ),
    reinstall: () => reloadedBy(() => browser.installExtension(folder)),
    allowInPrivateWindows: () =>
      reloadedBy(() => (name === 'firefox' ? allowFirefoxInPrivate(browser) : loadForIncognito())),
    withholdAccess: () =>
      name === 'firefox'
        ? api(({ permissions, runtime }) => permissions.remove({ origins: runtime.getManifest().host_permissions }))
        : configureInChrome({ hostAccess: 'ON_CLICK' }),
    /** Opens a private window, and gives a function that reads its tab's badge. */
    async openPrivate(url) {
      const before = new Set(browser.targets());
      const created = await api(({ windows }, url) => windows.create({ url, incognito: true }), url);
      if (created) return async () => (await badgeOf(created.tabs[0].id)).text;
      // Chromium runs a second worker for private windows, and only that one sees their tabs.
      const target = await browser.waitForTarget((each) => each.type() === 'service_worker' && !before.has(each));
      const worker = await target.worker();
      return () =>
        worker
          .evaluate('chrome.tabs.query({}).then(([{ id }]) => chrome.action.getBadgeText({ tabId: id }))')
          .catch(() => '');
    },
    /** Closes every tab but the one that drives the extension. */
    async closeTabs() {
      await closePopup();
      await api(async ({ tabs }) => {
        const own = await tabs.getCurrent();
        await tabs.remove((await tabs.query({})).filter(({ id }) => id !== own.id).map(({ id }) => id));
      });
    },
    close: () => browser.close(),
  };
}
