// The ids and the words on the left are those that 3.0.0 wrote.
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { intentOf, markOn } from '../../src/core/issues/intended';
import { lint } from '../../src/core/lint';
import { parseRobotsText } from '../../src/core/robots/parse';
import { SiteAuditsSchema } from '../../src/core/stored/audit-record';
import { upgradeAudits, upgradeMarks } from '../../src/core/stored/upgrade-audits';
import { upgradeQuery } from '../../src/core/stored/upgrade-query';
import { upgradeWatching } from '../../src/core/stored/upgrade-watching';
import { atOnce } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { audited, HEALTHY, shown } from './audit-support';
import { cloudflare } from './cloudflare';
import { ORIGIN } from './support';

const CAUSE = `${ORIGIN} disallow: /a\n*`;
const RULE = `rule ${CAUSE}`;
const OTHER = 'https://de.example.com';

/** A site's words stand in backticks. */
const sentence = (text) => text.split('`').map((part, at) => (at % 2 ? { text: part, isQuoted: false } : part));

function oldFinding(id, topic, title = 'Title', ...texts) {
  const rows = texts.map(sentence);
  const isRule = id === RULE;
  return {
    id,
    topic,
    harm: 'high',
    title: sentence(title),
    evidence: rows,
    fix: [],
    affected: topic === 'home' && !isRule ? [] : [{ claim: sentence(title), total: rows.length, rows }],
    markable: isRule
      ? { origin: ORIGIN, lines: ['disallow: /a\n*'], label: 'Disallow: /a' }
      : { origin: ORIGIN, fault: 'audit', lines: [], label: plainText(sentence(title)) },
    ...(isRule && { rule: { origin: ORIGIN, line: 2, text: 'Disallow: /a', url: `${ORIGIN}/a` } }),
  };
}

const oldAudit = (findings, more = {}) => ({
  origin: ORIGIN,
  at: 1,
  bot: 'Googlebot',
  opening: [],
  findings,
  passed: [],
  unchecked: [],
  covered: ['file', 'home', 'clicks', 'pages'],
  failed: [],
  pages: ['/b', '/th%C3%A9'].map((path) => ({ url: ORIGIN + path, why: 'Sample', answer: 'Error' })),
  ...more,
});

function upgraded(finding) {
  const { id, harm, markable } = finding;
  const old = { origin: ORIGIN, audits: [oldAudit([finding])], leftOut: [{ id, harm }], notes: [{ id, text: 'Mine' }] };
  return {
    ...v.parse(SiteAuditsSchema, upgradeAudits(old)),
    marks: upgradeMarks([{ ...markable, note: '', at: 1 }], old),
  };
}

const REDIRECTED = '`/b`: it redirects to `/c`. Cannot be indexed:';
const TO_BLOCKED = '`/a`, to which `/b` redirects';

test.each([
  ['robots-unreachable', undefined, 'file fails', 'file'],
  ['no-robots', undefined, 'no file', 'file'],
  ['ai-search-blocked', undefined, 'ai search closed', 'file'],
  ['key-url-allowed', undefined, 'key urls open', 'key-urls'],
  ['sitemap-unreadable', undefined, 'sitemaps broken', 'sitemaps'],
  ['sitemap-entries', undefined, 'sitemaps flawed', 'sitemaps'],
  ['blocked more', undefined, 'more rules', 'clicks'],
  ['wasted-crawling', undefined, 'facets', 'logs'],
  ['wasted-crawling', undefined, 'log parameter', 'logs'],
  ['bot-refused log', undefined, 'log refused', 'logs'],
  ['errors-in-log log', undefined, 'log failed', 'logs'],
  ['robots-unreachable log', undefined, 'log file', 'logs'],
  ['blocked-urls-crawled', undefined, 'log strays', 'logs'],
  ['bot-refused test refused', undefined, 'bots refused', 'bots'],
  ['bot-refused test file-refused', undefined, 'bots file-refused', 'bots'],
  ...['redirected', 'other-file', 'noindex', 'less-text'].map((treatment) => [
    `bot-served-differently test ${treatment}`,
    undefined,
    `bots ${treatment}`,
    'bots',
  ]),
  ['robots-error spelling warning', undefined, 'fault spelling warning', 'file'],
  ['robots-error spelling warning intended', undefined, 'fault spelling warning intended', 'file'],
  ['site-blocked site-closed error', undefined, 'fault site-closed error', 'file'],
  [`hosts-differ ${OTHER}`, undefined, `host ${OTHER}`, 'hosts', 'It has other rules than this site'],
  [
    `robots-unreachable ${OTHER}`,
    undefined,
    `host ${OTHER}`,
    'hosts',
    'By the supplied robots.txt: robots.txt fails on it',
  ],
  ['bad-hreflang-target de.example.com', '/', `host ${OTHER}`, 'languages', 'robots.txt fails on it'],

  [`site-blocked ${CAUSE}`, undefined, RULE, 'file', 'The whole site is closed to Googlebot'],
  [`blocked-resources ${CAUSE}`, undefined, RULE, 'file', 'A rule may keep Google from the site’s scripts and styles'],
  [`blocked-resources ${CAUSE}`, '/', RULE, 'resources', '2 scripts or styles of the home page are blocked'],
  [`blocked ${CAUSE}`, '/', RULE, 'home', 'The home page is blocked for Googlebot'],
  [`redirect-to-blocked ${CAUSE}`, '/', RULE, 'home', 'The home page redirects to a URL that is blocked for Googlebot'],
  [`bad-hreflang-target ${CAUSE}`, '/', RULE, 'languages', 'The language version on it is closed to Googlebot'],
  [`bad-hreflang-target ${CAUSE}`, '/', RULE, 'languages', '2 other languages’ home pages are blocked for Googlebot'],
  [`blocked ${CAUSE}`, '/a', RULE, 'clicks', '1 URL with 5 clicks (1% of all) is blocked for Googlebot'],
  [`noindex-hidden ${CAUSE}`, '/a', RULE, 'clicks', '1 blocked page is noindex or gone, which the block keeps'],
  [`blocked ${CAUSE}`, '/a', RULE, 'key-urls', '1 key URL is blocked for Googlebot'],
  [`blocked ${CAUSE}`, '/a', RULE, 'sitemaps', '1 URL in the sitemap (1%) is blocked for Googlebot'],
  [`sitemap-blocked ${CAUSE}`, undefined, RULE, 'sitemaps', '1 sitemap is blocked for Googlebot'],
  [`redirect-to-blocked ${CAUSE}`, '/b', RULE, 'key-urls', '1 key page redirects to a blocked URL', TO_BLOCKED],
  [
    `redirect-to-blocked ${CAUSE}`,
    '/b',
    RULE,
    'languages',
    '2 other languages’ home pages redirect to blocked URLs',
    TO_BLOCKED,
  ],

  ['not-found', '/th%C3%A9', 'pages error', 'pages', 'Title', '`/thé`: crawlers get HTTP 404'],
  ['server-error', '/b', 'pages error', 'key-urls', 'Title', '`/b`: crawlers get HTTP 500'],
  ['redirect-loop', '/b', 'pages error', 'pages', 'Title', '`/b`: its redirects never end'],
  ['broken-redirect', '/b', 'pages error', 'pages', 'Title', `${REDIRECTED} crawlers get HTTP 500`],
  ['noindex', '/b', 'pages noindex', 'languages', 'Title', '`/b`: noindex (meta tag)'],
  ['broken-redirect', '/b', 'pages noindex', 'pages', 'Title', `${REDIRECTED} noindex (meta tag)`],
  ['noindex', '/', 'pages noindex', 'home', 'Title', '`/`: noindex (meta tag)'],
  ['broken-redirect', '/', 'pages noindex', 'home', 'Title', '`/en/`: noindex (meta tag)'],
  ['login-required', '/b', 'pages login', 'pages', 'Title', '`/b`: crawlers get HTTP 401'],
  ['possible-noindex', '/b', 'pages doubtful', 'pages', 'Title', '`/b`: noindex, in the body'],
  ['redirect', '/b', 'pages redirect', 'pages', 'Title', '`/b`: Signed-out visitors are sent to `/c`'],
  ['canonicalised', '/b', 'pages canonical-elsewhere', 'pages', 'Title', `\`/b\`: \`${ORIGIN}/c\``],
  ['canonical-conflict', '/b', 'pages canonical-elsewhere', 'pages', 'Title', '`/b`: the page names more than one'],
  [
    'canonical-other-domain de.example.com',
    '/b',
    'pages canonical-on-other-host',
    'pages',
    'Title',
    `\`/b\`: \`${OTHER}/\``,
  ],
  [
    'canonical-other-domain de.example.com',
    '/',
    'pages canonical-on-other-host',
    'home',
    'Title',
    `Its canonical names \`${OTHER}/\`.`,
  ],
  ['canonicalised', '/', 'home canonical', 'home', 'The home page is listed under another address'],
  ['canonical-conflict', '/', 'home canonical', 'home', 'Title', 'Its canonical tags name two.'],
  ['bad-canonical-target', '/', 'home canonical', 'home', 'The home page asks for a page that cannot be indexed'],
])('%j on %s was %j under %s, and keeps its note, its mark and being left out', (id, path, ...old) => {
  const { audits, notes, leftOut, marks } = upgraded(oldFinding(...old));
  const [finding] = audits[0].issues;
  expect([finding.id, finding.urls]).toEqual([id, path && [ORIGIN + path]]);
  expect([notes[0], leftOut[0]]).toEqual([
    { id, text: 'Mine' },
    { id, severity: 'high' },
  ]);
  expect(markOn(finding.markable, marks)).toBeDefined();
});

test('a fix that begins with “Nothing” gives way to the catalogue’s', () => {
  const { audits } = upgraded({ ...oldFinding(RULE, 'clicks'), fix: ['Nothing, if the block is meant.'] });
  expect(plainText(audits[0].issues[0].fix)).toMatch(/^If the page/);
});

test('a mark covers on each URL only the issue that it had', () => {
  const errors = oldFinding(
    'pages error',
    'pages',
    'Title',
    '`/b`: crawlers get HTTP 404',
    '`/thé`: crawlers get HTTP 500',
  );
  const canonical = oldFinding('pages canonical-elsewhere', 'pages', 'Title', `\`/b\`: \`${ORIGIN}/c\``);
  expect([errors, canonical].flatMap((finding) => upgraded(finding).marks)).toMatchObject([
    { fault: 'not-found', urls: [`${ORIGIN}/b`] },
    { fault: 'server-error', urls: [`${ORIGIN}/th%C3%A9`] },
    { fault: 'canonicalised', urls: [`${ORIGIN}/b`] },
  ]);
});

test('a note on a rule goes to each of its issues, even where no kept audit has it', () => {
  const { notes } = upgradeAudits({ origin: ORIGIN, audits: [], leftOut: [], notes: [{ id: RULE, text: 'Mine' }] });
  expect(notes.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['blocked', 'blocked-resources', 'bad-hreflang-target'].map((id) => `${id} ${CAUSE}`)),
  );
});

test.each([
  ['1 key URL is blocked for Googlebot', 'pages'],
  ['1 key page redirects to a blocked URL', 'pages'],
  ['1 key URL is blocked for Bingbot', 'key-urls'],
])('“%s” is rechecked under %s', (title, topic) => {
  expect(upgraded(oldFinding(RULE, 'key-urls', title)).audits[0].issues[0].topic).toBe(topic);
});

test('a kept audit calls fixed what it did before, and counts only the pages that gave a result', () => {
  const rule = oldFinding(RULE, 'clicks');
  const strays = oldFinding('log strays', 'logs');
  const pages = ['Error', 'Could not tell', 'Not requested'].map((answer) => ({ url: `${ORIGIN}/b`, why: '', answer }));
  const after = (file) =>
    upgradeAudits({
      origin: ORIGIN,
      audits: [oldAudit([], { file, pages }), oldAudit([rule, strays])],
      leftOut: [],
      notes: [],
    }).audits[0];
  expect(after('   1  User-agent: *')).toMatchObject({
    fixedIds: [`blocked ${CAUSE}`],
    scope: ['the home page and 1 other page'],
  });
  expect(after('   1  User-agent: *\n   2  Disallow: /a').fixedIds).toEqual([]);
});

const upgradedPages = (pages) =>
  upgradeWatching({
    origin: ORIGIN,
    versions: [],
    events: [],
    pages: pages.map((page) => ({ checkedAt: 5, breaks: [], ...page })),
  }).issues;

test.each([
  [{ kind: 'noindex' }, 'noindex'],
  [{ kind: 'login' }, 'login-required'],
  [{ kind: 'error', status: 410 }, 'not-found'],
  [{ kind: 'error', status: 500 }, 'server-error'],
  [{ kind: 'error' }, 'redirect-loop'],
  [{ kind: 'redirect', host: 'spam.example' }, 'redirect-to-other-site'],
  [{ kind: 'canonical', host: 'dev.example' }, 'canonical-other-domain'],
  [{ kind: 'redirects-to-blocked' }, 'redirect-to-blocked'],
])('a key URL’s %j is now %s', (fault, kind) => {
  const { issues } = upgradedPages([{ path: '/', fault }, { path: '/a' }]);
  expect(issues.map(({ id, target, spells }) => [id, target, spells.map(({ to }) => to)])).toEqual([
    [kind, '/', [undefined]],
  ]);
});

test('a mark on a file that holds only a CDN’s lines still applies', () => {
  const label =
    'Only Cloudflare’s lines are here. If the site has a robots.txt of its own, its server is not answering it with 200, and crawlers get none of its rules or sitemaps.';
  const file = parseRobotsText(cloudflare('GPTBot'));
  const onlyCdn = atOnce(lint({ file, origin: ORIGIN })).find(({ id }) => id === 'only-cdn');
  const marks = upgradeMarks([{ origin: ORIGIN, fault: 'only-cdn', lines: [], label, note: 'Meant', at: 1 }]);
  expect(intentOf(marks).ofLintIssue(ORIGIN, file, onlyCdn)).toMatchObject({ note: 'Meant' });
});

test('a key URL that returned 406 is now unknown', () => {
  expect(upgradedPages([{ path: '/', fault: { kind: 'error', status: 406 } }])).toMatchObject({
    issues: [{ spells: [{ to: 5, isUnfixed: true }] }],
    targets: [{ unknownSince: 5 }],
  });
});

test.each([
  [
    { page: 'noindex', search: 'a' },
    { issue: 'noindex', search: 'a' },
  ],
  [{ page: 'blocked', hasDefaultState: true }, { state: 'blocked' }],
  [{ page: 'unchecked' }, { page: 'not-checked' }],
  [{ advice: 'still-blocked' }, { google: 'still-blocked' }],
  [{ advice: 'nothing', sort: { by: 'advice', descending: true } }, { sort: { by: 'issue', descending: true } }],
])('the filter %j is now %j', (old, now) => {
  expect(upgradeQuery(old)).toEqual(now);
});

test.each([
  ['The site has no robots.txt', { kind: 'missing', status: 404 }, {}],
  ['robots.txt fails, which stops Google from crawling the site', { kind: 'server-error', status: 503 }, {}],
  [
    'The site is down: neither robots.txt nor the home page could be loaded',
    { kind: 'server-error', status: 503 },
    { pages: { '/': { status: 503 } } },
  ],
  [
    'Some AI search bots are shut out, so their answers may not cite the site',
    `${HEALTHY}\nUser-agent: OAI-SearchBot\nDisallow: /`,
    {},
  ],
  [
    '1 URL that must stay blocked is open to crawlers',
    HEALTHY,
    { keyUrls: [{ path: '/a', mustBe: 'blocked', bots: ['Googlebot'] }] },
  ],
])('a mark on “%s” still holds in a new audit', async (label, robots, options) => {
  const marks = upgradeMarks([{ origin: ORIGIN, fault: 'audit', lines: [], label, note: '', at: 0 }], undefined);
  expect(shown(await audited(robots, options), { marks }).intended).toHaveLength(1);
});
