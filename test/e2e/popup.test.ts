import { expect, test } from 'vitest';
import { text } from '../../scripts/demo/server';
import { ageCopy, cachedOrigins, capture, inEachBrowser, popupOn, RULES } from './setup';

inEachBrowser((it) => {
  test('the first screen holds the whole answer, even with hundreds of sitemaps', async () => {
    const sitemaps = Array.from({ length: 300 }, (_, at) => `Sitemap: https://example.com/${at}.xml`).join('\n');
    await it.extension.chooseBot('Bingbot');
    const { site, popup } = await popupOn(
      it,
      `User-agent: *\nDisallow: /private/\nCrawl-delay: 20\nSitemap: /s.xml\nSitemap: javascript:alert(1)\n${sitemaps}\nSitemap: /s.xml`,
      '/private/a',
    );
    await popup.shows(
      /Blocked for Bingbot.*Disallow: \/private\/ line 2 · group \*.*4,320 pages a day.*Sitemaps \(302\).*relative.*HTTP 200 · just now/,
    );
    expect(await popup.text('mark')).toBe('/private/');
    expect(await popup.run((win) => [...win.document.links].map(({ href }) => href))).toEqual([
      `${site}/s.xml`,
      'https://example.com/0.xml',
      `${site}/robots.txt`,
    ]);
    const isInSight = ({ document }) => {
      const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
      const { scrollHeight, clientHeight } = document.documentElement;
      return scrollHeight - clientHeight <= 1 && bottom('.sitemap:last-child') <= bottom('.panel');
    };
    await expect.poll(() => popup.run(isInSight)).toBe(true);
    expect(await capture(popup, 'Copy http')).toBe(`${site}/s.xml`);
  });

  test('every open view hears of a renewed file, on its own host or another', async () => {
    const site = it.server.site(RULES);
    const other = it.server.site(RULES);
    const list = await it.extension.workbench(site);
    await list.fill('textarea', `/a\n${other}/a`);
    await list.click('Test URLs');
    await list.shows('0 blocked · 2 allowed');
    for (const [origin, told] of [
      [site, '1 blocked · 1 allowed'],
      [other, '2 blocked · 0 allowed'],
    ]) {
      const popup = await it.extension.popup(await it.extension.open(`${origin}/a`));
      await popup.shows('Allowed', 'h1');
      it.server.serve(origin, '/robots.txt', 'User-agent: *\nDisallow: /');
      await it.extension.api(
        ({ runtime }, from) =>
          runtime.sendMessage({ kind: 'snapshot', origin: from, initiator: from, isPrivate: false, maxAgeMs: 0 }),
        origin,
      );
      await popup.shows('Blocked', 'h1');
      await popup.close();
      await list.page.bringToFront();
      await list.shows(told);
    }
  });

  test('a path is tested as it is typed, and explained', async () => {
    const { popup } = await popupOn(it, RULES, '/');
    await popup.shows('Allowed', 'h1');
    await popup.fill('.toolbar input', 'private/x');
    await popup.shows('Blocked', 'h1');
    expect(await capture(popup, 'Copy report')).toMatch(/Blocked for Googlebot[\s\S]*\/private\/x`[\s\S]*line 2/);
    await popup.fill('.toolbar input', 'https://other.example/private/x');
    expect(await popup.shows('That is not on')).not.toMatch(/Allowed|Blocked/);
  });

  test('a fix that was just deployed shows, past the HTTP cache', async () => {
    const cached = (body) => text(body, { 'cache-control': 'max-age=86400' });
    const { site, tab, popup } = await popupOn(it, cached('User-agent: *\nDisallow: /'), '/');
    await popup.shows('The whole site is blocked');
    it.server.serve(site, '/robots.txt', cached(RULES));
    await popup.click('Refresh');
    await popup.shows('Allowed', 'h1');
    await expect.poll(tab.badge).toBe('✓');
    await popup.close();

    it.server.serve(site, '/robots.txt', cached('User-agent: *\nDisallow: /$'));
    await expect.poll(() => cachedOrigins(it.extension)).toContain(site);
    await ageCopy(it.extension, site, 6000);
    await (await it.extension.popup(tab)).shows('Blocked', 'h1');
  });

  test('markup and direction marks from a site stay text', async () => {
    const attack = '<img src=x onerror=alert(1)>\u202egnp.exe';
    const { popup } = await popupOn(
      it,
      {
        '/robots.txt': `User-agent: ${attack}\nUser-agent: *\nDisallow: /*\nDisallow: ${attack}\nSitemap: javascript:${attack}\nLicense: ${attack}`,
        '*': text(
          `<meta charset=utf-8><meta name=robots content="noindex,<b>\u202e"><a rel=ugc href=/a>&lt;img&gt;\u202e</a>`,
          { 'content-type': 'text/html', 'x-robots-tag': '<img>: noindex' },
        ),
      },
      '/',
    );
    for (const view of ['All bots', 'File', 'Issues', 'Page']) {
      await popup.click(view, '[role=tab]');
      if (view === 'Page') await popup.click('Check links').then(() => popup.shows('Links to'));
      expect(await popup.shows('U+202E', '.panel')).not.toContain('\u202e');
      expect(await popup.run(({ document }) => document.querySelectorAll('img, a:not([href^="http"])').length)).toBe(0);
    }
  });
});
