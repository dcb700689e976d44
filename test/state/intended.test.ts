import { afterAll, beforeAll, expect, test } from 'vitest';
import { html, startServer, status } from '../../scripts/demo/server';
import { markableLintIssue, markableRule } from '../../src/core/issues/intended';
import { describeTotals } from '../../src/core/list/results';
import { parseRobotsText } from '../../src/core/robots/parse';
import { startNodeBrowser } from '../harness/node-browser';
import { issuesInRows } from '../views/answers';

const RULES = 'User-agent: *\nDisallow: /js/\nDisallow: /cart\n';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

async function openPopup(robots) {
  const browser = await startNodeBrowser(server);
  const site = server.site({ '/robots.txt': robots, '/': html('<script src="/js/app.js"></script>') });
  const page = await browser.openPopup(await browser.visit(`${site}/`));
  const alarms = () => [
    ...issuesInRows(page).map(({ id }) => id),
    ...(page.lintIssues.value ?? [{}]).map(({ id }) => id),
  ];
  const mark = (id) =>
    page.intended.mark(
      markableLintIssue(
        site,
        page.report.value.file,
        page.lintIssues.value.find((each) => each.id === id),
      ),
    );
  async function publish(route) {
    server.serve(site, '/robots.txt', route);
    await page.refresh();
  }
  return { browser, site, page, alarms, mark, publish };
}

test('a marked finding takes the page’s issue about the same rule with it, until it is taken back', async () => {
  const { page, alarms, mark } = await openPopup(RULES);
  const before = alarms();
  expect(before).toEqual(expect.arrayContaining(['blocked-resources', 'blocked-assets']));
  await mark('blocked-assets');
  await expect.poll(alarms).toEqual(before.filter((id) => !id.startsWith('blocked-')));
  await page.intended.takeBack(page.intended.marks.value[0]);
  await expect.poll(alarms).toEqual(before);
});

test('the same fault on a new line is told', async () => {
  const { page, mark, publish } = await openPopup('User-agent: *\nNoindex: /a\n');
  await mark('noindex');
  await publish('User-agent: *\nNoindex: /b\nNoindex:  /a # moved\n');
  await expect
    .poll(() => page.lintIssues.value?.find(({ id }) => id === 'noindex'))
    .toMatchObject({ line: 2, repeatLines: [] });
});

test.each([
  ['outlasts a move, and a new comment', 'User-agent: *\nDisallow: /x\ndisallow:/js/ # old', false],
  ['outlasts an outage', status(503), false],
  ['outlasts a login', status(401), false],
  ['lapses when the rule changes, and stays so when it comes back', 'User-agent: *\nDisallow: /js/old/', true],
  ['lapses when the rule is given to other bots', 'User-agent: *\nUser-agent: Bingbot\nDisallow: /js/', true],
  ['lapses when the file goes', status(404), true],
])('a mark %s', async (_name, meanwhile, lapses) => {
  const { page, alarms, mark, publish } = await openPopup(RULES);
  await mark('blocked-assets');
  await publish(meanwhile);
  await publish(RULES);
  await expect.poll(() => page.intended.marks.value[0].lapsedAt !== undefined).toBe(lapses);
  await expect.poll(() => alarms().includes('blocked-assets')).toBe(lapses);
});

test('a marked rule leaves the counts and filter of URLs, on its own site alone', async () => {
  const browser = await startNodeBrowser(server);
  const site = server.site(RULES);
  const other = server.site(RULES);
  const workbench = await browser.openWorkbench(site);
  await workbench.add(`Page,Clicks\n${site}/cart,900\n${site}/js/a,10\n${other}/cart,5\n${site}/b,85\n`);
  await workbench.intended.mark(markableRule(site, parseRobotsText(RULES), 3), 'No use in search');
  const summary = () => workbench.list.judged.value.summaries[0];
  await expect.poll(() => describeTotals(summary(), 'clicks')).toBe('2 blocked, with 15 clicks (2%) · 1 intended');
  for (const [state, total] of Object.entries({ blocked: 2, intended: 1 })) {
    workbench.table.setQuery({ state });
    await expect.poll(() => workbench.table.page.value?.total).toBe(total);
  }
});
