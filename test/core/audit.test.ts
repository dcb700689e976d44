import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSeverities } from '../../src/core/audit/presentation';
import { ADDRESS_LISTS } from '../../src/core/bots/address-lists';
import { readAddressList } from '../../src/core/import/logs/verify';
import { readFile } from '../../src/core/import/read-file';
import { plainText } from '../../src/core/text/sentence';
import { ADDRESS_LIST, hits, IMITATOR } from '../harness/logs';
import {
  audited,
  fileOn,
  HEALTHY,
  issuesOf,
  lines,
  markdownOf,
  NO_FILE,
  paths,
  shown,
  summaryOf,
  titles,
} from './audit-support';
import { naiveVerdict } from './naive-matcher';
import { canonical, failed, hop, meta } from './pages';
import { encode, ORIGIN, runs, unhurried } from './support';

const CLOSED = 'User-agent: *\nDisallow: /';
const RESET = { kind: 'unreachable', failure: 'reset' };
const NOINDEX = { tags: [meta('robots', 'noindex')] };
const clicks = (rows) => `URL,Clicks\n${rows.map((row) => row.join()).join('\n')}`;
const loading = (url) => ({ resources: [{ url, kind: 'script' }] });
const keyUrl = (path, mustBe = 'allowed') => ({ path, mustBe, bots: ['Googlebot'] });

describe('findings rank by what is at stake', () => {
  test.each([
    ['a third party’s tracker', 'https://tag.example.net', []],
    ['a script on the site’s CDN', 'https://cdn.example.com', ['high blocked-resources']],
  ])('%s that its own host blocks', async (_, host, issues) => {
    const audit = await audited(HEALTHY, { hosts: [fileOn(host, CLOSED)], pages: { '/': loading(`${host}/t.js`) } });
    expect(issuesOf(audit)).toEqual(issues);
  });

  test.each([
    ['Bingbot', 'Bingbot', 'critical'],
    ['Bingbot', 'Googlebot', 'high'],
    ['Googlebot', 'Bingbot', 'critical'],
    ['GPTBot', 'GPTBot', 'low'],
  ])('a site that is blocked for %s, audited for %s', async (blocked, bot, severity) => {
    const audit = await audited(`${HEALTHY}\nUser-agent: ${blocked}\nDisallow: /`, { bot, sitemap: ['/a'] });
    expect([issuesOf(audit), titles(audit)]).toEqual([
      [`${severity} site-blocked`],
      [expect.stringContaining(blocked)],
    ]);
  });

  test.each([
    ['https://staging.example.com/', {}, ['critical canonical-other-domain']],
    ['https://other.example/', { status: 404 }, ['critical bad-canonical-target']],
    [`${ORIGIN}/en/`, NOINDEX, ['critical bad-canonical-target', 'note noindex']],
    [`${ORIGIN}/en/`, {}, ['note canonicalised']],
    ['https://www.example.com/', {}, ['note canonicalised']],
  ])('the home page’s canonical is %s, %j', async (url, target, issues) => {
    const pages = { '/': { tags: [canonical(url)] }, [url.replace(ORIGIN, '')]: target };
    expect(issuesOf(await audited(HEALTHY, { pages }))).toEqual(issues);
  });

  test('robots.txt resets the connection while pages answer', async () => {
    const audit = await audited(RESET);
    expect(issuesOf(audit)).toEqual(['critical robots-unreachable']);
    expect(audit.passed).toEqual([]);
  });

  test('a browser that is offline finds nothing, and gives no all-clear', async () => {
    const audit = await audited({ kind: 'unreachable', failure: 'offline' }, { pages: { '/': failed('offline') } });
    expect(titles(audit)).toEqual([]);
    expect(summaryOf(audit)).toMatch(/incomplete: .* check robots\.txt and the pages\.$/);
  });

  test.each([[CLOSED], [{ kind: 'server-error', status: 503 }]])('a language’s host has %j', async (robots) => {
    const tags = [{ kind: 'hreflang', language: 'de', value: 'https://de.example.com/', place: 'head' }];
    const audit = await audited(HEALTHY, {
      hosts: [fileOn('https://de.example.com', robots)],
      pages: { '/': { tags } },
    });
    expect(issuesOf(audit)).toEqual(['high bad-hreflang-target']);
  });

  test.each([100, 5000])('a tenth of a sitemap of %i is noindex, and a tenth 404', async (size) => {
    const sitemap = paths('/page-', size);
    const broken = sitemap
      .filter((_, at) => at % 5 === 0)
      .map((path, at) => [path, at % 2 ? NOINDEX : { status: 404 }]);
    const audit = await audited(HEALTHY, { sitemap, pages: Object.fromEntries(broken) });
    expect(issuesOf(audit).sort()).toEqual(['high noindex', 'high not-found']);
    expect(audit.pages).toHaveLength(Math.min(size + 1, 500));
  });

  test('pages that were picked for their clicks do not skew the sitemap’s share', async () => {
    const sitemap = paths('/page-', 5000);
    const gone = sitemap.slice(0, 60);
    const pages = Object.fromEntries(gone.map((path) => [path, { status: 404 }]));
    const lists = [clicks([['/', 90_000], ...gone.map((path) => [path, 1])])];
    expect(issuesOf(await audited(HEALTHY, { sitemap, pages, lists }))).toEqual(['low not-found']);
  });

  test('one dead page in a hundred is low', async () => {
    const audit = await audited(HEALTHY, { sitemap: paths('/page-', 100), pages: { '/page-7': { status: 404 } } });
    expect([issuesOf(audit), titles(audit)]).toEqual([['low not-found'], ['Not found (404): /page-7']]);
  });

  test('one stray click on a blocked cart is low, and one URL', async () => {
    const rows = [['/', 12], ['/cart/', 1], ...paths('/cart/', 200).map((path) => [path, 0])];
    const audit = await audited(HEALTHY, { lists: [clicks(rows)], pages: { '/cart/': NOINDEX } });
    expect(issuesOf(shown(audit))).toEqual(['low noindex-hidden']);
    expect(titles(audit)[0]).toBe('Noindex hidden by robots.txt: /cart/, with 1 click (8% of all)');
    expect(summaryOf(audit)).not.toContain('The worst is');
  });

  test('a key URL is requested though it holds a product code', async () => {
    const path = '/product/B08N5WRA0W';
    const audit = await audited(HEALTHY, { pages: { [path]: { status: 404 } }, keyUrls: [keyUrl(path)] });
    expect(issuesOf(audit)).toEqual(['critical not-found']);
  });

  test('a script with a noindex header is no issue, even as a key URL', async () => {
    const pages = { '/app.js': { headers: { 'content-type': 'text/javascript', 'x-robots-tag': 'noindex' } } };
    expect(issuesOf(await audited(HEALTHY, { pages, keyUrls: [keyUrl('/app.js')] }))).toEqual([]);
  });

  test('a page that was checked before counts with its date, though the audit does not request it', async () => {
    const lists = [clicks([['/pricing', 20_000]])];
    const audit = await audited(HEALTHY, {
      lists,
      pages: { '/pricing': NOINDEX },
      checked: ['/pricing'],
      mostPages: 1,
    });
    expect([issuesOf(audit), audit.pages.map(({ why }) => why)]).toEqual([['critical noindex'], ['Home page']]);
    expect(plainText(audit.issues[0].counted.first[0].detail)).toContain('as checked on 1970-01-01');
  });

  test('a word count is no weight', async () => {
    const audit = await audited(HEALTHY, { lists: ['URL,Word count\n/cart,85600'] });
    expect([titles(shown(audit)), lines(audit.unchecked)]).toEqual([
      [],
      expect.stringContaining('no export with clicks'),
    ]);
  });
});

describe('facets', () => {
  const lists = ADDRESS_LISTS.map(({ url }) => readAddressList(url, ADDRESS_LIST, 0));
  const logOf = (text, verifies = true) =>
    readFile(new Blob([text]), ORIGIN, {}, unhurried, verifies ? { loadAddressLists: async () => lists } : {});
  const FACETS = ['/shoes?sort=price', '/hats?sort=new&page=2', '/shoes?color=red', '/bags?page=3&color=blue'];
  const PAGES = ['/shoes', '/shoes?page=2', '/item.php?id=3', '/hotels?resort=davos'];
  const LOG = [...FACETS.map((path) => hits(150, { path })), ...PAGES.map((path) => hits(100, { path }))].join('');

  test('that take 60% of verified hits are high, with rules that end it and block nothing else', async () => {
    const audit = await audited(HEALTHY, { lists: [await logOf(LOG + hits(500, { from: IMITATOR }))] });
    expect([issuesOf(audit), titles(audit)]).toEqual([['high wasted-crawling'], [expect.stringContaining('60%')]]);
    const [{ lines: rules, evidence, rows, fix }] = audit.issues;
    expect(lines([...evidence, ...rows, fix])).toMatch(
      /600 of its 1,000 verified hits.*sort=: 300.*color=: 300.*stopped 600/s,
    );
    const isAllowed = (path) => naiveVerdict(encode(`User-agent: *\n${rules}`), ['*'], path)[0];
    expect([FACETS.some(isAllowed), PAGES.every(isAllowed)]).toEqual([false, true]);
  });

  test('are medium where the hits are only claimed', async () => {
    expect((await audited(HEALTHY, { lists: [await logOf(LOG, false)] })).issues).toMatchObject([
      { severity: 'medium' },
    ]);
  });

  test('do not include a parameter whose pages earn clicks', async () => {
    const audit = await audited(HEALTHY, { lists: [await logOf(LOG), clicks([['/shoes?color=red', 400]])] });
    expect(audit.issues).toMatchObject([{ lines: expect.not.stringContaining('color') }]);
  });
});

test('every number agrees with its evidence, and with a plain count', async () => {
  const path = fc.tuple(fc.constantFrom('/a/', '/b/', '/a/b/', '/c/'), fc.nat(300)).map((parts) => parts.join(''));
  const site = fc.record({
    rules: fc.subarray(['Disallow: /a/', 'Disallow: /b/1', 'Disallow: /*/b/', 'Allow: /a/2', 'Disallow: /*7$']),
    sitemap: fc.uniqueArray(path, { minLength: 1, maxLength: 400, size: 'max' }),
    clicked: fc.uniqueArray(fc.tuple(path, fc.nat(2000)), {
      minLength: 1,
      maxLength: 60,
      size: 'max',
      selector: ([url]) => url,
    }),
  });
  const numbersIn = (sentence) =>
    plainText(sentence)
      .match(/\d[\d,]*/g)
      .map((text) => Number(text.replaceAll(',', '')));
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  await fc.assert(
    fc.asyncProperty(site, async ({ rules, sitemap, clicked }) => {
      const robots = ['User-agent: *', ...rules, `Sitemap: ${ORIGIN}/s.txt`].join('\n');
      const pages = Object.fromEntries(sitemap.filter((url) => url.endsWith('3')).map((url) => [url, NOINDEX]));
      const audit = await audited(robots, { sitemap, pages, lists: [clicks(clicked)] });
      const lineOf = (url) => {
        const [allowed, line] = naiveVerdict(encode(robots), ['*'], url);
        return allowed ? undefined : line;
      };
      const clicksOf = (url) => clicked.find(([own]) => own === url)?.[1] ?? 0;
      const atStake = [...new Set([...sitemap, ...clicked.map(([url]) => url).filter(clicksOf)])];
      const issueAt = (url) => {
        if (!lineOf(url)) return pages[url] && 'noindex';
        return pages[url] && clicksOf(url) ? 'noindex-hidden' : 'blocked';
      };
      const expected = Map.groupBy(atStake.filter(issueAt), (url) => `${issueAt(url)} ${lineOf(url)}`);
      const found = audit.issues.filter(({ severity }) => severity !== 'note');
      expect(found.map(({ issue, rule }) => `${issue} ${rule?.line}`).sort()).toEqual([...expected.keys()].sort());
      for (const { issue, rule, counted, stakes, title } of found) {
        const own = expected.get(`${issue} ${rule?.line}`);
        expect([counted.urls, counted.first.length]).toEqual([own.length, Math.min(own.length, 100)]);
        expect(own).toEqual(expect.arrayContaining(counted.first.map(({ url }) => url.replace(ORIGIN, ''))));
        const numberAt = (pattern, text) => Number(pattern.exec(text)?.[1].replaceAll(',', '') ?? 0);
        expect({
          others: numberAt(/and ([\d,]+) more/, plainText(title)),
          clicks: numberAt(/with ([\d,]+) click/, plainText(title)),
          inSitemap: numberAt(/([\d,]+)(?: in the sitemaps| URL, which is in a sitemap)/, plainText(stakes)),
        }).toEqual({
          others: own.length - 1,
          clicks: sum(own.map(clicksOf)),
          inSitemap: own.filter((url) => sitemap.includes(url)).length,
        });
      }
      const { issues } = shown(audit);
      expect(sum(numbersIn([describeSeverities(issues) || '0']))).toBe(issues.length);
    }),
    runs(40),
  );
});

describe('one cause is one finding', () => {
  const variantsWith = (robots, more) =>
    ['http://example.com', 'https://www.example.com', 'http://www.example.com'].map((origin) =>
      fileOn(origin, robots, more),
    );
  const toward = (to) => ({ redirects: [{ status: 301, to }] });

  test('a rule that closes the site, whatever shows it, and nothing passes beside it', async () => {
    const audit = await audited(`${CLOSED}\nSitemap: ${ORIGIN}/s.txt`, {
      sitemap: ['/a', '/b'],
      lists: [clicks([['/a', 500]])],
      keyUrls: [keyUrl('/a')],
      pages: { '/': loading(`${ORIGIN}/app.js`) },
      variants: variantsWith(CLOSED),
    });
    expect([issuesOf(audit), audit.passed]).toEqual([['critical site-blocked'], []]);
    expect(lines(audit.issues[0].evidence)).toMatch(/line 2.*the home page and 2 more, with 500 clicks/s);
  });

  test('but a noindex behind that rule outlasts it, and is among the first fixes', async () => {
    const audit = await audited(CLOSED, { pages: { '/': NOINDEX } });
    expect(issuesOf(shown(audit))).toEqual(['critical site-blocked', 'critical noindex-hidden']);
    expect(markdownOf(audit)).toMatch(
      /\| Noindex hidden by robots.txt: the home page \| Unblock .* make it indexable too/,
    );
  });

  test('a noindex on every page', async () => {
    const pages = { '/': NOINDEX, '/a': NOINDEX, '/b': NOINDEX };
    const audit = await audited(HEALTHY, { sitemap: ['/', '/a', '/b'], pages, keyUrls: [keyUrl('/a')] });
    expect(titles(audit)).toEqual(['Excluded by noindex: the home page and 2 more']);
    expect(lines(audit.passed)).not.toMatch(/home page|indexable/);
  });

  test.each([[{}], [toward(`${ORIGIN}/robots.txt`)]])('a server that fails on every host, %j', async (more) => {
    const down = { kind: 'server-error', status: 503 };
    const audit = await audited(down, { variants: variantsWith(down, more), pages: { '/': { status: 500 } } });
    expect(issuesOf(audit)).toEqual(['critical robots-unreachable', 'critical server-error']);
    expect(markdownOf(audit)).not.toMatch(/redirect robots/i);
  });

  test('variants with the same other file', async () => {
    const audit = await audited(HEALTHY, { variants: variantsWith(CLOSED) });
    expect([issuesOf(audit), titles(audit)]).toEqual([
      ['high hosts-differ'],
      [expect.stringMatching(/http:.*, https:.* and http:/)],
    ]);
  });

  test('variants with no file are a note', async () => {
    expect((await audited(HEALTHY, { variants: variantsWith(NO_FILE) })).issues).toMatchObject([{ severity: 'note' }]);
  });

  test('a redirect that exists is not advised', async () => {
    const audit = await audited(HEALTHY, { variants: variantsWith('<!doctype html><html>', toward(`${ORIGIN}/`)) });
    expect(audit.issues.map(({ fix }) => plainText(fix))).toEqual([
      `robots.txt there redirects to ${ORIGIN}/. Make that redirect end at ${ORIGIN}/robots.txt.`,
    ]);
  });

  test('groups that run together, whose fix is to part them', async () => {
    const audit = await audited('User-agent: *\nCrawl-delay: 5\nUser-agent: Bad\nDisallow: /');
    expect(shown(audit).issues).toMatchObject([{ severity: 'critical', lines: 'Crawl-delay: 5\nDisallow:' }]);
  });

  test('rules past the twentieth share a finding', async () => {
    const sitemap = paths('/p', 30).map((path) => `${path}/`);
    const audit = await audited(HEALTHY + sitemap.map((path) => `Disallow: ${path}`).join('\n'), { sitemap });
    expect([audit.issues.length, titles(audit).at(-1)]).toEqual([
      21,
      'Blocked by robots.txt: 10 more rules block URLs that the site uses',
    ]);
  });
});

describe('the all-clear', () => {
  test('names what it covers, and the rest is listed as not checked', async () => {
    const audit = await audited(HEALTHY, { sitemap: paths('/page-', 150), mostPages: 101 });
    expect(summaryOf(audit)).toBe('No issues in what was checked: robots.txt, the sitemaps and 101 of 151 URLs.');
    expect(lines(audit.unchecked)).toMatch(
      /clicks.*50 URLs that we did not request.*scripts.*Key URLs.*user agents.*access log/s,
    );
  });

  test('counts the indexable pages whose CDN refuses us its robots.txt, and names that host', async () => {
    const hosts = [fileOn('https://cdn.example.com', { kind: 'missing', status: 403 })];
    const pages = Object.fromEntries(['/', '/a'].map((path) => [path, loading('https://cdn.example.com/a.js')]));
    const audit = await audited(HEALTHY, { sitemap: ['/a'], hosts, pages });
    expect([issuesOf(audit), audit.failed]).toEqual([[], []]);
    expect(lines(audit.passed)).toContain(
      '2 of the 2 checked pages are indexable, though 2 could be checked only in part',
    );
    expect(lines(audit.unchecked)).toMatch(/scripts and styles of 2 pages.*cdn\.example\.com/);
  });

  test.each([
    ['robots.txt and the pages', { kind: 'missing', status: 401 }, {}],
    ['the pages', HEALTHY, { pages: { '/': { status: 403, headers: { 'cf-mitigated': 'challenge' } } } }],
    ['the pages', HEALTHY, { sitemap: ['/a', '/b'], pages: { '/a': { status: 429 } } }],
    ['the pages', HEALTHY, { sitemap: ['/a', '/b'], pages: { '/a': { status: 403 }, '/b': failed('timeout') } }],
  ])('is not given where %s could not be checked', async (topic, robots, options) => {
    const audit = await audited(robots, options);
    expect([titles(audit), summaryOf(audit).split('\n').at(-1)]).toEqual([
      [],
      `This audit is incomplete: we could not fully check ${topic}.`,
    ]);
  });
});

describe('the report', () => {
  test.each([
    ['healthy', HEALTHY, {}],
    ['noindex', HEALTHY, { '/a': NOINDEX }],
    ['blocked', `${HEALTHY}Disallow: /a`, { '/a': NOINDEX }],
  ])('speaks of a single %s page in the singular', async (_, robots, pages) => {
    const ones = { sitemap: ['/a'], keyUrls: [keyUrl('/b')] };
    const audit = await audited(robots, { ...ones, pages, lists: [clicks([['/a', 50]]), hits(1)] });
    expect(markdownOf(audit)).not.toMatch(/(\b(the|these|all|other)|’s) 1 |these pages|they have/i);
  });

  test.each([
    [10, []],
    [11, ['pages']],
  ])('is incomplete only where over a tenth of the sample gives no answer: %i', async (amount, incomplete) => {
    const pages = Object.fromEntries(paths('/p', amount).map((path) => [path, { status: 429 }]));
    expect((await audited(HEALTHY, { sitemap: paths('/p', 99), pages })).failed).toEqual(incomplete);
  });

  test('has titles for a client, and notes, pages and the file in its appendix', async () => {
    const robots = `${HEALTHY}Disallow: /cart\nDisallow: admin\nDisallow: /old/`;
    const audit = await audited(robots, { sitemap: [...paths('/old/', 9), '/new'] });
    expect(issuesOf(audit)).toEqual(['critical blocked', 'low robots-error', 'note robots-error']);
    expect(titles(audit)[1]).toBe('Error in robots.txt: A rule lacks its first slash, so it does nothing');
    expect(titles(audit)[2]).toMatch(/^Note on robots.txt: /);
    expect(audit.issues[1].lines).toBe('Disallow: /admin');
    const [body, appendix] = markdownOf(audit).split('## Notes that ask for no work');
    expect(body).not.toMatch(/repeat|`\/old\/8`/);
    expect(appendix).toMatch(/repeat.*\| `\/new` \| Sitemap sample.* 6 {2}Disallow: \/old\//s);
  });

  test('says whose line it is, and a stock line is an alarm only where clicks show a loss', async () => {
    const yoast = `# START YOAST BLOCK\nUser-agent: *\nDisallow: /wp-json/\nSitemap: ${ORIGIN}/s.txt\n# END YOAST BLOCK`;
    const sitemap = ['/wp-json/a', ...paths('/page-', 30)];
    expect(shown(await audited(yoast, { sitemap })).issues).toEqual([]);
    const [issue] = (
      await audited(yoast, {
        sitemap,
        lists: [
          clicks([
            ['/wp-json/a', 300],
            ['/', 700],
          ]),
        ],
      })
    ).issues;
    expect([issue.severity, lines(issue.evidence)]).toEqual([
      'high',
      expect.stringContaining('Yoast’s default: change it in WordPress'),
    ]);
  });

  test('never passes the user’s copy of a withheld file off as the crawler’s', async () => {
    const copy = fileOn(ORIGIN, `${HEALTHY}Disallow: /$`, { suppliedBy: 'paste' });
    const audit = await audited(
      { kind: 'missing', status: 403 },
      { hosts: [copy], keyUrls: [keyUrl('/cart', 'blocked')] },
    );
    expect(titles(audit)).toEqual(['Blocked by robots.txt: the home page, by the supplied robots.txt']);
    expect(summaryOf(audit)).toMatch(/^We were not shown.*supplied robots.txt: it does not let/);
    expect(lines(audit.passed)).toMatch(/^By the supplied robots.txt: .*key URL/);
    expect(lines(audit.unchecked)).toContain('Whether crawlers get the supplied robots.txt');
    expect(audit.aiStance).toMatch(/^By the supplied/);
  });

  test('passes no clicks on a file that we did not see', async () => {
    const audit = await audited(
      { kind: 'missing', status: 403 },
      {
        lists: [
          clicks([
            ['/a', 5],
            ['/b', 1],
          ]),
        ],
      },
    );
    expect(lines(audit.passed)).not.toMatch(/clicks|robots/);
    expect(lines(audit.unchecked)).toContain('2 URLs with clicks, whose host’s robots.txt we did not see');
  });

  test('keeps whatever a site or the user supplied as text in Markdown', async () => {
    const attack = '[x](javascript:1)<img/src=x>`@all|';
    const audit = await audited(`${HEALTHY}Disallow: a${attack}\nLicense: ${attack}\nUser-agent: *, ${attack}`, {
      sitemap: [`/a|b${attack}`],
    });
    const markdown = markdownOf(audit, { notes: [{ id: '', text: `# ${attack}\n\n${attack}` }] }, attack);
    expect(markdown).toContain(attack);
    expect(markdown.replace(/^ {4}.*|\\.|(`+) ?.+? ?\1(?!`)/gm, '')).not.toMatch(/\]\(javascript|<img|@all/);
  });

  test('calls a site so that is closed but for its home page', async () => {
    expect(summaryOf(await audited(`${CLOSED}\nAllow: /$`))).toMatch(/home page.*apart from 1 Allow rule/);
  });

  test('judges the home page where its redirects end, and on their way', async () => {
    const home = { url: `${ORIGIN}/en/`, hops: [hop(`${ORIGIN}/`, 302), hop(`${ORIGIN}/geo`, 302)] };
    const issuesWith = async (robots, more) =>
      issuesOf(await audited(robots, { pages: { '/': { ...home, ...more } } }));
    expect(await issuesWith(HEALTHY)).toEqual(['note redirect']);
    expect(await issuesWith(HEALTHY, NOINDEX)).toEqual(['critical broken-redirect']);
    expect(await issuesWith(`${HEALTHY}Disallow: /geo`)).toEqual(['critical redirect-to-blocked']);
  });

  test('does not take a login page’s scripts for the home page’s', async () => {
    const pages = { '/': { url: `${ORIGIN}/login`, hops: [hop(`${ORIGIN}/`)], ...loading(`${ORIGIN}/cart.js`) } };
    expect(issuesOf(await audited(HEALTHY, { pages }))).toEqual(['critical login-required']);
  });
});

describe('against an earlier audit', () => {
  async function progress(earlier, robots, options) {
    const audit = await audited(robots, { ...options, earlier: [earlier] });
    const { fixed, unproved, newIds } = shown(audit, { earlier }).progress;
    return [fixed.length, unproved.length, newIds.length];
  }
  const lists = [
    clicks([
      ['/a/1', 300],
      ['/b/1', 300],
      ['/', 900],
    ]),
  ];

  test('a rule that has moved is neither fixed nor new', async () => {
    const earlier = await audited(`${HEALTHY}Disallow: /a/`, { lists });
    expect(await progress(earlier, `# Hello\n${HEALTHY}Disallow:/a/ # old`, { lists })).toEqual([0, 0, 0]);
    expect(await progress(earlier, `${HEALTHY}Disallow: /b/`, { lists })).toEqual([1, 0, 1]);
  });

  test('one issue on other pages is new, and its first pages are fixed only once they pass', async () => {
    const earlier = await audited(HEALTHY, { lists, pages: { '/a/1': NOINDEX } });
    const progressWith = async (pages) =>
      summaryOf(await audited(HEALTHY, { lists, pages, earlier: [earlier] }), { earlier }).split('UTC: ')[1];
    expect(await progressWith({ '/b/1': NOINDEX })).toBe('1 fixed, 1 new.');
    expect(await progressWith({ '/a/1': { status: 403 }, '/b/1': NOINDEX })).toBe(
      '0 fixed, 1 not proved fixed, 1 new.',
    );
    expect(await progressWith({ '/a/1': NOINDEX, '/b/1': NOINDEX })).toBe('0 fixed, 0 new, 1 on more URLs.');
  });

  test('what was not looked for again is not called fixed', async () => {
    const robots = `${HEALTHY}Disallow: /a/`;
    const earlier = await audited(robots, { lists, sitemap: ['/gone'], pages: { '/gone': { status: 404 } } });
    const pages = { '/gone': { status: 404 } };
    expect(await progress(earlier, robots)).toEqual([0, 2, 0]);
    expect(await progress(earlier, robots, { lists: [clicks([['/', 900]])] })).toEqual([0, 2, 0]);
    expect(await progress(earlier, `${robots}\nAllow: /a/1`, { lists })).toEqual([1, 1, 0]);
    expect(await progress(earlier, CLOSED, { lists, sitemap: ['/gone'], pages: { '/gone': { status: 429 } } })).toEqual(
      [0, 2, 1],
    );
    const sitemap = ['/gone', ...paths('/page-', 20_000)];
    expect(await progress(earlier, robots, { lists, sitemap, pages })).toEqual([0, 0, 0]);
    expect(await progress(earlier, robots, { lists, sitemap })).toEqual([1, 0, 0]);
    expect(await progress(earlier, robots, { lists, sitemap: ['/other'], pages })).toEqual([1, 0, 0]);
  });

  test('a finding that was left out takes its pages out of the appendix', async () => {
    const pages = { '/hid%C3%A9': NOINDEX, '/gone': { status: 404 } };
    const audit = await audited(`${HEALTHY}Disallow: /a/`, { lists, sitemap: ['/hidé', '/gone', '/fine'], pages });
    const named = (leftOut) => {
      const report = markdownOf(audit, { leftOut });
      return ['/a/1', '/hid', '/gone', '/fine'].filter((path) => report.includes(path));
    };
    expect(named([])).toHaveLength(4);
    expect(named(audit.issues.filter(({ id }) => id !== 'not-found'))).toEqual(['/gone', '/fine']);
  });

  test('a finding that was left out gives no all-clear, and comes back once it is worse', async () => {
    const audit = await audited(`${HEALTHY}Disallow: /a/`, { lists });
    const [{ id }] = audit.issues;
    expect(summaryOf(audit, { leftOut: [{ id, severity: 'high' }] })).toBe(
      'robots.txt lets Googlebot crawl the home page.',
    );
    expect(shown(audit, { leftOut: [{ id, severity: 'low' }] }).issues).toHaveLength(1);
  });
});
