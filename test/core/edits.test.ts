import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { applyEdits } from '../../src/core/draft/apply-edits';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { matchedPath } from '../../src/core/robots/path';
import { anyBot, anyPath, wellFormedFile } from './arbitraries';
import { flipEdit } from './at-once';
import { ORIGIN, runs } from './support';

const decode = (bytes) => Buffer.from(bytes).toString('latin1');
const latin1 = (text) => parseRobots(new Uint8Array(Buffer.from(text, 'latin1')));

test.each([
  ['a\r\nb\r\n', { place: 'after', line: 1, text: 'x\ny' }, 'a\r\nx\r\ny\r\nb\r\n'],
  ['a\rb', { place: 'after', line: 2, text: 'x' }, 'a\rb\rx'],
  ['\xef\xbb\xbfa\n', { place: 'after', line: 0, text: 'x' }, '\xef\xbb\xbfx\na\n'],
  ['', { place: 'after', line: 0, text: 'x' }, 'x\n'],
  ['\xe9\r\nb\r\nc', { place: 'replacing', line: 2, text: '' }, '\xe9\r\nc'],
  ['a # caf\xe9\r\nb', { place: 'replacing', line: 1, text: 'x # caf\ufffd\ny' }, 'x # caf\xe9\r\ny\r\nb'],
])('an edit to %j keeps every other byte', (before, edit, after) => {
  expect(decode(applyEdits(latin1(before), [edit]))).toBe(after);
});

const flip = (robots, path, bot = 'Googlebot') => flipEdit(parseRobotsText(robots), botNamed(bot), ORIGIN + path);

test.each([
  ['Disallow: /a/', '/a/b', 'Disallow: /a/\nAllow: /a/b$'],
  ['Disallow: /x', '/a', 'Disallow: /a$\nDisallow: /x'],
  ['Allow: /a$ # why', '/a', 'Disallow: /a$ # why'],
  ['Allow: /*', '/', 'Allow: /\nDisallow: /$'],
  ['Disallow: /*checkout*', '/checkout', 'Disallow: /*checkout\nAllow: /checkout$'],
  ['Disallow: /', '/index.html', 'Disallow: /\nAllow: /index.html$\nDisallow: */$'],
])('%j flips %s alone', (rules, path, edited) => {
  const result = flip(`User-agent: *\n${rules}\n`, path);
  expect([decode(result.edited), result.alsoFlips]).toEqual([`User-agent: *\n${edited}\n`, []]);
});

test('where no rule can name the URL alone, the rest is told', () => {
  const { alsoFlips } = flip('User-agent: *\nDisallow: /search', '/search?q=*');
  expect(alsoFlips).toMatchObject([
    { allowed: true, path: '/search?q=1', bots: expect.arrayContaining(['Googlebot']) },
  ]);
});

test('an edit for Bingbot does not part a group that Google reads as one', () => {
  const { edited, alsoFlips, otherBots } = flip(
    'User-agent: *\nCrawl-delay: 4\n\nUser-agent: x\nDisallow: /\n',
    '/a',
    'Bingbot',
  );
  expect(decode(edited)).toContain('\n\nUser-agent: Bingbot\nCrawl-delay: 4\nDisallow: /a$');
  expect([alsoFlips, otherBots]).toEqual([[], []]);
});

test('the bots that follow the edited group are named', () => {
  expect(flip('User-agent: Googlebot\nDisallow: /a', '/a').otherBots).toContain('Applebot');
});

test('no edit is offered for a web page, or for robots.txt itself', () => {
  expect([flip('<!doctype html><html></html>', '/a'), flip('User-agent: *\nAllow: /', '/robots.txt')]).toEqual([
    undefined,
    undefined,
  ]);
});

test('an edit flips its URL, and others only where it says so', () => {
  const bots = ['Googlebot', 'Googlebot-Image', 'Bingbot', 'YandexBot', 'GPTBot', 'Other'].map(botNamed);
  const kinds = new Set();
  fc.assert(
    fc.property(wellFormedFile, anyBot, anyPath, fc.array(anyPath, { minLength: 10 }), (bytes, bot, path, others) => {
      const file = parseRobots(bytes);
      const result = flipEdit(file, bot, path);
      kinds.add(result?.alsoFlips.length === 0);
      if (!result) return;
      const edited = parseRobots(result.edited);
      const flips = (reader, each) =>
        createMatcher(file, reader)(each).allowed !== createMatcher(edited, reader)(each).allowed;
      expect(flips(bot, path)).toBe(true);
      for (const also of result.alsoFlips)
        if (also.bots.length > 0) expect(flips(botNamed(also.exampleBot), also.path)).toBe(true);
      if (result.alsoFlips.length > 0) return;
      const near = [...others, '/', `${path}x`, `/x${path}`].filter((each) => matchedPath(each) !== matchedPath(path));
      expect(near.filter((each) => bots.some((reader) => flips(reader, each)))).toEqual([]);
    }),
    runs(300),
  );
  expect(kinds.size).toBe(2);
});
