import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correctionOf, summariseEdits } from '../../src/core/draft/correction';
import { unfold } from '../../src/core/lint';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { anyFile } from './arbitraries';
import { lintRobots } from './at-once';
import { ORIGIN, runs, scaled } from './support';

const lint = (robots) => lintRobots(parseRobotsText(robots), ORIGIN);
const inGroup = (lines) => `User-agent: *\n${lines}\nSitemap: ${ORIGIN}/sitemap.xml`;
const brief = (robots) => unfold(lint(robots)).map(({ level, id, line, fix }) => [`${level} ${id} ${line}`, fix]);

test.each([
  ['Disallow: /a\u200b', 'warning odd-character 2', 'Disallow: /a'],
  ['Disаllow: /a', 'warning odd-character 2', 'Disallow: /a'],
  ['Disallow：/a', 'warning odd-character 2', 'Disallow: /a'],
  ['\ufeffDisallow: /a', 'warning odd-character 2', 'Disallow: /a'],
  ['Disallow; /a /b', 'warning no-colon 2', 'Disallow: /a\nDisallow: /b'],
  ['Sitemap https://example.com/a.xml', 'warning no-colon 2', 'Sitemap: https://example.com/a.xml'],
  ['Disalow: /a # why', 'warning spelling 2', 'Disallow: /a # why'],
  ['Disallow: /a Disallow: /b', 'warning run-on 2', 'Disallow: /a\nDisallow: /b'],
  ['Disallow: /my files/', 'warning space 2', 'Disallow: /my%20files/'],
  ['Disallow: /*.pdf$*', 'warning inner-anchor 2', 'Disallow: /*.pdf$'],
  ['Disallow: /a$b', 'warning inner-anchor 2', undefined],
  ['Disallow: ?page=', 'warning no-leading-slash 2', 'Disallow: /*?page='],
  ['Disallow: https://example.com/*', 'warning full-address 2', undefined],
  ['Disallow: https://staging.example.com/a', 'warning full-address 2', undefined],
  ['Disallow: /a#top', 'warning cut-by-hash 2', undefined],
  ['Disallow: /a\nDisallow: /a', 'note duplicate 3', ''],
  ['Allow: /a*\nDisallow: /a', 'warning never-decides 3', undefined],
  ['Disallow: /a\nUser-agent: *\nDisallow: /a', 'note duplicate 4', undefined],
  ['Host: example.com', 'warning host 2', ''],
  ['Visit-time: 0100-0500', 'note unknown-field 2', undefined],
  ['Crawl-delay: 2s', 'warning bad-delay 2', 'Crawl-delay: 2'],
  ['Crawl-delay: 600', 'warning costly-delay 2', undefined],
  ['Disallow: /*.css$', 'warning blocked-assets 2', undefined],
  ['Disallow: /_next/', 'warning blocked-assets 2', undefined],
  [
    'Disallow: /a\nUser-agent: Googlebot, Bingbot\nDisallow: /a',
    'warning several-agents 3',
    'User-agent: Googlebot\nUser-agent: Bingbot',
  ],
  ['Disallow: /a\nUser-agent: Googlebot\nDisallow: /b', 'warning drops-general-rules 3', undefined],
  ['Disallow:\nUser-agent: Googlebot\nDisallow: /', 'error site-closed-by-name 4', undefined],
  [
    'Allow: /\nUser-agent: anthropic-ai, GPTBot, ClaudeBot\nDisallow: /',
    'warning several-agents 3',
    'User-agent: anthropic-ai\nUser-agent: GPTBot\nUser-agent: ClaudeBot',
  ],
  [
    'Allow: /\nUser-agent: GPTBot,NoisyBot\nDisallow: /',
    'warning several-agents 3',
    'User-agent: GPTBot\nUser-agent: NoisyBot',
  ],
  [
    'Allow: /\nUser-agent: GPTBot and Google Extended\nDisallow: /',
    'warning several-agents 3',
    'User-agent: GPTBot\nUser-agent: Google-Extended',
  ],
  [
    'Allow: /\nUser-agent: *, Googlebot\nDisallow: /a',
    'warning several-agents 3',
    'User-agent: *\nUser-agent: Googlebot',
  ],
  ['Allow: /\nUser-agent: Google Extended\nDisallow: /', 'warning no-such-bot 3', 'User-agent: Google-Extended'],
  ['Allow: /\nUser-agent: Claude SearchBot\nDisallow: /', 'warning no-such-bot 3', 'User-agent: Claude-SearchBot'],
  ['Allow: /\nUser-agent: GPTBot/1.2\nDisallow: /', 'note agent-text 3', 'User-agent: GPTBot'],
  ['Allow: /\nUser-agent: Yandex extra\nDisallow: /', 'note agent-text 3', undefined],
  ['DisallowAITraining: /a', 'warning longer-field 2', undefined],
  ['Disalow: admin, private', 'warning spelling 2', 'Disallow: /admin\nDisallow: /private'],
  ['Disallow: “/private/”', 'warning quoted-path 2', 'Disallow: /private/'],
  ['Disallow: "/a/", "/b/"', 'warning several-paths 2', 'Disallow: /a/\nDisallow: /b/'],
  ['Disallow: ^/admin/', 'warning no-leading-slash 2', 'Disallow: /admin/'],
  ['Disallow: ^/a/.*\\.php$', 'warning no-leading-slash 2', 'Disallow: /a/*.php$'],
  ['Disallow: ^/(a|b)/', 'warning no-leading-slash 2', undefined],
  ['Disallow: example.com/admin/', 'warning full-address 2', 'Disallow: /admin/'],
  ['Disallow: other.org/admin/', 'warning full-address 2', undefined],
  ['Disallow: index.php/admin', 'warning no-leading-slash 2', 'Disallow: /index.php/admin'],
  ['Disallow: /admin/ // keep out', 'warning remark 2', 'Disallow: /admin/ # keep out'],
  ['Disallow: /admin/ keep out', 'warning space 2', undefined],
  ['Disallow:: /admin/', 'warning no-leading-slash 2', 'Disallow: /admin/'],
  ['Disallow: /admin/,/private/', 'warning several-paths 2', 'Disallow: /admin/\nDisallow: /private/'],
  ['Disallow: admin, private', 'warning several-paths 2', 'Disallow: /admin\nDisallow: /private'],
  ['Disallow: nocache=', 'warning no-leading-slash 2', 'Disallow: /*?nocache=\nDisallow: /*&nocache='],
  ['Allow: /\nUser-agent: MJ12bot/v1.4.5\nDisallow: /', 'note agent-text 3', 'User-agent: MJ12bot'],
  ['Sitemap: http:///s.xml', 'warning garbled-sitemap 2', `Sitemap: ${ORIGIN}/s.xml`],
  ['Disallow: none', 'warning no-leading-slash 2', undefined],
  ['Disallow: / *', 'warning space 2', undefined],
  ['Disallow: "/"', 'warning quoted-path 2', undefined],
  ['Disallow: /аdmin', 'warning odd-character 2', undefined],
  [
    `Sitemap: ${ORIGIN}/a.xml, ${ORIGIN}/b.xml`,
    'warning several-sitemaps 2',
    `Sitemap: ${ORIGIN}/a.xml\nSitemap: ${ORIGIN}/b.xml`,
  ],
  ['Sitemap: https:/example.com/s.xml', 'warning garbled-sitemap 2', `Sitemap: ${ORIGIN}/s.xml`],
  ['Sitemap: http:/example.com/s.xml', 'warning garbled-sitemap 2', 'Sitemap: http://example.com/s.xml'],
  [`Sitemap: "${ORIGIN}/s.xml"`, 'warning garbled-sitemap 2', `Sitemap: ${ORIGIN}/s.xml`],
  ['Sitemap: http://localhost:3000/s.xml', 'warning local-sitemap 2', `Sitemap: ${ORIGIN}/s.xml`],
  ['User agent rules below', 'warning prose 2', '# User agent rules below'],
  ['Content-Signal: ai-trian=nope', 'warning bad-preference 2', undefined],
  ['Content-Signal: search=yes; train-ai=n', 'warning bad-preference 2', 'Content-Signal: search=yes, ai-train=no'],
  ['Content-Signal: search=yes, use=reference', 'note preference 2', undefined],
  ['Content-Usage: ai-train=no', 'warning bad-preference 2', 'Content-Usage: train-ai=n'],
  ['Content-Usage: train-ai=n;x=1, ai-use=y', 'note preference 2', undefined],
  ['Content-Usage: train-ai=n;search=y', 'warning bad-preference 2', 'Content-Usage: train-ai=n, search=y'],
  ['Content-Usage: /blog/ train-ai=y', 'note preference 2', undefined],
  ['License: MIT', 'warning bad-preference 2', undefined],
  [
    'Allow: /\nUser-agent: Claude-Web\nDisallow: /',
    'warning former-name 3',
    'User-agent: Claude-Web\nUser-agent: ClaudeBot',
  ],
  ['Disallow: /admin\nUser-agent: OAI-SearchBot\nAllow: /', 'warning opened-to-ai-bot 3', undefined],
  ['Disallow: /a/\nAllow: /a/index.html', 'warning index-opens-folder 3', undefined],
  ['Disallow: /*a*b\nAllow: /abc', 'note yandex-ranks 3', undefined],
  ['Disallow: /%7Ejo', 'note escapes 2', undefined],
  ['Disallow: /*.pdf|*.doc', 'warning regexp 2', 'Disallow: /*.pdf\nDisallow: /*.doc'],
  ['Disallow: /*.pdf|doc$', 'warning regexp 2', 'Disallow: /*.pdf$\nDisallow: /*.doc$'],
  ['Disallow: /*.{jpg,png}', 'warning regexp 2', 'Disallow: /*.jpg\nDisallow: /*.png'],
  ['Disallow: /(a|b)/(c|d)', 'warning regexp 2', undefined],
  ['Disallow: /blog/.*', 'warning regexp 2', 'Disallow: /blog/*'],
  ['Disallow: /admin|login', 'warning regexp 2', undefined],
  ['Disallow: /shop/(.*)/print', 'warning regexp 2', undefined],
  ['Disallow: /*.jpe?g$', 'warning regexp 2', undefined],
  ['Disallow: /*|', 'note pipe 2', 'Disallow: /*|\nDisallow: /*%7C'],
  ['Disallow: /wp-content/\nAllow: /wp-content/uploads/', 'warning blocked-assets 2', undefined],
  ['welcome to our site', 'warning unreadable 2', undefined],
])('%j', (lines, lintIssue, fix) => {
  expect(brief(inGroup(lines))).toEqual([[lintIssue, fix]]);
});

test.each([
  'Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php',
  'Disallow: /wiki/1914–1918\nDisallow: /wiki/（東京）\nDisallow: /l’eau',
  'Disallow: /maps/@1,2\nDisallow: /*;jsessionid\nDisallow: /a,b/',
  'Disallow: /wp-content/\nAllow: /wp-content/themes/\nAllow: /wp-content/plugins/\nAllow: /wp-content/uploads/',
  'Allow: /\nUser-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /',
  'Allow: /\nUser-agent: Offline Explorer\nUser-agent: SCFCrawler/Nutch-1.8\nUser-agent: Sogou web spider\nDisallow: /',
  'Disallow: /js/\nAllow: /js/*.js',
  'Disallow: /*.json$',
  'Disallow: /user/password',
  'Disallow: /каталог/\nDisallow: /می\u200cخواهم\nDisallow: /brand™',
  'Disallow: /a # A comment: Disallow: /b',
  'Disallow: /a\nDisallow: /a$\nDisallow: /a/b',
  'Disallow: /a\nUser-agent: Googlebot\nAllow: /a',
  'Disallow: /a\nUser-agent: GPTBot\nUser-agent: 360Spider\nDisallow: /',
  'Crawl-delay: 1\nUser-agent: *\nDisallow: /a',
  'Allow: /\nUser-agent: AhrefsBot\nCrawl-delay: 60',
])('no false alarm for %j', (lines) => {
  expect(brief(inGroup(lines))).toEqual([]);
});

test('a # that closes the site is an error', () => {
  expect(brief(inGroup('Disallow: /#!/app')).map(([lintIssue]) => lintIssue)).toContain('error cut-by-hash 2');
});

test('an allow-list is meant, so its closed site is only a note', () => {
  expect(brief(inGroup('Disallow: /\nUser-agent: Googlebot\nUser-agent: Bingbot\nAllow: /'))).toEqual([
    ['note site-closed 2', undefined],
  ]);
});

test('findings are ranked, and repeats folded', () => {
  const lintIssues = lint('User-agent: *\nDisallow: a\nDisallow: b\nDisallow: c\nUser-agent: x Disallow: /');
  expect(lintIssues.map(({ level, line, repeats }) => [level, line, repeats.map((each) => each.line)])).toEqual([
    ['error', 5, []],
    ['warning', 2, [3, 4]],
    ['note', 0, []],
  ]);
});

test.each([
  ['\ufeff', 'with'],
  ['', 'without'],
])('UTF-16 is one finding (%j: %s a byte order mark)', (mark) => {
  const lintIssues = lintRobots(
    parseRobots(Buffer.from(`${mark}User-agent: *\r\nDisallow: /a\r\n`, 'utf16le')),
    ORIGIN,
  );
  expect(lintIssues).toMatchObject([{ level: 'error', message: expect.stringContaining('UTF-16'), repeats: [] }]);
});

test('an oversized file names the line where reading stops', () => {
  const robots = `User-agent: *\n${`#${'x'.repeat(998)}\n`.repeat(600)}`;
  expect(lint(robots)).toMatchObject([{ id: 'too-large', level: 'error', line: 513 }]);
});

test('a line that the size limit cuts is not called misspelt, but may close the site', () => {
  const cutAfter = (stump) => `${'User-agent: *\n'.padEnd(511_999 - stump.length, '#####\n')}\n${stump}shop/`;
  expect(lint(cutAfter('Disall')).map(({ id }) => id)).toEqual(['too-large']);
  expect(lint(cutAfter('Disallow: /')).map(({ level }) => level)).toEqual(['error', 'error']);
});

test.each([
  ['text/html', 1],
  ['', 1],
  ['Text/Plain; charset=utf-8', 0],
])('content type %j gives %i findings', async (contentType, amount) => {
  expect(lintRobots(parseRobotsText(inGroup('Allow: /')), ORIGIN, contentType)).toHaveLength(amount);
});

test('a longer field that Google reads as Disallow is never corrected into a full block', () => {
  const issues = unfold(lint(inGroup('DisallowAITraining: /')));
  expect(issues.map(({ fix }) => fix).filter(Boolean)).toEqual([]);
  expect(issues.map(({ message }) => message).join()).toContain('Google reads it as Disallow');
});

test('parting two groups does not open the site to Yandex', () => {
  const robots = 'User-agent: Yandex\nDisallow: /\nUser-agent: Yandex\nCrawl-delay: 2\nUser-agent: x\nDisallow: /a';
  expect(unfold(lint(robots)).find(({ id }) => id === 'shared-group').fix).toBe('Crawl-delay: 2\nAllow:');
});

test('repeats are counted in full', () => {
  const lintIssues = lint(`${inGroup('Disallow: /a\n'.repeat(29_001))}\nUser-agent: Googlebot\nDisallow: /b`);
  expect(lintIssues.map(({ id, repeatLines }) => [id, repeatLines.length])).toEqual([
    ['drops-general-rules', 0],
    ['duplicate', 28_999],
  ]);
});

test('a line gets one correction, and a deletion changes no verdict', () => {
  let deletions = 0;
  fc.assert(
    fc.property(anyFile, (bytes) => {
      const file = parseRobots(bytes);
      const corrections = unfold(lintRobots(file, ORIGIN)).filter(({ fix }) => fix !== undefined);
      expect(new Set(corrections.map(({ line }) => line)).size).toBe(corrections.length);
      for (const issue of corrections.filter(({ fix }) => fix === '')) {
        deletions++;
        expect(atOnce(summariseEdits({ kind: 'found', status: 200, bytes }, [correctionOf(issue)])).causes).toEqual([]);
      }
    }),
    runs(800),
  );
  expect(deletions).toBeGreaterThan(scaled(20));
});

const corrections = (lines) => unfold(lint(inGroup(lines))).map(({ id, fix }) => [id, fix]);

test.each([
  ['Disallow: /wiki/Paris, Texas', 'several-paths', undefined],
  ['Disallow: /*.jpg, png, gif', 'several-paths', undefined],
  ['Disallow: /admin keep out', 'space', undefined],
  ['Disallow: C:\\www\\admin', 'no-leading-slash', undefined],
  ['Disallow: /example.com/admin/', 'host-in-path', 'Disallow: /admin/'],
  ['Disallow: /https://example.com/admin/', 'host-in-path', 'Disallow: /admin/'],
  ['Disallow: /admin/,', 'last-sign', 'Disallow: /admin/'],
  ['Disallow: /.*\\.pdf$', 'regexp', 'Disallow: /*.pdf$'],
  ['Disallow: /page/[0-9]+', 'regexp', undefined],
  ['DisallowAI: /x', 'longer-field', undefined],
  [`Disallow: /a${' '.repeat(16_000)}b`, 'unreadable', undefined],
  ['Sitemap: https://example.comsitemap.xml', 'garbled-sitemap', 'Sitemap: https://example.com/sitemap.xml'],
  ['Sitemap: undefined/a.xml', 'relative-sitemap', 'Sitemap: https://example.com/a.xml'],
  ['Sitemap: https://example.com/a.xml // main', 'garbled-sitemap', 'Sitemap: https://example.com/a.xml'],
  ['Content-Signal: ai-train=yes, ai-train=no', 'bad-preference', undefined],
  ['Allow: /\nUser-agent: facebookexternalhit/*\nDisallow: /', 'agent-text', 'User-agent: facebookexternalhit'],
  ['Allow: /\nUser-agent: all except Googlebot\nDisallow: /', 'no-such-bot', undefined],
  [
    'Allow: /\nUser-agent: Mozilla/5.0 (compatible; Googlebot/2.1) https://tool.example/bot\nDisallow: /',
    'no-such-bot',
    undefined,
  ],
  ['Allow: /\nUser-agent: NoisyBot (like TwitterBot)\nDisallow: /', 'no-such-bot', undefined],
  [
    'Allow: /\nUser-agent: GPTBot CCBot noisy-ai\nDisallow: /',
    'several-agents',
    'User-agent: GPTBot\nUser-agent: CCBot\nUser-agent: noisy-ai',
  ],
  ['Disallow: /cart\nUser-agent: Google\nAllow: /', 'no-such-bot', undefined],
  [
    'Allow: /\nUser-agent: GPTBot\nContent-Signal: ai-train=no\nUser-agent: CCBot\nDisallow: /',
    'shared-group',
    undefined,
  ],
  ['Disallow: /cart\nUser-agent: OAI-SearchBot\nAllow: /\nDisallow: /x', 'opened-to-ai-bot', undefined],
])('a correction is what was meant, or there is none: %#', (lines, id, fix) => {
  expect(corrections(lines)).toContainEqual([id, fix]);
});

test.each(['/wiki/Sitemap:Index', '/help/allow:all', '/shop/*,*color', '/maps/@1,/2', '/*,', '/*;', '/.*', '/*?f[0]='])(
  'the working rule %s is left alone',
  (path) => expect(corrections(`Disallow: ${path}`)).toEqual([]),
);

test.each([
  ['.php?id=', '/*.php?id=', undefined],
  ['utm_', '/*utm_', undefined],
  ['.git/', '/.git/', undefined],
  ['./print', '/print', undefined],
  ['print', '/print', '/*print'],
  ['PHPSESSID', '/*PHPSESSID', '/PHPSESSID'],
])('%s is corrected to %s, or else %s', (value, likely, other) => {
  const [{ fix, alternative }] = lint(inGroup(`Disallow: ${value} # why`));
  expect([fix, alternative?.fix]).toEqual([likely, other].map((path) => path && `Disallow: ${path} # why`));
});

test.each([
  [
    'User-agent: Bingbot\nCrawl-delay: 5\n\nUser-agent: x\nDisallow: /\n\nUser-agent: *\nDisallow: /cart',
    'shared-group',
    'Crawl-delay: 5\nDisallow: /cart',
  ],
  [
    'User-agent: *\nDisallow: /cart\n\nUser-agent: Bingbot\nCrawl-delay: 5',
    'drops-general-rules',
    'Crawl-delay: 5\nDisallow: /cart',
  ],
  ['User-agent: *\nCrawl-delay: 5\n\nUser-agent: x\nDisallow: /', 'shared-group', 'Crawl-delay: 5\nDisallow:'],
  ['User-agent: Mediapartners (Googlebot)\nDisallow: /a', 'no-such-bot', 'User-agent: Mediapartners-Google'],
  ['User-agent: Feedfetcher (Googlebot)\nDisallow: /a', 'no-such-bot', undefined],
  [
    '# For user agents\nDisallow: /a\nDisallow: /b\nUser-agent: x\nDisallow: /',
    'outside-group',
    'User-agent: *\nDisallow: /a',
  ],
  ['Crawl-delay: 5\nUser-agent: x\nDisallow: /', 'outside-group', 'User-agent: *\nCrawl-delay: 5\nAllow:'],
  ['# User-agent: BadBot\nDisallow: /a', 'outside-group', undefined],
  ['Disallow: /a\nDisallow: /', 'outside-group', undefined],
])('the groups of %j are corrected as they were meant', (robots, id, fix) => {
  expect(lint(robots).find((lintIssue) => lintIssue.id === id)).toMatchObject({ fix });
});
