import { expect, test } from 'vitest';
import { auditMarkdown } from '../../src/core/audit/audit-markdown';
import { readResponse } from '../../src/core/indexing/read-response';
import { defaultKeyUrls } from '../../src/core/sites/key-urls';
import { plainText } from '../../src/core/text/sentence';
import { auditOf } from './at-once';
import { judged } from './list-support';
import { hop, served } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

const HEALTHY = `User-agent: *\nDisallow: /cart\nSitemap: ${ORIGIN}/s.xml\n`;

function audit(robots, { status = 200, tags = [], declared = [], ...facts } = {}) {
  const url = `${ORIGIN}/`;
  const response = readResponse(status, [{ name: 'content-type', value: 'text/html' }], false);
  return auditOf({
    at: 0,
    bot: 'Googlebot',
    snapshot: snapshotOf(typeof robots === 'string' ? found(robots) : robots),
    variants: [],
    home: {
      served: { requested: url, url, at: 0, hops: [], response, markup: { base: url, tags, isCut: false } },
      resources: { declared, loaded: [], omitted: 0 },
    },
    otherHosts: [],
    keyUrls: [],
    ...facts,
  });
}

const titles = ({ findings }) => findings.map(({ harm, title }) => `${harm}: ${plainText(title)}`);
const lines = (sentences) => sentences.map(plainText).join('\n');

test('a healthy site has no findings, and what was not checked is listed', () => {
  const report = audit(HEALTHY, { variants: [snapshotOf(found(`# same\n${HEALTHY}`), 'http://example.com')] });
  expect(titles(report)).toEqual([]);
  expect(lines(report.summary)).toBe(
    'Googlebot may crawl the home page.\nNo findings. 3 things could not be checked.\nNothing that we checked needs urgent work.',
  );
  expect(lines(report.passed)).toMatch(
    /answers 200 with no noindex.*same verdict on http:\/\/example\.com.*no faults/s,
  );
  expect(lines(report.unchecked)).toMatch(/no export with clicks.*scripts load.*no access log/s);
});

test('findings are ranked by harm, each with evidence and a fix', () => {
  const report = audit(`${HEALTHY}Disallow: admin`, {
    tags: [{ kind: 'meta', name: 'robots', value: 'noindex', place: 'head' }],
    declared: [{ url: `${ORIGIN}/cart.js`, kind: 'script' }],
    variants: [
      snapshotOf(found('User-agent: *\nDisallow: /'), 'https://www.example.com'),
      snapshotOf({ kind: 'missing', status: 404 }, 'http://example.com'),
    ],
    keyUrls: [{ path: '/account', mustBe: 'blocked', bots: ['Googlebot'] }],
  });
  expect(titles(report)).toEqual([
    'critical: The home page cannot be indexed',
    'high: 1 key URL that must stay blocked is not',
    'high: 1 script or style of the home page is blocked for Googlebot',
    'high: https://www.example.com is closed to Googlebot, so its links and redirects are not followed',
    'medium: “admin” can never match, because every path starts with a slash.',
    'low: http://example.com has no robots.txt (HTTP 404)',
  ]);
  expect(report.findings.filter(({ evidence, fix }) => evidence.length === 0 || !plainText(fix))).toEqual([]);
  expect(report.findings[4].lines).toBe('Disallow: /admin');
});

test('a file that we were not shown is not called healthy, open or missing', () => {
  const report = audit(
    { kind: 'missing', status: 401 },
    { keyUrls: defaultKeyUrls(found('')), declared: [{ url: `${ORIGIN}/a.js`, kind: 'script' }] },
  );
  expect([report.aiStance, titles(report)]).toEqual([undefined, []]);
  expect(lines(report.summary)).toContain('cannot tell');
  expect(lines(report.passed)).not.toMatch(/robots\.txt|Key URLs|none has/);
});

test('the user’s copy of a withheld file is audited, and is never passed off as the crawler’s', () => {
  const report = audit(
    { kind: 'missing', status: 403 },
    {
      ownCopy: snapshotOf(found(`${HEALTHY}Disallow: /$\nDisallow: admin`)),
      keyUrls: [{ path: '/cart', mustBe: 'blocked', bots: ['Googlebot'] }],
    },
  );
  expect(titles(report)).toEqual([
    'critical: By the supplied robots.txt: The home page is blocked for Googlebot',
    'medium: By the supplied robots.txt: “admin” can never match, because every path starts with a slash.',
  ]);
  expect(plainText(report.summary[0])).toMatch(/^We were not shown.*supplied robots.txt: Googlebot may not crawl/);
  expect(lines(report.passed)).toContain('By the supplied robots.txt: Key URLs: none broken.');
  expect(lines(report.unchecked)).toContain('Whether crawlers get the supplied robots.txt');
  expect(report.aiStance).toMatch(/^By the supplied/);
});

test.each([
  [{ kind: 'missing', status: 403 }, ''],
  [{ kind: 'server-error', status: 503 }, ''],
  [found(HEALTHY), 'Of the 2 listed URLs that we tested, none with clicks is blocked.'],
])('clicks pass only on a file that we saw: %j', async (outcome, pass) => {
  const { summaries } = await judged(['URL,Clicks\n/a,5\n/b,1'], new Map([[ORIGIN, snapshotOf(outcome)]]));
  const { passed, unchecked } = audit(outcome, { list: { summary: summaries[0], unit: 'clicks' } });
  expect(/.*clicks.*/.exec(lines(passed))?.[0] ?? '').toBe(pass);
  expect(lines(unchecked).includes('2 listed URLs whose host’s robots.txt we did not see')).toBe(!pass);
});

test('whatever a site supplied stays text in Markdown', () => {
  const attack = '[x](javascript:1)<img/src=x>`@all';
  const markdown = auditMarkdown(audit(`${HEALTHY}Disallow: a${attack}\nLicense: ${attack}\nUser-agent: *, ${attack}`));
  expect(markdown).toContain(attack);
  expect(markdown.replace(/^ {4}.*|(?<!\\)(`+) ?.+? ?\1(?!`)/gm, '')).not.toMatch(/javascript|<img|@all/);
});

test('where groups run together close the site, the first fix is to part them', () => {
  const { findings } = audit('User-agent: *\nCrawl-delay: 5\nUser-agent: Bad\nDisallow: /');
  expect(findings[0]).toMatchObject({ harm: 'critical', lines: 'Crawl-delay: 5\nDisallow:' });
  expect(titles({ findings }).join()).not.toMatch(/whole site is closed to every bot/);
});

test('a site that is closed but for its home page is called so', () => {
  expect(plainText(audit('User-agent: *\nDisallow: /\nAllow: /$').summary[0])).toMatch(
    /home page.*apart from 1 Allow rule/,
  );
});

test('the home page is judged where its redirect ends', () => {
  const url = `${ORIGIN}/en/`;
  const response = readResponse(200, [{ name: 'X-Robots-Tag', value: 'noindex' }], false);
  const hops = [{ url: `${ORIGIN}/`, status: 302, robotsHeaders: [] }];
  const home = {
    served: { requested: `${ORIGIN}/`, url, at: 0, hops, response, markup: { base: url, tags: [], isCut: false } },
    resources: { declared: [], loaded: [], omitted: 0 },
  };
  expect(titles(audit(HEALTHY, { home }))).toEqual(['critical: The home page cannot be indexed']);
  expect(titles(audit(`${HEALTHY}Disallow: /en/`, { home }))).toContain(
    'critical: The home page is blocked for Googlebot',
  );

  hops.push({ url: `${ORIGIN}/geo`, status: 302, robotsHeaders: [] });
  const onTheWay = audit(`${HEALTHY}Disallow: /geo`, { home });
  expect(titles(onTheWay)).toContain('critical: The home page is blocked for Googlebot');
  expect(plainText(onTheWay.summary[0])).toBe('The home page redirects to a URL that Googlebot may not crawl.');
});

test('a login page’s scripts do not pass for the home page’s', () => {
  const url = `${ORIGIN}/login`;
  const home = {
    served: served([], { requested: `${ORIGIN}/`, url, hops: [hop(`${ORIGIN}/`)] }),
    resources: { declared: [{ url: `${ORIGIN}/a.js`, kind: 'script' }], loaded: [], omitted: 0 },
  };
  const { passed, unchecked } = audit(HEALTHY, { home });
  expect(lines(passed)).not.toContain('script');
  expect(lines(unchecked)).toContain('since we were not served the page');
});
