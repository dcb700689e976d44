import { describe, expect, test } from 'vitest';
import { botNamed, unknownTokens } from '../../src/core/bots/lookup';
import { searchBots } from '../../src/core/bots/search-bots';
import { aiStance } from '../../src/core/explain/ai-stance';
import { crawlDelay, describeDelay } from '../../src/core/explain/crawl-delay';
import { statedPreferences } from '../../src/core/explain/preferences';
import { sitemapLink } from '../../src/core/explain/sitemap-links';
import { allBotsReport } from '../../src/core/page/all-bots';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobotsText } from '../../src/core/robots/parse';
import { LONG_PATH, slowFiles } from '../harness/inputs';
import { found, indexedMatcher, ORIGIN } from './support';

const isAllowed = (robots, bot, path = '/a') =>
  createMatcher(parseRobotsText(robots), botNamed(bot))(ORIGIN + path).allowed;

describe('limits', () => {
  test('only the first 512,000 bytes count, even in the middle of a rule', () => {
    const head = `User-agent: *\n#${'x'.repeat(512_000 - 28)}\nDisallow: /a`;
    expect(head).toHaveLength(512_000);
    expect(parseRobotsText(head).truncated).toBe(false);
    expect(parseRobotsText(`${head}bc\nDisallow: /z`).truncated).toBe(true);
    expect(['/ax', '/z'].map((path) => isAllowed(`${head}bc\nDisallow: /z`, 'Googlebot', path))).toEqual([false, true]);
  });

  test('a line is cut at 16,663 bytes', () => {
    const kept = `/${'a'.repeat(16_663 - 'Disallow: /'.length)}`;
    expect(
      [kept, kept.slice(0, -1)].map((path) => isAllowed(`User-agent: *\nDisallow: ${kept}b`, 'Googlebot', path)),
    ).toEqual([false, true]);
  });

  test.each([
    ['wildcards', true],
    ['short wildcards', true],
    ['agents', false],
    ['one line', true],
  ])('a file of %s built to be slow still gets its verdict', (name, allowed) => {
    expect(indexedMatcher(parseRobotsText(slowFiles()[name]), botNamed('Googlebot'))(LONG_PATH).allowed).toBe(allowed);
  });
});

test.each([
  ['Applebot', 'User-agent: Googlebot\nDisallow: /', false],
  ['Storebot-Google', 'User-agent: Googlebot\nDisallow: /', true],
  ['Google-Extended', 'User-agent: Googlebot\nDisallow: /', true],
  ['Bingbot', 'User-agent: msnbot\nDisallow: /', false],
  ['YandexImages', 'User-agent: Yandex\nDisallow: /', false],
  ['YandexBot', 'User-agent: *\nCrawl-delay: 1\nUser-agent: x\nDisallow: /', true],
  ['YandexBot', 'User-agent: *\nSitemap: /s\nUser-agent: x\nDisallow: /', false],
  ['Bingbot', 'User-agent: *\nSitemap: /s\nUser-agent: x\nDisallow: /', true],
  ['Bravebot', 'User-agent: Bravebot\nDisallow: /', true],
  ['Bravebot', 'User-agent: Googlebot\nDisallow: /', false],
  ['APIs-Google', 'User-agent: *\nDisallow: /', true],
  ['APIs-Google', 'User-agent: APIs-Google\nDisallow: /', true],
  ['Google-GeminiNotebook', 'User-agent: *\nDisallow: /', true],
  ['YandexNews', 'User-agent: Yandex\nDisallow: /\nUser-agent: *\nAllow: /', false],
  ['__usage_ai-training', 'User-agent: *\nDisallow: /', true],
  ['Slackbot-LinkExpanding', 'User-agent: *\nDisallow: /', true],
  ['*', 'User-agent: Googlebot\nDisallow: /', true],
  ['MyBot', 'User-agent: mybot/1.0\nDisallow: /', false],
])('%s reading %j is allowed: %s', (bot, robots, allowed) => {
  expect(isAllowed(robots, bot)).toBe(allowed);
});

test.each([
  ['ClaudeBot', 'User-agent: *\nCrawl-delay: 0.5', /at most 172,800 pages a day/],
  ['Googlebot', 'User-agent: *\nCrawl-delay: 5', /Googlebot ignores/],
  ['GPTBot', 'User-agent: *\nCrawl-delay: 5', /not known whether/],
  ['SemrushBot', 'User-agent: *\nCrawl-delay: 60', /reportedly fetches at most 1,440 pages.* 8,640 pages/],
  ['Bingbot', 'User-agent: *\nCrawl-delay: 10\nAllow: /\nUser-agent: bingbot\nAllow: /', /8,640/],
  ['CCBot', 'User-agent: x\nCrawl-delay: 9\nUser-agent: CCBot\nCrawl-delay: 2', /^2 s \(line 4\)/],
])('the delay for %s in %j', (name, robots, told) => {
  expect(describeDelay(crawlDelay(parseRobotsText(robots), botNamed(name)), botNamed(name))).toMatch(told);
});

test.each([
  ['https://user:pw@cdn.example/s.xml', 'https://cdn.example/s.xml', undefined],
  ['s.xml', 'https://example.com/s.xml', 'relative'],
  ['www.example.com/s.xml', 'https://www.example.com/s.xml', 'relative'],
  ['javascript:alert(1)', undefined, undefined],
])('the sitemap %s', (value, url, flaw) => {
  const link = sitemapLink(parseRobotsText(`Sitemap: ${value}`).sitemaps[0], ORIGIN);
  expect(link).toMatchObject({ url, flaw });
  expect(link.text).not.toContain('pw');
});

test('all bots lists the exceptions first, and tokens that only the file knows', () => {
  const robots =
    'User-agent: ClaudeBot\nUser-agent: NoisyBot/2.0\nUser-agent: noisybot\nUser-agent: Yandex\nDisallow: /';
  const { groups } = allBotsReport({ outcome: found(robots) }, '/a', []);
  const training = groups.find(({ kind }) => kind === 'ai-training');
  expect([training.counts[0], training.rows[0].name]).toEqual([['blocked', 1], 'ClaudeBot']);
  expect(unknownTokens(parseRobotsText(robots))).toEqual(['NoisyBot']);
  expect(groups.at(-1).rows.map(({ name, state }) => [name, state])).toEqual([['NoisyBot', 'blocked']]);
});

test('all bots counts the bots that Draft’s AI tool does, and takes no misspelt token for a bot', () => {
  const robots =
    'User-agent: GPTBot\nUser-agent: Google-Extended\nUser-agent: YandexAdditional\nUser-agent: OpenAI\nDisallow: /';
  const { groups } = allBotsReport({ outcome: found(robots) }, '/a', []);
  for (const { purpose, blocked, allowed } of aiStance(parseRobotsText(robots))) {
    const { counts } = groups.find(({ kind }) => kind === purpose);
    expect({ blocked: 0, ...Object.fromEntries(counts) }).toEqual({ blocked: blocked.length, allowed: allowed.length });
  }
  expect(groups.map(({ kind }) => kind)).not.toContain('unlisted');
});

test('a bot that ignores robots.txt is said to, whatever group names it', () => {
  const { groups } = allBotsReport({ outcome: found('User-agent: APIs-Google\nDisallow: /') }, '/a', []);
  expect(groups.flatMap(({ rows }) => rows).find(({ name }) => name === 'APIs-Google')).toMatchObject({
    state: 'allowed',
    decidedBy: 'APIs-Google generally ignores robots.txt, as Google says.',
  });
});

test('the picker finds bots by operator and purpose, and offers a new token last', () => {
  const names = (search) => searchBots(search, []).flatMap(({ bots }) => bots.map(({ name }) => name));
  expect(names('openai training')).toEqual(['GPTBot', 'openai training']);
  expect(names('gptbot')).toEqual(['GPTBot']);
  expect(names('Mozilla/5.0 (x)')).toEqual([]);
});

test('all bots says so when they agree', () => {
  const { groups: closed, agreed } = allBotsReport({ outcome: found('User-agent: *\nDisallow: /') }, '/a', []);
  const training = closed.find(({ kind }) => kind === 'ai-training');
  expect(training.counts.map(([state]) => state)).toEqual(['blocked']);
  expect(training.exceptions).toBe(0);
  const listing = closed.filter(({ rows }) => rows.some(({ name }) => name === 'CCBot'));
  expect(listing.map(({ kind }) => kind)).toEqual(['ai-training', 'archive']);
  expect(agreed.outOfReach).toContain('AdsBot-Google');
  expect(allBotsReport({ outcome: found('') }, '/a', []).agreed).toEqual({ state: 'allowed', outOfReach: [] });
  expect(allBotsReport({ outcome: found('User-agent: GPTBot\nDisallow: /') }, '/a', []).agreed).toBeUndefined();
});

test('Content-Usage ends a run of agents, and License is global only above every group', () => {
  const robots =
    'License: x\nUser-agent: a\nContent-Usage: x\nUser-agent: b\nContent-Usage: y\nAllow: /\nUser-agent: c\nLicense: y';
  const scopes = statedPreferences(parseRobotsText(robots)).map(({ agents }) => agents.map(({ value }) => value));
  expect(scopes).toEqual([[], ['a'], ['b'], ['c']]);
});

test.each([
  ['User agent: *', 'user-agent', '*'],
  ['User agent', 'other', 'agent'],
  ['Disallow /a', 'disallow', '/a'],
  ['allow:', 'allow', ''],
])('the key of %j ends at its colon, or else at its first blank', (line, field, value) => {
  expect(parseRobotsText(line).records).toMatchObject([{ field, value }]);
});
