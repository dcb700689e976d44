import { expect, test } from 'vitest';
import { html, redirect, status } from '../../scripts/demo/server';
import { capture, inEachBrowser, RULES } from './setup';

inEachBrowser((it) => {
  test('Check pages follows redirects up to one that may change something, and that one on a click', async () => {
    const other = it.server.site({ '/on': redirect('/logout'), '/gone': status(404) });
    const site = it.server.site({
      '/a': redirect(`${other}/on`, 301),
      '/b': redirect(`${other}/gone`),
      '/c': redirect('/c'),
      '/d': status(302),
    });
    const view = await it.extension.workbench(site);
    await it.choose(view, '/a\n/b\n/c\n/d');
    await view.click('Check pages');
    await view.click('Request 4 pages');
    await view.shows(
      /logout.*may change something.*\/b .*Broken redirect.*404.*\/c .*Redirect loop.*\/d .*302/,
      '.verdicts tbody',
    );
    expect([it.server.hits(other, '/on'), it.server.hits(other, '/logout')]).toEqual([1, 0]);
    await view.click('Request it');
    await view.shows(/^\/a .*301 → 302 → 200 2 hops to \S+logout .*\/c .*\. 302 → loop/, '.verdicts tbody');
    expect(it.server.hits(other, '/logout')).toBe(1);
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
    const first = await it.extension.workbench(site);
    await it.choose(first, Array.from({ length: 200 }, (_, at) => `/p${at}`).join('\n'));
    await first.click('Check pages');
    const second = await it.extension.workbench(site);
    await second.click('Check pages');
    await Promise.all([first, second].map((view) => view.click('Request 200 pages')));
    await Promise.all([first, second].map((view) => view.shows('asks us to wait 10 minutes')));
    expect(load.most).toBe(4);
    expect(load.served).toBeLessThanOrEqual(84);
  });

  test('Check pages says what it will send, sends no cookie, and fits beside four bots', async () => {
    const site = it.server.site({
      '/robots.txt': RULES,
      '/': html('', '<p>Home', { 'set-cookie': 'session=1' }),
      '/old': redirect('/private/new', 301),
      '/private/hidden': html('', '<p>Hidden', { 'x-robots-tag': 'noindex' }),
    });
    await it.extension.open(`${site}/`);
    it.server.requests.length = 0;
    const view = await it.extension.workbench(site);
    await view.page.setViewport({ width: 1280, height: 800 });
    await it.choose(view, 'Page,Clicks\n/,50\n/old,40\n/private/hidden,9\n/logout,1\n');
    await view.shows(/4 URLs from urls.csv.*1 blocked.*By robots.txt alone/);
    await view.click('Check pages');
    await view.shows(/3 requests to site\d+\.localhost.*1 URL that robots.txt blocks is among them.*1 URL is skipped/);
    await view.click('Request 3 pages');
    await view.shows('2 URLs with issues · 3 of 4 pages checked');
    const sent = it.server.requests.filter(({ path }) => path !== '/robots.txt');
    expect(sent.map(({ path }) => path.replace(/\d+$/, '')).sort()).toEqual([
      '/',
      '/no-such-page-',
      '/old',
      '/private/hidden',
      '/private/new',
    ]);
    expect(sent.filter(({ headers }) => headers.cookie)).toEqual([]);

    for (const bot of ['Bingbot', 'GPTBot', 'ClaudeBot']) {
      await view.click('Add a bot');
      await view.click(bot, '.totals [role=option]');
      await view.shows(bot, '.verdicts thead');
    }
    const overflow = ({ document }) => {
      const { scrollWidth, clientWidth } = document.querySelector('.verdicts').parentElement;
      return scrollWidth - clientWidth;
    };
    expect(await view.run(overflow)).toBe(0);
    await view.click('Low Noindex hidden', '.bar');
    await view.shows(/^\/private\/hidden .*never sees the .*noindex/, '.verdicts tbody');
    expect(await capture(view, 'Export this')).toMatch(/,200,,noindex,,.*UTC,"Unblock the URL/);
  });
});
