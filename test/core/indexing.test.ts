import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { pageRulesOf } from '../../src/core/bots/page-rules';
import { pageReport } from '../../src/core/page/checks/page-report';
import { assessIndexing } from '../../src/core/page/indexing/assess';
import { findDifferences } from '../../src/core/page/indexing/differences';
import { parseDirectives, parseExpiry } from '../../src/core/page/indexing/directives';
import { findAlternates, refreshTarget } from '../../src/core/page/indexing/pointers';
import { markupOf } from '../../src/core/page/indexing/read-tags';
import { observedAt } from '../../src/core/page/indexing/visit';
import { checkPage, leadIssue } from '../../src/core/page/page-check';
import { canonical, failed, hop, meta, navigated, PAGE, rendered, response, served } from './pages';
import { found, joined, ORIGIN, runs, snapshotOf } from './support';

const NOW = Date.UTC(2027, 0, 1);
const OPEN = snapshotOf(found(''));
const NOINDEX = meta('robots', 'noindex');

const assessSeen = (observed, bot = 'Googlebot', snapshot = OPEN) =>
  assessIndexing(PAGE, observed, snapshot, botNamed(bot), NOW);

/** The lead issue, or else the indexability, of a page that is the same in the tab and for a stranger. */
function outcomeOf({
  metas = [],
  canonicals = [],
  headers = [],
  links = [],
  bot = 'Googlebot',
  status = 200,
  headersJoined = false,
}) {
  const tags = [
    ...metas.map(([name, value, history = 'loaded', place = 'head']) => meta(name, value, { history, place })),
    ...canonicals.map(({ value, ...more }) => canonical(value, more)),
  ];
  const answer = { response: response(status, { 'x-robots-tag': headers, link: links }, headersJoined) };
  const observed = { page: rendered(tags), navigation: navigated(answer), served: served(tags, answer) };
  const check = checkPage(pageReport(PAGE, OPEN, botNamed(bot), observed, NOW));
  return leadIssue(check)?.id ?? check.indexability;
}

test.each([
  [{}, 'indexable'],
  [{ metas: [['robots', 'NoIndex , follow']] }, 'noindex'],
  [{ metas: [['robots', 'follow noindex']] }, 'noindex'],
  [{ metas: [['robots', 'none']] }, 'noindex'],
  [{ metas: [['robots', 'max-image-preview: none']] }, 'indexable'],
  [{ metas: [['msapplication-config', 'none']] }, 'indexable'],
  [
    {
      metas: [
        ['robots', 'noindex'],
        ['googlebot', 'index'],
      ],
    },
    'noindex',
  ],
  [{ metas: [['bingbot', 'noindex']] }, 'indexable'],
  [{ metas: [['googlebot-news', 'noindex']] }, 'indexable'],
  [{ metas: [['googlebot', 'noindex']], bot: 'Googlebot-News' }, 'noindex'],
  [{ metas: [['googlebot', 'noindex']], bot: 'Applebot' }, 'indexable'],
  [{ metas: [['robots', 'noindex', 'removed']] }, 'possible-noindex'],
  [{ headers: ['googlebot: nofollow, noindex'] }, 'noindex'],
  [{ headers: ['bingbot: nofollow, noindex'] }, 'indexable'],
  [{ headers: ['bingbot: nofollow', 'noindex'] }, 'noindex'],
  [{ headers: ['bingbot: nofollow, noindex'], headersJoined: true }, 'unknown'],
  [{ headers: ['bingbot: noindex, nofollow'], headersJoined: true }, 'indexable'],
  [{ headers: ['bingbot: noindex, googlebot: nofollow'] }, 'indexable'],
  [{ headers: ['unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT'] }, 'indexable'],
  [{ headers: ['unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT, noindex'] }, 'noindex'],
  [{ headers: ['unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT, bingbot: noindex'] }, 'indexable'],
  [{ headers: ['googlebot: unavailable_after: Friday, 25-Jun-21 15:00:00 GMT, nosnippet'] }, 'noindex'],
  [{ headers: ['unavailable_after: 2026-12-30'] }, 'noindex'],
  [{ headers: ['unavailable_after: version 1'] }, 'indexable'],
  [{ status: 404 }, 'not-found'],
  [{ status: 503, canonicals: [{ value: '/b' }] }, 'unknown'],
  [{ canonicals: [{ value: 'https://EXAMPLE.com:443/a#top' }] }, 'indexable'],
  [{ canonicals: [{ value: 'https://example.com/b' }] }, 'canonicalised'],
  [{ canonicals: [{ value: 'https://example.com/b', place: 'body' }] }, 'indexable'],
  [{ canonicals: [{ value: 'https://example.com/b', ignoredFor: 'hreflang' }] }, 'indexable'],
  [{ canonicals: [{ value: 'javascript:alert(1)' }] }, 'indexable'],
  [{ links: ['</x.css>; rel=preload; title="a, <b>; rel=canonical", </b,c>; REL="Canonical"'] }, 'canonicalised'],
  [{ links: ['</f.woff2>; rel=preload; crossorigin, </b>; rel=canonical'] }, 'canonicalised'],
  [{ links: ['</a.css> preload, </b>; rel=canonical'] }, 'canonicalised'],
  [{ links: ['</b>; rel=preload; rel=canonical'] }, 'indexable'],
  [{ links: ['</b> ; rel = "alternate canonical" ; title="a;type"'] }, 'canonicalised'],
  [{ links: ['</b>; rel=preload; title="canonical"'] }, 'indexable'],
  [{ links: ['</b>; rel=canonical; hreflang=de'] }, 'indexable'],
  [{ links: ['</b>; rel=canonical; Media=print'] }, 'indexable'],
  [{ canonicals: [{ value: '/b' }], links: ['</c>; rel=canonical'] }, 'canonical-conflict'],
  [{ status: 204 }, 'not-found'],
  [{ metas: [['robots', 'revisit-after: 7 days, noindex']] }, 'noindex'],
  [{ metas: [['robots', 'revisit-after: 7 days noindex']] }, 'noindex'],
  [{ metas: [['robots', 'max-ai-preview: none']] }, 'indexable'],
  [{ metas: [['robot', 'noindex']] }, 'possible-noindex'],
  [{ metas: [['robots', 'noindex', 'loaded', 'noscript']] }, 'possible-noindex'],
  [{ metas: [['google-extended', 'noindex']] }, 'indexable'],
  [{ metas: [['robots', 'unavailable_after: 20200921T120000Z']] }, 'noindex'],
  [{ metas: [['robots', 'noindex', 'loaded', 'body']] }, 'noindex'],
  [{ metas: [['robots', 'noindex', 'loaded', 'body']], bot: 'Bingbot' }, 'possible-noindex'],
  [{ metas: [['robots', 'none']], bot: 'Bingbot' }, 'possible-noindex'],
  [{ metas: [['msnbot', 'noindex']], bot: 'Bingbot' }, 'indexable'],
  [{ metas: [['yandex', 'noindex']], bot: 'YandexBot' }, 'noindex'],
  [
    {
      metas: [
        ['robots', 'noindex'],
        ['yandex', 'all'],
      ],
      bot: 'YandexBot',
    },
    'indexable',
  ],
  [{ headers: ['unavailable_after: 2020-01-01'], bot: 'YandexBot' }, 'indexable'],
  [{ canonicals: [{ value: 'https://other.example/' }], bot: 'YandexBot' }, 'indexable'],
  [{ metas: [['robots', 'noindex']], bot: 'OAI-SearchBot' }, 'noindex'],
  [{ metas: [['robots', 'noindex']], bot: 'PerplexityBot' }, 'possible-noindex'],
  [{ metas: [['mybot', 'noindex']], bot: 'MyBot' }, 'noindex'],
])('%j is %s', (facts, outcome) => {
  expect(outcomeOf(facts)).toBe(outcome);
});

const IN_TAB = { page: rendered(), navigation: navigated() };
const CHALLENGE = { response: response(403, { 'CF-Mitigated': 'challenge' }) };
const moved = (tags) => rendered(tags, { load: undefined });
const sentTo = (path, hops = 1) => served([], { url: ORIGIN + path, hops: Array(hops).fill(hop(PAGE)) });

test.each([
  ['a clean tab alone', IN_TAB, 'clear-in-tab'],
  ['no headers', { page: rendered() }, 'headers-unseen'],
  ['a service worker’s 404', { page: rendered([], { load: { status: 404 } }) }, 'status'],
  ['a tab that cannot be read', { served: served(), navigation: navigated() }, 'tags-unseen'],
  ['a page that is in no tab', { served: served() }, 'clean-as-served'],
  [
    'a PDF',
    { served: served([], { markup: undefined, response: response(200, { 'content-type': 'application/pdf' }) }) },
    'clean',
  ],
  ['HTML that could not be parsed', { ...IN_TAB, served: served([], { markup: undefined }) }, 'tags-unseen'],
  ['a cut page', { page: rendered([], { isCut: true }), served: served() }, 'tags-cut'],
  ['a 401 for strangers', { ...IN_TAB, served: served([], { response: response(401) }) }, 'status'],
  ['a 403 for strangers', { ...IN_TAB, served: served([], { response: response(403) }) }, 'status'],
  ['a 429 for us', { ...IN_TAB, served: served([], { response: response(429) }) }, 'bot-check'],
  ['a bot check for us', { ...IN_TAB, served: served([NOINDEX], CHALLENGE) }, 'bot-check'],
  ['a bot check in the tab', { page: rendered([NOINDEX]), navigation: navigated(CHALLENGE) }, 'bot-check'],
  ['a login', { ...IN_TAB, served: sentTo('/account/sign-in?next=/a') }, 'login'],
  ['a redirect', { ...IN_TAB, served: sentTo('/authors', 10) }, 'redirect'],
  ['eleven redirects', { ...IN_TAB, served: sentTo('/b', 11) }, 'too-many-hops'],
  ['a bounce back to the page', { ...IN_TAB, served: sentTo('/a', 2) }, 'clean'],
  ['a loop for strangers', { ...IN_TAB, served: served([], failed('redirect-loop')) }, 'redirect-loop'],
  ['our request failing', { ...IN_TAB, served: served([], failed('timeout')) }, 'request-failed'],
  ['the tab’s request failing', { navigation: navigated(failed('reset')) }, 'load-failed'],
  [
    'an error that has passed',
    { page: rendered([NOINDEX]), navigation: navigated({ response: response(500) }), served: served() },
    'tags-unseen',
  ],
  ['a failure behind a service worker', { served: served([], failed('reset')) }, 'load-failed'],
  ['being offline', { navigation: navigated(failed('offline')) }, 'nothing-seen'],
  ['a noindex for strangers only', { ...IN_TAB, served: served([NOINDEX]) }, 'forbidden'],
  ['a noindex in the tab only', { page: rendered([NOINDEX]), served: served() }, 'doubted'],
  [
    'a noindex that a script adds',
    { page: rendered([{ ...NOINDEX, history: 'added' }]), served: served() },
    'forbidden',
  ],
  [
    'a script’s own passing noindex',
    { page: rendered([{ ...NOINDEX, history: 'removed' }]), served: served() },
    'clean',
  ],
  ['the last route’s noindex', { page: moved([{ ...NOINDEX, history: 'carried' }]), served: served() }, 'doubted'],
  [
    'the last route’s canonical',
    { page: moved([canonical('/old', { history: 'carried' })]), served: served() },
    'clean',
  ],
  ['a Refresh header', { ...IN_TAB, served: served([], { response: response(200, { refresh: '0;/b' }) }) }, 'refresh'],
  [
    'a refresh for those without scripts',
    { ...IN_TAB, served: served([{ kind: 'refresh', value: '0;/b', place: 'noscript' }]) },
    'clean',
  ],
])('%s', (_name, observed, cause) => {
  expect(assessSeen(observed).cause.kind).toBe(cause);
});

test.each([
  [401, 'site-locked'],
  [undefined, 'maybe-locked'],
  [200, 'clear-in-tab'],
])(
  'with 401 for robots.txt and %s for the home page, only our own request proves more than %s',
  (homeStatus, cause) => {
    const snapshot = { ...snapshotOf({ kind: 'missing', status: 401 }), homeStatus };
    expect(assessSeen(IN_TAB, 'Googlebot', snapshot).cause.kind).toBe(cause);
    expect(assessSeen({ ...IN_TAB, served: served() }, 'Googlebot', snapshot).cause.kind).toBe('clean');
  },
);

test('a canonical that a script rewrites is in conflict', () => {
  const page = rendered([canonical('/a', { history: 'added' })]);
  expect(assessSeen({ page, served: served([canonical('/b')]) }).canonical.conflict).toBe(true);
});

test('hreflang targets come from tags and headers, once each', () => {
  const tag = (language, value) => ({ kind: 'hreflang', language, value, place: 'head' });
  const answer = { response: response(200, { link: '</fr>; rel=alternate; hreflang=fr, </feed>; rel=alternate' }) };
  const { evidence } = assessSeen({ served: served([tag('de', '/de'), tag('x-default', '/de#top')], answer) });
  expect(findAlternates(PAGE, evidence)).toEqual([
    { url: `${ORIGIN}/de`, languages: ['de', 'x-default'], isRelative: true },
    { url: `${ORIGIN}/fr`, languages: ['fr'], isRelative: true },
  ]);
});

test('the two views differ only where the page does', () => {
  const observed = {
    page: rendered([canonical(PAGE), NOINDEX]),
    navigation: navigated({ response: response(200, { 'x-robots-tag': 'nosnippet, noarchive' }) }),
    served: served([canonical('/a')], { response: response(200, { 'x-robots-tag': ['nosnippet', 'noarchive'] }) }),
  };
  expect(findDifferences(PAGE, observed, pageRulesOf(botNamed('Googlebot')))).toEqual([
    { aspect: 'Meta tags', served: [], inTab: ['robots: noindex'] },
  ]);
});

test('a record belongs to the document that it brought', () => {
  const [later, own, earlier] = [300, 110, 50].map((at) => navigated({ at }));
  const seen = (page, navigations, url = PAGE) => observedAt(url, page, { navigations }).navigation;
  expect(seen(rendered(), [later, own, earlier])).toEqual(own);
  expect(seen(rendered(), [earlier])).toBeUndefined();
  expect(seen(moved([]), [own])).toBeUndefined();
  expect(seen(undefined, [navigated({ url: `${ORIGIN}/b` }), own])).toBeUndefined();
  const kept = (at) => observedAt(PAGE, rendered(), { navigations: [], served: served([], { at }) }).served?.at;
  expect([kept(99), kept(101)]).toEqual([undefined, 101]);
});

test.each([
  ['0; url=/b', '/b'],
  ["5,URL = 'b c' rest", '/b%20c'],
  ['1.5 /b', '/b'],
  ['30', undefined],
  ['30;', undefined],
  ['soon; url=/b', undefined],
  ['0; url=javascript:go()', undefined],
])('the refresh %j leads to %s', (content, path) => {
  expect(refreshTarget(content, PAGE)).toBe(path && ORIGIN + path);
});

test('a date means the same in each of its usual forms', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1e9, max: 4e9 }), (seconds) => {
      const date = new Date(seconds * 1000);
      const extended = date.toISOString().replace('.000', '');
      const basic = extended.replace(/[-:]/g, '');
      const forms = [extended, basic, basic.replace('Z', '+0000'), basic.replace('Z', '+00'), date.toUTCString()];
      expect(forms.map(parseExpiry)).toEqual(forms.map(() => date.getTime()));
    }),
    runs(300),
  );
});

test('in a tag, no words before a noindex can hide it or bind it to a bot', () => {
  const words = joined(['bingbot', 'x', ':', ': ', ',', ' ', ';', 'unavailable_after', 'max-snippet', '7 days'], 10);
  fc.assert(
    fc.property(words, (before) => {
      expect(parseDirectives(`${before}, noindex`, 'tag').at(-1)).toMatchObject({ name: 'noindex', scope: undefined });
    }),
    runs(2000),
  );
});

test('past a limit, the cut is reported and a noindex is kept', () => {
  const many = Array.from({ length: 1500 }, (_, at) => meta('robots', `max-snippet:${at}`));
  const { tags, isCut } = markupOf([...many, NOINDEX], PAGE);
  expect([tags.length, tags[0], isCut]).toEqual([1000, NOINDEX, true]);
  expect(markupOf([meta('robots', 'x'.repeat(9000))], PAGE).isCut).toBe(true);
  expect(markupOf(Array(1500).fill(NOINDEX), PAGE).isCut).toBe(false);
});

test('whatever the other headers hold, a noindex of its own always counts', () => {
  const header = joined(
    [
      'index',
      'x',
      'bingbot',
      ':',
      ': ',
      ',',
      ' ',
      ';',
      'unavailable_after',
      'max-snippet',
      '25 Jun',
      '<',
      '>',
      '"',
      'rel=canonical',
      '\u202e',
    ],
    14,
  );
  fc.assert(
    fc.property(header, header, (robots, link) => {
      expect(outcomeOf({ headers: [robots, 'noindex'], metas: [['robots', robots]], links: [link] })).toBe('noindex');
    }),
    runs(2000),
  );
});

test.each([
  ['Googlebot', 'forbidden'],
  ['OAI-SearchBot', 'doubted'],
])('a noindex that only a script adds, for %s: %s', (bot, cause) => {
  const page = rendered([{ ...NOINDEX, history: 'added' }]);
  expect(assessSeen({ page, served: served() }, bot).cause.kind).toBe(cause);
});

test('a refresh or a script that brought the tab here is a hop, unless the user came later', () => {
  const start = navigated({
    url: `${ORIGIN}/start`,
    at: 50,
    hops: [hop(`${ORIGIN}/old`)],
  });
  const hopsAt = (at) =>
    observedAt(PAGE, rendered(), {
      navigations: [navigated({ at }), start],
      departures: [{ url: start.url, by: 'script', at: 60 }],
    }).navigation.hops;
  expect(hopsAt(110)).toEqual([hop(`${ORIGIN}/old`), { ...hop(`${ORIGIN}/start`, 200), by: 'script' }]);
  expect(hopsAt(100_000)).toEqual([]);
});

test('words and links are compared where they are far apart', () => {
  const stranger = served();
  stranger.markup.size = { words: 600, links: 80 };
  const against = (size) => findDifferences(PAGE, { served: stranger }, pageRulesOf(botNamed('Googlebot')), size);
  expect(against({ words: 640, links: 85 })).toEqual([]);
  expect(against({ words: 1640, links: 80 })).toEqual([{ aspect: 'Words', served: ['600'], inTab: ['1,640'] }]);
});
