import { expect, test } from 'vitest';
import { html, redirect, text } from '../../scripts/demo/server';
import { capture, inFirstBrowser, PASS_THROUGH_WORKER, RULES, startServiceWorker } from './setup';

const CONTENT = `<p>${'word '.repeat(99)}</p><a href="/a">link</a>`;
/** Its address differs from one load to the next. */
const APP = html(
  '',
  `<h1>Rooms</h1><div></div><script>
  fetch('/private/data?' + Math.random()).then((answer) => answer.text()).then((html) => { document.querySelector('div').innerHTML = html });
  </script>`,
);

inFirstBrowser((it) => {
  test('the side panel follows the active tab, and hands over the pages that it has seen', async () => {
    const site = it.server.site({ '/robots.txt': RULES, '/hidden': html('<meta name="robots" content="noindex">') });
    const first = await it.extension.open(`${site}/private/a`);
    const panel = await it.extension.sidePanel(first);
    await panel.shows('Blocked', 'h1');
    await panel.click('Why');
    const second = await it.extension.open(`${site}/hidden`);
    await panel.shows('Noindex', 'h1');
    await second.goto(`${site}/`);
    await panel.shows('Allowed for Googlebot');
    await first.page.bringToFront();
    await panel.shows('Blocked', 'h1');
    expect([await panel.text('[aria-selected=true]'), it.server.hits(site, '/')]).toEqual(['Why', 1]);
    expect(await capture(panel, 'Copy list')).toMatch(/private\/a\tBlocked.*\n.*hidden\tNoindex.*\n.*\/\tAllowed/);
    await panel.click('More for the list');
    await panel.click('Send to URLs');
    const inWorkbench = () =>
      it.extension.api(
        ({ extension }) =>
          extension.getViews().find(({ location }) => location.search.includes('sent='))?.document.body.innerText,
      );
    await expect.poll(inWorkbench).toMatch(/\/private\/a\s+Blocked.*\/hidden\s+Allowed/s);
    await panel.close();
  });

  const rulesInTabs = () =>
    it.extension.api(async ({ declarativeNetRequest }) =>
      (await declarativeNetRequest.getSessionRules()).filter(({ condition }) => condition.tabIds),
    );
  const inTab = (tabId, expression) =>
    it.extension.api(
      async ({ scripting }, id, wanted) => {
        const func = (what) =>
          what === 'bar' ? getComputedStyle(document.documentElement, '::after').content : document.body.innerText;
        const [frame] = await scripting.executeScript({ target: { tabId: id }, func, args: [wanted] }).catch(() => []);
        return frame?.result ?? '';
      },
      tabId,
      expression,
    );
  const act = (tabId, action) =>
    it.extension.api(
      async ({ scripting }, id, name) => {
        function func(what) {
          if (what === 'link') location.assign('/next');
          if (what === 'route') history.pushState(null, '', '/next');
          if (what === 'back') history.back();
        }
        await scripting.executeScript({ target: { tabId: id }, func, args: [name] });
      },
      tabId,
      action,
    );
  async function preview(tab, told) {
    const popup = await it.extension.popup(tab);
    if (told) await popup.shows(told);
    await popup.click('Preview without blocked resources');
    await expect.poll(rulesInTabs).not.toEqual([]);
    return (await rulesInTabs())[0].condition.tabIds.find((id) => id >= 0);
  }
  const SLOWLY = { timeout: 15_000 };

  test('a preview says what is lost, touches no other tab, and ends when its tab moves on', async () => {
    const site = it.server.site({ '/robots.txt': RULES, '/private/data': CONTENT, '*': APP });
    const tab = await it.extension.open(`${site}/page`);
    await tab.page.waitForSelector('a');
    const id = await preview(tab, '1 word in the raw HTML, 101 rendered, and /private/data');
    await expect
      .poll(() => inTab(id, 'bar'), SLOWLY)
      .toMatch(/Preview without 1 resource.*first tab: 1 of 101 words and 0 of 1 link/);
    expect(it.server.hits(site, '/private/data')).toBe(1);
    await tab.goto(`${site}/page`);
    await tab.page.waitForSelector('a');

    await it.extension.stopWorker();
    await it.extension.api(({ tabs }, tabId, url) => tabs.update(tabId, { url }), id, `${site}/next`);
    await expect.poll(rulesInTabs).toEqual([]);
    expect(await inTab(id, 'bar')).not.toContain('Preview');
  });

  test.each([
    ['Back', 'link', 'Another page', 'Differs'],
    ['Back from an early click', 'link', 'Another page', 'Comparing'],
    ['a new address', 'route', undefined, 'Differs'],
  ])('a stripped page still has a bar after %s', async (_name, leave, next, stage) => {
    const strict = { 'content-security-policy': "style-src 'none'" };
    const site = it.server.site({
      '/robots.txt': RULES,
      '/private/a.js': text('document.body.append("Whole")', { 'content-type': 'text/javascript' }),
      '/page': html('', `${CONTENT}<script src="/private/a.js"></script>`, strict),
      '/next': html('', 'Another page'),
    });
    const id = await preview(await it.extension.open(`${site}/page`));
    await expect.poll(() => inTab(id, 'bar'), SLOWLY).toContain(stage);
    await act(id, leave);
    await expect.poll(rulesInTabs).toEqual([]);
    if (next) {
      await expect.poll(() => inTab(id, 'text')).toBe(next);
      await expect.poll(() => inTab(id, 'bar')).not.toMatch(/without/);
      await act(id, 'back');
      await expect.poll(() => inTab(id, 'text')).toContain('word');
    }
    // A browser may also load the page anew, and then it is whole.
    await expect.poll(async () => (await inTab(id, 'bar')) + (await inTab(id, 'text'))).toMatch(/without|Whole/);
  });

  test('a preview whose page redirects says that it has ended', async () => {
    const script = '<script src="/private/count.js"></script>';
    const site = it.server.site({
      '/robots.txt': RULES,
      '/hop': html('<meta http-equiv="refresh" content="0;url=/end">'),
    });
    const uncached = (head) => html(head, CONTENT, { 'cache-control': 'no-store' });
    const previewTab = () =>
      it.extension.api(
        async ({ tabs }, url) => (await tabs.query({})).find((tab) => tab.url === url)?.id,
        `${site}/end`,
      );
    for (const second of [redirect('/hop'), uncached('<script>location.replace("/end")</script>')]) {
      it.server.serve(site, '/page', uncached(script));
      const popup = await it.extension.popup(await it.extension.open(`${site}/page`));
      await popup.shows('Preview without blocked resources');
      it.server.serve(site, '/page', second);
      await popup.click('Preview without blocked resources');
      await expect.poll(previewTab, SLOWLY).toBeTypeOf('number');
      const id = await previewTab();
      await expect.poll(() => inTab(id, 'bar')).toContain('The preview has ended');
      expect(await rulesInTabs()).toEqual([]);
      await it.extension.api(({ tabs }, tabId) => tabs.remove(tabId), id);
    }
  });

  test('a preview gives its counts unless a service worker is there, and ends with its tab', async () => {
    const site = it.server.site({
      '/robots.txt': RULES,
      '/sw.js': PASS_THROUGH_WORKER,
      '/private/count.js': text('', { 'content-type': 'text/javascript' }),
      '/page': html('<script src="/private/count.js"></script>', CONTENT),
    });
    const tab = await it.extension.open(`${site}/page`);
    for (const told of [
      'Shows 100 of 100 words and 1 of 1 link. Look at the page',
      'What is lost is unknown: the site’s service worker',
    ]) {
      const id = await preview(tab);
      await expect.poll(() => inTab(id, 'bar'), SLOWLY).toContain(told);
      await it.extension.api(({ tabs }, tabId) => tabs.remove(tabId), id);
      await expect.poll(rulesInTabs).toEqual([]);
      await startServiceWorker(tab);
    }
  });
});
