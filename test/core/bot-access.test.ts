import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { accessOf, botAccess } from '../../src/core/compare/bot-access';
import { cloudflare } from './cloudflare';
import { found } from './support';

const FOR_ALL = 'User-agent: *\nDisallow: /admin/\nAllow: /admin/ajax\n';

test.each([
  ['', 'open'],
  [FOR_ALL, 'open'],
  [`${FOR_ALL}User-agent: GPTBot\nAllow: /`, 'open'],
  [`${FOR_ALL}User-agent: GPTBot\nDisallow: /admin/\nAllow: /admin/ajax`, 'open'],
  [`${FOR_ALL}User-agent: GPTBot\nDisallow: /admin/`, 'partly-open'],
  [`${FOR_ALL}User-agent: GPTBot\nDisallow: /articles/`, 'partly-open'],
  ['User-agent: *\nDisallow: /\nAllow: /blog/', 'partly-open'],
  [`${FOR_ALL}User-agent: GPTBot\nDisallow: /`, 'closed'],
  ['User-agent: *\nDisallow: /', 'closed'],
  ['User-agent: *\nDisallow: /cart*\n\nUser-agent: Googlebot\nDisallow: /cart', 'open'],
  ['User-agent: *\nDisallow: /cart/a\n\nUser-agent: Googlebot\nDisallow: /cart', 'open'],
  [`${cloudflare('GPTBot')}User-agent: GPTBot\nAllow: /`, 'open'],
  ['User-agent: GPTBot\nDisallow: /a\n\nUser-agent: Googlebot\nDisallow: /a\nAllow: /*', 'partly-open'],
  ['User-agent: GPTBot\nDisallow: /\nAllow: /a\nDisallow: /a*', 'closed'],
  ['<!doctype html><html>', 'open'],
])('under %j GPTBot finds the site %s', (file, access) => {
  expect(accessOf({ outcome: found(file) }, botNamed('GPTBot'))).toBe(access);
});

test.each([
  ['User-agent: Googlebot\nDisallow: /sport/', 'partly-open'],
  ['User-agent: Googlebot\nDisallow: /admin/b', 'open'],
  ['User-agent: Bingbot\nCrawl-delay: 5', 'open'],
])('beside %j Googlebot finds the site %s', (group, access) => {
  expect(accessOf({ outcome: found(FOR_ALL + group) }, botNamed('Googlebot'))).toBe(access);
});

test.each([
  [{ kind: 'missing', status: 404 }, 'open'],
  [{ kind: 'missing', status: 403 }, 'not-seen'],
  [{ kind: 'server-error', status: 503 }, 'not-seen'],
  [{ kind: 'unreachable', failure: 'dns' }, 'not-seen'],
])('%j is %s for every AI bot', (outcome, access) => {
  expect(new Set(botAccess({ outcome }).map((each) => each.access))).toEqual(new Set([access]));
});

test.each(['Dissallow: /tmp/', 'Crawl-delay: 5\nUser-agent: CCBot\nDisallow: /a'])(
  'a bot is not partly blocked for its own way to read %j in the * group',
  (lines) => {
    const fetch = { outcome: found(`User-agent: *\n${lines}`) };
    for (const name of ['Googlebot', 'Google-Extended', 'Bingbot', 'GPTBot'])
      expect(accessOf(fetch, botNamed(name)), name).toBe('open');
  },
);
