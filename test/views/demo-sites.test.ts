// Every view, on every demo site: healthy, and with one fault at a time.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../scripts/demo/server';
import { addSites } from '../../scripts/demo/sites/add-sites';
import { faultsFor } from '../../scripts/demo/sites/faults';
import { SITE_IDS } from '../../scripts/demo/sites/site-plans';
import { describeIndexing, indexingAnswer } from '../../src/core/page/indexing-answer';
import { plainText } from '../../src/core/text/sentence';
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
      const { badge, alerts, faults } = await inPopup(browser, site, url);
      expect({ url, badge, alerts, faults }).toEqual({ url, badge: '✓', alerts: [], faults: [] });
    }
    await workbench.sources.addSitemaps([{ url: site.urls.sitemap, initiator: site.origin }]);
    expect(await inUrls(workbench)).toMatchObject({ totals: expect.stringMatching(/^0 blocked/), notes: [] });
    expect((await inCheckedPages(workbench)).needs).toBe('0 to fix');
    expect(await onBoard(browser, workbench)).toEqual({ state: 'Fine.', keyUrls: 'none broken' });
    expect(await inAudit(workbench)).toMatchObject({
      all: [],
      summary: has(/We found nothing to fix in robots\.txt, the home page.*the sampled pages/),
    });
    expect(browser.notified).toEqual([]);
  });

  test('staging behind a login is said to be so, and is no outage', async () => {
    const { site, browser, workbench } = await watched('staging');
    const popup = await inPopup(browser, site, site.urls.keyPage);
    expect(popup).toMatchObject({ verdict: expect.stringContaining('behind a login'), alerts: [], faults: [] });
    expect((await inUrls(workbench)).notes).toEqual([expect.stringContaining('behind a login')]);
    expect(await onBoard(browser, workbench)).toEqual({
      state: expect.stringMatching(/^File not seen/),
      keyUrls: 'could not tell',
    });
    const { unchecked, alarms } = await inAudit(workbench);
    expect(unchecked.join()).toContain('behind a login');
    // It is true, and is what an audit of a site that has been left locked must say.
    expect(alarms).toEqual([expect.stringMatching(/home page needs a login.*401/)]);
    expect(browser.notified).toEqual([]);
  });
});

const has = (pattern) => expect.stringMatching(pattern);
const holds = (pattern) => expect.arrayContaining([has(pattern)]);
const NOT_SEEN = /We have not seen this robots\.txt/;

/** What each view must say, by what is true. A view that is absent does not look at that, and must raise no other alarm. */
const OF_THE_FILE = {
  failing: {
    popup: { verdict: has(/^(Server error|Could not tell)/) },
    urls: { state: has(/server-error|unknown/), notes: holds(/answers 503|Could not fetch/) },
    board: { state: has(/^Outage/), keyUrls: 'could not tell' },
    audit: {
      summary: has(/answers 503|could not read robots\.txt/),
      alarms: holds(/^critical: robots\.txt fails/),
      passed: [],
    },
  },
  none: {
    popup: { verdict: has(/^Allowed.*No usable robots\.txt/) },
    urls: { state: 'allowed', notes: [] },
    board: { state: has(/404/), keyUrls: 'none broken' },
    audit: { all: holds(/has no robots\.txt/) },
  },
  'web-page': {
    popup: { verdict: has(/^Allowed.*A web page comes in place/), alerts: holds(/web page in place/) },
    urls: { state: 'allowed', notes: holds(/web page comes in place/) },
    board: { state: has(/web page/), keyUrls: 'none broken' },
    audit: { alarms: holds(/web page in place/) },
  },
  withheld: {
    popup: { verdict: has(NOT_SEEN), alerts: [], faults: [] },
    urls: { notes: holds(NOT_SEEN) },
    board: { state: has(/login|bot check/), keyUrls: 'could not tell' },
    audit: { unchecked: holds(NOT_SEEN), alarms: [], summary: has(/This audit is incomplete/) },
  },
};

const BLOCKED_PAGE = {
  popup: { verdict: has(/^Blocked/), badge: '✕' },
  urls: { state: 'blocked' },
  board: { state: has(/^Key URLs fail/) },
  audit: { alarms: [has(/^critical: .*(key URL|closed)/)] },
};

const pagesFail = (reason) => ({ state: has(new RegExp(`^Key pages fail.*${reason.source}`)) });

const BY_FAULT = {
  closed: BLOCKED_PAGE,
  'key-page-blocked': BLOCKED_PAGE,
  'script-blocked': {
    ...BLOCKED_PAGE,
    popup: { alerts: holds(/script or style is blocked/) },
    audit: { alarms: [has(/script or style of the home page is blocked/)] },
  },
  'data-blocked': {
    ...BLOCKED_PAGE,
    popup: { alerts: [has(/^Served 0 words, rendered 640.* blocked: \/api\/pages/)] },
  },
  'language-closed': {
    popup: { verdict: has(/^Blocked/) },
    urls: { state: 'blocked' },
    audit: { alarms: [has(/^high: The language version on de\..* is closed.*Also: 4 URLs with 7,490 clicks/)] },
  },
  'page-noindex': {
    popup: { badge: '!', headline: 'Noindex' },
    board: pagesFail(/is noindex$/),
    audit: { alarms: [has(/^critical: 1 key page tells.*Also: 1 of the sitemap’s/)] },
  },
  'page-404': {
    popup: { badge: '!', headline: 'HTTP 404' },
    board: pagesFail(/returns 404$/),
    audit: { alarms: [has(/^critical: 1 key page is gone.*404/)] },
  },
  'page-redirects-to-blocked': {
    popup: { verdict: has(/^Blocked/) },
    board: pagesFail(/to a blocked URL$/),
    audit: { alarms: [has(/^critical: 1 key page redirects to a blocked URL/)] },
  },
  'canonical-on-staging': {
    popup: {
      badge: '→',
      headline: 'Canonicalised',
      alerts: [has(/^The canonical’s host needs a login for robots.txt: staging/)],
    },
    board: pagesFail(/home page has its canonical on staging/),
    audit: { alarms: [has(/^critical: The home page asks for a staging site/)] },
  },
  'firewall-refuses-gptbot': { audit: { alarms: [], all: ['GPTBot may be turned away by a firewall'] } },
};

describe.each(SITE_IDS)('a fault of %s gets the same answer in the popup, URLs, the board and the audit', (id) => {
  test.each(faultsFor(id))('%s', async (fault) => {
    const shownBy = (site) => {
      const { url } = site.give(fault);
      site.mend();
      return url === site.urls.robots ? site.urls.keyPage : url;
    };
    const { site, browser, workbench } = await watched(id, shownBy);
    const url = shownBy(site);
    const { page, truth } = site.give(fault);
    await workbench.refresh();
    if (url === site.urls.otherLanguage) await workbench.list.hosts.refresh(false);
    const urls = await inUrls(workbench);
    const answers = {
      popup: await inPopup(browser, site, page),
      urls: { ...urls, state: urls.stateOf(url) },
      board: await onBoard(browser, workbench),
      audit: await inAudit(workbench),
    };
    const calm = {
      popup: { alerts: [] },
      urls: { state: 'allowed' },
      board: { state: 'Fine.' },
      audit: { alarms: [] },
    };
    const { page: _model, ...popup } = answers.popup;
    expect({ ...answers, popup }).toMatchObject({ ...calm, ...(OF_THE_FILE[truth] ?? BY_FAULT[fault]) });
  });
});

test.each([
  ['page-noindex', 'noindex', /^Cannot be indexed/],
  ['page-404', 'error', /^Cannot be indexed/],
  ['page-redirects-to-blocked', 'redirects-to-blocked', /^Blocked/],
  ['canonical-on-staging', 'canonical-elsewhere', /^Canonical points elsewhere/],
])('after Check pages, URLs gives the popup’s answer for %s', async (fault, verdict, headline) => {
  const { site, browser, workbench } = await watched('wordpress');
  const { url } = site.give(fault);
  const { needs, answerOf } = await inCheckedPages(workbench);
  const { page } = await inPopup(browser, site, url);
  await page.open.testLiveUrl();
  const report = page.verdict.value;
  const popup =
    report.crawl.state === 'blocked'
      ? { headline: 'Blocked', reason: [report.crawl.verdict.rule.text] }
      : describeIndexing(indexingAnswer(report), report);
  expect(popup.headline).toMatch(headline);
  expect(answerOf(url)).toMatchObject({ verdict, reason: expect.stringContaining(plainText(popup.reason)) });
  expect(needs).toMatch(/^1 to fix$|^0 to fix · 1 to look at$/);
});
