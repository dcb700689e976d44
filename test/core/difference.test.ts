import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed, YANDEXBOT } from '../../src/core/bots/lookup';
import { BOTS } from '../../src/core/bots/table';
import { PROOF_BUDGET } from '../../src/core/compare/budget';
import { summariseChange } from '../../src/core/compare/change-summary';
import { differenceBetween } from '../../src/core/compare/difference';
import { patternsOnlyIn } from '../../src/core/compare/differing-patterns';
import { effectOf, isSure } from '../../src/core/compare/effect';
import { byPath, listedFlips } from '../../src/core/compare/listed-flips';
import { describeChange, describeFlipCause, describeKept } from '../../src/core/compare/wording';
import { describeImpact } from '../../src/core/explain/rule-impact';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobotsText } from '../../src/core/robots/parse';
import { effectiveRulesOf } from '../../src/core/robots/rule-set';
import { selectGroups } from '../../src/core/robots/select-groups';
import { atOnce } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { madeUpRobots, RULES_IN_500_KIB } from '../harness/inputs';
import { differenceOf } from './at-once';
import { found, joined, ORIGIN, runs, scaled } from './support';

const forAll = (rules) => `User-agent: *\n${rules}`;
/** One change for each pair of deciding rules, which is what a merge is checked with. */
const everyChange = (files, bot) =>
  atOnce(
    differenceBetween(...files.map((file) => effectiveRulesOf(file, selectGroups(file, bot))), {
      budget: { left: PROOF_BUDGET },
    }),
  );
const between = (before, after, bot = 'Googlebot') =>
  differenceOf(parseRobotsText(forAll(before)), parseRobotsText(forAll(after)), botNamed(bot));

test.each([
  ['Disallow: /shop/*?', 'Disallow: /shop/*?\nAllow: /shop/shoes/', ['allowed /shop/shoes/page?id=1']],
  ['Disallow: /a/', 'Disallow: /b/', ['blocked /b/', 'allowed /a/']],
  ['Disallow: /a', 'Disallow: /a$', ['allowed /a/page']],
  ['Disallow: /a/', 'Disallow: /a/\nAllow: /*.css$', ['allowed /a/page.css']],
  ['Disallow: /', 'Disallow: /\nAllow: /index.html$', ['allowed /index.html']],
  ['Disallow: /*example\nDisallow: /a$', 'Disallow: /*example\nDisallow: /a', ['blocked /a/page']],
  ['Disallow: /a\nDisallow: /b', '# tidied\nDisallow: /b*\nDisallow: /a\nDisallow: /a/b', []],
  ['', 'Disallow: /my files\nDisallow: admin\nDisallow: /robots.txt$\nDisallow: /a|b', []],
  ['', 'Disallow: /*|', ['blocked /page?|=1']],
  ['Disallow: /*?', 'Disallow: /*?\nDisallow: /*|', []],
])('%j to %j', (before, after, expected) => {
  const { complete, changes } = between(before, after);
  expect([complete, changes.map(({ path, allowed }) => `${allowed ? 'allowed' : 'blocked'} ${path}`)]).toEqual([
    true,
    expected,
  ]);
});

test('equals brute force over a small alphabet, in every dialect', () => {
  const paths = ['/'];
  for (const path of paths) if (path.length < 6) paths.push(...[...'ab/z'].map((letter) => path + letter));
  const rule = fc.tuple(
    fc.constantFrom('Allow: ', 'Disallow: '),
    fc.constantFrom('/', '/', '/', '*', ''),
    joined(['a', 'b', '/', '*', '*'], 4),
    fc.constantFrom('', '', '$'),
  );
  const rules = fc.array(
    rule.map((parts) => parts.join('')),
    { maxLength: 4 },
  );
  const pairOf = (was, is) => `${is.allowed} ${was.rule?.line} ${is.rule?.line}`;
  const outcomes = new Set();
  fc.assert(
    fc.property(
      rules,
      rules,
      rules,
      fc.constantFrom('Googlebot', 'GPTBot', 'YandexBot').map(botNamed),
      (shared, old, added, bot) => {
        const files = [
          [...shared, ...old],
          [...added, ...shared],
        ].map((lines) => parseRobotsText(forAll(lines.join('\n'))));
        const [before, after] = files.map((file) => createMatcher(file, bot));
        const { complete, changes } = everyChange(files, bot);
        const told = changes.map((change) => `${change.allowed} ${change.before?.line} ${change.after?.line}`);
        expect(complete).toBe(true);
        expect(new Set(told).size).toBe(told.length);
        expect(changes.map(({ path }) => pairOf(before(path), after(path)))).toEqual(told);
        expect(changes.filter(({ path, allowed }) => before(path).allowed === allowed)).toEqual([]);
        const missed = paths.find(
          (path) => before(path).allowed !== after(path).allowed && !told.includes(pairOf(before(path), after(path))),
        );
        expect(missed).toBeUndefined();
        const { causes } = atOnce(effectOf(files[0], files[1], { bots: [bot] }));
        const causeOf = ({ allowed, isAdded }, rule) => `${allowed} ${isAdded} ${rule.line}`;
        expect(
          causes
            .filter(isSure)
            .map((cause) => causeOf(cause, cause.rule))
            .sort(),
        ).toEqual(
          [...new Set(changes.map((change) => causeOf(change, change.isAdded ? change.after : change.before)))].sort(),
        );
        outcomes.add(Math.min(changes.length, 3));
      },
    ),
    runs(1200),
  );
  expect(outcomes.size).toBe(4);
});

test('past its budget it claims no proof', () => {
  const stars = (letter) => `/${`*${letter}`.repeat(20)}`;
  const shadow = `Disallow: /*a${'*'.repeat(60)}\nDisallow: ${stars('a')}`;
  expect(between(shadow, `${shadow}\nAllow: ${stars('b')}*`)).toEqual({ complete: false, changes: [] });
});

const compare = (before, after, listed) =>
  atOnce(summariseChange({ before: found(before), after: found(after) }, { listed }));
const SITE = 'User-agent: *\nDisallow: /cart\n';

test.each([
  [`# tidied\n${SITE}Disallow: /cart/x`, 'Proved: no URL changes for any bot'],
  [
    `${SITE}Disallow: /blog/`,
    expect.stringMatching(/^Some URLs are newly blocked for Googlebot, Bingbot and \d+ other bots$/),
  ],
  [
    `${SITE}User-agent: GPTBot\nUser-agent: NoisyBot\nDisallow: /`,
    'Nothing changes for Googlebot. The whole site is now blocked for GPTBot and NoisyBot',
  ],
  [
    `${SITE}User-agent: Yandex\nDisallow: /a`,
    'Nothing changes for Googlebot. Some URLs are newly blocked, and some allowed, for YandexBot, YandexImages and YandexVideo',
  ],
  [
    `${SITE}Disallow: /`,
    expect.stringMatching(/^The whole site is now blocked for Googlebot, Bingbot and \d+ other bots$/),
  ],
  [
    `${SITE}User-agent: GPTBot\nDisallow: /cart\nDisalow: /a`,
    'Nothing changes for Googlebot. Some URLs may differ for GPTBot',
  ],
  [
    `${SITE}User-agent: Googelbot\nDisallow: /`,
    'Nothing changes for Googlebot. The whole site is now blocked for the misspelt token “Googelbot”',
  ],
  [
    `${SITE}User-agent: Googlebot\nDisallow: /cart\nDisallow: /a\nUser-agent: GPTBot\nDisallow: /`,
    expect.stringMatching(
      /^Some URLs are newly blocked for Googlebot, (?!.*perhaps).*\. The whole site is now blocked for GPTBot$/,
    ),
  ],
  [
    `User-agent: *\nDisallow: /a\nUser-agent: Googlebot\nAllow: /\nUser-agent: Bingbot\nDisallow: /cart\nDisallow: /a`,
    expect.stringMatching(
      /^Some URLs are newly allowed for Googlebot\. [^.]* blocked for Bingbot\. Some URLs differ for \d+ other bots too$/,
    ),
  ],
])('the headline for %j', (after, headline) => {
  expect(plainText(describeChange(compare(SITE, after)))).toEqual(headline);
});

test('the chosen bot is named first', () => {
  const versions = { before: found(SITE), after: found(`${SITE}Disallow: /a`) };
  expect(plainText(describeChange(atOnce(summariseChange(versions, { bot: botNamed('GPTBot') }))))).toMatch(
    /for GPTBot, Googlebot, Bingbot and \d+ other bots$/,
  );
});

test('a rule that is still there is told from one that was deleted', () => {
  const [moved] = compare(SITE, `User-agent: GPTBot\nDisallow: /cart/x\n\n${SITE}`).causes;
  expect([
    describeFlipCause(moved, 'proposed'),
    plainText(describeKept(moved.kept, moved.exampleBot, 'proposed')),
  ]).toEqual([
    'Line 5 would no longer block',
    'The line is still there, but GPTBot would follow its own group, on line 1, and a bot follows only one.',
  ]);
  expect(compare(SITE, 'User-agent: *\nDisallow: /cart/x').causes[0]).toMatchObject({
    isAdded: false,
    kept: undefined,
  });
});

test.each([
  ['Disallow: /', true],
  ['Disallow: /\nAllow: /a', false],
  ['Disallow: /$', false],
])('%j closes the whole site: %s', (rules, isWholeSite) => {
  expect(compare('', `User-agent: *\n${rules}`).causes[0]).toMatchObject({ isWholeSite });
});

test.each([
  ['', 'Disallow: /*&sort=', '/page?id=1&sort=1'],
  ['', 'Disallow: /*?size=', '/page?size=1'],
  ['', 'Disallow: /*.pdf$', '/page.pdf'],
  ['', 'Disallow: /*/print/', '/page/print/'],
  ['', 'Disallow: /*print', '/page/print'],
  ['', 'Disallow: /*sessionid=', '/page?sessionid=1'],
  ['', 'Disallow: /shop/*+*', '/shop/page+page'],
  ['', 'Disallow: /shop/', '/shop/'],
  ['Disallow: /*.js', 'Allow: /*.pdf$', '/page.js?file=page.pdf'],
])('with %j, the example for %j looks like a URL', (kept, added, path) => {
  const before = `User-agent: *\n${kept}\n`;
  expect(compare(before, before + added).causes[0].path).toBe(path);
});

test('causes are weighed by the list, and a path on two hosts counts once', () => {
  const urls = ['/a/1', '/a/2', '/b/1', '/cart', '/c'].map((path) => ORIGIN + path);
  const listed = byPath([...urls, 'https://staging.example.com/b/1'], [1, 2, 100, 7, 9, 20]);
  const { causes } = compare(SITE, 'User-agent: *\nDisallow: /a/\nDisallow: /b/', listed);
  expect(causes.map((cause) => `${describeFlipCause(cause)} ${describeImpact(cause.listed, 'clicks')}`)).toEqual([
    'Line 3 now blocks 1 URL with 120 clicks',
    'Old line 2 no longer blocks 1 URL with 7 clicks',
    'Line 2 now blocks 2 URLs with 3 clicks',
  ]);
  expect(causes[2].listed.topUrls).toEqual([urls[1], urls[0]]);
});

test('Sitemap, Crawl-delay and preference lines are compared by what they say', () => {
  const before =
    'User-agent: *\nCrawl-delay: 5\nContent-Signal: search=yes, ai-train=no\nAllow: /\nSitemap: /a\nSitemap: /b';
  const reordered =
    'sitemap: /b\nSitemap: /a\nuser-agent: *\nContent-signal: ai-train=no,search=yes\nCrawl-delay: 5.0\nAllow: /';
  expect(compare(before, reordered).statements).toEqual([]);
  const { statements } = compare(before, before.replace('5', '9').replace('=no', '=yes').replace('Sitemap: /b', ''));
  expect(statements.map(({ isAdded, kind }) => `${isAdded ? '+' : '-'}${kind}`).sort()).toEqual([
    '+crawl-delay',
    '+preference',
    '-crawl-delay',
    '-preference',
    '-sitemap',
  ]);
});

test('bots that share a large group are proved within one budget', () => {
  const names = BOTS.map(({ name }) => `User-agent: ${name}\n`);
  const shared = madeUpRobots(15_000).replace('User-agent: *\n', `${names.join('')}User-agent: *\n`);
  const live = shared + names.map((line, at) => `${line}Disallow: /own${at}\n`).join('');
  const { complete, causes } = compare(live, live.replace('Disallow: /private/\n', ''));
  expect([complete, causes.map(({ allowed, path }) => [allowed, path])]).toEqual([true, [[true, '/private/']]]);
});

test('two large files that differ in hundreds of rules are proved within the budget', () => {
  const live = madeUpRobots(RULES_IN_500_KIB);
  const thinned = live.split('\n').filter((_, at) => at % 50 !== 7);
  const { complete, total } = compare(live, thinned.join('\n'));
  expect(complete).toBe(true);
  expect(total).toBeGreaterThan(300);
});

test('bots that are compared together get the causes that each gets alone', () => {
  const path = joined(['a', 'b', '/', '/', '*', '$', '%61', 'é', 'index.html'], 3);
  const rule = fc
    .tuple(fc.constantFrom('Allow: /', 'Disallow: /', 'Disallow: /', 'Disalow: /'), path)
    .map((parts) => parts.join(''));
  const other = fc.constantFrom('User-agent: *', 'User-agent: GPTBot', 'Crawl-delay: 1', 'Disallow:', 'Host: a', '# a');
  const lines = (maxLength) => fc.array(fc.oneof({ weight: 3, arbitrary: rule }, other), { maxLength, size: 'max' });
  const bots = ['Googlebot', 'Bingbot', 'GPTBot', 'YandexBot'].map(botNamed);
  const causeOf = ({ allowed, isAdded }, { line }) => `${allowed} ${isAdded} ${line}`;
  fc.assert(
    fc.property(lines(8), lines(2), lines(2), lines(8), (head, old, added, tail) => {
      const files = [old, added].map((middle) => parseRobotsText(forAll([...head, ...middle, ...tail].join('\n'))));
      const { causes } = atOnce(effectOf(...files, { bots }));
      for (const bot of bots) {
        const [before, after] = files.map((file) => createMatcher(file, bot));
        const cases = causes.flatMap((cause) =>
          cause.cases.filter(({ audience }) => audience.bots.includes(bot)).map(({ change }) => [cause, change]),
        );
        const { changes } = differenceOf(...files, bot);
        expect(new Set(cases.map(([cause]) => causeOf(cause, cause.rule)))).toEqual(
          new Set(changes.map((change) => causeOf(change, change.isAdded ? change.after : change.before))),
        );
        for (const [, change] of cases)
          expect([before(change.path).rule, after(change.path).rule]).toEqual([change.before, change.after]);
      }
    }),
    runs(600),
  );
});

test('an edit’s patterns, changes and listed flips are those that compiling and judging everything gives', () => {
  const value = joined(['a', 'b', '/', '*', '$', '%61', 'é', 'index.html'], 3);
  const rule = fc.tuple(fc.constantFrom('Allow: /', 'Disallow: /', 'Allow: ', 'Disallow: '), value);
  const lines = (maxLength) =>
    fc.array(
      rule.map((parts) => parts.join('')),
      { maxLength, size: 'max' },
    );
  const steps = ['', 'a', 'b', '/', '%C3%A9', 'index.html'];
  const listed = byPath(steps.flatMap((a) => steps.flatMap((b) => steps.map((c) => `/${a}${b}${c}`))));
  const bot = fc.constantFrom(...['Googlebot', 'Bingbot', 'YandexBot'].map(botNamed));
  let flipped = 0;
  fc.assert(
    fc.property(lines(6), lines(2), lines(2), lines(6), bot, (head, old, added, tail, bot) => {
      const files = [old, added].map((middle) => parseRobotsText(forAll([...head, ...middle, ...tail].join('\n'))));
      const [before, after] = files.map((file) => effectiveRulesOf(file, selectGroups(file, bot)));
      const found = patternsOnlyIn(after, before).map(({ key, pattern }) => [key, pattern.rule]);
      const flips = [...atOnce(listedFlips({ before, after }, listed)).values()].flat();

      const onlyAfter = [...after.parts[0].patterns].filter(([key]) => !before.parts[0].patterns.has(key));
      expect(found).toEqual(onlyAfter.map(([key, { rule }]) => [key, rule]));
      const matchers = files.map((file) => createMatcher(file, bot));
      const judged = listed.paths.flatMap((path, place) => {
        const [was, is] = matchers.map((match) => match(path));
        return was.allowed === is.allowed ? [] : { place, allowed: is.allowed, before: was.rule, after: is.rule };
      });
      expect(flips.sort((a, b) => a.place - b.place)).toEqual(judged);
      const pairOf = ({ before, after }) => `${before?.line} ${after?.line}`;
      expect(everyChange(files, bot).changes.map(pairOf)).toEqual(expect.arrayContaining(judged.map(pairOf)));
      flipped += Math.sign(judged.length);
    }),
    runs(400),
  );
  expect(flipped).toBeGreaterThan(scaled(100));
});

test('an edit that takes a file past Yandex’s size limit frees every rule', () => {
  const rules = 'User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\n';
  const padded = (size) => parseRobotsText(rules.padEnd(size, '\n'));
  const { largestFile } = YANDEXBOT.dialect;
  const { causes } = atOnce(effectOf(padded(largestFile), padded(largestFile + 1), { bots: [YANDEXBOT] }));
  expect(causes.map(({ allowed, rule }) => [allowed, rule.value])).toEqual([
    [true, '/a'],
    [true, '/b'],
    [true, '/c'],
  ]);
});
