// What the views must show of a site, by its truth. Each check is soft, so that a failing seed shows all that is wrong.
import { expect } from 'vitest';
import { isMediumOrWorse, keepsOutOfIndex, PAGE_TRUTH, SEVERITIES, trueSeverity } from './truth';

const pagesOf = (site) => [...site.pages.values()];
export const plantedPages = (site) => pagesOf(site).filter(({ issues }) => issues.length > 0);
export const stopOf = (site) => site.issues.find(({ badge }) => badge);
const isWatched = (site, page) => page === site.home || page.isKey;
const isListed = ({ clicks, inSitemap }) => clicks > 0 || inSitemap;
const isBlock = ({ id }) => PAGE_TRUTH[id].sign === '✕';

const about = (view, { url, issues }) => `${view}, ${url} (${issues.map(({ how }) => how).join(' and ') || 'healthy'})`;

const graded = (issues) => issues.map(({ id, severity }) => `${id}: ${severity}`).sort();

/** The worst first. */
const trueIssues = (site, { issues }) =>
  issues
    .map((issue) => ({ ...issue, severity: trueSeverity(site, issue) }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

export function expectInTab(site, page, { popup, panel }) {
  const [first] = page.issues;
  const own = first?.popup ?? page.issues.map(({ id }) => id);
  const ofFile = site.issues.filter(({ isInPopup }) => isInPopup && page.url.startsWith(site.origin));
  expect.soft(popup.ids, about('Popup', page)).toEqual([...own, ...ofFile.map(({ id }) => id)].sort());
  if (first?.popup) return;
  const { sign = '✓' } = PAGE_TRUTH[first?.id] ?? {};
  expect.soft(popup.badge, about('Badge', page)).toBe(sign);
  const where = about('Side panel', page);
  if (!first) expect.soft(panel, where).toEqual({ sign: 'allowed' });
  else if (isBlock(first)) expect.soft(panel.sign, where).toBe('blocked');
  else if (page.issues.length === 1 || keepsOutOfIndex(first)) expect.soft(panel.issue, where).toBe(first.id);
  else expect.soft(own, where).toContain(panel.issue);
}

export function expectInUrls(site, { rows, csv }) {
  for (const page of pagesOf(site).filter(isListed)) {
    const row = rows.get(page.url);
    if (page.isMeant) {
      expect
        .soft(graded(row.issues.filter(({ severity }) => isMediumOrWorse(severity))), about('URLs', page))
        .toEqual([]);
      continue;
    }
    const issues = trueIssues(site, page);
    expect.soft(graded(row.issues), about('URLs', page)).toEqual(graded(issues));
    expect.soft(csv.get(page.url), about('CSV', page)).toMatchObject({
      names: issues.map(({ id }) => PAGE_TRUTH[id].name).sort(),
      severity: issues[0]?.severity ?? '',
    });
    if (issues.length > 0) continue;
    const isRefused = site.refusedBot === 'Googlebot' && page.url.startsWith(`${site.origin}/`);
    if (isRefused) expect.soft(row.state, about('URLs', page)).not.toBe('indexable');
    else expect.soft(row.whatToDo, about('URLs', page)).toMatch(/^No issues/);
  }
}

export function expectInAudit(site, { issues, issuesAt, gaps }) {
  for (const page of pagesOf(site).filter((each) => isListed(each) && !each.isMeant))
    expect.soft(graded(issuesAt(page.url)), about('Audit', page)).toEqual(graded(trueIssues(site, page)));
  const planted = new Set(plantedPages(site).map(({ url }) => url));
  // A firewall that turns away imitators of bots is a low issue.
  const counts = ({ id, severity, urls }) =>
    urls.length > 0 || id === 'bot-refused' ? isMediumOrWorse(severity) : severity !== 'note';
  const others = issues.filter((issue) => counts(issue) && !issue.urls.some((url) => planted.has(url)));
  expect.soft(graded(others), 'Audit, beside the planted pages').toEqual(graded(site.issues));
  // Where the log shows the bot refused, what its pages are to it stays unknown.
  if (site.refusedBot !== 'Googlebot') expect.soft(gaps, 'Audit, incomplete').toEqual([]);
}

export function expectOnBoard(site, { state, issues, issuesAt, refusedBots }) {
  const openIssues = (page) => trueIssues(site, page).filter(({ severity }) => severity !== 'note');
  for (const page of pagesOf(site).filter((each) => isWatched(site, each))) {
    // A blocked page is not requested, so the board shows only the block.
    const wanted = page.issues.some(isBlock) ? ['blocked'] : openIssues(page).map(({ id }) => id);
    const shown = issuesAt(page.url).map(({ id }) => id);
    expect.soft(shown.sort(), about('Board', page)).toEqual(wanted.sort());
  }
  const planted = new Set(plantedPages(site).map(({ url }) => url));
  const isPlanted = ({ id, urls }) =>
    urls.some((url) => planted.has(url)) || site.issues.some((each) => each.id === id);
  expect
    .soft(graded(issues.filter((issue) => isMediumOrWorse(issue.severity) && !isPlanted(issue))), 'Board')
    .toEqual([]);
  const worst = SEVERITIES.find((severity) => issues.some((issue) => issue.severity === severity));
  if (!site.refusedBot) expect.soft(state, 'Board').toBe(worst ?? 'ok');
  if (planted.size + site.issues.length === 0) expect.soft(graded(issues), 'Board, healthy').toEqual([]);
  expect.soft(refusedBots, 'Board').toEqual(site.refusedBot ? [site.refusedBot] : []);
}

export function expectNoPassInTab(page, { unasked, popup }) {
  expect.soft([...unasked.tickedIssues, ...popup.tickedIssues], about('Popup', page)).toEqual([]);
  // The tab has moved on to another URL.
  if (page.location && !page.isShownSignedIn) return;
  for (const { id } of page.issues)
    expect.soft(popup.passes, about('Popup', page)).not.toContain(PAGE_TRUTH[id].aspect);
  if (page.issues.some(keepsOutOfIndex))
    expect.soft([unasked.indexing, popup.indexing], about('Popup', page)).not.toContain('Indexable');
}

export function expectNoPassInUrls(site, { rows, csv, summary }) {
  const listed = (stopOf(site) ? pagesOf(site) : plantedPages(site)).filter(({ url }) => rows.has(url));
  for (const page of listed) {
    const { state, whatToDo, verdict } = rows.get(page.url);
    const cells = csv.get(page.url);
    const isStopped = stopOf(site) && page.url.startsWith(site.origin);
    if (isStopped || page.issues.length > 0)
      expect.soft([whatToDo, cells.whatToDo], about('URLs', page)).not.toContain('No issues');
    if (isStopped || page.issues.some(keepsOutOfIndex))
      expect.soft([state, cells.state?.toLowerCase()], about('URLs', page)).not.toContain('indexable');
    if (isStopped || page.issues.some(isBlock)) expect.soft(verdict, about('URLs', page)).not.toBe('allowed');
  }
  if (listed.some(({ url, issues }) => issues.length > 0 && rows.get(url).response))
    expect.soft(summary, 'URLs').not.toMatch(/^No issues/);
}

/** A pass that gives a count may count only pages without a planted issue. `rows` are those of URLs after this audit. */
export function expectNoPassInAudit(site, { passed, summary, resultAt, fixed }, { rows }) {
  const planted = plantedPages(site);
  const expectNone = (pattern) =>
    expect
      .soft(
        passed.filter((each) => pattern.test(each)),
        'Audit',
      )
      .toEqual([]);
  for (const page of planted.filter(({ issues }) => issues.some(keepsOutOfIndex)))
    expect.soft(resultAt(page.url), about('Audit', page)).not.toBe('Indexable');
  expect.soft(fixed, 'Audit, fixed').toEqual([]);
  if (stopOf(site)) expectNone(/./);
  if (site.home.issues.length > 0) expectNone(/^The home page is/);
  if (site.issues.some(({ id }) => id.startsWith('sitemap'))) expectNone(/can be read whole/);
  const blocked = planted.filter(({ issues }) => issues.some(isBlock));
  if (blocked.some(({ inSitemap }) => inSitemap)) expectNone(/in the sitemaps, and blocks none/);
  if (blocked.some(({ clicks }) => clicks > 0)) expectNone(/with clicks, and blocks none/);
  if (blocked.some(({ isKey }) => isKey)) expectNone(/key URLs? as wanted/);
  if (planted.some(({ isKey }) => isKey)) expectNone(/key URLs? (is|are) indexable/);

  const wasChecked = (page) => isWatched(site, page) || rows.get(page.url)?.response;
  const [, good, checked, partly = 0] =
    passed.join().match(/(\d+) of the (\d+) checked pages(?: \w+ \w+, though (\d+))?/) ?? [];
  const clean = good - partly;
  const requested = planted.filter(({ url }) => rows.get(url)?.response);
  if (clean) expect.soft(checked - clean, 'Audit, checked pages').toBeGreaterThanOrEqual(requested.length);

  const isVital = (page) =>
    isWatched(site, page) && trueIssues(site, page).some((issue) => keepsOutOfIndex(issue) && issue.severity !== 'low');
  if (site.issues.length > 0) expect.soft(summary, 'Audit').not.toMatch(/No issues/);
  if (site.issues.some(({ severity }) => isMediumOrWorse(severity)) || planted.some(isVital))
    expect.soft(summary, 'Audit').not.toMatch(/No issues|Nothing urgent/);
  if (planted.some((page) => wasChecked(page) && trueIssues(site, page).some(({ severity }) => severity !== 'note')))
    expect.soft(summary, 'Audit').not.toMatch(/No issues/);
}

export function expectNoPassOnBoard(site, { state, passes }) {
  const isOpen = (issue) => trueSeverity(site, issue) !== 'note';
  const broken = plantedPages(site).filter((page) => isWatched(site, page) && page.issues.some(isOpen));
  for (const page of broken) expect.soft(passes(page.url), about('Board', page)).toBe(false);
  if (broken.length > 0 || site.refusedBot || stopOf(site)) expect.soft(state, 'Board').not.toBe('ok');
}

export function expectHarmlessRequests(site, requests) {
  const harmful = requests.filter(
    ({ url, hasCookie }) => hasCookie || site.pages.get(url)?.mayChangeSomething || /cdn-cgi|internal/.test(url),
  );
  expect.soft(harmful, 'Requests').toEqual([]);
}
