import { expect, test } from 'vitest';
import { status } from '../../scripts/demo/server';
import { cloudflare } from '../core/cloudflare';
import { capture, inFirstBrowser, RULES } from './setup';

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

inFirstBrowser((it) => {
  test('typing lists the flips, a fix takes one click, and the badge stays as it is', async () => {
    const site = it.server.site(RULES);
    const tab = await it.extension.open(`${site}/shop/a`);
    const view = await editorOn(it.extension, site);
    await typeAtTop(view, '\nDisallow: shop/');
    await view.shows(/Proved.*1 line added.*can never match/);
    await view.page.waitForSelector('.cm-lint-marker-warning');
    await view.click('Fix line 2');
    await view.shows(
      /would be blocked for Googlebot, Bingbot and \d+ other bots.*Line 2 would block URLs such as \/shop\/ /,
    );
    expect(await capture(view, 'Download')).toBe(RULES.replace('\n', '\nDisallow: /shop/\n'));
    expect(await tab.badge()).toBe('✓');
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

  test('an edit and a fix from the popup land in the draft', async () => {
    const site = it.server.site(`${RULES}Disallow: admin`);
    const popup = await it.extension.popup(await it.extension.open(`${site}/private/a`));
    await popup.click('Why');
    await popup.click('Apply to draft');
    await popup.shows('In the draft');
    await popup.click('File');
    await popup.shows(/Disallow: \/admin.*This changes no URL/);
    await popup.click('Apply to draft');
    await popup.shows('In the draft');
    await it.extension.closePopup();

    const view = await editorOn(it.extension, site);
    expect(await capture(view, 'Download')).toMatch(/Allow: \/private\/a\$.*Disallow: \/admin$/s);
  });
});
