import { expect, test } from 'vitest';
import { html, redirect, status, text } from '../../scripts/demo/server';
import { ageCopy, cachedOrigins, capture, inEachBrowser, openRows, popupOn, RULES, testLiveUrl } from './setup';

inEachBrowser((it) => {
  test('the first screen holds the whole answer, even with hundreds of sitemaps', async () => {
    const sitemaps = Array.from({ length: 300 }, (_, at) => `Sitemap: https://example.com/${at}.xml`).join('\n');
    await it.extension.chooseBot('Bingbot');
    const { site, popup } = await popupOn(
      it,
      `User-agent: *\nDisallow: /private/\nSitemap: /s.xml\nSitemap: javascript:alert(1)\n${sitemaps}\nSitemap: /s.xml`,
      '/private/a',
    );
    await popup.shows(
      /Blocked for Bingbot.*Disallow: \/private\/ line 2 · group \*.*Sitemaps.*relative.*not a web URL.*of 300 more.*robots.txt 200 · just now/,
    );
    expect(await popup.text('mark')).toBe('/private/');
    expect(await popup.run((win) => [...win.document.links].map(({ href }) => href))).toEqual([
      `${site}/s.xml`,
      `${site}/robots.txt`,
    ]);
    const isInSight = ({ document }) => {
      const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
      const { scrollHeight, clientHeight } = document.documentElement;
      return scrollHeight - clientHeight <= 1 && bottom('.sitemaps > :last-child') <= bottom('.panel');
    };
    await expect.poll(() => popup.run(isInSight)).toBe(true);
    expect(await capture(popup, 'Copy http')).toBe(`${site}/s.xml`);
  });

  /** Where each part of the popup is, and what it says. */
  function layoutIn({ document }) {
    const parts = [
      ...document.querySelectorAll('.toolbar, .verdict, [role=tab], .fact, .sitemaps > li, .strip button, .footer'),
    ];
    const panel = document.querySelector('.panel');
    return {
      places: parts.map((part) => {
        const { left, top, height } = part.getBoundingClientRect();
        return [left, top, height].map(Math.round).join(' ');
      }),
      scrolls: panel.scrollHeight > panel.clientHeight + 1 || document.body.scrollHeight > 600,
      text: document.body.innerText.replace(/\s+/g, ' '),
    };
  }

  test('a healthy page fits, and nothing moves as the late results arrive', async () => {
    const site = it.server.site({});
    const head = `<link rel="canonical" href="/page"><script src="/a.js"></script><link rel="stylesheet" href="/a.css">
      <link rel="alternate" hreflang="de" href="${site}/de">`;
    const page = html(head, 'Hats. '.repeat(200));
    const sitemaps = ['a', 'b', 'c'].map((name) => `Sitemap: ${site}/${name}.xml`).join('\n');
    it.server.serve(site, '/robots.txt', `${RULES}Disallow: oops\n${sitemaps}`);
    it.server.serve(site, '/old', redirect('/page', 301));
    it.server.serve(site, '/page', page);
    await it.extension.api(({ runtime }, origin) => runtime.sendMessage({ kind: 'watch', origin, turn: 'on' }), site);
    const tab = await it.extension.open(`${site}/old`);
    await expect.poll(tab.badge).toBe('✓');
    await tab.page.bringToFront();

    // The popup is watched from before its scripts run, so every state that it takes is measured.
    await it.extension.control().run(`(win) => {
      win.layouts = [];
      const channel = new win.MessageChannel();
      channel.port1.onmessage = () => {
        const [popup] = win.chrome.extension.getViews({ type: 'popup' });
        if (!popup?.document.body) return channel.port2.postMessage(0);
        const measure = () => popup.document.querySelector('.fact') && win.layouts.push((${layoutIn})(popup));
        measure();
        new popup.MutationObserver(measure).observe(popup.document.body, { subtree: true, childList: true, characterData: true });
      };
      channel.port2.postMessage(0);
    }`);
    const popup = await it.extension.popup(tab);
    await popup.shows(/File 1.*Reached by a redirect.*Indexable.*2 JS and CSS files.*Tested live.*Watching/);

    const layouts = await it.extension.control().run((win) => win.layouts);
    expect(layouts[0].text).not.toMatch(/File 1|Reached by|Indexable|JS and CSS|Tested live|Watching/);
    expect(layouts.at(-1).text).toMatch(/Tested live.*Watching/);
    expect(layouts.filter(({ scrolls }) => scrolls)).toEqual([]);
    for (const { places, text: shown } of layouts) expect(places, shown).toEqual(layouts.at(-1).places);
  });

  test('a long canonical target does not cut off what is wrong with it', async () => {
    const target = `/${'a-long-name-'.repeat(40)}`;
    const { popup } = await popupOn(
      it,
      { '/': html(`<link rel="canonical" href="${target}">`), [target]: status(404) },
      '/',
    );
    await testLiveUrl(popup);
    await popup.shows(/non-indexable URL .* returns 404/, '[data-name=Canonical]');
    const isWhole = ({ document }) =>
      [...document.querySelectorAll('.panel, [data-name=Canonical] dd, [data-name=Canonical] dd p')].every(
        (each) => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight + 1,
      );
    await expect.poll(() => popup.run(isWhole)).toBe(true);
  });

  test('every open view hears of a renewed file, on its own host or another', async () => {
    const site = it.server.site(RULES);
    const other = it.server.site(RULES);
    const list = await it.extension.workbench(site, '#urls');
    await list.click('Add data');
    await list.fill('textarea', `/a\n${other}/a`);
    await list.click('Add URLs');
    await list.shows(/Allowed.*Allowed/, 'tbody');
    for (const [origin, told] of [
      [site, /Blocked.*Allowed/],
      [other, /Blocked.*Blocked/],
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
      await list.shows(told, 'tbody');
    }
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
    for (const view of ['All bots', 'File', 'Page']) {
      await popup.click(view, '[role=tab]');
      if (view === 'Page') {
        await openRows(popup, 'Indexing', 'Resources');
        await popup.click('Check links');
        await popup.shows('Links to');
      }
      expect(await popup.shows('U+202E', '.panel')).not.toContain('\u202e');
      expect(await popup.run(({ document }) => document.querySelectorAll('img, a:not([href^="http"])').length)).toBe(0);
    }
  });
});
