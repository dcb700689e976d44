import { expect, test } from 'vitest';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { periodReport } from '../../src/core/watch/period-report';
import { DAY, HOUR, htmlPage } from './fake-browser';
import { blocking, CLOSED, HOME, inTurn, NOINDEX, OPEN, originsOf, SITE, watching, watchingFile } from './watching';

/** Watching starts on 4 January. */
async function report(it, from = 4, to = 31, label = undefined) {
  const day = (number) => `2027-01-${String(number).padStart(2, '0')}`;
  return documentMarkdown(
    periodReport({ label, from: day(from), to: day(to) }, await it.board(), Date.now(), 'North Star'),
  );
}

const rowsWith = (text, words) => text.split('\n').filter((line) => line.startsWith('|') && line.includes(words));

test('a quiet site that was checked throughout has no issue and no gap', async () => {
  const it = await watching();
  await it.wait(3 * DAY);
  const text = await report(it);
  expect(text).toMatch(/prepared by North Star.*We saw 0 issues and 0 changes to robots.txt on 1 watched site/s);
  expect(text).not.toMatch(/were not checked|no clear result/);
});

test('an issue that was open for the whole period is listed, with its URL, its start and its length', async () => {
  const it = await watching({ home: NOINDEX });
  await it.wait(9 * DAY);
  expect(rowsWith(await report(it, 6, 8), '| Excluded by noindex')).toEqual([
    '| Critical | Excluded by noindex | The home page. Noindex (meta robots) | On or before 2027-01-04 00:00 UTC | At least 9 days. Still open, last seen 2027-01-13 02:00 UTC |',
  ]);
});

test('an issue that came three times is listed once, with its rule, and only where it touched the period', async () => {
  const it = await watchingFile();
  for (let time = 0; time < 3; time++) {
    await it.serveFor(3 * HOUR, CLOSED);
    await it.serveFor(21 * HOUR, OPEN);
  }
  await it.wait(2 * DAY);
  expect(rowsWith(await report(it), '| Site blocked')).toEqual([
    expect.stringMatching(
      /Disallow: \/.* on line 2.*\| 2027-01-04 03:00 UTC \| 9 hours in all, over 3 times. Fixed by 2027-01-06 06:00 UTC \|$/,
    ),
  ]);
  expect(rowsWith(await report(it, 6, 6), '| Site blocked')).toEqual([
    expect.stringContaining('| 2027-01-06 03:00 UTC | 3 hours. '),
  ]);
  expect(await report(it, 7)).toContain('We saw 0 issues and 0 changes');
});

test('an issue that ended while the computer slept has both bounds', async () => {
  const it = await watching();
  await it.serveAt(HOME, 5 * HOUR, 404);
  it.jump(3 * DAY);
  await it.serveAt(HOME, HOUR, htmlPage());
  expect(rowsWith(await report(it), '| Not found')).toEqual([expect.stringContaining('| 4 hours to 3 days. Fixed by')]);
});

test.each([
  ['a home page that we never saw', { home: 403 }, 'no clear result for the home page in the whole period'],
  ['a robots.txt behind a login', { robots: 401 }, 'no clear result for robots.txt in the whole period'],
  ['a key URL that is not requested', { paths: ['/logout'] }, 'we check `/logout` by robots.txt only'],
  ['pages that are not watched', { skipsPages: true }, 'its pages and its sitemap are not watched'],
])('%s is named as not checked', async (_name, site, words) => {
  const it = await watching(site);
  await it.wait(3 * DAY);
  expect(await report(it)).toSatisfy(
    (text) => text.includes(words) && text.includes('For 1 site, some things were not checked'),
  );
});

test('so are the days before watching began, and those on which the browser did not run', async () => {
  const it = await watching();
  await it.wait(DAY);
  it.jump(5 * DAY);
  await it.wait(DAY);
  expect(await report(it, 1)).toContain(
    'no clear result for robots.txt and the home page before 2027-01-04 and from 2027-01-05 to 2027-01-10',
  );
});

test('it holds only the label’s sites, and a change that keeps coming back is one row', async () => {
  const origins = originsOf(2);
  const it = await watchingFile(OPEN, origins);
  await it.product().setWatchOptions([origins[0]], { label: 'Acme' });
  await it.serveFor(6 * HOUR, inTurn(blocking('/a'), OPEN));
  const text = await report(it, 4, 31, 'Acme');
  expect([text.includes('site1'), rowsWith(text, 'newly blocked')]).toEqual([
    false,
    [expect.stringContaining('(3 times, last on')],
  ]);
});

test('a host, a bot and a path that a site names stay text', async () => {
  const it = await watching({ paths: ['/*a*'] });
  it.serve(`${SITE}/*a*`, 404);
  const body = `${OPEN}User-agent: www_evil_example\nDisallow: /\n`;
  await it.serveFor(HOUR, { body, redirectedTo: 'https://www.evil.example/robots.txt' });
  const text = await report(it);
  for (const words of ['`www.evil.example`', '`www_evil_example`', '`/*a*`']) expect(text).toContain(words);
});

test('an issue has the severity that it had in the period', async () => {
  const it = await watchingFile();
  const digest = { paths: ['/a/1', '/a/2', '/b'], weight: { unit: 'clicks', values: [9000, 150, 1000] } };
  await it.inView(() => it.product().saveListDigest(SITE, digest));
  await it.serveFor(4 * DAY, blocking('/a'), `${blocking('/a')}Allow: /a/1`);
  const rows = async (from, to) => rowsWith(await report(it, from, to), '| Blocked by');
  expect([await rows(4, 6), await rows(10, 11), await rows(4, 31)]).toEqual([
    [expect.stringMatching(/^\| Critical .*9,150 clicks/)],
    [expect.stringMatching(/^\| Medium .* 150 clicks/)],
    [expect.stringMatching(/^\| Critical .*\| 8 days. Still open/)],
  ]);
});

test('each change names its rule, and changes that are no longer kept are named as such', async () => {
  const it = await watchingFile();
  await it.serveFor(HOUR, blocking('/a'), blocking('/a', '/b'));
  expect(rowsWith(await report(it), 'is new')).toHaveLength(2);
  await it.serveFor(4 * DAY, inTurn(OPEN, blocking('/a')));
  expect(await report(it, 5, 6)).toContain('not all changes before 2027-01-07');
});

test('a refusal that a log shows counts where the log ends within the period', async () => {
  const it = await watching();
  await it.wait(3 * DAY);
  const refusals = { bots: ['OAI-SearchBot'], lastDay: Date.parse('2027-01-05') / DAY };
  const rows = (await it.board()).map((row) => ({ ...row, refusals }));
  const from = (day) => documentMarkdown(periodReport({ from: day, to: '2027-01-31' }, rows, Date.now(), ''));
  expect(from('2027-01-04')).toMatch(/We saw 1 issue.*\| Medium \| Bot refused by the server \| OAI-SearchBot/s);
  expect(from('2027-01-06')).toContain('We saw 0 issues');
});

test('a block is weighed by the clicks of the period before, which it may have cost', async () => {
  const it = await watchingFile();
  const digest = { paths: ['/a', '/b'], weight: { unit: 'clicks', values: [0, 50] }, earlier: [900, 50] };
  await it.inView(() => it.product().saveListDigest(SITE, { ...digest, totals: { clicks: 50, earlierClicks: 950 } }));
  await it.serveFor(2 * HOUR, blocking('/a'));
  expect(rowsWith(await report(it), '| Blocked by')).toEqual([expect.stringMatching(/^\| Critical .*1 listed URL/)]);
});

test('a gap that all sites share is named once', async () => {
  const it = await watchingFile(OPEN, originsOf(3));
  expect((await report(it, 1)).match(/- .*no clear result/g)).toEqual(['- All sites: we have no clear result']);
});
