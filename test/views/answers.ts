// What each view tells the user of a site, in its own words.
import { summaryOf } from '../../src/core/audit/audit-document';
import { issueTitle } from '../../src/core/audit/presentation';
import { botNamed } from '../../src/core/bots/lookup';
import { describeGate, headline, reasonFor } from '../../src/core/crawl/verdict-wording';
import { hostNotes } from '../../src/core/list/host-notes';
import { describeNeeds } from '../../src/core/list/page-results';
import { describeTotals } from '../../src/core/list/results';
import { badgeFor } from '../../src/core/page/badge';
import { plainText } from '../../src/core/text/sentence';
import { describeRow } from '../../src/core/watch/board';
import { describeKeyUrls, withPageChecks } from '../../src/core/watch/key-url-results';
import { counts } from '../../src/core/watch/site-issues';
import { SITE_STATE_LABELS } from '../../src/core/watch/status-lines';

/** The issues in a popup's rows, less those that are marked as intended. */
export const issuesInRows = (page) =>
  page.rows.value.flatMap(({ issues }) => issues).filter(({ isIntended }) => !isIntended);

export async function inPopup(browser, site, url) {
  const page = await browser.openPopup(
    await browser.visit(url, ...(site.urls.data ? [[site.urls.data], 'word '.repeat(640)] : [])),
  );
  const report = page.verdict.value;
  const { crawl, bot, snapshot } = report;
  return {
    badge: badgeFor(report).text,
    verdict: `${headline(crawl, bot)}. ${reasonFor(crawl, snapshot.outcome, bot)} ${describeGate(snapshot) ?? ''}`,
    issues: page.check.value.issues.map(({ id }) => id),
    warnings: issuesInRows(page).flatMap(({ id, mark }) => (mark === 'note' ? [] : id)),
    faults: page.sortedLintIssues.value.issues.map(({ message }) => message),
  };
}

export async function inUrls(workbench) {
  await workbench.settled();
  const { summaries, info, snapshots } = workbench.list.judged.value;
  const notes = hostNotes(info.hosts, snapshots, workbench.site.origin, botNamed('Googlebot'));
  const { rows } = workbench.table.page.value;
  return {
    totals: describeTotals(summaries[0], info.weight?.unit),
    notes,
    stateOf: (url) => rows.find((row) => row.url === url).decisions[0].state,
  };
}

/** After Check pages, on every URL that passes the filters. */
export async function inCheckedPages(workbench) {
  await workbench.checkPages();
  const { rows } = workbench.table.page.value;
  return {
    needs: describeNeeds(workbench.list.pageSummary.value),
    issuesOf: (url) => rows.find((row) => row.url === url).page.issues.map(({ severity, id }) => `${severity} ${id}`),
  };
}

/** After a round of checks, which `start` may begin otherwise than by Check all now. */
export async function onBoard(browser, workbench, start = () => workbench.board.check([workbench.site.origin])) {
  const { board, address } = workbench;
  address.go('sites');
  await browser.until(() => board.fullRows.value);
  await start();
  await browser.runDueChecks();
  // Opening the view again reads the rows at once.
  address.go('urls');
  address.go('sites');
  await browser.until(() => !board.fullRows.pending.value);
  const row = board.fullRows.value.find(({ origin }) => origin === workbench.site.origin);
  return {
    issues: row.issues.issues.filter(counts).map(({ severity, id }) => `${severity} ${id}`),
    state: `${SITE_STATE_LABELS[row.state]}. ${plainText(describeRow(row))}`.trim(),
    keyUrls: describeKeyUrls(withPageChecks(row.facts.keyUrls, row)),
  };
}

export async function inAudit({ site: { audit } }) {
  await audit.run();
  if (audit.job.failures.value[0]) throw new Error(audit.job.failures.value[0].message);
  const { issues, noteIssues, unchecked, passed } = audit.report.value;
  return {
    summary: summaryOf(audit.report.value).map(plainText).join(' '),
    issues: issues.map(({ severity, issue }) => `${severity} ${issue}`),
    all: issues.map((issue) => plainText(issueTitle(issue))),
    notes: noteIssues.map(({ issue }) => issue),
    passed: passed.map(plainText),
    unchecked: unchecked.map(plainText),
  };
}
