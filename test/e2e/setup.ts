import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { launchBrowser } from '../../scripts/browser/launch';
import { buildFolder } from '../../scripts/build';
import { startServer, text } from '../../scripts/demo/server';
import { startExtension, thrifty } from '../harness/extension';
import { isRelease } from '../harness/is-release';
import { BROWSERS } from '../harness/prepare';

export const RULES = 'User-agent: *\nDisallow: /private/\nAllow: /private/open\n\nUser-agent: GPTBot\nDisallow: /\n';

/** Firefox takes as long to start as five tests do, so files share their browsers. Each installs the extension anew. */
// biome-ignore lint/correctness/noEmptyPattern: Vitest reads from the pattern which other fixtures this one needs.
const shared = test.extend('sharedBrowser', { scope: 'worker' }, ({}, { onCleanup }) => {
  const launched = {};
  onCleanup(() => Promise.all(Object.values(launched).map((browser) => browser.close())));
  return async (name) => {
    if (!launched[name]?.connected) launched[name] = await launchBrowser(name, thrifty(name));
    return launched[name];
  };
});

/** Runs `define(it)` once for each browser. `it.extension` and `it.server` exist while the tests run. */
export function inEachBrowser(define, installOptions = (_name, _folder) => ({}), browsers = BROWSERS) {
  describe.each(browsers)('%s', (name) => {
    const folder = mkdtempSync(join(tmpdir(), 'robots-inspector-'));
    const it = {
      name,
      folder,
      extension: undefined,
      server: undefined,
      async choose(view, content, fileName = 'urls.csv', selector = 'input[type=file]') {
        writeFileSync(join(folder, fileName), content);
        await (await view.page.waitForSelector(selector)).uploadFile(join(folder, fileName));
      },
      async addData(view, content, fileName = undefined) {
        await view.click('Add data');
        await it.choose(view, content, fileName, 'dialog input[type=file]');
      },
    };
    shared.beforeAll(async ({ sharedBrowser }) => {
      it.server = await startServer();
      it.extension = await startExtension(name, {
        running: await sharedBrowser(name),
        ...installOptions(name, folder),
      });
    });
    afterEach(async () => {
      await it.extension.closeTabs();
      await it.extension.api(({ storage }) =>
        Promise.all([storage.sync.clear(), storage.local.clear(), storage.session.remove('popup-tab')]),
      );
    });
    afterAll(async () => {
      await it.extension?.uninstall();
      it.server.close();
      rmSync(folder, { recursive: true });
    });
    define(it);
  });
}

/** Firefox takes twice the time, so outside the release run it gets only the tests of requests, the badge and the popup. */
export const inFirstBrowser = (define, installOptions = undefined) =>
  inEachBrowser(define, installOptions, isRelease ? BROWSERS : BROWSERS.slice(0, 1));

/** For what one browser alone has. The other gets no such test, so that a skipped one always means a missing input. */
export const onlyIn = (browser, { name }, define = test) => (name === browser ? define : () => {});

/** Clicks a control, and gives what it would have downloaded or copied. */
export async function capture(view, label) {
  await view.run((win) => {
    win.captured = new Promise((resolve) => {
      win.navigator.clipboard.writeText = async (text) => resolve(text);
      win.HTMLAnchorElement.prototype.click = function click() {
        resolve(win.fetch(this.href).then((response) => response.text()));
      };
    });
  });
  await view.click(label, 'button');
  return view.run((win) => win.captured);
}

/** Makes a stored copy older, and stops the worker so that it has to read it. */
export async function ageCopy(extension, origin, ms) {
  for (const [store, field] of [
    ['snapshots', 'fetchedAt'],
    ['usage', 'usedAt'],
  ]) {
    const age = (records, key, name, by) => {
      records.get(key).onsuccess = ({ target: { result } }) => records.put({ ...result, [name]: result[name] - by });
      return records.count();
    };
    await extension.inStore('cache', store, age, origin, field, ms);
  }
  await extension.stopWorker();
}

export const cachedOrigins = (extension) => extension.inStore('cache', 'snapshots', (records) => records.getAllKeys());

/** Serves a site, opens one of its pages, and the popup on that. */
export async function popupOn(it, robots, path) {
  const site = it.server.site(robots);
  const tab = await it.extension.open(site + path);
  return { site, tab, popup: await it.extension.popup(tab) };
}

export const PASS_THROUGH_WORKER = text(
  `addEventListener('activate', (event) => event.waitUntil(clients.claim()));
  addEventListener('fetch', (event) => event.respondWith(fetch(event.request)));`,
  { 'content-type': 'text/javascript' },
);

/** Has the site's /sw.js take over its pages. */
export const startServiceWorker = (tab) =>
  tab.page.evaluate(
    "navigator.serviceWorker.register('/sw.js').then(() => navigator.serviceWorker.ready).then(() => {})",
  );

/**
 * Launch options for a copy of the build that may notify from the start, since no driver can answer the browser's
 * question. `files` are added to it.
 */
export function permittedCopy(name, within, files = {}) {
  const folder = join(within, 'extension');
  cpSync(buildFolder(name), folder, { recursive: true });
  const { optional_permissions: optional, ...manifest } = JSON.parse(
    readFileSync(join(folder, 'manifest.json'), 'utf8'),
  );
  manifest.permissions.push(...optional);
  for (const [path, content] of Object.entries({ ...files, 'manifest.json': JSON.stringify(manifest) }))
    writeFileSync(join(folder, path), content);
  return { folder };
}

/** Runs the live test, with a click where the popup waits for one. */
export async function testLiveUrl(popup) {
  const source = await popup.shows(/./, '.strip[aria-busy=false]');
  if (!/Tested live|live test/.test(source)) await popup.click('Test live URL');
  await popup.shows(/Tested live|live test/, '.strip[aria-busy=false]');
}

/** Opens rows of the tab Page, by their names. */
export async function openRows(popup, ...names) {
  await popup.click('Page', '[role=tab]');
  for (const name of names) await popup.click(name, '.fact dt [aria-expanded=false]');
}

/** Through the dialog that the first run of a site opens. */
export async function runFirstAudit(view) {
  await view.click('Run audit');
  await view.click('Start');
  await view.shows(/^Audit Today/, '.page-header');
}

/** Chooses an item of a menu, by the start of the button's name and of its own. */
export async function chooseInMenu(view, menu, item) {
  await view.click(menu, 'main button');
  await view.click(item, '[role^=menuitem]');
}

export async function addBot(view, name) {
  await chooseInMenu(view, 'More', 'Columns and bots');
  await view.click('Add a bot');
  await view.click(name, '[role=option]');
  await view.click('Done');
}

/** Waits until the page that `leave` replaces is gone, and all that it held is saved. */
export async function afterLeaving(
  view,
  leave = () => view.run((win) => void win.setTimeout(() => win.location.reload())),
) {
  await expect.poll(() => view.text()).not.toContain('Saving…');
  await view.run((win) => Object.assign(win, { isOld: true }) && undefined);
  await leave();
  await expect
    .poll(() => view.run((win) => !win.isOld && win.document.querySelector('main') !== null).catch(() => false))
    .toBe(true);
}

/** The message by which a view asks the worker for a file. */
export const snapshotRequest = (origin, maxAgeMs) => ({
  kind: 'snapshot',
  origin,
  initiator: origin,
  isPrivate: false,
  maxAgeMs,
});
