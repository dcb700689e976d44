// What each view shows of a generated site, read from the real models.
import Papa from 'papaparse';
import { summaryOf } from '../../src/core/audit/audit-document';
import { describeNeeds } from '../../src/core/list/page-results';
import { badgeFor } from '../../src/core/page/badge';
import { UNATTENDED } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { startNodeBrowser } from '../harness/node-browser';
import { issuesInRows } from '../views/answers';
import { accessLog, clicksCsv, redirectMapCsv, serveSite } from './serve-site';

const HOUR = 3_600_000;

/** Serves the site, and opens it in a new profile with its key URLs, its log and its export of clicks. */
export async function openViews(site, server, { hasExport = true } = {}) {
  const requests = serveSite(site, server);
  // The sitemaps' sample goes by each URL's hash, so a port in the URLs would make each run of a seed another.
  const { port } = new URL(server.origin('localhost'));
  const browser = await startNodeBrowser({ sites: server.sites, origin: (host) => `https://${host}`, port });
  // It must be this profile's copy of the module.
  const { createSeenPages } = await import('../../src/state/page/seen-pages');
  const workbench = await browser.openWorkbench(site.origin);
  const { table, board, address } = workbench;
  const { audit, keyUrls } = workbench.site;
  const keyPaths = [...site.pages.values()].filter(({ isKey }) => isKey).map(({ url }) => new URL(url).pathname);
  await keyUrls.add(() => keyPaths.map((path) => ({ path, mustBe: 'allowed', bots: ['Googlebot'] })));
  if (hasExport) await workbench.add(clicksCsv(site));
  const map = redirectMapCsv(site);
  if (map) await workbench.add(map, 'redirects.csv');
  if (site.features.hasLog) await workbench.add(accessLog(site), 'access.log');

  /** The tab's own requests carry the user's cookie, and are not the product's. */
  async function visit(url) {
    const before = requests.length;
    const visited = await browser.visit(url, [], site.pages.get(url).rendered);
    requests.push(...requests.splice(before).filter(({ hasCookie }) => !hasCookie));
    return visited;
  }

  async function testAndScan(page) {
    await page.liveTest.start();
    await page.scans.resources.start();
    await page.translations.start();
    while (page.isBusy.value) await browser.until(() => !page.isBusy.value);
  }

  function readPopup(page) {
    const rows = page.rows.value;
    return {
      ids: issuesInRows(page)
        .map(({ id }) => id)
        .sort(),
      badge: badgeFor(page.verdict.value).text,
      indexing: plainText(rows.find(({ id }) => id === 'indexing').value ?? []),
      passes: page.check.value.passes.map(({ aspect }) => aspect),
      tickedIssues: rows.flatMap(({ mark, issues }) => (mark === 'pass' ? issues.filter((each) => !each.isAside) : [])),
    };
  }

  /** The popup before and after Test live URL and a scan of its resources, and the side panel's list after them. */
  async function inTab(url) {
    const visited = await visit(url);
    const popup = await browser.openPopup(visited);
    const unasked = readPopup(popup);
    await testAndScan(popup);
    const panel = await browser.openPopup(visited, { followsTabs: true });
    const { list } = createSeenPages(panel, {});
    await testAndScan(panel);
    const [{ headline, issue }] = list.value;
    return { url: visited.url, unasked, popup: readPopup(popup), panel: { sign: headline.sign, issue } };
  }

  async function showAllUrls() {
    await workbench.settled();
    table.setQuery({});
    await workbench.settled();
  }

  async function readRows() {
    const rows = [];
    do {
      table.turnTo(rows.length);
      await workbench.settled();
      rows.push(...(table.page.value?.rows ?? []));
    } while (rows.length < table.page.value?.total);
    return rows;
  }

  async function readCsv() {
    const text = await (await table.csvWriter()(UNATTENDED)).text();
    const { data, meta } = Papa.parse(text, { header: true, skipEmptyLines: true });
    const cellsOf = (row) => ({
      state: row['Page (Googlebot)'],
      names: row['Issues (Googlebot)']?.split(', ').filter(Boolean).sort(),
      severity: row.Severity?.toLowerCase(),
      whatToDo: row['What to do (Googlebot)'],
    });
    return new Map(data.map((row) => [row[meta.fields[0]], cellsOf(row)]));
  }

  async function inUrls() {
    await showAllUrls();
    const rows = await readRows();
    const pages = workbench.list.pageSummary.value;
    return {
      rows: new Map(rows.map(({ url, page, decisions }) => [url, { ...page, verdict: decisions[0].state }])),
      csv: rows.length > 0 ? await readCsv() : new Map(),
      summary: pages && describeNeeds(pages),
    };
  }

  async function checkPages(most = 500) {
    const roots = site.hosts[site.host].sitemaps.map((url) => ({ url, initiator: site.origin }));
    if (roots.length > 0) await workbench.sources.addSitemaps(roots);
    workbench.pageRun.setMost(most);
    await showAllUrls();
    await workbench.checkPages();
  }

  async function inAudit(mostPages = 500) {
    // A host that has refused us is left alone for a while.
    browser.pass(HOUR);
    audit.setMostPages(mostPages);
    await audit.run();
    if (audit.job.failures.value[0]) throw new Error(audit.job.failures.value[0].message);
    const { issues, noteIssues, passed, failed, unchecked, pages, progress, aiStance } = audit.report.value;
    const all = [...issues, ...noteIssues].map(({ issue, severity, urls = [] }) => ({ id: issue, severity, urls }));
    return {
      issues: all,
      issuesAt: (url) => all.filter(({ urls }) => urls.includes(url)),
      summary: summaryOf(audit.report.value).map(plainText).join(' '),
      passed: passed.map(plainText),
      gaps: failed.length > 0 ? unchecked.map(plainText) : [],
      resultAt: (url) => pages.find((page) => page.url === url)?.answer,
      fixed: progress?.fixed.map(({ id }) => id) ?? [],
      aiStance,
    };
  }

  /** After the first round of checks and another, since an outage counts only once it repeats. */
  async function onBoard() {
    address.go('sites');
    await board.watch([site.origin]);
    await browser.runDueChecks();
    browser.pass(25 * HOUR);
    await browser.runDueChecks();
    // Opening the view again reads the rows at once.
    address.go('urls');
    address.go('sites');
    await browser.until(() => !board.fullRows.pending.value);
    const [{ state, issues, refusals }] = board.fullRows.value;
    address.go('urls');
    const open = issues.issues.filter(({ spells }) => spells.at(-1).to === undefined);
    const isClear = (url) =>
      issues.targets.some(({ target, unknown, isSkipped }) => site.origin + target === url && !unknown && !isSkipped);
    return {
      state,
      issues: open,
      issuesAt: (url) => open.filter(({ urls }) => urls.includes(url)),
      passes: (url) => isClear(url) && !open.some(({ urls }) => urls.includes(url)),
      refusedBots: refusals?.bots ?? [],
    };
  }

  return {
    requests,
    notified: browser.notified,
    inTab,
    inUrls,
    inAudit,
    onBoard,
    checkPages,
    deletePages: workbench.pages.deleteAll,
  };
}
