// Which of the catalogue's issues a finding of format 3 stood for, and on which URLs. Only its words tell that.
import type { IssueId } from '../issues/catalogue';
import type { PageIssueId } from '../issues/page-issues';
import { plainText, type Sentence, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { hostOf, originOf, parseWebUrl, relativeTo } from '../urls/web-url';
import type { OldAudit, OldFinding } from './format-3-audits';

const SITE_IDS: Record<string, string> = {
  'file fails': 'robots-unreachable',
  'no file': 'no-robots',
  'key urls open': 'key-url-allowed',
  'ai search closed': 'ai-search-blocked',
  'sitemaps broken': 'sitemap-unreadable',
  'sitemaps flawed': 'sitemap-entries',
  'more rules': 'blocked more',
  facets: 'wasted-crawling',
  'log parameter': 'wasted-crawling',
  'log refused': 'bot-refused log',
  'log failed': 'errors-in-log log',
  'log file': 'robots-unreachable log',
  'log strays': 'blocked-urls-crawled',
};

/** What an old finding on pages may have stood for. The first is the one that no words tell. */
const PAGE_IDS: Record<string, PageIssueId[]> = {
  'pages error': ['not-found', 'broken-redirect', 'redirect-loop', 'server-error'],
  'pages noindex': ['noindex', 'broken-redirect'],
  'pages login': ['login-required'],
  'pages doubtful': ['possible-noindex'],
  'pages redirect': ['redirect'],
  'pages canonical-elsewhere': ['canonicalised', 'canonical-conflict'],
  'pages canonical-on-other-host': ['canonical-other-domain', 'bad-canonical-target'],
  'home canonical': ['canonicalised', 'canonical-conflict', 'bad-canonical-target'],
};

/** All that a rule did was one finding. */
const RULE_ISSUES: IssueId[] = [
  'blocked',
  'site-blocked',
  'sitemap-blocked',
  'redirect-to-blocked',
  'blocked-resources',
  'bad-hreflang-target',
  'noindex-hidden',
  'needs-javascript',
];

const TELLING_WORDS: Partial<Record<IssueId, RegExp>> = {
  'broken-redirect': /: it redirects (to|more than) /,
  'redirect-loop': /redirects never end/,
  'server-error': /crawlers get HTTP 5/,
  'canonical-conflict': /names more than one|canonical tags name/,
  'bad-canonical-target': /a page that cannot be indexed/,
  'sitemap-blocked': /\d sitemaps? (is|are) blocked/,
  'redirect-to-blocked': /redirects? to (a blocked URL|blocked URLs|a URL that is blocked)/,
  'blocked-resources': /scripts? (or|and) styles?/,
  'bad-hreflang-target': /language version|language’s home page is|languages’ home pages are/,
};

function toldBy<Id extends IssueId>(words: string, issues: readonly Id[]): Id {
  return issues.find((issue) => TELLING_WORDS[issue]?.test(words)) ?? issues[0]!;
}

/** The audit's pages that a finding's rows name, each with its row. `at` is the place of the page among a row's names. */
function pagesInRows({ affected }: OldFinding, { origin, pages }: OldAudit, at: number): [string, Sentence][] {
  const byName = new Map(pages.map(({ url }) => [verbatim(readableUrl(relativeTo(origin, url)), 500).text, url]));
  return affected
    .flatMap(({ rows }) => rows)
    .flatMap((row) => {
      const name = row.filter((part) => typeof part !== 'string')[at];
      const url = name && byName.get(name.text);
      return url ? [[url, row]] : [];
    });
}

function homeIssue({ title, evidence }: OldFinding, issues: readonly PageIssueId[]): PageIssueId {
  const [row = []] = evidence;
  const words = `${plainText(title)} ${plainText(row)}`;
  // The row named the page at the end of any redirects.
  const isRedirected = !plainText(row).startsWith('/: ');
  return isRedirected && issues.includes('broken-redirect') ? 'broken-redirect' : toldBy(words, issues);
}

/** The URLs of each issue, with the issue of the first URL first. Empty for a finding on a rule or on the whole site. */
export function urlsByIssue(finding: OldFinding, audit: OldAudit): Map<PageIssueId, string[]> {
  const { id, topic } = finding;
  const home = `${audit.origin}/`;
  if (id.startsWith('host ') && topic === 'languages') return new Map([['bad-hreflang-target', [home]]]);
  const issues = PAGE_IDS[id];
  if (!issues) return new Map();
  const pages = pagesInRows(finding, audit, 0).map(([url, row]) => ({ url, issue: toldBy(plainText(row), issues) }));
  if (topic === 'home') pages.unshift({ url: home, issue: homeIssue(finding, issues) });
  // The state of the other host is now an issue beside it, with the same cause.
  if (id === 'pages canonical-on-other-host')
    return new Map(issues.map((issue) => [issue, pages.map(({ url }) => url)]));
  const groups = [...Map.groupBy(pages, ({ issue }) => issue)];
  return new Map(groups.map(([issue, own]) => [issue, [...new Set(own.map(({ url }) => url))]]));
}

function ruleIssue({ topic, title, affected }: OldFinding): IssueId {
  const issue = toldBy(plainText(title), RULE_ISSUES);
  if (issue !== 'blocked') return issue;
  if (topic === 'file') return 'site-blocked';
  const hidden = affected.find(({ claim }) => plainText(claim).includes('noindex or gone'));
  return hidden && affected.every(({ total }) => total <= hidden.total) ? 'noindex-hidden' : 'blocked';
}

/** The pages on which a later audit can see whether it is fixed. Undefined for a finding on the whole site. */
export function urlsToRecheck(finding: OldFinding, audit: OldAudit): string[] | undefined {
  const { id, topic, rule } = finding;
  const home = `${audit.origin}/`;
  if (!id.startsWith('rule ')) {
    const urls = [...new Set([...urlsByIssue(finding, audit).values()].flat())];
    return urls.length > 0 || id in PAGE_IDS ? urls : undefined;
  }
  const issue = ruleIssue(finding);
  if (topic === 'file' || issue === 'sitemap-blocked') return undefined;
  if (topic === 'home' || issue === 'blocked-resources' || issue === 'bad-hreflang-target') return [home];
  // Its rows named the blocked URL first, and then the page that redirects there.
  if (issue === 'redirect-to-blocked') return pagesInRows(finding, audit, 1).map(([url]) => url);
  return rule?.url ? [rule.url] : [];
}

function canonicalHosts({ evidence, affected }: OldFinding, site: string): string[] {
  const rows = [...evidence, ...affected.flatMap((each) => each.rows)];
  const names = rows.flatMap((row) => row.findLast((part) => typeof part !== 'string')?.text.split(/,? /) ?? []);
  const origins = names.flatMap((name) => parseWebUrl(name)?.href ?? []).map(originOf);
  return [...new Set(origins)].filter((origin) => origin !== site).map(hostOf);
}

/** A finding, with the audit that has it. */
export type KeptFinding = [finding: OldFinding, audit: OldAudit];

function pageIds(id: string, kept: KeptFinding | undefined): string[] {
  const hosts = kept && id === 'pages canonical-on-other-host' ? canonicalHosts(kept[0], kept[1].origin) : [];
  if (hosts.length > 0) return hosts.flatMap((host) => PAGE_IDS[id]!.map((issue) => `${issue} ${host}`));
  const issues = kept ? [...urlsByIssue(...kept).keys()] : [];
  return issues.length > 0 ? issues : PAGE_IDS[id]!;
}

/** Every id that an old one stands for, the likeliest first. `kept` is absent where no kept audit has it. */
export function newIds(id: string, kept?: KeptFinding): string[] {
  const finding = kept?.[0];
  const rest = id.slice(id.indexOf(' ') + 1);
  if (SITE_IDS[id]) return [SITE_IDS[id]];
  if (PAGE_IDS[id]) return pageIds(id, kept);
  if (id.startsWith('rule '))
    return [...new Set([finding ? ruleIssue(finding) : 'blocked', ...RULE_ISSUES])].map((issue) => `${issue} ${rest}`);
  if (id.startsWith('fault ')) return [`${rest.startsWith('site-closed') ? 'site-blocked' : 'robots-error'} ${rest}`];
  if (id.startsWith('bots '))
    return [`${rest.endsWith('refused') ? 'bot-refused' : 'bot-served-differently'} test ${rest}`];
  if (!id.startsWith('host ')) return [id];
  if (finding?.topic === 'languages') return [`bad-hreflang-target ${hostOf(rest)}`];
  const ids = [`hosts-differ ${rest}`, `robots-unreachable ${rest}`];
  return finding && plainText(finding.title).includes('robots.txt fails') ? ids.reverse() : ids;
}
