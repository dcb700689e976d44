import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { html, status, text } from '../../scripts/demo/server';
import { tar } from '../harness/packed-files';
import { addBot, afterLeaving, capture, chooseInMenu, inFirstBrowser, RULES, runFirstAudit } from './setup';

const drop = (view, content, name) =>
  view.run(
    (win, text, fileName) => {
      const dataTransfer = new win.DataTransfer();
      dataTransfer.items.add(new win.File([text], fileName));
      const target = win.document.querySelector('.cm-content') ?? win.document.body;
      target.dispatchEvent(new win.DragEvent('drop', { dataTransfer, cancelable: true, bubbles: true }));
    },
    content,
    name,
  );

const storedContents = (view) =>
  view.run(async ({ indexedDB }) => {
    const done = (request) =>
      new Promise((resolve) => Object.assign(request, { onsuccess: () => resolve(request.result) }));
    const contents = await done(
      (await done(indexedDB.open('workspaces'))).transaction('contents').objectStore('contents').getAll(),
    );
    return (await Promise.all(contents.map((blob) => blob.text()))).join();
  });

const urlset = (urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

inFirstBrowser((it) => {
  const urlsView = (site, rest = '') => it.extension.workbench(site, `${rest}#urls`);

  test('an Excel export in UTF-16 is tested at once, read by another column, and exported', async () => {
    const site = it.server.site(RULES);
    const other = it.server.site('User-agent: *\nDisallow: /x');
    const view = await urlsView(site);
    const rows = ['/private/b', '/private/open', '/café', `${other}/x`, `${other}/private/a`, '(other)'].map(
      (url) => `1\t${url}\t/other`,
    );
    await it.addData(
      view,
      Buffer.from(`\ufeffMy export\r\n\r\nClicks\tURL\tReferrer\r\n${rows.join('\r\n')}`, 'utf16le'),
    );
    await view.shows(/2 blocked, with 2 clicks \(40%\).*See the notes.*\/café.*1 row is not a URL.*Row 9 \(other\)/);
    expect((await capture(view, 'Export CSV')).split('\r\n')[2]).toBe(
      '/private/open,1,/other,Allowed,Allow: /private/open,3',
    );
    await view.fill('.choices select', '1');
    await view.shows(/1 URL from 1 source · 0 blocked.*5 rows repeat a URL/);
  });

  test('without a site, the example needs no network, and what was added goes along to the first site', async () => {
    const site = it.server.site(RULES);
    const view = await urlsView(undefined);
    await view.click('Load an example');
    await view.shows('27 blocked, with 5,377 clicks (37%)');
    await view.click('Add data');
    await view.fill('textarea', `${site}/private/a\n/path`);
    await view.click('Add URLs');
    await view.shows(/1 URL from 1 source · 1 blocked.*A path needs a site/);
    await it.addData(view, 'PK\x03\x04', 'export.xlsx');
    await view.shows(/1 blocked.*export.xlsx: The zip or .xlsx file is damaged/);
    await view.click('Close');
    await view.click('Open a site');
    await view.fill('[aria-label=Site]', site);
    await afterLeaving(view, () => view.click('Open', '.site-list button'));
    await view.shows('2 URLs from 1 source · 1 blocked');
  });

  test('Back and reload keep the view, its filter and the open row', async () => {
    const view = await it.extension.workbench(it.server.site(RULES));
    const travel = (steps) => view.run((win, by) => win.history.go(by), steps);
    await it.addData(view, 'Page,Clicks\n/private/a,90\n/private/b,20\n/c,10');
    await view.click('Blocked by robots.txt');
    await afterLeaving(view);
    await view.click('/private/b', 'tr.detail a');
    const drawerIsOpen = () =>
      view.shows(/^URLs .*All 2 .*Disallow: \/private\/.*Open the page.*\/private\/b.*Clicks 20/, 'main');
    await drawerIsOpen();
    await afterLeaving(view);
    await drawerIsOpen();
    await view.click('Changes', 'nav a');
    await travel(-1);
    await drawerIsOpen();
    await travel(-1);
    await view.shows('Fix in Draft', 'tr.detail');
    await view.click('URLs', 'nav a');
    await view.shows('All 3');
    await travel(-1);
    await view.shows('Fix in Draft', 'tr.detail');
  });

  test('a dialog, a menu and the drawer take the focus, close on Escape, and give it back', async () => {
    const view = await urlsView(it.server.site(RULES));
    await it.addData(view, '/private/a\n/b');
    await view.shows('1 blocked');
    const { keyboard } = view.page;
    const focused = () => expect.poll(() => view.run(({ document }) => document.activeElement.outerHTML.slice(0, 900)));
    for (const [opener, inside] of [
      ['.page-header .primary', /^<textarea/],
      ['.filters .dropdown button', /^<button[^>]*menuitem/],
      ['.row-button', /^<section[^>]*drawer/],
    ]) {
      await view.page.focus(opener);
      const before = await view.run(({ document }) => document.activeElement.textContent);
      await keyboard.press('Enter');
      await focused().toMatch(inside);
      await keyboard.press('Escape');
      await expect.poll(() => view.run(({ document }) => document.activeElement.textContent)).toBe(before);
      await expect.poll(() => view.text('dialog, .drawer, .dropdown-panel')).toBe('');
    }
  });

  test('sources stand side by side, and outlast another view, Back, a reload and their removal', async () => {
    const site = it.server.site(`${RULES}Sitemap: /s.xml`);
    it.server.serve(
      site,
      '/s.xml',
      urlset([`${site}/private/a`, `${site}/c`]).replace('>', ' xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'),
    );
    const view = await urlsView(site);
    // Large enough for the library to want a worker of its own.
    const rows = Array.from({ length: 9000 }, (_, at) => [`/hats/${at}`, 0]);
    await it.addData(
      view,
      await writeWorkbook([['Page', 'Clicks'], ['/private/a', 1500], ['/b', 500], ...rows]).toBuffer(),
      'pages.xlsx',
    );
    await view.shows('1 blocked, with 1,500 clicks (75%)');
    await view.click('Add data');
    await view.fill('textarea', '/not-tested-yet');
    await view.click('Read the sitemap');
    await view.shows('Allowed 9,002');
    await addBot(view, 'GPTBot');
    await view.fill('[type=search]', 'PRIVATE');
    await view.click('Draft');
    await view.shows('Disallow: /private/', '.cm-content');
    await drop(view, '/private/dropped', 'dropped.txt');
    const whole = /3 sources · 2 blocked, with 1,500 clicks.*All 2 .*GPTBot/;
    await view.shows(whole);
    await view.run((win) => win.history.back());
    expect(await view.shows('Disallow', '.cm-content')).not.toContain('dropped');
    await view.run((win) => win.history.forward());
    await view.shows(whole);

    await view.click('3 sources');
    await view.click('Remove pages.xlsx');
    await view.shows('3 URLs from 2 sources');
    await afterLeaving(view);
    await view.click('2 sources');
    await view.click('Undo');
    await view.shows(whole);
    expect([
      await view.run(({ document }) => document.querySelector('textarea').value),
      it.server.hits(site, '/s.xml'),
    ]).toEqual(['/not-tested-yet', 1]);

    const options = await it.extension.openOwn('src/options/index.html');
    await options.shows(`${site} 3 sources`);
    await options.run(
      ({ document }, origin) =>
        [...document.querySelectorAll('li, tr')].find((row) => row.textContent.includes(origin)).classList.add('own'),
      site,
    );
    await options.click('Clear', '.own button');
    await options.click('Delete it', 'dialog button');
    await expect.poll(() => options.text()).not.toContain(site);
    await view.page.bringToFront();
    await view.shows('Load an example');
    await afterLeaving(view);
    await view.shows('Load an example');
  });

  test('two tabs on one site share their sources, box and marks, and neither undoes the other’s', async () => {
    const site = it.server.site(RULES);
    const first = await urlsView(site);
    const second = await urlsView(site);
    const inTab = async (view) => view.page.bringToFront().then(() => view);
    await it.addData(await inTab(first), '/one\n/private/a', 'first.csv');
    await chooseInMenu(first, 'Actions', 'Mark to block');
    await first.click('Add data');
    await first.fill('textarea', '/typed');
    await (await inTab(second)).shows(/2 URLs from 1 source · 1 blocked.*1 to block and 0 to keep/);
    await it.addData(second, '/two', 'second.csv');
    await second.click('2 sources');
    await expect.poll(() => second.run(({ document }) => document.querySelector('textarea').value)).toBe('/typed');
    await second.click('Remove first.csv');
    await second.click('Close');
    await second.shows('/two', 'tbody tr');
    await chooseInMenu(second, 'Actions', 'Mark to keep');
    const shared = /1 URL from 1 source · 0 blocked.*1 to block and 1 to keep.*second.csv.*Removed: first.csv/;
    await (await inTab(first)).shows(shared);
    await afterLeaving(first);
    await first.click('1 source');
    await first.shows(shared);
    await first.click('Undo');
    await (await inTab(second)).shows('3 URLs from 2 sources · 1 blocked');
  });

  test('an audit outlasts a reload, and says when it no longer fits', async () => {
    const site = it.server.site(RULES);
    const view = await it.extension.workbench(site);
    await runFirstAudit(view);
    expect(await view.text()).not.toContain('Run it again');
    await drop(view, '/private/a', 'urls.txt');
    await view.shows('The sources have changed');
    it.server.serve(site, '/robots.txt', '');
    await view.click('Refresh');
    await view.shows('robots.txt has changed since this audit');
    await view.click('Googlebot');
    await view.click('Bingbot');
    await afterLeaving(view);
    await view.shows('This audit is for Googlebot, not Bingbot');
    await chooseInMenu(view, 'More', 'Earlier audits');
    await view.click('Delete audits');
    await view.click('Delete 1 audit');
    await view.shows('Not run yet');
  });

  test('an encoding can be chosen, and is remembered, even once the file is gone', async () => {
    const view = await urlsView(it.server.site('User-agent: *\nDisallow: /café'));
    await it.addData(view, Buffer.from('/a\n/café', 'latin1'));
    await view.shows(/0 blocked.*not UTF-8/);
    await view.fill('.choices select', '1');
    await view.shows(/1 blocked.*Added/);
    rmSync(join(it.folder, 'urls.csv'));
    await afterLeaving(view);
    await view.shows('2 URLs from 1 source · 1 blocked');
  });

  test('a log is judged bot by bot, and nothing of its visitors or addresses is stored', async () => {
    const site = it.server.site(RULES);
    const line = (agent, path) =>
      `203.0.113.9 - - [10/Oct/2026:13:55:36 +0000] "GET ${path} HTTP/1.1" 200 1 "-" "${agent}"\n`;
    const log =
      line('Googlebot/2.1', '/a?sort=1').repeat(3) +
      line('GPTBot/1.2', '/b') +
      line('GPTBot/1.2', '/robots.txt') +
      line('Firefox', '/visited');
    const view = await urlsView(site);
    await it.addData(view, gzipSync(log), 'access.log.gz');
    const report = /Claimed hits.*Googlebot 3 – 3 .*GPTBot 2 – 2 /;
    await view.shows(report);
    await afterLeaving(view);
    await view.shows(report);
    await view.click('1', 'td button.link');
    await view.shows(/^\/b 1 200 × 1 2026-10-10, 200 Allowed Blocked line 6/, '[aria-label=URLs] tbody');
    const stored = await storedContents(view);
    expect(stored).toContain('/a?sort=1');
    expect(stored).not.toMatch(/203\.0|visited/);
  });

  test('visitors in a table are neither contacted nor saved, and the rest of its archive is named', async () => {
    const site = it.server.site(RULES);
    const visitor = it.server.site(RULES, '127.0.0.1');
    const address = new URL(visitor).host;
    const view = await urlsView(site);
    await it.addData(view, `${address}\n${address}`, 'clients.txt');
    await view.shows(/Load an example.*clients.txt: It holds IP addresses but no URLs/);
    const log = ['/private/a', '/b'].map((path) => `2026-12-02T10:00:00Z\t${address}\tGET\t${path}\t200\tnone`);
    await it.addData(view, gzipSync(await tar({ 'shop-Dec-2026': log.join('\n'), 'more.csv': '/c' })), 'shop.tgz');
    const report = /2 URLs from 1 source · 1 blocked.*IP addresses are not saved.*Not read: more.csv.*Another list/;
    await view.shows(report);
    await afterLeaving(view);
    await view.click('See the notes');
    await view.shows(report);
    expect(await storedContents(view)).toMatch(/Z\t +\tGET\t\/private\/a/);
    expect(it.server.hits(visitor, '/robots.txt')).toBe(0);
  });

  test('silent hosts hold up no other, Cancel keeps the verdicts, and Refresh renews every host', async () => {
    const site = it.server.site(RULES);
    const other = it.server.site(RULES);
    const locked = it.server.site(status(401));
    const held = [];
    const silent = Array.from({ length: 4 }, () => it.server.site((_request, response) => held.push(response)));
    const view = await urlsView(site);
    await it.addData(view, [...silent, other, locked].map((origin) => `${origin}/private/a`).join('\n'));
    await view.shows(/1 blocked · 1 unknown · 4 not checked yet.*robots.txt is unknown: it is behind a login/);
    await view.click('Cancel');
    await view.shows(/1 blocked.*Check the remaining 4 hosts/);
    for (const origin of [...silent, other]) it.server.serve(origin, '/robots.txt', '');
    for (const response of held) response.end(RULES);
    await view.shows('6 URLs on 6 hosts from 1 source · 5 blocked · 1 unknown · by');
    await view.click('Refresh');
    await view.shows('Allowed 5');
  });

  test('the popup hands over the page’s links', async () => {
    const site = it.server.site({
      '/robots.txt': RULES,
      '/': html('', '<a href="/private/a">a</a><a href="/b">b</a><a href="mailto:x@example.com">c</a>'),
    });
    const tab = await it.extension.open(`${site}/`);
    await (await it.extension.popup(tab)).click('Workbench');
    const opened = () =>
      it.extension.api(({ extension }) =>
        extension
          .getViews()
          .map(({ location }) => location.search)
          .filter(Boolean),
      );
    await expect.poll(opened).toEqual([`?origin=${encodeURIComponent(site)}&tab=${tab.tabId}`]);
    const view = await urlsView(site, `&tab=${tab.tabId}`);
    await view.click('Add data');
    await view.click('Add the page’s links');
    await view.shows('2 URLs from 1 source · 1 blocked');
  });

  test('sitemaps are read on request, and broken ones make the result partial', async () => {
    const site = it.server.site(`${RULES}User-agent: *\nDisallow: /a.xml\nSitemap: /index.xml`);
    const children = {
      '/a.xml.gz': text(gzipSync(urlset([`${site}/private/a?x=1&amp;y=2&z=3`, `${site}/b`]))),
      '/page.xml': html(),
      '/gone.xml': status(500),
      '/cut.xml': (_request, response) =>
        response
          .writeHead(200, { 'content-length': 9999 })
          .write(`<urlset><url><loc>${site}/c</loc></url><url><loc>${site}/pri`, () =>
            setTimeout(() => response.destroy(), 300),
          ),
    };
    for (const [path, route] of Object.entries(children)) it.server.serve(site, path, route);
    it.server.serve(
      site,
      '/index.xml',
      `<sitemapindex>${Object.keys(children)
        .map((path) => `<sitemap><loc>${site}${path}</loc></sitemap>`)
        .join('')}</sitemapindex>`,
    );
    const view = await urlsView(site);
    await view.click('Add data');
    await view.shows('Read the sitemap');
    expect(it.server.hits(site, '/index.xml')).toBe(0);
    await view.click('Read the');
    await view.shows(
      /3 URLs from 1 source · 1 blocked.*1 sitemap file is itself.*a.xml.gz 2 URLs Blocked for Googlebot.*raw &.*web page.*HTTP 500.*broke off.*This result is partial\. 3 of 5 sitemaps/,
    );
    await view.shows(
      /^\/private\/a\?x=1&y=2&z=3 Blocked line 2 Disallow: \/private\/ Actions$/,
      '[aria-label=URLs] tbody',
    );
  });

  test('a sitemap that never ends can be cancelled, and what came is kept', async () => {
    // The padding is more than all buffers hold, so once it is sent, the URL before it has been read.
    const sent = { isRead: false };
    const site = it.server.site({
      '/robots.txt': RULES,
      '/sitemap.xml': (request, response) =>
        response
          .writeHead(200, { 'content-type': 'text/xml' })
          .write(`<urlset><url><loc>http://${request.headers.host}/a</loc></url><url><loc>`, () => {
            response.write(' '.repeat(30_000_000), () => Object.assign(sent, { isRead: true }));
          }),
    });
    const view = await urlsView(site);
    await view.click('Add data');
    await view.shows('names no sitemap');
    await view.click('Read sitemap');
    await expect.poll(() => sent.isRead).toBe(true);
    await view.click('Cancel');
    await view.shows(/1 URL from 1 source.*partial\. Reading was cancelled/);
  });
});
