import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { behindLogin, html, startServer, status, text } from '../../scripts/demo/server';
import { LOG_HITS } from '../../src/core/list/weights';
import { plainText } from '../../src/core/text/sentence';
import { startNodeBrowser } from '../harness/node-browser';
import { inAudit, inUrls, issuesInRows, onBoard } from '../views/answers';

const RULES = 'User-agent: *\nDisallow: /private/\n';
const CLICKS = 'Page,Clicks\n/private/a,900\n/b,100\n';
const LOG = '192.0.2.1 - - [10/Oct/2026:13:55:36 +0000] "GET /private/hat-3 HTTP/1.1" 200 1 "-" "Googlebot"\n';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

async function open(routes = RULES, tab = 'urls') {
  const browser = await startNodeBrowser(server);
  const site = server.site(routes);
  return { browser, site, workbench: await browser.openWorkbench(site, tab) };
}

/** A route that answers once `release` is called. */
function held(body) {
  const { promise, resolve: release } = Promise.withResolvers();
  return { release, route: (...args) => promise.then(() => text(body)(...args)) };
}

test('a table that was turned past the end of a list that has since shrunk shows its last page', async () => {
  const { workbench } = await open();
  const { sources, table } = workbench;
  await workbench.add(CLICKS);
  await sources.addPasted(Array.from({ length: 200 }, (_, at) => `/p${at}`).join('\n'));
  await workbench.settled();
  table.turnTo(150);
  await workbench.settled();
  expect(table.page.value).toMatchObject({ start: 150, total: 202 });
  sources.remove(sources.active.value[1].id);
  await workbench.settled();
  expect(table.page.value).toMatchObject({ start: 0, total: 2, rows: { length: 2 } });
});

describe('a change reaches every view', () => {
  test('a draft that is deleted under Sites is gone from Draft, in this tab and in another', async () => {
    const { browser, site, workbench } = await open();
    const drafts = [workbench, await browser.openWorkbench(site)].map((each) => each.site.draft);
    await browser.until(() => drafts.every(({ value }) => value));
    const statuses = () => drafts.map(({ value }) => value.status.value);
    drafts[0].value.edit(`${RULES}Disallow: /x\n`);
    await expect.poll(statuses).toEqual(['saved', 'saved']);
    workbench.address.go('sites');
    await browser.until(() => workbench.board.otherWork.value?.drafts.length === 1);
    await workbench.board.deleteDraft(site);
    await expect.poll(statuses).toEqual(['no-edits', 'no-edits']);
    await expect.poll(() => workbench.board.otherWork.value.drafts).toEqual([]);
  });

  test('sources and marks are shared by a site’s tabs, and filters are not', async () => {
    const { browser, site, workbench } = await open();
    const other = await browser.openWorkbench(site);
    await workbench.add(CLICKS);
    workbench.table.setQuery({ search: 'b' });
    workbench.workspace.change({ marked: { block: '/b', allow: '' } });
    await browser.until(() => other.marked.value.block === '/b' && other.table.page.value);
    expect(other.table.page.value.total).toBe(2);
    other.sources.remove(other.sources.active.value[0].id);
    await expect.poll(() => workbench.sources.infos.value.size).toBe(0);
  });

  test('a file that the popup renews is the workbench’s too', async () => {
    const { browser, site, workbench } = await open();
    await workbench.add(CLICKS);
    server.serve(site, '/robots.txt', 'User-agent: *\nDisallow: /b');
    await (await browser.openPopup(`${site}/b`)).refresh();
    expect((await inUrls(workbench)).stateOf(`${site}/b`)).toBe('blocked');
  });
});

describe('the table', () => {
  test.each(['the sitemap', 'the log'])('is the same when %s is read first', async (first) => {
    const { browser, site, workbench } = await open();
    const { sources, table } = workbench;
    const sitemap = held([`${site}/hat-1`, `${site}/private/hat-2`].join('\n'));
    server.serve(site, '/sitemap.txt', sitemap.route);
    const reading = sources.addSitemaps([{ url: `${site}/sitemap.txt`, initiator: site }]);
    const steps = [() => Promise.all([sitemap.release(), reading]), () => sources.addFiles([new File([LOG], 'a.log')])];
    if (first === 'the log') steps.reverse();
    await steps[0]();
    await browser.until(() => workbench.list.judged.value);
    table.setQuery({ ...table.query.value, search: 'hat' });
    await steps[1]();
    await workbench.settled();
    expect([table.page.value.total, sources.active.value.map(({ kind }) => kind)]).toEqual([3, ['sitemaps', 'log']]);
  });

  test('starts on what is blocked for sitemaps alone, and keeps a verdict that the user chose', async () => {
    const { site, workbench } = await open();
    const { sources, table, settled } = workbench;
    server.serve(site, '/sitemap.txt', `${site}/a\n${site}/private/b`);
    await sources.addSitemaps([{ url: `${site}/sitemap.txt`, initiator: site }]).then(settled);
    expect(table.query.value.state).toBe('blocked');
    table.setQuery({ state: 'allowed' });
    await workbench.add(LOG, 'a.log');
    expect(table.page.value.rows.map(({ url }) => url)).toEqual([`${site}/a`]);
  });
});

describe('switching site', () => {
  test('waits until a list that is being read has been saved, and so does closing the tab', async () => {
    const { browser, site, workbench } = await open();
    const sitemap = held(`${site}/a`);
    server.serve(site, '/sitemap.txt', sitemap.route);
    void workbench.sources.addSitemaps([{ url: `${site}/sitemap.txt`, initiator: site }]);
    const leaving = workbench.leaveFor('https://next.example');
    expect([workbench.leavingFor.value, browser.warnsBeforeClosing()]).toEqual(['https://next.example', true]);
    sitemap.release();
    expect([await leaving, browser.warnsBeforeClosing()]).toEqual([true, false]);
    expect((await browser.openWorkbench(site)).list.info.value.size).toBe(1);
  });

  test('does not happen where that list turns out to be unreadable', async () => {
    const { workbench } = await open();
    void workbench.sources.addFiles([new File(['no address here'], 'notes.txt')]);
    expect(await workbench.leaveFor('https://next.example')).toBe(false);
    expect(workbench.sources.jobs[0].failures.value[0].name).toBe('notes.txt');
  });
});

describe('the audit', () => {
  test('is the same whatever the table is weighed or filtered by', async () => {
    const { workbench } = await open();
    await workbench.add(CLICKS);
    await workbench.add(LOG, 'a.log');
    const before = await inAudit(workbench);
    expect(before.all[0]).toContain('900 clicks');
    workbench.workspace.change({ bots: ['Googlebot', 'GPTBot'], weight: LOG_HITS, query: { state: 'allowed' } });
    await workbench.settled();
    expect([workbench.site.audit.staleness.value, await inAudit(workbench)]).toEqual([undefined, before]);
  });

  test('waits for a list that is still being read', async () => {
    const { workbench } = await open();
    void workbench.sources.addFiles([new File([CLICKS], 'a.csv')]);
    expect((await inAudit(workbench)).all[0]).toContain('900 clicks');
  });

  test('makes no further request after Cancel, and leaves no report', async () => {
    const { site, workbench } = await open({ '/robots.txt': 'Sitemap: /sitemap.txt', '/': () => {} });
    const { audit } = workbench.site;
    const running = audit.run();
    await expect.poll(() => server.hits(site, '/')).toBe(1);
    audit.job.cancel();
    await running;
    expect([audit.report.value, audit.job.failures.value, server.hits(site, '/sitemap.txt')]).toEqual([
      undefined,
      [],
      0,
    ]);
  });
});

test('Cancel ends the writing of rules from examples in the web worker, and the draft stays', async () => {
  const { browser, workbench } = await open();
  await browser.until(() => workbench.site.draft.value);
  const { tools, text: draft } = workbench.site.draft.value;
  let work = null;
  await tools.write('Done.', (file, control) => {
    work = tools.planExamples(file, { block: '/a?x=1', allow: '/a' }, control);
    tools.job.cancel();
    return work;
  });
  await expect(work).rejects.toThrow('Cancelled');
  expect(draft.value).toBe(RULES);
});

describe('the user’s copy of a withheld file', () => {
  const COPY = 'User-agent: *\nDisallow: /js/\nDisallow: /private/\n';
  const LOCKED = { '/robots.txt': behindLogin(COPY), '*': html('<script src="/js/app.js"></script>') };

  test('serves the popup, URLs, Draft, key URLs and the audit alike, labelled, until it is forgotten', async () => {
    const { browser, site, workbench } = await open(LOCKED);
    await workbench.add(CLICKS);
    const page = await browser.openPopup(await browser.visit(`${site}/`));
    await page.scans.resources.start();
    const script = () => page.scans.resources.result.value.judged[0];
    expect([script().state, workbench.site.keyUrls.live.value]).toEqual(['unknown', undefined]);

    await browser.keepPasted(site, COPY);
    await browser.until(() => page.site.file.value.ownCopy && workbench.live.file.value.ownCopy);
    expect(script()).toMatchObject({ state: 'blocked', decidedBy: expect.stringMatching(/^By your copy/) });
    expect(issuesInRows(page).map(({ id, detail }) => `${id}: ${plainText(detail)}`)).toEqual([
      expect.stringMatching(/^blocked-resources: By your copy/),
    ]);
    const urls = await inUrls(workbench);
    expect([urls.stateOf(`${site}/private/a`), urls.notes]).toEqual([
      'blocked',
      [expect.stringContaining('your copy')],
    ]);
    expect(await (await workbench.table.csvWriter()(browser.UNATTENDED)).text()).toMatch(
      /Blocked.*Your copy of robots\.txt/,
    );
    expect(workbench.site.draft.value.text.value).toBe(COPY);
    expect((await inAudit(workbench)).all).toEqual([
      expect.stringMatching(/JavaScript.*by the supplied/),
      expect.stringMatching(/900 clicks.*by the supplied/),
      expect.stringMatching(/^Missing pages/),
      expect.stringMatching(/^No sitemap.*by the supplied/),
    ]);

    await browser.forgetOwnCopy(site);
    await browser.until(() => !workbench.live.file.value.ownCopy);
    expect([(await inUrls(workbench)).stateOf(`${site}/private/a`), script().state]).toEqual(['unknown', 'unknown']);
    expect(workbench.site.audit.staleness.value).toContain('Your copy');
  });

  test('is read again by the Refresh that names the login, and by nothing else', async () => {
    const { browser, workbench } = await open(RULES, 'changes');
    const staging = server.site(LOCKED);
    const { changes } = workbench.site;
    changes.compareWith(staging);
    await browser.readWithLogin(staging, new AbortController().signal);
    const shown = () => new TextDecoder().decode(changes.other.file.value?.inUse.outcome.bytes);
    await expect.poll(shown).toBe(COPY);
    server.serve(staging, '/robots.txt', behindLogin(RULES));
    await changes.other.refresh(false);
    expect(shown()).toBe(COPY);
    await workbench.refresh();
    await expect.poll(shown).toBe(RULES);
    server.serve(staging, '/robots.txt', status(404));
    await workbench.refresh();
    expect(changes.other.file.value).toMatchObject({ status: 'none', ownCopy: undefined });
  });
});

describe('a watched site', () => {
  async function watchedWith(csv) {
    const { browser, site, workbench } = await open();
    await workbench.add(csv);
    const { readListDigest } = await import('../../src/platform/store/list-digests');
    await expect.poll(() => readListDigest(site)).toBeDefined();
    await onBoard(browser, workbench, () => workbench.board.watch([site]));
    return { browser, site, workbench, digest: () => readListDigest(site) };
  }

  test.each([
    [CLICKS, 'Blocked by robots.txt: 1 URL with 100 clicks, line 3'],
    ['Page,Word count\n/b,100\n', '1 listed URL is newly blocked by line 3'],
  ])('is weighed by its list %j, until that is removed', async (csv, harm) => {
    const { browser, site, workbench, digest } = await watchedWith(csv);
    server.serve(site, '/robots.txt', `${RULES}Disallow: /b`);
    expect((await onBoard(browser, workbench)).state).toContain(harm);
    expect(browser.notified).toEqual([expect.stringContaining(harm)]);
    workbench.sources.remove(workbench.sources.active.value[0].id);
    await expect.poll(digest).toBeUndefined();
  });

  test('that loses its file shows at once, under Changes, which rules went', async () => {
    const { browser, site, workbench } = await watchedWith(CLICKS);
    server.serve(site, '/robots.txt', status(404));
    await onBoard(browser, workbench);
    workbench.address.go('changes');
    const { history } = workbench.site.changes;
    await browser.until(() => history.value?.pair.after);
    expect(history.value.pair).toMatchObject({ before: { status: 'file' }, after: { status: 'none' } });
  });
});
