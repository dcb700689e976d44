import { botNamed } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { rulesAreKnown } from '../crawl/file-status';
import { meansGone } from '../crawl/snapshot';
import { namedSitemaps } from '../import/sitemaps/named-sitemaps';
import type { SitemapFile } from '../import/sitemaps/read-sitemap';
import { SITEMAP_IMAGE_LIMIT, type SitemapReport, type Sitemaps } from '../import/sitemaps/read-sitemaps';
import {
  describeProblem,
  describeSitemapIssue,
  isFatal,
  isOurProblem,
  type SitemapIssueKind,
  STOPS,
} from '../import/sitemaps/sitemap-issues';
import { imageCrawlerOf } from '../page/checks/images';
import { isStockRule } from '../page/checks/rule-place';
import { count, formatNumber } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import { type AuditFacts, type FileFacts, fileInUse, hasRun, type ListFacts } from './facts';
import { blocksWholeSite } from './page-plan';
import { type AuditResults, auditIssue, blockedIssue, byBlockingRule, passed, unchecked, unknown } from './results';
import { address, countAfterThe, countIs } from './wording';

/** Search Console reports these as errors, though it reads the rest of the file. */
const ENTRY_ERRORS: SitemapIssueKind[] = [
  'bad-lastmod',
  'bad-hreflang',
  'long-address',
  'not-full-url',
  'no-address',
  'loose-address',
];

export function* blockedSitemaps(
  facts: FileFacts,
  files: { url: string }[] = namedSitemaps(fileInUse(facts)),
): AuditResults {
  const all = files.map(({ url }) => url);
  for (const [rule, urls] of byBlockingRule(facts, all, botNamed(facts.bot)))
    yield blockedIssue(facts, rule, count(urls.length, 'sitemap'), { issue: 'sitemap-blocked' });
}

function* brokenFiles(facts: AuditFacts, { files, stopped }: SitemapReport): AuditResults {
  const isOurs = ({ problem, status }: SitemapFile): boolean =>
    isOurProblem(problem!, status) ||
    // Where robots.txt is behind a login, this is the login form.
    (problem === 'web-page' && fileInUse(facts).suppliedBy !== undefined);
  const unread = files.filter((file) => file.problem && isOurs(file));
  const row = (file: SitemapFile, fatal: boolean): Sentence[] => {
    const { url, problem, status, faults } = file;
    const words = [
      ...(fatal && problem && !isOurs(file) ? [say` ${describeProblem(problem, status)}`] : []),
      ...faults.filter((issue) => isFatal(issue) === fatal).map((issue) => say` ${describeSitemapIssue(issue)}`),
    ];
    return words.length > 0 ? [say`${address(facts, url)}:${words.flat()}`] : [];
  };
  const broken = files.flatMap((file) => row(file, true));
  const flawed = files.flatMap((file) => row(file, false));
  if (broken.length > 0)
    yield auditIssue(facts, {
      issue: 'sitemap-unreadable',
      title: say`${countIs(broken.length, 'sitemap')} invalid or cannot be read whole`,
      rows: broken,
    });
  if (flawed.length > 0)
    yield auditIssue(facts, {
      issue: 'sitemap-entries',
      variant: files.some(({ faults }) => faults.some(({ kind }) => ENTRY_ERRORS.includes(kind))) ? 'error' : undefined,
      title: say`${count(flawed.length, 'sitemap has', 'sitemaps have')} entries that search engines may reject`,
      rows: flawed,
    });
  const [first] = unread;
  const example = first && say`${address(facts, first.url)}: ${describeProblem(first.problem!, first.status)}`;
  if (example) yield unknown(say`${count(unread.length, 'sitemap')}, such as ${example}`);
  if (stopped) yield unknown(say`The rest of the sitemaps. ${STOPS[stopped]}`);
}

function* blockedImages(facts: AuditFacts, { images = [] }: Sitemaps): AuditResults {
  const bot = botNamed(facts.bot);
  // Where the whole site is blocked, that is the one issue.
  if (!pageRulesOf(bot).buildsIndex || blocksWholeSite(fileInUse(facts), bot)) return;
  for (const [rule, urls] of byBlockingRule(facts, images, imageCrawlerOf(bot)))
    if (!isStockRule(rule))
      yield blockedIssue(facts, rule, `${count(urls.length, 'image')} in the sitemaps`, { issue: 'blocked-image' });
  if (images.length === SITEMAP_IMAGE_LIMIT)
    yield unchecked(say`The sitemaps’ images past the first ${formatNumber(SITEMAP_IMAGE_LIMIT)}.`);
}

function* withoutSitemap(facts: AuditFacts): AuditResults {
  const { url, problem = 'empty', status } = facts.triedSitemap!;
  const tried = say`${address(facts, url)}: ${describeProblem(problem, status)}`;
  const isAbsent = meansGone(status ?? 0) || status === 200;
  if (!isAbsent || isOurProblem(problem, status) || !rulesAreKnown(fileInUse(facts)))
    return yield unchecked(say`Sitemaps: we know of none. ${tried}`);
  yield auditIssue(facts, {
    issue: 'no-sitemap',
    title: say`robots.txt names none, and there is none at /sitemap.xml`,
    evidence: [
      tried,
      say`One at another URL may still be submitted in Search Console. Read it in Add data, and it counts.`,
    ],
  });
}

export function* sitemapChecks(facts: ListFacts): AuditResults {
  if (!hasRun(facts)) return yield* blockedSitemaps(facts);
  const { sitemaps } = facts;
  if (!sitemaps) return yield* facts.triedSitemap ? withoutSitemap(facts) : [];
  yield* blockedImages(facts, sitemaps);
  // One that the user once read may have been removed on purpose.
  const retired = sitemaps.files.filter(
    ({ url, status }) => meansGone(status ?? 0) && facts.unnamedSitemaps.includes(url),
  );
  const report = { ...sitemaps, files: sitemaps.files.filter((file) => !retired.includes(file)) };
  const results = [...blockedSitemaps(facts, report.files), ...brokenFiles(facts, report)];
  yield* results;
  if (results.length === 0 && report.files.length > 0)
    yield passed(say`The ${countAfterThe(report.files.length, 'sitemap')} can be read whole.`, ['no-sitemap']);
  for (const { url } of retired)
    yield unchecked(
      say`The sitemap ${address(facts, url)}, which is gone. robots.txt does not name it, so that matters only if it is still submitted.`,
    );
}
