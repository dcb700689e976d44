import { gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { html, startServer, status } from '../../scripts/demo/server';
import { ADDRESS_LISTS } from '../../src/core/bots/address-lists';
import { plainText } from '../../src/core/text/sentence';
import { found } from '../core/support';
import { ADDRESS_LIST, december, hits, IMITATOR, REAL } from '../harness/logs';
import { startNodeBrowser } from '../harness/node-browser';
import { zip } from '../harness/packed-files';

const server = await startServer();
afterAll(() => server.close());

const LOG = hits(20) + hits(5, { day: 12 }) + hits(70, { path: '/private/a', from: IMITATOR });

/** The operators' lists are served by the local server. */
async function start(routes = {}) {
  const operators = server.site({ '*': ADDRESS_LIST, ...routes });
  vi.doMock('../../src/platform/net/fetch-address-list', async (original) => {
    const { fetchAddressList } = await original();
    return { fetchAddressList: (url, signal) => fetchAddressList(operators + new URL(url).pathname, signal) };
  });
  const browser = await startNodeBrowser(server);
  const site = server.site({ '/robots.txt': 'User-agent: *\nDisallow: /private/' });
  const requests = () => server.requests.filter(({ host }) => host === new URL(operators).hostname);
  return { site, requests, open: () => browser.openWorkbench(site) };
}

const firstBot = ({ list }) => list.judged.value.logs.bots[0];
const namesOf = ({ sources }) => sources.records.value.map(({ name, removedAt }) => (removedAt ? `(${name})` : name));

test('operators are contacted only after the click, and the choice is remembered', async () => {
  const { open, requests } = await start();
  const view = await open();
  await view.add(LOG, 'a.log');
  expect([firstBot(view), requests()]).toMatchObject([{ hits: 95, blocked: 70, verified: 0 }, []]);
  await view.logs.verify().then(view.settled);
  expect([firstBot(view), namesOf(view)]).toMatchObject([
    { hits: 25, blocked: 0, verified: 25, unlisted: 70 },
    ['a.log'],
  ]);
  expect(requests().map(({ headers }) => headers.cookie)).toEqual(ADDRESS_LISTS.map(() => undefined));

  const later = await open();
  await later.add('/a');
  expect([firstBot(later).verified, requests().length]).toEqual([25, ADDRESS_LISTS.length]);
  await later.add(hits(3, { day: 13 }), 'b.log');
  expect(firstBot(later).verified).toBe(28);
  later.logs.stopVerifying();
  await later.add(hits(3, { day: 14 }), 'c.log');
  expect(firstBot(later)).toMatchObject({ hits: 31, verified: 28 });
  for (const { id } of later.sources.records.value)
    expect(await (await later.sources.contentOf(id)).text()).not.toMatch(/192\.0\.2|203\.0\.113/);
});

test('a saved log is verified by adding it again, even gzipped, and counts once', async () => {
  const { open } = await start();
  await (await open()).add(LOG, 'a.log');
  const view = await open();
  await view.logs.verify();
  expect(view.logs.toAddAgain.value).toMatchObject([{ name: 'a.log' }]);
  await view.add(gzipSync(LOG), 'a.log.gz');
  expect([firstBot(view).hits, namesOf(view), view.logs.toAddAgain.value]).toEqual([25, ['(a.log)', 'a.log.gz'], []]);
  expect([...view.sources.replaced.value.values()]).toEqual(['a.log']);
});

test('a log that has grown counts once, and so do the files that archives share', async () => {
  const view = await (await start()).open();
  await view.add(LOG, 'a.log');
  await view.add(LOG + hits(1), 'longer.log');
  expect([firstBot(view).hits, namesOf(view)]).toEqual([96, ['(a.log)', 'longer.log']]);
  await view.add(LOG, 'shorter.log');
  expect([firstBot(view).hits, view.sources.jobs[0].failures.value[0].message]).toEqual([
    96,
    expect.stringContaining('longer.log starts with the same lines and is longer'),
  ]);
  await view.add(zip({ '1.log': LOG + hits(1), '2.log': hits(2, { day: 20 }) }), 'first.zip');
  await view.add(zip({ '2.log': hits(2, { day: 20 }), '3.log': hits(3, { day: 21 }) }), 'second.zip');
  expect([firstBot(view).hits, namesOf(view)]).toEqual([101, ['(a.log)', 'longer.log', 'first.zip', 'second.zip']]);
});

test('a list that cannot be fetched is named, and its bots stay claimed', async () => {
  const { open } = await start({ '/static/crawling/ipranges/common-crawlers.json': status(503) });
  const view = await open();
  await view.add(LOG, 'a.log');
  await view.logs.verify().then(view.settled);
  expect([firstBot(view), view.sources.addressLists.failures.value]).toMatchObject([
    { hits: 95, unlisted: 0 },
    [{ operator: 'Google', message: 'The server returned HTTP 503.' }],
  ]);
});

test('a correction is remembered for the site, and one that fails loses nothing', async () => {
  const { open } = await start();
  const behindProxy = (day) => hits(30, { day, from: IMITATOR }).replaceAll('\n', ` "${REAL}"\n`);
  const view = await open();
  await view.logs.verify();
  await view.add(behindProxy(1), 'a.log');
  expect(view.list.judged.value.logs.suspectsProxy).toBe(true);
  const [[id, { log }]] = view.sources.infos.value;
  await view.logs.correct(id, 'agent', log.preview.columns[0].key).then(view.settled);
  expect([view.sources.jobs[0].failures.value.length, firstBot(view).hits]).toEqual([1, 30]);
  await view.logs.correct(id, 'address', log.preview.columns.at(-1).key).then(view.settled);
  const later = await open();
  await later.add(behindProxy(2), 'b.log');
  expect([firstBot(later).verified, namesOf(later)]).toEqual([60, ['a.log', 'b.log']]);
});

test('a watched site’s hits are judged by the file of their day, in the audit too', async () => {
  const { open, site } = await start();
  const database = await (await import('../../src/platform/store/user-data')).userData();
  const [firstSeen, lastSeen] = [1, 20].map((day) => december(day) * 86_400_000);
  await database.put('watches', { origin: site, unseenChangeAt: 0 });
  await database.put('versions', { origin: site, firstSeen, lastSeen, outcome: found('User-agent: *\nDisallow:') });
  const view = await open();
  await view.add(LOG, 'a.log');
  expect(firstBot(view)).toMatchObject({ blocked: 0, beforeRule: 70 });
  await view.site.audit.run();
  expect(view.site.audit.report.value.passed.map(plainText).join()).toContain('known to be blocked');
});

test('a sitemap that Google may not be able to read is a high finding', async () => {
  const { open, site } = await start();
  server.serve(site, '/robots.txt', `User-agent: *\nDisallow:\nSitemap: ${site}/s.xml`);
  const entry = `<url><loc>${site}/</loc><lastmod>2026-03-04T10:11:12</lastmod></url>`;
  server.serve(
    site,
    '/s.xml',
    `\n<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entry}</urlset>`,
  );
  const { audit } = (await open()).site;
  await audit.run();
  expect(audit.report.value.issues.map(({ severity, title }) => `${severity}: ${plainText(title)}`)).toEqual([
    'high: 1 sitemap is invalid or cannot be read whole',
    'medium: 1 sitemap has entries that search engines may reject',
  ]);
});

test('a bot that the log shows to be refused is named so on the board, on any days, until the log is removed', async () => {
  const { site, open } = await start();
  const view = await open();
  const { listLogRefusals } = await import('../../src/platform/store/list-digests');
  const { boardRows } = await import('../../src/compute/board-rows');
  await view.board.watch([site]);
  const onBoard = async () => (await boardRows())[0].refusals;
  const refusals = { bots: ['OAI-SearchBot'], lastDay: december(12) };
  await view.add(hits(20, { day: 3 }) + hits(40, { bot: 'OAI-SearchBot', status: 403, day: 12 }), 'a.log');
  await expect.poll(onBoard).toEqual(refusals);

  view.address.go('logs', { to: '2026-12-03' });
  await expect.poll(() => view.logs.shown.value.totals.all.hits).toBe(20);
  expect([view.refusals.value, await onBoard()]).toEqual([refusals, refusals]);

  view.sources.remove(view.sources.active.value[0].id);
  await expect.poll(listLogRefusals).toEqual(new Map());
});

test.each([
  ['on that page', hits(30, { path: '/b' }) + hits(12, { status: 403 }), ['unknown', 'indexable']],
  ['on the whole host', hits(30, { day: 1 }) + hits(12, { path: '/c', status: 403, day: 2 }), ['unknown', 'unknown']],
  ['until it was served again', hits(12, { status: 403, day: 1 }) + hits(1, { day: 2 }), ['indexable', 'indexable']],
  ['beside served hits, as imitators are', hits(12, { status: 403 }) + hits(1), ['indexable', 'indexable']],
])('the checked pages of a bot that the log shows refused %s', async (_name, log, states) => {
  const { open, site } = await start();
  for (const path of ['/a', '/b']) server.serve(site, path, html(`<title>${path}</title>`, 'Hats. '.repeat(200)));
  const view = await open();
  await view.add('/a\n/b');
  await view.checkPages();
  await view.add(log, 'a.log');
  const stateOf = (path) => view.table.page.value.rows.find(({ url }) => url === site + path).page.state;
  expect(['/a', '/b'].map(stateOf)).toEqual(states);
});
