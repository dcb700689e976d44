// What the extension costs while browsing, beside an extension that does next to nothing, or none.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startExtension } from '../harness/extension';
import { FIREFOX_EXTENSION, inFirefoxWindow } from '../harness/firefox-ui';
import { madeUpRobots } from '../harness/inputs';
import { FIREFOX_ID, launchBrowser, waitFor } from '../harness/launch';
import { ROOT } from '../harness/prepare';
import { html, text } from '../harness/server';
import { medians, ms, times } from './measure';

const ROUNDS = Number(process.env.ROUNDS ?? 21);
const SETTLE_MS = 400;

function writeEmptyExtension(name) {
  const folder = mkdtempSync(join(tmpdir(), 'empty-extension-'));
  mkdirSync(join(folder, 'src/options'), { recursive: true });
  const files = {
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Empty',
      version: '1',
      host_permissions: ['http://*/*'],
      action: { default_popup: 'popup.html', default_area: 'navbar' },
      background: name === 'firefox' ? { scripts: ['worker.js'] } : { service_worker: 'worker.js' },
      browser_specific_settings: { gecko: { id: FIREFOX_ID } },
    }),
    'worker.js':
      "chrome.tabs.onUpdated.addListener((tabId, { status, url }) => (status || url) && chrome.action.setBadgeText({ tabId, text: 'x' }));",
    'popup.html': '<!doctype html><body style="margin:0;width:400px;height:410px"><h1>Blocked</h1>',
    'src/options/index.html': '<!doctype html><title>Control</title>',
  };
  for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
  return folder;
}

async function navigationToBadge({ tabs, action }, tabId, url) {
  const start = performance.now();
  await tabs.update(tabId, { url });
  while ((await tabs.get(tabId)).url !== url || !(await action.getBadgeText({ tabId })));
  return performance.now() - start;
}

/** Polling would slow the popup, so the times are read afterwards. A first paint that may not be the verdict counts as never. */
async function openingToVerdict(extension) {
  const start = await extension.api(({ action }) => {
    const now = Date.now();
    void action.openPopup();
    return now;
  });
  await sleep(1000);
  const painted = await extension.api(({ extension: { getViews } }) => {
    const { performance, document } = getViews({ type: 'popup' })[0];
    const [{ startTime }] = performance.getEntriesByName('first-contentful-paint');
    // The popup shows a placeholder only after waiting 150 ms for its data.
    const isVerdict = startTime - performance.getEntriesByType('navigation')[0].domInteractive < 150;
    return isVerdict && document.querySelector('h1').textContent === 'Blocked'
      ? performance.timeOrigin + startTime
      : null;
  });
  // Firefox paints a popup before it shows it.
  const shown = extension.name === 'firefox' ? await inFirefoxWindow(extension.browser, 'window.popupShownAt') : 0;
  return painted ? Math.max(painted, shown) - start : Number.POSITIVE_INFINITY;
}

/** A page of 3,000 elements, 10 scripts, 5 style sheets and 35 images. */
function ordinarySite(robots) {
  const repeat = (amount, make) => Array.from({ length: amount }, (_, at) => make(at)).join('');
  const head = `<link rel="canonical" href="/page">${repeat(20, (at) => `<meta name="m${at}" content="x">`)}${repeat(5, (at) => `<link rel="stylesheet" href="/a.css?${at}">`)}${repeat(10, (at) => `<script src="/a.js?${at}"></script>`)}`;
  const body =
    repeat(35, (at) => `<img src="/a.svg?${at}">`) +
    repeat(1000, (at) => `<p>Text <a href="/${at}">link</a> <b>${at}</b></p>`);
  return {
    '/robots.txt': robots,
    '/page': html(head, body),
    '/a.css': text('p{margin:2px}', { 'content-type': 'text/css' }),
    '/a.js': text('window.n=(window.n||0)+1', { 'content-type': 'text/javascript' }),
    '/a.svg': text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', {
      'content-type': 'image/svg+xml',
    }),
  };
}

export async function browsingRows(row, name, server) {
  const folder = writeEmptyExtension(name);
  const pair = [await startExtension(name), await startExtension(name, { folder })];
  const site = server.site(ordinarySite(madeUpRobots(2000)));
  const tabs = [await pair[0].open(`${site}/`), await pair[1].open(`${site}/`)];
  const report = (what, [own, other], target) =>
    row(what, name, `${ms(own)} beside ${ms(other)}`, times(own / other), target);
  const beside = (sample) =>
    medians(ROUNDS, ...pair.map((extension, at) => (round) => sample(extension, tabs[at], round)));

  for (const [what, stops, target] of [
    ['Navigation to badge, cached, 2,000 rules', false, '1.25x; 1.1x'],
    ['The same, worker stopped', true, '1.5x; 1.2x'],
  ]) {
    const sample = async (extension, { tabId }, round) => {
      await sleep(SETTLE_MS);
      if (stops) await extension.stopWorker().then(() => sleep(SETTLE_MS));
      return extension.api(navigationToBadge, tabId, `${site}/${round % 2 ? 'private' : 'open'}/${stops}${round}`);
    };
    report(what, await beside(sample), target);
  }

  for (const { browser } of name === 'firefox' ? pair : []) {
    await inFirefoxWindow(browser, "addEventListener('popupshown', () => { window.popupShownAt = Date.now() }, true)");
  }
  for (const [size, rules] of [
    ['small', 20],
    ['500 KiB', 15_000],
  ]) {
    const url = `${server.site(madeUpRobots(rules))}/private/a`;
    for (const tab of tabs) await tab.goto(url);
    const sample = async (extension) => {
      await sleep(SETTLE_MS);
      const time = await openingToVerdict(extension);
      await extension.closePopup();
      return time;
    };
    report(`Popup opened to verdict, ${size} file`, await beside(sample), '1.5x; 1.2x');
  }

  await Promise.all(pair.map((extension) => extension.close()));

  // Fresh browsers, which differ in nothing but their extension.
  const browsers = [await launchBrowser(name), await launchBrowser(name), await launchBrowser(name)];
  await browsers[0].installExtension(join(ROOT, 'dist', name));
  await browsers[1].installExtension(folder);
  const pages = await Promise.all(browsers.map((browser) => browser.newPage()));
  const load = (page) => async (round) => {
    await sleep(SETTLE_MS);
    await page.goto(`${site}/page?${round}`);
    return waitFor(() => page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd"));
  };
  const [own, empty, none] = await medians(2 * ROUNDS, ...pages.map(load));
  report('Page load, beside no extension', [own, none], '1.03x; 1x');
  report('Page load with the empty extension, beside none', [empty, none], '');
  await Promise.all(browsers.map((browser) => browser.close()));
  rmSync(folder, { recursive: true });
}

export async function idleRow(row, name, server) {
  // A driver that is attached to the worker would keep it awake.
  const extension = await startExtension(
    name,
    name === 'chrome' ? { targetFilter: (target) => target.type() !== 'service_worker' } : {},
  );
  await waitFor((await extension.open(`${server.site(madeUpRobots(20))}/`)).badge);
  const start = Date.now();
  async function isAsleep() {
    await sleep(1000);
    if (name === 'firefox')
      return (await inFirefoxWindow(extension.browser, `${FIREFOX_EXTENSION}.backgroundState`)) === 'stopped';
    return extension.api(
      async ({ runtime }) => (await runtime.getContexts({ contextTypes: ['BACKGROUND'] })).length === 0,
    );
  }
  const result = await waitFor(isAsleep, 'sleep', 90_000).then(
    () => `after ${Math.round((Date.now() - start) / 1000)} s`,
    () => 'not within 90 s',
  );
  row('An idle worker sleeps', name, result, '', 'sleeps');
  await extension.close();
}
