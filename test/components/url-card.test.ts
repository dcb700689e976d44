import { signal } from '@preact/signals';
import { h } from 'preact';
import { afterAll, expect, test } from 'vitest';
import { html, redirect, startServer, status } from '../../scripts/demo/server';
import { PAGE_ISSUES } from '../../src/core/issues/page-issues';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';
import { startNodeBrowser } from '../harness/node-browser';
import { show, withFacts } from '../harness/node-views';

const server = await startServer();
afterAll(() => server.close());

const RULES = 'User-agent: *\nDisallow: /private/\n\nUser-agent: GPTBot\nDisallow: /';
const page = (title, head = '') => html(`<title>${title}</title>${head}`, `<h1>${title}</h1>${'Hats. '.repeat(200)}`);

async function openCard(origin, list, first) {
  const workbench = await (await startNodeBrowser(server)).openWorkbench(origin);
  await workbench.add(list);
  const { UrlCard } = await import('../../src/workbench/list/url-card');
  const { WorkbenchContext } = await import('../../src/workbench/model');
  const url = signal(first);
  const view = show(() => h(WorkbenchContext.Provider, { value: workbench }, h(UrlCard)));
  url.subscribe(workbench.table.open);
  return { workbench, url, view: withFacts(view) };
}

test('opening a card requests nothing, and Check page stores just that page', async () => {
  const site = server.site({ '/robots.txt': RULES, '/a': page('A') });
  const { view, workbench } = await openCard(site, '/a\n/b', `${site}/a`);
  const paths = () => server.requests.filter(({ host }) => site.includes(`//${host}:`)).map(({ path }) => path);
  await view.shows('Not checked', '.strip');
  expect(new Set(Object.values(view.facts()))).toEqual(new Set(['none Not checked']));
  expect(paths()).toEqual(['/robots.txt']);

  await view.click('Check page');
  await view.shows('Checked just now Check again', '.strip');
  expect(view.facts()).toMatchObject({ Status: 'pass 200', Indexing: 'pass Indexable' });
  expect(paths().sort()).toEqual(['/a', expect.stringContaining(MADE_UP_NAME), '/robots.txt']);
  expect(workbench.list.pageSummary.value.checked).toBe(1);

  server.serve(site, '/a', status(404));
  await view.click('Check again');
  await view.shows('HTTP 404', '.verdict');
});

test('it judges a URL by its own host in a workbench without a site, for the bot that is chosen', async () => {
  const [one, other] = [server.site('User-agent: *\nDisallow:'), server.site(RULES)];
  const { view, url, workbench } = await openCard(undefined, `${one}/a\n${other}/private/a`, `${other}/private/a`);
  await view.shows(/Blocked for Googlebot.*Disallow: \/private\/ line 2/, '.verdict');
  expect(view.facts().Indexing).toContain('Blocked by robots.txt');
  await view.click('Why');
  await view.shows('follows the * group');
  await view.click('All bots');
  await view.click('GPTBot');
  await view.shows(/Blocked for GPTBot.*line 5/, '.verdict');
  expect(workbench.bot.value.name).toBe('GPTBot');
  url.value = `${one}/a`;
  await view.shows('Allowed for GPTBot', '.verdict');
});

test('its issues are the list’s, also those that take many pages or a redirect map', async () => {
  const copies = ['hats', 'caps', 'boots'];
  const site = server.site({
    '/robots.txt': RULES,
    '/': page('Home'),
    '/main': page('Main'),
    '/new': page('New'),
    '/old': redirect('/main', 301),
    ...Object.fromEntries(copies.map((name) => [`/${name}`, page(name, '<link rel="canonical" href="/">')])),
    '*': status(404),
  });
  const { view, url, workbench } = await openCard(site, copies.map((name) => `/${name}`).join('\n'), `${site}/hats`);
  await workbench.add(`Old URL,New URL\n${site}/old,${site}/new`, 'map.csv');
  await workbench.checkPages();
  for (const [path, row, id] of [
    ['/hats', 'Canonical', 'shared-canonical'],
    ['/old', 'Status', 'wrong-redirect'],
  ]) {
    url.value = site + path;
    await view.shows(PAGE_ISSUES[id].name, `[data-name=${row}]`);
    const listed = workbench.table.page.value.rows.find((each) => each.url === url.value).page.issues;
    const names = [...view.document.querySelectorAll('.issue strong')].map(({ textContent }) => textContent);
    expect(names.sort()).toEqual(listed.map((issue) => PAGE_ISSUES[issue.id].name).sort());
  }
  await view.click('Status');
  await view.shows(/Redirects Allowed 301 \S+\/old.*HTTP 200 at \/main/);
});

test('Check page leaves alone a redirect that may change something, until Request it', async () => {
  const site = server.site({ '/robots.txt': RULES, '/a': redirect('/logout'), '/logout': page('Bye') });
  const { view, url } = await openCard(site, '/a\n/unsubscribe', `${site}/unsubscribe`);
  await view.shows('Skipped: a request may change something Request it', '.strip');
  url.value = `${site}/a`;
  await view.click('Check page');
  await view.shows('Request it', '.strip');
  expect(server.hits(site, '/logout')).toBe(0);
  await view.click('Request it');
  await view.shows('Check again', '.strip');
  expect(server.hits(site, '/logout')).toBe(1);
});

test('Check page finds a soft 404 that only a made-up URL shows', async () => {
  const site = server.site({ '/robots.txt': RULES, '/': page('Home'), '*': html('', '<h1>Hups!</h1><p>Ei ole.</p>') });
  const { view } = await openCard(site, '/a', `${site}/a`);
  await view.click('Check page');
  await view.shows('Soft 404', '[data-name=Status]');
});
