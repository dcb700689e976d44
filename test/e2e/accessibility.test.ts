import axe from 'axe-core';
import { expect, test } from 'vitest';
import { addDemoSite } from '../../scripts/demo/demo-site';
import { status } from '../../scripts/demo/server';
import { isRelease } from '../harness/is-release';
import { chooseInMenu, inFirstBrowser, onlyIn, permittedCopy } from './setup';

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

const MOST_LATE_STOPS = 20;

/** Presses Tab from the first control to the end. Gives those that it never reaches, or reaches with no visible ring. */
async function keyboardFaults(view, keyboard, name) {
  const amount = await view.run((win) => {
    const { document } = win;
    const controls = (document.querySelector('dialog') ?? document).querySelectorAll(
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
    // A row that goes away hands its focus to the next control, between two keys.
    win.onkeydown = win.onkeyup;
    // Firefox gives no keys back once the focus has left the page.
    win.end = (document.querySelector('dialog') ?? document.body).appendChild(
      Object.assign(document.createElement('button'), { onkeydown: () => false }),
    );
    stops[0].focus();
    return stops.length;
  });
  for (let press = 0; press < amount; press++) await keyboard.press('Tab');
  // A box that scrolls is a stop too, and a late result may bring more.
  const isAtEnd = () => view.run((win) => win.document.activeElement === win.end);
  for (let press = 0; press < MOST_LATE_STOPS && !(await isAtEnd()); press++) await keyboard.press('Tab');
  const missed = await view.run((win) => {
    win.end.remove();
    return [...win.missed].filter((each) => each.isConnected).map((each) => each.outerHTML.slice(0, 120));
  });
  return missed.map((html) => `${name}, keyboard: ${html}`);
}

inFirstBrowser((it) => {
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
      ['File', 'would block URLs such as'],
      ['Page', 'Status'],
      ['Status', 'Status'],
      ['Resources', 'Check scripts'],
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

  test('axe finds nothing in the full pages, which also fit at 200% zoom and, in the release run, work by keyboard', async () => {
    const { shop } = addDemoSite(it.server);
    const found = [];
    async function check(view, name, sign) {
      await view.shows(sign);
      // What a window of 1280 by 800 leaves at 200%.
      await view.page.setViewport({ width: 640, height: 400 });
      found.push(
        ...(await violations(view, name)),
        ...((await scrollsSideways(view)) ? [`${name} scrolls sideways`] : []),
        // A key press for each control takes much of this test's time.
        ...(isRelease ? await keyboardFaults(view, view.page.keyboard, name) : []),
      );
    }
    await check(await it.extension.openOwn('src/welcome/index.html'), 'welcome', 'Pin it');
    const empty = await it.extension.workbench();
    await check(empty, 'no sites', 'Watch your sites');
    for (const [name, sign] of [
      ['Compare sites', 'Choose sites'],
      ['URLs', 'Load an example'],
      ['Logs', 'Drop an access log'],
      ['Draft', 'load an example'],
    ]) {
      await empty.click(name, 'nav a');
      await check(empty, `empty ${name}`, sign);
    }

    const view = await it.extension.workbench(shop);
    await check(view, 'audit before a run', 'Not checked');
    await view.click('URLs', 'nav a');
    await it.addData(view, 'URL,Other,Clicks\n/checkout/a,/x,5\n/hats,/y,1\nNone,,');
    await check(view, 'add data', /1 blocked.*1 row is not a URL/);
    await view.click('Read the');
    await view.shows('2 sources');
    await view.fill('[type=search]', 'checkout');
    await view.click('Check pages');
    await check(view, 'plan', 'This sends');
    await view.click('Request');
    await view.shows('checked today');
    await view.click('/checkout', '.row-button');
    await check(view, 'drawer', 'Check again');
    await view.click('Close');
    await chooseInMenu(view, 'Group by', 'Rule');
    await check(view, 'groups', 'Rules that match no URL');
    await it.addData(
      view,
      '::1 - - [10/Oct/2026:13:55:36 +0000] "GET /js/?a=1 HTTP/1.1" 200 1 "-" "Googlebot"',
      'a.log',
    );
    await check(view, 'logs', 'Claimed hits');

    await view.click('Audit', 'nav a');
    await view.click('Run audit');
    await check(view, 'run', 'It will request');
    await view.fill('[name=pageCount]', '20');
    await view.click('Start');
    await view.shows('Audit Today');
    await view.click('Blocked by robots.txt');
    await view.click('Not checked');
    await check(view, 'audit', 'Mark as intended');
    await view.click('Export report');
    await check(view, 'export', 'Export HTML');

    await view.click('Draft', 'nav a');
    await view.shows(/\d issue|No issues found/);
    await it.choose(view, 'User-agent: *\nDisallow: /hats/\nDisallow: /hats/a\nAlow: /x # why', 'robots.txt');
    for (const [tool, sign] of [
      ['AI policy', 'AI search'],
      ['Rules from', 'URLs to keep'],
      ['Tidy', 'covers it'],
    ]) {
      await chooseInMenu(view, 'Tools', tool);
      await view.shows('would be blocked');
      await check(view, tool, sign);
    }

    await view.click('Changes', 'nav a');
    await view.click('Watch site');
    await view.shows('robots.txt was checked');
    it.server.serve(shop, '/robots.txt', 'User-agent: *\nDisallow: /blog/');
    await view.click('Refresh');
    await view.click('Key URLs');
    await check(view, 'changes', 'Since you last looked');
    await view.click('Compare with');
    await view.fill('[aria-label="The other site"]', it.server.site(status(401)));
    await view.click('Compare', 'dialog button');
    await view.click('Paste the file');
    await check(view, 'another site', 'Use this file');
    await view.click('Sites', 'nav a');
    await check(view, 'sites', '1 watched');
    await view.click('Compare sites', 'nav a');
    await view.click('Choose sites');
    await view.fill('dialog textarea', shop);
    await view.click('Compare these sites');
    await check(view, 'compare sites', 'How to read it');
    await check(await it.extension.openOwn('src/options/index.html'), 'options', '2 versions');
    expect(found).toEqual([]);
  });

  // Only Chromium lets a driver set the zoom that a popup takes.
  onlyIn('chrome', it)('every view of the popup fits at 200% zoom', async () => {
    const { shop } = addDemoSite(it.server);
    // A popup takes the browser's default zoom, not a tab's.
    const { page } = await it.extension.open('chrome://settings');
    const zoom = (factor) => page.evaluate((to) => chrome.settingsPrivate.setDefaultZoom(to), factor);
    await zoom(2);
    try {
      const popup = await it.extension.popup(await it.extension.open(`${shop}/manuals/public/a`));
      await popup.shows('Copy report');
      expect(await popup.run((win) => win.devicePixelRatio)).toBe(2);
      for (const label of ['Why', 'All bots', 'File', 'Page']) {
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
    for (const sign of ['Apply to draft', 'Archives', 'would block URLs', 'Sitemaps']) {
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
