import { afterAll, expect, test } from 'vitest';
import { status } from '../../scripts/demo/server';
import { found } from '../core/support';
import { inAudit } from '../views/answers';
import { csvRows, page, startSites, webPage } from './site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const numbered = (stem, amount) => Array.from({ length: amount }, (_, at) => stem + at);
const pagesAt = (paths) => Object.fromEntries(paths.map((path) => [path, page(path)]));

test('links are followed breadth first, as a crawler may, and each URL keeps who links to it', async () => {
  const other = serve(() => ({}));
  const unfollowed = ['/private/a', '/logout', '/cart?add-to-cart=1', '/cdn-cgi/l/email', `${other}/out`];
  const { site, workbench, requested } = await open(
    serve(() => ({
      '/': page('Home', { links: ['/a', '/b', '/closed', ...unfollowed, ...numbered('/list?colour=', 30)] }),
      '/a': page('A', { links: ['/deep', '/gone', '/private/a'] }),
      '/b': page('B', { links: ['/gone'] }),
      '/closed': page('C', { head: '<meta name="robots" content="nofollow">', links: ['/unseen'] }),
      ...pagesAt(['/deep', '/list']),
    })),
  );
  expect((await inAudit(workbench)).issues).toEqual(expect.arrayContaining(['low not-found', 'low no-sitemap']));
  const paths = requested().filter((path) => !/^\/(robots.txt|sitemap.xml|no-such-page.*|)$/.test(path));
  expect([paths.slice(0, 6).sort(), paths.slice(6).sort()]).toEqual([
    ['/a', '/b', '/closed', '/list', '/list', '/list'],
    ['/deep', '/gone'],
  ]);
  expect(server.hits(other, '/out')).toBe(0);
  expect(await csvRows(workbench)).toMatchObject({
    '/gone': { 'Linked from': expect.stringMatching(/\/[ab]$/), Inlinks: '2', Statuses: '404' },
    '/private/a': { 'Linked from': `${site}/`, Inlinks: '2', 'Verdict (Googlebot)': 'Blocked' },
  });
});

test('links keep a share of a run, however long the sitemap', async () => {
  const listed = numbered('/p', 60);
  const { workbench, requested } = await open(
    serve(() => ({ '/': page('Home', { links: [...listed, '/gone'] }), '/sitemap.xml': listed, ...pagesAt(listed) })),
  );
  workbench.site.audit.setMostPages(20);
  expect((await inAudit(workbench)).issues).toEqual(['low not-found']);
  expect(requested().filter((path) => listed.includes(path))).toHaveLength(18);
});

test('a blocked site’s links are followed only on the user’s word', async () => {
  const { workbench, requested } = await open(
    serve(() => ({ '/robots.txt': 'User-agent: *\nDisallow: /', '/': page('Home', { links: ['/gone'] }) })),
  );
  expect((await inAudit(workbench)).unchecked.join()).toContain('its links were not followed');
  expect(requested()).not.toContain('/gone');
  workbench.site.audit.followsBlockedLinks.value = true;
  expect((await inAudit(workbench)).issues).toContain('low not-found');
});

test('an endless calendar is left after ten links, and named', async () => {
  const month = (request, response) => {
    const number = Number(request.url.slice('/month/'.length));
    (Number.isNaN(number) ? status(404) : page(`Month ${number}`, { links: [`/month/${number + 1}`] }))(
      request,
      response,
    );
  };
  const { workbench, requested } = await open(serve(() => ({ '/sitemap.xml': ['/'], '*': month })));
  expect((await inAudit(workbench)).unchecked.join()).toContain('more than 10 links deep, such as /month/11');
  expect(requested().filter((path) => path.startsWith('/month/'))).toHaveLength(10);
});

test('it says so where scripts make the links', async () => {
  const { workbench } = await open(serve(() => ({ '/': webPage('<div></div><script src="/app.js"></script>') })));
  expect((await inAudit(workbench)).unchecked.join()).toContain('Scripts seem to make them');
});

test('Draft says what a new rule would cut off, also after a reload', async () => {
  const { browser, site, workbench } = await open(
    serve(() => ({
      '/': page('Home', { links: ['/archive', '/b'] }),
      '/archive': page('Archive', { links: ['/old', '/b'] }),
      '/old': page('Old', { links: ['/older'] }),
      ...pagesAt(['/b', '/older']),
    })),
  );
  await inAudit(workbench);
  await workbench.settled();
  const { comparison } = await browser.openWorkbench(site);
  const versions = { before: found(''), after: found('User-agent: *\nDisallow: /archive') };
  const { causes } = await comparison.flips(versions, [site], browser.UNATTENDED);
  expect(causes[0].cutOff).toEqual({
    linked: 1,
    from: `${site}/`,
    orphans: { count: 2, example: `${site}/old` },
  });
});
