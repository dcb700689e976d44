import { expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { capture, inFirstBrowser, runFirstAudit } from './setup';

inFirstBrowser((it) => {
  test('an audit requests what it said, and exports a page that holds only text', async () => {
    const { server } = it;
    const site = server.origin('audited.localhost');
    const attack = '<img/src=x/onerror=alert(1)></style><script>';
    server.site(
      {
        '/robots.txt': `User-agent: *\nDisallow: /js/\nDisallow: /guides/\nDisallow: a${attack}\nSitemap: ${site}/sitemap.txt`,
        '/sitemap.txt': `${site}/guides/a\n${site}/b`,
        '/': html('<script src="/js/app.js"></script>'),
      },
      'audited.localhost',
    );
    server.site('User-agent: *\nDisallow: /', 'www.audited.localhost');
    const view = await it.extension.workbench(site);
    await it.addData(view, 'URL,Clicks\n/guides/a,900\n/b,100');
    await view.shows('Clicks at risk 900');
    await view.click('Run audit');
    await view.shows(/It will request.*www\.audited/);
    const before = server.requests.length;
    await view.click('Start');
    await view.shows(/^Audit Today.*Critical.*Disallow: \/guides\/ 1 900.*www\.audited\S+ is blocked/, 'main');
    await view.click('Export report');
    expect(new Set(server.requests.slice(before).map(({ path }) => path.replace(/\d+$/, '')))).toEqual(
      new Set(['/robots.txt', '/', '/sitemap.txt', '/no-such-page-', '/guides/a', '/b']),
    );

    await view.fill('[placeholder^="Your name"]', 'North Star');
    await view.fill('dialog textarea', attack);
    await expect.poll(() => capture(view, 'Export Markdown')).toMatch(/prepared by North Star.*Our note:/s);
    const exported = await capture(view, 'Export HTML');
    const parsed = await view.run((win, source) => {
      const page = new win.DOMParser().parseFromString(source, 'text/html');
      return [
        page.querySelectorAll('script, img, link, a, [src]').length,
        page.querySelector('style').textContent,
        page.body.textContent,
      ];
    }, exported);
    expect(parsed).toEqual([0, expect.stringContaining('break-inside'), expect.stringContaining(attack)]);
    expect(await capture(view, 'Export Markdown')).toMatch(/^# Crawl and indexing audit.*### 1\. .*\(Critical/s);

    server.serve(site, '/sitemap.txt', () => {});
    await view.click('Close');
    await view.click('Run audit');
    await view.shows('Sitemaps read');
    await view.click('Cancel');
    await view.shows(/^(?!.*Cancel).*Disallow: \/guides\/ 1 900/);
  });

  test('a note that is open in two tabs takes the typing of both', async () => {
    const site = it.server.site('User-agent: *\nDisallow: /cart');
    const first = await it.extension.workbench(site, '#audit');
    await runFirstAudit(first);
    await first.click('Export report');
    const second = await it.extension.workbench(site, '#audit');
    await second.click('Export report');
    const noteIn = (view) => view.run(({ document }) => document.querySelector('dialog textarea').value);
    for (const [view, typed, whole] of [
      [first, 'Call Monday.', 'Call Monday.'],
      [second, ' Then write.', 'Call Monday. Then write.'],
    ]) {
      await view.page.bringToFront();
      await view.page.type('dialog textarea', typed);
      await expect.poll(() => Promise.all([first, second].map(noteIn))).toEqual([whole, whole]);
    }
  });

  test('an audit reads a pasted copy of a withheld file, and the sitemaps that it names', async () => {
    const site = it.server.site({ '/robots.txt': status(403), '/': html() });
    it.server.serve(site, '/sitemap.txt', `${site}/guides/a\n${site}/b`);
    const view = await it.extension.workbench(site, '#draft');
    await view.click('Paste the file');
    await view.fill('textarea', `User-agent: *\nDisallow: /guides/\nSitemap: ${site}/sitemap.txt`);
    await view.click('Use this file');
    await view.shows('Disallow: /guides/', '.cm-content');
    await view.click('Audit');
    await runFirstAudit(view);
    await view.shows(
      /We were not shown robots\.txt.*The file as you see it.*Blocked by robots\.txt Disallow: \/guides\//,
    );
  });
});
