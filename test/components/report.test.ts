import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, describe, expect, test } from 'vitest';
import { status } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { faultsFor } from '../../scripts/demo/sites/faults';
import { paths } from '../core/audit-support';
import { accessLog } from '../generator/serve-site';
import { startNodeBrowser } from '../harness/node-browser';
import { showWorkbench } from '../harness/node-views';
import { page, startSites } from '../state/site-support';
import { inAudit } from '../views/answers';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const PNG = readFileSync(new URL('../../icons/16.png', import.meta.url));
const GARDEN = paths('/garden/', 130);

const garden = () =>
  serve((site) => ({
    '/robots.txt': `User-agent: *\nDisallow: /garden\nDisallow: admin\nSitemap: ${site}/sitemap.xml\n`,
    '/sitemap.xml': ['/', '/shop', '/gone', ...GARDEN],
    '/': page('Home'),
    '/shop': page('Shop'),
    '/garden/0': page('Garden'),
  }));

async function openDialog(workbench) {
  workbench.address.go('audit');
  const view = await showWorkbench(workbench);
  await view.click('Export report');
  return view;
}

async function exporting(site = garden()) {
  const opened = await open(site);
  await opened.workbench.add('URL,Clicks\n/garden/0,200\n/shop,800');
  await inAudit(opened.workbench);
  return { ...opened, view: await openDialog(opened.workbench) };
}

async function exportedPage(view) {
  const { DOMParser } = view.document.defaultView;
  return new DOMParser().parseFromString(await view.capture('Export HTML'), 'text/html');
}

function chooseLogo(view, content) {
  const input = view.document.querySelector('dialog input[type=file]');
  Object.defineProperty(input, 'files', { configurable: true, value: [new File([content], 'logo.png')] });
  input.dispatchEvent(new view.document.defaultView.Event('change'));
}

const csvOf = async (view) => Papa.parse(await view.capture('Export CSV'), { header: true, skipEmptyLines: true }).data;

test('the first page stands alone, and each issue has its section', async () => {
  const site = garden();
  const { workbench } = await open(site);
  await workbench.add('URL,Clicks\n/garden/0,200\n/shop,800');
  await workbench.add(accessLog({ soundUrl: `${site}/shop` }), 'access.log');
  await inAudit(workbench);
  const view = await openDialog(workbench);
  await view.fill('[placeholder^="Your name"]', 'North Star');
  const report = await exportedPage(view);
  expect(report.querySelector('.cover').textContent).toMatch(
    /prepared by North Star.*Pages with 20% of your search clicks cannot.*Clicks at risk200.*Fix these first.*Disallow: \/garden, line 2.*Googlebot: hits a day.*Not checked: /,
  );
  expect(report.querySelector('.issue').textContent).toMatch(
    /^1\. Blocked by robots.txt.*What it is:.*What it costs:.*200 clicks.*Fix:.*\/garden\/0.*All 130 URLs are in the CSV/s,
  );
  expect(report.querySelectorAll('script, link, a, button, [src]')).toHaveLength(0);
  expect(report.body.textContent).not.toContain('Appendix');
  await view.click('Append the requested pages');
  expect(await view.capture('Export Markdown')).toMatch(/^# Crawl and indexing audit.*Fix these first.*Appendix/s);
});

test('the CSV has every URL, also in a later visit, and none that is left out', async () => {
  const { browser, site, workbench, view } = await exporting();
  expect(await csvOf(view)).toHaveLength(131);
  await workbench.site.audit.setLeftOut(workbench.site.audit.report.value.issues[1], true);
  const rows = await csvOf(await openDialog(await browser.openWorkbench(site)));
  expect(rows.map(({ URL }) => URL).sort()).toEqual(GARDEN.map((path) => site + path).sort());
});

test('the report’s robots.txt is the one that opens in Draft', async () => {
  const { workbench, view } = await exporting();
  const file = await view.capture('Export robots.txt');
  expect(file).toMatch(/Disallow: \/admin/);
  expect(file).not.toContain('Disallow: /garden');
  expect((await exportedPage(view)).querySelector('article > pre').textContent).toBe(file.trimEnd());
  await view.click('Open in Draft');
  await expect.poll(() => workbench.site.draft.value?.text.value).toBe(file);
});

describe('the logo', () => {
  test('is an image in the report, is never synced, and outlasts an export and an import', async () => {
    const { view } = await exporting();
    chooseLogo(view, PNG);
    await view.shows('Change logo');
    const logo = `data:image/png;base64,${PNG.toString('base64')}`;
    expect((await exportedPage(view)).querySelector('header img').getAttribute('src')).toBe(logo);

    const { storage } = await import('webextension-polyfill');
    expect(await storage.sync.get('logo')).toEqual({});
    const { exportUserData, importUserData } = await import('../../src/platform/store/export-import');
    const [file] = await exportUserData();
    await view.click('Remove', 'dialog button');
    await view.shows('Add logo');
    const remote = (await file.text()).replace(logo, 'https://own.localhost/logo.png');
    await expect(importUserData(new Blob([remote]))).rejects.toThrow();
    await importUserData(file);
    await view.shows('Change logo');
  });

  test('is refused where it is markup or too large, and the old one stays', async () => {
    const { workbench, view } = await exporting();
    chooseLogo(view, PNG);
    await view.shows('Change logo');
    const before = workbench.author.logo.value;
    chooseLogo(view, '<svg xmlns="http://www.w3.org/2000/svg"/>');
    await view.shows('must be a PNG, JPEG or WebP');
    chooseLogo(view, Buffer.concat([PNG, Buffer.alloc(205_000)]));
    await view.shows('over the limit of 200 KB');
    expect(workbench.author.logo.value).toBe(before);
  });

  test('is not saved in a private window', async () => {
    const { workbench } = await open(garden());
    const { createAuthor } = await import('../../src/state/author');
    const author = createAuthor(workbench.settings, true);
    author.setLogo('data:image/png;base64,AAAA');
    expect([author.logo.value, workbench.settings.current.value.logo]).toEqual(['data:image/png;base64,AAAA', '']);
  });
});

test('an audit that a released version stored still exports', async () => {
  const source = readFileSync(new URL('../fixtures/export-format-3.json', import.meta.url), 'utf8');
  const browser = await startNodeBrowser(server);
  const { importUserData } = await import('../../src/platform/store/export-import');
  const site = garden();
  await importUserData(new Blob([source.replaceAll(JSON.parse(source).audits[0].origin, site)]));
  const workbench = await browser.openWorkbench(site);
  const view = await openDialog(workbench);
  const report = await exportedPage(view);
  expect(report.querySelectorAll('.issue')).toHaveLength(workbench.site.audit.report.value.issues.length);
  expect(report.body.textContent).toMatch(/Fix these first.*What it is:/);
  expect(report.body.textContent).not.toMatch(/undefined|NaN|Fix: Nothing/);
});

describe('a successful fix leaves the next audit complete', () => {
  test.each(faultsFor('wordpress'))('%s', async (fault) => {
    const site = addSites(server).wordpress;
    const { browser, workbench } = await open(site.origin);
    await workbench.add(site.clicksCsv);
    site.give(fault);
    await inAudit(workbench);
    site.mend();
    browser.pass(120_000);
    expect((await inAudit(workbench)).summary).toMatch(/^No issues in what was checked/);
  });

  const members = paths('/members/', 8);
  test.each([403, 401])('pages that returned %i have left the sitemap, and refuse us', async (first) => {
    const answering = (code) => Object.fromEntries(members.map((path) => [path, status(code)]));
    const site = serve(() => ({
      '/': page('Home'),
      '/sitemap.xml': ['/', ...members],
      ...answering(first),
    }));
    const { browser, workbench } = await open(site);
    expect((await inAudit(workbench)).summary).toMatch(/incomplete|Login required/);
    serve(() => ({ '/': page('Home'), '/sitemap.xml': ['/'], ...answering(403) }), new URL(site).hostname);
    browser.pass(3_600_000);
    const { summary, unchecked } = await inAudit(workbench);
    expect([summary, unchecked.join()]).toEqual([
      expect.not.stringContaining('incomplete'),
      expect.stringContaining('8 pages that gave no clear result'),
    ]);
  });
});
