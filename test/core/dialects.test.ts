import { expect, test } from 'vitest';
import { botNamed, KNOWN_TOKENS } from '../../src/core/bots/lookup';
import { judgeFor } from '../../src/core/crawl/judge';
import { decidedBy } from '../../src/core/crawl/verdict-wording';
import { parseRobotsText } from '../../src/core/robots/parse';
import { namesToken } from '../../src/core/robots/select-groups';
import { found, ORIGIN } from './support';

const crawl = (outcome, bot, path = '/a') => judgeFor(outcome, botNamed(bot))(ORIGIN + path);
const brief = ({ state, uncertainty }) => (uncertainty ? `${state}? ${uncertainty.line}` : state);
const BOTS = ['Googlebot', 'GPTBot', 'YandexBot'];

// A verdict in doubt has a question mark, and the line that is read differently.
test.each([
  ['User-agent: *\nDisalow: /a', '/a', ['blocked', 'allowed? 2', 'allowed']],
  ['User-agent: *\nDisallow /a', '/a', ['blocked', 'allowed? 2', 'allowed']],
  ['User-agent: *\nDisallow-extra: /a', '/a', ['blocked', 'allowed? 2', 'allowed']],
  ['User-agent: *\nDisalow: /b', '/a', ['allowed', 'allowed', 'allowed']],
  ['User agent: *\nDisallow: /a', '/a', ['blocked', 'allowed? 1', 'allowed']],
  ['User-agent: *\nAllow: /b\nUser agent: x\nDisallow: /a', '/a', ['allowed', 'blocked? 3', 'blocked']],
  ['User-agent: * and more\nDisallow: /a', '/a', ['blocked', 'allowed? 1', 'allowed']],
  ['User-agent: GPTBot extra\nUser-agent: Yandex extra\nDisallow: /', '/a', ['allowed', 'blocked? 1', 'allowed']],
  ['User-agent: *\nDisallow: /\nAllow: /index.html', '/', ['allowed', 'blocked? 3', 'blocked']],
  ['User-agent: *\nDisallow: /\nAllow /index.html', '/', ['allowed', 'blocked? 3', 'blocked']],
  ['User-agent: *\nDisallow:\nDisallow: /', '/a', ['blocked', 'blocked', 'allowed']],
  ['User-agent: *\nDisallow:\nDisallow: /a', '/a', ['blocked', 'blocked', 'blocked']],
  ['User-agent: *\nDisallow: /a*\nAllow: /a', '/a', ['blocked', 'blocked', 'allowed']],
  ['User-agent: *\nDisallow: *', '/a', ['blocked', 'blocked', 'blocked']],
  ['User-agent: *\nDisallow: /%7Ea', '/~a', ['allowed', 'blocked? 2', 'blocked? 2']],
  ['User-agent: *\nDisallow: /~a', '/%7ea', ['allowed', 'blocked? 2', 'blocked? 2']],
  ['User-agent: *\nDisallow: /a%2A', '/a*', ['allowed', 'blocked? 2', 'blocked? 2']],
  ['User-agent: *\nDisallow: /a%2A', '/ab', ['allowed', 'allowed', 'allowed']],
  ['User-agent: *\nDisallow: /a%2Fb', '/a/b', ['allowed', 'allowed', 'allowed']],
  ['User-agent: *\nCrawl-delay: 1\nUser-agent: x\nDisallow: /', '/a', ['blocked', 'blocked? 2', 'allowed']],
  ['User-agent: *\nDisallow: /*|', '/a|b', ['allowed? 2', 'allowed? 2', 'allowed? 2']],
  ['User-agent: *\nDisallow: /*|', '/a%7Cb', ['allowed? 2', 'allowed? 2', 'allowed? 2']],
  ['User-agent: *\nDisallow: /*|', '/?a|b', ['blocked', 'blocked', 'blocked']],
  ['User-agent: *\nDisallow: /*|', '/?a%7Cb', ['allowed', 'allowed', 'allowed']],
  ['User-agent: *\nDisallow: /go?to=https://', '/go?to=https%3a%2F%2Fa', ['allowed', 'allowed? 2', 'allowed? 2']],
  ['User-agent: *\nDisallow: /go?to=https://', '/go?to=https://a', ['blocked', 'blocked', 'blocked']],
  ['User-agent: *\nDisallow: /*to=%2Fadmin', '/go?to=/admin', ['allowed', 'allowed? 2', 'allowed? 2']],
  ['User-agent: *\nDisallow: /go\nAllow: /go?to=/', '/go?to=%2F', ['blocked', 'blocked? 3', 'blocked? 3']],
  ['User-agent: *\nDisallow: /*/admin/', '/go?to=%2Fadmin%2F', ['allowed', 'allowed', 'allowed']],
])('%j at %s', (robots, path, expected) => {
  expect(BOTS.map((bot) => brief(crawl(found(robots), bot, path)))).toEqual(expected);
});

test('an unnamed Amzn-SearchBot may follow another search bot', () => {
  const outcome = found('User-agent: *\nAllow: /\nUser-agent: Googlebot\nDisallow: /a');
  const bot = botNamed('Amzn-SearchBot');
  expect(decidedBy(crawl(outcome, bot.name), outcome, bot)).toMatch(
    /May be blocked instead: .* group on line 3\. Amazon does not say/,
  );
  expect(brief(crawl(outcome, bot.name, '/b'))).toBe('allowed');
});

test.each([
  [400_000, ['blocked', 'blocked', 'blocked']],
  [505_000, ['blocked', 'blocked', 'blocked? 0']],
  [520_000, ['blocked', 'blocked? 0', 'allowed']],
])('a file of %i bytes', (size, expected) => {
  const outcome = found('User-agent: *\nDisallow: /a\n#'.padEnd(size, 'x'));
  expect(BOTS.map((bot) => brief(crawl(outcome, bot)))).toEqual(expected);
});

const failing = (status) => ({ kind: 'server-error', status });

test.each([
  ['Googlebot', failing(503), 'server-error', /Google treats the whole site as blocked/],
  ['Googlebot', failing(429), 'server-error', /Google treats/],
  ['GPTBot', failing(503), 'server-error', /by the standard GPTBot treats/],
  ['GPTBot', failing(429), 'allowed? 0', /no file.*May be blocked instead/],
  ['YandexBot', failing(503), 'allowed', /Yandex takes it as no file/],
  ['YandexBot', { ...found('User-agent: *\nDisallow: /'), status: 203 }, 'allowed', /returns 203/],
  ['Amazonbot', failing(503), 'unknown', /last copy for up to 30 days/],
  ['CCBot', failing(429), 'server-error', /Common Crawl treats/],
  ['MJ12bot', failing(500), 'allowed', /Majestic takes it as no file/],
  ['Googlebot', { kind: 'missing', status: 404 }, 'allowed', /everything may be crawled/],
])('%s on answer %#', (bot, outcome, state, told) => {
  expect(brief(crawl(outcome, bot))).toBe(state);
  expect(decidedBy(crawl(outcome, bot), outcome, botNamed(bot))).toMatch(told);
});

test('no two tokens of the table could be named by one agent line', () => {
  for (const token of KNOWN_TOKENS) {
    const [agent] = parseRobotsText(`User-agent: ${token}`).records;
    expect(KNOWN_TOKENS.filter((each) => namesToken(agent, each))).toEqual([token]);
  }
});
