import { afterAll, describe, expect, test } from 'vitest';
import { redirect, status } from '../../scripts/demo/server';
import { showWorkbench } from '../harness/node-views';
import { NOINDEX, page, startSites } from '../state/site-support';

const { server, serve, open } = await startSites();
afterAll(() => server.close());

const ROBOTS = 'User-agent: *\nDisallow: /private/\nDisallow: /never\n\nUser-agent: GPTBot\nDisallow: /\n';
const CLICKS =
  'Page,Clicks,Title\n/,500,Home\n/private/a,300,A\n/private/b,100,B\n/hidden,60,H\n/old?x=1,40,O\n/gone,0,G';
const hit = (path, day, code) =>
  `66.249.66.1 - - [${day}/Dec/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" ${code} 1 "-" "Googlebot/2.1"`;

async function shop(list = CLICKS, routes = {}) {
  const opened = await open(
    serve(() => ({
      '/robots.txt': ROBOTS,
      '/': page('Home', { links: ['/private/a', '/hidden'] }),
      '/private/a': page('A'),
      '/private/b': page('B'),
      '/hidden': page('Hidden', { head: NOINDEX }),
      '/old': redirect('/new', 301),
      '/new': page('New'),
      '/sitemap.xml': ['/', '/private/a'],
      ...routes,
    })),
  );
  if (list) await opened.workbench.add(list, 'Pages.csv');
  const view = await showWorkbench(opened.workbench);
  const urls = () => expect.poll(() => view.rows('URLs').map(([url]) => url));
  async function choose(menu, item) {
    await view.click(menu);
    await view.click(item, '[role^=menuitem]');
  }
  return { ...opened, view, urls, choose };
}

describe('the table', () => {
  test('names first the issue that keeps a URL out of the index, also beside a worse one', async () => {
    const head = `${NOINDEX}<script src="/private/app.js"></script>`;
    const { view, workbench } = await shop('/hidden', { '/hidden': page('Hidden', { head }) });
    await workbench.checkPages();
    await view.shows(/Non-indexable ?Excluded by noindex · note \+1/, 'tbody');
  });

  test('comes first, with the totals above it, and says that it goes by robots.txt alone', async () => {
    const { view } = await shop();
    await view.shows('6 URLs from 1 source · 2 blocked, with 400 clicks (40%) · by robots.txt alone', '.page-header');
    expect(view.rows('URLs').slice(0, 2)).toEqual([
      ['/', '500', 'Allowed', '', 'Actions'],
      ['/private/a', '300', 'Blocked line 2', 'Disallow: /private/', 'Actions'],
    ]);
    expect(await view.text('.chips')).toBe('All 6 Blocked 2 Allowed 4');
  });

  test('is filtered by a chip and by text together, and sorted by a head', async () => {
    const { view, urls } = await shop();
    await view.click('Blocked 2');
    await urls().toEqual(['/private/a', '/private/b']);
    await view.click('Clicks', 'th button');
    await urls().toEqual(['/private/b', '/private/a']);
    await view.fill('[type=search]', 'hid');
    await view.shows('All 1 Blocked 0');
    await view.click('Show all URLs');
    await urls().toHaveLength(6);
  });

  test('has the status and the issue of each checked page, and calls no unchecked one healthy', async () => {
    const { view, urls, requested } = await shop();
    await view.click('Check pages');
    await view.fill('[name=pageCount]', '5');
    await view.shows('This sends 5 requests', 'dialog');
    expect(requested()).toEqual(['/robots.txt']);
    await view.click('Request 5 pages');
    await view.shows('5 checked today');
    await view.shows('With issues 3');
    expect(view.rows('URLs').map((cells) => cells.slice(3, 6))).toEqual([
      ['200', 'Indexable', 'No issues'],
      ['200', 'Non-indexable', 'Blocked by robots.txt'],
      ['200', 'Non-indexable', 'Blocked by robots.txt'],
      ['200', 'Non-indexable', 'Excluded by noindex'],
      ['301 → 200', 'Non-indexable', 'Page with redirect · note'],
      ['', 'Not checked', ''],
    ]);
    await view.click('Not checked 1');
    await urls().toEqual(['/gone']);
    expect((await view.capture('Export CSV')).trim().split('\r\n')).toHaveLength(2);
  });

  test('turns its pages, and a new filter starts on the first', async () => {
    const { view } = await shop(Array.from({ length: 120 }, (_, at) => `/p/${at}`).join('\n'));
    await view.click('Next');
    await view.shows('51–100 of 120');
    await view.fill('[type=search]', '/p/');
    await view.shows('1–50 of 120');
  });

  test('shows further bots, another weight and the sources’ own columns on request', async () => {
    const { view, choose } = await shop();
    await choose('More', 'Columns and bots');
    await view.click('Add a bot');
    await view.click('GPTBot', '[role=option]');
    await view.click('Show the sources’ own columns');
    await view.fill('[name=weight]', 'none');
    await view.shows('URL Googlebot GPTBot Rule for Googlebot Clicks Title', 'thead');
    await view.shows('The bots differ 4');
    await choose('For any bot', 'GPTBot');
    await view.shows('All 6 Blocked 6');
  });

  test('says "unknown", and why, where robots.txt is withheld', async () => {
    const { view } = await shop(CLICKS, { '/robots.txt': status(403) });
    await view.shows('6 URLs from 1 source · 6 unknown');
    await view.shows('Read it with my login');
    expect(await view.text('main')).not.toMatch(/0 blocked|Allowed/);
  });

  test('marks URLs for Draft, one by one or all that pass the filters', async () => {
    const { view, choose, workbench } = await shop();
    await choose('Actions', 'Mark to keep');
    await view.fill('[type=search]', 'hidden');
    await view.shows('All 1');
    await choose('More', 'Mark this URL to block');
    await view.click('Write rules for 1 to block and 1 to keep');
    expect([workbench.address.view.value, workbench.marked.value]).toEqual(['draft', { block: '/hidden', allow: '/' }]);
    workbench.address.go('urls');
  });
});

describe('Group by', () => {
  test.each([
    ['Rule', ['Disallow: /private/', 'Blocked line 2', '2', '400', 'Actions'], ['/private/a', '/private/b']],
    ['Folder', ['/', '4', '600', '', ''], ['/', '/hidden', '/old?x=1', '/gone']],
    ['Issue', ['High', 'Blocked by robots.txt', '2', '400'], ['/private/a', '/private/b']],
    ['Parameter', ['x=', '1', '40', '', ''], ['/old?x=1']],
  ])('%s leads from a group to its URLs', async (name, firstRow, itsUrls) => {
    const { view, urls, choose } = await shop();
    await choose('Group by', name);
    await expect.poll(() => view.rows('Groups')[0]).toEqual(firstRow);
    await view.click(String(itsUrls.length), 'td a');
    await urls().toEqual(itsUrls);
    await view.click('', '.chip.chosen');
    await urls().toHaveLength(6);
  });

  test('rule lists the rules that match nothing, and marks one as intended', async () => {
    const { view, choose } = await shop();
    await choose('Group by', 'Rule');
    await view.click('Rules that match no URL');
    await view.shows('Disallow: /never line 3');
    await choose('Actions', 'Mark as intended');
    await view.shows('0 blocked · 2 intended');
    await choose('Actions', 'Take back the mark');
    await view.shows('2 blocked, with');
  });
});

describe('the drawer', () => {
  test('has the card with what the sources add, and requests nothing', async () => {
    const { view, workbench, requested } = await shop();
    await workbench.site.audit.run();
    await workbench.add([hit('/private/a', '01', 404), hit('/private/a', '09', 200)].join('\n'), 'access.log');
    const before = requested().length;
    await view.click('/private/a');
    await view.shows('Clicks 300 In sitemap /sitemap.xml Last crawl 2026-12-09, 200', '.drawer');
    await view.shows(/Blocked.*Disallow: \/private\/.*Linked from \/ Title A/, '.drawer');
    await view.click('Next URL');
    await view.shows('Clicks 100 In sitemap In none that was read Last crawl No hit of Googlebot', '.drawer');
    expect(requested()).toHaveLength(before);
  });

  test('goes on to the table’s next page', async () => {
    const { view } = await shop(Array.from({ length: 60 }, (_, at) => `/p/${at}`).join('\n'));
    await view.click('/p/49');
    await view.click('Next URL');
    await view.shows('51–60 of 60');
    await view.shows('/p/50', 'tr[aria-current]');
  });

  test('allows a blocked URL in the draft, and no other', async () => {
    const { view, workbench } = await shop('/private/a.pdf\n/private/b.pdf');
    await view.click('/private/a.pdf');
    await view.click('Fix in Draft');
    const draft = () => workbench.site.draft.value.text.value;
    await expect.poll(draft).toMatch(/Disallow: \/never\nAllow: \/private\/a\.pdf\$?\n/);
    workbench.address.go('urls');
  });

  test.each(['javascript:alert(1)', 'https://elsewhere.example/'])(
    'links to no %s from an edited address',
    async (url) => {
      const { view, workbench } = await shop();
      workbench.address.change({ url });
      await view.shows('is in no source', '.drawer');
      expect(view.document.querySelector('.drawer a')).toBeNull();
    },
  );
});

describe('the address', () => {
  test('brings back the filters, the page and the open row that it had', async () => {
    const { view, workbench, urls } = await shop();
    const { address } = workbench;
    await view.click('Blocked 2');
    await view.click('/private/b');
    const { place } = address.move.value;
    await view.click('Allowed 4');
    await view.click('Audit', 'nav a');
    address.follow(place);
    await urls().toEqual(['/private/a', '/private/b']);
    await view.shows('/private/b', '.drawer');
  });

  test('takes the workspace’s filters where it has none', async () => {
    const { view, browser, site } = await shop();
    await view.click('Blocked 2');
    const later = await browser.openWorkbench(site);
    expect(JSON.parse(later.address.params.value.filters)).toMatchObject({ state: 'blocked' });
  });
});

describe('Add data', () => {
  test('is the one thing that an empty view offers, and closes on what it has added', async () => {
    const { view, urls } = await shop('');
    await view.shows('Drop an export here, paste URLs or read the sitemaps.');
    await view.click('Add data');
    await view.fill('textarea', '/a\n/private/c');
    await view.click('Add URLs');
    await urls().toEqual(['/a', '/private/c']);
    expect(view.document.querySelector('dialog')).toBeNull();
  });

  test('reads the sitemaps, lists the sources, and brings back one that was removed', async () => {
    const { view, urls } = await shop('/a');
    await view.click('Add data');
    await view.click('Read sitemap');
    await urls().toEqual(['/a', '/', '/private/a']);
    await view.click('2 sources');
    await view.shows(/Pages.csv ?1 URL.*Sitemap \/sitemap.xml ?2 URLs/, 'dialog');
    await view.click('Remove');
    await view.shows('from 1 source');
    await view.click('Undo');
    await view.shows('from 2 sources');
  });

  test('stays open on a failure and on notes, which the view then points to', async () => {
    const { view } = await shop('');
    await view.click('Add data');
    await view.fill('textarea', 'just some words');
    await view.click('Add URLs');
    await view.shows('Pasted text:', 'dialog [role=alert]');
    await view.fill('textarea', '/a\n/b\n/c\nmailto:a@example.com');
    await view.click('Add URLs');
    await view.shows('1 row is not a URL', 'dialog');
    await view.click('Close');
    await view.shows('“Pasted text” has 1 row that is not a URL');
    await view.click('Add data');
    await view.shows('Replace the pasted URLs');
  });

  test('a failure that was seen in it, or dismissed, does not stay above the view', async () => {
    const { view, workbench } = await shop('');
    const addBad = () => workbench.adding.addFiles([new File(['just some words'], 'Queries.csv')]);
    await addBad();
    await view.shows('Queries.csv:');
    await view.click('Dismiss');
    await expect.poll(() => view.text()).not.toContain('Queries.csv');
    await view.click('Add data');
    await addBad();
    await view.shows('Queries.csv:', 'dialog');
    await view.click('Close');
    await expect.poll(() => view.text()).not.toContain('Queries.csv');
  });

  test.each([
    ['changes', '/a', 'urls'],
    ['changes', hit('/a', '01', 200), 'logs'],
    ['audit', '/a', 'audit'],
  ])('a file that is dropped on %s, such as %j, shows in %s', async (from, text, to) => {
    const { workbench } = await shop('');
    workbench.address.go(from);
    await workbench.adding.addFiles([new File([text], 'dropped')]);
    expect(workbench.address.view.value).toBe(to);
  });
});
