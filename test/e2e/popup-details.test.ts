import { expect, test } from 'vitest';
import { html } from '../../scripts/demo/server';
import { inFirstBrowser, openRows, popupOn, RULES } from './setup';

inFirstBrowser((it) => {
  test('a lint or a view that throws shows as an error, and the verdict stands', async () => {
    const { site, popup } = await popupOn(it, RULES, '/private/a');
    await popup.click('File');
    await popup.shows('No issues in robots.txt');
    await popup.run(({ Worker, Error: PopupError }) => {
      Worker.prototype.postMessage = ({ path }) => {
        throw new PopupError(`${path} broke`);
      };
    });
    it.server.serve(site, '/robots.txt', `${RULES}# changed`);
    await popup.click('Refresh');
    await popup.shows(/Blocked.*could not be checked: lint broke/);
    await popup.click('Why');
    await popup.shows(/Blocked.*Something went wrong: explain broke/);
    await popup.click('Page');
    await popup.shows('Sitemaps');
  });

  test('a | in the path gets one verdict in both browsers', async () => {
    const { tab } = await popupOn(it, 'User-agent: *\nDisallow: /*|', '/a|b');
    await expect.poll(tab.title).toMatch(/^Allowed.*May be blocked instead: line 2/s);
  });

  test('a bot is chosen by search, from all bots, or as an own token, and is remembered with the tab', async () => {
    const { tab, popup } = await popupOn(
      it,
      `${RULES}User-agent: NoisyBot\nDisallow: /\nLicense: https://example.com/l.xml`,
      '/',
    );
    await popup.click('All bots');
    await popup.shows(
      /Googlebot Allowed.*GPTBot Blocked.*Google-Extended Not opted out.*AI training 1 blocked.*Named only in this file 1 blocked.*Stated preferences.*License/,
    );
    await popup.click('GPTBot');
    await expect.poll(tab.title).toContain('Blocked for GPTBot');
    await popup.click('GPTBot', '.verdict .dropdown button');
    await popup.fill('[role=combobox]', 'MyBot');
    await popup.click('MyBot');
    await expect.poll(tab.title).toContain('Allowed for MyBot');
    await (await it.extension.popup(tab)).shows(/Allowed for MyBot.*Test user agents/);
  });

  test('a scan scrolls to its results, and the next tab opens at its top', async () => {
    const links = Array.from({ length: 20 }, (_, at) => `<a href="/private/${at}">a</a>`).join('');
    const { popup } = await popupOn(it, { '/robots.txt': RULES, '/': html('', links) }, '/');
    const scrolled = () => popup.run(({ document }) => document.querySelector('.panel').scrollTop);
    await openRows(popup, 'Resources');
    await popup.click('Check links');
    await expect.poll(scrolled).toBeGreaterThan(0);
    await popup.click('All bots');
    await popup.shows('Archives');
    expect(await scrolled()).toBe(0);
  });

  test('a file of 20,000 lines opens at the deciding line, with its issues marked', async () => {
    const rules = Array.from({ length: 20_000 }, (_, at) =>
      at === 15_001 ? 'Disallow: oops' : `Disallow: /p${at}/`,
    ).join('\n');
    const { popup } = await popupOn(it, `User-agent: *\n${rules}`, '/p15000/');
    await popup.click('File');
    await popup.shows(/15002 ▸ Disallow: \/p15000\/ 15003 ! Disallow: oops/);
    const seen = await popup.run(({ document }) => {
      const { left, top } = document.querySelector('.decides').getBoundingClientRect();
      return [
        document.elementFromPoint(left + 20, top + 10).closest('.decides') !== null,
        document.querySelectorAll('.line').length < 100,
      ];
    });
    expect(seen).toEqual([true, true]);
    await popup.shows(/line 15003 .* can never match.*Disallow: \/oops/);
  });
});
