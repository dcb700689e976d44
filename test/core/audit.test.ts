import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditDocument } from '../../src/core/audit/audit-document';
import { ADDRESS_LISTS } from '../../src/core/bots/address-lists';
import { readAddressList } from '../../src/core/import/logs/verify';
import { readFile } from '../../src/core/import/read-file';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { plainText } from '../../src/core/text/sentence';
import { ADDRESS_LIST, hits, IMITATOR } from '../harness/logs';
import { audited, fileOn, HEALTHY, lines, paths, shown, titles } from './audit-support';
import { naiveVerdict } from './naive-matcher';
import { canonical, failed, hop, meta } from './pages';
import { encode, ORIGIN, runs, unhurried } from './support';

const CLOSED = 'User-agent: *\nDisallow: /';
const MISSING = { kind: 'missing', status: 404 };
const RESET = { kind: 'unreachable', failure: 'reset' };
const NOINDEX = { tags: [meta('robots', 'noindex')] };
const summaryOf = (audit, choices) => lines(shown(audit, choices).summary);
const markdownOf = (audit, choices, author = '') => documentMarkdown(auditDocument(shown(audit, choices), author));
const clicks = (rows) => `URL,Clicks\n${rows.map((row) => row.join()).join('\n')}`;
const script = (url) => ({ url, kind: 'script' });
const keyUrl = (path, mustBe = 'allowed') => ({ path, mustBe, bots: ['Googlebot'] });

describe('findings rank by the harm shown', () => {
  test('a third party’s tracker that its own host blocks is a note', async () => {
    const hosts = [fileOn('https://tag.example.net', CLOSED)];
    const audit = await audited(HEALTHY, { hosts, declared: [script('https://tag.example.net/t.js')] });
    expect(titles(audit)).toEqual([expect.stringMatching(/^note: 1 script/)]);
    expect(summaryOf(audit)).toContain('We found nothing to fix');
  });

  test.each([
    ['Bingbot', 'Bingbot', 'critical: The whole site is closed to Bingbot'],
    ['Bingbot', 'Googlebot', 'high: The whole site is closed to Bingbot'],
    ['Googlebot', 'Bingbot', 'critical: The whole site is closed to Googlebot'],
    ['GPTBot', 'GPTBot', 'low: The whole site is closed to GPTBot'],
  ])('a site that is closed to %s, audited for %s', async (closed, bot, title) => {
    const audit = await audited(`${HEALTHY}\nUser-agent: ${closed}\nDisallow: /`, { bot, sitemap: ['/a'] });
    expect(titles(audit)).toEqual([title]);
  });

  test.each([
    ['https://staging.example.com/', {}, 'critical'],
    ['https://other.example/', { status: 404 }, 'critical'],
    ['https://other.example/', {}, 'high'],
    [`${ORIGIN}/en/`, NOINDEX, 'critical'],
    [`${ORIGIN}/en/`, {}, 'note'],
    ['https://www.example.com/', {}, 'note'],
  ])('the home page’s canonical is %s, %j', async (url, target, harm) => {
    const hosts = url.startsWith(ORIGIN) ? [] : [fileOn(new URL(url).origin, MISSING)];
    const pages = { '/': { tags: [canonical(url)] }, [url.replace(ORIGIN, '')]: target };
    expect((await audited(HEALTHY, { hosts, pages })).findings).toMatchObject([{ harm }]);
  });

  test('robots.txt resets the connection while pages answer', async () => {
    const audit = await audited(RESET);
    expect(titles(audit)).toEqual(['critical: robots.txt fails, which stops Google from crawling the site']);
    expect(audit.passed).toEqual([]);
  });

  test('a browser that is offline finds nothing, and gives no all-clear', async () => {
    const audit = await audited({ kind: 'unreachable', failure: 'offline' }, { pages: { '/': failed('offline') } });
    expect(titles(audit)).toEqual([]);
    expect(summaryOf(audit)).toMatch(/incomplete: we could not fully check robots\.txt and the home page\.$/);
  });

  test.each([
    [CLOSED, 'high: The language version on de.example.com is closed to Googlebot'],
    [{ kind: 'server-error', status: 503 }, expect.stringMatching(/^high: robots\.txt fails on de\.example\.com/)],
  ])('a language’s host has %j', async (robots, title) => {
    const tags = [{ kind: 'hreflang', language: 'de', value: 'https://de.example.com/', place: 'head' }];
    const audit = await audited(HEALTHY, {
      hosts: [fileOn('https://de.example.com', robots)],
      pages: { '/': { tags } },
    });
    expect(titles(audit)).toEqual([title]);
  });

  test.each([100, 5000])('a tenth of a sitemap of %i is noindex or 404', async (size) => {
    const sitemap = paths('/page-', size);
    const broken = sitemap
      .filter((_, at) => at % 10 === 0)
      .map((path, at) => [path, at % 2 ? NOINDEX : { status: 404 }]);
    const audit = await audited(HEALTHY, { sitemap, pages: Object.fromEntries(broken) });
    expect(audit.findings).toMatchObject([{ harm: 'high' }, { harm: 'high' }]);
    expect(audit.pages).toHaveLength(100);
  });

  test('one dead page in a hundred is low', async () => {
    const audit = await audited(HEALTHY, { sitemap: paths('/page-', 100), pages: { '/page-7': { status: 404 } } });
    expect(titles(audit)).toEqual(['low: 1 of the sitemap’s 100 pages (1%) is gone or broken']);
  });

  test('one stray click on a blocked cart is low, and one URL', async () => {
    const rows = [['/', 12], ['/cart/', 1], ...paths('/cart/', 200).map((path) => [path, 0])];
    const audit = await audited(HEALTHY, { lists: [clicks(rows)], pages: { '/cart/': NOINDEX } });
    expect(titles(audit)).toEqual(['low: 1 URL with 1 click (8% of all) is blocked for Googlebot']);
    expect(lines(audit.findings[0].evidence)).toContain('Also: 1 blocked page is noindex or gone');
    expect(summaryOf(audit)).not.toContain('Fix first');
  });

  test('a word count is no weight', async () => {
    const audit = await audited(HEALTHY, { lists: ['URL,Word count\n/cart,85600'] });
    expect([titles(audit), lines(audit.unchecked)]).toEqual([[], expect.stringContaining('no export with clicks')]);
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
    expect(titles(audit)).toEqual(['high: 60% of Googlebot’s crawling goes to sorted or filtered copies of pages']);
    const [{ lines: rules, evidence, fix }] = audit.findings;
    expect(lines([...evidence, fix])).toMatch(/600 of its 1,000 verified hits.*sort=: 300.*color=: 300.*stopped 600/s);
    const isAllowed = (path) => naiveVerdict(encode(`User-agent: *\n${rules}`), ['*'], path)[0];
    expect([FACETS.some(isAllowed), PAGES.every(isAllowed)]).toEqual([false, true]);
  });

  test('are medium where the hits are only claimed', async () => {
    expect((await audited(HEALTHY, { lists: [await logOf(LOG, false)] })).findings).toMatchObject([{ harm: 'medium' }]);
  });

  test('do not include a parameter whose pages earn clicks', async () => {
    const audit = await audited(HEALTHY, { lists: [await logOf(LOG), clicks([['/shoes?color=red', 400]])] });
    expect(audit.findings).toMatchObject([{ lines: expect.not.stringContaining('color') }]);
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
      const claimed = { sitemap: 0, clicks: 0, noindex: 0 };
      for (const { rule, affected, evidence, title } of audit.findings.filter(({ harm }) => harm !== 'note')) {
        const more = evidence.filter((each) => /^And \d/.test(plainText(each))).flatMap(numbersIn);
        const rowsShown = evidence.filter((each) => plainText(each).startsWith('/')).length;
        expect(rowsShown + sum(more)).toBe(numbersIn(title)[0]);
        for (const { claim, total, rows } of affected) {
          const [amount, second] = numbersIn(claim);
          const urls = rows.map((row) => plainText(row).split(':')[0]);
          expect([amount, new Set(urls).size]).toEqual([total, Math.min(total, 100)]);
          expect(urls.filter((url) => lineOf(url) !== rule?.line)).toEqual([]);
          if (/in the sitemap/.test(plainText(claim))) {
            expect(amount).toBe(sitemap.filter((url) => lineOf(url) === rule.line).length);
            claimed.sitemap += amount;
          } else if (/click/.test(plainText(claim))) {
            expect(sum(rows.map((row) => numbersIn(row).at(-1)))).toBe(second);
            claimed.clicks += second;
          } else if (!rule) {
            expect(second).toBe(audit.pages.filter(({ answer }) => answer !== 'Blocked').length);
            claimed.noindex += amount;
          }
        }
      }
      expect(claimed).toEqual({
        sitemap: sitemap.filter(lineOf).length,
        clicks: sum(clicked.filter(([url]) => lineOf(url)).map(([, amount]) => amount)),
        noindex: audit.pages.filter(({ answer }) => answer === 'Noindex').length,
      });
      const { findings, summary } = shown(audit);
      const [all = 0, ...byHarm] = findings.length > 0 ? numbersIn(summary[1]) : [];
      expect([all, sum(byHarm)]).toEqual([findings.length, findings.length]);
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
      declared: [script(`${ORIGIN}/app.js`)],
      variants: variantsWith(CLOSED),
    });
    expect([titles(audit), audit.passed]).toEqual([['critical: The whole site is closed to Googlebot'], []]);
    expect(lines(audit.findings[0].evidence)).toMatch(/line 2.*500 clicks.*1 key URL.*2 URLs in the sitemap/s);
  });

  test('a noindex on every page', async () => {
    const pages = { '/': NOINDEX, '/a': NOINDEX, '/b': NOINDEX };
    const audit = await audited(HEALTHY, { sitemap: ['/', '/a', '/b'], pages, keyUrls: [keyUrl('/a')] });
    expect(titles(audit)).toEqual(['critical: The home page tells search engines not to list it']);
    expect(lines(audit.passed)).not.toMatch(/home page|key|can be indexed/);
  });

  test.each([[{}], [toward(`${ORIGIN}/robots.txt`)]])('a server that fails on every host, %j', async (more) => {
    const down = { kind: 'server-error', status: 503 };
    const audit = await audited(down, { variants: variantsWith(down, more), pages: { '/': { status: 500 } } });
    expect(titles(audit)).toEqual([expect.stringMatching(/^critical: The site is down/)]);
    expect(markdownOf(audit)).not.toMatch(/redirect robots/i);
  });

  test('variants with the same other file', async () => {
    const audit = await audited(HEALTHY, { variants: variantsWith(CLOSED) });
    expect(titles(audit)).toEqual([expect.stringMatching(/^high: http:.*, https:.* and http:.* are closed/)]);
  });

  test('variants with no file are a note', async () => {
    expect((await audited(HEALTHY, { variants: variantsWith(MISSING) })).findings).toMatchObject([{ harm: 'note' }]);
  });

  test('a redirect that exists is not advised', async () => {
    const audit = await audited(HEALTHY, { variants: variantsWith('<!doctype html><html>', toward(`${ORIGIN}/`)) });
    expect(audit.findings.map(({ fix }) => plainText(fix))).toEqual([
      `robots.txt there redirects to ${ORIGIN}/. Make that redirect end at ${ORIGIN}/robots.txt.`,
    ]);
  });

  test('groups that run together, whose fix is to part them', async () => {
    const audit = await audited('User-agent: *\nCrawl-delay: 5\nUser-agent: Bad\nDisallow: /');
    expect(shown(audit).findings).toMatchObject([{ harm: 'critical', lines: 'Crawl-delay: 5\nDisallow:' }]);
  });

  test('rules past the twentieth share a finding', async () => {
    const sitemap = paths('/p', 30).map((path) => `${path}/`);
    const audit = await audited(HEALTHY + sitemap.map((path) => `Disallow: ${path}`).join('\n'), { sitemap });
    expect([audit.findings.length, titles(audit).at(-1)]).toEqual([
      21,
      'medium: 10 more rules block URLs that the site uses',
    ]);
  });
});

describe('the all-clear', () => {
  test('names what it covers, and the rest is listed as not checked', async () => {
    const audit = await audited(HEALTHY, { sitemap: paths('/page-', 150) });
    expect(summaryOf(audit)).toBe(
      'Googlebot may crawl the home page.\nWe found nothing to fix in robots.txt, the home page, the sitemaps and the sampled pages.',
    );
    expect(lines(audit.unchecked)).toMatch(/clicks.*Key URLs.*scripts.*50 more pages.*user agents.*access log/s);
  });

  test.each([
    ['robots.txt', { kind: 'missing', status: 401 }, {}],
    ['the home page', HEALTHY, { pages: { '/': { status: 403, headers: { 'cf-mitigated': 'challenge' } } } }],
    ['the sampled pages', HEALTHY, { sitemap: ['/a', '/b'], pages: { '/a': { status: 429 } } }],
    [
      'the sampled pages',
      HEALTHY,
      { sitemap: ['/a', '/b'], pages: { '/a': { status: 403 }, '/b': failed('timeout') } },
    ],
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
    const ones = { sitemap: ['/a'], keyUrls: [keyUrl('/b')], declared: [script(`${ORIGIN}/s.js`)] };
    const audit = await audited(robots, { ...ones, pages, lists: [clicks([['/a', 50]]), hits(1)] });
    expect(markdownOf(audit)).not.toMatch(/(\b(the|these|all|other)|’s) 1 |these pages|they have/i);
  });

  test.each([
    [10, []],
    [11, ['pages']],
  ])('is incomplete only where over a tenth of the sample gives no answer: %i', async (amount, incomplete) => {
    const pages = Object.fromEntries(paths('/p', amount).map((path) => [path, { status: 429 }]));
    expect((await audited(HEALTHY, { sitemap: paths('/p', 100), pages })).failed).toEqual(incomplete);
  });

  test('has titles for a client, and notes, URLs and the file in its appendix', async () => {
    const robots = `${HEALTHY}Disallow: /cart\nDisallow: admin\nDisallow: /old/`;
    const audit = await audited(robots, { sitemap: [...paths('/old/', 9), '/new'] });
    expect(titles(audit)).toEqual([
      'high: 9 URLs in the sitemap (90%) are blocked for Googlebot',
      'medium: A rule lacks its first slash, so it does nothing',
      'note: robots.txt repeats some of its rules',
    ]);
    expect(audit.findings[1].lines).toBe('Disallow: /admin');
    const [body, appendix] = markdownOf(audit).split('## Appendix: notes');
    expect(body).not.toMatch(/repeats|\/old\/8/);
    expect(appendix).toMatch(/repeats line 2.*\/old\/8.*\| `\/new` \| Sitemap sample.* 6 {2}Disallow: \/old\//s);
  });

  test('says whose line it is, and a stock line is an alarm only where clicks show harm', async () => {
    const yoast = `# START YOAST BLOCK\nUser-agent: *\nDisallow: /search/\nSitemap: ${ORIGIN}/s.txt\n# END YOAST BLOCK`;
    const sitemap = ['/search/a', ...paths('/page-', 30)];
    expect(shown(await audited(yoast, { sitemap })).findings).toEqual([]);
    const [finding] = (
      await audited(yoast, {
        sitemap,
        lists: [
          clicks([
            ['/search/a', 300],
            ['/', 700],
          ]),
        ],
      })
    ).findings;
    expect([finding.harm, lines(finding.evidence)]).toEqual([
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
    expect(titles(audit)).toEqual(['critical: By the supplied robots.txt: The home page is blocked for Googlebot']);
    expect(summaryOf(audit)).toMatch(/^We were not shown.*supplied robots.txt: Googlebot may not crawl/);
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
    expect(lines(audit.unchecked)).toContain('2 listed URLs whose host’s robots.txt we did not see');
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
    expect(titles(await audited(HEALTHY, { pages: { '/': home } }))).toEqual([]);
    expect(titles(await audited(HEALTHY, { pages: { '/': { ...home, ...NOINDEX } } }))).toEqual([
      'critical: The home page tells search engines not to list it',
    ]);
    expect(titles(await audited(`${HEALTHY}Disallow: /geo`, { pages: { '/': home } }))).toEqual([
      'critical: The home page redirects to a URL that is blocked for Googlebot',
    ]);
  });

  test('does not take a login page’s scripts for the home page’s', async () => {
    const pages = { '/': { url: `${ORIGIN}/login`, hops: [hop(`${ORIGIN}/`)] } };
    const audit = await audited(HEALTHY, { pages, declared: [script(`${ORIGIN}/a.js`)] });
    expect(lines(audit.passed)).not.toContain('script');
    expect(lines(audit.unchecked)).toContain('since we were not served the page');
  });
});

describe('against an earlier audit', () => {
  const progress = (earlier, audit) => {
    const { fixed, notRechecked, newIds } = shown(audit, { earlier }).progress;
    return [fixed.length, notRechecked.length, newIds.length];
  };
  const lists = [
    clicks([
      ['/a/1', 300],
      ['/b/1', 300],
      ['/', 900],
    ]),
  ];

  test('a rule that has moved is neither fixed nor new', async () => {
    const earlier = await audited(`${HEALTHY}Disallow: /a/`, { lists });
    expect(progress(earlier, await audited(`# Hello\n${HEALTHY}Disallow:/a/ # old`, { lists }))).toEqual([0, 0, 0]);
    expect(progress(earlier, await audited(`${HEALTHY}Disallow: /b/`, { lists }))).toEqual([1, 0, 1]);
  });

  test('what was not looked for again is not called fixed', async () => {
    const robots = `${HEALTHY}Disallow: /a/`;
    const earlier = await audited(robots, { lists, sitemap: ['/gone'], pages: { '/gone': { status: 404 } } });
    expect(progress(earlier, await audited(robots))).toEqual([0, 2, 0]);
    expect(progress(earlier, await audited(robots, { lists: [clicks([['/', 900]])] }))).toEqual([0, 2, 0]);
    expect(progress(earlier, await audited(`${robots}\nAllow: /z`, { lists: [clicks([['/', 900]])] }))).toEqual([
      0, 2, 0,
    ]);
    expect(progress(earlier, await audited(`${robots}\nAllow: /a/1`, { lists }))).toEqual([1, 1, 0]);
    expect(progress(earlier, await audited(CLOSED, { lists, sitemap: ['/gone'] }))).toEqual([0, 2, 1]);
    const sitemap = ['/gone', ...paths('/page-', 20_000)];
    expect(
      progress(earlier, await audited(robots, { lists, sitemap, faulty: ['/gone'].map((path) => ORIGIN + path) })),
    ).toEqual([0, 1, 0]);
  });

  test('a finding that was left out takes its pages out of the appendix', async () => {
    const pages = { '/hid%C3%A9': NOINDEX, '/gone': { status: 404 } };
    const audit = await audited(`${HEALTHY}Disallow: /a/`, { lists, sitemap: ['/hidé', '/gone', '/fine'], pages });
    const named = (leftOut) => {
      const report = markdownOf(audit, { leftOut });
      return ['/a/1', '/hid', '/gone', '/fine'].filter((path) => report.includes(path));
    };
    expect(named([])).toHaveLength(4);
    expect(named(audit.findings.filter(({ id }) => id !== 'pages error'))).toEqual(['/gone', '/fine']);
  });

  test('a finding that was left out gives no all-clear, and comes back once it is worse', async () => {
    const audit = await audited(`${HEALTHY}Disallow: /a/`, { lists });
    const [{ id }] = audit.findings;
    expect(summaryOf(audit, { leftOut: [{ id, harm: 'high' }] })).toBe('Googlebot may crawl the home page.');
    expect(shown(audit, { leftOut: [{ id, harm: 'low' }] }).findings).toHaveLength(1);
  });
});
