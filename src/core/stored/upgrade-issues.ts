// Takes format 3 to 4: findings, notes and marks get the catalogue's ids.

import { botLabel, botNamed } from '../bots/lookup';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import type { Mark } from '../issues/intended';
import { createMatcher } from '../robots/matcher';
import { parseRobotsText } from '../robots/parse';
import { count } from '../text/format';
import { plainText, type Sentence } from '../text/sentence';
import type { Audit, AuditIssue, SiteAudits, Topic } from './audit-record';
import type { Format3Audits, OldAudit, OldFinding } from './format-3-audits';
import { type KeptFinding, newIds, urlsByIssue, urlsToRecheck } from './upgrade-finding-ids';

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
  ['Some AI search bots are shut out, so their answers', 'their answers'],
  ['The site has no robots.txt', 'everything may be crawled'],
  ['robots.txt fails, which stops Google from crawling the site', 'Google stops crawling the site'],
  [/^The site is down: .*/, 'the site is down, and its home page fails too'],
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
export function upgradeAudits({ origin, audits, leftOut, notes }: Format3Audits): SiteAudits {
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
export function upgradeMarks(marks: readonly Mark[], audits: Format3Audits | undefined): Mark[] {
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
