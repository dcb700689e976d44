import { afterEach, expect, test } from 'vitest';
import { NUMBERED_NAMES } from '../../scripts/browser/launch';
import { html, status } from '../../scripts/demo/server';
import { inFirstBrowser, permittedCopy, RULES } from './setup';

inFirstBrowser((it) => {
  afterEach(async () => {
    for (const store of ['watches', 'versions', 'events', 'checks', 'issues'])
      await it.extension.inStore('user-data', store, (records) => records.clear());
  });

  test('all since the last look is announced until it is seen; other sites keep no history', async () => {
    const site = it.server.site({ '/robots.txt': RULES, '*': html() });
    const unwatched = it.server.site(RULES);
    await it.extension.open(`${unwatched}/`);
    const tab = await it.extension.open(`${site}/hats`);
    const popup = await it.extension.popup(tab);
    await popup.click('Watch site');
    await popup.shows('Watching');
    await popup.click('More');
    await popup.click('Make this a key URL');
    await popup.shows('It is now a key URL');
    for (const [robots, told] of [
      [RULES.replace('\n', '\nDisallow: /products/\n'), 'This watched site has new alerts'],
      [status(503), 'Server error'],
      [RULES.replace('\n', '\nDisallow: /products/\nDisallow: /hats\n'), 'Blocked'],
    ]) {
      it.server.serve(site, '/robots.txt', robots);
      await popup.click('Refresh');
      await popup.shows(told);
    }
    await popup.click('Watching');
    await popup.shows(/Stopping deletes its 4 stored versions/);
    await it.extension.closePopup();

    const view = await it.extension.workbench(site, '#changes');
    await view.shows(
      /Critical Blocked by robots.txt \/hats, line 3.*Since you last looked.*\/products\/.*\/hats.*2 lines added.*Key URLs: 1 with an issue/,
    );
    const origins = await it.extension.inStore('user-data', 'versions', (records) => records.getAllKeys());
    expect(new Set(origins.map(([origin]) => origin))).toEqual(new Set([site]));
    await expect
      .poll(() => it.extension.inStore('user-data', 'watches', (records) => records.getAll()))
      .toEqual([{ origin: site, unseenChangeAt: 0 }]);

    it.server.serve(site, '/robots.txt', status(403));
    await view.click('Refresh');
    await view.shows('we cannot tell whether the file has changed');
  });

  test('a site that is silent while no other answers is not called down', async () => {
    const sites = NUMBERED_NAMES.slice(0, 3).map((name) => it.server.site({ '/robots.txt': RULES, '/': html() }, name));
    const view = await it.extension.workbench();
    await view.click('Add sites');
    await view.fill('[aria-label="Sites to watch"]', sites.join('\n'));
    await view.click('Watch these');
    await view.shows(/(No issues.*){3}/);
    for (const site of sites) it.server.serve(site, '/robots.txt', (request) => request.socket.destroy());
    await view.click('Check all now');
    expect(await view.shows(/may be offline(.*No response){3}/)).not.toMatch(/unreachable|with issues/i);
  });
}, permittedCopy);
