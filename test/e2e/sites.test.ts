import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NUMBERED_NAMES } from '../../scripts/browser/launch';
import { buildFolder } from '../../scripts/build';
import { html, status, text } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { capture, inFirstBrowser, permittedCopy, RULES } from './setup';

const CLOSED = 'User-agent: *\nDisallow: /\n';

const RESTORING_SESSION = {
  chrome: { args: ['--restore-last-session'] },
  firefox: { prefs: { 'browser.startup.page': 3 } },
};

const healthySite = (server, robots = RULES) =>
  server.site({ '/robots.txt': robots, '/': html('<title>Shop</title>') });

const tagged = (body) => (request, response) => {
  const etag = `"${body.length}"`;
  (request.headers['if-none-match'] === etag ? status(304) : text(body, { etag }))(request, response);
};

/** No driver can see a notification or the toolbar's icon, so the worker notes what it asks of the browser. */
function recordCalls() {
  for (const [api, name] of [
    [chrome.notifications, 'create'],
    [chrome.action, 'setIcon'],
  ]) {
    const original = api[name].bind(api);
    api[name] = (...args) => {
      void chrome.storage.session.set(
        name === 'create'
          ? { [`told ${performance.timeOrigin + performance.now()}`]: args[1].title }
          : { icon: args[0].path[16] },
      );
      return original(...args);
    };
  }
}

const recordingCopy = (name, folder) =>
  permittedCopy(name, folder, {
    'worker.js': `(${recordCalls})();${readFileSync(join(buildFolder(name), 'worker.js'))}`,
  });

const recorded = (extension, kind) =>
  extension.api(
    async ({ storage }, wanted) =>
      Object.entries(await storage.session.get(null)).flatMap(([key, value]) => (key.startsWith(wanted) ? value : [])),
    kind,
  );

const stored = (extension, store) => extension.inStore('user-data', store, (records) => records.getAll());
const alarmOf = (extension) =>
  extension.api(({ alarms }) => alarms.get('checks').then((alarm) => alarm?.scheduledTime ?? null));

/** Makes every last check a day old. */
const ageChecks = (extension) =>
  extension.inStore('user-data', 'checks', (records) => {
    records.getAll().onsuccess = ({ target }) =>
      target.result.map((check) =>
        records.put({ ...check, checkedAt: check.checkedAt - 86_400_000, retryAt: undefined }),
      );
    return records.count();
  });

/** Waits until no round is under way and the next is an hour off. */
const restsNow = (extension) => expect.poll(() => alarmOf(extension)).toBeGreaterThan(Date.now() + 120_000);

/** The real alarm, brought forward, finds the worker stopped. */
async function ringAlarm(extension) {
  await ageChecks(extension);
  await extension.api(({ alarms }) => alarms.create('checks', { when: Date.now() + 700 }));
  await extension.stopWorker();
}

async function watchAll(extension, sites) {
  const board = await extension.workbench();
  await board.click('Add sites');
  await board.fill('[aria-label="Sites to watch"]', `Domain\n${sites.join('\n')}`);
  await board.click('Watch these sites');
  await board.shows(`${sites.length} watched`);
  // The rows show before the first round starts, when the worker still seems to rest.
  const checked = async () => (await stored(extension, 'checks')).filter(({ checkedAt }) => checkedAt > 0).length;
  await expect.poll(checked).toBe(sites.length);
  await restsNow(extension);
  return board;
}

/** Watches some sites, and checks them once they have all gone silent. */
async function watchUntilSilent({ extension, server }, amount) {
  // A local site needs no connection, so its silence would be an outage.
  const sites = NUMBERED_NAMES.slice(0, amount).map((name) => server.site(RULES, name));
  const board = await watchAll(extension, sites);
  for (const site of sites) server.serve(site, '/robots.txt', (request) => request.socket.destroy());
  await board.click('Check all now');
  await board.shows('this computer may be offline');
  await restsNow(extension);
  return { sites, board };
}

inFirstBrowser((it) => {
  const forgetAll = async () => {
    for (const store of ['watches', 'versions', 'events', 'checks', 'issues'])
      await it.extension.inStore('user-data', store, (records) => records.clear());
  };

  test('a deploy is found with no tab open and told once; a timestamp and a flapping host are not', async () => {
    const { extension, server } = it;
    let tries = 0;
    const [shop, stamped, flaky, same] = [tagged(RULES), RULES, RULES, tagged(RULES)].map((robots) =>
      healthySite(server, robots),
    );
    server.serve(stamped, '/robots.txt', (request, response) =>
      text(`# ${performance.now()}\n${RULES}`)(request, response),
    );
    const board = await watchAll(extension, [stamped, flaky, same, shop]);
    await board.shows('4 sites are OK');
    await extension.closeTabs();

    server.serve(shop, '/robots.txt', tagged(CLOSED));
    server.serve(flaky, '/robots.txt', (request, response) =>
      (tries++ % 2 ? text(RULES) : status(503))(request, response),
    );
    await ringAlarm(extension);
    await expect.poll(() => recorded(extension, 'icon')).toEqual(['/icons/16-marked.png']);
    await restsNow(extension);
    expect(await stored(extension, 'events')).toMatchObject([{ origin: shop }]);
    expect([
      tries,
      server.requests.findLast(({ host, path }) => path === '/robots.txt' && same.includes(`//${host}:`)).headers[
        'if-none-match'
      ],
    ]).toEqual([2, `"${RULES.length}"`]);
    expect((await stored(extension, 'versions')).filter(({ origin }) => origin === same)).toMatchObject([
      { outcome: { status: 200 } },
    ]);

    await (await extension.popup(await extension.open(`${same}/`))).shows('1 watched site has new alerts');
    await extension.closePopup();
    const again = await extension.workbench();
    await again.shows(/^Site .*? \S+ Critical Unread Site blocked by robots.txt “Disallow: \/” on line 2/, '.board');
    await again.click('Export');
    expect(await capture(again, 'CSV of')).toContain(
      `${shop},Critical,Site blocked by robots.txt: “Disallow: /” on line 2,yes`,
    );
    const changes = await extension.workbench(shop, '#changes');
    await changes.shows(
      /Critical Site blocked by robots.txt.*Since you last looked.*Line 2 now blocks.*Key URLs: 1 with an issue/,
    );
    await expect
      .poll(async () => (await stored(extension, 'watches')).filter(({ unseenChangeAt }) => unseenChangeAt))
      .toEqual([]);

    await expect.poll(() => recorded(extension, 'icon')).toEqual(['/icons/16.png']);
    expect(await recorded(extension, 'told')).toEqual([
      `${new URL(shop).host}: Site blocked by robots.txt: “Disallow: /” on line 2`,
    ]);

    await forgetAll();
    await extension.api(({ runtime }) => runtime.sendMessage({ kind: 'run-due-checks' }));
    await expect.poll(() => alarmOf(extension)).toBe(null);
  });

  test('a home page that turns noindex is told, until its pages are no longer watched', async () => {
    const { extension, server } = it;
    const site = server.site({ '/robots.txt': RULES, '/': html('<title>Shop</title>') });
    const board = await watchAll(extension, [site]);
    await board.shows('No issues in robots.txt and the home page');
    server.serve(site, '/', html('<meta name="robots" content="noindex">'));
    await board.click('Check all now');
    await board.shows('Critical Unread Excluded by noindex on the home page');
    await expect
      .poll(() => recorded(extension, 'told'))
      .toContain(`${new URL(site).host}: Excluded by noindex on the home page`);
    await board.click('Actions for');
    await board.click('Check pages');
    await board.click('', '.row-button');
    await board.shows(/OK.* No issues in robots.txt .*Key URLs 1 checked/);
    await forgetAll();
  });

  test('the dialogs and a row’s menu work by keyboard, and a row stays one line at 900 px', async () => {
    const site = it.server.site(CLOSED, 'the-very-long-name-of-a-furniture-and-garden-shop.localhost');
    const view = await it.extension.workbench();
    const { keyboard } = view.page;
    const press = async (...keys) => {
      for (const key of keys) await keyboard.press(key);
    };
    await view.page.bringToFront();
    await view.page.setViewport({ width: 900, height: 600 });
    await view.click('Add sites');
    await view.page.waitForSelector('textarea:focus');
    await keyboard.type(site);
    await press('Tab', 'Enter');
    await view.shows('Critical');
    await view.page.focus('tbody .dropdown button');
    await press('Enter', 'ArrowDown', 'Enter');
    await view.page.waitForSelector('dialog input:focus');
    await keyboard.type('Acme\n');
    await view.shows('Acme', 'tbody');
    const { focused, height, overflow } = await view.run(({ document }) => ({
      focused: document.activeElement.title,
      height: document.querySelector('tbody tr').offsetHeight,
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }));
    expect([focused, height < 45, overflow]).toEqual([`Actions for ${site}`, true, 0]);
    await forgetAll();
  });

  test('Back and reload keep a comparison, and no domain breaks in it or in its report', async () => {
    const sites = ['a-b', 'the-very-long-name-of-a-furniture-and-garden-shop-in-town'].map((name) =>
      it.server.site(status(403), `${name}.localhost`),
    );
    const view = await it.extension.workbench(undefined, '#compare');
    await view.page.setViewport({ width: 900, height: 600 });
    await view.click('Choose sites');
    await view.fill('textarea', sites.join('\n'));
    await view.click('Compare these sites');
    await view.shows('2 sites ·');
    await view.click('Sites', 'nav a');
    await view.shows('Watch your sites');
    await view.run(({ history }) => history.back());
    await view.shows('2 sites ·');
    // Firefox's driver does not hear that an extension's page has loaded.
    await view.run((win) => void win.setTimeout(() => win.location.reload()));
    await expect.poll(() => view.run((win) => win.performance.getEntriesByType('navigation')[0].type)).toBe('reload');
    await view.click('Remarks');
    const overflow = await view.run(({ document }) => {
      const { scrollWidth, clientWidth } = document.querySelector('.site-grid .table');
      return scrollWidth - clientWidth;
    });
    expect(overflow).toBe(0);
    await view.click('Export');
    await view.click('Report');
    await view.shows('Which bots may crawl');
    const lineCounts = await view.run(({ document }) =>
      [...document.querySelectorAll('code, .grid-site strong')].map((name) => {
        return new Set([...name.getClientRects()].map(({ top }) => top)).size;
      }),
    );
    expect(lineCounts).toEqual(Array(8).fill(1));
  });

  test('a round that is stopped goes on, and a lost connection is no outage', async () => {
    const { extension, server } = it;
    const { sites, board } = await watchUntilSilent(it, 9);
    expect(await stored(extension, 'events')).toEqual([]);

    const held = sites.toSorted().slice(4);
    for (const site of sites) server.serve(site, '/robots.txt', held.includes(site) ? () => {} : CLOSED);
    await board.click('Check all now');
    await expect.poll(async () => (await stored(extension, 'events')).length).toBe(4);
    expect(await alarmOf(extension)).toBeLessThan(Date.now() + 31_000);
    await extension.stopWorker();
    for (const site of held) server.serve(site, '/robots.txt', CLOSED);
    await extension.api(({ alarms }) => alarms.create('checks', { when: Date.now() }));
    await board.shows('With issues 9');
    await restsNow(extension);
    expect((await stored(extension, 'events')).map(({ origin }) => origin)).toEqual(sites.toSorted());
    await expect.poll(() => recorded(extension, 'told')).toContain('9 watched sites need a look');
    await forgetAll();
  });

  test('silence is an outage as soon as a page has loaded', async () => {
    const { extension, server } = it;
    await watchUntilSilent(it, 3);
    await extension.closeTabs();
    await extension.stopWorker();

    await extension.open(`${server.site({ '/robots.txt': RULES, '/': html() }, 'shop.test')}/`);
    await expect.poll(() => recorded(extension, 'told')).toContain('3 watched sites need a look');
    await forgetAll();
  });

  test('after a restart, overdue sites are checked, and the draft and the restored tab are there', async () => {
    const site = it.server.site(RULES);
    const options = { folder: it.extension.folder, userDataDir: join(it.folder, 'profile') };
    const before = await startExtension(it.name, options);
    await watchAll(before, [site]);
    const draft = await before.workbench(site, '#draft');
    await draft.shows('User-agent', '.cm-content');
    await it.choose(draft, 'User-agent: *\nDisallow: /kept', 'robots.txt');
    await expect.poll(() => stored(before, 'drafts')).toHaveLength(1);
    await ageChecks(before);
    await before.closeTabs();
    await before.open(`${site}/private/a`);
    await before.quit();

    it.server.serve(site, '/robots.txt', `${RULES}Sitemap: /new.xml`);
    const after = await startExtension(it.name, { ...options, ...RESTORING_SESSION[it.name] });
    try {
      await expect.poll(() => stored(after, 'events')).toMatchObject([{ words: ['1 Sitemap line was added'] }]);
      const restored = async () =>
        (await after.api(({ tabs }) => tabs.query({}))).find(({ url }) => url === `${site}/private/a`);
      await expect.poll(restored).toBeDefined();
      const { id } = await restored();
      await expect.poll(async () => (await after.badgeOf(id)).text).toBe('✕');
      await (await after.workbench(site, '#draft')).shows('Disallow: /kept', '.cm-content');
    } finally {
      await after.close();
    }
  });
}, recordingCopy);
