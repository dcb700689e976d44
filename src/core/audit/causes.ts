// An issue with one cause is reported once, however many checks show it.

import type { DraftFix } from '../draft/issue-fix';
import type { IssueId } from '../issues/catalogue';
import { markOn } from '../issues/intended';
import { worstSeverityFirst } from '../issues/severity';
import type { AuditIssue, Counted, Topic } from '../stored/audit-record';
import { count } from '../text/format';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import type { FileFacts } from './facts';
import { auditIssue, type FoundIssue, markableWords, ROWS_KEPT } from './results';

export type Placed = FoundIssue & { topic: Topic };

/** Past this many, rules share one issue, or one note. */
const MOST_RULES = 20;
export const MORE_RULES = 'blocked more';

/** These only repeat that a rule blocks the whole site. */
const PART_OF_SITE_BLOCK: readonly IssueId[] = ['blocked', 'noindex-hidden', 'sitemap-blocked'];

/** The parts where the issue is probably meant count only if it has no others. */
function partsThatCount(same: readonly Placed[]): readonly Placed[] {
  const open = same.filter(({ severity }) => severity !== 'note');
  return open.length > 0 ? open : same;
}

function countedTogether(same: readonly Pick<AuditIssue, 'counted'>[]): Counted | undefined {
  const parts = same.flatMap(({ counted }) => counted ?? []);
  if (parts.length === 0) return undefined;
  return {
    groups: [...new Set(parts.flatMap(({ groups }) => groups))],
    urls: parts.reduce((sum, { urls }) => sum + urls, 0),
    clicks: parts.reduce((sum, { clicks }) => sum + clicks, 0),
    hasUnlisted: parts.some(({ hasUnlisted }) => hasUnlisted),
    first: parts.flatMap(({ first }) => first).slice(0, ROWS_KEPT),
  };
}

/** It frees all the URLs that the issue counts, whichever check showed them. */
function fixTogether({ draftFix }: Placed, same: readonly Placed[]): DraftFix | undefined {
  if (draftFix?.kind !== 'allow') return draftFix;
  const fixes = partsThatCount(same).flatMap((each) => each.draftFix ?? []);
  const urls = fixes.flatMap((fix) => (fix.kind === 'allow' && fix.bot === draftFix.bot ? fix.urls : []));
  const deletion = fixes.find(({ kind }) => kind === 'delete');
  return deletion ?? { ...draftFix, urls: [...new Set([...draftFix.urls, ...urls])] };
}

/** `same` are worst first. One speaks for all, and the others add what they showed. */
function merged(same: readonly Placed[], origin: string): AuditIssue {
  const lead = same.find(({ leads }) => leads) ?? same.find(({ issue }) => issue === 'site-blocked') ?? same[0]!;
  const { kind, cause, leads, stopsCrawling, outlastsRule, ...kept } = lead;
  const isSiteBlock = lead.issue === 'site-blocked';
  // The checks of the file itself only restate the rule.
  const others = same.filter((other) => other !== lead && other.topic !== 'file');
  const withUrls = same.filter(({ counted }) => counted);
  function also(other: Placed): Sentence[] {
    if (!other.counted) return [say`Also: ${other.title}.`];
    // A block of the whole site counts all its URLs, and needs no account of each kind.
    if (isSiteBlock) return other === withUrls[0] ? [say`It blocks ${other.title}.`] : [];
    if (partsThatCount(same).includes(other)) return [say`It also affects ${other.title}.`];
    return [say`Not counted, as we know of nothing at stake: ${other.title}.`];
  }
  const counting = isSiteBlock ? withUrls : partsThatCount(withUrls);
  const counted = countedTogether(counting);
  const further = lead.counted ? counted!.urls - lead.counted.urls : 0;
  return {
    ...kept,
    title: further > 0 ? say`${lead.title}, and ${count(further, 'other URL')}` : lead.title,
    // It counts only the lead's URLs.
    stakes: further > 0 ? undefined : lead.stakes,
    urls: lead.urls && [...new Set([lead, ...counting].flatMap(({ urls = [] }) => urls))],
    severity: same[0]!.severity,
    evidence: [...lead.evidence, ...others.flatMap(also)],
    rows: [lead, ...others].flatMap(({ rows }) => rows),
    total: others.reduce((sum, { total }) => sum + total, lead.total),
    markable: lead.markable ?? markableWords(origin, plainText(lead.title)),
    counted,
    draftFix: fixTogether(lead, same),
  };
}

function together(facts: FileFacts, rules: readonly AuditIssue[]): AuditIssue {
  const { topic, severity } = rules[0]!;
  const found = auditIssue(facts, {
    issue: 'blocked',
    cause: severity === 'note' ? 'more notes' : 'more',
    title: say`${count(rules.length, 'more rule')} ${rules.length === 1 ? 'blocks' : 'block'} URLs ${severity === 'note' ? 'with nothing at stake' : 'that the site uses'}`,
    rows: rules.map(({ rule, title }) => say`${verbatim(rule!.text)}, on line ${rule!.line}: ${title}`),
    urls: rules.flatMap(({ urls = [] }) => urls.slice(0, 1)),
    counted: countedTogether(rules),
    fix: say`Go through them in this order. Narrow or remove each that blocks pages which should be found.`,
  });
  return merged([{ ...found, severity, topic }], facts.origin);
}

/** Worst first. Within one severity, they keep their order. */
export function byCause(found: readonly Placed[], facts: FileFacts): AuditIssue[] {
  const siteBlocks = new Map(found.filter(({ issue }) => issue === 'site-blocked').map(({ cause, id }) => [cause, id]));
  const idOf = ({ id, issue, cause, outlastsRule }: Placed): string =>
    (PART_OF_SITE_BLOCK.includes(issue) && !outlastsRule && siteBlocks.get(cause)) || id;
  const groups = [...Map.groupBy(found.toSorted(worstSeverityFirst), idOf).values()];
  const issues = groups.map((same) => merged(same, facts.origin));
  const rules = issues.filter(({ issue, markable }) => issue === 'blocked' && !markOn(markable, facts.marks));
  const kinds = Map.groupBy(rules, ({ severity }) => severity === 'note').values();
  const surplus = [...kinds].map((same) => same.slice(MOST_RULES)).filter((rest) => rest.length > 0);
  const folded = new Set(surplus.flat());
  const own = issues.filter((each) => !folded.has(each));
  return [...own, ...surplus.map((rest) => together(facts, rest))].sort(worstSeverityFirst);
}
