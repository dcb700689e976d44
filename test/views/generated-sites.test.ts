// Every view, on sites that nobody chose. `SITES=1000` runs more of them, and `SITE=17` only the one with that seed.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { PAGE_ISSUE_IDS } from '../../src/core/issues/page-issues';
import {
  expectHarmlessRequests,
  expectInAudit,
  expectInTab,
  expectInUrls,
  expectNoPassInAudit,
  expectNoPassInTab,
  expectNoPassInUrls,
  expectNoPassOnBoard,
  expectOnBoard,
  plantedPages,
  stopOf,
} from '../generator/expectations';
import { addPage, healthySite } from '../generator/healthy-site';
import { PAGE_PLANTINGS, plantIssues, plantOnPage, plantOnSite } from '../generator/plantings';
import { openViews } from '../generator/readers';

const { SITE, SITES } = process.env;
const SEEDS = SITE ? [Number(SITE)] : Array.from({ length: Number(SITES) }, (_, at) => at);

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

/** One page for each set of plantings, and two healthy ones. */
function pagesToOpen(site) {
  const kinds = Map.groupBy(plantedPages(site), ({ issues }) => issues.map(({ how }) => how).join());
  const healthy = [...site.pages.values()].filter(({ clicks, issues, isMeant }) => clicks && !issues[0] && !isMeant);
  return [...[...kinds.values()].map(([first]) => first), site.random.pick(healthy), site.random.pick(healthy)];
}

async function expectNoPassInWorkbench(site, views, mostPages) {
  const audit = await views.inAudit(mostPages);
  const urls = await views.inUrls();
  expectNoPassInAudit(site, audit, urls);
  expectNoPassInUrls(site, urls);
  return { audit, urls };
}

/** Only one of Check pages and the audit requests the pages, and both must then show their issues. */
async function expectEveryIssue(site, requester) {
  const views = await openViews(site, server);
  const stop = stopOf(site);
  for (const page of pagesToOpen(site)) {
    const shown = await views.inTab(page.url);
    if (stop && shown.url.startsWith(site.origin)) expect.soft(shown.popup.badge, page.url).toBe(stop.badge);
    if (stop) continue;
    expectInTab(site, page, shown);
    expectNoPassInTab(page, shown);
  }

  expectNoPassInUrls(site, await views.inUrls());
  if (requester === 'Check pages') await views.checkPages();
  const { audit, urls } = await expectNoPassInWorkbench(site, views, requester === 'Check pages' ? 1 : 500);
  const board = await views.onBoard();
  expectNoPassOnBoard(site, board);
  if (stop) {
    expect.soft(audit.issues).toContainEqual(expect.objectContaining({ id: stop.id, severity: stop.severity }));
    expect.soft(board.issues).toContainEqual(expect.objectContaining({ id: stop.id, severity: stop.severity }));
  } else {
    expectInUrls(site, urls);
    expectInAudit(site, audit);
    expectOnBoard(site, board);
  }

  await views.deletePages();
  expectNoPassInUrls(site, await views.inUrls());
  await expectNoPassInWorkbench(site, views, site.random.between(1, 6));
  expectHarmlessRequests(site, views.requests);
  return { audit, urls, board, notified: views.notified };
}

function refuseUs(site, status) {
  for (const page of site.pages.values()) if (page.isTarget) Object.assign(page, { status, location: undefined });
  for (const [name, host] of Object.entries(site.hosts)) if (name !== site.host) host.robotsStatus = status;
}

/** Each hides some evidence from the product, and may give options for opening the site. */
const GAPS = {
  'targets and other hosts return 403': (site) => refuseUs(site, 403),
  'no export': () => ({ hasExport: false }),
  'targets and other hosts return 429': (site) => refuseUs(site, 429),
  'no Sitemap line': (site) => void site.hosts[site.host].sitemaps.shift(),
};

async function expectNoPass(site, gap) {
  const views = await openViews(site, server, GAPS[gap](site));
  expectNoPassOnBoard(site, await views.onBoard());
  for (const page of stopOf(site) ? [] : pagesToOpen(site)) expectNoPassInTab(page, await views.inTab(page.url));
  await views.checkPages(site.random.between(1, 8));
  expectNoPassInUrls(site, await views.inUrls());
  await expectNoPassInWorkbench(site, views, 500);
  expectHarmlessRequests(site, views.requests);
}

// Of every four seeds, one gives a healthy site, two give planted issues, and one hides some evidence of its issues.
describe('a generated site', () => {
  for (const seed of SEEDS) {
    const round = Math.floor(seed / 4);
    const rerun = `SITE=${seed} npx vitest run generated-sites`;
    const siteWithIssues = (turn) => {
      const site = healthySite(seed);
      plantIssues(site, turn);
      return site;
    };

    if (seed % 4 === 0)
      test(`raises no alarm while it is healthy (${rerun})`, async () => {
        const requester = round % 2 === 0 ? 'Check pages' : 'audit';
        const { notified } = await expectEveryIssue(healthySite(seed), requester);
        expect(notified).toEqual([]);
      });
    else if (seed % 4 === 3) {
      const gap = Object.keys(GAPS)[round % Object.keys(GAPS).length];
      test(`gets no pass for an issue: ${gap} (${rerun})`, () => expectNoPass(siteWithIssues(round), gap));
    } else {
      const requester = seed % 4 === 1 ? 'Check pages' : 'audit';
      const turn = round * 2 + (seed % 4) - 1;
      test(`shows each issue in every view, after ${requester} (${rerun})`, () =>
        expectEveryIssue(siteWithIssues(turn), requester));
    }
  }
});

test('every issue of a page can be planted', () => {
  const planted = Object.values(PAGE_PLANTINGS).flatMap(({ id, popup = [] }) => [id, ...popup]);
  expect(new Set(planted)).toEqual(new Set(PAGE_ISSUE_IDS));
});

test.each(['no sitemap', 'a preview host with clicks', 'missing pages that return 200', 'a crawl rate that halved'])(
  '%s is the one issue of a healthy site',
  async (how) => {
    const site = healthySite(5, { products: 14 });
    plantOnSite(site, how);
    await expectEveryIssue(site, 'audit');
  },
);

describe('views that once disagreed', () => {
  const plainSite = () => healthySite(1, { hasProductCodes: true, products: 14 });

  test('the audit reports a noindex that only Check pages has seen', async () => {
    const site = plainSite();
    const page = addPage(site, '/plans', { clicks: 200_000 });
    plantOnPage(site, 'a noindex tag', page);
    const { audit } = await expectEveryIssue(site, 'Check pages');
    expect(audit.resultAt(page.url)).toBeUndefined();
    expect(audit.issuesAt(page.url)).toMatchObject([{ id: 'noindex', severity: 'critical' }]);
  });

  test('a canonical to a 404 is an issue under URLs, as in the popup', async () => {
    const site = plainSite();
    const page = addPage(site, '/sale', { clicks: 5 });
    plantOnPage(site, 'a canonical to a 404', page);
    const { urls } = await expectEveryIssue(site, 'Check pages');
    expect(urls.rows.get(page.url).issues).toMatchObject([{ id: 'bad-canonical-target', severity: 'low' }]);
  });

  test('redirects to product codes are followed to their 404', async () => {
    const site = plainSite();
    for (let at = 0; at < 20; at++)
      plantOnPage(site, 'a redirect to a 404', addPage(site, `/old/chair-${at}`, { clicks: 40 }));
    const { urls } = await expectEveryIssue(site, 'Check pages');
    expect([...urls.rows.values()].filter(({ issues }) => issues[0]?.id === 'broken-redirect')).toHaveLength(20);
  });

  test('a script with a noindex header is no issue, even as a key URL', async () => {
    const site = plainSite();
    const script = site.pages.get(`${site.origin}/assets/widget.js`);
    script.isKey = true;
    const { audit, urls, board } = await expectEveryIssue(site, 'Check pages');
    expect([urls.rows.get(script.url).issues, audit.issuesAt(script.url)]).toEqual([[], []]);
    expect(board.passes(script.url)).toBe(true);
  });

  test('a bot that the log shows refused is not said to be let in', async () => {
    const site = plainSite();
    plantOnSite(site, 'OAI-SearchBot refused in the log');
    const { audit, board } = await expectEveryIssue(site, 'audit');
    expect(board).toMatchObject({ state: 'medium', refusedBots: ['OAI-SearchBot'] });
    expect(audit.aiStance).toMatch(/refuses? .*OAI-SearchBot|OAI-SearchBot.* refused/);
  });

  test('the side panel does not list an empty shell as allowed', async () => {
    const site = plainSite();
    const page = addPage(site, '/planner', { clicks: 50 });
    plantOnPage(site, 'an empty shell', page);
    const { panel } = await (await openViews(site, server)).inTab(page.url);
    expect(panel).toMatchObject({ issue: 'needs-javascript' });
  });
});
