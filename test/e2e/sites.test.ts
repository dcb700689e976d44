import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NUMBERED_NAMES } from '../../scripts/browser/launch';
import { buildFolder } from '../../scripts/build';
import { html, status, text } from '../../scripts/demo/server';
import { startExtension } from '../harness/extension';
import { capture, inEachBrowser, permittedCopy, RULES } from './setup';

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
  await board.fill('[aria-label="Sites to watch"]', `Domain\n${sites.join('\n')}`);
  await board.click('Watch these sites');
  await board.shows(`${sites.length} watched site`);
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

inEachBrowser((it) => {
  test('the board goes by the user’s copy of a file behind a login, and says so', async () => {
    const site = it.server.site(html('<title>Log in</title><input type="password">'));
    const view = await it.extension.workbench(site, '#draft');
    await it.extension.api(({ runtime }, origin) => runtime.sendMessage({ kind: 'watch', origin, turn: 'on' }), site);
    await view.click('Paste the file');
    await view.fill('textarea', 'User-agent: GPTBot\nDisallow: /');
    await view.click('Use this file');
    await view.click('Sites');
    await view.shows(/Unknown for robots.txt: it is behind a login.*, by your copy.*Blocked: GPTBot.*By your copy/);
    await view.click('Stop watching');
    await view.click('Delete its history?');
    await view.shows('Hear of a bad deploy');
  });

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
    await board.shows(/(OK No issues.*no issues.*Blocked: GPTBot.*){4}/);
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
    await again.shows(/^Site .*? \S+ Critical New Site blocked by robots.txt “Disallow: \/” on line 2/, '.board');
    expect(await capture(again, 'Export CSV')).toContain(
      `${shop},Critical,Site blocked by robots.txt: “Disallow: /” on line 2,yes`,
    );
    const changes = await extension.workbench(shop, '#changes');
    await changes.shows(
      /Key URLs: 1 with an issue.*Critical Site blocked by robots.txt.*Since you last looked.*Line 2 now blocks/,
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
    await board.shows(/No issues in robots.txt and the home page.*no issues/);
    server.serve(site, '/', html('<meta name="robots" content="noindex">'));
    await board.click('Check all now');
    await board.shows(/Critical New Excluded by noindex on the home page.*1 with an issue/);
    await expect
      .poll(() => recorded(extension, 'told'))
      .toContain(`${new URL(site).host}: Excluded by noindex on the home page`);
    await board.run((win) => win.document.querySelector('[aria-label^="Check pages"]').click());
    await board.shows(/OK.* No issues in robots.txt .*no issues 1 by robots.txt only/);
    await forgetAll();
  });

  test('a broken hreflang target is fixed while another language refuses us', async () => {
    const { extension, server } = it;
    const site = server.site({ '/robots.txt': RULES, '/fr/': status(403), '/de/': status(404) });
    const links = ['', 'fr/', 'de/'].map(
      (path) => `<link rel="alternate" hreflang="${path.slice(0, 2) || 'en'}" href="${site}/${path}">`,
    );
    server.serve(site, '/', html(links.join('')));
    const board = await watchAll(extension, [site]);
    await board.shows(/Medium Hreflang points to a non-indexable URL on the home page/);
    server.serve(site, '/de/', html(links.join('')));
    await board.click('Check all now');
    await board.shows(/Unknown Unknown for the home page: among its hreflang targets, \/fr\/ is unknown: returns 403/);
    await forgetAll();
  });

  test('a sheet gives sites and labels, a comparison hides no live failure, and an old version opens as a draft', async () => {
    const { extension, server } = it;
    const [shop, other] = [1, 2].map(() => healthySite(server));
    const board = await extension.workbench();
    await board.fill('[aria-label="Sites to watch"]', `Client\tContact\tSite\nAcme\tJ.Smith\t${shop}\nZoo\t\t${other}`);
    await board.shows(`Will add 2 sites: ${shop} (Acme) and ${other} (Zoo).`);
    await board.click('Watch these sites');
    await board.shows(/(No issues.*){2}/);
    await board.fill('[aria-label="Sites to watch"]', `Site\tLabel\n${other}\tZebra`);
    await board.shows(`Will label 1 watched site: ${other} (Zebra, was Zoo).`);
    await board.click('Watch these sites');
    await board.shows('Labelled 1 watched site.');
    await restsNow(extension);
    server.serve(shop, '/robots.txt', CLOSED);
    await board.click('Check all now');
    await board.fill('[aria-label="Search sites and labels"]', 'acme');
    await board.shows(/1 site fits the search.*Critical/);

    const changes = await extension.workbench(shop, '#changes');
    await changes.shows('Since you last looked');
    await changes.fill('[aria-label="The other site"]', other);
    await changes.click('Compare', 'button');
    await changes.shows(/At the last check Critical Site blocked by robots.txt.*had the robots.txt of/);
    await changes.click('2 stored versions', 'summary');
    await changes.run((win) => [...win.document.querySelectorAll('details td button')].at(-1).click());
    await changes.shows('Disallow: /private/', '.cm-content');
    await forgetAll();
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
    await board.shows('9 with issues');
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
