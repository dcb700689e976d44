import type { JudgedUrl } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import type { SitemapReport } from '../import/sitemaps/read-sitemaps';
import type { ServedPage } from '../indexing/facts';
import type { PageResources } from '../indexing/page-protocol';
import type { LogFindings } from '../lists/log-findings';
import type { SitemapFindings } from '../lists/sitemap-findings';
import type { Summary } from '../lists/summary';
import type { KeyUrl } from '../sites/key-urls';
import { formatNumber } from '../text/format';
import type { Sentence } from '../text/sentence';
import { say, verbatim } from '../text/sentence';

export interface SitemapFacts extends SitemapReport, SitemapFindings {
  summary: Summary;
  /** The first few that are submitted but blocked. */
  examples: string[];
}

/** All that an audit has fetched or been given. Everything in its report follows from this. */
export interface AuditFacts {
  at: number;
  bot: string;
  snapshot: Snapshot;
  /** The file as the user sees it, where it is withheld from us. */
  ownCopy?: Snapshot;
  /** The http, https, www and bare variants of the host. */
  variants: Snapshot[];
  home: { served: ServedPage; resources: PageResources };
  /** The files of the other hosts that the home page names. */
  otherHosts: Snapshot[];
  /** Absent where robots.txt names none. */
  sitemaps?: SitemapFacts;
  keyUrls: KeyUrl[];
  /** Of the lists that the user has loaded. */
  list?: { summary: Summary; unit?: string } | 'not-ready';
  logs?: LogFindings;
}

/** Worst first. */
export const HARMS = ['critical', 'high', 'medium', 'low'] as const;

export type Harm = (typeof HARMS)[number];

export interface AuditFinding {
  kind: 'finding';
  harm: Harm;
  title: Sentence;
  evidence: Sentence[];
  fix: Sentence;
  /** Lines for the file, where the fix is that. */
  lines?: string;
}

/** A check says what is wrong, what it found in order, or why it could not be made. */
export type AuditResult = AuditFinding | { kind: 'passed' | 'unchecked'; sentence: Sentence };

/** A check yields undefined wherever it may be paused. */
export type AuditCheck = (facts: AuditFacts) => Iterable<AuditResult | undefined>;

export const EVIDENCE_KEPT = 5;

export const BY_SUPPLIED_FILE = 'By the supplied robots.txt:';

export function finding(
  harm: Harm,
  title: Sentence,
  evidence: readonly Sentence[],
  fix: Sentence,
  total = evidence.length,
): AuditFinding {
  const more = total - Math.min(evidence.length, EVIDENCE_KEPT);
  return {
    kind: 'finding',
    harm,
    title,
    evidence: [...evidence.slice(0, EVIDENCE_KEPT), ...(more > 0 ? [say`And ${formatNumber(more)} more.`] : [])],
    fix,
  };
}

export const passed = (sentence: Sentence): AuditResult => ({ kind: 'passed', sentence });
export const unchecked = (sentence: Sentence): AuditResult => ({ kind: 'unchecked', sentence });

/** The facts with the user's copy in the place of a file that we were not shown. */
export function withOwnCopy(facts: AuditFacts): AuditFacts {
  return facts.ownCopy ? { ...facts, snapshot: facts.ownCopy } : facts;
}

/** Lets a check read the user's copy. What it then finds says so, since crawlers may get another file. */
export function byOwnCopy(check: AuditCheck): AuditCheck {
  const labelled = (result: AuditResult): AuditResult => {
    if (result.kind === 'finding') return { ...result, title: say`${BY_SUPPLIED_FILE} ${result.title}` };
    return result.kind === 'passed' ? passed(say`${BY_SUPPLIED_FILE} ${result.sentence}`) : result;
  };
  return function* (facts) {
    for (const result of check(withOwnCopy(facts))) yield result && facts.ownCopy ? labelled(result) : result;
  };
}

/** A URL and what decides it. Both may hold a site's words. */
export function judgedLine({ url, decidedBy }: Pick<JudgedUrl, 'url' | 'decidedBy'>): Sentence {
  return say`${verbatim(url)}, by ${verbatim(decidedBy, 400)}`;
}
