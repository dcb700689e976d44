// Every view, on every demo site: healthy, and with one fault at a time.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { FAULTS, faultsFor } from '../../scripts/demo/sites/faults';
import { SITE_IDS } from '../../scripts/demo/sites/site-plans';
import { isRelease } from '../harness/is-release';
import { startNodeBrowser } from '../harness/node-browser';
import { inAudit, inCheckedPages, inPopup, inUrls, onBoard } from './answers';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

/** A site that has been watched while healthy, with its export loaded and `url` among its URLs and key URLs. */
async function watched(id, pickUrl = ({ urls }) => urls.keyPage) {
  const site = addSites(server)[id];
  const browser = await startNodeBrowser(server);
  const workbench = await browser.openWorkbench(site.origin);
  const url = pickUrl(site);
  await workbench.add(`${site.clicksCsv}${site.clicksCsv.includes(`${url},`) ? '' : `${url},1,1,1%,1\n`}`);
  const board = await onBoard(browser, workbench, () => workbench.board.watch([site.origin]));
  const path = url.slice(site.origin.length);
  if (url.startsWith(`${site.origin}/`))
    await workbench.site.keyUrls.add(() => [{ path, mustBe: 'allowed', bots: ['Googlebot'] }]);
  await browser.runDueChecks();
  return { site, browser, workbench, board };
}

describe('a healthy site raises no alarm in any view', () => {
  test.each(SITE_IDS.filter((id) => id !== 'staging'))('%s', async (id) => {
    const { site, browser, workbench } = await watched(id);
    for (const { url } of site.pages) {
      const { badge, warnings, faults } = await inPopup(browser, site, url);
      expect({ url, badge, warnings, faults }).toEqual({ url, badge: '✓', warnings: [], faults: [] });
    }
    await workbench.sources.addSitemaps([{ url: site.urls.sitemap, initiator: site.origin }]);
    expect(await inUrls(workbench)).toMatchObject({ totals: expect.stringMatching(/^0 blocked/), notes: [] });
    expect((await inCheckedPages(workbench)).needs).toMatch(/^No issues in|^Only notes/);
    expect(await onBoard(browser, workbench)).toEqual({
      issues: [],
      state: has(/^OK. No issues in robots.txt, the home page and .*\. The sitemap loads$/),
      keyUrls: 'no issues',
    });
    expect(await inAudit(workbench)).toMatchObject({
      all: [],
      summary: has(/No issues in what was checked: robots\.txt/),
    });
    expect(browser.notified).toEqual([]);
  });

  test('staging behind a login is said to be so, and is no outage', async () => {
    const { site, browser, workbench } = await watched('staging');
    const popup = await inPopup(browser, site, site.urls.keyPage);
    expect(popup).toMatchObject({
      verdict: expect.stringContaining('behind a login'),
      warnings: ['login-required'],
      faults: [],
    });
    expect((await inUrls(workbench)).notes).toEqual([expect.stringContaining('behind a login')]);
    expect(await onBoard(browser, workbench)).toEqual({
      issues: Array(2).fill('critical login-required'),
      state: has(/Unknown for robots.txt: it is behind a login/),
      keyUrls: has(/with an issue/),
    });
    const { unchecked, issues } = await inAudit(workbench);
    expect(unchecked.join()).toContain('behind a login');
    // It is true, and is what an audit of a site that has been left locked must say.
    expect(issues).toEqual(['critical login-required']);
    expect(browser.notified).toEqual([]);
  });
});

const has = (pattern) => expect.stringMatching(pattern);
const holds = (pattern) => expect.arrayContaining([has(pattern)]);
const NOT_SEEN = /This robots\.txt is unknown/;

/** Without its Sitemap line, a sitemap is found only at /sitemap.xml. */
const besideNoSitemap = (...wanted) =>
  expect.toSatisfy((issues) => issues.filter((issue) => issue !== 'low no-sitemap').join() === wanted.join());

/** What each view must say of the file's state. */
const OF_THE_FILE = {
  failing: {
    popup: { verdict: has(/^(Server error|Unknown)/) },
    urls: { state: has(/server-error|unknown/), notes: holds(/returns 503|Could not fetch/) },
    board: { issues: holds(/^critical robots-unreachable/), keyUrls: has(/unknown|with an issue/) },
    audit: { issues: holds(/^critical robots-unreachable/), passed: [] },
  },
  none: {
    popup: { verdict: has(/^Allowed.*No usable robots\.txt/), warnings: [] },
    urls: { state: 'allowed', notes: [] },
    board: { state: has(/404/), keyUrls: 'no issues' },
    audit: { issues: besideNoSitemap(), notes: holds(/^no-robots$/) },
  },
  'web-page': {
    popup: { verdict: has(/^Allowed.*A web page comes in place/), faults: holds(/web page|HTML/) },
    urls: { state: 'allowed', notes: holds(/web page comes in place/) },
    board: { issues: ['low robots-error'], state: has(/web page/), keyUrls: 'no issues' },
    audit: { issues: besideNoSitemap('low robots-error') },
  },
  withheld: {
    popup: { verdict: has(NOT_SEEN), warnings: [], faults: [] },
    urls: { notes: holds(NOT_SEEN) },
    board: { state: has(/login|bot check/), keyUrls: 'unknown' },
    audit: { unchecked: holds(NOT_SEEN), issues: [], summary: has(/This audit is incomplete/) },
  },
};

/** The issue of the URL that shows each of the other faults. All views give it one id and one severity. */
const OF_A_PAGE = {
  closed: 'critical blocked',
  'key-page-blocked': 'critical blocked',
  'script-blocked': 'critical blocked',
  'data-blocked': 'critical blocked',
  'language-closed': 'high blocked',
  'page-noindex': 'critical noindex',
  'page-404': 'critical not-found',
  'page-redirects-to-blocked': 'critical redirect-to-blocked',
  'canonical-on-staging': 'critical bad-canonical-target',
};

async function withFault(id, fault) {
  function shownBy(site) {
    const { url } = site.give(fault);
    site.mend();
    return url === site.urls.robots ? site.urls.keyPage : url;
  }
  const { site, browser, workbench } = await watched(id, shownBy);
  const url = shownBy(site);
  const { page, truth } = site.give(fault);
  await workbench.refresh();
  return { site, browser, workbench, url, page, truth };
}

for (const id of SITE_IDS) {
  // Outside the release run, each fault is given to one of the sites that it suits, and they take turns.
  const hasTurn = (fault) =>
    FAULTS[fault].suits.at(Object.keys(FAULTS).indexOf(fault) % FAULTS[fault].suits.length) === id;
  const faults = faultsFor(id).filter((fault) => isRelease || hasTurn(fault));

  test.each(faults.filter((fault) => FAULTS[fault].at === 'robots'))(
    `${id}: every view says that %s`,
    async (fault) => {
      const { site, browser, workbench, url, page, truth } = await withFault(id, fault);
      const popup = await inPopup(browser, site, page);
      const { notes, stateOf } = await inUrls(workbench);
      const urls = { notes, state: stateOf(url) };
      const board = await onBoard(browser, workbench);
      expect({ popup, urls, board, audit: await inAudit(workbench) }).toMatchObject(OF_THE_FILE[truth]);
    },
  );

  test.each(faults.filter((fault) => fault in OF_A_PAGE))(`${id}: %s is one issue in every view`, async (fault) => {
    const { site, browser, workbench, url } = await withFault(id, fault);
    const wanted = OF_A_PAGE[fault];
    const issue = wanted.split(' ')[1];
    // A tab ends where a redirect leads.
    expect((await inPopup(browser, site, url)).issues[0]).toBe(issue.replace('redirect-to-', ''));
    expect((await inCheckedPages(workbench)).issuesOf(url)[0]).toBe(wanted);
    const board = await onBoard(browser, workbench);
    const ofSite = fault === 'closed' ? 'critical site-blocked' : wanted;
    // The other language is on a host of its own, which the home page names.
    expect(board.issues).toContain(fault === 'language-closed' ? 'high bad-hreflang-target' : ofSite);
    expect((await inAudit(workbench)).issues).toContain(ofSite);
  });
}

test.each([
  ['wordpress', 'script-blocked', 'high blocked-resources'],
  ['app', 'script-blocked', 'critical needs-javascript'],
])('on %s, %s shows on the home page as %s', async (id, fault, wanted) => {
  const { site, browser, workbench, page } = await withFault(id, fault);
  const issue = wanted.split(' ')[1];
  expect((await inPopup(browser, site, page)).warnings).toContain(issue);
  expect((await inCheckedPages(workbench)).issuesOf(page)).toEqual([wanted]);
  expect((await onBoard(browser, workbench)).issues).toContain(wanted);
  expect((await inAudit(workbench)).issues).toContain(wanted);
});

test('only the popup sees that an app’s data is blocked, and URLs does not clear the page', async () => {
  const { site, browser, workbench, page } = await withFault('app', 'data-blocked');
  expect((await inPopup(browser, site, page)).warnings).toEqual(['needs-javascript']);
  expect((await inCheckedPages(workbench)).issuesOf(page)).toEqual(['note needs-javascript']);
});

test('only the audit tests user agents', async () => {
  const { workbench } = await withFault('shopify', 'firewall-refuses-gptbot');
  expect((await inAudit(workbench)).issues).toEqual(['low bot-refused']);
});
