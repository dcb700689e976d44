import type { Browser, Page } from 'puppeteer-core';
import type { Browser as Apis } from 'webextension-polyfill';
import type { BrowserName } from '../build';
import { buildFolder } from '../build';
import { FIREFOX_EXTENSION, inFirefoxWindow } from './firefox-window';
import type { BrowserOptions } from './launch';
import { launchBrowser } from './launch';
import type { View } from './view';
import { viewOf } from './view';
import { waitFor } from './wait-for';

const POPUP = "chrome.extension.getViews({ type: 'popup' })[0]";
/** Any file of the extension gets its APIs. Shown as text, these run nothing that would disturb a test or a timing. */
const CONTROL_PAGES = { chrome: 'manifest.json', firefox: 'worker.js' };

export interface ExtensionOptions extends BrowserOptions {
  /** A running browser to use, in place of a new one. */
  running?: Browser;
  folder?: string;
  /** For a build that has no welcome page, or to look at it. */
  keepsWelcome?: boolean;
  beforeInstall?: (browser: Browser) => Promise<unknown>;
}

export interface WebTab {
  page: Page;
  tabId: number;
  goto(url: string): Promise<unknown>;
  badge(): Promise<string>;
  title(): Promise<string>;
}

export interface OwnTab extends View {
  page: Page;
}

export interface Popup extends View {
  /** Chromium only. */
  page(): Promise<Page>;
  close(): Promise<void>;
}

export interface RunningExtension {
  name: BrowserName;
  id: string;
  folder: string;
  browser: Browser;
  base: string;
  /** The extension's own tab, through which it is driven. */
  control(): OwnTab;
  /** Calls `fn(chrome, ...args)` with the extension's own APIs. */
  api<Args extends unknown[], Result>(
    fn: (apis: Apis, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>>;
  badgeOf(tabId: number): Promise<{ text: string; title: string }>;
  open(url?: string): Promise<WebTab>;
  openOwn(path: string): Promise<OwnTab>;
  workbench(origin?: string, rest?: string): Promise<OwnTab>;
  popup(tab: WebTab): Promise<Popup>;
  closePopup(): Promise<void>;
  /** For a change that reloads the extension, and so closes its tabs. */
  reloadedBy(change: () => Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}

/** A real browser with the built extension. */
export async function launchExtension(
  name: BrowserName,
  { running, folder = buildFolder(name), beforeInstall, keepsWelcome, ...browserOptions }: ExtensionOptions = {},
): Promise<RunningExtension> {
  const browser = running ?? (await launchBrowser(name, browserOptions));
  await beforeInstall?.(browser);
  const id = await browser.installExtension(folder);
  const base =
    name === 'firefox'
      ? `moz-extension://${await inFirefoxWindow(browser, `${FIREFOX_EXTENSION}.uuid`)}/`
      : `chrome-extension://${id}/`;
  let control: OwnTab;
  const api: RunningExtension['api'] = (fn, ...args) =>
    control.run(`(win, ...args) => (${fn})(win.chrome, ...args)`, ...args);

  async function openOwn(path: string): Promise<OwnTab> {
    const page = await browser.newPage();
    // A workbench that is still saving asks before it closes, and closing it would then wait for ever.
    page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    // Firefox loads an extension's page, but never reports that it has.
    page.goto(base + path).catch(() => {});
    const isLoaded = (): Promise<boolean> =>
      page
        .evaluate(() => location.protocol.endsWith('extension:') && document.readyState === 'complete')
        .catch(() => false);
    await waitFor(isLoaded, path);
    return { page, ...viewOf(page) };
  }

  async function takeControl(): Promise<void> {
    control = await openOwn(CONTROL_PAGES[name]);
    await waitFor(
      () => api(async ({ storage }) => !storage || (await storage.session.get('started')).started),
      'the worker to start',
    );
  }

  const badgeOf: RunningExtension['badgeOf'] = (id) =>
    api(
      async ({ action }, tabId) => ({
        text: await action.getBadgeText({ tabId }),
        title: await action.getTitle({ tabId }),
      }),
      id,
    );

  async function open(url?: string): Promise<WebTab> {
    const page = await browser.newPage();
    await page.bringToFront();
    const tabId = await api(async ({ tabs }) => (await tabs.query({ active: true, lastFocusedWindow: true }))[0]!.id!);
    // An error page is a page too, for our purposes.
    const goto = (to: string): Promise<unknown> => page.goto(to).catch(() => {});
    if (url) await goto(url);
    return {
      page,
      tabId,
      goto,
      badge: async () => (await badgeOf(tabId)).text,
      title: async () => (await badgeOf(tabId)).title,
    };
  }

  async function closePopup(): Promise<void> {
    const view = viewOf(control.page, POPUP);
    await view.run((win) => win?.close());
    await waitFor(() => view.run((win) => !win), 'the popup to close');
  }

  async function popup(tab: WebTab): Promise<Popup> {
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
    await waitFor(() => view.text('h1'), 'the popup');
    const page = async (): Promise<Page> =>
      (await browser.waitForTarget((target) => target.url().endsWith('popup/index.html'))).asPage();
    return { ...view, page, close: closePopup };
  }

  /** It opens in front a moment after the install, which would take the focus from whatever comes next. */
  async function closeWelcome(): Promise<void> {
    await waitFor(
      () => api(async ({ storage }) => !storage || (await storage.local.get('hintSeen')).hintSeen),
      'the welcome page',
    );
    const closeIt = async ({ tabs }: Apis): Promise<void> => {
      const own = await tabs.getCurrent();
      const [, ...later] = (await tabs.query({})).filter(({ id }) => id !== own.id);
      await tabs.remove(later.filter(({ url }) => !url?.startsWith('http')).map(({ id }) => id!));
    };
    await api(closeIt);
  }

  await takeControl();
  if (!keepsWelcome) await closeWelcome();
  return {
    name,
    id,
    folder,
    browser,
    base,
    control: () => control,
    api,
    badgeOf,
    open,
    openOwn,
    workbench: (origin, rest = '') =>
      openOwn(`src/workbench/index.html${origin ? `?origin=${encodeURIComponent(origin)}` : ''}${rest}`),
    popup,
    closePopup,
    async reloadedBy(change) {
      await control.page.close();
      await change();
      await takeControl();
    },
    close: () => browser.close(),
  };
}
