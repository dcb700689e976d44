import { expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { EXAMPLE_ORIGIN } from '../../src/core/example-site';
import { cachedOrigins, inFirstBrowser, popupOn, RULES } from './setup';

inFirstBrowser(
  (it) => {
    const welcomePages = () =>
      it.extension.api(({ extension }) =>
        extension
          .getViews()
          .filter((view) => view.location.pathname.includes('welcome'))
          .map((view) => view.frames[0]?.document.body.innerText),
      );

    test('the first install opens one page with a working example, and an update opens none', async () => {
      await expect.poll(welcomePages).toEqual([expect.stringMatching(/Blocked.*Disallow: \/guides\//s)]);
      expect(await cachedOrigins(it.extension)).toEqual([]);
      const example = await it.extension.openOwn(`src/popup/index.html?url=${EXAMPLE_ORIGIN}/`);
      await example.click('All bots');
      await example.click('GPTBot');
      await example.shows('for GPTBot');
      expect(await it.extension.api(({ storage }) => storage.sync.get('bot'))).toEqual({});
      await it.extension.closeTabs();
      await it.extension.api(({ storage }) => storage.local.clear());
      const tab = await it.extension.open();
      await it.extension.reinstall();
      await tab.goto(`${it.server.site(RULES)}/`);
      await expect.poll(tab.badge).toBe('✓');
      expect(await welcomePages()).toEqual([]);
    });

    test('on a tab that is no web page, the popup checks any URL without visiting it', async () => {
      const site = it.server.site(RULES);
      const popup = await it.extension.popup(await it.extension.open());
      await popup.shows('Check any URL');
      await popup.fill('[aria-label="URL to check"]', `${site}/private/a`);
      await popup.click('Check');
      await popup.shows(/Blocked.*Disallow: \/private\/.*Copy report/);
      expect(it.server.hits(site, '/private/a')).toBe(0);
    });

    test('an allowed page that cannot be indexed is amber in the popup, as on the badge', async () => {
      const { tab, popup } = await popupOn(
        it,
        { '/robots.txt': RULES, '/': html('<meta name="robots" content="noindex">') },
        '/',
      );
      await expect.poll(tab.badge).toBe('!');
      await popup.shows('Noindex', '.verdict.warn h1');
    });

    test('“Check this link” gives the verdict in a window of its own', async () => {
      const site = it.server.site(RULES);
      await it.extension.api(({ contextMenus }) => contextMenus.update('check-link', { enabled: true }));
      await it.extension.clickLinkMenu('check-link', `${site}/private/a#top`);
      const shown = () =>
        it.extension.api(
          ({ extension }) =>
            extension.getViews().find((view) => view.location.search.includes('url='))?.document.body.innerText,
        );
      await expect.poll(shown).toMatch(/Blocked.*\/private\/a/s);
    });

    test.each([
      ['/once', RULES],
      ['/', status(401)],
    ])('Refresh does not visit %s where it is only being tested', async (path, robots) => {
      const site = it.server.site(robots);
      const view = await it.extension.openOwn(`src/popup/index.html?url=${site}${path}`);
      await view.click('Refresh');
      await expect.poll(() => it.server.hits(site)).toBe(2);
      expect(await view.shows('just now')).not.toContain('went wrong');
      expect(it.server.hits(site, path)).toBe(0);
    });

    test.each([
      ['#draft', 'Proved: no URL changes'],
      ['#changes', 'would be blocked'],
      ['#audit', 'Not run yet'],
    ])('the empty view %s loads an example', async (hash, told) => {
      const view = await it.extension.workbench(undefined, hash);
      await view.click('load an example');
      await expect.poll(() => view.text().catch(() => '')).toContain(told);
    });
  },
  () => ({ keepsWelcome: true }),
);
