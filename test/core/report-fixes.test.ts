import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftWithAllFixes } from '../../src/core/audit/enclosures';
import { botNamed } from '../../src/core/bots/lookup';
import { applyFix } from '../../src/core/draft/issue-fix';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { audited, enclosed, factsOf, fileOn, markdownOf } from './audit-support';
import { ORIGIN, runs } from './support';

const GARDEN = 'User-agent: *\nDisallow: /cart\nDisallow: /garden\n';
const BING_DELAY = '\nUser-agent: Bingbot\nCrawl-delay: 5\n';
const lists = ['URL,Clicks\n/garden-guide,3000\n/garden/tables,494\n/shop/a,20000'];
const CLOUDFLARE =
  '# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: Bingbot\nDisallow: /\n# END Cloudflare Managed Content\n\n';

const allows = (bytes, bot, path) => createMatcher(parseRobots(bytes), botNamed(bot))(path).allowed;
const lintIssue = ({ issues }, id) => issues.find((issue) => issue.id.startsWith(`robots-error ${id}`));
const reasons = ({ excluded }) => excluded.map(({ reason }) => plainText(reason));

describe('an issue’s own fix', () => {
  test('does not copy a costly rule into Bingbot’s group', async () => {
    const audit = await audited(GARDEN + BING_DELAY, { lists });
    const { lines, fix, draftFix } = lintIssue(audit, 'drops-general-rules');
    expect(lines).toBe('Crawl-delay: 5\nDisallow: /cart');
    expect(plainText(fix)).toContain('Leave out Disallow: /garden,');
    const fixed = atOnce(applyFix(parseRobotsText(GARDEN + BING_DELAY), ORIGIN, draftFix));
    expect(['/garden-guide', '/cart'].map((path) => allows(fixed, 'Bingbot', path))).toEqual([true, false]);
  });

  test('copies a cart’s rule although a sitemap lists it, and no rule that does nothing', async () => {
    const audit = await audited(`${GARDEN}Disallow: p/\n${BING_DELAY}`, { lists, sitemap: ['/cart'] });
    expect(lintIssue(audit, 'drops-general-rules').lines).toBe('Crawl-delay: 5\nDisallow: /cart');
  });

  test('copies no rule that does nothing when it parts two groups either', async () => {
    const audit = await audited(`${GARDEN}Disallow: p/\n${BING_DELAY}\nUser-agent: GPTBot\nDisallow: /\n`, { lists });
    expect(lintIssue(audit, 'shared-group').lines).toBe('Crawl-delay: 5\nDisallow: /cart');
  });

  test('still ends the group where every copied rule is left out, and says what the one file adds', async () => {
    const robots = `User-agent: *\nDisallow: /garden\nDissallow: /tmp/\n${BING_DELAY}\nUser-agent: CCBot\nDisallow: /\n`;
    const audit = await audited(robots, { lists });
    const { lines, draftFix } = lintIssue(audit, 'shared-group');
    expect(lines).toBe('Crawl-delay: 5\nAllow:');
    const { groups } = parseRobots(atOnce(applyFix(parseRobotsText(robots), ORIGIN, draftFix)));
    expect(groups).toHaveLength(3);
    expect(markdownOf(audit)).toMatch(/so it adds:\s+Disallow: \/tmp\//);
  });

  test.each([
    [
      'Disallow: /garden\nDisallow: /garden/t',
      'Disallow: /garden/t` (line 3), because of `Disallow: /garden` (line 2)',
    ],
    ['Disallow: /garden/t\nDisallow: /garden/t', '(line 2), because of `Disallow: /garden/t` (line 3)'],
    ['Disallow: /garden\nAllow: /garden/\nDisallow: /garden/t', 'Narrow or remove `Disallow: /garden/t`, line 4.'],
    ['Disallow: /garden/t\nUser-agent: a\nDisallow: /garden/t', 'Narrow or remove `Disallow: /garden/t`, line 2.'],
    ['Disallow: /\nDisallow: /*', '(line 3), because of `Disallow: /` (line 2)'],
  ])('names on the first page each rule of %j that has to go', async (rules, words) => {
    const audit = await audited(`User-agent: *\n${rules}`, { lists: ['URL,Clicks\n/garden/tables,494'] });
    expect(markdownOf(audit).split('## Issues')[0]).toContain(words);
  });

  test('names the rule to leave out where the copy is made by hand', async () => {
    const audit = await audited(`${GARDEN}\nUser-agent: Bingbot\nDisallow: /tmp\n`, { lists });
    expect(plainText(lintIssue(audit, 'drops-general-rules').fix)).toMatch(/^Copy .* Leave out Disallow: \/garden,/);
  });

  test.each([
    ['has clicks', { lists }],
    ['is in a sitemap', { sitemap: ['/shop/a'] }],
    ['is a key URL', { keyUrls: [{ path: '/shop/a', mustBe: 'allowed', bots: ['Googlebot'] }] }],
  ])('is withheld where the corrected line would block a URL that %s', async (_, options) => {
    const audit = await audited('User-agent: *\nDisallow: shop\n', options);
    const { lines, fix, draftFix } = lintIssue(audit, 'no-leading-slash');
    expect([lines, draftFix, plainText(fix)]).toEqual([undefined, undefined, expect.stringContaining('block /shop/a')]);
    expect(markdownOf(audit)).toMatch(/We offer no new file.*Issue 1, Error in robots.txt/s);
  });
});

describe('the one robots.txt', () => {
  test('holds every fix, and says what it was proved on', async () => {
    const audit = await audited(`${GARDEN}Disallow: admin\n${BING_DELAY}`, { lists });
    const { bytes, included, excluded } = enclosed(audit).fixes;
    expect([included.length, excluded]).toEqual([3, []]);
    for (const bot of ['Googlebot', 'Bingbot'])
      expect(['/garden-guide', '/garden/tables', '/cart'].map((path) => allows(bytes, bot, path))).toEqual([
        true,
        true,
        false,
      ]);
    expect(allows(bytes, 'Googlebot', '/admin')).toBe(false);
    expect(markdownOf(audit)).toMatch(/fixes of issues 1, 2 and 3\..*any of the 4 URLs that we know/);
  });

  test.each(['Disalow: /admin', 'Disallow: admin'])('copies %j as it corrects it', async (line) => {
    const { bytes } = enclosed(await audited(`${GARDEN}${line}\n${BING_DELAY}`, { lists })).fixes;
    expect(['Googlebot', 'Bingbot'].map((bot) => allows(bytes, bot, '/admin'))).toEqual([false, false]);
  });

  test('lacks what is left out or intended, and still does not spread that rule', async () => {
    const audit = await audited(GARDEN + BING_DELAY, { lists });
    const [garden] = audit.issues;
    for (const choices of [{ leftOut: [garden] }, { marks: [{ ...garden.markable, note: '' }] }]) {
      const { bytes } = enclosed(audit, choices).fixes;
      expect(['Googlebot', 'Bingbot'].map((bot) => allows(bytes, bot, '/garden-guide'))).toEqual([false, true]);
    }
  });

  test('lacks a CDN’s lines, and says which fix only the CDN can make', async () => {
    const audit = await audited(CLOUDFLARE + GARDEN, { lists });
    const { fixes } = enclosed(audit);
    expect(fixes.text).toMatch(/^User-agent: \*.*Allow: \/garden/s);
    expect(reasons(fixes)).toEqual([expect.stringMatching(/^Cloudflare adds this rule/)]);
  });

  test('does not delete a rule that blocks only carts, however many have clicks', async () => {
    const carts = Array.from({ length: 150 }, (_, at) => `/cart/${at},10`);
    const audit = await audited(GARDEN, { lists: [`URL,Clicks\n/,9000\n${carts.join('\n')}`] });
    expect(audit.issues[0].draftFix.kind).toBe('delete');
    expect(enclosed(audit).fixes.text).toBe(GARDEN);
  });

  test('does not open a cart that a sitemap lists, nor a key URL that must stay blocked', async () => {
    const keyUrls = [{ path: '/garden/tables', mustBe: 'blocked', bots: ['Googlebot'] }];
    const { fixes } = enclosed(await audited(GARDEN, { lists, sitemap: ['/cart'], keyUrls }));
    expect(fixes.text).toBe(GARDEN);
    expect(reasons(fixes).join()).toMatch(/must stay blocked.*blocked on purpose/);
  });

  test('leaves out a fix that the lists have since made harmful', async () => {
    const robots = 'User-agent: *\nDisallow: shop\n';
    const later = factsOf.get(await audited(robots, { lists }));
    expect(reasons(enclosed(await audited(robots), {}, later).fixes)).toEqual([
      'It would block /shop/a, which the site uses.',
    ]);
  });

  test('is not offered once robots.txt has changed', async () => {
    const audit = await audited(GARDEN, { lists });
    const later = { ...factsOf.get(audit), files: new Map([[ORIGIN, fileOn(ORIGIN, `${GARDEN}Disallow: /x`)]]) };
    expect(enclosed(audit, {}, later).fixes).toBeUndefined();
  });

  test('joins a draft’s own edits', async () => {
    const audit = await audited(GARDEN, { lists });
    const draft = parseRobotsText(`${GARDEN}Disallow: /mine\n`);
    const bytes = atOnce(draftWithAllFixes(factsOf.get(audit), audit.issues, draft));
    expect(['/mine', '/garden-guide'].map((path) => allows(bytes, 'Googlebot', path))).toEqual([false, true]);
  });

  test('never takes a used URL from a search bot, and opens all that it says', async () => {
    const used = ['/a/1', '/ab', '/b/1?x=1', '/c'];
    const line = fc.constantFrom(
      ...['*', '*', 'Bingbot', 'Googlebot', 'Bing bot', 'Googlebot, Bingbot'].map((name) => `User-agent: ${name}`),
      ...['/a', 'a', '/b/', '/*?x', '/', 'c', `${ORIGIN}/b`, '/a /c', '/z', 'z'].map((path) => `Disallow: ${path}`),
      ...['Disalow: /c', 'Disallow /a', 'Allow: /a/1', 'Allow: b', 'Crawl-delay: 5'],
    );
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 9 }), async (rest) => {
        const robots = ['User-agent: *', ...rest].join('\n');
        const audit = await audited(robots, { sitemap: used });
        const { bytes, included } = enclosed(audit).fixes;
        const file = parseRobotsText(robots);
        const alone = audit.issues.flatMap(({ draftFix }) =>
          draftFix?.kind === 'correct' ? [atOnce(applyFix(file, ORIGIN, draftFix))] : [],
        );
        for (const bot of ['Googlebot', 'Bingbot', 'Applebot', 'YandexBot'])
          for (const path of used.filter((each) => allows(file.bytes, bot, each)))
            for (const fixed of [bytes, ...alone]) expect(allows(fixed, bot, path), `${bot} ${path}`).toBe(true);
        for (const { id, draftFix } of audit.issues)
          if (draftFix?.kind === 'allow' && included.some((each) => each.id === id))
            for (const url of draftFix.urls) expect(allows(bytes, draftFix.bot, url), url).toBe(true);
      }),
      runs(150),
    );
  });
});
