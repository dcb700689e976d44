// When issues open and close, and when they and changes are notified.
import { describe, expect, test } from 'vitest';
import { markableRule } from '../../src/core/issues/intended';
import { parseRobotsText } from '../../src/core/robots/parse';
import { DAY, HOUR, htmlPage, MINUTE } from './fake-browser';
import {
  allowed,
  atRandom,
  blocking,
  CLOSED,
  HOME,
  inTurn,
  NOINDEX,
  OPEN,
  SITE,
  WEB_PAGE,
  watching,
  watchingFile,
} from './watching';

const WEEK = 7 * DAY;
const SITEMAP = `${SITE}/s.xml`;
const WITH_SITEMAP = `${OPEN}Sitemap: ${SITEMAP}\n`;
const NEWLY_BLOCKED = expect.stringMatching(/^Some URLs are newly blocked/);
const CLICKS = {
  paths: ['/a/1', '/a/2', '/b', '/c', '/d'],
  weight: { unit: 'clicks', values: [29_000, 304, 5, 0, 1000] },
};

describe('a bad deploy is never hidden', () => {
  test('by two earlier ones that were fixed', async () => {
    const it = await watching();
    for (const calm of [29 * HOUR, 4 * DAY]) {
      await it.serveFor(HOUR, CLOSED);
      await it.serveFor(calm, OPEN);
    }
    expect(it.news()).toEqual(['+site-blocked', '-site-blocked', '+site-blocked', '-site-blocked']);
    await it.serveFor(HOUR, CLOSED);
    expect(it.news()).toEqual(['+site-blocked']);
  });

  test('by a home page that failed three times', async () => {
    const it = await watching();
    for (let time = 0; time < 3; time++) {
      await it.serveAt(HOME, HOUR, 500);
      await it.serveAt(HOME, 39 * HOUR, htmlPage());
    }
    it.news();
    await it.serveAt(HOME, HOUR, NOINDEX);
    expect(it.news()).toEqual(['+noindex /']);
  });

  test.each([
    [401, 401],
    [CLOSED, NOINDEX],
  ])('by staging that launches with its noindex on: %j', async (robots, home) => {
    const it = await watching({ robots, home });
    it.serve(HOME, NOINDEX);
    await it.serveFor(HOUR, OPEN);
    expect([it.news(), await it.state()]).toEqual([expect.arrayContaining(['+noindex /']), ['critical', 'noindex /']]);
  });

  test.each([404, 403, WEB_PAGE, 503])('by a robots.txt that is %j', async (robots) => {
    const it = await watching({ robots });
    await it.serveAt(HOME, HOUR, NOINDEX);
    expect([it.news(), (await it.board())[0].lines.map(({ issue }) => issue?.name)]).toEqual([
      ['+noindex /'],
      expect.arrayContaining(['Excluded by noindex']),
    ]);
  });

  test('by another issue that was just notified', async () => {
    const it = await watching();
    await it.serveFor(HOUR, 503, CLOSED);
    expect(it.news().filter((topic) => topic.startsWith('+'))).toEqual(['+robots-unreachable', '+site-blocked']);
  });
});

describe('an issue', () => {
  test.each([
    [CLOSED, 'site-blocked', 'critical'],
    [blocking('/$'), 'blocked', 'critical'],
    [`${OPEN}User-agent: Bingbot\nDisallow: /`, 'site-blocked', 'high'],
    [503, 'robots-unreachable', 'critical'],
    [429, 'robots-unreachable', 'critical'],
  ])('in robots.txt is notified once, and so is its fix: %j', async (answer, id, severity) => {
    const it = await watchingFile();
    await it.serveFor(3 * DAY, answer);
    expect([it.news(), await it.state(), it.icon]).toEqual([[`+${id}`], [severity, id], '/icons/16-marked.png']);
    await it.serveFor(2 * DAY, OPEN);
    expect([it.news(), await it.state()]).toEqual([[`-${id}`], ['ok']]);
  });

  test.each([
    [CLOSED, 'Site blocked by robots.txt: “Disallow: /” on line 2\nThe whole site is blocked for Googlebot'],
    [blocking('/$'), 'Blocked by robots.txt: the home page, line 3\nThe rule is “Disallow: /$”'],
    [503, 'robots.txt unreachable: HTTP 503\nGoogle stops crawling the site'],
    [`${OPEN}User-agent: Bingbot\nDisallow: /`, expect.stringMatching(/^shop.example: Site blocked .* Bingbot.*\n/)],
  ])('is notified with its cause: %j', async (answer, words) => {
    const it = await watchingFile();
    await it.serveFor(HOUR, answer);
    expect(it.words()).toEqual([typeof words === 'string' ? `shop.example: ${words}` : words]);
  });

  test('is weighed by the clicks of the site’s list', async () => {
    const it = await watchingFile();
    await it.inView(() => it.product().saveListDigest(SITE, CLICKS));
    await it.serveFor(HOUR, blocking('/a'));
    expect([it.words()[0], await it.state()]).toEqual([
      expect.stringContaining('Blocked by robots.txt: 2 URLs with 29,304 clicks, line 3'),
      ['critical', 'blocked'],
    ]);
  });

  test('is weighed by the list of the www host that serves its robots.txt', async () => {
    const www = 'https://www.shop.example';
    const fromWww = (body) => ({ body, redirectedTo: `${www}/robots.txt` });
    const it = await watchingFile(fromWww(OPEN));
    await it.inView(() => it.product().saveListDigest(www, CLICKS));
    await it.serveFor(HOUR, fromWww(blocking('/a')));
    expect(await it.state()).toEqual(['critical', 'blocked']);
  });

  test('that a new list brings to light is shown, and not notified', async () => {
    const it = await watchingFile(blocking('/d'));
    await it.inView(() => it.product().saveListDigest(SITE, CLICKS));
    expect(await it.state()).toEqual(['medium', 'blocked']);
    await it.wait(2 * DAY);
    expect(it.news()).toEqual([]);
  });

  test.each([
    ['is gone, as after an import', undefined],
    ['has lost its clicks', { paths: CLICKS.paths }],
    ['names other URLs', { paths: ['/z'] }],
  ])('stays open until it is fixed where the list %s', async (_name, digest) => {
    const it = await watchingFile(blocking('/a'));
    for (const each of [CLICKS, digest]) await it.inView(() => it.product().saveListDigest(SITE, each));
    await it.wait(DAY);
    expect(await it.row()).toContain('2 URLs with 29,304 clicks, line 3, as last seen');
    await it.serveFor(HOUR, blocking('/a/'));
    expect(await it.state()).toEqual(['critical', 'blocked']);
    await it.serveFor(HOUR, OPEN);
    expect((await it.state()).slice(1)).toEqual([]);
  });

  test('that many rules share stays open too where the list is gone', async () => {
    const paths = Array.from({ length: 22 }, (_, at) => `/p${at}/`);
    const it = await watchingFile(blocking(...paths));
    const digest = { paths, weight: { unit: 'clicks', values: paths.map(() => 500) } };
    for (const each of [digest, undefined]) await it.inView(() => it.product().saveListDigest(SITE, each));
    await it.wait(DAY);
    expect(await it.state()).toEqual(['medium', ...Array(21).fill('blocked')]);
  });

  test('is fixed once its rule blocks only listed URLs that have nothing at stake', async () => {
    const it = await watchingFile(blocking('/a'));
    const weight = { unit: 'clicks', values: [500, 0] };
    await it.inView(() => it.product().saveListDigest(SITE, { paths: ['/a/1', '/a/2'], weight }));
    await it.serveFor(HOUR, `${blocking('/a')}Allow: /a/1\n`);
    expect((await it.state()).slice(1)).toEqual([]);
  });

  test('that is seen once does not open', async () => {
    const it = await watching();
    const once = (answer, usual) => inTurn(answer, ...Array(999).fill(usual));
    await it.serveFor(DAY, ...[503, 403, 404].map((answer) => once(answer, OPEN)));
    await it.serveAt(HOME, DAY, once(500, htmlPage()));
    expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
  });

  test('is not closed by an Unknown, and the row says that it was only last seen', async () => {
    const it = await watching();
    await it.serveAt(HOME, HOUR, NOINDEX);
    await it.serveAt(HOME, 3 * HOUR, 503);
    expect([it.news(), await it.row()]).toEqual([
      ['+noindex /'],
      expect.stringContaining(
        'Critical: Excluded by noindex on the home page, as last seen. Unknown for the home page: returns 503',
      ),
    ]);
  });

  test('that another takes the place of is not called fixed', async () => {
    const it = await watching();
    for (const answer of [404, 500]) await it.serveAt(HOME, HOUR, answer);
    expect([it.news(), await it.state()]).toEqual([
      ['+not-found /', '+server-error /'],
      ['critical', 'server-error /'],
    ]);
  });

  test.each([
    [{ robots: CLOSED }, 'site-blocked'],
    [{ robots: 503 }, 'robots-unreachable'],
    [{ home: NOINDEX }, 'noindex /'],
  ])('that the site had when it was added is shown, and not notified: %j', async (site, issue) => {
    const it = await watching(site);
    await it.wait(2 * DAY);
    expect([it.news(), await it.state(), it.icon]).toEqual([[], ['critical', issue], '/icons/16.png']);
  });

  test('that comes back within a day is sent when the day is up, if it is still open', async () => {
    for (const [last, told] of [
      [CLOSED, ['+site-blocked']],
      [OPEN, []],
    ]) {
      const it = await watchingFile();
      await it.serveFor(HOUR, CLOSED, OPEN);
      const [{ at }] = it.told.splice(0);
      await it.serveFor(HOUR, CLOSED);
      expect(await it.state()).toEqual(['critical', 'site-blocked']);
      await it.serveFor(at + DAY - MINUTE - Date.now(), last);
      expect(it.news()).toEqual([]);
      await it.wait(2 * MINUTE);
      expect(it.news()).toEqual(told);
    }
  });

  test('that is less than High is notified once a week at most', async () => {
    const it = await watchingFile();
    const opened = () => it.news().filter((topic) => topic.startsWith('+'));
    await it.serveFor(DAY, `${OPEN}Noindex: /a`, OPEN, `${OPEN}Noindex: /a`);
    await it.wait(3 * DAY);
    expect(opened()).toEqual(['+robots-error']);
    await it.wait(2 * DAY);
    expect(opened()).toEqual(['+robots-error']);
  });

  test.each([
    ['in turn', inTurn(CLOSED, OPEN), 'site-blocked'],
    ['at random', atRandom(1, CLOSED, OPEN), 'site-blocked'],
    ['failing in turn', inTurn(503, OPEN), 'robots-unreachable'],
  ])('on one of two servers, %s, is notified daily at most', async (_name, serves, id) => {
    const it = await watchingFile();
    await it.serveFor(4 * DAY, serves);
    expect(it.news().filter((topic) => topic === `+${id}`).length).toSatisfy((times) => times >= 3 && times <= 4);
  });

  test('that is marked as intended raises no alarm, until the site has been open', async () => {
    const it = await watching({ robots: CLOSED });
    const mark = { ...markableRule(SITE, parseRobotsText(CLOSED), 2), note: '', at: Date.now() };
    await it.product().changeMarks(SITE, () => [mark]);
    expect(await it.row()).toMatch(/^OK: Intended: Site blocked by robots.txt: .*No other issues in robots.txt$/);
    await it.serveFor(HOUR, CLOSED, OPEN);
    expect(it.news()).toEqual([expect.stringMatching(/^The whole site is no longer blocked/)]);
    await it.serveFor(HOUR, CLOSED);
    expect([it.news(), await it.state()]).toEqual([['+site-blocked'], ['critical', 'site-blocked']]);
  });

  test.each([404, htmlPage(), '<urlset><url>'])('of the first sitemap is found within a day: %j', async (answer) => {
    const it = await watching({ robots: WITH_SITEMAP });
    expect(await it.row()).toBe('OK: No issues in robots.txt and the home page. The sitemap loads');
    await it.wait(2 * DAY);
    expect(it.sitemapRequests).toEqual(Array(3).fill(SITEMAP));
    await it.serveAt(SITEMAP, DAY, answer);
    expect([it.news(), await it.state()]).toEqual([['+sitemap-unreadable'], ['high', 'sitemap-unreadable']]);
    await it.serveAt(SITEMAP, HOUR, undefined);
    expect([it.news(), await it.state()]).toEqual([['-sitemap-unreadable'], ['ok']]);
  });

  test('is not made of a sitemap that refuses us', async () => {
    const it = await watching({ robots: WITH_SITEMAP });
    await it.serveAt(SITEMAP, 2 * DAY, 403);
    expect([it.news(), await it.state()]).toEqual([[], ['unknown']]);
  });
});

describe('nothing is called fixed, new or intended that is not', () => {
  test.each([
    [NOINDEX, 'noindex /'],
    [401, 'login-required /'],
  ])('a mark on a staging page ends with its launch', async (home, name) => {
    const it = await watching({ home });
    const [{ markable }] = (await it.board())[0].issues.issues;
    await it.product().changeMarks(SITE, () => [{ ...markable, note: '', at: Date.now() }]);
    await it.wait(DAY);
    expect(await it.state()).toEqual(['ok']);
    await it.serveAt(HOME, DAY, htmlPage());
    await it.serveAt(HOME, HOUR, home);
    expect([it.news(), await it.state()]).toEqual([[`+${name}`], ['critical', name]]);
  });

  test.each([
    ['another is named before it', `Sitemap: ${SITE}/new.xml\n${WITH_SITEMAP}`, 'high', []],
    ['robots.txt is gone', 404, 'changed', []],
    ['its line is corrected', `${OPEN}Sitemap: ${SITE}/new.xml`, 'changed', ['-sitemap-unreadable']],
  ])('a sitemap that returns 404, where %s', async (_name, robots, state, fixes) => {
    const it = await watching({ robots: WITH_SITEMAP });
    await it.serveAt(SITEMAP, DAY, 404);
    await it.serveFor(2 * HOUR, robots);
    expect([it.news().filter((topic) => topic[0] === '-'), (await it.state())[0]]).toEqual([fixes, state]);
  });

  test('a robots.txt that goes from 503 to 403', async () => {
    const it = await watchingFile(403);
    await it.serveFor(2 * HOUR, 503, 403);
    expect([it.news(), await it.state()]).toEqual([['+robots-unreachable'], ['unknown']]);
  });

  test('a rule that blocks what another did', async () => {
    const it = await watching({ paths: ['/a'] });
    await it.serveFor(2 * DAY, blocking('/a'), blocking('/a', '/a$'), OPEN);
    const [{ issues }] = await it.board();
    expect([it.news(), issues.issues.flatMap(({ spells }) => spells).length]).toEqual([['+blocked', '-blocked'], 1]);
  });

  test('a rule that reaches a second key URL', async () => {
    const it = await watchingFile(`${blocking('/p')}Allow: /p/b`);
    await it.inView(() => it.product().changeKeyUrls(SITE, [], () => ['/p/a', '/p/b'].map(allowed)));
    await it.serveFor(HOUR, blocking('/p'));
    expect(it.words()[0]).toContain('Blocked by robots.txt: /p/a and 1 more key URL');
  });

  test('a block that lasts through one of the whole site', async () => {
    const it = await watching({ paths: ['/a'] });
    await it.serveFor(2 * DAY, blocking('/a'), CLOSED, blocking('/a'), OPEN);
    expect(it.news()).toEqual(['+blocked', '+site-blocked', '-site-blocked', '-blocked']);
  });

  test('a noindex that keeps coming back is named while it is away', async () => {
    const it = await watching();
    for (const answer of Array(3).fill([NOINDEX, htmlPage()]).flat()) await it.serveAt(HOME, HOUR, answer);
    await it.look(SITE);
    expect(await it.row()).toMatch(/^OK: Came and went 3 times in a week: Excluded by noindex on the home page/);
  });
});

describe('the user’s own draft', () => {
  async function withDraft(text, live = OPEN) {
    const it = await watchingFile(live);
    await it.inView(() => it.product().saveListDigest(SITE, CLICKS));
    await it.product().draftStore(SITE).save({ text, base: live });
    return it;
  }

  test('is no alarm when it ships, and its rollback is no fix', async () => {
    const it = await withDraft(blocking('/a'));
    await it.serveFor(2 * DAY, blocking('/a'));
    expect([it.news(), await it.row()]).toEqual([[], expect.stringMatching(/^OK: .*From your draft: Blocked by/)]);
    await it.serveFor(2 * DAY, OPEN);
    expect([it.news(), await it.state()]).toEqual([
      [expect.stringMatching(/^Your draft is no longer live/)],
      ['changed'],
    ]);
  });

  test('that fixes an issue brings it back with its rollback', async () => {
    const it = await withDraft(OPEN, blocking('/a'));
    await it.serveFor(2 * DAY, OPEN);
    expect([it.news(), await it.state()]).toEqual([[], ['ok']]);
    await it.serveFor(HOUR, blocking('/a'));
    expect([it.news(), await it.state()]).toEqual([['+blocked'], ['critical', 'blocked']]);
  });

  test.each([
    ['what ships with it', blocking('/b/x'), blocking('/b/x', '/a'), '+blocked'],
    ['a block of the whole site', CLOSED, CLOSED, '+site-blocked'],
  ])('does not excuse %s', async (_name, draft, live, topic) => {
    const it = await withDraft(draft);
    await it.serveFor(HOUR, live);
    expect(it.news()).toEqual([topic]);
  });
});

describe('a change that opens no issue', () => {
  test.each([
    [
      OPEN,
      `${OPEN}User-agent: GPTBot\nDisallow: /`,
      /^The whole site is now blocked for GPTBot\. Nothing changes for Googlebot$/,
    ],
    [OPEN, WITH_SITEMAP, /^1 Sitemap line was added$/],
    [
      OPEN,
      404,
      /^robots.txt was a file, and is now missing \(404\). Googlebot has lost all its rules: “Disallow: \/cart”/,
    ],
    [OPEN, 403, /^robots.txt was a file, and is now refused \(403\)$/],
    [OPEN, 'User-agent: *\nAllow: /\nUser-agent: GPTBot\nDisallow: /', /^Googlebot has lost/],
    [OPEN, { body: OPEN, redirectedTo: 'https://cdn.example/robots.txt' }, /^robots.txt redirects to cdn.example$/],
    [401, 404, /^robots.txt was behind a login \(401\), and is now missing \(404\)$/],
    [403, OPEN, /^robots.txt was refused \(403\), and can now be read$/],
  ])('from %j to %j is notified once, and shown until it is looked at', async (from, to, words) => {
    const it = await watchingFile(from);
    await it.serveFor(3 * DAY, to);
    expect([it.news(), await it.state()]).toEqual([[expect.stringMatching(words)], ['changed']]);
    await it.look(SITE);
    expect([await it.state(), it.icon]).toEqual([[to === 403 ? 'unknown' : 'ok'], '/icons/16.png']);
  });

  test.each([
    [OPEN, `# Ours\n${OPEN}Disallow: /cart/x`],
    [OPEN, { body: OPEN, redirectedTo: 'https://www.shop.example/robots.txt' }],
    [404, 410],
    [WEB_PAGE, () => `${WEB_PAGE}${Date.now()}`],
  ])('from %j to %j is none', async (from, to) => {
    const it = await watchingFile(from);
    await it.serveFor(DAY, to);
    expect([it.news(), (await it.history(SITE)).events]).toEqual([[], []]);
  });

  test('is notified once a day, as the sum since the last notification', async () => {
    const it = await watchingFile();
    const shut = (...bots) => OPEN + bots.map((bot) => `User-agent: ${bot}\nDisallow: /\n`).join('');
    await it.serveFor(HOUR, shut('GPTBot'), shut('GPTBot', 'Bytespider'), shut('GPTBot', 'CCBot'));
    expect(it.news()).toEqual([expect.stringMatching(/for GPTBot\./)]);
    await it.wait(DAY);
    expect([it.news(), await it.row()]).toEqual([
      [expect.stringMatching(/blocked for CCBot\./)],
      expect.stringMatching(/^Changed: .*for GPTBot and CCBot\./),
    ]);
  });

  test('is not sent once it has been undone', async () => {
    const it = await watchingFile();
    await it.serveFor(HOUR, blocking('/a'), blocking('/a', '/b'), blocking('/a'));
    await it.wait(2 * WEEK);
    expect(it.news()).toEqual([NEWLY_BLOCKED]);
  });

  test('is notified when a fix does not bring the old file back', async () => {
    const it = await watchingFile();
    await it.serveFor(HOUR, CLOSED, blocking('/a'));
    expect(it.news()).toEqual(['+site-blocked', '-site-blocked', NEWLY_BLOCKED]);
  });

  test.each([
    ['a file that takes turns', atRandom(4, OPEN, blocking('/a'))],
    ['a time stamp in a Sitemap line', () => `${OPEN}Sitemap: ${SITEMAP}?t=${Date.now()}`],
  ])('by %s is notified weekly, hides no other, and pushes no real version out', async (_name, serves) => {
    const real = [blocking('/x'), blocking('/y'), OPEN];
    const it = await watchingFile(real[0]);
    await it.serveFor(DAY, ...real);
    it.news();
    await it.serveFor(15 * DAY, serves);
    expect(it.news().length).toSatisfy((times) => times >= 2 && times <= 4);
    await it.serveFor(DAY + HOUR, blocking('/new'));
    const { files } = await it.history(SITE);
    expect([it.news(), files.slice(0, 3), files.length < 35]).toEqual([
      [expect.stringContaining('newly blocked')],
      real,
      true,
    ]);
  });

  test('in a comment’s time stamp pushes no version out', async () => {
    const it = await watchingFile();
    const stamped = (text) => () => `# generated ${Date.now()}\n${text}`;
    await it.serveFor(60 * HOUR, stamped(OPEN), blocking('/a'), stamped(blocking('/a')));
    const { files } = await it.history(SITE);
    expect([it.news(), files[0], files.includes(blocking('/a')), files.length < 30]).toEqual([
      [NEWLY_BLOCKED],
      OPEN,
      true,
      true,
    ]);
  });
});
