import { authorshipOf } from '../builders/authorship';
import { describeLineAuthor } from '../builders/wording';
import { firstUnreadLine, formatProblem } from '../explain/not-plain-text';
import { decodeRange } from '../robots/file';
import { keepingComment } from '../robots/write-lines';
import type { Task } from '../task';
import { agentNames, formerNames } from './agent-names';
import { cdnLines } from './cdn-lines';
import { blockedAssets, secretPaths } from './exposure';
import { blockedSite, droppedRules, rulesOutsideGroups, sharedGroups } from './group-issues';
import {
  type Check,
  error,
  type FoldedIssue,
  type Level,
  type LintIssue,
  SITE_BLOCK_IDS,
  type Subject,
  warning,
} from './lint-issue';
import { crawlDelays, otherFields } from './other-fields';
import { preferences, signalReach } from './preference-lines';
import { escapedSigns, indexPages, yandexRanks } from './read-differently';
import { redundantRules } from './redundancy';
import { rulePatterns } from './rule-paths';
import { contentType, sizeLimit } from './serving';
import { sitemaps } from './sitemap-lines';
import { lineSyntax } from './syntax';

export type { FoldedIssue, Level, LintIssue } from './lint-issue';

/** Within one level, issues rank in this order. */
const CHECKS: Check[] = [
  sharedGroups,
  blockedSite,
  cdnLines,
  sizeLimit,
  lineSyntax,
  rulesOutsideGroups,
  agentNames,
  rulePatterns,
  blockedAssets,
  droppedRules,
  formerNames,
  indexPages,
  yandexRanks,
  escapedSigns,
  sitemaps,
  contentType,
  crawlDelays,
  preferences,
  signalReach,
  otherFields,
  redundantRules,
  secretPaths,
];

const LEVELS: Level[] = ['error', 'warning', 'note'];

/** Yields undefined between checks, so that a caller can pause even where nothing is found. */
function* findIssues(subject: Subject): Iterable<LintIssue | undefined> {
  const { file } = subject;
  const problem = formatProblem(file);
  if (problem) {
    const meantAsRules = /disallow/i.test(decodeRange(file.bytes, 0, file.bytes.length).replaceAll('\0', ''));
    yield (meantAsRules ? error : warning)('not-plain-text', 1, problem);
  }
  const cutLine = file.truncated ? firstUnreadLine(file) : undefined;
  const corrected = new Set([cutLine]);
  /** One line gets one correction, and none that would damage bytes which are not UTF-8. */
  function withCorrection(issue: LintIssue): LintIssue {
    const { line, fix } = issue;
    if (fix === undefined) return issue;
    if (corrected.has(line) || fix.includes('\ufffd')) return { ...issue, fix: undefined, alternative: undefined };
    corrected.add(line);
    const commented = (each: LintIssue): LintIssue => ({ ...each, fix: keepingComment(file, line, each.fix!) });
    return { ...commented(issue), alternative: issue.alternative && commented(issue.alternative) };
  }
  const authorship = authorshipOf(file);
  /** What a platform writes on purpose is not reported. A blocked site always is. */
  function withAuthor(issue: LintIssue): LintIssue | undefined {
    const author = authorship.authorOf(issue.line);
    if (!author || author.kind === 'added') return issue;
    const isAlarm = !author.isHarmless || SITE_BLOCK_IDS.includes(issue.id) || issue.id === 'signal-contradicts';
    if (!isAlarm) return undefined;
    return {
      ...issue,
      fix: author.kind === 'cdn' ? undefined : issue.fix,
      author: describeLineAuthor(file, issue.line),
    };
  }
  // In a file that is not plain text, every line would be an issue of its own.
  for (const check of problem ? [blockedSite] : CHECKS) {
    for (const issue of check(subject)) {
      // The stump of a line that the size limit cuts is no mistake of its author's, though what it blocks still counts.
      if (check !== lineSyntax || issue?.line !== cutLine) yield issue && withAuthor(withCorrection(issue));
    }
    yield undefined;
  }
}

/** The issues as one: the first, with the others as its repeats. */
export function folded([first, ...repeats]: readonly LintIssue[]): FoldedIssue {
  return { ...first!, repeats, repeatLines: repeats.map(({ line }) => line) };
}

function fold(issues: readonly LintIssue[]): FoldedIssue[] {
  const overruledByCdn = issues.filter(({ id }) => id === 'cdn-opens-site').map(({ line }) => line);
  // The CDN's issue says the same of that line, with the cause.
  const distinct = issues.filter(({ id, line }) => id !== 'never-decides' || !overruledByCdn.includes(line));
  const kinds = Map.groupBy(distinct, ({ level, id }) => `${level} ${id}`);
  return [...kinds.values()].map(folded).sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

/** A file's issues, worst first, with repeats folded into their first case. */
export function* lint(subject: Subject): Task<FoldedIssue[]> {
  const issues: LintIssue[] = [];
  for (const issue of findIssues(subject)) {
    if (issue && !subject.isIntended?.(issue)) issues.push(issue);
    yield;
  }
  return fold(issues);
}

/** Every issue on its own again, still worst first. */
export function unfold(folded: readonly FoldedIssue[]): LintIssue[] {
  return folded.flatMap(({ repeats, repeatLines: _, ...first }) => [first, ...repeats]);
}
