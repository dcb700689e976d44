import { afterAll, expect, test } from 'vitest';
import { behindLogin, html, redirect, status } from '../../scripts/demo/server';
import { page, startSites } from '../state/site-support';
import { CLOSED, RULES, showWatching } from './watching';

const { server, serve } = await startSites();
afterAll(() => server.close());

const healthy = (routes = {}) => serve(() => ({ '/': page('Home'), ...routes }));
const onChanges = (site) => showWatching(server, { sites: [site], origin: site, place: 'changes' });

async function compareWith(view, other) {
  await view.click('Compare with');
  await view.fill('[aria-label="The other site"]', other);
  await view.click('Compare', 'dialog button');
}

test('a mark of intended can be undone, and its key URL is not called free of issues', async () => {
  const site = healthy({ '/': page('Home', { head: '<meta name="robots" content="nosnippet">' }) });
  const { view, reload } = await onChanges(site);
  await view.shows(/High Nofollow or nosnippet.*Key URLs: 1 with an issue/);
  await view.click('Nofollow or nosnippet');
  await view.click('Mark as intended');
  await view.shows(/No other issues in.*Intended Nofollow or nosnippet.*Key URLs: 1 with an intended issue/);
  await view.click('Sites', 'nav a');
  await view.shows('1 site has intended issues');
  await view.click('Changes', 'nav a');
  const again = await reload();
  await again.click('Take back');
  await again.shows(/High Nofollow or nosnippet.*Key URLs: 1 with an issue/);
});

test('a refusal that makes the site’s row an issue is named here too', async () => {
  const site = healthy();
  const { view } = await onChanges(site);
  await view.shows('No issues in robots.txt and the home page');
  const { saveLogRefusals } = await import('../../src/platform/store/list-digests');
  await saveLogRefusals(site, { bots: ['OAI-SearchBot'] });
  expect(await view.shows('Medium Bot refused by the server: OAI-SearchBot, by the log')).not.toContain('No issues in');
});

test('key URLs have no issues only where each one’s page was requested', async () => {
  const { view, browser } = await onChanges(healthy({ '/hats': page('Hats') }));
  await view.shows('Key URLs: no issues');
  await view.click('Add key URLs');
  await view.fill('textarea', '/hats\n/logout');
  await view.click('Must stay allowed');
  await view.shows('/logout', 'table');
  await browser.runDueChecks();
  await view.shows('Key URLs: 1 checked by robots.txt only, 2 OK');
  await view.shows('1 key URL is checked by robots.txt only · robots.txt was checked');
  expect(view.rows('Key URLs')[0].slice(0, 2)).toEqual(['Allowed', '/logout']);
  [...document.querySelectorAll('button')].find(({ title }) => title === 'Remove /logout').focus();
  await view.click('Remove /logout');
  await view.shows('Key URLs: no issues');
  // The focus passes to the row that takes its place.
  await expect.poll(() => document.activeElement.textContent).toMatch(/^Must stay allowed/);
  await view.click('Undo');
  await view.shows('1 checked by robots.txt only');
});

test('a row of the history and a pair of versions open in place, and a reload keeps both', async () => {
  const site = healthy();
  const { view, checkAll, reload } = await onChanges(site);
  for (const robots of [`${RULES}Disallow: /a`, `${RULES}Disallow: /a\nDisallow: /b`]) {
    server.serve(site, '/robots.txt', robots);
    await checkAll();
  }
  await view.click('3 stored versions');
  await view.click('', '[aria-label=History] tbody tr:last-child button');
  await view.click('', '[aria-label="Stored versions"] tbody tr:nth-child(2) [name=before]');
  await view.shows(/Line 4 began to block/, '.fold-content');

  const again = await reload();
  expect(await again.shows(/Line 3 began to block.*1 line added/, '.detail')).not.toContain('/b');
  await again.shows(/Line 4 began to block.*1 line added/, '.fold-content');
  await again.click('Actions', '[aria-label="Stored versions"] tbody tr:last-child button');
  expect(await again.capture('Download')).toBe(RULES);
});

test('a comparison hides no live failure, and an old version replaces a draft only after a question', async () => {
  const site = healthy();
  const { view, workbench, checkAll } = await onChanges(site);
  server.serve(site, '/robots.txt', CLOSED);
  await checkAll();
  await view.shows('Since you last looked');
  await compareWith(view, healthy());
  await view.shows(/Critical Site blocked by robots.txt.*had the robots.txt of/);

  const draft = workbench.site.draft.value;
  draft.edit('# Mine');
  await view.shows('Draft Edited', 'nav');
  await view.click('2 stored versions');
  await view.click('Actions', '[aria-label="Stored versions"] tbody tr:last-child button');
  await view.click('Open as draft');
  await view.shows('Replace your draft?');
  expect(draft.text.value).toBe('# Mine');
  await view.click('Replace it');
  await expect.poll(() => [draft.text.value, workbench.address.view.value]).toEqual([RULES, 'draft']);
});

test('two sites are compared by path, and a file that we were not shown is not taken for an empty one', async () => {
  const site = server.site(RULES);
  const staging = server.site(behindLogin(''));
  const { view, workbench } = await showWatching(server, { origin: site, place: 'changes' });
  await workbench.add(`/a\n/b\n/private/c\n${staging}/b`);
  await compareWith(view, staging);
  expect(await view.shows('it is behind a login')).not.toContain('would be');
  await view.click('Paste the file');
  await view.fill('[aria-label="The text of robots.txt"]', CLOSED);
  await view.click('Use this file');
  await view.shows(/Line 2 would block the whole site: 2 URLs.*Key URLs with the other site’s file: 1 with an issue/);
  expect(await view.capture('Export CSV')).toContain(
    `${site}/b,Becomes blocked,No rule matches this URL.,Disallow: / (line 2)`,
  );

  server.serve(staging, '/robots.txt', redirect(`${site}/robots.txt`));
  await workbench.refresh();
  await view.shows(/both sides are the same file.*Proved: no URL changes/);

  server.serve(staging, '/robots.txt', html());
  await workbench.refresh();
  expect(await view.shows(/a web page in place of robots.txt.*with the live file: no issues/)).not.toMatch(
    /Proved|would be/,
  );
  await view.click('Stop comparing');
  await view.shows('Watch this site to see here');
  await view.click('Watch site');
  await view.shows(/Watching Check now.*No rule changes so far/);
});

test('a change after the first sight of a file is shown, and an outage does not make it news again', async () => {
  const site = healthy({ '/robots.txt': status(403) });
  const { view, workbench, checkAll } = await onChanges(site);
  async function goLive(robots) {
    server.serve(site, '/robots.txt', robots);
    await checkAll();
  }
  await view.shows('No rule changes so far');
  await goLive('User-agent: *\nDisallow: /a');
  await view.shows(/can now be read \(.*no two files/);
  await goLive(CLOSED);
  await view.shows(/Since you last looked, it changed .*is now blocked.*Line 2 now blocks/);
  const { listWatches } = await import('../../src/platform/store/watches');
  const isSeen = () => expect.poll(listWatches).toMatchObject([{ unseenChangeAt: 0 }]);
  await isSeen();

  await view.click('Sites', 'nav a');
  await goLive(status(503));
  await view.shows('Critical Unread robots.txt unreachable HTTP 503');
  await goLive(CLOSED);
  await view.shows(/With issues 1(?!.*unreachable).*Site blocked by robots.txt/);
  await view.click('Changes', 'nav a');
  await view.shows(/The last change to its rules, between.*Unread Fixed: robots.txt unreachable/);
  await isSeen();

  // The block has been seen, so its fix does not make it new again.
  workbench.address.go('sites');
  await goLive('User-agent: *\nDisallow: /b');
  await view.shows('Changed 1');
  workbench.address.go('changes');
  expect(await view.shows(/Disallow: \/b.*Unread Fixed: Site blocked/)).not.toMatch(
    /Unread The whole site is now|you last looked, it changed 2/,
  );
});

test('Audit gives no all-clear to a site on which watching has found an issue', async () => {
  const { view } = await onChanges(healthy({ '/': page('Home', { head: '<meta name="robots" content="noindex">' }) }));
  await view.shows('Changes Critical', 'nav');
  await view.click('Audit', 'nav a');
  await view.shows('Found by watching: Critical Excluded by noindex on the home page');
  expect(await view.text()).not.toContain('No issues');
});

test('a version that was cut off at the size limit cannot be downloaded or opened', async () => {
  const { view } = await onChanges(healthy({ '/robots.txt': RULES.padEnd(600_000, '# Padding\n') }));
  await view.click('1 stored version');
  await view.click('Actions for the version');
  await view.shows('Download', '[role=menu]');
  expect(view.document.querySelectorAll('[role=menuitem]:not([disabled])')).toHaveLength(0);
});
