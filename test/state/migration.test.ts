// Redirect maps and Search Console's reasons, from the file to each row.
import { afterAll, describe, expect, test } from 'vitest';
import { redirect, status } from '../../scripts/demo/server';
import { CATALOGUE } from '../../src/core/issues/catalogue';
import { zip } from '../harness/packed-files';
import { canonical, csvRows, NOINDEX, page, startSites } from './site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const ISSUES = 'Issues (Googlebot)';
const WRONG = 'Redirects to the wrong URL';

/** How many rows have each error, its routes, and what the row must say. */
const ROWS = [
  [67, (from, to) => ({ [from]: redirect(to, 301) }), 'Page with redirect'],
  [8, (from, to) => ({ [from]: redirect(to, 302) }), 'Temporary redirect'],
  [8, (from) => ({ [from]: status(404) }), `Not found (404), ${WRONG}`],
  [5, (from) => ({ [from]: page(from) }), WRONG],
  [8, (from) => ({ [from]: redirect('/', 301) }), `Redirects to an unrelated page, ${WRONG}`],
  [6, (from, to) => ({ [from]: redirect(`${to}x`, 301), [`${to}x`]: page('Other') }), `Page with redirect, ${WRONG}`],
  [
    5,
    (from, to) => ({
      [from]: redirect(`${from}a`, 301),
      [`${from}a`]: redirect(`${from}b`, 301),
      [`${from}b`]: redirect(to, 301),
    }),
    'Redirect chain',
  ],
  [5, (from, to) => ({ [from]: redirect(to, 301), [to]: status(404) }), 'Broken redirect'],
  [3, (from, to) => ({ [from]: redirect(to, 301), [to]: page(to, { head: NOINDEX }) }), 'Broken redirect'],
  [3, (from, to) => ({ [from]: redirect(to, 301), [to]: redirect(from, 301) }), 'Redirect loop'],
  [
    2,
    (from, to) => ({ [from]: redirect(to, 301), [to]: page(to, { head: canonical(from) }) }),
    CATALOGUE['bad-canonical-target'].name,
  ],
].flatMap(([amount, ...rest]) => Array(amount).fill(rest));

const sorted = (names) => names.split(', ').sort();

describe('a redirect map', () => {
  test('of 120 rows has each of its 53 errors named, and no other', async () => {
    const routes = ROWS.map(([routesOf], at) => ({
      [`/new/${at}`]: page(`New ${at}`),
      ...routesOf(`/old/${at}`, `/new/${at}`),
    }));
    const { workbench } = await open(serve(() => Object.assign({ '/': page('Home') }, ...routes)));
    await workbench.add(`Old URL,New URL\n${ROWS.map((_, at) => `/old/${at},/new/${at}`).join('\n')}`);
    await workbench.checkPages();
    const rows = Object.values(await csvRows(workbench));
    expect(rows.map((row) => sorted(row[ISSUES]))).toEqual(ROWS.map(([, names]) => sorted(names)));
    expect([rows.length, workbench.list.pageSummary.value.withIssues]).toEqual([120, 53]);
  });

  const moved = () => serve(() => ({ '/a': redirect('/b', 301), '/b': redirect('/c', 302), '/c': page('C') }));

  test.each(['New URL;Old URL\n/d;/a', 'Redirects\n\nsource\ttarget\tcode\n/a\t/d\t301', 'Alte URL,Neue URL\n/a,/d'])(
    'is known by its header: %j',
    async (file) => {
      const { site, workbench } = await open(moved());
      await workbench.add(file);
      await workbench.checkPages();
      expect(await csvRows(workbench)).toEqual({
        '/a': expect.objectContaining({
          Statuses: '301 → 302 → 200',
          Hops: '2',
          'Final URL': `${site}/c`,
          [ISSUES]: expect.stringContaining(WRONG),
        }),
      });
    },
  );

  test('from a plugin, with many columns and patterns, is asked about, and its patterns are not compared', async () => {
    const { workbench } = await open(moved());
    await workbench.add('source,target,regex,code,type,hits,title\n/a,/c,0,301,url,3,\n/old/*,/new/$1,1,301,url,0,');
    const [record] = workbench.sources.records.value;
    const { map, readings } = workbench.sources.infos.value.get(record.id).file;
    expect(map).toBe('unclear');
    const [reading, targets] = ['source', 'target'].map((name) => readings.findIndex(({ label }) => label === name));
    await workbench.sources.reopen(record, { reading, targets });
    await workbench.checkPages();
    expect(Object.values(await csvRows(workbench)).map((row) => row[ISSUES])).toEqual([
      'Temporary redirect',
      'Not found (404)',
    ]);
  });

  test('with no telling header is asked about, and the answer outlasts a reload', async () => {
    const { browser, site, workbench } = await open(moved());
    await workbench.add('Page,Other\n/a,/d\n/x,/y');
    const [{ id }] = workbench.sources.records.value;
    expect(workbench.sources.infos.value.get(id).file.map).toBe('unclear');
    await workbench.checkPages();
    expect((await csvRows(workbench))['/a'][ISSUES]).not.toContain(WRONG);
    await workbench.sources.reopen(workbench.sources.records.value[0], { reading: 0, targets: 1 });
    await workbench.settled();
    expect((await csvRows(await browser.openWorkbench(site)))['/a'][ISSUES]).toContain(WRONG);
  });
});

describe('Search Console’s Page indexing', () => {
  const metadata = (reason) => `Property,Value\nSitemap,All known pages${reason ? `\nIssue,${reason}` : ''}`;

  test.each([
    ['Not found (404)', ['still holds', 'Fixed', 'another reason', 'Fixed by a redirect', 'still holds']],
    ['Excluded by ‘noindex’ tag', ['another reason', 'Fixed', 'still holds', 'another reason', 'another reason']],
    ['Page with redirect', ['another reason', 'make sure', 'another reason', 'still holds', 'another reason']],
    [
      'Crawled - currently not indexed',
      ['another reason', 'only Google can test', 'another reason', 'another reason', 'another reason'],
    ],
  ])('shows “%s” beside what holds now', async (reason, wanted) => {
    const { site, workbench } = await open(
      serve(() => ({
        '/fine': page('Fine'),
        '/moved': redirect('/fine', 301),
        '/hidden': page('Hidden', { head: NOINDEX }),
      })),
    );
    const paths = ['/gone', '/fine', '/hidden', '/moved', '/private/gone'];
    const table = `URL,Last crawled\n${paths.map((path) => `${site}${path},2026-12-01`).join('\n')}`;
    await workbench.add(
      zip({ 'Chart.csv': 'Date,Affected pages\n2026-12-01,3', 'Metadata.csv': metadata(reason), 'Table.csv': table }),
      'a.zip',
    );
    await workbench.checkPages();
    const rows = await csvRows(workbench);
    expect(paths.map((path) => [rows[path]['Google’s reason'], rows[path]['Since Google’s crawl']])).toEqual(
      wanted.map((words) => [reason, expect.stringContaining(words)]),
    );
  });

  test('calls no 404 fixed by a refresh whose target was not requested', async () => {
    const head = '<meta http-equiv="refresh" content="0; url=/logout">';
    const { site, workbench } = await open(serve(() => ({ '/a': page('A', { head }) })));
    const table = `URL,Last crawled\n${site}/a,2026-12-01`;
    await workbench.add(zip({ 'Metadata.csv': metadata('Not found (404)'), 'Table.csv': table }), 'a.zip');
    await workbench.checkPages();
    expect((await csvRows(workbench))['/a']['Since Google’s crawl']).toMatch(/^Unknown/);
  });

  const REASONS = 'Reason,Source,Validation,Pages\nNot found (404),Website,Not Started,12\nSoft 404,Website,Failed,3';

  test.each([
    ['a.zip', zip({ 'Critical issues.csv': REASONS, 'Metadata.csv': metadata() })],
    ['Critical issues.csv', REASONS],
  ])('says of the overview, as %s, to open a reason first', async (name, file) => {
    const { workbench } = await open(serve(() => ({})));
    await workbench.add(file, name);
    expect(JSON.stringify(workbench.sources.jobs[0].failures.value)).toContain('open a reason first');
  });
});
