import axe from 'axe-core';
import { expect, test } from 'vitest';
import { addDemoSite } from '../../scripts/demo/demo-site';
import { status } from '../../scripts/demo/server';
import { inEachBrowser, permittedCopy } from './setup';

/** Our pages run only the extension's own scripts, so axe goes into a copy of it. */
const buildWithAxe = (name, folder) => permittedCopy(name, folder, { 'axe.js': axe.source });

const violations = (view, name) =>
  view.run(async (win, where) => {
    const { document } = win;
    if (!win.axe)
      await new Promise((onload) =>
        document.head.append(Object.assign(document.createElement('script'), { src: '/axe.js', onload })),
      );
    const found = [];
    for (const scheme of ['light', 'dark']) {
      document.documentElement.style.colorScheme = scheme;
      // Colours are all that differs in the dark.
      const options = scheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
      const results = await win.axe.run(win.JSON.parse(JSON.stringify({ ...options, iframes: false })));
      for (const { id, nodes } of results.violations)
        for (const { html } of nodes) found.push(`${where}, ${scheme}: ${id} ${html.slice(0, 120)}`);
    }
    return found;
  }, name);

const scrollsSideways = (view) =>
  view.run(({ document: { documentElement: root } }) => root.scrollWidth > root.clientWidth);

/** Presses Tab from the first control to the end. Gives those that it never reaches, or reaches with no visible ring. */
async function keyboardFaults(view, keyboard, name) {
  const amount = await view.run((win) => {
    const { document } = win;
    const controls = document.querySelectorAll(
      'a, button, input, select, textarea, summary, [contenteditable], [tabindex]',
    );
    // Arrow keys move within tabs, lists of options and radio groups.
    const stops = [...controls].filter(
      (each) => each.checkVisibility() && !each.matches(':disabled, [tabindex="-1"], [type=radio]:not(:checked)'),
    );
    // The editor draws its ring a moment later, and shows a caret.
    const showsFocus = (each) => each.isContentEditable || win.getComputedStyle(each).outlineStyle !== 'none';
    win.missed = new Set(stops.slice(1));
    win.onkeyup = ({ target }) => void (showsFocus(target) && win.missed.delete(target));
    // Firefox gives no keys back once the focus has left the page.
    win.end = document.body.appendChild(Object.assign(document.createElement('button'), { onkeydown: () => false }));
    stops[0].focus();
    return stops.length;
  });
  // A box that scrolls may be a stop too.
  for (let press = 0; press < amount + 3; press++) await keyboard.press('Tab');
  const missed = await view.run((win) => {
    win.end.remove();
    return [...win.missed].filter((each) => each.isConnected).map((each) => each.outerHTML.slice(0, 120));
  });
  return missed.map((html) => `${name}, keyboard: ${html}`);
}

inEachBrowser((it) => {
  test('axe finds nothing in any view of the popup', async () => {
    const { shop, pages } = addDemoSite(it.server);
    const found = [];
    const tab = await it.extension.open();
    for (const url of [
      'about:blank',
      `${shop}/checkout/done`,
      `${shop}/hats/print`,
      ...pages.slice(-3).map((page) => page.url),
      `${shop}/manuals/public/a`,
    ]) {
      await it.extension.closePopup();
      await tab.goto(url);
      const popup = await it.extension.popup(tab);
      await popup.shows(/Copy report|Check any URL/);
      found.push(...(await violations(popup, url)));
    }
    const popup = await it.extension.popup(tab);
    for (const [label, sign] of [
      ['Why', 'Loses'],
      ['How would I', 'Apply to draft'],
      ['All bots', 'Archives'],
      ['File', 'lines'],
      ['Issues', 'would block URLs such as'],
      ['Page', 'Status'],
      ['Check scripts', 'resources'],
      ['Check links', 'Links to'],
      ['Googlebot', 'AI search'],
    ]) {
      await popup.click(label);
      await popup.shows(sign);
      found.push(...(await violations(popup, label)));
    }
    expect(found).toEqual([]);
  });

  test('axe finds nothing in the full pages, which also fit at 200% zoom and work by keyboard', async () => {
    const { shop } = addDemoSite(it.server);
    const found = [];
    async function check(view, name, sign) {
      await view.shows(sign);
      // What a window of 1280 by 800 leaves at 200%.
      await view.page.setViewport({ width: 640, height: 400 });
      found.push(
        ...(await violations(view, name)),
        ...((await scrollsSideways(view)) ? [`${name} scrolls sideways`] : []),
        ...(await keyboardFaults(view, view.page.keyboard, name)),
      );
    }
    await check(await it.extension.openOwn('src/welcome/index.html'), 'welcome', 'Pin it');
    const empty = await it.extension.workbench();
    await check(empty, 'no site', 'Hear of a bad deploy');
    await empty.click('URLs');
    await check(empty, 'no list', 'Load an example');
    await empty.click('Draft');
    await check(empty, 'no draft', 'load an example');
    const view = await it.extension.workbench(shop);
    await it.choose(view, 'URL,Other,Clicks\n/checkout/a,/x,5\n/hats,/y,1\nNone,,');
    await check(view, 'list', '1–2 of 2');
    await view.click('Check pages');
    await check(view, 'plan', 'This sends');
    await view.click('Request 2 pages');
    await check(view, 'checked pages', '2 of 2 pages checked');
    await view.click('Remove');
    await view.click('Read the');
    await it.choose(
      view,
      '::1 - - [10/Oct/2026:13:55:36 +0000] "GET /js/?a=1 HTTP/1.1" 200 1 "-" "Googlebot"',
      'a.log',
    );
    await view.click('2 sitemap files', 'summary');
    await view.fill('[type=search]', 'item-119');
    await check(view, 'sitemaps and a log', /submitted but blocked.*Bot in the log.*1–11 of/);
    await view.click('Audit');
    await view.click('Run the audit');
    await check(view, 'audit', 'Not checked');
    await view.click('Draft');
    await view.shows(/\d issue|No issues found/);
    await it.choose(view, 'User-agent: *\nDisallow: /hats/\nDisallow: /hats/a\nAlow: /x # why', 'robots.txt');
    for (const [tool, sign] of [
      ['AI policy', 'AI search'],
      ['Rules from', 'URLs to keep'],
      ['Tidy', 'covers it'],
    ]) {
      await view.click(tool);
      await view.shows('would be blocked');
      await check(view, tool, sign);
    }
    await view.click('Changes');
    await view.click('', '.changes input[type=checkbox]');
    await view.shows('No rule changes');
    it.server.serve(shop, '/robots.txt', 'User-agent: *\nDisallow: /blog/');
    await view.click('Refresh');
    await view.click('Show and add', 'summary');
    await view.click('2 stored versions', 'summary');
    await check(view, 'changes', 'Since you last looked');
    await view.fill('[aria-label="The other site"]', it.server.site(status(401)));
    await view.click('Compare');
    await view.click('Paste the file');
    await check(view, 'compare', 'Use this file');
    await view.click('Sites');
    await check(view, 'board', '1 watched site');
    await check(await it.extension.openOwn('src/options/index.html'), 'options', '2 versions');
    expect(found).toEqual([]);
  });

  // Only Chromium lets a driver set the zoom that a popup takes.
  test.runIf(it.name === 'chrome')('every view of the popup fits at 200% zoom', async () => {
    const { shop } = addDemoSite(it.server);
    // A popup takes the browser's default zoom, not a tab's.
    const { page } = await it.extension.open('chrome://settings');
    const zoom = (factor) => page.evaluate((to) => chrome.settingsPrivate.setDefaultZoom(to), factor);
    await zoom(2);
    try {
      const popup = await it.extension.popup(await it.extension.open(`${shop}/manuals/public/a`));
      await popup.shows('Copy report');
      expect(await popup.run((win) => win.devicePixelRatio)).toBe(2);
      for (const label of ['Why', 'All bots', 'File', 'Issues', 'Page']) {
        await popup.click(label, '[role=tab]');
        await popup.shows(label, '[role=tab][aria-selected=true]');
        const outside = await popup.run(({ document }) =>
          [...document.querySelectorAll('h1, button, input, a')]
            .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
            .map((each) => each.outerHTML),
        );
        expect(outside).toEqual([]);
      }
    } finally {
      await zoom(1);
    }
  });

  test('the popup works by keyboard alone, and has a shortcut', async () => {
    const { shop } = addDemoSite(it.server);
    await it.extension.api(({ runtime }) => runtime.sendMessage({ kind: 'clear-cache' }));
    // Firefox lets no driver send keys to a popup, so there its page is opened in a tab.
    const popup =
      it.name === 'chrome'
        ? await it.extension.popup(await it.extension.open(`${shop}/`))
        : await it.extension.openOwn(`src/popup/index.html?url=${shop}/`);
    await popup.shows('Copy report');
    const { keyboard } = it.name === 'chrome' ? await popup.page() : popup.page;
    const press = async (...keys) => {
      for (const key of keys) await keyboard.press(key);
    };
    await press('Tab');
    await keyboard.type('/hats');
    // Only a real popup has the button for the side panel.
    await press(...Array(it.name === 'chrome' ? 4 : 3).fill('Tab'), 'Enter');
    await keyboard.type('claude');
    await press('ArrowDown', 'Enter');
    await popup.shows('Blocked for ClaudeBot');
    while ((await popup.run(({ document }) => document.activeElement.role)) !== 'tab') await press('Tab');
    await press('ArrowRight');
    await popup.shows('ClaudeBot has its own group');
    const found = [];
    for (const sign of ['Apply to draft', 'Archives', '19 lines', 'would block URLs', 'Sitemaps (2)']) {
      await popup.shows(sign);
      found.push(...(await keyboardFaults(popup, keyboard, sign)));
      await popup.run(({ document }) => document.querySelector('[role=tab][aria-selected=true]').focus());
      await press('ArrowRight');
    }
    expect(found).toEqual([]);
    expect(await it.extension.api(({ commands }) => commands.getAll())).toMatchObject([
      { name: '_execute_action', shortcut: expect.stringMatching(/O$/) },
    ]);
  });
}, buildWithAxe);
