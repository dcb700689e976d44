import { afterAll, expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { hreflang, NOINDEX, page, startSites } from '../state/site-support';
import { CLOSED, RULES, showWatching } from './watching';

const { server, serve } = await startSites();
afterAll(() => server.close());

const healthy = (routes = {}) => serve(() => ({ '/': page('Home'), ...routes }));
const onSites = (sites, labels = []) => showWatching(server, { sites, labels, place: 'sites' });
const namesIn = (view, table = 'Sites') => view.rows(table).map(([site]) => site.split(' ')[0]);

async function choose(view, site, item) {
  await view.click(`Actions for ${site}`);
  await view.click(item, '[role^=menuitem]');
}

test('what needs attention comes first, and the fold claims no more than was checked', async () => {
  const [fine, fileOnly, broken, withheld] = [healthy(), healthy(), healthy(), healthy({ '/robots.txt': status(401) })];
  const { view, checkAll, reload } = await onSites([fine, fileOnly, broken, withheld]);
  server.serve(broken, '/robots.txt', CLOSED);
  await checkAll();
  await view.shows(/All 4 With issues 1 Unknown 1 OK 2.*2 sites are OK Checked: robots.txt, home page · oldest check/);
  expect(view.rows('Sites').map((cells) => cells.slice(0, 3))).toEqual([
    [broken, 'Critical', expect.stringMatching(/^Unread Site blocked by robots.txt “Disallow: \/” on line 2/)],
    [withheld, 'Unknown', expect.stringContaining('behind a login')],
  ]);
  expect(await view.text()).not.toContain(fine);

  await view.click('2 sites are OK');
  await choose(view, fileOnly, 'Check pages');
  await view.shows('Checked: robots.txt, home page (1 site) · 1 key URL by robots.txt only');
  const again = await reload();
  await again.shows(fine);
  expect(namesIn(again, 'Sites that are OK').sort()).toEqual([fine, fileOnly].sort());
});

test('a fix that the user has not looked at is not folded away', async () => {
  const [fixed, fine] = [healthy(), healthy()];
  const { view, checkAll } = await onSites([fixed, fine]);
  for (const home of [page('Home', { head: NOINDEX }), page('Home')]) {
    server.serve(fixed, '/', home);
    await checkAll();
  }
  await view.shows(/OK Unread Fixed: Excluded by noindex.*1 more site is OK/);
});

test('the rail counts the sites with issues in every view', async () => {
  const sites = [healthy(), healthy({ '/robots.txt': CLOSED })];
  const { view, checkAll } = await showWatching(server, { sites, place: 'compare' });
  await view.shows('Sites 1 with issues', 'nav');
  server.serve(sites[0], '/', page('Home', { head: NOINDEX }));
  await checkAll();
  await view.shows('Sites 2 with issues', 'nav');
});

test('state, label and search narrow the rows and the CSV, and a reload keeps them with the open row', async () => {
  const sites = [healthy({ '/robots.txt': CLOSED }), healthy(), healthy({ '/robots.txt': CLOSED })];
  const { view, reload } = await onSites(sites, ['Acme', 'Acme', 'Zoo']);
  await view.click('Label');
  await view.click('Acme', '[role^=menuitem]');
  await view.click('With issues 1');
  await view.fill('[aria-label="Search sites"]', 'blocked');
  await view.click('Site blocked');

  const again = await reload();
  await again.shows(/Label: Acme.*AI bots Blocked: GPTBot/);
  expect(namesIn(again)).toEqual([sites[0]]);
  await again.click('Export');
  expect((await again.capture('CSV of 1 site')).match(/^http.*?,\w+/gm)).toEqual([`${sites[0]},Critical`]);
  await again.fill('[aria-label="Search sites"]', 'nothing like it');
  await again.click('Show all sites');
  await again.shows('All 3');
});

test('a sheet gives sites and labels, and what was not understood stays in the dialog', async () => {
  const [shop, other] = [healthy(), healthy()];
  const { view } = await onSites([]);
  await view.click('Add sites');
  await view.fill('textarea', `Client\tContact\tSite\nAcme\tJ.Smith\t${shop}\nZoo\t\t${other}\nInn\t\tto follow`);
  await view.shows(`Will add 2 sites: ${shop} (Acme) and ${other} (Zoo).`);
  await view.click('Watch these sites');
  await view.shows('Now watching 2 more sites. No site’s URL was found in “to follow”', 'dialog');
  await view.shows('2 watched');
  await view.fill('textarea', `Site\tLabel\n${other}\tZebra`);
  await view.shows(`Will label 1 watched site: ${other} (Zebra, was Zoo).`);
  await view.click('Watch these sites');
  await view.shows(`${other} Zebra`);
  expect(view.document.querySelector('dialog')).toBeNull();

  await choose(view, shop, 'Change label');
  await view.fill('dialog input', 'Bakery');
  await view.click('Save');
  await view.shows(`${shop} Bakery`);
});

test('a row goes by the user’s copy of a file behind a login, and its key URLs outlast the watch', async () => {
  const site = server.site(html('<title>Log in</title><input type="password">'));
  const { view, workbench } = await showWatching(server, { sites: [site], origin: site, place: 'sites' });
  await workbench.site.keyUrls.addTyped('/a', 'allowed', ['Googlebot']);
  const { keepPasted } = await import('../../src/platform/own-copy');
  await keepPasted(site, 'User-agent: GPTBot\nDisallow: /');
  await view.click('', '.row-button');
  await view.shows(/Unknown for robots.txt: it is behind a login.*AI bots, by your copy Blocked: GPTBot/);
  await choose(view, site, 'Stop watching');
  await view.click('Stop watching and delete');
  await view.shows('Watch your sites');
  await view.click('Key URLs of sites that are not watched');
  await view.shows(`${site} 1 key URL`);
});

test('a broken hreflang target is fixed while another language refuses us', async () => {
  const site = healthy({ '/fr/': status(403) });
  const head = ['', 'fr/', 'de/'].map((path) => hreflang(path.slice(0, 2) || 'en', `${site}/${path}`)).join('');
  server.serve(site, '/', page('Home', { head }));
  const { view, checkAll } = await onSites([site]);
  await view.shows('Medium Hreflang points to a non-indexable URL on the home page');
  server.serve(site, '/de/', page('Start', { head }));
  await checkAll();
  await view.shows(/Unknown Unknown for the home page: among its hreflang targets, \/fr\/ is unknown: returns 403/);
});

test('the period’s report starts from the label that the board shows', async () => {
  const sites = [healthy(), healthy({ '/robots.txt': RULES })];
  const { view, checkAll } = await showWatching(server, { sites, labels: ['Acme', 'Zoo'], place: 'sites?label=Zoo' });
  server.serve(sites[1], '/robots.txt', CLOSED);
  await checkAll();
  await view.click('Export');
  await view.click('Report on a period');
  await view.shows(/for Zoo.*Site blocked by robots\.txt/, 'dialog');
  const report = await view.capture('Export HTML');
  expect([report.includes('Site blocked by robots.txt'), report.includes(sites[0])]).toEqual([true, false]);
});
