import { expect, test } from 'vitest';
import { ADDRESS_LIST, hits, IMITATOR } from '../harness/logs';
import { inEachBrowser, RULES } from './setup';

inEachBrowser((it) => {
  test('a log leads with its issues, and its bots are verified on a click', async () => {
    const site = it.server.site(RULES);
    const days = Array.from({ length: 14 }, (_, at) => at + 1);
    const log = days.map(
      (day) =>
        hits(40 + day, { day, path: `/shop/${day}?sort=1` }) +
        hits(day === 6 || day === 7 ? 30 : 0, { day, status: 503 }) +
        hits(50, { day, path: '/private/a', from: IMITATOR }) +
        hits(20, { day, bot: 'OAI-SearchBot', status: 403 }) +
        hits(3, { day, bot: 'YandexBot', status: 301 }),
    );
    const view = await it.extension.workbench(site, '#logs');
    // The page is answered here, so that no operator is contacted. test/state/logs.test.ts has real requests.
    await view.run((win, list) => {
      win.asked = [];
      win.fetch = async (_url, { credentials }) => win.asked.push(credentials) && new win.Response(list);
    }, ADDRESS_LIST);
    const asked = () => view.run((win) => [...new Set(win.asked)]);
    await it.addData(view, log.join(''), 'access.log');
    await view.shows(
      /OAI-SearchBot \(claimed\) was allowed by robots.txt, but was refused with 403.*Googlebot claimed 1,425 .* 700 /,
    );
    expect(await asked()).toEqual([]);
    await view.click('Verify bots');
    await view.shows(/Googlebot verified 725 700/);
    expect(await asked()).toEqual(['omit']);
    await view.run((win) => {
      const from = win.document.querySelector('input[name=from]');
      from.value = '2026-12-14';
      from.dispatchEvent(new win.Event('change', { bubbles: true }));
    });
    await view.shows(/All days.*Googlebot verified 54 50/);
    await view.click('Add data');
    await view.click('How it was read', 'summary');
    await view.shows(/\/shop\/1\?sort=1 200 2026-12-01 192.0.2.7 Mozilla/);
  });
});
