import { expect, test } from 'vitest';
import { capture, inEachBrowser, RULES } from './setup';

inEachBrowser((it) => {
  test('pasted sites are compared, and a watched site’s change is in its report', async () => {
    const site = it.server.site(RULES);
    const other = it.server.site('');
    const view = await it.extension.workbench(site, '#sites');
    await view.fill('[aria-label="Sites to compare"]', `${site}\n${other}`);
    await view.click('Compare these sites');
    await view.shows(/rules of 2 of 2 sites.*Blocked by robots.txt: GPTBot on 1 site/);
    expect(await capture(view, 'Export CSV of all')).toMatch(/Allowed,Allowed,Blocked/);

    await view.fill('[aria-label="Sites to watch"]', `Client\tSite\nAcme\t${site}`);
    await view.click('Watch these sites');
    await view.shows('No issues');
    it.server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /');
    await view.click('Check all now');
    await view.click('Report', 'button');
    await view.shows(/for Acme.*Site blocked by robots\.txt/);
    expect(await capture(view, 'Export HTML')).toContain('Site blocked by robots.txt');
  });
});
