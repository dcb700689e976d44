import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { gridDocument } from '../../src/core/compare-sites/site-grid';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { startNodeBrowser } from '../harness/node-browser';

const server = await startServer();
afterAll(() => server.close());

async function compared(text) {
  const browser = await startNodeBrowser(server);
  const workbench = await browser.openWorkbench(undefined, 'sites');
  const before = server.requests.length;
  workbench.siteGrid.text.value = text;
  await workbench.siteGrid.compare();
  return { browser, workbench, grid: workbench.siteGrid.grid.value, requests: server.requests.slice(before) };
}

test('the grid names each bot’s access, the platform and the signal, and watches nothing', async () => {
  const { cloudflare, shopify, staging } = addSites(server);
  const partly = server.site('User-agent: GPTBot\nContent-Signal: =cmd|x\nDisallow: /blog/');
  const origins = [cloudflare.origin, shopify.origin, staging.origin, partly];
  const { browser, workbench, grid, requests } = await compared(
    `Client\tSite\n${origins.map((each) => `J.Smith\t${each}`).join('\n')}`,
  );
  const column = (bot) => grid.rows.map(({ access }) => access[grid.bots.indexOf(bot)]);
  expect(column('GPTBot')).toEqual(['closed', 'open', 'not-seen', 'partly-open']);
  expect(column('Googlebot')).toEqual(['open', 'open', 'not-seen', 'open']);
  expect(requests.filter(({ path, host }) => path !== '/robots.txt' && !staging.origin.includes(host))).toEqual([]);
  const { listWatches } = await import('../../src/platform/store/watches');
  expect(await listWatches()).toEqual([]);

  const report = documentMarkdown(gridDocument(grid, ''));
  expect(report).toMatch(
    /rules of 3 of 4 sites.*Blocked by robots.txt: GPTBot on 1 site.*Cloudflare \| `search=yes,ai-train=no`.*Shopify.*behind a login/s,
  );
  const widths = report.match(/^\|.*/gm).map((line) => line.split('|').length);
  expect(new Set(widths).size).toBe(1);
  const csv = await (await workbench.siteGrid.csvWriter()(browser.UNATTENDED)).text();
  expect(csv).toMatch(/Site,Platform,Content-Signal,Remark,Googlebot.*CCBot/);
  expect(csv).toContain(`"'=cmd|x (for GPTBot)"`);
});

test.each([
  [Array.from({ length: 101 }, (_, at) => `site${at}.localhost`).join('\n'), /101 sites, and 100/],
  ['Acme Ltd', /No site’s URL/],
])('what cannot be compared is refused before any request', async (text, message) => {
  const { workbench, grid, requests } = await compared(text);
  expect([grid, requests, workbench.siteGrid.job.failures.value[0].message]).toEqual([
    undefined,
    [],
    expect.stringMatching(message),
  ]);
});
