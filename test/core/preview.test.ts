import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GOOGLEBOT } from '../../src/core/bots/lookup';
import { judgeUrl } from '../../src/core/crawl/judge-url';
import { PREVIEW_FILTER_LIMIT } from '../../src/core/input-limits';
import { comparePreview } from '../../src/core/page/preview-loss';
import { planPreview } from '../../src/core/page/preview-plan';
import { judgeResources } from '../../src/core/page/resources';
import { found, ORIGIN, runs, snapshotOf } from './support';

/** As the browsers' docs describe request rules: the highest priority wins, and then an allowing rule. */
function isStopped(filters, url) {
  const matches = ({ filter }) =>
    new RegExp(`^${filter.slice(1).replace(/[.?$]/g, '\\$&').replaceAll('*', '.*').replace(/\|$/, '$')}`).test(url);
  const [winner] = filters.filter(matches).sort((a, b) => b.priority - a.priority || b.allows - a.allows);
  return winner !== undefined && !winner.allows;
}

function planFor(rules, paths) {
  const snapshots = new Map([[ORIGIN, snapshotOf(found(`User-agent: *\n${rules.join('\n')}`))]]);
  const resources = paths.map((path) => ({ url: ORIGIN + path, kind: 'script' }));
  return { snapshots, ...planPreview(judgeResources(resources, snapshots, GOOGLEBOT), snapshots, GOOGLEBOT) };
}

test('the filters stop what the matcher blocks, also at addresses that the first load did not have', () => {
  const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((all) => all.join(''));
  const rule = fc
    .tuple(
      fc.constantFrom('Allow: ', 'Disallow: '),
      fc.constantFrom('/', '*', ''),
      textOf('a', 'A', '/', '*', '.', '?'),
      fc.constantFrom('', '$'),
    )
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 5 }), textOf('a', 'A', '/', '.', '?'), (rules, path) => {
      const { filters, snapshots } = planFor([...rules, 'Disallow: /blocked.js'], ['/blocked.js']);
      const url = `${ORIGIN}/${path}`;
      expect(isStopped(filters, url)).toBe(judgeUrl(url, snapshots, GOOGLEBOT).state === 'blocked');
      expect(isStopped(filters, `${ORIGIN}.other.example/${path}`)).toBe(false);
    }),
    runs(2000),
  );
});

test('a huge file keeps to the limit, and still stops by the rule that decided', () => {
  const { filters } = planFor(
    Array.from({ length: 5000 }, (_, at) => `Disallow: /p${at}/`),
    ['/p4999/a.js?1'],
  );
  expect([filters.length, isStopped(filters, `${ORIGIN}/p4999/a.js?2`)]).toEqual([PREVIEW_FILTER_LIMIT, true]);
});

const content = (text, more = {}) => ({ passages: [{ text }], links: ['/a', '/b'], images: 1, ...more });
const WHOLE = content('Rooms in Leeds');

test.each([
  [content('Rooms', { links: ['/a'] }), {}, 'shows 1 of 3 words, 1 of 2 links and 1 of 1 image.'],
  [content('Something went wrong, sorry'), {}, 'shows 0 of 3 words, 2 of 2 links and 1 of 1 image.'],
  [{ ...WHOLE, images: 0 }, {}, 'shows 3 of 3 words, 2 of 2 links and 0 of 1 image. The cause may be'],
  [WHOLE, {}, 'Shows 3 of 3 words, 2 of 2 links and 1 of 1 image. Look at the page'],
  [WHOLE, { blockedKinds: ['style', 'script'] }, 'It lacks the blocked styles.'],
  [WHOLE, { unknown: 2 }, 'It did load 2 resources whose verdict is unknown.'],
  [{ ...WHOLE, hasServiceWorker: true }, {}, 'What is lost is unknown'],
  [{ ...WHOLE, isCut: true }, {}, 'What is lost is unknown'],
  [undefined, {}, 'What is lost is unknown'],
])('what preview %# has lost', (preview, plan, text) =>
  expect(comparePreview(WHOLE, preview, { blockedKinds: ['script'], unknown: 0, ...plan }).text).toContain(text),
);

const ARTICLE = 'word '.repeat(100);
const pageOf = (...texts) => content('', { passages: texts.map((text) => ({ text })) });

test.each([
  ['an opened menu', pageOf(ARTICLE, 'Men', 'New  this week'), pageOf(ARTICLE), /^Differs.*“New this week”.*may be/],
  [
    'a rotating offer',
    pageOf(ARTICLE, 'Hats on sale'),
    pageOf(ARTICLE, 'Free post'),
    /^Differs.*“Hats on sale”.*may be/,
  ],
  ['a feed that is all new', pageOf(ARTICLE), pageOf('other '.repeat(90)), /^Differs.*may be/],
  [
    'a next to empty page',
    pageOf(ARTICLE),
    pageOf('Loading'),
    /^Shows little of your first tab: 0 of 100 words[^.]*\.$/,
  ],
])('a preview tells of %s only what it saw', (_name, whole, preview, told) =>
  expect(comparePreview(whole, preview, { blockedKinds: ['script'], unknown: 0 }).text).toMatch(told),
);
