// What a check can come to, and how an issue is made.

import type { Bot } from '../bots/bot';
import { botLabel, botNamed } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { describeAuthor } from '../builders/wording';
import { fileOf, judgeByFetch } from '../crawl/judge';
import type { DraftFix } from '../draft/issue-fix';
import { CATALOGUE, type IssueId } from '../issues/catalogue';
import { type Markable, markableRule } from '../issues/intended';
import { type Graded, type Stakes, severityOf } from '../issues/severity';
import type { RulePlace } from '../page/checks/check';
import { ruleCause } from '../page/checks/rule-place';
import { isRule, type RobotsFile } from '../robots/file';
import { lineKey, recordAt } from '../robots/source-lines';
import type { AuditIssue } from '../stored/audit-record';
import { listSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials, originOf, robotsUrl } from '../urls/web-url';
import type { FileFacts } from './facts';
import { linesBehind } from './rules-behind';
import { address, isAre } from './wording';

/** Those with one `id` share their catalogue entry and their cause, and are merged. */
export interface FoundIssue extends Omit<AuditIssue, 'topic' | 'markable'>, Partial<Pick<AuditIssue, 'markable'>> {
  kind: 'issue';
  cause?: string;
  /** Set where it keeps the bot from the whole site, and so hides whatever else is wrong. */
  stopsCrawling?: boolean;
  /** Set where its fix is the right one for all that share its id. */
  leads?: boolean;
  /** Set where the URLs would still be out of search without the rule. */
  outlastsRule?: boolean;
}

/** `unchecked`: a part that was left out. `unknown`: the check was tried, and came to no answer. */
export type AuditResult =
  | FoundIssue
  | { kind: 'passed'; sentence: Sentence; proves?: string[] }
  | { kind: 'unchecked' | 'unknown'; sentence: Sentence };

/** A check yields undefined wherever it may be paused. */
export type AuditResults = Iterable<AuditResult | undefined>;

/** The sentence says what the pass covers. `proves` are the ids of issues that only this pass shows to be fixed. */
export const passed = (sentence: Sentence, proves?: string[]): AuditResult => ({ kind: 'passed', sentence, proves });
export const unchecked = (sentence: Sentence): AuditResult => ({ kind: 'unchecked', sentence });
export const unknown = (sentence: Sentence): AuditResult => ({ kind: 'unknown', sentence });

/** It is the same in every audit that meets the issue with this cause. */
export const auditIssueId = (issue: IssueId, cause?: string): string => (cause ? `${issue} ${cause}` : issue);

export const ROWS_KEPT = 100;

/** A `fix` is given only where the check knows better than the catalogue. */
export interface IssueParts extends Partial<Omit<FoundIssue, 'id' | 'severity'>>, Omit<Graded, 'id'> {
  issue: IssueId;
  title: Sentence;
  gradedBy?: Stakes;
  /** The one that it is about, if not the audit's. */
  bot?: Bot;
  /** The words that a mark of "intended" goes by, where they are not the title. Stored marks hold them, so they never change. */
  markedAs?: string;
}

/** An issue that rests on no line and no URL is marked by its words, so that it comes back when they change. */
export function markableWords(origin: string, label: string): Markable {
  return { origin, fault: 'audit', lines: [], label };
}

export function auditIssue(facts: FileFacts, parts: IssueParts): FoundIssue {
  const { variant, isFromTest, gradedBy = {}, bot = botNamed(facts.bot), rows = [], markedAs, ...given } = parts;
  const { issue, cause, fix } = given;
  return {
    kind: 'issue',
    evidence: [],
    total: rows.length,
    markable: markedAs ? markableWords(facts.origin, markedAs) : undefined,
    ...given,
    id: auditIssueId(issue, cause),
    severity: severityOf({ id: issue, variant, isFromTest }, gradedBy, bot),
    fix: fix ?? [CATALOGUE[issue].fix],
    rows: rows.slice(0, ROWS_KEPT),
  };
}

/** A rule that blocks more wanted URLs than these is wrong as a whole. */
export const MOST_ALLOWED = 100;

/** Undefined for a line that is no rule. */
export function causeAt(place: RulePlace): Required<Pick<FoundIssue, 'cause' | 'rule' | 'markable'>> | undefined {
  const { snapshot, line } = place;
  const { origin, outcome } = snapshot;
  const file = fileOf(outcome)!;
  const record = recordAt(file, line);
  if (!record || !isRule(record)) return undefined;
  return {
    cause: ruleCause(place),
    markable: markableRule(origin, file, line),
    rule: { origin, line, text: hideCredentials(record.text) },
  };
}

/** A rule may keep more out than we know of, so it stays, and only what it should not block is allowed. */
function fixOf({ blocks }: RulePlace, keys: string[], { issue }: IssueParts): DraftFix | undefined {
  if (issue === 'site-blocked') return { kind: 'delete', keys };
  if (!blocks) return undefined;
  if (blocks.urls.length <= MOST_ALLOWED)
    return { kind: 'allow', bot: blocks.bot, urls: blocks.urls.map(hideCredentials) };
  // To delete a wider rule as well is the user's decision.
  return keys.length === 1 ? { kind: 'delete', keys } : undefined;
}

function describeBehind(file: RobotsFile, line: number, behind: readonly number[]): Sentence {
  const name = (at: number): Sentence => say`${verbatim(hideCredentials(recordAt(file, at)!.text))} (line ${at})`;
  return say` It is not enough to remove ${name(line)}, because of ${listSentences(behind.map(name))}.`;
}

export function ruleIssue(facts: FileFacts, place: RulePlace, parts: IssueParts): FoundIssue {
  const { snapshot, line } = place;
  const cause = causeAt(place)!;
  const robots = fileOf(snapshot.outcome)!;
  const authorship = authorshipOf(robots);
  const author = authorship.authorOf(line);
  const file = snapshot.origin === facts.origin ? 'robots.txt' : verbatim(robotsUrl(snapshot.origin));
  const whose = author ? ` ${describeAuthor(author, authorship)}` : '';
  const where = say`The cause is ${verbatim(cause.rule.text)}, on line ${line} of ${file}.${whose}`;
  const urls = parts.issue === 'site-blocked' ? ['/'] : (place.blocks?.urls ?? []);
  const behind = linesBehind(robots, botNamed(place.blocks?.bot ?? facts.bot), line, urls);
  const keys = [...new Set([line, ...behind].map((each) => lineKey(robots, each)))];
  const draftFix = snapshot.origin === facts.origin ? fixOf(place, keys, parts) : undefined;
  const usualFix = parts.fix ?? [CATALOGUE[parts.issue].fix];
  const fix = behind.length > 0 ? say`${usualFix}${describeBehind(robots, line, behind)}` : usualFix;
  return auditIssue(facts, { ...parts, ...cause, fix, draftFix, evidence: [where, ...(parts.evidence ?? [])] });
}

/** Sorts a few URLs by the rule that blocks them, and leaves out the others. */
export function byBlockingRule({ files }: FileFacts, urls: readonly string[], bot: Bot): [RulePlace, string[]][] {
  const blocked = urls.flatMap((url) => {
    const snapshot = files.get(originOf(url));
    const crawl = snapshot && judgeByFetch(snapshot, bot)(url);
    return crawl?.state === 'blocked' ? { url, place: { snapshot: snapshot!, line: crawl.verdict!.rule!.line } } : [];
  });
  return [...Map.groupBy(blocked, ({ place }) => ruleCause(place)).values()].map((same) => {
    const own = same.map(({ url }) => url);
    return [{ ...same[0]!.place, blocks: { bot: bot.name, urls: own } }, own];
  });
}

type UntitledParts = Omit<IssueParts, 'title'>;

/** The issue of a rule that blocks these URLs, such as "2 sitemaps are blocked for Googlebot". */
export function blockedIssue(facts: FileFacts, place: RulePlace, what: string, parts: UntitledParts): FoundIssue {
  const { bot, urls } = place.blocks!;
  return ruleIssue(facts, place, {
    ...parts,
    title: say`${what} ${isAre(urls.length)} blocked for ${botLabel(botNamed(bot))}`,
    rows: urls.slice(0, ROWS_KEPT).map((url) => [address(facts, url)]),
    total: urls.length,
  });
}
