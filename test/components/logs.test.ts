import Papa from 'papaparse';
import * as v from 'valibot';
import { afterAll, expect, test, vi } from 'vitest';
import { CATALOGUE } from '../../src/core/issues/catalogue';
import { HitsByDaySchema } from '../../src/core/logs/hits-by-day';
import { UNATTENDED } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { ADDRESS_LIST, december, hits, IMITATOR, serverLog } from '../harness/logs';
import { show, showWorkbench } from '../harness/node-views';
import { startSites } from '../state/site-support';

vi.mock('../../src/platform/net/fetch-address-list', () => ({ fetchAddressList: async () => ADDRESS_LIST }));

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const daysOf = (from, to, lines) => Array.from({ length: to - from + 1 }, (_, at) => lines(from + at)).join('');

const HALVED =
  daysOf(1, 16, (day) => hits(100, { day })) +
  daysOf(17, 18, (day) => hits(40, { day }) + hits(60, { day, status: 503, path: '/b' })) +
  daysOf(19, 31, (day) => hits(50, { day })) +
  daysOf(1, 31, (day) => hits(2, { day, bot: 'OAI-SearchBot', status: 403 }));

async function showLogs(logs, routes = {}) {
  const { workbench, browser, site } = await open(serve(() => routes));
  for (const [at, log] of logs.entries()) await workbench.add(log, `${at + 1}.log`);
  workbench.address.go('logs', {});
  const view = await showWorkbench(workbench);
  await view.shows('hits a day');
  return { workbench, view, browser, site };
}

const cellOf = (view, row, column) =>
  view.document.querySelector(`table[aria-label="Bots"] > tbody > tr:nth-child(${row}) > td:nth-child(${column})`);

test('a halved crawl is named with its cause, as in the audit, whatever days are chosen', async () => {
  const { workbench, view } = await showLogs([HALVED]);
  const issues = [
    ['High', 'Crawl rate dropped Googlebot, from 100 to 50 hits a day, since the 503s of 17 to 18 Dec'],
    ['Medium', expect.stringContaining('Bot refused by the server OAI-SearchBot got 403 on all 62 hits since 1 Dec')],
  ];
  expect(view.rows('Issues')).toEqual(issues);
  await view.click('1 to 31 Dec');
  await view.click('Last 7 days');
  await expect.poll(() => view.rows('Bots')[0][1]).toBe('350');
  await view.click('Crawl rate dropped');
  await view.shows('Fix: Find the cause of the 503s from 2026-12-17 to 2026-12-18');
  expect([view.rows('Issues'), workbench.address.params.value]).toEqual([
    issues,
    { from: '2026-12-25', to: '2026-12-31', bot: 'Googlebot', issue: 'crawl-rate-dropped Googlebot' },
  ]);

  await workbench.site.audit.run();
  const audited = workbench.site.audit.report.value.issues.filter(({ topic }) => topic === 'logs');
  expect(audited.map(({ severity, issue }) => `${severity} ${CATALOGUE[issue].name}`)).toEqual([
    'high Crawl rate dropped',
    'medium Bot refused by the server',
  ]);
  expect(audited.flatMap(({ evidence }) => evidence.map(plainText)).join()).not.toMatch(/fared better|has stopped/);
});

test('the address chooses the bot and the days, and what it gets wrong is ignored', async () => {
  const { workbench, view } = await showLogs([HALVED]);
  workbench.address.go('logs', { bot: 'OAI-SearchBot', from: '2026-12-30' });
  await view.shows(/30 to 31 Dec.*OAI-SearchBot: hits a day/);
  workbench.address.go('logs', { bot: 'Nobody', from: '2027-05-01', to: 'x' });
  await view.shows(/Googlebot: hits a day/);
  await expect.poll(() => view.rows('Bots')[0][1]).toBe('2,450');
});

test('a range does not hide the days that a new log brings', async () => {
  const { workbench, view } = await showLogs([hits(2, { day: 1 }) + hits(3, { day: 2 })]);
  workbench.address.go('logs', { to: '2026-12-01' });
  await expect.poll(() => view.rows('Bots')[0][1]).toBe('2');
  await workbench.add(hits(4, { day: 9 }), 'new.log');
  await expect.poll(() => view.rows('Bots')[0]?.[1]).toBe('9');
});

const MIXED =
  hits(3, { day: 1, path: '/gone', status: 404 }) +
  hits(2, { day: 2, path: '/gone', status: 404 }) +
  hits(1, { day: 3, path: '/gone' }) +
  hits(1, { day: 2, path: '/login', status: 403 }) +
  hits(4, { day: 2, path: '/private/a' }) +
  hits(1, { day: 1, path: '/private/b' }) +
  hits(2, { day: 2, path: '/old', status: 301 }) +
  hits(1, { day: 2, path: '/a?sort=1', status: 500 }) +
  hits(1, { day: 2, path: '/app.css' }) +
  hits(1, { day: 2, path: '/robots.txt' }) +
  hits(9, { day: 2, path: '/only-bing', bot: 'Bingbot', status: 404 });

test.each([{}, { from: '2026-12-02' }])('each count leads to the hits that it counts: %o', async (params) => {
  const { workbench, view } = await showLogs([MIXED]);
  for (const column of [2, 4, 5, 6, 7, 8]) {
    workbench.address.go('logs', params);
    await expect.poll(() => view.rows('Bots')[0]?.[1]).toBe(params.from ? '13' : '17');
    const link = cellOf(view, 1, column).querySelector('a, button');
    const counted = Number(link.textContent);
    link.click();
    await expect.poll(() => view.rows('URLs').reduce((sum, row) => sum + Number(row[1]), 0)).toBe(counted);
  }
});

test('the URLs that gave a bot 404 have their statuses and last crawl, in the table, the CSV and the drawer', async () => {
  const { workbench, view } = await showLogs([MIXED]);
  await view.click('Googlebot by status, folder and parameter');
  await view.shows('Share');
  const row = view.rows('Hits by status').findIndex(([status]) => status === '404');
  view.document.querySelectorAll('table[aria-label="Hits by status"] a')[row].click();
  await view.shows('Crawled by Googlebot: 404');
  await expect
    .poll(() => view.rows('URLs').map((cells) => cells.slice(0, 4)))
    .toEqual([['/gone', '5', '404 × 5, 200 × 1', '2026-12-03, 200']]);
  const csv = await (await workbench.table.csvWriter()(UNATTENDED)).text();
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
    {
      'Hits (Googlebot)': '5',
      'Logged statuses (Googlebot)': '404 × 5, 200 × 1',
      'Last crawl (Googlebot)': '2026-12-03',
      'Last status (Googlebot)': '200',
    },
  ]);
  await view.click('/gone');
  await view.shows('Last crawl 2026-12-03, 200 (Googlebot)');
});

test('the log is compared with the sitemaps only once there are some, and only on its own hosts', async () => {
  const { workbench, view, site } = await showLogs([MIXED], { '/sitemap.xml': ['/gone', '/new', '/only-bing'] });
  await view.shows('In a sitemap, never crawled Unknown Crawled, in no sitemap Unknown With parameters 6% of hits');
  const other = serve(() => ({ '/sitemap.xml': ['/elsewhere'] }));
  await workbench.sources.addSitemaps(
    [site, other].map((origin) => ({ url: `${origin}/sitemap.xml`, initiator: origin })),
  );
  await view.shows('In a sitemap, never crawled 2 Crawled, in no sitemap 2');
  for (const [chip, urls] of [
    ['In a sitemap, never crawled', ['/only-bing', '/new']],
    ['Crawled, in no sitemap', ['/private/a', '/private/b']],
    ['With parameters', ['/a?sort=1']],
  ]) {
    workbench.address.go('logs');
    await view.click(chip, 'button.chip[title]');
    await expect.poll(() => view.rows('URLs').map(([url]) => url)).toEqual(urls);
  }
});

test.each([
  [40, ['Googlebot', '40', '1,000'], '96% of the 1,040 checked hits are fake'],
  [0, ['Googlebot', '1,000', '1,000?'], 'no hit passed verification'],
])('%i real hits and 1,000 fake ones are split', async (real, row, notice) => {
  const { view } = await showLogs([hits(real) + hits(1000, { from: IMITATOR })]);
  expect(view.rows('Bots')[0][2]).toBe('–');
  await view.click('Verify bots');
  await view.shows(notice);
  expect(view.rows('Bots')[0].slice(0, 3)).toEqual(row);
});

test('logs that overlap count once, and say so', async () => {
  const lines = serverLog(1, 21, 100);
  const { view } = await showLogs([lines.slice(0, 1400).join(''), lines.slice(700).toReversed().join('')]);
  await view.shows('1.log and 2.log share 700 hits, counted once.');
  expect(view.rows('Bots')[0][1]).toBe('2,100');
  await view.click('Add data');
  await view.shows(/1,400 bot hits.* 700 bot hits · 700 repeated hits left out/, 'dialog');
});

test('where logs may be of one server or of two, the answer is asked for and kept', async () => {
  const undated = (text) => text.replaceAll(':12:00:00 +0000', '');
  const logs = [undated(daysOf(1, 4, (day) => hits(10, { day }))), undated(daysOf(3, 6, (day) => hits(10, { day })))];
  const { view, workbench, browser, site } = await showLogs(logs);
  await view.shows('20 hits that look alike, which for now count once');
  await workbench.site.audit.run();
  expect(JSON.stringify(workbench.site.audit.report.value)).toContain('Whether some logs hold the same hits');
  await view.click('Two servers: add up');
  await expect.poll(() => view.rows('Bots')[0][1]).toBe('80');
  await workbench.settled();
  const later = await browser.openWorkbench(site);
  await expect.poll(() => later.logs.whole.value?.all.hits).toBe(80);
});

async function showChart(length, days, changes = []) {
  const { HitsChart } = await import('../../src/ui/hits-chart');
  const first = december(1);
  const chart = v.parse(HitsByDaySchema, {
    bot: 'Googlebot',
    range: { from: first, to: first + length - 1 },
    days: days.map(([day, hits]) => ({ day: first + day, hits: [hits, 0, 0, 0, 0] })),
    changes: changes.map((day) => first + day),
  });
  const { document } = show(HitsChart, { of: chart });
  return (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
}

test('the chart tells a day without hits from a day that is not in the log, and marks a change', async () => {
  const texts = await showChart(
    4,
    [
      [0, 5],
      [1, 0],
      [3, 9],
    ],
    [1],
  );
  expect([texts('.day'), texts('.gap'), texts('.change')]).toEqual([
    ['1 Dec: 2xx 5', '2 Dec: no hits', '4 Dec: 2xx 9'],
    ['Not in the log on 2026-12-03'],
    ['robots.txt changed on 2 Dec'],
  ]);
});

test.each([
  [1, 1, ['0', '1', '1 Dec']],
  [1096, 2400, ['0', '1,000', '2,000', 'Jan 2027', 'Jul 2027', 'Jan 2028', 'Jul 2028', 'Jan 2029', 'Jul 2029']],
])('the chart of %i days has axes that can be read', async (length, daily, labels) => {
  const texts = await showChart(
    length,
    Array.from({ length }, (_, day) => [day, daily]),
  );
  expect(texts('text').slice(5)).toEqual(labels);
});
