import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { launchExtension } from '../../scripts/browser/extension';
import { inFirefoxWindow } from '../../scripts/browser/firefox-window';
import { viewOf } from '../../scripts/browser/view';
import { waitFor } from '../../scripts/browser/wait-for';
import {
  allowFirefoxInPrivate,
  clickMenuInFirefox,
  firefoxPopupPng,
  openFirefoxSidebar,
  stopFirefoxBackground,
} from './firefox-ui';

/**
 * Spare processes, animation, an emulated GPU and a driver that follows every request take a third of the tests'
 * processor time. Benchmarks keep them.
 */
export const thrifty = (name, { args = [], prefs, ...options } = {}) => ({
  networkEnabled: false,
  ...options,
  args:
    name === 'chrome'
      ? [
          '--disable-gpu',
          '--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI',
          '--force-prefers-reduced-motion',
          '--animation-duration-scale=0',
          ...args,
        ]
      : args,
  prefs: {
    'dom.ipc.processPrelaunch.enabled': false,
    'dom.ipc.processCount': 1,
    'dom.ipc.keepProcessesAlive.web': 1,
    'ui.prefersReducedMotion': 1,
    'browser.newtab.preload': false,
    'layout.frame_rate': 30,
    // The driver turns it off, and users have it.
    'pdfjs.disabled': false,
    ...prefs,
  },
});

/** A running extension, with what only tests and benchmarks do to it. */
export async function startExtension(name, options = {}) {
  const extension = await launchExtension(name, process.env.VITEST ? thrifty(name, options) : options);
  const { id, folder, browser, api, control, badgeOf, closePopup, reloadedBy } = extension;

  async function popup(tab) {
    const view = await extension.popup(tab);
    const screenshot = async (path) =>
      writeFileSync(path, name === 'firefox' ? await firefoxPopupPng(browser) : await (await view.page()).screenshot());
    return { ...view, screenshot };
  }

  /** Through the popup's button. Firefox heeds no click that a script makes, so there it is opened from the browser's side. */
  async function sidePanel(tab) {
    if (name === 'firefox') {
      await tab.page.bringToFront();
      await openFirefoxSidebar(browser);
    } else await (await (await popup(tab)).page()).click('[title^="Keep it open"]').catch(() => {});
    const view = viewOf(
      control().page,
      "chrome.extension.getViews().find(({ location }) => location.hash === '#panel')",
    );
    await view.shows('Pages seen');
    const close = () =>
      name === 'firefox' ? inFirefoxWindow(browser, 'SidebarController.hide()') : view.run((win) => win.close());
    return { ...view, close };
  }

  async function stopWorker() {
    if (name === 'firefox') return stopFirefoxBackground(browser);
    const session = await control().page.createCDPSession();
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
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

  /** A driver cannot open the browser's context menu, so this raises the event that its item does. */
  async function clickLinkMenu(menuItemId, linkUrl) {
    if (name === 'firefox') return clickMenuInFirefox(browser, { menuItemId, linkUrl, modifiers: [] });
    const worker = await (await browser.waitForTarget((target) => target.type() === 'service_worker')).worker();
    await worker.evaluate((info) => void chrome.contextMenus.onClicked.dispatch(info), { menuItemId, linkUrl });
  }

  /** Closing Firefox through its driver closes each tab first, which leaves no session to restore. */
  async function quit() {
    if (name === 'chrome') return extension.close();
    const exited = once(browser.process(), 'exit');
    await inFirefoxWindow(browser, 'void setTimeout(() => Services.startup.quit(Ci.nsIAppStartup.eAttemptQuit))');
    await exited;
  }

  /** Leaves the browser as a new one is: one empty tab, no cookies, and none of the extension's data. */
  async function uninstall() {
    await api(async ({ tabs }) => {
      const kept = [await tabs.getCurrent(), await tabs.create({ url: 'about:blank' })].map((tab) => tab.id);
      await tabs.remove((await tabs.query({})).map((tab) => tab.id).filter((tabId) => !kept.includes(tabId)));
    });
    await control().page.close();
    await browser.uninstallExtension(id);
    await browser.deleteCookie(...(await browser.cookies()));
  }

  return {
    ...extension,
    quit,
    uninstall,
    clickLinkMenu,
    popup,
    sidePanel,
    stopWorker,
    chooseBot: (bot) => api(({ storage }, bot) => storage.sync.set({ bot }), bot),
    /** Calls `fn(objectStore, ...args)`, which gives a request, on one of the extension's stores. */
    inStore: (database, store, fn, ...args) =>
      control().run(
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
  };
}
