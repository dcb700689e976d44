import { expect, test } from 'vitest';
import { GOOGLEBOT } from '../../src/core/bots/lookup';
import { applyFix } from '../../src/core/draft/issue-fix';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { withPauses } from '../../src/core/task';
import { ORIGIN, unhurried } from './support';

const fixed = async (text, fix) =>
  parseRobots(await withPauses(applyFix(parseRobotsText(text), ORIGIN, fix), unhurried));

test.each([
  ['/admin', ['/admin/login'], ['/admin/', '/admin/users']],
  ['/admin', ['/admin/a', '/admin/b', '/admin/c', '/admin/d'], ['/admin/users']],
  ['/admin', ['/admin/'], ['/admin/users']],
  ['/admin/', ['/admin/help/'], ['/admin/users', '/admin/help/private']],
  ['/*?', ['/shoes?colour=red'], ['/hats?colour=red', '/shoes?sort=price']],
  ['/*.pdf$', ['/files/a.pdf', '/files/b.pdf'], ['/files/invoice.pdf', '/c.pdf']],
])('under Disallow: %s, allowing %j leaves %j blocked', async (pattern, allowed, blocked) => {
  const urls = allowed.map((path) => ORIGIN + path);
  const file = await fixed(`User-agent: *\nDisallow: ${pattern}\n`, { kind: 'allow', bot: 'Googlebot', urls });
  const match = createMatcher(file, GOOGLEBOT);
  expect([...allowed, ...blocked].filter((path) => match(ORIGIN + path).allowed)).toEqual(allowed);
});

test.each(['/themes/', '/*?', '/*.css'])(
  'under Disallow: %s, a style stays allowed in its next version',
  async (pattern) => {
    const urls = [`${ORIGIN}/themes/a.css?ver=6.7`];
    const file = await fixed(`User-agent: *\nDisallow: ${pattern}\n`, { kind: 'allow', bot: 'Googlebot', urls });
    const match = createMatcher(file, GOOGLEBOT);
    expect(['/themes/a.css?ver=6.8', '/themes/b.css?ver=6.7'].map((path) => match(path).allowed)).toEqual([
      true,
      false,
    ]);
  },
);

test('a rule for a URL with a real star says that it covers others', async () => {
  const urls = [`${ORIGIN}/shop/a*b`, `${ORIGIN}/shop/c`];
  const file = await fixed('User-agent: *\nDisallow: /shop/\n', { kind: 'allow', bot: 'Googlebot', urls });
  expect(new TextDecoder().decode(file.bytes).split('\n').slice(2, 4)).toEqual([
    'Allow: /shop/a*b$ # Covers other URLs too: * stands for any text',
    'Allow: /shop/c$',
  ]);
});
