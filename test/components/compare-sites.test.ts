import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { december } from '../harness/logs';
import { RULES, showWatching } from './watching';

const server = await startServer();
afterAll(() => server.close());

const NO_GPTBOT = 'User-agent: GPTBot\nDisallow: /';

async function paste(view, text) {
  await view.click('Choose sites');
  await view.fill('textarea', text);
}

async function compare(view, text) {
  await paste(view, text);
  await view.click('Compare these sites');
}

function column(view, bot) {
  const heads = [...view.document.querySelectorAll('.site-grid thead tr:last-child th')].map((head) => head.innerText);
  return view.rows('Sites and bots').map((cells) => cells[heads.indexOf(bot)]);
}

async function exported(view, item, button = undefined) {
  await view.click('Export');
  if (button) await view.click(item);
  return view.capture(button ?? item);
}

test('the grid names each bot’s access by purpose, the platform and the signal, and watches nothing', async () => {
  const { cloudflare, shopify, staging } = addSites(server);
  const partly = server.site('User-agent: GPTBot\nContent-Signal: =cmd|x\nDisallow: /blog/');
  const origins = [cloudflare.origin, shopify.origin, staging.origin, partly];
  const { view } = await showWatching(server, { place: 'compare' });
  const before = server.requests.length;
  await compare(view, `Client\tSite\n${origins.map((each) => `J.Smith\t${each}`).join('\n')}`);
  await view.shows(
    /Search AI search AI training AI user fetch Site Googlebot Bingbot OAI-SearchBot PerplexityBot GPTBot/,
  );
  expect(column(view, 'GPTBot')).toEqual(['Blocked', 'Allowed', 'Unknown', 'Partly blocked']);
  expect(column(view, 'Googlebot')).toEqual(['Allowed', 'Allowed', 'Unknown', 'Allowed']);
  const requests = server.requests.slice(before);
  expect(requests.filter(({ path, host }) => path !== '/robots.txt' && !staging.origin.includes(host))).toEqual([]);
  const { listWatches } = await import('../../src/platform/store/watches');
  expect(await listWatches()).toEqual([]);
  await view.click(cloudflare.origin);
  await view.shows(/Platform Cloudflare Content-Signal search=yes,ai-train=no Blocked .*CCBot/, '.detail');

  const csv = await exported(view, 'CSV of all');
  expect(csv).toMatch(/Site,Platform,Content-Signal,Remark,Googlebot.*CCBot/);
  expect(csv).toContain(`"'=cmd|x (for GPTBot)"`);
  const report = await exported(view, 'Report', 'Export Markdown');
  expect(report).toMatch(
    /rules of 3 of 4 sites.*Blocked by robots.txt: GPTBot on 1 site.*AI training: GPTBot.*behind a login.*Cloudflare \| `search=yes,ai-train=no`.*Shopify/s,
  );
  for (const table of report.match(/(^\|.*\n)+/gm))
    expect(
      new Set(
        table
          .trim()
          .split('\n')
          .map((line) => line.split('|').length),
      ).size,
    ).toBe(1);
});

test('it starts from a label, puts the client first, and is kept by Back and reload without a request', async () => {
  const sites = [server.site(NO_GPTBOT, 'a.localhost'), server.site(NO_GPTBOT, 'b.localhost'), server.site(RULES)];
  const { view, workbench, reload } = await showWatching(server, {
    sites,
    labels: ['Hotels', 'Hotels', 'Zoo'],
    place: 'compare',
  });
  await view.click('Start from a label');
  await view.click('Hotels');
  await view.click(`Actions for ${sites[1]}`);
  await view.click('The client’s site');
  const { place } = workbench.address.move.value;
  await view.click('Choose sites');
  await view.click('Add from a label');
  await view.click('Zoo');
  await view.click('Compare these sites');
  await view.shows(`The robots.txt of ${sites[1]} wholly blocks GPTBot (like 1 of 2 others).`);
  expect(await exported(view, 'CSV of all')).toMatch(new RegExp(`,Client\\r?\\n${sites[1]},.*,yes\\r?\\n`));

  const before = server.requests.length;
  workbench.address.follow(place);
  await view.shows('2 sites ·');
  const again = await reload();
  await again.shows('2 sites ·');
  expect(column(again, 'Site')).toEqual([`${sites[1]} Client`, sites[0]]);
  expect(server.requests.slice(before)).toEqual([]);
});

test('a bot that the site’s log shows refused is never called allowed', async () => {
  const [logged, other] = [server.site(NO_GPTBOT), server.site(RULES)];
  const { view } = await showWatching(server, { place: 'compare' });
  const { saveLogRefusals } = await import('../../src/platform/store/list-digests');
  await saveLogRefusals(logged, { bots: ['GPTBot', 'ClaudeBot'], lastDay: december(20) });
  await compare(view, `${logged}\n${other}`);
  const remark = 'Refused by the server: ClaudeBot, by the log up to 2026-12-20.';
  await view.shows(remark);
  expect([column(view, 'GPTBot'), column(view, 'ClaudeBot')]).toEqual([
    ['Blocked', 'Allowed'],
    ['Refused', 'Allowed'],
  ]);
  expect(await exported(view, 'CSV of all')).toMatch(new RegExp(`${remark}".*Blocked,Refused`));
  const report = await exported(view, 'Report', 'Export HTML');
  expect(report.replace(/<\/?time>/g, '')).toMatch(new RegExp(`tag bad">Refused<.*${remark}`));
});

test('a cancel leaves the sites that have responded, and says how many are missing', async () => {
  const [quick, slow] = [server.site(RULES), server.site({ '/robots.txt': () => {} })];
  const { view } = await showWatching(server, { place: 'compare' });
  await compare(view, `${quick}\n${slow}`);
  await view.shows('1 of 2');
  await view.click('Cancel');
  await view.shows(/1 site has not been checked.*rules of 1 of 1 site/);
});

test.each([
  [Array.from({ length: 101 }, (_, at) => `site${at}.localhost`).join('\n'), /101 sites, and 100/],
  ['Acme Ltd', /No site’s URL/],
])('what cannot be compared is refused before any request', async (text, message) => {
  const { view } = await showWatching(server, { place: 'compare' });
  await paste(view, text);
  await view.shows(message);
  expect(view.document.querySelector('dialog .primary').disabled).toBe(true);
});
