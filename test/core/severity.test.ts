import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { ISSUE_IDS } from '../../src/core/issues/catalogue';
import { isWorse, severityOf } from '../../src/core/issues/severity';
import { isUtilityPage } from '../../src/core/issues/utility-pages';
import { ORIGIN, runs } from './support';

test.each([
  ['noindex', { hasHomePage: true }, 'critical'],
  ['noindex', { hasKeyUrl: true }, 'critical'],
  ['noindex', { clicks: 500, clickShare: 0.5 }, 'critical'],
  ['noindex', { sitemapUrls: 5, sitemapShare: 0.5 }, 'critical'],
  ['noindex', { clicks: 50, clickShare: 0.05 }, 'high'],
  ['noindex', { clicks: 50, clickShare: 0.02 }, 'medium'],
  ['noindex', { clicks: 100, clickShare: 0.001 }, 'medium'],
  ['noindex', { sitemapUrls: 100, sitemapShare: 0.001 }, 'medium'],
  ['noindex', { clicks: 99, clickShare: 0.019 }, 'low'],
  ['noindex', { clicks: 2, clickShare: 0.6 }, 'low'],
  ['noindex', {}, 'note'],
  ['noindex', { clicks: 500, clickShare: 0.5, areUtilityPages: true }, 'low'],
  ['not-found', { isLinked: true }, 'low'],
  ['server-error', {}, 'low'],
  ['redirect', { clicks: 500, clickShare: 0.5 }, 'note'],
  ['redirect', { sitemapUrls: 500, sitemapShare: 0.5 }, 'low'],
  ['nofollow', {}, 'low'],
  ['nofollow', { hasHomePage: true }, 'high'],
  ['blocked', { sitemapUrls: 3, sitemapShare: 0.03, isStockRule: true }, 'note'],
  ['blocked', { hasHomePage: true }, 'low', 'GPTBot'],
  ['blocked', { hasHomePage: true }, 'medium', 'OAI-SearchBot'],
  ['blocked', { hasKeyUrl: true, isWantedBot: true }, 'critical', 'GPTBot'],
])('%s with %j is %s', (id, stakes, severity, bot = 'Googlebot') => {
  expect(severityOf({ id }, stakes, botNamed(bot))).toBe(severity);
});

test('a refusal that only a user-agent test shows is one step lower', () => {
  const bot = botNamed('OAI-SearchBot');
  const severities = [false, true].map((isFromTest) => severityOf({ id: 'bot-refused', isFromTest }, {}, bot));
  expect(severities).toEqual(['medium', 'low']);
});

test('more at stake never lowers a severity', () => {
  const share = fc.integer({ min: 0, max: 500 }).map((each) => each / 1000);
  const stakes = fc.record({
    hasHomePage: fc.boolean(),
    hasKeyUrl: fc.boolean(),
    clicks: fc.nat(200),
    clickShare: share,
    sitemapUrls: fc.nat(200),
    sitemapShare: share,
  });
  const bot = botNamed('Googlebot');
  fc.assert(
    fc.property(fc.constantFrom(...ISSUE_IDS), stakes, stakes, (id, less, added) => {
      const more = Object.fromEntries(Object.entries(less).map(([name, value]) => [name, value + added[name]]));
      expect(isWorse(severityOf({ id }, less, bot), severityOf({ id }, more, bot))).toBe(false);
    }),
    runs(300),
  );
});

test.each([
  ['/cart', true],
  ['/de/warenkorb/', true],
  ['/my-account/orders', true],
  ['/login?next=/', true],
  ['/?s=hats', true],
  ['/guides/search/', false],
  ['/cartridges', false],
  ['/accounting', false],
])('%s is a cart, login, account or site search: %s', (path, expected) => {
  expect(isUtilityPage(ORIGIN + path)).toBe(expected);
});
