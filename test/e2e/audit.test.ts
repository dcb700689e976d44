import { expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { capture, inEachBrowser } from './setup';

inEachBrowser((it) => {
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
    await it.choose(view, 'URL,Clicks\n/guides/a,900\n/b,100');
    await view.shows('1 blocked');
    await view.click('Audit');
    await view.shows(/It will request.*www\.audited/);
    const before = server.requests.length;
    await view.click('Run the audit');
    await view.shows(
      /Fix first: .*\/js\/app\.js.*\/guides\/a, with 900 clicks.*1 in the sitemaps.*www\.audited\S+ is blocked.*Not checked.*https:\/\/audited/,
    );
    expect(new Set(server.requests.slice(before).map(({ path }) => path.replace(/\d+$/, '')))).toEqual(
      new Set(['/robots.txt', '/', '/sitemap.txt', '/no-such-page-', '/guides/a', '/b']),
    );

    await view.fill('[placeholder^="Your name"]', 'North Star');
    await view.click('Add a note for the client');
    await view.fill('.note-editor textarea', attack);
    await view.shows(/Prepared by North Star.*Our note:/);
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
    expect(await capture(view, 'Export Markdown')).toMatch(/^# Crawl audit of .*### 1\. Critical/s);

    server.serve(site, '/sitemap.txt', () => {});
    await view.click('Run it again');
    await view.shows('Sitemaps read');
    await view.click('Cancel');
    await view.shows(/Run it again(?! Cancel).*1 in the sitemaps/);
  });

  test('a note that is open in two tabs takes the typing of both', async () => {
    const site = it.server.site('User-agent: *\nDisallow: /cart');
    const first = await it.extension.workbench(site, '#audit');
    await first.click('Run the audit');
    await first.click('Add a note for the client');
    const second = await it.extension.workbench(site, '#audit');
    await second.click('Add a note for the client');
    for (const [view, typed, whole] of [
      [first, 'Call Monday.', 'Our note: Call Monday.'],
      [second, ' Then write.', 'Our note: Call Monday. Then write.'],
    ]) {
      await view.page.bringToFront();
      await view.page.type('.note-editor textarea', typed);
      await Promise.all([first.shows(whole), second.shows(whole)]);
    }
  });

  test('a label is saved while the cursor is still in it, and another tab follows', async () => {
    const field = '.site-label';
    const first = await it.extension.workbench();
    await first.fill('[aria-label="Sites to watch"]', it.server.site(''));
    await first.click('Watch these');
    const second = await it.extension.workbench();
    const labelIn = (view) => () => view.run((win, query) => win.document.querySelector(query)?.value, field);
    for (const [view, other, typed, whole] of [
      [second, first, 'Client', 'Client'],
      [first, second, ' A', 'Client A'],
    ]) {
      await view.page.bringToFront();
      await (await view.page.waitForSelector(field)).focus();
      await view.page.keyboard.press('End');
      await view.page.keyboard.type(typed);
      await expect.poll(labelIn(other)).toBe(whole);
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
    await view.click('Run the audit');
    await view.shows(/We were not shown robots\.txt.*Fix first: Blocked by robots\.txt: \/guides\/a, by the supplied/);
  });
});
