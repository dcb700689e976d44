// Exported reports, as a browser lays them out on paper.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { accessLog } from '../generator/serve-site';
import { capture, inFirstBrowser, RULES } from './setup';

const PNG = readFileSync(new URL('../../icons/96.png', import.meta.url));
const LONG_HOST = 'www.the-long-name-of-a-garden-furniture-company.localhost';
const MM = 96 / 25.4;
/** Inside the margins: A4 is the narrower sheet, and Letter the shorter. */
const SHEET = { width: Math.floor(180 * MM), height: Math.floor(251.4 * MM) };
const WIDE_SHEET = { width: Math.floor(249.4 * MM), height: SHEET.width };

inFirstBrowser((it) => {
  /** Firefox cannot be told to lay a page out for print, so the rules for print are made to hold everywhere. */
  async function onPaper(source, sheet) {
    const page = await it.extension.browser.newPage();
    await page.setViewport(sheet);
    const origin = it.server.site({
      '/': (_request, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(source.replace('@media screen', '@media not all').replaceAll('@media print', '@media all')),
    });
    await page.goto(`${origin}/`);
    const layout = await page.evaluate(`({
      overflow: document.documentElement.scrollWidth - innerWidth,
      firstPageEnd: document.querySelector('.cover footer')?.getBoundingClientRect().bottom,
      chartHeight: document.querySelector('.hits-chart')?.getBoundingClientRect().height,
      domainLines: [...new Set([...document.querySelectorAll('.domain')].map((each) => each.getClientRects().length))],
      logoWidth: document.querySelector('header img')?.naturalWidth,
      scheme: getComputedStyle(document.documentElement).colorScheme,
    })`);
    await page.close();
    return layout;
  }

  test('the first page of a messy audit fits one sheet, with the logo and the chart', async () => {
    const site = it.server.origin(LONG_HOST);
    const long = `/${'long-'.repeat(150)}`;
    const head = (tags) => html(tags, '<h1>Page</h1>');
    const routes = {
      [long]: head('<meta name="robots" content="noindex">'),
      '/b': head('<noscript><meta name="robots" content="noindex"></noscript>'),
      '/c': head('<link rel="canonical" href="/gone">'),
      '/d': status(404),
      '/e': status(401),
      '/f': status(403),
    };
    it.server.site({ ...routes, '/robots.txt': RULES, '/': head(''), '*': status(404) }, LONG_HOST);
    const view = await it.extension.workbench(site, '#audit');
    const clicks = Object.keys(routes).map((path) => `${site}${path},12345678`);
    for (const [content, name] of [
      [`URL,Clicks\n${clicks.join('\n')}`, 'Pages.csv'],
      [accessLog({ soundUrl: site }), 'access.log'],
    ]) {
      await view.click('Add data');
      await it.choose(view, content, name);
      await view.shows(name, '.page-header');
    }
    await view.click('Run audit');
    await view.click('Start');
    await view.click('Export report');
    await it.choose(view, PNG.subarray(0, 20), 'cut.png', 'dialog input[type=file]');
    await view.shows('That picture is damaged');
    await it.choose(view, PNG, 'logo.png', 'dialog input[type=file]');
    await view.shows('Change logo');

    const layout = await onPaper(await capture(view, 'Export HTML'), SHEET);
    expect(layout).toMatchObject({ domainLines: [1], logoWidth: 96, scheme: expect.not.stringContaining('dark') });
    expect(layout.overflow).toBeLessThanOrEqual(0);
    expect(layout.firstPageEnd).toBeLessThanOrEqual(SHEET.height);
    expect(layout.chartHeight).toBeGreaterThan(120);
  });

  test('no domain breaks across lines in a comparison or a period’s report', async () => {
    const sites = [it.server.site(RULES, LONG_HOST), it.server.site('User-agent: *\nDisallow: /')].join('\n');
    for (const [place, opener, confirmation, shown, item, sheet] of [
      ['#compare', 'Choose sites', 'Compare these sites', 'Blocked', 'Report…', WIDE_SHEET],
      ['#sites', 'Add sites', 'Watch these sites', 'Site blocked', 'Report on a period', SHEET],
    ]) {
      const view = await it.extension.workbench(undefined, place);
      await view.click(opener);
      await view.fill('textarea', sites);
      await view.click(confirmation);
      await view.shows(shown, 'main');
      await view.click('Export');
      await view.click(item);
      const layout = await onPaper(await capture(view, 'Export HTML'), sheet);
      expect(layout.domainLines).toEqual([1]);
      expect(layout.overflow).toBeLessThanOrEqual(0);
    }
  });
});
