import { expect, test } from 'vitest';
import { botNamed } from '../../src/core/bots/lookup';
import { reasonFor } from '../../src/core/crawl/verdict-wording';
import { crawlDelay, describeDelay } from '../../src/core/explain/crawl-delay';
import { explain } from '../../src/core/explain/explain';
import { markedPath } from '../../src/core/explain/marked-path';
import { statedPreferences } from '../../src/core/explain/preferences';
import { sitemapLink } from '../../src/core/explain/sitemap-links';
import { unfold } from '../../src/core/lint';
import { pageReport } from '../../src/core/page/checks/page-report';
import cases from '../fixtures/user-cases.json';
import { lintRobots } from './at-once';
import { found, ORIGIN, snapshotOf } from './support';

const NO_FAULT = { never: /^(error|warning)/m };
const ONE_FINDING = { never: /^(error|warning|note) .*\n(error|warning|note) /m };

/** What the popup must say for each case's `tell`. */
const TOLD = {
  'site left locked': [/^error 2: The whole site is blocked for every bot without a group of its own/m],
  'empty Disallow': [/line 2 is empty, so it forbids nothing/, NO_FAULT],
  'folder opened inside a closed one': [/^match 2: Loses to line 3, which is longer/m],
  tie: [/^match 2: As long as line 3, and Allow wins a tie/m, /^warning 2: This rule never decides/m],
  'file type': [/line 2 does not match, because the query comes after its end anchor/],
  'letter case': [/Near miss: .* line 2 would match but for letter case/],
  'rule is a prefix': [/^url \[\/pay\]roll-guide$/m],
  'bare question mark': [/The \? is part of the URL, even with nothing after it/],
  fragment: [/fragment .* not part of the match/],
  accents: [/Raw and percent-escaped characters are equal, in either hex case/],
  'escaped slash': [/%2F, for one, is not a slash/],
  'leading wildcard': [NO_FAULT, /^url \/a\/b\[\.doc\]$/m],
  'no leading slash': [/^warning 2: .* can never match.* => Disallow: \/prices\.html$/m],
  'full address in a rule': [/^warning 2: .* can never match.* => Disallow: \/manuals\/$/m],
  'two paths on one line': [/^warning 2: .* one path with a space.* => Disallow: \/cache\/\nDisallow: \/old\/$/m],
  'double slash': [/^warning 2: .* only the path “\/\/pdf”\. A wildcard was probably meant/m],
  'agent and rule on one line': [/^error 1: .* is never read.* => User-agent: \*\nDisallow: \/manuals\/$/m],
  'star in brackets': [/^warning 1: .* names no bot.* => User-agent: \*$/m],
  'star after a name': [/The “\*” after its name is ignored/, NO_FAULT],
  'company name for a bot': [
    /^warning 1: “Google” is not a bot’s token.* => User-agent: Googlebot$/m,
    /follows the \* group/,
  ],
  'misspelling Google accepts': [/^warning 2: .* read as Disallow by Google; other crawlers may.* => Disallow: /m],
  'misspelling nobody accepts': [/^warning 3: .* ignore this line.* => Allow: \/news\/$/m],
  'missing colon': [/^warning 2: .* Google accepts that, but other.* => Disallow: \/cart$/m],
  'rule before any agent': [/^warning 1: This line belongs to no group/m],
  'own group drops the * rules': [/Googlebot has its own group/, /line 2 would have blocked this URL/],
  'split groups merge': [/These 2 groups count as one/, /Allow wins a tie/],
  'Crawl-delay joins two groups': [
    /^error 2: For Google, “\*” on line 1 shares the rules of .* line 4.* => Crawl-delay: 4\nDisallow:$/m,
    /probably by accident/,
  ],
  'Crawl-delay parts them for Bing': [
    /end this group at line 2\. Google reads the file differently.* would block this URL/,
  ],
  'Sitemap joins two groups': [/^error 2: .* line 1 shares the rules of .* line 4/m],
  'delay limits pages a day': [/Bingbot fetches at most 4,320 pages a day/, /Google ignores the line/],
  'image bot falls back': [/no group of its own, so it follows the Googlebot group/],
  'ads bot ignores *': [/obeys only a group that names it/],
  'digits in a token': [/MJ12bot has its own group/, NO_FAULT],
  'spaces in a token': [/Spider has its own group/, NO_FAULT],
  'robots.txt itself': [/may always be fetched \(RFC 9309\)/],
  'Noindex line': [/^warning 2: Google ignores Noindex.* meta tag or an X-Robots-Tag header/m],
  'newer field': [/^preference Content-Signal: search=yes, ai-train=no$/m, NO_FAULT],
  'relative sitemap': [
    /^warning 3: A Sitemap line needs a full URL/m,
    /^sitemap https:\/\/example\.com\/sitemap\.xml$/m,
  ],
  'blocked sitemap': [/sitemap on line 3 is blocked by the rule on line 2/],
  'HTML instead of a file': [/^warning 1: The server sent a web page/m, ONE_FINDING],
  'saved from a word processor': [/^error 1: The file is rich text.* Save it as plain text/m, ONE_FINDING],
  'secret path announced': [/^note 2: robots\.txt is public, so this line tells everyone/m],
};

function everythingSaid({ file, bot, crawl, snapshot }, url) {
  const { group, matches, notes } = explain(file, bot, url);
  const delay = crawlDelay(file, bot);
  return [
    reasonFor(crawl, snapshot.outcome, bot),
    `url ${markedPath(url, crawl.verdict.pattern)
      .map(({ text, isMatched }) => (isMatched ? `[${text}]` : text))
      .join('')}`,
    group,
    ...notes,
    ...matches.map(({ line, why }) => `match ${line}: ${why}`),
    delay ? describeDelay(delay, bot) : '',
    ...file.sitemaps.map((record) => `sitemap ${sitemapLink(record, ORIGIN).url}`),
    ...statedPreferences(file).map(({ record }) => `preference ${record.text}`),
    ...unfold(lintRobots(file, ORIGIN)).map(
      ({ level, line, message, fix }) => `${level} ${line}: ${message}${fix ? ` => ${fix}` : ''}`,
    ),
  ].join('\n');
}

test.each(cases)('$name', ({ name, robots, bot, url, allowed, line }) => {
  const report = pageReport(url, snapshotOf(found(robots)), botNamed(bot), undefined, 0);
  expect([report.crawl.verdict.allowed, report.crawl.verdict.rule?.line ?? 0]).toEqual([allowed, line]);
  const said = everythingSaid(report, url);
  for (const told of TOLD[name]) {
    if (told.never) expect(said).not.toMatch(told.never);
    else expect(said).toMatch(told);
  }
});
