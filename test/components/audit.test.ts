import { afterAll, describe, expect, test } from 'vitest';
import { redirect, status } from '../../scripts/demo/server';
import { summaryOf } from '../../src/core/audit/audit-document';
import { plainText } from '../../src/core/text/sentence';
import { showWorkbench } from '../harness/node-views';
import { canonical, NOINDEX, page, startSites } from '../state/site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const robots = (site, rules) => `User-agent: *\n${rules}\n\nSitemap: ${site}/sitemap.xml\n`;
const CLICKS = 'Page,Clicks\n/,600\n/garden-guide,200\n/garden/tables,100\n/pricing,60\n/both,30\n/old,10';

async function audited({ rules = 'Disallow: /garden', clicks = CLICKS, routes = () => ({}) } = {}) {
  const opened = await open(
    serve((site) => ({
      '/robots.txt': robots(site, rules),
      '/sitemap.xml': ['/'],
      '/': page('Home'),
      '/garden-guide': page('Guide'),
      '/garden/tables': page('Tables'),
      '/pricing': page('Pricing', { head: NOINDEX }),
      '/both': page('Both', { head: NOINDEX + canonical('/missing') }),
      '/old': redirect('/pricing-old', 301),
      '/pricing-old': page('Old prices'),
      ...routes(site),
    })),
  );
  const { workbench } = opened;
  if (clicks) await workbench.add(clicks, 'Pages.csv');
  workbench.address.go('audit');
  const view = await showWorkbench(workbench);
  const { audit } = workbench.site;
  async function run() {
    const isFirst = !audit.report.value;
    await view.click('Run audit');
    if (isFirst) await view.click('Start');
    await expect.poll(() => audit.job.isRunning.value, { timeout: 15_000 }).toBe(false);
    await workbench.settled();
  }
  async function choose(item, within = 'main') {
    await view.click('More', `${within} button`);
    await view.click(item, '[role=menuitem]');
  }
  const issues = () => expect.poll(() => view.rows('Issues'));
  return { ...opened, view, run, choose, issues };
}

describe('before any run', () => {
  test('robots.txt’s issues are there, with the clicks that they cost, and nothing else is requested', async () => {
    const { view, issues, requested } = await audited({ rules: 'Disallow: /garden\nDisalow: /tmp/' });
    await issues().toEqual([
      ['High', 'Blocked by robots.txt Disallow: /garden', '2', '300'],
      ['Low', expect.stringContaining('Error in robots.txt'), '', ''],
    ]);
    await view.shows('Not run yet · from robots.txt and Pages.csv');
    await view.shows('Clicks at risk 300 30% of 1,000, by robots.txt alone No page checked yet');
    await view.shows('Audit 2', 'nav');
    expect(requested()).toEqual(['/robots.txt']);
  });

  test('pages that URLs has checked are dated, and are not called unchecked', async () => {
    const { view, workbench } = await audited({ rules: 'Disallow: /cart/', clicks: 'Page,Clicks\n/,600\n/pricing,60' });
    await view.shows('Not checked pages, sitemaps and links');
    await workbench.checkPages();
    await view.shows(/Not run yet · from robots.txt and Pages.csv · pages as checked today \d.*2 of 2 URLs checked/);
    await view.shows('Not checked sitemaps and links');
    expect(plainText(workbench.site.audit.beforeRun.value.unchecked[0])).toContain('takes a run: sitemaps');
  });

  test('a clean file clears no more than itself', async () => {
    const { view } = await audited({ rules: 'Disallow: /cart/' });
    await view.shows('No issues in what was checked: robots.txt. Run the audit to check the pages.');
  });

  test.each([
    ['is withheld', 403, /Issues 0 the audit is incomplete Clicks at risk Unknown/],
    ['fails', 503, /Clicks at risk Unknown.*Critical robots.txt unreachable Google stops crawling/],
  ])('a file that %s gives no all-clear', async (_name, code, words) => {
    const { view } = await audited({ routes: () => ({ '/robots.txt': status(code) }) });
    await view.shows(words);
    expect(await view.text()).not.toContain('No issues');
  });

  test('a blocked site is Critical with no data at all, and its count leads nowhere empty', async () => {
    const { view, issues } = await audited({ rules: 'Disallow: /', clicks: '' });
    await issues().toEqual([['Critical', 'Site blocked by robots.txt Disallow: /', '1']]);
    await view.shows('Add an export with clicks');
    expect(view.document.querySelector('td a')).toBeNull();
  });
});

describe('after a run', () => {
  test('it is three figures and one table, in which no click counts twice', async () => {
    const { view, run, issues } = await audited();
    await run();
    await issues().toEqual([
      ['High', 'Blocked by robots.txt Disallow: /garden', '2', '300'],
      ['High', 'Excluded by noindex /pricing and 1 more', '2', '90'],
      ['Medium', 'Canonical points to a non-indexable URL /both', '1', '30'],
    ]);
    await view.shows('Issues 3 2 high and 1 medium Clicks at risk 390 39% of 1,000 7 of 7 URLs checked');
    await view.shows('Indexable 1 Blocked 2 Redirect 1 Other non-indexable 3');
  });

  test('a row whose clicks are not at risk shows none', async () => {
    const routes = () => ({ '/': page('Home', { head: '<script src="/assets/app.js"></script>' }) });
    const { view, run, issues } = await audited({ rules: 'Disallow: /assets/', clicks: 'Page,Clicks\n/,600', routes });
    await run();
    await issues().toEqual([['High', 'Blocked JavaScript or CSS Disallow: /assets/', '1', '']]);
    await view.shows('Clicks at risk 0');
  });

  test('every count leads to just as many URLs, the home page included', async () => {
    const { view, run, workbench } = await audited({
      clicks: '/pricing\n/garden-guide',
      routes: () => ({ '/': page('Home', { head: NOINDEX }), '/sitemap.xml': ['/garden/tables', '/both'] }),
    });
    await run();
    await view.shows('Excluded by noindex The home page');
    const links = [...view.document.querySelectorAll('td.number a, .key a')];
    const counts = links.map((link) => [link.getAttribute('href').slice(1), Number(/\d+$/.exec(link.textContent)[0])]);
    expect(counts.length).toBeGreaterThan(3);
    for (const [href, count] of counts) {
      workbench.address.go('urls', Object.fromEntries(new URLSearchParams(href.split('?')[1])));
      await workbench.settled();
      expect([href, workbench.table.page.value.total]).toEqual([href, count]);
    }
  });

  test('a row opens in place with its cause, its fix and its URLs, each of which opens its card', async () => {
    const { view, run, workbench } = await audited();
    await run();
    await view.click('Blocked by robots.txt');
    await view.shows(/on line 2 of robots.txt.*Fix: .*\/garden-guide ?200 \/garden\/tables ?100/, 'tr.detail');
    const { place } = workbench.address.move.value;
    await view.click('/garden/tables', 'a');
    await view.shows('/garden/tables', '.drawer');
    workbench.address.follow(place);
    await view.shows('Fix in Draft', 'tr.detail');
  });

  test('what is intended or left out leaves the table and the figures, and comes back', async () => {
    const { view, run, choose } = await audited();
    await run();
    await view.click('Blocked by robots.txt');
    await view.click('Mark as intended');
    await view.shows('Issues 2 1 high and 1 medium Clicks at risk 90');
    await view.click('Excluded by noindex');
    await choose('Leave out', 'tr.detail');
    await view.shows('Clicks at risk 30');
    await view.click('Notes and intended');
    await view.click('Bring back');
    await view.shows('Clicks at risk 330');
    await view.click('Bring back');
    await view.shows('Clicks at risk 390');
  });

  test('a later run says what is new, what has grown and what is fixed', async () => {
    const { view, run, site, choose } = await audited();
    await run();
    server.serve(site, '/robots.txt', robots(site, 'Disallow: /old'));
    server.serve(site, '/garden-guide', page('Guide', { head: NOINDEX }));
    await run();
    await expect.poll(() => view.rows('Issues').map((cells) => cells.at(-1))).toEqual(['+1', '', 'New']);
    await view.click('Fixed');
    await view.shows(/Fixed ?Blocked by robots.txt Disallow: \/garden/);
    await choose('Earlier audits', '.page-header');
    await view.fill('[name=shown]', view.document.querySelector('[name=shown] option:last-child').value);
    await view.shows('Clicks at risk 390');
    expect(view.document.querySelector('td a')).toBeNull();
  });

  test('an audit from an earlier visit does not hide a block that came since', async () => {
    const { browser, site, run } = await audited({ rules: 'Disallow: /cart/' });
    await run();
    server.serve(site, '/robots.txt', robots(site, 'Disallow: /'));
    const later = await browser.openWorkbench(site, 'audit');
    await later.refresh();
    await (await showWorkbench(later)).shows('Found since: Critical Site blocked by robots.txt');
    const [first, ...others] = summaryOf(later.site.audit.report.value).map(plainText);
    expect([first, others.join()]).toEqual([
      expect.stringMatching(/^Since this audit .* critical issue .* Site blocked/),
      expect.not.stringContaining('No issues'),
    ]);
  });

  test('an audit from an earlier visit keeps its links only while URLs would show what it counts', async () => {
    const { browser, site, run } = await audited();
    await run();
    const later = await browser.openWorkbench(site, 'audit');
    const view = await showWorkbench(later);
    await expect.poll(() => later.site.audit.isBeforeRunCurrent.value).toBe(true);
    await view.shows('2', 'td.number a');
    expect(await view.text()).not.toContain('since this audit');

    server.serve(site, '/robots.txt', robots(site, 'Disallow: /cart/'));
    await later.refresh();
    await view.shows('have changed since this audit. Run it again.');
    expect(view.document.querySelector('td.number a, .key a')).toBeNull();
  });

  test('the rail’s URLs does not keep the filter of a count', async () => {
    const { view, run, workbench } = await audited();
    await run();
    await view.click('2', 'td.number a');
    await expect.poll(() => workbench.table.page.value?.total).toBe(2);
    await view.click('Audit', 'nav a');
    await view.click('URLs', 'nav a');
    await expect.poll(() => workbench.table.page.value?.total).toBe(7);
  });

  test('"Check 2 more" offers the URLs that it left, and the audit then says that it is behind', async () => {
    const { view, run } = await audited({ clicks: '/pricing\n/both' });
    await run();
    await view.shows('Not checked 2 URLs that we did not request');
    await view.click('Check 2 more');
    await view.click('Request 2 pages');
    await view.shows('Not checked 0');
    await view.click('Audit', 'nav a');
    await view.shows('The checked pages have changed since this audit.');
  });

  test('the user’s notes go into the export', async () => {
    const { view, run, choose, workbench } = await audited();
    await run();
    await view.click('Excluded by noindex');
    await choose('Add a note', 'tr.detail');
    await view.fill('tr.detail textarea', 'Ask the developer.');
    await view.click('Export report');
    await view.fill('dialog textarea', 'Dear client.');
    await expect.poll(() => workbench.site.audit.report.value.notes).toHaveLength(2);
    await view.shows('of your search clicks', 'dialog');
    expect(await view.capture('Export Markdown')).toMatch(/Dear client.*Ask the developer/s);
  });
});

describe('Fix in Draft', () => {
  const withScript = () => ({ '/': page('Home', { head: '<script src="/assets/app.js"></script>' }) });

  test.each([
    ['Blocked by', 'Disallow: /garden', 'Disallow: /garden\nAllow: /garden-guide$\nAllow: /garden/tables$'],
    ['Site blocked', 'Disallow: /\n\nUser-agent: GPTBot\nDisallow: /', 'Disallow:\n\nUser-agent: GPTBot\nDisallow: /'],
    ['Error in', 'Disalow: /tmp/\nDisalow: /x/', 'Disallow: /tmp/\nDisallow: /x/'],
    ['Blocked JavaScript', 'Disallow: /assets/', 'Disallow: /assets/\nAllow: /assets/app.js$', withScript],
  ])('makes the edit for "%s…"', async (name, rules, fixed, routes) => {
    const { view, run, site, workbench } = await audited({ rules, routes });
    await run();
    await view.click(name);
    await view.click('Fix in Draft');
    expect(workbench.address.view.value).toBe('draft');
    workbench.address.go('audit');
    await expect.poll(() => workbench.site.draft.value.text.value).toBe(robots(site, fixed));
  });

  test('allows every URL that the row counts, whichever severity each has', async () => {
    const clicks = 'Page,Clicks\n/,5000\n/shop/tables,300\n/shop/chairs,300\n/shop/search?q=teak,900';
    const { workbench, issues } = await audited({ rules: 'Disallow: /shop/', clicks });
    await issues().toEqual([['High', 'Blocked by robots.txt Disallow: /shop/', '3', '1,500']]);
    expect(workbench.site.audit.beforeRun.value.issues[0].draftFix.urls).toHaveLength(3);
  });

  test('finds its line in a draft that has been edited, and makes no edit twice', async () => {
    const { site, workbench } = await audited({ rules: 'Disalow: /tmp/' });
    await expect.poll(() => workbench.site.audit.beforeRun.value?.issues).toHaveLength(1);
    const { draftFix } = workbench.site.audit.beforeRun.value.issues[0];
    const draft = workbench.site.draft.value;
    draft.edit(robots(site, 'Disallow: /mine\nDisalow: /tmp/'));
    for (const message of ['The draft has the correction.', 'The draft says so already.']) {
      const fixing = workbench.fixInDraft(draftFix);
      workbench.address.go('audit');
      await fixing;
      expect([draft.text.value, draft.tools.result.value.message]).toEqual([
        robots(site, 'Disallow: /mine\nDisallow: /tmp/'),
        message,
      ]);
    }
  });
});
