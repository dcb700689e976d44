// What a check can come to.
import type { AuditFinding, Harm } from '../stored/audit-record';
import { count, formatNumber } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import type { AuditFacts } from './facts';

/** Findings with one `id` have one cause, and become one finding. */
export interface Found extends Omit<AuditFinding, 'topic' | 'markable'>, Partial<Pick<AuditFinding, 'markable'>> {
  kind: 'finding';
  /** Set where it keeps the bot from the whole site, and so hides whatever else is wrong. */
  stopsCrawling?: boolean;
  /** Set where its fix is the right one for all that share its id. */
  leads?: boolean;
}

/** `unchecked`: a part that was left out. `failed`: the check was tried, and came to no answer. */
export type AuditResult = Found | { kind: 'passed' | 'unchecked' | 'failed'; sentence: Sentence };

/** A check yields undefined wherever it may be paused. */
export type AuditCheck = (facts: AuditFacts) => Iterable<AuditResult | undefined>;

const ROWS_SHOWN = 3;
export const ROWS_KEPT = 100;

interface Parts extends Pick<Found, 'id' | 'harm' | 'title' | 'fix' | 'lines' | 'rule' | 'markable' | 'stopsCrawling'> {
  /** Shown whole. */
  evidence?: readonly Sentence[];
  /** What the title counts. The first few are shown, and the appendix has more. */
  rows?: readonly Sentence[];
  /** Where `rows` are only the first of them. */
  total?: number;
}

export function finding({ evidence = [], rows = [], total = rows.length, ...parts }: Parts): Found {
  const more = total - Math.min(rows.length, ROWS_SHOWN);
  return {
    kind: 'finding',
    ...parts,
    evidence: [...evidence, ...rows.slice(0, ROWS_SHOWN), ...(more > 0 ? [say`And ${formatNumber(more)} more.`] : [])],
    affected: total > 0 ? [{ claim: parts.title, total, rows: rows.slice(0, ROWS_KEPT) }] : [],
  };
}

export const passed = (sentence: Sentence): AuditResult => ({ kind: 'passed', sentence });
export const unchecked = (sentence: Sentence): AuditResult => ({ kind: 'unchecked', sentence });
export const failed = (sentence: Sentence): AuditResult => ({ kind: 'failed', sentence });

export const isAre = (amount: number): string => (amount === 1 ? 'is' : 'are');

/** For after "the": "one page", "3 pages". */
export const countAfterThe = (amount: number, one: string, many?: string): string =>
  amount === 1 ? `one ${one}` : count(amount, one, many);

/** `what` follows "URL" and "URLs". */
export const noneIsBlocked = (amount: number, what: Sentence): Sentence =>
  amount === 1
    ? say`The one URL ${what} is not blocked.`
    : say`Of the ${count(amount, 'URL')} ${what}, none is blocked.`;

export const thesePages = (amount: number): string => (amount === 1 ? 'this page' : 'these pages');

/** From this share on, it is more likely a mistake than a choice. */
const GRAVE_SHARE = 0.05;
const TELLING_SHARE = 0.02;
const TELLING_AMOUNT = 100;

export function harmOfShare(part: number, whole: number): Harm {
  if (part >= GRAVE_SHARE * whole) return 'high';
  return part >= TELLING_SHARE * whole || part >= TELLING_AMOUNT ? 'medium' : 'low';
}
