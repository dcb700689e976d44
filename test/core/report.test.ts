import { expect, test } from 'vitest';
import { botNamed, GOOGLEBOT } from '../../src/core/bots/lookup';
import { gateOf } from '../../src/core/crawl/file-status';
import { outcomeCaveat } from '../../src/core/crawl/verdict-wording';
import { markedPath } from '../../src/core/explain/marked-path';
import { alertsFor } from '../../src/core/page/alerts';
import { badgeFor } from '../../src/core/page/badge';
import { markdownReport } from '../../src/core/page/page-document';
import { pageReport } from '../../src/core/page/page-report';
import { judgeRelatedUrls } from '../../src/core/page/related-urls';
import { judgeResources, listResources } from '../../src/core/page/resources';
import { seenPageOf, withSeenPage } from '../../src/core/page/seen-pages';
import { lintRobots } from './at-once';
import { hop, meta, navigated, PAGE, rendered, response } from './pages';
import { found, ORIGIN, snapshotOf } from './support';

function reportFor(robots, path) {
  const report = pageReport(ORIGIN + path, snapshotOf(found(robots)), GOOGLEBOT, {}, 0);
  return {
    ...report,
    markdown: markdownReport(report, [], lintRobots(report.file, ORIGIN), Date.UTC(2027, 0, 2, 3, 4)),
  };
}

test('the report holds what a ticket needs', () => {
  const { markdown } = reportFor('User-agent: *\nDisallow: /', '/a');
  for (const part of [
    '**robots.txt: Blocked** for Googlebot',
    '- URL: `https://example.com/a`',
    '`Disallow: /`, line 2',
    '- Indexing: ',
    '  - error, line 2: ',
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

test.each([
  [
    CLOSED,
    'Googlebot',
    NOINDEXED,
    '✕',
    'May stay indexed, though blocked: Googlebot is blocked, so it never sees the noindex. Unblock it first',
  ],
  [
    CLOSED,
    'OAI-SearchBot',
    NOINDEXED,
    '✕',
    'May stay indexed, though blocked: OAI-SearchBot is blocked, so it never sees the noindex',
  ],
  [CLOSED, 'GPTBot', NOINDEXED, '✕', undefined],
  [CLOSED, 'Google-Extended', NOINDEXED, '✕', undefined],
  ['', 'GPTBot', NOINDEXED, '✓', undefined],
  [
    '',
    'GPTBot',
    { navigation: navigated({ response: response(404) }) },
    '!',
    'No page to read: HTTP 404, in this tab’s copy',
  ],
  [CLOSED, 'Googlebot', IMAGE, '✕', 'Stays out of image results: Googlebot-Image is blocked from this file'],
  [
    'User-agent: Googlebot-Image\nDisallow: /',
    'Googlebot',
    IMAGE,
    '!',
    'Stays out of image results: Googlebot-Image is blocked from this file',
  ],
])('%j for %s, case %#', (robots, bot, observed, badge, line) => {
  const report = reportOn(robots, bot, observed);
  expect([badgeFor(report).text, /- Indexing: (.*)/.exec(markdownReport(report, [], [], 0))?.[1]]).toEqual([
    badge,
    line,
  ]);
});

test.each([
  [10, found(''), ['arrival']],
  [11, found(''), ['long-chain']],
  [1, found(CLOSED), ['blocked-hop']],
  [1, { kind: 'server-error', status: 503 }, ['failing-hop']],
])('%i hops, case %#', (amount, outcome, kinds) => {
  const OUT = 'https://out.example';
  const observed = { navigation: navigated({ hops: Array(amount).fill(hop(`${OUT}/go`)) }) };
  const report = reportOn('', 'Googlebot', observed);
  const relatedUrls = judgeRelatedUrls(
    report,
    observed,
    { resources: [] },
    new Map([[OUT, snapshotOf(outcome, OUT)]]),
    0,
  );
  expect(alertsFor(report, relatedUrls, []).map(({ kind }) => kind)).toEqual(kinds);
});

test('the report holds the bot’s caveat, and counts the findings that it leaves out', () => {
  const findings = Array(5).fill({
    severity: 'warning',
    line: 1,
    sentence: ['A remark.'],
    repeats: [],
    repeatLines: [],
  });
  const markdown = markdownReport(reportOn(CLOSED, 'ChatGPT-User', {}), [], findings, 0);
  expect(markdown).toContain('ChatGPT-User: may ignore robots.txt');
  expect(markdown).toContain('and 2 more faults');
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

test('a search result’s or a social post’s own page on the way here is no fault of the site', () => {
  const OUT = 'https://out.example';
  const observed = { navigation: navigated({ hops: [{ ...hop(`${OUT}/url`, 200), by: 'script' }] }) };
  const report = reportOn('', 'Googlebot', observed);
  const relatedUrls = judgeRelatedUrls(
    report,
    observed,
    { resources: [] },
    new Map([[OUT, snapshotOf(found(CLOSED), OUT)]]),
    0,
  );
  expect([relatedUrls.hops[0].state, alertsFor(report, relatedUrls, [])]).toEqual(['blocked', []]);
});

test.each([
  ['reset', true],
  ['offline', false],
  ['bot-check', false],
])('whether a failure by %s is said to stop Google too', (failure, isSaid) =>
  expect(outcomeCaveat({ kind: 'unreachable', failure }, GOOGLEBOT) !== undefined).toBe(isSaid),
);

test('a page that was seen keeps its noindex when less of it can be read', () => {
  const seen = (observed) => seenPageOf(pageReport(PAGE, snapshotOf(found('')), GOOGLEBOT, observed, 0));
  const after = (...looks) => looks.map(seen).reduce(withSeenPage, [])[0].headline.text;
  const byTag = { page: rendered([meta('robots', 'noindex')]) };
  const byHeader = { navigation: navigated({ response: response(200, { 'x-robots-tag': 'noindex' }) }) };
  expect(after(byTag, { navigation: navigated() }, {})).toBe('Noindex');
  expect(after({ page: rendered() }, byHeader)).toBe('Noindex');
  expect(after(byTag, { page: rendered(), navigation: navigated() })).toBe('Allowed');
});
