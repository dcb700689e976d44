import { expect, test } from 'vitest';
import { botNamed, GOOGLEBOT } from '../../src/core/bots/lookup';
import { gateOf } from '../../src/core/crawl/file-status';
import { outcomeCaveat } from '../../src/core/crawl/verdict-wording';
import { markedPath } from '../../src/core/explain/marked-path';
import { NO_INTENT } from '../../src/core/issues/intended';
import { badgeFor } from '../../src/core/page/badge';
import { pageReport } from '../../src/core/page/checks/page-report';
import { checkPage, surroundingsOf } from '../../src/core/page/page-check';
import { pageDocument } from '../../src/core/page/page-document';
import { pageRows } from '../../src/core/page/page-rows';
import { relatedOrigins } from '../../src/core/page/related-urls';
import { judgeResources, listResources } from '../../src/core/page/resources';
import { seenPageOf, withSeenPage } from '../../src/core/page/seen-pages';
import { checkWholePage } from '../../src/core/page/whole-check';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { plainText } from '../../src/core/text/sentence';
import { lintRobots } from './at-once';
import { hop, meta, navigated, PAGE, rendered, response, served } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

function rowsOf(report) {
  const check = checkPage(report);
  return pageRows({ report, check, issues: check.issues });
}

const markdownOf = (report, lintIssues, now = 0) =>
  documentMarkdown(pageDocument({ report, rows: rowsOf(report), lintIssues }, now));

function reportFor(robots, path) {
  const report = pageReport(ORIGIN + path, snapshotOf(found(robots)), GOOGLEBOT, {}, 0);
  return {
    ...report,
    markdown: markdownOf(report, lintRobots(report.file, ORIGIN), Date.UTC(2027, 0, 2, 3, 4)),
  };
}

test('the report holds what a ticket needs', () => {
  const { markdown } = reportFor('User-agent: *\nDisallow: /', '/a');
  for (const part of [
    '# robots.txt: Blocked for Googlebot',
    '- URL: `https://example.com/a`',
    '`Disallow: /`, line 2',
    '- Indexing: Blocked by robots.txt: ',
    '- error, line 2: ',
    '2027-01-02 03:04 UTC',
  ]) {
    expect(markdown).toContain(part);
  }
});

test('a site’s words stay text in the report', () => {
  const { markdown } = reportFor(
    'User-agent: *\nDisallow: /*`*\nDisallow: @team”“<b>”<img>![a](https://evil.example)`\u202e\nSitemap: javascript:[a](b)',
    '/?a=`b`',
  );
  const outsideCode = markdown.replace(/\\./g, '').replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  expect(outsideCode).not.toMatch(/[<[`@]|https?:/);
  expect(markdown).not.toContain('\u202e');
  expect(markdown).toContain('evil.example');
});

test('the matched part of a long URL stays in sight', () => {
  const { url, crawl } = reportFor('User-agent: *\nDisallow: /*sort=', `/${'a'.repeat(3000)}?sort=${'b'.repeat(3000)}`);
  const parts = markedPath(url, crawl.verdict.pattern);
  expect(parts.filter(({ isMatched }) => isMatched).map(({ text }) => text)).toEqual(['/', 'sort=']);
  expect(parts.map(({ text }) => text).join('').length).toBeLessThan(130);
});

test('blocked scripts and styles come first, on any host, and the share image is for social bots', () => {
  const CDN = 'https://cdn.example';
  const snapshots = new Map([
    [ORIGIN, snapshotOf(found('User-agent: *\nDisallow: /x/\nUser-agent: Twitterbot\nDisallow: /share'))],
    [CDN, snapshotOf(found('User-agent: *\nDisallow: /'), CDN)],
  ]);
  const loaded = [
    [`${ORIGIN}/ok.css`, 'link'],
    [`${ORIGIN}/x/next.js`, 'link'],
    [`${ORIGIN}/x/unnamed`, 'link'],
    [`${CDN}/a.js`, 'script'],
    [`${ORIGIN}/x/f.woff2`, 'css'],
    ['data:,', 'img'],
  ];
  const resources = listResources({
    loaded: loaded.map(([url, initiatorType]) => ({ url, initiatorType })),
    declared: [
      { url: `${ORIGIN}/share.png`, kind: 'share image' },
      { url: `${ORIGIN}/x/next.js`, kind: 'prefetch' },
    ],
  });
  const judged = judgeResources(resources, snapshots, GOOGLEBOT);
  expect(judged.map(({ kind, state, breaksRendering }) => `${kind} ${state} ${breaksRendering}`)).toEqual([
    'script blocked true',
    'share image blocked false',
    'prefetch blocked false',
    'other blocked false',
    'font blocked false',
    'style allowed false',
  ]);
  expect(judged[1].decidedBy).toBe('For Twitterbot: Disallow: /share (line 4)');
});

const CLOSED = 'User-agent: *\nDisallow: /';
const reportOn = (robots, bot, observed) => pageReport(PAGE, snapshotOf(found(robots)), botNamed(bot), observed, 0);
const NOINDEXED = { page: rendered([meta('robots', 'noindex')]), navigation: navigated() };
const IMAGE = { navigation: navigated({ response: response(200, { 'content-type': 'image/png' }) }) };

const IN_TAB = { page: rendered(), navigation: navigated() };
const returning = (status) => ({ navigation: navigated({ response: response(status) }) });

test.each([
  [CLOSED, 'Googlebot', NOINDEXED, '✕', /^error Noindex hidden by robots.txt/],
  [CLOSED, 'OAI-SearchBot', NOINDEXED, '✕', /^error Noindex hidden by robots.txt/],
  [CLOSED, 'Googlebot', IN_TAB, '✕', /^error Blocked by robots.txt.*bare URL in results/],
  [CLOSED, 'GPTBot', NOINDEXED, '✕', /^error Blocked by robots.txt$/],
  ['', 'GPTBot', NOINDEXED, '✓', /^none This bot builds no search index/],
  ['', 'Googlebot', returning(404), '!', /^none Non-indexable/],
  ['', 'Googlebot', returning(403), '?', /^unknown Unknown/],
  ['', 'Googlebot', undefined, '✓', /^none Not checked/],
  ['', 'Googlebot', IN_TAB, '✓', /^unknown No noindex/],
  ['', 'Googlebot', { ...IN_TAB, served: served() }, '✓', /^pass Indexable/],
  [CLOSED, 'Googlebot', IMAGE, '✕', /^error Blocked by robots.txt.*keeps a file out of image results/],
  ['User-agent: Googlebot-Image\nDisallow: /', 'Googlebot', IMAGE, '!', /^error Blocked image file/],
])('the badge and the row Indexing, with %j for %s, case %#', (robots, bot, observed, badge, told) => {
  const report = reportOn(robots, bot, observed);
  const { mark, value = [], issues } = rowsOf(report)[1];
  const words = [mark, plainText(value), ...issues.flatMap(({ name, detail }) => [name, plainText(detail)])];
  expect([badgeFor(report).text, words.filter(Boolean).join(' ')]).toEqual([badge, expect.stringMatching(told)]);
});

test.each([
  ['a page with content', 640, []],
  ['an empty shell', 0, ['https://api.example.com', 'https://cdn.example.com']],
])('which hosts of its resources %s makes the popup ask for robots.txt', (_name, loadedWords, origins) => {
  const resources = [
    { url: 'https://cdn.example.com/a.js', kind: 'script' },
    { url: 'https://api.example.com/rooms', kind: 'data' },
    { url: 'https://images.example.com/a.png', kind: 'image' },
    { url: 'https://tracker.example/a.js', kind: 'script' },
  ];
  const named = relatedOrigins(reportOn('', 'Googlebot', IN_TAB), { resources, size: { words: 640 }, loadedWords });
  expect([...named.keys()].sort()).toEqual(origins);
});

test('the report holds the bot’s caveat, and counts the findings that it leaves out', () => {
  const lintIssues = Array(5).fill({
    level: 'warning',
    line: 1,
    sentence: ['A remark.'],
    repeats: [],
    repeatLines: [],
  });
  const markdown = markdownOf(reportOn(CLOSED, 'ChatGPT-User', {}), lintIssues);
  expect(markdown).toContain('ChatGPT-User: may ignore robots.txt');
  expect(markdown).toContain('and 2 more issues');
});

const webPage = { ...found('<html>'), contentType: 'text/html' };

test.each([
  [{ kind: 'missing', status: 401 }, undefined, 'login'],
  [{ kind: 'missing', status: 403 }, undefined, 'refusal'],
  [{ kind: 'missing', status: 404 }, undefined, undefined],
  [{ kind: 'unreachable', failure: 'bot-check' }, undefined, 'bot-check'],
  [webPage, `${ORIGIN}/wp-login.php?to=/robots.txt`, 'login'],
  [webPage, 'https://team.example/cdn-cgi/access/login/example.com', 'login'],
  [webPage, `${ORIGIN}/authors/`, undefined],
  [found(''), 'https://login.example.com/robots.txt', undefined],
])('answer %# is behind the gate that it shows', (outcome, to, gate) => {
  expect(gateOf({ ...snapshotOf(outcome), redirects: to ? [{ status: 302, to }] : [] })).toBe(gate);
});

test.each([
  ['reset', true],
  ['offline', false],
  ['bot-check', false],
])('whether a failure by %s is said to stop Google too', (failure, isSaid) =>
  expect(outcomeCaveat({ kind: 'unreachable', failure }, GOOGLEBOT) !== undefined).toBe(isSaid),
);

function seen(observed, rendering) {
  const report = reportOn('', 'Googlebot', observed);
  return seenPageOf(report, checkWholePage(report, { ...surroundingsOf(report), rendering }), NO_INTENT);
}

test('an empty shell is listed with its issue, and a page that a redirect led to with none', () => {
  const observed = { page: rendered(), navigation: navigated({ hops: [hop(`${ORIGIN}/old`)] }) };
  const withWords = (loadedWords) => seen(observed, { resources: [], size: { words: 640 }, loadedWords }).issue;
  expect([withWords(0), withWords(640)]).toEqual(['needs-javascript', undefined]);
});

test('a page that was seen keeps its noindex when less of it can be read', () => {
  const after = (...looks) => looks.map((observed) => seen(observed)).reduce(withSeenPage, [])[0].headline.text;
  const byTag = { page: rendered([meta('robots', 'noindex')]) };
  const byHeader = { navigation: navigated({ response: response(200, { 'x-robots-tag': 'noindex' }) }) };
  expect(after(byTag, { navigation: navigated() }, {})).toBe('Noindex');
  expect(after({ page: rendered() }, byHeader)).toBe('Noindex');
  expect(after(byTag, { page: rendered(), navigation: navigated() })).toBe('Allowed');
});

test('the report counts the hreflang targets that were not checked, and names each with an issue or a doubt', () => {
  const report = reportFor('', '/');
  const alternates = [
    { url: `${ORIGIN}/fr/`, state: { kind: 'not-requested' } },
    { url: `${ORIGIN}/de/`, state: { kind: 'unknown', words: ['it timed out'] } },
    { url: `${ORIGIN}/es/`, state: { kind: 'indexable' }, lacksReturnLink: true },
  ];
  const markdown = documentMarkdown(pageDocument({ report, rows: [], lintIssues: [], alternates }, 0));
  expect(markdown).toContain('3 hreflang targets: 1 with an issue, 1 unknown, 1 not checked.');
  expect(markdown).toContain(`- No return link: \`${ORIGIN}/es/\`\n- Unknown: it timed out`);
});
