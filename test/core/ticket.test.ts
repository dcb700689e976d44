import fc from 'fast-check';
import { Liquid } from 'liquidjs';
import { describe, expect, test } from 'vitest';
import { SITE_PLANS } from '../../scripts/demo/sites/site-plans';
import { GOOGLEBOT } from '../../src/core/bots/lookup';
import { byPath } from '../../src/core/compare/listed-flips';
import { meanTheSame } from '../../src/core/compare/same-meaning';
import { deployOf } from '../../src/core/draft/handover/deploy';
import { ticketDocument } from '../../src/core/draft/handover/ticket';
import { parseRobotsText } from '../../src/core/robots/parse';
import { atOnce } from '../../src/core/task';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { cloudflare } from './cloudflare';
import { found, joined, ORIGIN, runs } from './support';

const SITE = 'User-agent: *\nDisallow: /admin\n';
const ticket = (live, draft, facts = {}) =>
  documentMarkdown(
    atOnce(
      ticketDocument({
        origin: ORIGIN,
        versions: { before: found(live), after: found(draft) },
        bot: GOOGLEBOT,
        isNextJs: false,
        ...facts,
      }),
    ),
  );
const codeIn = (markdown, language) => new RegExp(`^(\`{3,})${language}\\n(.*?)\\n\\1$`, 'ms').exec(markdown)?.[2];
const expectSameRules = (served, draft) =>
  expect(atOnce(meanTheSame(parseRobotsText(served), parseRobotsText(draft))), served).toBe(true);

test('a ticket has the effect with clicks, the diff, the place and URLs to test, and none of the CDN’s lines', () => {
  const listed = byPath([`${ORIGIN}/shop/a?sort=1`, `${ORIGIN}/shop/a`], [12, 900]);
  const cdn = cloudflare('GPTBot');
  const text = ticket(cdn + SITE, `${cdn}${SITE}Disallow: /*?sort=\n`, { listed, unit: 'clicks' });
  expect(text).toContain(
    '- Would be blocked by `Disallow: /*?sort=`: 1 URL with 12 clicks in our list, for Googlebot,',
  );
  expect(codeIn(text, 'diff')).toBe(' User-agent: *\n Disallow: /admin\n+Disallow: /*?sort=');
  expect(codeIn(text, 'text')).toBe(`${SITE}Disallow: /*?sort=`);
  expect(text).toContain(
    `\`${ORIGIN}/shop/a?sort=1\` is now blocked for Googlebot.\n- \`${ORIGIN}/\` is still allowed`,
  );
  expect(text).toContain('Cloudflare adds its own lines');
});

test('a site’s text cannot leave its code block', () => {
  const draft = `${SITE}\`\`\`\n# <b>`;
  expect(codeIn(ticket(SITE, draft), 'text')).toBe(draft);
});

test('code keeps its hidden characters, so that it pastes unchanged', () => {
  const draft = `${SITE}Disallow: /a\u00a0b`;
  expect(codeIn(ticket(SITE, draft), 'text')).toBe(draft);
});

test('a bot that only the file names stays text', () => {
  expect(ticket(SITE, `${SITE}\nUser-agent: www.evil.example\nDisallow: /\n`)).not.toMatch(
    /[^`]www\.evil\.example(?!\n)/,
  );
});

describe('Shopify', () => {
  const DEFAULTS = {
    '*': ['Disallow: /admin', 'Disallow: /cart', 'Disallow: /search', 'Disallow: /collections/*%2B*'],
    'adsbot-google': ['Disallow: /checkout', 'Disallow: /search'],
    Nutch: ['Disallow: /'],
    Pinterest: ['Crawl-delay: 1'],
  };
  const SITEMAP = `Sitemap: ${ORIGIN}/sitemap.xml`;
  const LIVE = `# we use Shopify as our ecommerce platform\n\n${Object.entries(DEFAULTS)
    .map(([agent, rules]) => [`User-agent: ${agent}`, ...rules, ...(agent === '*' ? [SITEMAP] : []), ''].join('\n'))
    .join('\n')}`;
  const asObject = (line) => ({ directive: line.split(': ')[0], value: line.split(': ')[1] });
  const engine = new Liquid();
  const render = (template, defaults = DEFAULTS) =>
    engine.parseAndRenderSync(template, {
      robots: {
        default_groups: Object.entries(defaults).map(([agent, rules]) => ({
          user_agent: asObject(`User-agent: ${agent}`),
          rules: rules.map(asObject),
          sitemap: agent === '*' ? asObject(SITEMAP) : null,
        })),
      },
    });
  const templateFor = (draft, live = LIVE) => codeIn(ticket(live, draft), 'liquid');

  test.each([
    ['a new rule', LIVE.replace('Disallow: /cart\n', '$&Disallow: /*?q=\n')],
    ['a rule that leaves one group', LIVE.replace('Disallow: /search\n', '')],
    ['a new group', LIVE.replace('User-agent: Nutch', 'User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n\n$&')],
    ['a deleted group', LIVE.replace('User-agent: Nutch\nDisallow: /\n', '')],
    ['another delay and sitemap', LIVE.replace('delay: 1', 'delay: 5').replace('sitemap.xml', 'maps.xml')],
    [
      'Liquid’s own signs',
      LIVE.replace('Disallow: /cart\n', "$&Disallow: /{{a}}/{%raw%}/{{{'\nContent-Signal: ai-train=no\n"),
    ],
  ])('the template yields %s, and Shopify’s later rules too', (_name, draft) => {
    const template = templateFor(draft);
    expectSameRules(render(template), draft);
    expect(render(template, { ...DEFAULTS, '*': [...DEFAULTS['*'], 'Disallow: /later'] })).toContain(
      '\nDisallow: /later\n',
    );
  });

  test('today’s stock file is handed over as plain text, since Shopify’s objects hold older rules', () => {
    const live = SITE_PLANS.shopify.robots(ORIGIN);
    const draft = live.replace('Disallow: /admin\n', '$&Disallow: /search\n');
    expect(render(templateFor(draft, live))).toBe(draft.trimEnd());
    expect(ticket(live, draft)).toContain('later changes to its own rules will not reach it');
  });

  test('a line above the first group is not lost', () => {
    expect(render(templateFor(LIVE.replace('\n', '\nClean-param: ref\n')))).toContain('Clean-param: ref');
  });

  test('a delay above Shopify’s own stays above it', () => {
    const draft = LIVE.replace('Crawl-delay: 1', 'Crawl-delay: 2\n$&');
    expectSameRules(render(templateFor(draft)), draft);
  });

  test('rules that the shop added before are kept', () => {
    const live = LIVE.replace('Disallow: /cart\n', '$&Disallow: /pages/old\n');
    const draft = live.replace('Disallow: /admin\n', '');
    expectSameRules(render(templateFor(draft, live)), draft);
  });

  test('the template yields the rules of any draft', () => {
    const lines = LIVE.split('\n');
    const added = joined(
      ['Disallow: /a\n', 'Allow: /cart\n', 'User-agent: GPTBot\n', 'User-agent: *\n', 'Crawl-delay: 2\n'],
      3,
    );
    fc.assert(
      fc.property(fc.nat(lines.length - 1), fc.nat(2), added, (at, deleted, text) => {
        const draft = lines.toSpliced(at + 1, deleted, text).join('\n');
        expectSameRules(render(templateFor(draft)), draft);
      }),
      runs(80),
    );
  });
});

describe('WordPress', () => {
  const LIVE = 'User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n';

  test('the filter returns the draft, in a nowdoc that no line of it ends', () => {
    const draft = `${LIVE}Disallow: /it's/$a\\\nROBOTS;\n`;
    // PHP takes a nowdoc as it stands, up to the first line that starts with its name.
    const [, , returned] = /return <<<'(\w+)'\n(.*?)\n[ \t]*\1\b/s.exec(codeIn(ticket(LIVE, draft), 'php'));
    expect(returned).toBe(draft);
  });

  test('with Yoast, the ticket names its editor', () => {
    const live = `# START YOAST BLOCK\n${SITE}# END YOAST BLOCK\n`;
    const text = ticket(live, `${live}Disallow: /a\n`);
    expect([text.includes('File editor'), codeIn(text, 'php'), codeIn(text, 'text')]).toEqual([
      true,
      undefined,
      `${live}Disallow: /a`,
    ]);
  });
});

describe('Next.js', () => {
  test('app/robots.ts yields the draft’s rules', () => {
    const draft = `User-agent: *\nCrawl-delay: 2\nDisallow: /a"b\\\nAllow: /a/c\n\nUser-agent: x\nUser-agent: y\nDisallow:\n\nUser-agent: z\nDisallow: /\nSitemap: ${ORIGIN}/s.xml\n`;
    const [, body] = /Robots \{(.*)\}$/s.exec(codeIn(ticket(SITE, draft, { isNextJs: true }), 'ts'));
    const { rules, sitemap } = new Function(body)();
    const linesOf = (field, values) => [values ?? []].flat().map((value) => `${field}: ${value}\n`);
    // In the order in which Next.js writes them.
    const groups = rules.flatMap(({ userAgent, allow, disallow, crawlDelay }) =>
      Object.entries({ 'User-Agent': userAgent, Allow: allow, Disallow: disallow, 'Crawl-delay': crawlDelay }).flatMap(
        (each) => linesOf(...each),
      ),
    );
    expectSameRules([...groups, ...linesOf('Sitemap', sitemap)].join(''), draft);
  });

  test('the code has the Host line', () => {
    expect(codeIn(ticket(SITE, `${SITE}Host: example.com\n`, { isNextJs: true }), 'ts')).toContain(
      'host: "example.com"',
    );
  });

  test.each(['Content-Signal: ai-train=no', 'Clean-param: ref', 'Host: a.example\nHost: b.example', 'Noindex: /a'])(
    'a file with %j is handed over as text',
    (lines) => {
      const text = ticket(SITE, `${SITE}${lines}\n`, { isNextJs: true });
      expect([codeIn(text, 'ts'), text.includes('`app/robots.txt`')]).toEqual([undefined, true]);
    },
  );
});

test.each([
  ['user-agent: GPTBot\r\ndisallow: /\r\n\r\nuser-agent: *\r\ndisallow: /b*\r\nsitemap: /s', 0, []],
  [
    'User-agent: *\nDisallow: /b\nDisallow: /admin',
    3,
    ['remove “Disallow: /admin” for *', 'add “Disallow: /” for GPTBot', 'add “Sitemap: /s”'],
  ],
  [`${SITE}Disallow: /other`, 4, expect.arrayContaining(['add “Disallow: /b” for *'])],
])('how much of a draft is in %j', (live, missingLines, missing) => {
  const draft = 'User-agent: *\nDisallow: /b\n\nUser-agent: GPTBot\nDisallow: /\nSitemap: /s\n';
  expect(atOnce(deployOf(SITE, draft, live))).toEqual({ lines: 4, missingLines, missing, isReworded: false });
});

test('a ticket tells a rule that stays from one that goes', () => {
  expect(ticket(SITE, `${SITE}\nUser-agent: Googlebot\nDisallow: /p`)).toMatch(
    /allowed despite `Disallow: \/admin`.* Googlebot would follow its own group/,
  );
  expect(ticket(SITE, 'User-agent: *\nDisallow: /b')).toContain('allowed without `Disallow: /admin`');
});
