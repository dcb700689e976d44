import { expect, test } from 'vitest';
import { SITE_PLANS } from '../../scripts/demo/sites/site-plans';
import { authorshipOf } from '../../src/core/builders/authorship';
import { authorLabel, describeBuilders } from '../../src/core/builders/wording';
import { summariseChange } from '../../src/core/compare/change-summary';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { hasCorpus, readSite, siteNames } from '../harness/corpus';
import { lintRobots } from './at-once';
import { found, ORIGIN } from './support';

const demo = (id) => SITE_PLANS[id].robots(ORIGIN);
const idsOf = (text) => authorshipOf(parseRobotsText(text)).builders.map(({ id }) => id);
const WORDPRESS = 'User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n';
const MANAGED = demo('cloudflare').replace(/(?<=# END Cloudflare Managed Content\n\n).*/s, '');

/** The label of the last line that holds this text. */
function labelOf(text, part) {
  const author = authorshipOf(parseRobotsText(text)).authorOf(
    text.split(/\r?\n/).findLastIndex((line) => line.includes(part)) + 1,
  );
  return author && authorLabel(author);
}

test.each([
  [demo('wordpress'), ['yoast', 'wordpress']],
  [demo('shopify').toUpperCase(), ['shopify-2026']],
  [demo('cloudflare').replaceAll('\n', '\r\n'), ['cloudflare']],
  [MANAGED + demo('wordpress'), ['cloudflare', 'yoast', 'wordpress']],
  [MANAGED.replace(/Managed content/gi, 'Bot Preference Sync'), ['cloudflare-sync']],
  ['# As a condition of accessing this website, heed each content signal.\n', ['cloudflare']],
  ['User-agent: *\nDisallow: /ghost/\nDisallow: /email/\nDisallow: /r/', ['ghost']],
  [demo('app'), []],
  ['User-agent: *\nDisallow: /wp-admin/', []],
  ['# We used to use Shopify\nUser-agent: *\nDisallow: /cart', []],
  [`User-agent: *\nDisallow: /a\n${MANAGED}`, []],
  [`# If the Joomla site is installed within a folder\n${WORDPRESS}`, []],
  [`<!doctype html><pre>${WORDPRESS}`, []],
])('file %# looks written by its builders, or by none that we can tell', (text, ids) => {
  expect(idsOf(text)).toEqual(ids);
});

test.each([
  [demo('shopify'), 'Disallow: /cdn/wpm', 'Shopify’s default'],
  [demo('shopify').replace('/admin', '/products/'), 'Disallow: /products/', 'Not in Shopify’s default'],
  [`${demo('shopify')}User-agent: Googlebot\nDisallow: /cart`, 'Disallow: /cart', 'Not in Shopify’s default'],
  [demo('wordpress'), 'Disallow: /search/', 'Yoast’s default'],
  [demo('wordpress').replace('/search/', '/'), 'Disallow: /page', 'Yoast’s default'],
  [`${WORDPRESS}Disallow: /`, 'Disallow: /', 'Not in WordPress’s default'],
  [demo('wordpress'), 'Sitemap', undefined],
  [demo('cloudflare'), 'GPTBot', 'Added by Cloudflare'],
  [demo('cloudflare'), '/print/', undefined],
  [
    '# Cloudflare Managed Robots.txt to block AI related bots.\nUser-agent: CCBot\nDisallow: /\n\nUser-agent: *\nDisallow: /a',
    'CCBot',
    'Added by Cloudflare',
  ],
  [
    '# Cloudflare Managed Robots.txt to block AI related bots.\nUser-agent: CCBot\nDisallow: /\n\nUser-agent: *\nDisallow: /a',
    '/a',
    undefined,
  ],
])('in file %#, the line with %2$s has its author', (text, part, label) => {
  expect(labelOf(text, part)).toBe(label);
});

test('every rule of the stock shop is Shopify’s, and the file says where to change it', () => {
  const file = parseRobotsText(demo('shopify'));
  const { authorOf } = authorshipOf(file);
  expect(file.groups.flatMap(({ rules }) => rules).filter(({ line }) => authorOf(line).kind !== 'stock')).toEqual([]);
  expect(describeBuilders(authorshipOf(file))).toContain('robots.txt.liquid');
});

const alarms = (text) =>
  lintRobots(parseRobotsText(text), ORIGIN).flatMap(({ id, level }) =>
    level === 'note' && id !== 'only-cdn' ? [] : id,
  );
const JOOMLA = '# If the Joomla site is installed within a folder\nUser-agent: *\n';

test.each([
  ['the stock shop', demo('shopify'), []],
  ['Cloudflare’s file', demo('cloudflare'), []],
  ['a closed site behind Cloudflare', `${MANAGED}User-agent: *\nDisallow: /`, ['cdn-opens-site']],
  ['the correction of that', `${MANAGED}User-agent: *\nDisallow: /*`, ['site-closed', 'signal-contradicts']],
  ['Cloudflare’s lines alone', MANAGED, ['only-cdn']],
  ['an Allow that undoes its block', `${MANAGED}User-agent: GPTBot\nAllow: /`, ['signal-missed', 'cdn-block-undone']],
  [
    'a group that misses the signal',
    'User-agent: *\nContent-Signal: ai-train=no\nAllow: /\n\nUser-agent: CCBot\nDisallow: /a',
    ['signal-missed'],
  ],
  [
    'a closed group, which needs none',
    'User-agent: *\nContent-Signal: ai-train=no\nAllow: /\n\nUser-agent: CCBot\nDisallow: /',
    [],
  ],
  [
    'a signal against the rules',
    'User-agent: GPTBot\nContent-Signal: search=yes, ai-train=yes\nDisallow: /',
    ['signal-contradicts'],
  ],
  ['a closed Squarespace site', '# Squarespace Robots Txt\nUser-agent: *\nDisallow: /', ['site-closed']],
  [
    'a stock Squarespace site',
    '# Squarespace Robots Txt\nUser-agent: *\nDisallow: /static/\nDisallow: /*?author=*',
    [],
  ],
])('%s', (_name, text, ids) => {
  expect(alarms(text).sort()).toEqual(ids.sort());
});

test('a stock rule that may do harm is still told, with where to change it', () => {
  expect(lintRobots(parseRobotsText(`${JOOMLA}Disallow: /templates/`), ORIGIN)).toContainEqual(
    expect.objectContaining({ id: 'blocked-assets', author: expect.stringMatching(/^Joomla’s default: change it/) }),
  );
});

test.runIf(hasCorpus)('no file of the corpus, which is from 2019, is taken for a later builder’s', () => {
  const found = siteNames().flatMap((name) => authorshipOf(parseRobots(readSite(name))).builders.map(({ id }) => id));
  expect(found.filter((id) => /cloudflare|yoast|rank-math|nuxt/.test(id))).toEqual([]);
  expect(found).toEqual(expect.arrayContaining(['wordpress', 'drupal', 'joomla']));
});

test('a comparison says whose rule changed, and when only the CDN’s lines are left', () => {
  const own = 'User-agent: *\nDisallow: /private/\n';
  const compare = (before, after) => atOnce(summariseChange({ before: found(before), after: found(after) }));
  const turnedOn = compare(own, MANAGED + own);
  expect(turnedOn.causes[0].author).toMatch(/^Added by Cloudflare: change it in its dashboard/);
  expect(turnedOn.lossBehindCdn).toBeUndefined();
  const lost = compare(MANAGED + own, MANAGED);
  expect(lost.causes[0].author).toBeUndefined();
  expect(lost.lossBehindCdn).toMatch(/^The site’s own lines are gone/);
});

test('a rule of Shopify’s older file is an addition to today’s', () => {
  const text = demo('shopify').replace('Disallow: /admin\n', '$&Disallow: /search\n');
  expect(['/search', 'Allow: /*/account/login', '/services'].map((part) => labelOf(text, part))).toEqual([
    'Not in Shopify’s default',
    'Shopify’s default',
    'Shopify’s default',
  ]);
});

test.runIf(hasCorpus)('every rule of Shopify’s stock file is its default, and none is a fault', () => {
  const file = parseRobots(readSite('../shopify-2026.txt'));
  const kinds = file.groups.flatMap(({ rules }) => rules.map(({ line }) => authorshipOf(file).authorOf(line).kind));
  expect(kinds).toEqual(Array(85).fill('stock'));
  expect(lintRobots(file, 'https://shop.example')).toEqual([]);
});
