// What a check can come to.
import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import { type Graded, type Stakes, severityOf } from '../issues/severity';
import type { AuditIssue } from '../stored/audit-record';
import { count, formatNumber } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import type { AuditFacts, FileFacts } from './facts';

/** Those with one `id` share their catalogue entry and their cause, and are merged. */
export interface FoundIssue extends Omit<AuditIssue, 'topic' | 'markable'>, Partial<Pick<AuditIssue, 'markable'>> {
  kind: 'issue';
  cause?: string;
  /** Set where it keeps the bot from the whole site, and so hides whatever else is wrong. */
  stopsCrawling?: boolean;
  /** Set where its fix is the right one for all that share its id. */
  leads?: boolean;
}

/** `unchecked`: a part that was left out. `unknown`: the check was tried, and came to no answer. */
export type AuditResult =
  | FoundIssue
  | { kind: 'passed'; sentence: Sentence; proves: readonly string[] }
  | { kind: 'unchecked' | 'unknown'; sentence: Sentence };

/** A check yields undefined wherever it may be paused. */
export type AuditCheck<Facts = AuditFacts> = (facts: Facts) => Iterable<AuditResult | undefined>;

/** It is the same in every audit that meets the issue with this cause. */
export const auditIssueId = (issue: IssueId, cause?: string): string => (cause ? `${issue} ${cause}` : issue);

const ROWS_SHOWN = 3;
export const ROWS_KEPT = 100;
/** An open row of the Audit view names these. */
export const FIRST_URLS = 4;

type AsGiven =
  | 'title'
  | 'cause'
  | 'lines'
  | 'rule'
  | 'markable'
  | 'stopsCrawling'
  | 'urls'
  | 'isOnlyInSitemap'
  | 'counted'
  | 'draftFix';

export interface IssueParts extends Pick<FoundIssue, AsGiven>, Omit<Graded, 'id'> {
  issue: IssueId;
  stakes?: Stakes;
  /** The one that it is about, if not the audit's. */
  bot?: Bot;
  /** Where the check knows better than the catalogue. */
  fix?: Sentence;
  /** Shown whole. */
  evidence?: readonly Sentence[];
  /** What the title counts. The first few are shown, and the appendix has more. */
  rows?: readonly Sentence[];
  /** Where `rows` are only the first of them. */
  total?: number;
}

/** As they end an issue's evidence. */
export function firstRows({ rows, total }: { rows: readonly Sentence[]; total: number }): Sentence[] {
  const more = total - Math.min(rows.length, ROWS_SHOWN);
  return [...rows.slice(0, ROWS_SHOWN), ...(more > 0 ? [say`And ${formatNumber(more)} more.`] : [])];
}

export function auditIssue(facts: FileFacts, parts: IssueParts): FoundIssue {
  const { variant, isFromTest, stakes = {}, bot, fix, evidence = [], rows = [], total = rows.length, ...given } = parts;
  const { issue, cause, title } = given;
  return {
    kind: 'issue',
    ...given,
    id: auditIssueId(issue, cause),
    severity: severityOf({ id: issue, variant, isFromTest }, stakes, bot ?? botNamed(facts.bot)),
    fix: fix ?? [CATALOGUE[issue].fix],
    evidence: [...evidence, ...firstRows({ rows, total })],
    affected: total > 0 ? [{ claim: title, total, rows: rows.slice(0, ROWS_KEPT) }] : [],
  };
}

/** The sentence says what the pass covers. `proves` are the ids of issues that only this pass shows to be fixed. */
export const passed = (sentence: Sentence, proves: readonly string[] = []): AuditResult => ({
  kind: 'passed',
  sentence,
  proves,
});
export const unchecked = (sentence: Sentence): AuditResult => ({ kind: 'unchecked', sentence });
export const unknown = (sentence: Sentence): AuditResult => ({ kind: 'unknown', sentence });

export const isAre = (amount: number): string => (amount === 1 ? 'is' : 'are');

/** For after "the": "one page", "3 pages". */
export const countAfterThe = (amount: number, one: string, many?: string): string =>
  amount === 1 ? `one ${one}` : count(amount, one, many);
