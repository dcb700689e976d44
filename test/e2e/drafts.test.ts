import { expect, test } from 'vitest';
import { html, status } from '../../scripts/demo/server';
import { cloudflare } from '../core/cloudflare';
import { capture, inEachBrowser, RULES } from './setup';

async function editorOn(extension, site) {
  const view = await extension.workbench(site, '#draft');
  await view.shows('User-agent', '.cm-content');
  return view;
}

async function typeAtTop(view, text) {
  await view.page.bringToFront();
  await view.page.click('.cm-line');
  await view.page.keyboard.press('End');
  await view.page.keyboard.type(text);
}

async function openTool(view, name) {
  await view.click('Tools');
  await view.click(name, '[role=menuitem]');
}

inEachBrowser((it) => {
  test('typing lists the flips, a fix takes one click, and the badge stays as it is', async () => {
    const site = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/shop/a`);
    const view = await editorOn(it.extension, site);
    await typeAtTop(view, '\nDisallow: shop/');
    await view.shows(/Proved: no URL changes for any bot.*1 line added.*can never match/);
    await view.page.waitForSelector('.cm-lint-marker-warning');
    await view.click('Fix line 2');
    await view.shows(
      /would be blocked for Googlebot, Bingbot and \d+ other bots.*Line 2 would block URLs such as \/shop\/ /,
    );
    expect(await capture(view, 'Download')).toBe(RULES.replace('\n', '\nDisallow: /shop/\n'));
    expect(await tab.badge()).toBe('✓');

    await view.click('URLs');
    await it.choose(view, '/shop/a\n/b');
    await view.shows('0 blocked · 2 allowed');
    await view.click('Draft');
    await view.shows(/Line 2 would block 1 URL.*\/shop\/a.*2 URLs in your list/);
  });

  test('an untouched draft is the live file byte for byte, and a live change can be brought in', async () => {
    const latin1 = (text) => (_request, response) => response.end(Buffer.from(text, 'latin1'));
    const live = '\xef\xbb\xbfUser-agent: *\r\nDisallow: /caf\xe9/\r\n';
    const site = it.server.site(latin1(live));
    const view = await editorOn(it.extension, site);
    const downloaded = async () => {
      await capture(view, 'Download');
      return view.run(async (win) => win.String.fromCharCode(...new win.Uint8Array(await win.lastBlob.arrayBuffer())));
    };
    await view.run((win) => {
      const create = win.URL.createObjectURL;
      win.URL.createObjectURL = (blob) => create(Object.assign(win, { lastBlob: blob }).lastBlob);
    });
    await view.shows(/‹E9›.*Proved: no URL changes/);
    expect(await downloaded()).toBe(live);

    await typeAtTop(view, '\nAllow: /a');
    it.server.serve(site, '/robots.txt', latin1(`${live}Disallow: /new\r\n`));
    await view.click('Refresh');
    await view.click('Bring the change in');
    await view.shows('/new', '.cm-content');
    expect(await downloaded()).toBe(`${live.replace('\r\n', '\r\nAllow: /a\r\n')}Disallow: /new\r\n`);
    expect(await view.text()).not.toContain('has changed');
    await view.click('Undo');
    expect(await view.shows('The live file has changed')).not.toContain('Merged');
  });

  test('a conflict waits for a choice, and a shipped draft outlasts a rollback', async () => {
    const rules = (last) => `User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: ${last}\n`;
    const site = it.server.site(rules('/x'));
    const view = await editorOn(it.extension, site);
    const goLive = (text) => {
      it.server.serve(site, '/robots.txt', text);
      return view.click('Refresh');
    };
    await it.choose(view, rules('/'), 'robots.txt');
    await view.shows('Draft saved');
    await goLive(rules('/'));
    await view.shows('Shipped');
    await goLive(rules('/x'));
    expect(await view.shows(/Copy ticket.*Rolled back.*add “Disallow: \/” for GPTBot/)).not.toMatch(
      /has changed|Shipped/,
    );

    await goLive('User-agent: *\nDisallow: /a\n');
    await view.click('Bring the change in');
    await view.shows(/1 conflict.*URLs such as \/x, for GPTBot.*The live file: allowed/);
    await view.click('My draft', 'label');
    await view.click('Merge as chosen');
    await view.shows('Merged with the live file');
    expect(await capture(view, 'Download')).toBe(rules('/'));
  });

  test('a draft of a pasted file is said to be on disk, and can go with the copy', async () => {
    const site = it.server.site(status(401));
    const view = await it.extension.workbench(site, '#draft');
    await view.click('Paste the file');
    await view.fill('.own-copy textarea', RULES);
    await view.click('Use this file');
    await view.shows('Your first edit saves a draft on disk');
    await view.shows('User-agent', '.cm-content');
    await typeAtTop(view, '\n# secret');
    await view.shows('This draft is saved on disk');
    await view.click('Forget it');
    await view.click('Delete the draft too');
    expect(await view.shows('No edits')).not.toContain('secret');
  });

  test('an edit from the popup that goes against the draft waits for a choice', async () => {
    const site = it.server.site(RULES);
    const view = await editorOn(it.extension, site);
    await typeAtTop(view, '\nDisallow: /private/a*$');
    await view.shows('Draft saved');
    const popup = await it.extension.popup(await it.extension.open(`${site}/private/a`));
    await popup.click('Why');
    await popup.click('Apply to draft');
    await popup.shows(/1 conflict.*My draft: blocked.*This edit: allowed/);
    await popup.click('This edit', 'label');
    await popup.click('Merge as chosen');
    await popup.shows('In the draft');
    await it.extension.closePopup();
    await view.page.bringToFront();
    await view.shows('Allow: /private/a$', '.cm-content');
  });

  test('each tool makes an ordinary edit, which one Undo takes back', async () => {
    const live = 'User-agent: *\nDisallow: /cart\nDisallow: /cart/x\n';
    const view = await editorOn(it.extension, it.server.site(live));
    await openTool(view, 'AI policy');
    await view.click('Block AI training');
    await view.shows(
      /No other bot’s rules, Crawl-delay or signals change.*Nothing would change for Googlebot. The whole site would be blocked for all \d+ AI training bots/,
    );
    expect(await capture(view, 'Copy a paragraph')).toMatch(/GPTBot.*Bytespider.* may ignore it/);
    await view.click('Undo');
    await view.shows('No edits');

    await openTool(view, 'Rules from examples');
    await view.fill('.examples label:first-child textarea', 'URL\n/a?size=1\n/b?size=2');
    await view.fill('.examples label:last-child textarea', '/a?size=1');
    await view.click('Write the rules');
    await view.shows('“/a?size=1” cannot be both');
    await view.fill('.examples label:last-child textarea', '/a?pagesize=1');
    await view.click('Write the rules');
    await view.shows('blocked or kept as you asked');

    await openTool(view, 'Tidy');
    await view.shows(/Disallow: \/cart\/x Line 2 covers it/);
    await view.click('Remove it');
    await view.shows('Removed 1 rule');
    expect(await capture(view, 'Download')).toBe(
      'User-agent: *\nDisallow: /cart\nDisallow: /*?size=\nDisallow: /*&size=\n',
    );
  });

  test('neither an error nor a web page passes for the site’s file', async () => {
    const site = it.server.site(status(503));
    const view = await it.extension.workbench(site, '#draft');
    const offersTools = () =>
      view.run(({ document }) =>
        [...document.querySelectorAll('button:enabled')].some(({ innerText }) => innerText.trim() === 'Tools'),
      );
    expect(await view.shows(/could not be read \(HTTP 503\).*nothing to compare/, 'main')).not.toMatch(
      /Checking|issue/,
    );
    expect(await offersTools()).toBe(false);
    it.server.serve(site, '/robots.txt', html());
    await view.click('Refresh');
    await view.shows('This is a web page');
    expect(await offersTools()).toBe(false);
    await view.click('Start an empty file');
    await openTool(view, 'AI policy');
    await view.click('Block AI training');
    await view.shows('Written');
    expect(await capture(view, 'Download')).toMatch(/^# AI policy.*\nUser-agent: [^<]+$/);
  });

  test('a CDN’s lines are locked and left out, and a ticket waits for its deploy', async () => {
    const cdn = cloudflare('GPTBot');
    const own = 'User-agent: *\nDisallow: /new';
    const site = it.server.site(`${cdn}User-agent: *\nDisallow: /old\n`);
    const view = await editorOn(it.extension, site);
    await typeAtTop(view, 'x');
    await view.shows(/Those lines are locked/);
    await view.shows('No edits');
    await view.page.keyboard.down('Control');
    await view.page.keyboard.press('a');
    await view.page.keyboard.up('Control');
    await view.page.keyboard.type(own);
    expect(await capture(view, 'Copy ticket')).toContain('-Disallow: /old\n+Disallow: /new\n');
    await view.shows('Waiting for deploy');
    expect(await capture(view, 'Download')).toBe(own);
    it.server.serve(site, '/robots.txt', `${cdn}# Deployed\n${own}`);
    await view.click('Refresh');
    await view.shows('Shipped: seen live');
  });

  test('fields and bot tokens are completed', async () => {
    const view = await editorOn(it.extension, it.server.site(RULES));
    await typeAtTop(view, '\nDis');
    await view.shows('Disallow:', '.cm-tooltip-autocomplete');
    await view.page.keyboard.type('allow: /a\nUser-agent: Goo');
    await view.shows(/^Googlebot ?Google · Search/, '.cm-tooltip-autocomplete');
  });

  test('two tabs share one draft, and neither loses the other’s edit', async () => {
    const site = it.server.site(RULES);
    const first = await editorOn(it.extension, site);
    const second = await editorOn(it.extension, site);
    await typeAtTop(first, '\n# one');
    await second.page.bringToFront();
    await second.shows('# one', '.cm-content');
    await typeAtTop(second, '\n# two');
    await first.page.bringToFront();
    await first.shows('# two # one', '.cm-content');
    await first.click('More actions');
    await first.click('Back to the live file');
    await first.click('Delete it');
    await expect
      .poll(() => it.extension.inStore('user-data', 'drafts', (records, key) => records.count(key), site))
      .toBe(0);
  });

  test('an edit from the popup, marked URLs and failing key URLs all land in the draft', async () => {
    const site = it.server.site(`${RULES}Disallow: admin`);
    const popup = await it.extension.popup(await it.extension.open(`${site}/private/a`));
    await popup.click('Why');
    await popup.click('Apply to draft');
    await popup.shows('In the draft');
    await popup.click('Issues');
    await popup.shows(/Disallow: \/admin.*This changes no URL/);
    await popup.click('Apply to draft');
    await popup.shows('In the draft');
    await it.extension.closePopup();

    const view = await it.extension.workbench(site);
    await it.choose(view, 'URL,Clicks\n/hats?size=1,3\n/shoes?size=2,2\n/private/best,90');
    await view.fill('[aria-label="Filter by text in the URL"]', 'size');
    await view.shows('Mark these 2');
    await view.click('to block');
    await view.click('Write rules for 2 to block');
    await view.click('Write the rules');
    await view.shows(/would block 2 URLs with 5 clicks/);
    await openTool(view, 'AI policy');
    await view.click('Block AI training');
    await view.shows(/would block the whole site: \d URLs for /);
    await view.click('Undo');
    await openTool(view, 'Rules from examples');
    await view.click('Add key URLs');
    await view.click('Add your list’s top');
    await view.shows('Key URLs by robots.txt: 3 with an issue, 1 OK');
    await view.click('Write rules to fix them');
    await view.shows(/Write the rules/);
    await expect.poll(() => view.run(({ document }) => document.querySelector('.examples textarea').value)).toBe('');
    await view.click('Write the rules');
    await view.shows('Key URLs by robots.txt: no issues');
    expect(await capture(view, 'Download')).toMatch(/Allow: \/private\/a\$.*Disallow: \/admin$/s);
  });
});
