import { expect, test } from 'vitest';
import { ADDRESS_LIST, hits, IMITATOR } from '../harness/logs';
import { afterLeaving, inFirstBrowser, RULES } from './setup';

inFirstBrowser((it) => {
  test('bots are verified on a click, the chart fills its card, and a reload keeps the bot and the days', async () => {
    const site = it.server.site(RULES);
    const log = Array.from({ length: 14 }, (_, at) => at + 1).map(
      (day) =>
        hits(40 + day, { day, path: `/shop/${day}?sort=1` }) +
        hits(50, { day, path: '/private/a', from: IMITATOR }) +
        hits(20, { day, bot: 'OAI-SearchBot', status: 403 }),
    );
    const view = await it.extension.workbench(site);
    // The page is answered here, so that no operator is contacted. test/state/logs.test.ts has real requests.
    await view.run((win, list) => {
      win.asked = [];
      win.fetch = async (_url, { credentials }) => win.asked.push(credentials) && new win.Response(list);
    }, ADDRESS_LIST);
    const asked = () => view.run((win) => [...new Set(win.asked)]);
    await view.click('Logs', 'nav a');
    await it.addData(view, log.join(''), 'access.log');
    await view.shows(/Bot refused by the server.*Googlebot 1,365 –/);
    expect(await asked()).toEqual([]);
    await view.click('Verify bots');
    await view.shows(/Verified hits.*Googlebot 665 700/);
    expect(await asked()).toEqual(['omit']);

    const chart = await view.run((win) => {
      const svg = win.document.querySelector('.hits-chart');
      const bars = svg.querySelector('path[fill]');
      return {
        scale: svg.getBoundingClientRect().width / svg.viewBox.baseVal.width,
        fill: win.getComputedStyle(bars).fill,
      };
    });
    expect(chart).toEqual({ scale: expect.closeTo(1, 1), fill: 'rgb(63, 162, 102)' });

    await view.click('OAI-SearchBot', 'table[aria-label=Bots] button');
    await view.click('1 to 14 Dec');
    await view.run((win) => {
      const from = win.document.querySelector('input[name=from]');
      from.value = '2026-12-14';
      from.dispatchEvent(new win.Event('change', { bubbles: true }));
    });
    const narrowed = /OAI-SearchBot: hits a day.*Googlebot 54 50/;
    await view.shows(narrowed);
    await afterLeaving(view);
    await view.shows(narrowed);
  });
});
