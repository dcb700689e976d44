import { afterAll, expect, test, vi } from 'vitest';
import { readPlace, writePlace } from '../../src/state/address';
import { showWorkbench } from '../harness/node-views';
import { page, startSites } from '../state/site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const newSite = (host) => serve(() => ({ '/': page('Home') }), host);

test('the rail leads to each view, and marks the open one', async () => {
  const { workbench } = await open(newSite());
  const view = await showWorkbench(workbench);
  for (const name of ['Sites', 'Compare sites', 'Audit', 'URLs', 'Logs', 'Changes']) {
    await view.click(name, 'nav a');
    await view.shows(name, 'nav [aria-current]');
    await view.shows(name, 'h1');
  }
});

test('the switcher offers recent and watched sites, finds them by label, and opens any other', async () => {
  const [recent, watched, current] = ['recent', 'watched', 'current'].map((name) => newSite(`${name}.localhost`));
  const { browser } = await open(recent);
  const workbench = await browser.openWorkbench(current, 'changes');
  await workbench.board.watch([watched], new Map([[watched, 'Bakery']]));
  const view = await showWorkbench(workbench);
  const assign = vi.spyOn(location, 'assign').mockImplementation(() => {});
  const openedSite = () => new URL(assign.mock.lastCall[0]).search;

  await view.click('current.localhost');
  await view.shows(`Recent ${recent} Watched ${watched} Bakery`, '.site-list');
  await view.click(recent);
  await expect.poll(openedSite).toBe(`?origin=${encodeURIComponent(recent)}`);
  expect(new URL(assign.mock.lastCall[0]).hash).toBe('');

  for (const [typed, origin] of [
    ['bak', watched],
    ['new.example', 'https://new.example'],
  ]) {
    await view.click('current.localhost');
    await view.fill('[aria-label=Site]', typed);
    await view.click('Open', '.site-list button');
    await expect.poll(openedSite).toBe(`?origin=${encodeURIComponent(origin)}`);
  }
});

test.each(['audit', 'draft', 'changes'])('%s without a site asks for one', async (name) => {
  const { browser } = await open(newSite());
  const view = await showWorkbench(await browser.openWorkbench(undefined, name));
  await view.shows(/Open a site to .*, or load an example\. Open site/, 'main');
});

test.each([
  [{ view: 'urls', params: { url: 'https://example.com/a?b=1&c=%20#d', filters: '{"search":"?"}' } }],
  [{ view: 'sites', params: {} }],
])('the address keeps %j', (place) => {
  expect(readPlace(writePlace(place), 'audit')).toEqual(place);
});
