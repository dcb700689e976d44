import { afterAll, expect, test } from 'vitest';
import { html, startServer, status } from '../../scripts/demo/server';
import { urlset } from '../../scripts/demo/sitemap-xml';
import { startNodeBrowser } from '../harness/node-browser';
import { inAudit } from '../views/answers';
import { groupsBy, reportMarkdown } from './site-support';

const server = await startServer();
afterAll(() => server.close());

const rules = (...paths) => `User-agent: *\n${paths.map((path) => `Disallow: ${path}\n`).join('')}`;

async function open(robots = rules('/guides/')) {
  const browser = await startNodeBrowser(server);
  const site = server.site(robots);
  server.serve(site, '/sitemap.xml', urlset([`${site}/`]));
  const workbench = await browser.openWorkbench(site);
  await workbench.add('Page,Clicks\n/guides/a,300\n/shop/a,200\n/,500\n');
  return { browser, site, workbench, audit: workbench.site.audit };
}

test('it requests what it lists, and nothing that may change something', async () => {
  const { site, workbench } = await open();
  server.serve(site, '/extra.txt', `${site}/a\n${site}/gone\n${site}/logout\n${site}/guides/b`);
  server.serve(site, '/gone', status(404));
  await workbench.sources.addSitemaps([{ url: `${site}/extra.txt`, initiator: site }]);
  await workbench.site.keyUrls.add(() => [{ path: '/key', mustBe: 'allowed', bots: ['Googlebot'] }]);
  const before = server.requests.length;
  const { issues } = await inAudit(workbench);
  const requests = server.requests.slice(before);
  expect(new Set(requests.map(({ path }) => path.replace(/\d+$/, '')))).toEqual(
    new Set(['/robots.txt', '/', '/extra.txt', '/a', '/gone', '/key', '/guides/a', '/shop/a', '/no-such-page-']),
  );
  expect(requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  expect(issues).toEqual(['high blocked', 'high not-found']);
});

test('it fills the store that URLs shows, and reads what Check pages has stored', async () => {
  const { site, workbench, audit } = await open();
  server.serve(site, '/robots.txt', `${rules()}Sitemap: ${site}/s.txt`);
  server.serve(site, '/s.txt', `${site}/gone`);
  server.serve(site, '/gone', status(404));
  server.serve(site, '/shop/a', html('<meta name="robots" content="noindex">'));
  workbench.table.setQuery({ search: 'shop' });
  await workbench.checkPages();
  audit.setMostPages(1);
  expect((await inAudit(workbench)).issues).toEqual(['high noindex']);
  expect(audit.staleness.value).toBeUndefined();

  audit.setMostPages(500);
  expect((await inAudit(workbench)).issues).toEqual(['critical not-found', 'high noindex']);
  await workbench.settled();
  expect((await groupsBy(workbench, 'issue')).map(([name]) => name)).toEqual(['not-found critical', 'noindex high']);
  await workbench.pages.deleteAll();
  expect(audit.staleness.value).toContain('checked pages have changed');
});

test('it keeps one reading of the sitemaps, and leaves the user’s own as it was', async () => {
  const { browser, site, workbench } = await open(`${rules()}Sitemap: /s.txt`);
  server.serve(site, '/s.txt', `${site}/before-the-move`);
  await workbench.sources.addSitemaps([{ url: `${site}/s.txt`, initiator: site }]);
  server.serve(site, '/s.txt', `${site}/after`);
  await inAudit(workbench);
  await inAudit(workbench);
  await workbench.settled();
  const { sources, table } = await browser.openWorkbench(site);
  expect(sources.records.value.map(({ name }) => name)).toEqual([
    'urls.csv',
    'Sitemap /s.txt',
    'Sitemaps from the audit',
    'Pages from the audit',
  ]);
  expect(table.page.value.rows.map(({ url }) => url)).toContain(`${site}/before-the-move`);
});

test('a page’s issue that is marked as intended comes back for another URL alone', async () => {
  const { site, workbench, audit } = await open(rules());
  const noindex = html('<meta name="robots" content="noindex">');
  server.serve(site, '/shop/a', noindex);
  await inAudit(workbench);
  await workbench.intended.mark(audit.report.value.issues[0].markable);
  await expect.poll(() => workbench.list.pageSummary.value?.withIssues).toBe(0);
  server.serve(site, '/guides/a', noindex);
  expect((await inAudit(workbench)).all).toEqual([expect.stringMatching(/noindex: \/guides\/a, with 300 clicks/)]);
  expect(audit.report.value.intended).toHaveLength(1);
});

test('a sitemap that is gone is an issue only where robots.txt names it', async () => {
  const { site, workbench } = await open();
  server.serve(site, '/old.txt', `${site}/a`);
  await workbench.sources.addSitemaps([{ url: `${site}/old.txt`, initiator: site }]);
  server.serve(site, '/old.txt', status(404));
  expect((await inAudit(workbench)).issues).toEqual(['high blocked']);
  expect(await reportMarkdown(workbench)).toMatch(/old\.txt.*which is gone/);
  server.serve(site, '/robots.txt', `${rules('/guides/')}\nSitemap: ${site}/old.txt`);
  expect((await inAudit(workbench)).issues).toContain('high sitemap-unreadable');
});

test('a later audit says what is fixed and what is new, in another tab too, and a rerun still does', async () => {
  const { browser, site, workbench } = await open();
  await inAudit(workbench);
  server.serve(site, '/robots.txt', rules('/shop/'));
  browser.pass(7 * 86_400_000);
  const later = await browser.openWorkbench(site);
  await inAudit(later);
  browser.pass(1000);
  expect((await inAudit(later)).summary).toMatch(/1 fixed, 1 new\.$/);
  expect(await reportMarkdown(later)).toMatch(
    /Blocked by robots.txt \(High, New\).*200 clicks.*## Fixed since.*300 clicks/s,
  );
  await expect.poll(() => workbench.site.audit.audits.value).toHaveLength(2);
  later.site.audit.compareWith(0);
  expect(await reportMarkdown(later)).not.toMatch(/Fixed|, New/);
});

test('what is left out, the notes and the name outlast a new audit, an export and an import', async () => {
  const { browser, site, workbench, audit } = await open(rules('/guides/', '/shop/'));
  await inAudit(workbench);
  const [guides, shop] = audit.report.value.issues;
  await audit.setLeftOut(shop, true);
  await audit.setNote(guides.id, 'Agreed with Dana.');
  workbench.author.rename('North Star SEO');
  await inAudit(workbench);
  const report = await reportMarkdown(workbench);
  expect(report).toMatch(/prepared by North Star SEO.*### 1\. .*Our note:\*\* Agreed with Dana\./s);
  expect(report).not.toContain('200 clicks');

  const { exportUserData, importUserData, clearUserRecords } = await import('../../src/platform/store/export-import');
  const [file] = await exportUserData();
  await clearUserRecords();
  const later = await browser.openWorkbench(site);
  await expect.poll(() => later.site.audit.audits.value).toEqual([]);
  await importUserData(file);
  await browser.until(() => later.site.audit.report.value);
  expect(await reportMarkdown(later)).toBe(report);
  expect((await importUserData(file)).added.audits).toEqual([]);
});

test('what is marked as intended leaves the findings at once, and is listed in the report', async () => {
  const { browser, workbench, audit } = await open(`${rules('/guides/')}Disallow: admin`);
  await inAudit(workbench);
  for (const { markable } of audit.report.value.issues) await workbench.intended.mark(markable, 'Until May.');
  await browser.until(() => audit.report.value.issues.length === 0);
  expect(await inAudit(workbench)).toMatchObject({
    all: [],
    summary: expect.stringMatching(/apart from what is intended/),
  });
  expect(await reportMarkdown(workbench)).toMatch(
    /## Marked as intended\s+- Blocked.*with 300 clicks.*Until May\.\n- Error in robots.txt: A rule lacks/,
  );
  await workbench.intended.takeBack(audit.report.value.intended[0].mark);
  await expect.poll(() => audit.report.value.issues).toHaveLength(1);
});

test('two tabs lose nothing of each other’s note, mark or key URL', async () => {
  const { browser, site, workbench: first, audit } = await open();
  await audit.run();
  const second = await browser.openWorkbench(site);
  await audit.setNote('', 'Call Monday.');
  await expect.poll(() => second.site.audit.noteText('')).toBe('Call Monday.');
  await Promise.all([
    audit.setNote('', 'Do call Monday.'),
    second.site.audit.setNote('', 'Call Monday. A'),
    second.site.audit.setNote('', 'Call Monday. Ask'),
  ]);
  expect([audit.noteText(''), second.site.audit.noteText('')]).toEqual(Array(2).fill('Do call Monday. Ask'));

  const [{ markable }] = audit.report.value.issues;
  await first.intended.mark(markable, 'Meant.');
  await second.intended.mark(markable);
  await expect.poll(() => second.intended.marks.value.map(({ note }) => note)).toEqual(['Meant.']);

  const keyUrl = (bot) => ({ path: '/key', mustBe: 'allowed', bots: [bot] });
  await Promise.all([
    first.site.keyUrls.add(() => [keyUrl('Googlebot')]),
    second.site.keyUrls.add(() => [keyUrl('Bingbot')]),
  ]);
  await first.site.keyUrls.remove(keyUrl('Googlebot'));
  await expect.poll(() => first.site.keyUrls.urls.value.at(-1)).toEqual(keyUrl('Bingbot'));
});

test('one server error on the home page is no finding', async () => {
  const { site, workbench } = await open(rules());
  let tries = 0;
  server.serve(site, '/', (...args) => (tries++ === 0 ? status(502) : html())(...args));
  expect((await inAudit(workbench)).issues).toEqual([]);
});

test('a sitemap’s long Retry-After ends the audit’s requests, and is no fault of the sitemap', async () => {
  const { site, workbench, audit } = await open(`${rules()}Sitemap: /s.xml`);
  server.serve(site, '/s.xml', status(503, { 'retry-after': '600' }));
  await inAudit(workbench);
  expect(await reportMarkdown(workbench)).not.toContain('cannot be read whole');
  expect(await reportMarkdown(workbench)).toContain('asks us to wait');
  expect(server.requests.at(-1).path).toBe('/s.xml');
  await audit.run();
  expect(audit.job.failures.value[0].message).toContain('asks us to wait 10 minutes');
});
