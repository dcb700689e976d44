import { expect, test } from 'vitest';
import { addDemoSite } from '../../scripts/demo/demo-site';
import { html, status, text } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { ageCopy, cachedOrigins, inEachBrowser, inFirstBrowser, RULES } from './setup';

inEachBrowser((it) => {
  test('every demo page gets its badge', async () => {
    const tab = await it.extension.open();
    for (const { url, badge } of addDemoSite(it.server).pages) {
      await tab.goto(url);
      await expect.poll(tab.badge, { message: url }).toBe(badge);
    }
    await tab.goto('about:blank');
    await expect.poll(tab.badge).toBe('');
  });

  test('it follows pushState, back, forward, a change of bot and reload, on one request until then', async () => {
    const site = it.server.site(RULES);
    const other = await it.extension.open(`${site}/`);
    const tab = await it.extension.open(`${site}/private/a`);
    await expect.poll(tab.title).toBe('Blocked for Googlebot\nDisallow: /private/ (line 2)');
    for (const [step, badge] of [
      ["history.pushState(null, '', '/private/open')", '✓'],
      ['history.back()', '✕'],
      ['history.forward()', '✓'],
    ]) {
      await tab.page.evaluate(step);
      await expect.poll(tab.badge).toBe(badge);
    }
    await it.extension.chooseBot('GPTBot');
    await expect.poll(other.title).toBe('Blocked for GPTBot\nDisallow: / (line 6)');
    await expect.poll(tab.badge).toBe('✕');
    expect(it.server.hits(site)).toBe(1);
    await tab.page.reload();
    await expect.poll(tab.badge).toBe('✕');
  });

  test('30 page views make one request, and the copy outlives the worker', async () => {
    const site = it.server.site(RULES);
    const tab = await it.extension.open();
    for (let view = 0; view < 30; view++) await tab.goto(`${site}/${view}`);
    await it.extension.stopWorker();
    await tab.goto(`${site}/private/a`);
    await expect.poll(tab.badge).toBe('✕');
    expect(it.server.hits(site)).toBe(1);
  });

  test('a site that is paused while the worker sleeps stays paused at later wake-ups', async () => {
    const site = it.server.site(RULES);
    const tab = await it.extension.open();
    await it.extension.stopWorker();
    const pausedHosts = [new URL(site).hostname];
    await it.extension.api(({ storage }, pausedHosts) => storage.local.set({ pausedHosts }), pausedHosts);
    await expect
      .poll(() => it.extension.api(({ storage }) => storage.session.get('settings')))
      .toMatchObject({ settings: { pausedHosts } });
    await it.extension.stopWorker();
    await tab.goto(`${site}/private/a`);
    await expect.poll(tab.title).toContain('open to check this page');
    expect(it.server.hits(site)).toBe(0);
  });

  test('a late answer never paints another page', async () => {
    const held = {};
    const slow = it.server.site((...args) =>
      Object.assign(held, { answer: () => text('User-agent: *\nDisallow: /')(...args) }),
    );
    const tab = await it.extension.open(`${slow}/`);
    await expect.poll(() => it.server.hits(slow)).toBe(1);
    expect(await tab.badge()).toBe('');
    await tab.goto(`${it.server.site(RULES)}/`);
    await expect.poll(tab.badge).toBe('✓');
    held.answer();
    await expect.poll(() => cachedOrigins(it.extension)).toContain(slow);
    expect(await tab.title()).toMatch(/^Allowed/);
  });

  test.each([
    ['a copy after 10 minutes', text(RULES, { 'cache-control': 'max-age=86400' }), '✓', 9 * 60_000, 61_000],
    ['a failure after 30 s', status(503), 'ERR', 10_000, 21_000],
  ])('%s is renewed on a page view, in every tab', async (_name, first, badge, tooSoon, further) => {
    const site = it.server.site(first);
    const other = await it.extension.open(`${site}/`);
    const tab = await it.extension.open(`${site}/`);
    await expect.poll(() => cachedOrigins(it.extension)).toContain(site);
    it.server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /');
    await ageCopy(it.extension, site, tooSoon);
    await tab.goto(`${site}/a`);
    await expect.poll(tab.badge).toBe(badge);
    expect(it.server.hits(site)).toBe(1);
    await ageCopy(it.extension, site, further);
    await tab.goto(`${site}/b`);
    await expect.poll(other.badge).toBe('✕');
  });

  test('a copy is deleted a day after its last use', async () => {
    const old = it.server.site(RULES);
    const recent = it.server.site(RULES);
    for (const site of [old, recent]) await it.extension.open(`${site}/`);
    await expect.poll(() => cachedOrigins(it.extension)).toEqual(expect.arrayContaining([old, recent]));
    await it.extension.closeTabs();
    await ageCopy(it.extension, old, 24 * 3_600_000);
    const alarms = await it.extension.api(({ alarms }) => alarms.getAll());
    expect(alarms).toHaveLength(1);
    await it.extension.api(({ alarms }, name) => alarms.create(name, { when: Date.now() + 100 }), alarms[0].name);
    await expect.poll(() => cachedOrigins(it.extension)).not.toContain(old);
    expect(await cachedOrigins(it.extension)).toContain(recent);
  });

  test.each([
    ['a paused site', ({ storage }) => storage.local.set({ pausedHosts: ['localhost'] })],
    ['on-open mode', ({ storage }) => storage.sync.set({ mode: 'on-open' })],
  ])('%s is fetched only when the popup opens', async (_name, configure) => {
    await it.extension.api(configure);
    const site = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/private/a`);
    await expect.poll(tab.title).toContain('open to check');
    expect(it.server.hits(site)).toBe(0);
    // A request that the visit had started would bring the earlier file.
    it.server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /private/a');
    await (await it.extension.popup(tab)).shows('Disallow: /private/a line 2');
    expect(it.server.hits(site)).toBe(1);
  });
});

inFirstBrowser((it) => {
  test('tabs that were open before the install get a badge, and no tab opens by itself', async () => {
    const site = it.server.site({ '/robots.txt': RULES, '/thanks': html('<meta name="robots" content="noindex">') });
    let tabsBefore = 0;
    async function beforeInstall(browser) {
      for (const path of ['/private/a', '/thanks']) await (await browser.newPage()).goto(site + path);
      tabsBefore = (await browser.pages()).length;
    }
    const late = await startExtension(it.name, { beforeInstall });
    try {
      const badges = () =>
        late.api(async ({ tabs, action }) =>
          Promise.all((await tabs.query({ url: 'http://*/*' })).map(({ id }) => action.getBadgeText({ tabId: id }))),
        );
      await expect.poll(badges).toEqual(['✕', '!']);
      expect(await late.api(async ({ tabs }) => (await tabs.query({})).length)).toBe(tabsBefore + 1);
    } finally {
      await late.close();
    }
  });
});
