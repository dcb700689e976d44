import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { html, redirect, startServer, status, text } from '../../scripts/demo/server';
import { pageEntry } from '../../src/core/issues/page-issues';
import { describeNeeds } from '../../src/core/list/page-results';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';
import { describeStop } from '../../src/core/page/requests/page-requests';
import { UNATTENDED } from '../../src/core/task';
import { readUpTo } from '../../src/platform/net/read-answer';
import { startNodeBrowser } from '../harness/node-browser';
import { zip } from '../harness/packed-files';
import { groupsBy } from './site-support';

const RULES = 'User-agent: *\nDisallow: /private/\n\nUser-agent: Bingbot\nDisallow: /b\n';
const NOINDEX = html('<meta name="robots" content="noindex">');

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

async function open(routes, list) {
  const browser = await startNodeBrowser(server);
  const site = server.site({ '/robots.txt': RULES, ...routes });
  const workbench = await browser.openWorkbench(site);
  await workbench.add(list);
  const requested = () =>
    server.requests
      .filter(
        ({ host, path }) => host === new URL(site).hostname && path !== '/robots.txt' && !path.includes(MADE_UP_NAME),
      )
      .map(({ path }) => path);
  return { browser, site, workbench, requested };
}

const paths = (amount) => Array.from({ length: amount }, (_, at) => `/p${at}`);

async function rowsOf({ settled, table, site }) {
  await settled();
  return Object.fromEntries(
    table.page.value.rows.map(({ url, page }) => [
      url.slice(site.origin.length),
      [page.state, ...page.issues.map(({ severity, id }) => `${severity} ${id}`)].join(', '),
    ]),
  );
}

async function planOf({ pageRun, settled }) {
  pageRun.isOpen.value = true;
  await settled();
  return pageRun.plan.value;
}

test('in Firefox a body’s pieces are freed once they are joined, and it is cut one byte past the limit', async () => {
  vi.stubEnv('BROWSER', 'firefox');
  onTestFinished(() => void vi.unstubAllEnvs());
  const pieces = [Uint8Array.of(1, 2), Uint8Array.of(3, 4, 5, 6)];
  expect([...(await readUpTo(3, ReadableStream.from(pieces)))]).toEqual([1, 2, 3, 4]);
  expect(pieces.map(({ buffer }) => buffer.byteLength)).toEqual([0, 0]);
});

describe('results', () => {
  test('a redirect to a URL that may change something is unknown and not followed, except the home page’s', async () => {
    const { workbench, requested } = await open(
      {
        '/': redirect('/en/?sid=1'),
        '/short': redirect('/unsubscribe'),
        '/account': redirect('/login?nonce=1'),
        '/buy': redirect('/private/?add-to-cart=1'),
      },
      '/\n/short\n/account\n/buy',
    );
    await workbench.checkPages();
    expect(await rowsOf(workbench)).toEqual({
      '/': 'non-indexable, note redirect',
      '/short': 'unknown',
      '/account': 'non-indexable, note login-required',
      '/buy': 'non-indexable, low redirect-to-blocked',
    });
    expect(requested().sort()).toEqual(['/', '/account', '/buy', '/en/', '/short']);
    expect((await planOf(workbench)).targets).toEqual([]);
  });

  test('redirects to product codes are followed from URLs with clicks, and one click requests the others', async () => {
    const { site, workbench, requested } = await open(
      {
        '/clicked': redirect('/product/B08N5WRA0W'),
        '/listed': redirect('/product/B07XJ8C8F5'),
        '/short': redirect('/logout'),
        '*': status(404),
      },
      'Page,Clicks\n/clicked,50\n/short,1\n/listed,0\n/product/B09G9FPHY6,0\n/unsubscribe,0\n',
    );
    await workbench.checkPages();
    const rows = {
      '/clicked': 'non-indexable, critical broken-redirect',
      '/short': 'unknown',
      '/listed': 'unknown',
      '/product/B09G9FPHY6': 'skipped',
      '/unsubscribe': 'skipped',
    };
    expect(await rowsOf(workbench)).toEqual(rows);
    expect(describeNeeds(workbench.list.pageSummary.value)).toBe('1 URL with an issue · 2 unknown');

    await planOf(workbench);
    await workbench.pageRun.requestSkipped();
    rows['/listed'] = 'non-indexable, critical broken-redirect';
    rows['/product/B09G9FPHY6'] = 'non-indexable, note not-found';
    expect(await rowsOf(workbench)).toEqual(rows);
    expect(requested().join()).not.toMatch(/logout|unsubscribe/);

    await workbench.pageRun.requestUrl(`${site}/unsubscribe`, 'asked');
    expect((await rowsOf(workbench))['/unsubscribe']).toBe('non-indexable, note not-found');
  });

  test('a canonical’s target is requested once, and judged with the page', async () => {
    const naming = (path) => html(`<link rel="canonical" href="${path}">`);
    const { workbench, requested } = await open(
      {
        '/a': naming('/gone'),
        '/b': naming('/gone'),
        '/c': naming('/d'),
        '/e': naming('/logout'),
        '/gone': status(404),
      },
      '/a\n/b\n/c\n/d\n/e',
    );
    await workbench.checkPages();
    expect(await rowsOf(workbench)).toMatchObject({
      '/a': 'non-indexable, low bad-canonical-target',
      '/c': 'non-indexable, note canonicalised',
      '/d': 'indexable',
    });
    expect(requested().sort()).toEqual(['/a', '/b', '/c', '/d', '/e', '/gone']);
    expect(describeNeeds(workbench.list.pageSummary.value)).toBe('2 URLs with issues · 1 partly unknown');
    expect((await planOf(workbench)).targets).toEqual([]);
  });

  test('each URL gets its issues, in the rows, the filters and the CSV', async () => {
    const other = server.site('User-agent: *\nDisallow: /out');
    const { site, workbench } = await open(
      {
        '/old': redirect('/private/new', 301),
        '/away': redirect(`${other}/out`),
        '/private/hidden': NOINDEX,
        '/gone': status(404),
        '/sitemap.txt': (_request, response) => response.end(`${site}/submitted`),
        '/submitted': NOINDEX,
      },
      'Page,Clicks\n/,90\n/old,8\n/away,0\n/private/hidden,7\n/private/loved,6\n/gone,5\n/?add-to-cart=3,1\n',
    );
    await workbench.sources.addSitemaps([{ url: `${site}/sitemap.txt`, initiator: site }]);
    await workbench.checkPages();
    expect(await rowsOf(workbench)).toEqual({
      '/': 'indexable',
      '/old': 'non-indexable, low redirect-to-blocked',
      '/away': 'non-indexable, low redirect-to-blocked',
      '/private/hidden': 'non-indexable, low noindex-hidden',
      '/private/loved': 'non-indexable, low blocked',
      '/gone': 'non-indexable, low not-found',
      '/submitted': 'non-indexable, critical noindex',
      '/?add-to-cart=3': 'skipped',
    });
    const findings = workbench.list.pageSummary.value;
    expect([describeNeeds(findings), findings.checked]).toEqual(['6 URLs with issues', 7]);
    expect(await groupsBy(workbench, 'issue')).toContainEqual(['redirect-to-blocked low', 2]);

    workbench.table.setQuery({ page: 'skipped' });
    expect(Object.keys(await rowsOf(workbench))).toEqual(['/?add-to-cart=3']);
    workbench.workspace.change({ weight: 'none' });
    workbench.table.setQuery({ issue: 'not-found' });
    expect(Object.keys(await rowsOf(workbench))).toEqual(['/gone']);
    workbench.table.setQuery({ search: 'old' });
    const csv = await (await workbench.table.csvWriter()(UNATTENDED)).text();
    expect(csv).toContain(
      'Page (Googlebot),Why,Final status,Final URL,Directives,Canonical,Checked,What to do (Googlebot),Issues (Googlebot),Severity',
    );
    expect(csv).toMatch(/Non-indexable,.*,200,http.*\/private\/new,,,\d{4}-.* UTC,.*,Redirects to a blocked URL,Low/);
  });

  test('the CSV leads with the issue that gives its Why, and has its fix', async () => {
    const script = '<script src="/private/app.js"></script>';
    const routes = {
      '/a': html(`<link rel="canonical" href="/gone">${script}`),
      '/': html(script),
      '/gone': status(404),
    };
    const { workbench } = await open(routes, 'Page,Clicks\n/,600\n/a,20');
    await workbench.checkPages();
    expect((await rowsOf(workbench))['/a']).toBe(
      'non-indexable, critical needs-javascript, medium bad-canonical-target',
    );
    const { name, fix } = pageEntry('bad-canonical-target');
    const csv = await (await workbench.table.csvWriter()(UNATTENDED)).text();
    expect(csv.replaceAll('"', '')).toContain(`${fix},${name}, `);
  });

  test('they follow the bot and robots.txt without a new request', async () => {
    const { site, workbench, requested } = await open({ '/a': redirect('/b', 301) }, '/a');
    await workbench.checkPages();
    expect(await rowsOf(workbench)).toEqual({ '/a': 'non-indexable, note redirect' });
    workbench.workspace.change({ bots: ['Googlebot', 'Bingbot'], query: { bot: 'Bingbot' } });
    expect((await rowsOf(workbench))['/a']).toMatch(/redirect-to-blocked/);
    server.serve(site, '/robots.txt', 'User-agent: *\nDisallow:');
    await workbench.refresh();
    expect(await rowsOf(workbench)).toEqual({ '/a': 'non-indexable, note redirect' });
    expect(requested()).toEqual(['/a', '/b']);
  });

  test('Search Console’s export is known by its metadata, also after a reload', async () => {
    const { browser, site, workbench } = await open({ '/old': redirect('/private/b'), '/private/n': NOINDEX }, '/x');
    const table = [
      'URL,Last crawled',
      ...['/private/a', '/private/n', '/open', '/old'].map((path) => `${site}${path},2026-12-01`),
    ];
    const metadata = `Property,Value\nSitemap,${site}/sitemap.xml\nIssue,"Indexed, though blocked by robots.txt"`;
    await workbench.add(zip({ 'Metadata.csv': metadata, 'Table.csv': table.join('\n') }), 'coverage.zip');
    async function byStatus(tab) {
      await tab.settled();
      const found = {};
      for (const [google] of await groupsBy(tab, 'google')) {
        tab.table.setQuery({ google });
        found[google] = Object.keys(await rowsOf(tab));
      }
      tab.table.setQuery({});
      return found;
    }
    expect(await byStatus(workbench)).toEqual({
      'indexed-though-blocked': ['/private/a', '/private/n'],
      'check-redirects': ['/open', '/old'],
    });
    await workbench.checkPages();
    const reloaded = await browser.openWorkbench(site);
    expect(await byStatus(reloaded)).toEqual({
      'indexed-though-blocked': ['/private/a', '/private/n', '/old'],
      'no-longer-blocked': ['/open'],
    });
    expect(await rowsOf(reloaded)).toMatchObject({
      '/private/a': 'non-indexable, low blocked',
      '/private/n': 'non-indexable, low noindex-hidden',
    });
  });

  test('they are kept without the pages’ text, and Options clears them from the store and from open tabs', async () => {
    const page = html('<meta name="description" content="Follow the secret"><meta name="robots" content="noindex">');
    const { site, workbench } = await open({ '/a': page }, '/a');
    await workbench.checkPages();
    const { databaseStore, deleteWorkspace } = await import('../../src/platform/store/workspaces');
    const [{ json }] = await databaseStore.readPages(site);
    expect([json.includes('noindex'), json.includes('A page.')]).toEqual([true, false]);
    await databaseStore.savePages(`${site}0`, [{ url: 'other', json }]);
    await deleteWorkspace(site);
    expect(await databaseStore.readPages(site)).toEqual([]);
    expect(await databaseStore.readPages(`${site}0`)).toHaveLength(1);
    await workbench.add('/a');
    expect(await rowsOf(workbench)).toEqual({ '/a': 'not-checked' });
  });
});

describe('requests', () => {
  test('the plan names the filtered URLs with most clicks, and nothing is sent before the click', async () => {
    const list = 'Page,Clicks\n/hat/a,1\n/private/hat,5\n/hat/logout,9\n/hat/b,3\n/shoe,99\n';
    const { site, workbench, requested } = await open({}, list);
    workbench.table.setQuery({ search: 'hat', sort: { by: 'url', descending: false } });
    workbench.pageRun.setMost(2);
    expect(await planOf(workbench)).toMatchObject({
      hosts: [[new URL(site).host, 2]],
      blocked: 1,
      skipped: { count: 1, urls: [`${site}/hat/logout`] },
    });
    expect(requested()).toEqual([]);
    await workbench.checkPages();
    expect(requested().sort()).toEqual(['/hat/b', '/private/hat']);
  });

  test('four run at a time; Cancel keeps what came, and another tab goes on from there', async () => {
    const waiting = [];
    const held = (...args) => waiting.push(() => html()(...args));
    const { browser, site, workbench, requested } = await open(
      Object.fromEntries(paths(10).map((path, at) => [path, at < 2 ? html() : held])),
      paths(10).join('\n'),
    );
    const running = workbench.checkPages();
    await expect.poll(() => [waiting.length, workbench.pageRun.job.progress.value?.done]).toEqual([4, 2]);
    expect(browser.warnsBeforeClosing()).toBe(true);
    workbench.pageRun.job.cancel();
    await running;
    expect(requested()).toHaveLength(6);

    for (const path of paths(10)) server.serve(site, path, html());
    const reopened = await browser.openWorkbench(site);
    expect(await planOf(reopened)).toMatchObject({ answered: 2, targets: { length: 8 } });
    await reopened.checkPages();
    expect(requested()).toHaveLength(14);
    await expect.poll(() => workbench.list.pageSummary.value?.checked).toBe(10);

    browser.pass(1000);
    reopened.pageRun.includeAnswered();
    expect(await planOf(reopened)).toMatchObject({ answered: 0, targets: { length: 10 } });
  });

  test('a 429 is waited out as Retry-After says, and its page is asked for again', async () => {
    const times = [];
    const limited = (...args) =>
      (times.push(Date.now()) === 1 ? status(429, { 'retry-after': '60' }) : html())(...args);
    const { workbench } = await open({ '/a': limited }, '/a');
    await workbench.checkPages();
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(60_000);
    expect(await rowsOf(workbench)).toEqual({ '/a': 'indexable' });
  });

  test.each([
    ['503', status(503), 8, /kept returning/],
    ['502', status(502), 8, /kept returning/],
    ['504', status(504), 8, /kept returning/],
    ['522', status(522), 8, /kept returning/],
    ['a bot check', status(403, { 'cf-mitigated': 'challenge' }), 8, /kept returning/],
    ['an hour’s Retry-After', status(429, { 'retry-after': '3600' }), 4, /wait 60 minutes/],
  ])('a host that goes on with %s is left alone, and no page is called broken', async (_name, route, sent, words) => {
    const other = server.site('');
    const { workbench, requested } = await open(
      Object.fromEntries(paths(40).map((path) => [path, route])),
      [...paths(40), `${other}/fine`].join('\n'),
    );
    await workbench.checkPages();
    expect(requested()).toHaveLength(sent);
    expect(workbench.pageRun.stopped.value.map(describeStop)).toEqual([expect.stringMatching(words)]);
    expect((await groupsBy(workbench, 'page')).filter(([state]) => state !== 'not-checked')).toEqual([
      ['unknown', sent],
      ['indexable', 1],
    ]);
    const { targets } = await planOf(workbench);
    const last = targets.slice(-sent).map(({ url }) => new URL(url).pathname);
    expect([targets.length, last.sort()]).toEqual([40, requested().sort()]);
  });

  test('a long wait that the first requests are told spares the host all else', async () => {
    const { workbench, requested } = await open({ '*': status(429, { 'retry-after': '3600' }) }, paths(40).join('\n'));
    await workbench.checkPages();
    expect([requested(), workbench.pageRun.stopped.value]).toMatchObject([{ length: 3 }, [{ left: 37 }]]);
  });

  test.each([500, 502, 504])('a %i is the page’s own only where it repeats', async (code) => {
    let tries = 0;
    const blip = (...args) => (tries++ === 0 ? status(code) : html())(...args);
    const { workbench, requested } = await open({ '/p1': blip, '/p2': status(code) }, paths(4).join('\n'));
    await workbench.checkPages();
    expect(await rowsOf(workbench)).toMatchObject({ '/p1': 'indexable', '/p2': 'non-indexable, low server-error' });
    expect(requested()).toHaveLength(6);
  });

  test('many broken pages among healthy ones are all confirmed', async () => {
    const broken = paths(90).filter((_, at) => at % 3 === 0);
    const { workbench } = await open(
      Object.fromEntries(broken.map((path) => [path, status(500)])),
      paths(90).join('\n'),
    );
    await workbench.checkPages();
    expect(await groupsBy(workbench, 'issue')).toEqual([['server-error low', 30]]);
  });

  test('a host that answers nothing but 500 does not get the whole list', async () => {
    const { workbench, requested } = await open({ '*': status(500) }, paths(100).join('\n'));
    await workbench.checkPages();
    expect(requested().length).toBeLessThan(25);
    expect(workbench.pageRun.stopped.value.map(describeStop)).toEqual([expect.stringContaining('20 times in a row')]);
  });

  test('a second tab’s sitemaps and the popup heed the wait that a page was told', async () => {
    const times = {};
    const timed =
      (name, route) =>
      (...args) => {
        times[name] = Date.now();
        route(...args);
      };
    const { browser, site, workbench, requested } = await open(
      { '/a': timed('refusal', status(429, { 'retry-after': '100' })), '/s.txt': timed('sitemap', text('')) },
      '/a',
    );
    await workbench.checkPages();
    await browser.openPopup(await browser.visit(`${site}/`));
    expect(requested()).toEqual(['/a', '/a', '/']);
    await (await browser.openWorkbench(site)).sources.addSitemaps([{ url: `${site}/s.txt`, initiator: site }]);
    expect(times.sitemap - times.refusal).toBeGreaterThanOrEqual(100_000);
  });

  test('a sitemap that gets a 429 is read on a second try, and a host that goes on so is left alone', async () => {
    let tries = 0;
    const limited = (...args) => (tries++ === 0 ? status(429) : text(`${site}/listed`))(...args);
    const { site, workbench, requested } = await open({ '/s.txt': limited, '*': status(429) }, '/a');
    const read = (names) => workbench.sources.addSitemaps(names.map((path) => ({ url: site + path, initiator: site })));
    await read(['/s.txt']);
    expect(Object.keys(await rowsOf(workbench))).toContain('/listed');
    await read(paths(50));
    const { files } = [...workbench.sources.infos.value.values()].at(-1).sitemaps;
    expect([requested().length, files.at(-1).problem]).toEqual([2 + 5, 'host-busy']);
  });

  test('a public sitemap cannot have a private URL requested, even on a host that the user named', async () => {
    const { site, workbench, requested } = await open({}, '/mine');
    const outside = server.site({ '/sitemap.txt': `${site}/theirs` }, 'shop.test');
    await workbench.sources.addSitemaps([{ url: `${outside}/sitemap.txt`, initiator: outside }]);
    await workbench.checkPages();
    expect(requested()).toEqual(['/mine']);
    expect((await rowsOf(workbench))['/theirs']).toBe('unknown');
  });
});
