import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { botNamed, GOOGLEBOT } from '../../src/core/bots/lookup';
import { effectOf } from '../../src/core/compare/effect';
import { byPath } from '../../src/core/compare/listed-flips';
import { applyAiPolicy } from '../../src/core/draft/ai-policy';
import { planExamples, withTick } from '../../src/core/draft/examples-plan';
import { readMarkedUrls } from '../../src/core/draft/marked-urls';
import { describeRemoval, planGroupMerging, planTidying } from '../../src/core/draft/tidy';
import { AI_PURPOSES, aiBots, aiStance, clientParagraph } from '../../src/core/explain/ai-stance';
import { settingLines } from '../../src/core/explain/bot-settings';
import { crawlDelay } from '../../src/core/explain/crawl-delay';
import { formatProblem } from '../../src/core/explain/not-plain-text';
import { isKeptOut } from '../../src/core/explain/site-block';
import { unfold } from '../../src/core/lint';
import { editableText, exactBytes, exactText, withLayoutOf } from '../../src/core/robots/exact-text';
import { createMatcher } from '../../src/core/robots/matcher';
import { parseRobots, parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { seededRandom } from '../harness/inputs';
import { anyFile, wellFormedFile } from './arbitraries';
import { differenceOf, lintRobots, rulesFromExamples, tidyRobots } from './at-once';
import { encode, joined, ORIGIN, runs, scaled } from './support';

const decode = (bytes) => new TextDecoder().decode(bytes);
const isAllowed = (bytes, name, path) => createMatcher(parseRobots(bytes), botNamed(name))(path).allowed;

describe('a draft’s text', () => {
  test('gives back any bytes, through the editor’s form too', () => {
    const odd = joined(
      ['a', '\r', '\n', '\r\n', '\xe9', '\xc3\xa9', '\xef\xbb\xbf', '\xef\x9f\xa9', '\xef\xbf\xbd', '\0'],
      12,
    ).map((text) => new Uint8Array(Buffer.from(text, 'latin1')));
    fc.assert(
      fc.property(fc.oneof(anyFile, odd), (bytes) => {
        const exact = exactText(bytes);
        expect(exactBytes(withLayoutOf(exact, editableText(exact)))).toEqual(bytes);
      }),
      runs(1500),
    );
  });

  test('keeps Latin-1 and CRLF around an edit', () => {
    const exact = exactText(Buffer.from('Disallow: /caf\xe9/\r\n', 'latin1'));
    const edited = withLayoutOf(exact, editableText(exact).replace('/\n', '/a\n# é\n'));
    expect(Buffer.from(exactBytes(edited)).toString('latin1')).toBe('Disallow: /caf\xe9/a\r\n# \xc3\xa9\r\n');
  });
});

describe('AI policy', () => {
  const keepOutOf = (...states) =>
    Object.fromEntries(AI_PURPOSES.flatMap((purpose, at) => aiBots(purpose).map(({ name }) => [name, states[at]])));
  const apply = (bytes, keepOut, writesSignal = false) =>
    atOnce(applyAiPolicy(parseRobots(bytes), { keepOut, writesSignal }));
  const applyIfSafe = (...policy) => {
    try {
      return apply(...policy);
    } catch (error) {
      expect(error.message).toMatch(/could not be written|binary|UTF-|plain text/);
      return undefined;
    }
  };
  const SITE = 'User-agent: *\nDisallow: /admin\n';

  test('keeps training out, with an exception and a valid signal', () => {
    const edited = apply(encode(SITE), { ...keepOutOf(true, false, false), CCBot: false }, true);
    expect(
      ['GPTBot', 'Google-Extended', 'CCBot', 'OAI-SearchBot'].map((name) => isAllowed(edited, name, '/a')),
    ).toEqual([false, false, true, true]);
    expect(decode(edited)).toContain(
      'User-agent: *\nContent-Signal: ai-train=no\nDisallow: /admin\n\n# AI policy: these bots are kept out of the whole site\n',
    );
    expect(lintRobots(parseRobots(edited), ORIGIN).filter(({ level }) => level !== 'note')).toEqual([]);
    const stances = aiStance(parseRobots(edited));
    expect(stances.map(({ state }) => state)).toEqual(['mixed', 'allowed', 'allowed']);
    expect(clientParagraph(stances)).toMatch(/blocks .*GPTBot.* other bots, and allows CCBot\..*not a lock/);
  });

  test('letting the bots back in gives the file as it was', () => {
    expect(decode(apply(apply(encode(SITE), keepOutOf(true, true, true)), keepOutOf(false, false, false)))).toBe(SITE);
  });

  test.each([
    `${SITE}\nUser-agent: OAI-SearchBot\nUser-agent: GPTBot\nDisallow: /\n`,
    'User-agent: *\nDisallow: /\nDisallow: /admin\n',
    'User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /admin\n',
    'User-agent: OAI-SearchBot\nDisallow: /\nDisallow: /admin\n',
    'User-agent: Bingbot\nCrawl-delay: 1\nUser-agent: OAI-SearchBot\nDisallow: /\nUser-agent: *\nDisallow: /admin\n',
  ])('a bot that is let in keeps the site’s other rules: %j', (robots) => {
    const edited = apply(encode(robots), { 'OAI-SearchBot': false });
    expect(['/a', '/admin'].map((path) => isAllowed(edited, 'OAI-SearchBot', path))).toEqual([true, false]);
  });

  test.each([
    'User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /\nAllow: /a$\n',
    'User-agent: *\nDisallow: /\n\nUser-agent: Bingbot\nDisallow: /admin\n',
  ])('a bot that is let in gets no more than the search engines: %j', (robots) => {
    const edited = apply(encode(robots), { 'OAI-SearchBot': false });
    expect(['/a', '/admin'].map((path) => isAllowed(edited, 'OAI-SearchBot', path))).toEqual([true, false]);
  });

  test('loses no line that it was not asked about', () => {
    expect(decode(apply(encode('User-agent: GPTBot, CCBot\nDisallow: /\n'), { GPTBot: false }))).toContain('CCBot');
    const stated = encode('User-agent: GPTBot\nDisallow: /secret\nContent-Usage: train-ai=n\n');
    expect(decode(apply(stated, { GPTBot: true })).trim()).toBe(
      'User-agent: GPTBot\nDisallow: /secret\nDisallow: / # AI policy\nContent-Usage: train-ai=n',
    );
  });

  test('a blocked bot’s Crawl-delay goes with it, and binds no other', () => {
    const robots = `${SITE}\nUser-agent: ClaudeBot\nCrawl-delay: 30\n\nUser-agent: Other\nDisallow: /x\n`;
    const edited = parseRobots(apply(encode(robots), keepOutOf(true, false, false)));
    expect(decode(edited.bytes)).toContain('# Off while blocked: Crawl-delay: 30');
    expect(crawlDelay(edited, botNamed('Bingbot'))).toBeUndefined();
    expect(clientParagraph(aiStance(edited))).toContain('Blocking Google-Extended also ends Gemini’s grounding');
  });

  test('a bot that is let in keeps its own Crawl-delay, or else takes the site’s, and its signal as that changes', () => {
    const robots = `User-agent: *\nCrawl-delay: 2\nContent-Signal: search=yes, ai-train=no\nDisallow: /\n\nUser-agent: GPTBot\nCrawl-delay: 30\nUser-agent: Other\nDisallow: /\n`;
    const edited = parseRobots(apply(encode(robots), keepOutOf(false, true, true), true));
    expect(['GPTBot', 'CCBot'].map((name) => settingLines(edited, botNamed(name)))).toEqual([
      ['Crawl-delay: 30'],
      ['Crawl-delay: 2', 'Content-Signal: search=yes, ai-input=no'],
    ]);
  });

  test('keeping bots out grants no consent', () => {
    const signalIn = (bytes) => /Content-Signal: (.*)/.exec(decode(bytes))[1];
    const refused = encode(`${SITE}Content-Signal: search=yes, ai-input=no, ai-train=no\n`);
    expect(signalIn(apply(refused, { GPTBot: true }, true))).toBe('search=yes, ai-input=no, ai-train=no');
    expect(decode(apply(encode(SITE), { GPTBot: true }, true))).not.toContain('Content-Signal');
    const closed = apply(encode(SITE), keepOutOf(true, false, false), true);
    expect(decode(apply(closed, keepOutOf(false, false, false), true))).toBe(SITE);
  });

  test.each([
    `${SITE}\n# Our deal with OpenAI\nUser-agent: GPTBot\nAllow: /admin/press # agreed\nDisallow: /paid\nCrawl-delay: 3\n`,
    `${SITE}\nUser-agent: GPTBot\nDisallow: /\nAllow: /blog/\n`,
    `${SITE}\nUser-agent: GPTBot\nDisallow:\n`,
    'User-agent: *\nCrawl-delay: 10\n',
    'User-agent: GPTBot # as all others\nUser-agent: *\nDisallow: /admin\n',
    'User-agent: Bingbot\nUser-agent: GPTBot\nDisallow: /\nAllow: /blog/\n',
    `${SITE}\nUser-agent: GPTBot\nCrawl-delay: 30\n\nUser-agent: Other\nDisallow: /x\n`,
    'User-agent: GPTBot\nDisallow: /\n\nUser-agent: GPTBot\nAllow: /blog/\n',
    `${SITE}\nUser-agent: Googlebot\nUser-agent: GPTBot\nDisallow: /paid\n`.replaceAll('\n', '\r\n'),
  ])('blocking and then allowing a bot gives back %j', (robots) => {
    const blocked = apply(encode(robots), { GPTBot: true });
    expect(isKeptOut(parseRobots(blocked), botNamed('GPTBot'))).toBe(true);
    expect(decode(apply(blocked, { GPTBot: false }))).toBe(robots);
  });

  test('in any file, a bot that is blocked and then allowed gets its rules back, while another stays blocked', () => {
    const [gptBot, ccBot] = ['GPTBot', 'CCBot'].map(botNamed);
    const steps = fc.constantFrom(
      [{ GPTBot: true }],
      [{ GPTBot: true, CCBot: true }],
      [{ GPTBot: true }, { CCBot: true }],
    );
    let restored = 0;
    fc.assert(
      fc.property(anyFile, steps, (written, policies) => {
        const named = Buffer.from(written)
          .toString('latin1')
          .replace(/Other|Yandex/g, 'GPTBot')
          .replace(/bingbot|Googlebot-Image/g, 'CCBot');
        const file = parseRobots(new Uint8Array(Buffer.from(named, 'latin1')));
        const blocked = policies.reduce((bytes, keepOut) => bytes && applyIfSafe(bytes, keepOut), file.bytes);
        if (!blocked || isKeptOut(file, gptBot)) return;
        const allowed = parseRobots(apply(blocked, { GPTBot: false }));
        expect(differenceOf(file, allowed, gptBot).changes).toEqual([]);
        expect(isKeptOut(allowed, ccBot)).toBe(isKeptOut(parseRobots(blocked), ccBot));
        restored++;
      }),
      runs(400),
    );
    expect(restored).toBeGreaterThan(scaled(200));
  });

  test.each([
    `${SITE}User-agent: GPTBot`,
    `${SITE}User-agent: GPTBot\ndissalow: *`,
    'User-agent: GPTBot\njunk\nUser-agent: Yandex\nDisallow: /a\nUser-agent: Yandex\n',
  ])('a bot gets its rules back, and joins no group of ours, in the odd file %j', (robots) => {
    const edited = apply(apply(encode(robots), { GPTBot: true, CCBot: true }), { GPTBot: false });
    expect(differenceOf(parseRobotsText(robots), parseRobots(edited), botNamed('GPTBot')).changes).toEqual([]);
  });

  test('a block that a misspelt rule would make one-way is refused', () => {
    const robots = 'User-agent: CCBot\ndissalow: /a\nUser-agent: GPTBot\nDisallow: /\nAllow: /blog/\n';
    expect(() => apply(encode(robots), { GPTBot: true, CCBot: true })).toThrow('Fix the file’s issues first');
  });

  test('a bot gets its own rules back from a group that stays closed to another', () => {
    const robots = encode(`${SITE}\nUser-agent: GPTBot\nUser-agent: CCBot\nDisallow: /paid\nAllow: /paid/free\n`);
    const edited = apply(apply(robots, { GPTBot: true, CCBot: true }), { GPTBot: false });
    expect(differenceOf(parseRobots(robots), parseRobots(edited), botNamed('GPTBot')).changes).toEqual([]);
    expect(isKeptOut(parseRobots(edited), botNamed('CCBot'))).toBe(true);
  });

  test('a group goes with its comments, and blocked bots share one group', () => {
    const robots = `${SITE}\n# OpenAI\nUser-agent: GPTBot # since May\n# all of it\nDisallow: /\n\n# Maps\nSitemap: /s.xml\n`;
    expect(decode(apply(encode(robots), { GPTBot: false }))).toBe(`${SITE}\n# Maps\nSitemap: /s.xml\n`);
    expect(apply(apply(encode(SITE), { GPTBot: true }), { CCBot: true })).toEqual(
      apply(encode(SITE), { GPTBot: true, CCBot: true }),
    );
  });

  test('a bot that may crawl only some paths is not called free', () => {
    const stances = aiStance(parseRobotsText('User-agent: GPTBot\nDisallow: /\nAllow: /about$'));
    expect(clientParagraph(stances)).toMatch(/keeps GPTBot to the paths that it names/);
  });

  test('changes no search engine’s verdict, joins no groups, and changes nothing a second time', () => {
    const joins = (bytes) =>
      unfold(lintRobots(parseRobots(bytes), ORIGIN)).filter(({ id }) => id === 'shared-group').length;
    let applied = 0;
    fc.assert(
      fc.property(wellFormedFile, fc.boolean(), fc.boolean(), fc.boolean(), (written, training, search, signal) => {
        const bytes = encode(decode(written).replaceAll('Other', 'GPTBot'));
        const keepOut = keepOutOf(training, search, false);
        const edited = applyIfSafe(bytes, keepOut, signal);
        if (!edited) return;
        applied++;
        for (const name of ['Googlebot', 'Bingbot', 'YandexBot', 'Applebot'])
          expect(differenceOf(parseRobots(bytes), parseRobots(edited), botNamed(name)).changes).toEqual([]);
        expect(isKeptOut(parseRobots(edited), botNamed('GPTBot'))).toBe(training);
        expect(joins(edited)).toBeLessThanOrEqual(joins(bytes));
        expect(apply(edited, keepOut, signal)).toEqual(edited);
      }),
      runs(150),
    );
    expect(applied).toBeGreaterThan(scaled(130));
  });
});

describe('rules from examples', () => {
  const HEAD = 'User-agent: *\nDisallow: /old/\n';
  const write = (block, allow, robots = HEAD, bot = GOOGLEBOT) =>
    rulesFromExamples(parseRobotsText(robots), bot, { block, allow });
  const words = (text) => text.split(' ').filter(Boolean);

  test.each([
    [
      '/shop/a?size=1 /hats?x=1&size=2',
      '/shop/a /hats?pagesize=9 /hats?x=1',
      ['Disallow: /*?size=', 'Disallow: /*&size='],
    ],
    [
      '/shop/a?size=1 /shop/b?color=2',
      '',
      ['Disallow: /*?size=', 'Disallow: /*&size=', 'Disallow: /*?color=', 'Disallow: /*&color='],
    ],
    ['/shop/a?p=1 /shop/b?p=2', '/shop/a /blog/?p=2', ['Disallow: /shop/*?p=', 'Disallow: /shop/*&p=']],
    ['/cart/add?id=1 /cart/drop?id=2', '/p/1', ['Disallow: /cart/']],
    ['/a/drafts/1 /a/drafts/2', '/b', ['Disallow: /a/drafts/']],
    ['/a/x.pdf /b/y.pdf', '/a/x.html', ['Disallow: /*.pdf$']],
    ['/a/print/1 /b/print/2', '/a/1 /b/2', ['Disallow: /*/print/']],
    ['/m/1 /m/2 /m/3 /m/x/4', '/m/open/1 /m/open/2', ['Disallow: /m/', 'Allow: /m/open/']],
    ['/blog/one', '/blog/two', ['Disallow: /blog/one$']],
    ['/old/a', '/old/guides/1 /old/guides/2', ['Allow: /old/guides/']],
    ['/old/a', '/new', []],
    ['', '/old/admin-ajax.php', ['Allow: /old/admin-ajax.php$']],
    ['', '/old/a /old/b', ['Allow: /old/a$', 'Allow: /old/b$']],
    ['', '/old/a?x=1', ['Allow: /old/a?x=1$']],
    ['', '/old/a.css /old/b/c.css', ['Allow: /old/*.css$']],
    ['/blog/a/feed/ /blog/b/feed/ /blog/c/feed/', '', ['Disallow: /*/feed/']],
    ['/blog/tag/a/ /blog/tag/b/ /blog/by/x/ /blog/by/y/', '/ /about', ['Disallow: /blog/tag/', 'Disallow: /blog/by/']],
    [
      '/shop/a?sort=1 /shop/b?sort=2 /shop/compare',
      '/',
      ['Disallow: /*?sort=', 'Disallow: /*&sort=', 'Disallow: /shop/compare$'],
    ],
    ['/en/checkout/pay /en/terms', '', ['Disallow: /en/checkout/', 'Disallow: /en/terms$']],
    ['/blog/old-draft', '', ['Disallow: /blog/old-draft$']],
    ['/docs/a.pdf /docs/b.pdf', '', ['Disallow: /docs/*.pdf$']],
    ['/files/a.pdf /files/b.zip /files/c.doc', '', ['Disallow: /files/']],
    ['/p?id=1&sessionid=a /p?id=2&sessionid=b', '', ['Disallow: /*?sessionid=', 'Disallow: /*&sessionid=']],
    ['/compare /compare?x=1', '/', ['Disallow: /compare$', 'Disallow: /compare?']],
    [
      '/category.php?id=3&sort=price /category.php?id=4&size=42 /product.php?id=9&sessionid=abc',
      '',
      ['sort', 'sessionid', 'size'].flatMap((name) => [`Disallow: /*?${name}=`, `Disallow: /*&${name}=`]),
    ],
    [
      '/c?page=2&sort=a /d?page=3&size=1',
      '',
      ['sort', 'size'].flatMap((name) => [`Disallow: /*?${name}=`, `Disallow: /*&${name}=`]),
    ],
    [
      '/?p=2&replytocom=1 /?p=3&print=1',
      '',
      ['replytocom', 'print'].flatMap((name) => [`Disallow: /*?${name}=`, `Disallow: /*&${name}=`]),
    ],
    ['/product.php?id=1 /product.php?id=2', '', ['Disallow: /product.php?id=1$', 'Disallow: /product.php?id=2$']],
    ['/print.php?id=1 /print.php?id=2 /print.php?id=3', '', ['Disallow: /print.php?id=', 'Disallow: /print.php?*&id=']],
    [
      '/shoes?color=black /hats?color=black /bags?color=red',
      '/product/cap?color=blue',
      ['Disallow: /*?color=', 'Disallow: /*&color=', 'Allow: /product/*?color=', 'Allow: /product/*&color='],
    ],
    [
      '/en/shoes?size=1 /en/shoes?size=2 /en/hats?x=1&size=3',
      '/en/p/cap?size=1 /en/p/bag?size=4 /en/hats?x=1',
      ['Disallow: /*?size=', 'Disallow: /*&size=', 'Allow: /en/p/*?size=', 'Allow: /en/p/*&size='],
    ],
    [
      '/a?view=print /b?view=print',
      '/docs/c?view=full',
      ['?view=print&', '?view=print$', '&view=print&', '&view=print$'].map((end) => `Disallow: /*${end}`),
    ],
    ['/shoes/color-red/ /hats/color-blue/', '/shoes/', ['Disallow: /*/color-']],
    [
      '/shoes?color=red /hats?color=red',
      '/en/p/boot?color=red',
      ['Disallow: /*?color=', 'Disallow: /*&color=', 'Allow: /en/*?color=', 'Allow: /en/*&color='],
    ],
    [
      '/index.php?route=category&path=20&sort=price /index.php?route=category&path=18&limit=50',
      '',
      ['sort', 'limit'].flatMap((name) => [`Disallow: /*?${name}=`, `Disallow: /*&${name}=`]),
    ],
    ['/shoes/size_42 /shoes/size_43', '', ['Disallow: /*/size_']],
    [
      '/shoes/color-red/ /hats/color-blue/',
      '/blog/color-trends/',
      ['Disallow: /shoes/color-red/', 'Disallow: /hats/color-blue/'],
    ],
    ['/blog/best-shoes/ /news/best-hats/', '', ['Disallow: /blog/best-shoes/', 'Disallow: /news/best-hats/']],
    ['/p?id=2', '/p?id=3', ['Disallow: /p?id=2$']],
    ['/p/1;jsessionid=A /c/3;jsessionid=B', '/p/1 /c/3', ['Disallow: /*;jsessionid=']],
    ['/a-print.html /b-print.html /c-print.html', '/a.html', ['Disallow: /*-print.html$']],
    ['/private/a /private/b /private/c', '/private/press/x', ['Disallow: /private/', 'Allow: /private/press/']],
  ])('block %s, keep %s', (block, allow, lines) => {
    expect(decode(write(words(block), words(allow)))).toBe(HEAD + lines.map((line) => `${line}\n`).join(''));
  });

  test.each([
    ['Allow: /collections/', '/collections/a?sort=1', ['/collections/*?sort=', '/collections/*&sort=']],
    ['Allow: /a/b/collections/', '/a/b/collections/?sort=1', ['/a/b/collections/*?sort=', '/a/b/collections/*&sort=']],
    ['Allow: /*?*page=', '/?page=', ['/*?*page=$']],
  ])('%s is beaten without padding', (rule, url, patterns) => {
    const robots = `User-agent: *\n${rule}\n`;
    expect(decode(write([url], [], robots))).toBe(robots + patterns.map((each) => `Disallow: ${each}\n`).join(''));
  });

  const plan = (block, { robots = HEAD, ticks = {}, alsoFor = [], list = undefined } = {}) =>
    atOnce(
      planExamples(
        parseRobotsText(robots),
        GOOGLEBOT,
        { block, allow: [] },
        { ticks: new Map(Object.entries(ticks)), alsoFor },
        list,
      ),
    );
  const toBlock = ({ parameters }) => parameters.filter(({ state }) => state === 'to-block').map(({ name }) => name);

  test('the list shows which parameter leads to content, and the user has the last word', () => {
    const block = ['/show?art=1&farbe=a', '/show?art=2&mass=b'];
    const clicked = { listed: byPath(['/show', '/show?art=7'], [10, 90]), isDemand: true };
    const crawled = { listed: byPath(['/show?art=7', '/show?art=8', '/show?art=9']), isDemand: false };
    expect(toBlock(plan(block))).toEqual(['art']);
    expect(toBlock(plan(block, { list: { ...clicked, isDemand: false } }))).toEqual(['art']);
    for (const options of [{ list: clicked }, { list: crawled }, { ticks: { art: false } }])
      expect(toBlock(plan(block, options))).toEqual(['farbe', 'mass']);
    expect(toBlock(plan(block, { ticks: { art: true, mass: true } }))).toEqual(['art', 'mass']);
    expect(plan(block, { list: clicked }).parameters[0].listed).toMatchObject({ urls: 1, weight: 90 });
  });

  test('ticking a parameter unticks no other', () => {
    const block = ['/shoes?color=red&size=m', '/hats?color=blue&size=s'];
    const first = plan(block);
    const ticks = Object.fromEntries(withTick(first, new Map(), 'size', true));
    expect([toBlock(first), toBlock(plan(block, { ticks }))]).toEqual([['color'], ['color', 'size']]);
  });

  test('the rules are offered to the other search bots’ groups, unless those are closed', () => {
    const robots = `${HEAD}\nUser-agent: Bingbot\nDisallow: /old/\n\nUser-agent: Yandex\nDisallow: /\n`;
    const offered = plan(['/a?sort=1'], { robots });
    expect(offered.otherGroups).toEqual([{ token: 'Bingbot', bot: 'Bingbot' }]);
    const taken = plan(['/a?sort=1'], { robots, alsoFor: ['Bingbot'] });
    expect([offered, taken].map(({ edited }) => isAllowed(edited, 'Bingbot', '/b?sort=2'))).toEqual([true, false]);
  });

  test('a contradiction is named', () => {
    expect(() => write([`${ORIGIN}/café`], ['/caf%c3%a9'])).toThrow(/“\/caf%C3%A9” cannot be both/);
  });

  test('the rules hold for URLs that they were not shown', () => {
    const { below, pick } = seededRandom(5);
    const url = () =>
      `/${pick(['shop', 'blog', 'docs', 'drafts', 'shop/sale'])}/item-${below(1e6)}${pick(['', '', '', '.pdf', '?page=2', '?pagesize=9', '?size=m', '?page=3&size=s', '?sid=1&page=2'])}`;
    const isUnwanted = (path) => /^\/drafts\/|\.pdf$|[?&](size|sid)=/.test(path);
    const shown = Array.from({ length: 300 }, url);
    const edited = write(
      shown.filter(isUnwanted),
      shown.filter((path) => !isUnwanted(path)),
    );
    const match = createMatcher(parseRobots(edited), GOOGLEBOT);
    expect(Array.from({ length: 3000 }, url).filter((path) => match(path).allowed === isUnwanted(path))).toEqual([]);
    expect(parseRobots(edited).groups[0].rules).toHaveLength(7);
  });

  test('every example holds in any file, or what is in its way is named', () => {
    let written = 0;
    let refused = 0;
    const path = joined(['/', '/', 'a', 'b', 'shop', '?', 'x=1', '&', '.pdf'], 5).map((text) => `/${text}`);
    fc.assert(
      fc.property(
        wellFormedFile,
        fc.constantFrom('Googlebot', 'Bingbot', 'AdsBot-Google'),
        fc.uniqueArray(path, { maxLength: 8 }),
        fc.nat(8),
        (bytes, name, paths, cut) => {
          fc.pre(!formatProblem(parseRobots(bytes)));
          let edited = bytes;
          try {
            edited = write(paths.slice(0, cut), paths.slice(cut), decode(bytes), botNamed(name));
          } catch (error) {
            refused++;
            expect(error.message).toMatch(/(\*|index\.htm).*” decides it, so narrow|would change a bot’s Crawl-delay/);
            return;
          }
          written++;
          expect(paths.map((each) => isAllowed(edited, name, each))).toEqual(paths.map((_, at) => at >= cut));
          expect(decode(edited).split('**').length).toBeLessThanOrEqual(decode(bytes).split('**').length);
        },
      ),
      runs(600),
    );
    expect(refused).toBeLessThan(written / 50);
  });
});

describe('tidy', () => {
  const plan = (robots) => atOnce(planTidying(parseRobotsText(robots), ORIGIN));

  test('lists each removal with its reason, and keeps all else', () => {
    const robots = [
      'Disallow: /',
      'User-agent: * # all',
      'Disallow: /a',
      'Disallow: /a/b # why',
      'Disallow: /a/b/c',
      'Disallow: /a',
      'Allow: /x',
      'Disallow: admin',
      'Disallow: https://other.example/',
      'Sitemap: /s.xml',
      'User-agent: GPTBot',
      'Allow: /x',
      'Allow: /y',
      'User-agent: CCBot',
      'Disallow: /',
    ];
    const { removals, correctable, edited } = plan(robots.join('\r\n'));
    expect(removals.map((removal) => `${removal.line} ${describeRemoval(removal)}`)).toEqual([
      '1 Stands above every User-agent line',
      '4 Line 3 covers it',
      '5 Line 3 covers it',
      '6 Repeats line 3',
      '7 Allows only what is allowed anyway',
      '9 Matches no URL',
      '13 Allows only what is allowed anyway',
    ]);
    expect(correctable).toContain(8);
    expect(decode(edited).split('\r\n')).toEqual([
      robots[1],
      robots[2],
      '# why',
      robots[7],
      ...robots.slice(9, 12),
      ...robots.slice(13),
    ]);
  });

  test('keeps a full address unless it is known to be another site’s', () => {
    const kept = `User-agent: *\nDisallow: /a\nDisallow: ${ORIGIN}/admin/\n`;
    const file = parseRobotsText(`${kept}Disallow: https://other.example/b\n`);
    expect(decode(tidyRobots(file, ORIGIN))).toBe(kept);
  });

  test('keeps a rule that only another dialect needs', () => {
    expect(plan('User-agent: *\nDisallow: /\nAllow: /d/index.html\nAllow: /d/$').removals).toEqual([]);
  });

  test('offers to merge groups with the same rules', () => {
    const { merges, edited } = atOnce(
      planGroupMerging(
        parseRobotsText('User-agent: a\nDisallow: /\n\nUser-agent: *\nAllow: /\n\nUser-agent: b\nDisallow: /\n'),
      ),
    );
    expect([merges, decode(edited)]).toEqual([
      [[1, 7]],
      'User-agent: a\nUser-agent: b\nDisallow: /\n\nUser-agent: *\nAllow: /\n',
    ]);
  });

  test('a merge keeps comments with their bots', () => {
    const robots =
      '# OpenAI\nUser-agent: a\nDisallow: /\n\n# Anthropic\nUser-agent: b # since May\nDisallow: / # legal asked\n';
    expect(decode(atOnce(planGroupMerging(parseRobotsText(robots))).edited)).toBe(
      '# OpenAI\nUser-agent: a\n# Anthropic\n# legal asked\nUser-agent: b # since May\nDisallow: /\n',
    );
  });

  test('leaves the rules above the first group that the linter can fix', () => {
    expect(plan('Disallow: /a\nDisallow: /b\nUser-agent: x\nDisallow: /').removals).toEqual([]);
  });

  test('changes no verdict for any bot', () => {
    let shortened = 0;
    fc.assert(
      fc.property(anyFile, (bytes) => {
        const file = parseRobots(bytes);
        const tidied = parseRobots(tidyRobots(file, ORIGIN));
        if (tidied.bytes.length < bytes.length) shortened++;
        expect(atOnce(effectOf(file, tidied))).toEqual({ complete: true, causes: [] });
        expect(tidied.groups.length).toBe(file.groups.length);
      }),
      runs(400),
    );
    expect(shortened).toBeGreaterThan(scaled(100));
  });
});

test.each([
  '/a,b\n/c',
  'Pages to block\n\nURL\n/a,b\n/c\n',
  '```\n/a,b\n/c\n```',
  'Clicks\tURL\n9\t/a,b\n1\t/c',
  'URL,Note\n"/a,b",old\n,\n/c,',
  'sep=;\nURL;\n/a,b;\n/c;',
  'Date\tClicks\tPage\n01/02/2026\t1.234\t/a,b\n02/02/2026\t5\t/c\nTotal\t1.239\t',
  'Top pages\tClicks\n/a,b\t9\nTop pages\tClicks\n/c\t1',
  'Export\n/a,b\nc',
])('marked URLs as people paste them: %j', (text) => {
  expect(readMarkedUrls(text, ORIGIN)).toEqual([`${ORIGIN}/a,b`, `${ORIGIN}/c`]);
});

test.each(['URL', 'url', 'Top pages\tClicks\tCTR', 'Address,Status Code', 'Pages to block\nURL'])(
  'the header %j alone marks no URL',
  (text) => {
    expect(readMarkedUrls(text, ORIGIN)).toEqual([]);
  },
);

test('a folder without its slash is no title, and other words are no path', () => {
  expect(readMarkedUrls('admin\npagespeed\n/c', ORIGIN)).toEqual(
    ['/admin', '/pagespeed', '/c'].map((path) => ORIGIN + path),
  );
  for (const text of ['Keep these', '/a\nKeep these\n/b'])
    expect(() => readMarkedUrls(text, ORIGIN)).toThrow('“Keep these” is not a URL. A path starts with a slash.');
});
