// Gives format 3's findings, notes and marks the catalogue's ids. Only a finding's words tell which issue it was, and where.

import { botLabel, botNamed } from '../bots/lookup';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Mark } from '../issues/intended';
import type { PageIssueId } from '../issues/page-issues';
import { createMatcher } from '../robots/matcher';
import { parseRobotsText } from '../robots/parse';
import { count } from '../text/format';
import { plainText, type Sentence, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { hostOf, originOf, parseWebUrl, relativeTo } from '../urls/web-url';
import type { Audit, AuditIssue, SiteAudits, Topic } from './audit-record';
import type { OldAudit, OldAudits, OldFinding } from './old-formats';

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
function urlsByIssue(finding: OldFinding, audit: OldAudit): Map<PageIssueId, string[]> {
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
function urlsToRecheck(finding: OldFinding, audit: OldAudit): string[] | undefined {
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

const PAGE_TOPICS = ['home', 'resources', 'languages', 'clicks', 'pages'];
const newTopic = (topic: string): Topic => (PAGE_TOPICS.includes(topic) ? 'pages' : (topic as Topic));

/** `key-urls` now holds only what the check of the pages does not: other bots, and URLs that must stay blocked. */
function topicOf({ id, topic, title }: OldFinding, { bot }: OldAudit): Topic {
  const isOfPages = id.startsWith('pages ') || /redirects? to /.test(plainText(title));
  const isForItsBot = plainText(title).endsWith(` for ${botLabel(botNamed(bot))}`);
  return topic === 'key-urls' && (isOfPages || isForItsBot) ? 'pages' : newTopic(topic);
}

/** A mark on a whole site's finding goes by its words, and these have new ones. */
const NEW_WORDS: [old: string | RegExp, now: string][] = [
  ['its server is not answering it with 200', 'its server does not return 200 for it'],
  ['closed to Googlebot, so links to that address', 'blocked for Googlebot, so links to that host'],
  [/^(.* must stay blocked \w+) open to crawlers$/, '$1 allowed'],
];

const inNewWords = (label: string): string => NEW_WORDS.reduce((text, [old, now]) => text.replace(old, now), label);

const isAmong = (all: readonly Sentence[], one: Sentence): boolean => all.map(plainText).includes(plainText(one));

function upgradeFinding(old: OldFinding, audit: OldAudit): AuditIssue {
  const { harm, rule, markable, affected, evidence, fix, ...kept } = old;
  const rows = affected.flatMap((each) => each.rows);
  const id = newIds(old.id, [old, audit])[0]!;
  const issue = id.split(' ')[0] as IssueId;
  const urls = urlsToRecheck(old, audit);
  const [markedUrls] = urlsByIssue(old, audit).values();
  const isOnlyInSitemap = urls && (old.topic === 'sitemaps' || old.topic === 'pages') && affected.length === 1;
  return {
    ...kept,
    id,
    issue,
    topic: topicOf(old, audit),
    severity: harm,
    // The evidence repeated the first rows.
    evidence: evidence.filter((each) => !isAmong(rows, each) && !/^And [\d,]+ more\.$/.test(plainText(each))),
    rows,
    total: affected.reduce((sum, { total }) => sum + total, 0),
    // "Nothing, if the block is meant" tells a client nothing.
    fix: plainText(fix).startsWith('Nothing') ? [CATALOGUE[issue].fix] : fix,
    markable: markedUrls
      ? { ...markable, fault: issue, urls: markedUrls }
      : { ...markable, label: inNewWords(markable.label) },
    ...(rule && { rule: { origin: rule.origin, line: rule.line, text: rule.text } }),
    ...(urls && { urls }),
    ...(isOnlyInSitemap && { isOnlyInSitemap }),
  };
}

/** Format 3 took a finding for fixed once its topic was checked, unless its URL had only left a list. */
function wasFixedIn(audit: OldAudit, { topic, rule }: OldFinding): boolean {
  if (!audit.covered.includes(topic)) return false;
  if (!rule?.url || (topic !== 'clicks' && topic !== 'key-urls')) return true;
  const file = parseRobotsText((audit.file ?? '').replace(/^ *\d+ {2}/gm, ''));
  return rule.origin === audit.origin && createMatcher(file, botNamed(audit.bot))(rule.url).allowed;
}

const findingsIn = (audits: readonly OldAudit[]): KeptFinding[] =>
  audits.flatMap((audit) => audit.findings.map((finding): KeptFinding => [finding, audit]));

const NO_RESULT = ['Not requested', 'Could not tell'];

function upgradeAudit(audit: OldAudit, older: readonly OldAudit[]): Audit {
  const fixed = findingsIn(older).filter(([finding]) => wasFixedIn(audit, finding));
  const failed = [...new Set(audit.failed.map(newTopic))];
  const checked = audit.pages.filter(({ url, answer }) => url !== `${audit.origin}/` && !NO_RESULT.includes(answer));
  const { findings, ...kept } = audit;
  return {
    ...kept,
    issues: findings.map((finding) => upgradeFinding(finding, audit)),
    covered: [...new Set(audit.covered.map(newTopic))].filter((topic) => !failed.includes(topic)),
    failed,
    scope: [checked.length > 0 ? `the home page and ${count(checked.length, 'other page')}` : 'the home page'],
    // A finding that is still there may have changed its likeliest issue, and with that its new id.
    fixedIds: [
      ...new Set(
        fixed
          .filter(([{ id }]) => !audit.findings.some((each) => each.id === id && each.harm !== 'note'))
          .map((each) => newIds(each[0].id, each)[0]!),
      ),
    ],
  };
}

/** A note or a choice on a finding that is now several issues goes to each. */
export function upgradeAudits({ origin, audits, leftOut, notes }: OldAudits): SiteAudits {
  const findings = findingsIn(audits);
  function renamed<Item extends { id: string }>(items: readonly Item[]): Item[][] {
    const all = items.flatMap((item) => {
      const kept = findings.filter(([{ id }]) => id === item.id);
      const ids = kept.length > 0 ? kept.flatMap((each) => newIds(item.id, each)) : newIds(item.id);
      return [...new Set(ids)].map((id) => ({ ...item, id }));
    });
    return [...Map.groupBy(all, ({ id }) => id).values()];
  }
  return {
    origin,
    audits: audits.map((audit, at) => upgradeAudit(audit, audits.slice(at + 1))),
    leftOut: renamed(leftOut).map((same) => ({ id: same[0]!.id, severity: same[0]!.harm })),
    notes: renamed(notes).map((same) => ({ id: same[0]!.id, text: same.map(({ text }) => text).join('\n') })),
  };
}

/** A mark on a finding about pages went by its title. It now names each URL's issue, if a kept audit tells them. */
export function upgradeMarks(marks: readonly Mark[], audits: OldAudits | undefined): Mark[] {
  const findings = findingsIn(audits?.audits ?? []);
  return marks.flatMap((mark) => {
    if (mark.fault === 'only-cdn') return { ...mark, label: inNewWords(mark.label) };
    if (mark.fault !== 'audit') return mark;
    const kept = findings.find(([{ markable }]) => markable.fault === 'audit' && markable.label === mark.label);
    const issues = kept ? [...urlsByIssue(...kept)] : [];
    if (issues.length === 0) return { ...mark, label: inNewWords(mark.label) };
    return issues.map(([fault, urls]) => ({ ...mark, fault, urls }));
  });
}
