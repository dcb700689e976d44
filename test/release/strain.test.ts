import { expect, test } from 'vitest';
import { text } from '../../scripts/demo/server';
import { cachedOrigins, inEachBrowser, popupOn, RULES, snapshotRequest } from '../e2e/setup';
import { LONG_PATH, madeUpRobots, slowFiles } from '../harness/inputs';

const TABS = 200;
const TAB_ORIGINS = 50;
const ORIGINS = 5000;

inEachBrowser((it) => {
  test(`${TABS} tabs opened at once over ${TAB_ORIGINS} origins each get their badge, and share their requests`, {
    timeout: 600_000,
  }, async () => {
    const sites = Array.from({ length: TAB_ORIGINS }, () =>
      it.server.site((...args) => setTimeout(text(RULES), 300, ...args)),
    );
    const urls = Array.from(
      { length: TABS },
      (_, at) => `${sites[at % sites.length]}/${at % 3 ? 'open' : 'private'}/${at}`,
    );
    const ids = await it.extension.api(
      ({ tabs }, all) => Promise.all(all.map(async (url) => (await tabs.create({ url, active: false })).id)),
      urls,
    );
    const badges = () =>
      it.extension.api(({ action }, all) => Promise.all(all.map((tabId) => action.getBadgeText({ tabId }))), ids);
    await expect
      .poll(badges, { timeout: 120_000, interval: 500 })
      .toEqual(urls.map((url) => (url.includes('private') ? '✕' : '✓')));
    // A browser under this load may time out and ask again, but never once for each tab.
    expect(sites.reduce((sum, site) => sum + it.server.hits(site), 0)).toBeLessThan(2 * sites.length);
  });

  test(`${ORIGINS} origins in turn stay within the caps`, { timeout: 900_000 }, async () => {
    const large = madeUpRobots(14_000);
    // Enough large files to fill the store more than once.
    const sites = Array.from({ length: ORIGINS }, (_, at) =>
      it.server.site(at % Math.floor(ORIGINS / 150) === 0 ? large : RULES),
    );
    for (const site of sites)
      await it.extension.api(({ runtime }, sent) => runtime.sendMessage(sent).then(() => true), snapshotRequest(site));
    await expect.poll(() => cachedOrigins(it.extension)).toContain(sites.at(-1));
    const stored = await it.extension.inStore('cache', 'snapshots', (records) => records.getAll());
    const bytes = stored.reduce((sum, { outcome }) => sum + outcome.bytes, 0);
    expect(bytes).toBeGreaterThan(30e6);
    expect(bytes).toBeLessThan(50e6);
    expect(stored.map(({ origin }) => origin)).not.toContain(sites[0]);
    if (it.name === 'chrome') {
      const session = await (
        await it.extension.browser.waitForTarget((target) => target.type() === 'service_worker')
      ).createCDPSession();
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      await session.detach();
      console.log(
        `Store: ${(bytes / 1e6).toFixed(1)} MB. Worker memory: ${((usedSize + backingStorageSize) / 1e6).toFixed(1)} MB.`,
      );
      expect(usedSize + backingStorageSize).toBeLessThan(20e6);
    }
  });

  test('a timeout while many tabs are loading is tried again', async () => {
    const crowd = it.server.site({ '*': () => {} });
    await it.extension.api(
      ({ tabs }, url) => Promise.all(Array.from({ length: 12 }, () => tabs.create({ url, active: false }))),
      `${crowd}/`,
    );
    await expect
      .poll(() => it.extension.api(async ({ tabs }) => (await tabs.query({ status: 'loading' })).length))
      .toBeGreaterThan(11);
    let asked = 0;
    const tab = await it.extension.open(
      `${it.server.site((...args) => asked++ > 0 && text(RULES)(...args))}/private/a`,
    );
    await expect.poll(tab.badge, { timeout: 25_000 }).toBe('✕');
  });

  test.each(Object.keys(slowFiles()))('every view opens on 500 KiB of %s and an 8 KB URL', async (name) => {
    const { popup } = await popupOn(it, slowFiles()[name], LONG_PATH);
    await popup.shows(/Allowed|Blocked/, 'h1');
    for (const [view, sign] of [
      ['Why', /follows the \* group/],
      ['All bots', /AI training|for every bot/],
      ['File', /lines?, /],
      ['File', /note|minor error/],
    ]) {
      await popup.click(view, '[role=tab]');
      await popup.shows(sign, '.panel');
    }
  });
});
