import { expect, test } from 'vitest';
import { html, redirect, status } from '../../scripts/demo/server';
import { addBot, capture, chooseInMenu, inEachBrowser, RULES, testLiveUrl } from './setup';

inEachBrowser((it) => {
  test('Check pages follows redirects up to one that may change something, and that one on a click', async () => {
    const other = it.server.site({ '/on': redirect('/logout'), '/gone': status(404) });
    const site = it.server.site({
      '/a': redirect(`${other}/on`, 301),
      '/b': redirect(`${other}/gone`),
      '/c': redirect('/c'),
      '/d': status(302),
    });
    const view = await it.extension.workbench(site, '#urls');
    await it.addData(view, '/a\n/b\n/c\n/d');
    await view.click('Check pages');
    await view.click('Request 4 pages');
    await view.shows(
      /logout.*may change something.*\/b .*404 .*Broken redirect.*\/c .*Redirect loop.*\/d .*302/,
      '[aria-label=URLs] tbody',
    );
    expect([it.server.hits(other, '/on'), it.server.hits(other, '/logout')]).toEqual([1, 0]);
    await view.click('/a', '.row-button');
    await view.click('Request it');
    await view.shows(/^\/a Allowed 2 hops → 200 .*\/c .*302 → loop/, '[aria-label=URLs] tbody');
    expect(it.server.hits(other, '/logout')).toBe(1);
  });

  test('a workbench still sees redirects after the popup has tested a page and the worker has stopped', async () => {
    const site = it.server.site({ '/a': redirect('/', 301), '/b': redirect('/', 302), '/': html() });
    const view = await it.extension.workbench(site, '#urls');
    await it.addData(view, '/a\n/b');
    async function check(path, statuses) {
      await view.click(path, '.row-button');
      await view.click('Check', '.url-card .strip button');
      await view.shows(statuses, '[aria-label=URLs] tbody');
    }
    await check('/a', '301 → 200');
    await testLiveUrl(await it.extension.popup(await it.extension.open(`${site}/`)));
    await it.extension.closePopup();
    await it.extension.stopWorker();
    await view.page.bringToFront();
    await check('/b', '302 → 200');
  });

  test('two tabs together keep to one host’s four requests at a time, and stop together', async () => {
    const load = { now: 0, most: 0, served: 0 };
    function slowly(...args) {
      load.most = Math.max(load.most, ++load.now);
      setTimeout(() => {
        load.now--;
        (load.served++ < 80 ? html() : status(429, { 'retry-after': '600' }))(...args);
      }, 150);
    }
    const site = it.server.site({ '/robots.txt': RULES, '*': slowly });
    const first = await it.extension.workbench(site, '#urls');
    await it.addData(first, Array.from({ length: 200 }, (_, at) => `/p${at}`).join('\n'));
    await first.click('Check pages');
    const second = await it.extension.workbench(site, '#urls');
    await second.click('Check pages');
    await Promise.all([first, second].map((view) => view.click('Request 200 pages')));
    await Promise.all([first, second].map((view) => view.shows('asks us to wait 10 minutes')));
    expect(load.most).toBe(4);
    expect(load.served).toBeLessThanOrEqual(84);
  });

  test('Check pages says what it will send, sends no cookie, and has its results beside four bots', async () => {
    const site = it.server.site({
      '/robots.txt': RULES,
      '/': html('', '<p>Home', { 'set-cookie': 'session=1' }),
      '/old': redirect('/private/new', 301),
      '/private/hidden': html('', '<p>Hidden', { 'x-robots-tag': 'noindex' }),
    });
    await it.extension.open(`${site}/`);
    it.server.requests.length = 0;
    const view = await it.extension.workbench(site, '#urls');
    await view.page.setViewport({ width: 1280, height: 800 });
    await it.addData(view, 'Page,Clicks\n/,50\n/old,40\n/private/hidden,9\n/logout,1\n');
    await view.shows(/4 URLs from 1 source · 1 blocked.*by robots.txt alone/);
    await view.click('Check pages');
    await view.shows(/3 requests to site\d+\.localhost.*1 URL that robots.txt blocks is among them.*1 URL is skipped/);
    await view.click('Request 3 pages');
    await view.shows(/3 checked today.*With issues 2/);
    const sent = it.server.requests.filter(({ path }) => path !== '/robots.txt');
    expect(sent.map(({ path }) => path.replace(/\d+$/, '')).sort()).toEqual([
      '/',
      '/no-such-page-',
      '/old',
      '/private/hidden',
      '/private/new',
    ]);
    expect(sent.filter(({ headers }) => headers.cookie)).toEqual([]);

    for (const bot of ['Bingbot', 'GPTBot', 'ClaudeBot']) await addBot(view, bot);
    await view.shows('Googlebot Bingbot GPTBot ClaudeBot Status', 'thead');
    expect(await view.run(({ document: { documentElement: root } }) => root.scrollWidth - root.clientWidth)).toBe(0);
    await chooseInMenu(view, 'Group by', 'Issue');
    await view.click('Low', '[aria-label=Groups] tr');
    await view.shows(/^\/private\/hidden .*Noindex hidden/, '[aria-label=URLs] tbody');
    expect(await capture(view, 'Export CSV')).toMatch(/,200,,noindex,,.*UTC,"Unblock the URL/);
  });

  test('a dialog that is opened again at once stays open', async () => {
    const view = await it.extension.workbench(it.server.site({ '/robots.txt': '' }), '#urls');
    await it.addData(view, '/a\n');
    await view.shows(/1 URL from 1 source/);
    await chooseInMenu(view, 'More', 'Columns and bots');
    await view.shows('Add a bot', 'dialog');
    const isOpen = await view.run(async ({ document }) => {
      const closed = new Promise((resolve) => document.querySelector('dialog').addEventListener('close', resolve));
      for (const label of ['Done', 'More', 'Columns and bots']) {
        [...document.querySelectorAll('main button')].find((each) => each.textContent.startsWith(label)).click();
        await Promise.resolve();
      }
      await closed;
      return document.querySelector('dialog[open]') !== null;
    });
    expect(isOpen).toBe(true);
  });
});
