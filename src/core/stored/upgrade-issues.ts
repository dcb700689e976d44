// Takes format 3 to 4: findings, notes, marks and key URLs' results get the catalogue's ids.
import * as v from 'valibot';
import { botNamed } from '../bots/lookup';
import type { IssueId } from '../issues/catalogue';
import { SEVERITIES } from '../issues/entry';
import type { Mark } from '../issues/intended';
import type { PageIssueId } from '../issues/page-issues';
import { createMatcher } from '../robots/matcher';
import { parseRobotsText } from '../robots/parse';
import { count } from '../text/format';
import { plainText } from '../text/sentence';
import { hostOf, originOf, parseWebUrl } from '../urls/web-url';
import type { PageFault } from '../watch/key-pages';
import { type Audit, type AuditFinding, AuditSchema, FindingSchema, type SiteAudits, type Topic } from './audit-record';

const HarmSchema = v.picklist(SEVERITIES);
const OldFindingSchema = v.object({
  ...v.omit(FindingSchema, ['issue', 'severity']).entries,
  topic: v.string(),
  harm: HarmSchema,
  rule: v.optional(v.object({ origin: v.string(), line: v.number(), text: v.string(), url: v.optional(v.string()) })),
});
const OldAuditSchema = v.object({
  ...v.omit(AuditSchema, ['scope', 'fixedIds']).entries,
  findings: v.array(OldFindingSchema),
  covered: v.array(v.string()),
  failed: v.array(v.string()),
});
export const Format3AuditsSchema = v.object({
  origin: AuditSchema.entries.origin,
  audits: v.array(OldAuditSchema),
  leftOut: v.array(v.object({ id: v.string(), harm: HarmSchema })),
  notes: v.array(v.object({ id: v.string(), text: v.string() })),
});

export type Format3Audits = v.InferOutput<typeof Format3AuditsSchema>;
type OldAudit = v.InferOutput<typeof OldAuditSchema>;
type OldFinding = v.InferOutput<typeof OldFindingSchema>;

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

/** The issues that an old finding on pages stood for, and the answer that its pages had. */
const PAGE_IDS: Record<string, [issues: PageIssueId[], answer: string]> = {
  'pages error': [['not-found', 'server-error', 'broken-redirect', 'redirect-loop'], 'Error'],
  'pages noindex': [['noindex', 'broken-redirect'], 'Noindex'],
  'pages login': [['login-required'], 'Needs a login'],
  'pages doubtful': [['possible-noindex'], 'May not be indexed'],
  'pages redirect': [['redirect'], 'Redirects'],
  'pages canonical-elsewhere': [
    ['canonicalised', 'bad-canonical-target', 'canonical-conflict'],
    'Canonical points elsewhere',
  ],
  'pages canonical-on-other-host': [['canonical-other-domain'], 'Canonical points elsewhere'],
  'home canonical': [['canonicalised', 'bad-canonical-target', 'canonical-conflict'], ''],
};

/** The issues that a rule's finding stood for, by its topic. */
const RULE_ISSUES: Record<string, IssueId[]> = {
  file: ['site-blocked', 'blocked-resources'],
  resources: ['blocked-resources', 'needs-javascript'],
  languages: ['bad-hreflang-target'],
  pages: ['redirect-to-blocked'],
};
const ANY_BLOCK: IssueId[] = ['blocked', 'noindex-hidden', 'redirect-to-blocked', 'sitemap-blocked', 'site-blocked'];

/** Format 3 kept only words of what it found. These tell the likeliest of a finding's issues. */
const TELLING_WORDS: Partial<Record<IssueId, RegExp>> = {
  'not-found': /crawlers get HTTP 4/,
  'server-error': /crawlers get HTTP 5/,
  'redirect-loop': /redirects never end/,
  'bad-canonical-target': /a page that cannot be indexed/,
  'canonical-conflict': /more than one|tags name/,
  'redirect-to-blocked': /^[^\n]*redirects? to (a )?(blocked )?URL/,
  'sitemap-blocked': /^[\d,]+ sitemaps? (is|are) blocked/,
  'blocked-resources': /^A rule may keep Google from/,
};

const wordsOf = ({ title, evidence }: OldFinding): string => [title, ...evidence].map(plainText).join('\n');

function otherHostsIn({ evidence, affected }: OldFinding, site: string): string[] {
  const parts = [...evidence, ...affected.flatMap(({ rows }) => rows)].flat();
  const urls = parts.flatMap((part) => (typeof part === 'string' ? [] : (parseWebUrl(part.text)?.href ?? [])));
  return [...new Set(urls.map(originOf))].filter((origin) => origin !== site).map(hostOf);
}

/** Every id that an old one may stand for, the likeliest first. `finding` is absent where no kept audit has it. */
function newIds(id: string, finding: OldFinding | undefined, site: string): string[] {
  const likeliestFirst = (issues: IssueId[]): IssueId[] => {
    const isTold = (issue: IssueId): number =>
      Number(TELLING_WORDS[issue]?.test(finding ? wordsOf(finding) : '') ?? false);
    return issues.toSorted((a, b) => isTold(b) - isTold(a));
  };
  const rest = id.slice(id.indexOf(' ') + 1);
  if (SITE_IDS[id]) return [SITE_IDS[id]];
  if (id === 'pages canonical-on-other-host' && finding)
    return [...otherHostsIn(finding, site).map((host) => `canonical-other-domain ${host}`), 'canonical-other-domain'];
  if (PAGE_IDS[id]) return likeliestFirst(PAGE_IDS[id][0]);
  if (id.startsWith('rule '))
    return likeliestFirst(RULE_ISSUES[finding?.topic ?? ''] ?? ANY_BLOCK).map((issue) => `${issue} ${rest}`);
  if (id.startsWith('fault ')) return [`robots-error ${rest}`];
  if (id.startsWith('bots '))
    return [`${rest.endsWith('refused') ? 'bot-refused' : 'bot-served-differently'} test ${rest}`];
  if (!id.startsWith('host ')) return [id];
  if (finding?.topic === 'languages') return [`bad-hreflang-target ${hostOf(rest)}`];
  return finding && plainText(finding.title).startsWith('robots.txt fails')
    ? [`robots-unreachable ${rest}`]
    : [`hosts-differ ${rest}`];
}

const issueIn = (id: string): IssueId => id.split(' ')[0] as IssueId;

const PAGE_TOPICS = ['home', 'resources', 'languages', 'clicks', 'pages'];
const newTopic = (topic: string): Topic => (PAGE_TOPICS.includes(topic) ? 'pages' : (topic as Topic));

/** The URLs that a finding was about. Undefined for one about the whole site. */
function urlsOf({ id, topic, rule }: OldFinding, { origin, pages }: OldAudit): string[] | undefined {
  const home = `${origin}/`;
  if (topic === 'resources' || (topic === 'languages' && !PAGE_IDS[id])) return [home];
  if (rule) return rule.url && topic !== 'file' ? [rule.url] : undefined;
  if (!PAGE_IDS[id]) return undefined;
  const others = pages.filter(({ answer }) => answer === PAGE_IDS[id]![1]).map(({ url }) => url);
  return topic === 'home' ? [home, ...others] : others;
}

/** A mark on a whole site's finding goes by its title, two of which have new words. */
const inNewWords = (label: string): string =>
  label
    .replace('closed to Googlebot, so links to that address', 'blocked for Googlebot, so links to that host')
    .replace(/^(.* must stay blocked \w+) open to crawlers$/, '$1 allowed for crawlers');

function upgradeFinding(old: OldFinding, audit: OldAudit): AuditFinding {
  const { harm, rule, ...kept } = old;
  const id = newIds(old.id, old, audit.origin)[0]!;
  const issue = issueIn(id);
  const urls = issue === 'sitemap-blocked' ? undefined : urlsOf(old, audit);
  const isMarkedByUrl = !rule && urls !== undefined && urls.length > 0;
  return {
    ...kept,
    id,
    issue,
    topic: newTopic(old.topic),
    severity: harm,
    markable: isMarkedByUrl
      ? { ...old.markable, fault: issue, urls }
      : { ...old.markable, label: inNewWords(old.markable.label) },
    ...(rule && { rule: { origin: rule.origin, line: rule.line, text: rule.text } }),
    ...(urls && { urls }),
    ...(old.topic === 'sitemaps' && { isOnlyInSitemap: true }),
  };
}

/** Format 3 took a finding for fixed once its topic was checked, unless its URL had only left a list. */
function wasFixedIn(audit: OldAudit, { topic, rule }: OldFinding): boolean {
  if (!audit.covered.includes(topic)) return false;
  if (!rule?.url || (topic !== 'clicks' && topic !== 'key-urls')) return true;
  const file = parseRobotsText((audit.file ?? '').replace(/^ *\d+ {2}/gm, ''));
  return rule.origin === audit.origin && createMatcher(file, botNamed(audit.bot))(rule.url).allowed;
}

function upgradeAudit(audit: OldAudit, older: readonly OldAudit[]): Audit {
  const fixed = older.flatMap(({ findings }) => findings).filter((finding) => wasFixedIn(audit, finding));
  const failed = [...new Set(audit.failed.map(newTopic))];
  return {
    ...audit,
    findings: audit.findings.map((finding) => upgradeFinding(finding, audit)),
    covered: [...new Set(audit.covered.map(newTopic))].filter((topic) => !failed.includes(topic)),
    failed,
    scope: [`the home page and ${count(audit.pages.length, 'other page')}`],
    fixedIds: [...new Set(fixed.map((finding) => newIds(finding.id, finding, audit.origin)[0]!))],
  };
}

/** A note or a choice on a finding that is now several issues goes to each. */
export function upgradeAudits({ origin, audits, leftOut, notes }: Format3Audits): SiteAudits {
  const findings = audits.flatMap((audit) => audit.findings);
  function renamed<Item extends { id: string }>(items: readonly Item[]): Item[][] {
    const all = items.flatMap((item) => {
      const finding = findings.find(({ id }) => id === item.id);
      return newIds(item.id, finding, origin).map((id) => ({ ...item, id }));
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

/** A mark on a finding about pages went by its title. It now names the finding's URLs, if a kept audit tells them. */
export function upgradeMarks(marks: readonly Mark[], audits: Format3Audits | undefined): Mark[] {
  return marks.flatMap((mark) => {
    if (mark.fault !== 'audit') return mark;
    for (const audit of audits?.audits ?? []) {
      const finding = audit.findings.find(
        ({ markable }) => markable.fault === 'audit' && markable.label === mark.label,
      );
      const urls = finding && urlsOf(finding, audit);
      if (!finding || !urls?.length) continue;
      const issues = new Set(newIds(finding.id, finding, audit.origin).map(issueIn));
      return [...issues].map((fault) => ({ ...mark, fault, urls }));
    }
    return { ...mark, label: inNewWords(mark.label) };
  });
}

export interface Format3PageFault extends Omit<PageFault, 'kind'> {
  kind: string;
}

const PAGE_FAULTS: Record<string, PageIssueId> = {
  noindex: 'noindex',
  login: 'login-required',
  redirect: 'redirect-to-other-site',
  canonical: 'canonical-other-domain',
  'redirects-to-blocked': 'redirect-to-blocked',
};

function upgradeFault(fault: Format3PageFault): PageFault {
  const { kind, status } = fault;
  if (kind !== 'error') return { ...fault, kind: PAGE_FAULTS[kind]! };
  if (!status) return { kind: 'redirect-loop' };
  return { kind: status >= 500 ? 'server-error' : 'not-found', status };
}

/** For a key URL's record, and for the pages that an event names. */
export function upgradePages<Page extends { fault?: Format3PageFault }>(pages: readonly Page[]): Page[] {
  return pages.map((page) => (page.fault ? { ...page, fault: upgradeFault(page.fault) } : page));
}
