import { afterEach, expect, test } from 'vitest';
import { NUMBERED_NAMES } from '../../scripts/browser/launch';
import { behindLogin, html, redirect, status } from '../../scripts/demo/server';
import { capture, inEachBrowser, permittedCopy, RULES } from './setup';

inEachBrowser((it) => {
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
    await popup.click('', 'input[type=checkbox]');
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
    await popup.click('', 'input[type=checkbox]');
    await popup.shows(/Stopping deletes its 4 stored versions/);
    await it.extension.closePopup();

    const view = await it.extension.workbench(site, '#changes');
    await view.shows(
      /Key URLs: 1 of 2 with an issue.*Critical Blocked by robots.txt \/hats, line 3.*Since you last looked.*\/products\/.*\/hats.*2 lines added/,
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

  test('two sites are compared by path, and a file that we were not shown is not taken for an empty one', async () => {
    const site = it.server.site(RULES);
    const staging = it.server.site(behindLogin(''));
    const view = await it.extension.workbench(site);
    await it.choose(view, `/a\n/b\n/private/c\n${staging}/b`);
    await view.shows('1 blocked');
    await view.click('Changes');
    await view.fill('[aria-label="The other site"]', staging);
    await view.click('Compare');
    expect(await view.shows('it is behind a login')).not.toContain('would be');
    await view.click('Paste the file');
    await view.fill('[aria-label="The text of robots.txt"]', 'User-agent: *\nDisallow: /');
    await view.click('Use this file');
    await view.shows(
      /Key URLs with the other site’s file: 1 with an issue.*as you see it.*Line 2 would block the whole site: 2 URLs/,
    );
    expect(await capture(view, 'Export CSV')).toContain(
      `${site}/b,Becomes blocked,No rule matches this URL.,Disallow: / (line 2)`,
    );

    it.server.serve(staging, '/robots.txt', redirect(`${site}/robots.txt`));
    await view.click('Refresh');
    await view.shows(/both sides are the same file.*Proved: no URL changes/);

    it.server.serve(staging, '/robots.txt', html());
    await view.click('Refresh');
    expect(await view.shows(/with the live file: no issues.*a web page in place of robots.txt/)).not.toMatch(
      /Proved|would be/,
    );
    await view.click('Stop comparing');
    await view.shows('Watch this site to see here');
  });

  test('a change after the first sight of a file is shown, and an outage does not make it news again', async () => {
    const site = it.server.site(status(403));
    const view = await it.extension.workbench(site, '#changes');
    await view.click('', '.changes input[type=checkbox]');
    await view.shows('No rule changes so far');
    // A refusal counts once it has been seen twice.
    await expect
      .poll(() => it.extension.inStore('user-data', 'versions', (records) => records.getAll()))
      .toSatisfy(([refusal]) => refusal?.lastSeen > refusal?.firstSeen);
    for (const [robots, told] of [
      ['User-agent: *\nDisallow: /a', /can now be read \(.*no two files/],
      ['User-agent: *\nDisallow: /', /Since you last looked, it changed .*is now blocked.*Line 2 now blocks/],
    ]) {
      it.server.serve(site, '/robots.txt', robots);
      await view.click('Refresh');
      await view.shows(told);
    }
    await expect
      .poll(() => it.extension.inStore('user-data', 'issues', (records, key) => records.get(key), site))
      .toSatisfy(({ issues, seenAt }) =>
        issues.some(({ id, notifiedAt }) => id === 'site-blocked' && notifiedAt <= seenAt),
      );
    await expect
      .poll(() => it.extension.inStore('user-data', 'watches', (records, key) => records.get(key), site))
      .toMatchObject({ unseenChangeAt: 0 });

    await view.click('Sites');
    for (const [robots, told] of [
      [status(503), /Critical New robots.txt unreachable HTTP 503/],
      ['User-agent: *\nDisallow: /', /1 with issues(?!.*unreachable).*Site blocked by robots.txt/],
    ]) {
      it.server.serve(site, '/robots.txt', robots);
      await view.click('Check all now');
      await view.shows(told);
    }
    const again = await it.extension.workbench(site, '#changes');
    await again.shows(/New Fixed: robots.txt unreachable.*The last change to its rules, between/);
    await again.click('The whole site is now blocked', '.events button');
    await again.shows(/From the version of .*became blocked.*Line 2 began to block/);

    // The block has been seen, so its fix does not make it new again.
    it.server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /b');
    await again.click('Sites');
    await again.click('Check all now');
    await again.shows('1 changed');
    const fixed = await it.extension.workbench(site, '#changes');
    expect(await fixed.shows(/New Fixed: Site blocked.*Disallow: \/b/)).not.toMatch(
      /New The whole site is now|you last looked, it changed 2/,
    );
  });

  test('a site that is silent while no other answers is not called down', async () => {
    const sites = NUMBERED_NAMES.slice(0, 3).map((name) => it.server.site({ '/robots.txt': RULES, '/': html() }, name));
    const view = await it.extension.workbench();
    await view.fill('[aria-label="Sites to watch"]', sites.join('\n'));
    await view.click('Watch these');
    await view.shows(/(No issues.*){3}/);
    for (const site of sites) it.server.serve(site, '/robots.txt', (request) => request.socket.destroy());
    await view.click('Check all now');
    expect(await view.shows(/may be offline(.*No response){3}/)).not.toMatch(/unreachable|with issues/);
  });
}, permittedCopy);
