import { authorshipOf } from '../builders/authorship';
import { describeLineAuthor } from '../builders/wording';
import { firstUnreadLine, formatProblem } from '../explain/not-plain-text';
import { decodeRange } from '../robots/record';
import { keepingComment } from '../robots/write-lines';
import type { Task } from '../task';
import { agentNames, formerNames } from './agent-names';
import { cdnLines } from './cdn-lines';
import { droppedRules } from './dropped-rules';
import { blockedAssets, secretPaths } from './exposure';
import {
  type Check,
  error,
  type Fault,
  type Finding,
  type Severity,
  SITE_CLOSED_FAULTS,
  type Subject,
  warning,
} from './finding';
import { closedSite, rulesOutsideGroups, sharedGroups } from './group-faults';
import { crawlDelays, otherFields } from './other-fields';
import { preferences } from './preference-lines';
import { readDifferently } from './read-differently';
import { redundantRules } from './redundancy';
import { rulePatterns } from './rule-paths';
import { contentType, sizeLimit } from './serving';
import { signalReach } from './signal-reach';
import { sitemaps } from './sitemap-lines';
import { lineSyntax } from './syntax';

export type { Fault, Finding, Severity } from './finding';

/** Within one severity, findings rank in this order. */
const CHECKS: Check[] = [
  sharedGroups,
  closedSite,
  cdnLines,
  sizeLimit,
  lineSyntax,
  rulesOutsideGroups,
  agentNames,
  rulePatterns,
  blockedAssets,
  droppedRules,
  formerNames,
  readDifferently,
  sitemaps,
  contentType,
  crawlDelays,
  preferences,
  signalReach,
  otherFields,
  redundantRules,
  secretPaths,
];

const SEVERITIES: Severity[] = ['error', 'warning', 'note'];

/** Yields undefined between checks, so that a caller can pause even where nothing is found. */
function* findFaults(subject: Subject): Iterable<Fault | undefined> {
  const { file } = subject;
  const problem = formatProblem(file);
  if (problem) {
    const meantAsRules = /disallow/i.test(decodeRange(file.bytes, 0, file.bytes.length).replaceAll('\0', ''));
    yield (meantAsRules ? error : warning)('not-plain-text', 1, problem);
  }
  const cutLine = file.truncated ? firstUnreadLine(file) : undefined;
  const corrected = new Set([cutLine]);
  /** One line gets one correction, and none that would damage bytes which are not UTF-8. */
  function withCorrection(fault: Fault): Fault {
    const { line, fix } = fault;
    if (fix === undefined) return fault;
    if (corrected.has(line) || fix.includes('\ufffd')) return { ...fault, fix: undefined, alternative: undefined };
    corrected.add(line);
    const commented = (each: Fault): Fault => ({ ...each, fix: keepingComment(file, line, each.fix!) });
    return { ...commented(fault), alternative: fault.alternative && commented(fault.alternative) };
  }
  const authorship = authorshipOf(file);
  /** What a platform writes on purpose is no fault of the site's. A closed site always is. */
  function withAuthor(fault: Fault): Fault | undefined {
    const author = authorship.authorOf(fault.line);
    if (!author || author.kind === 'added') return fault;
    const isAlarm = !author.isHarmless || SITE_CLOSED_FAULTS.includes(fault.id) || fault.id === 'signal-contradicts';
    if (!isAlarm) return undefined;
    return {
      ...fault,
      fix: author.kind === 'cdn' ? undefined : fault.fix,
      author: describeLineAuthor(file, fault.line),
    };
  }
  // In a file that is not plain text, every line would be a fault of its own.
  for (const check of problem ? [closedSite] : CHECKS) {
    for (const fault of check(subject)) {
      // The stump of a line that the size limit cuts is no mistake of its author's, though what it blocks still counts.
      if (check !== lineSyntax || fault?.line !== cutLine) yield fault && withAuthor(withCorrection(fault));
    }
    yield undefined;
  }
}

function fold(faults: readonly Fault[]): Finding[] {
  const overruledByCdn = faults.filter(({ id }) => id === 'cdn-opens-site').map(({ line }) => line);
  const findings = new Map<string, Finding>();
  for (const fault of faults) {
    // The CDN's finding says the same of that line, with the cause.
    if (fault.id === 'never-decides' && overruledByCdn.includes(fault.line)) continue;
    const key = `${fault.severity} ${fault.id}`;
    const first = findings.get(key);
    first?.repeats.push(fault);
    first?.repeatLines.push(fault.line);
    if (!first) findings.set(key, { ...fault, repeats: [], repeatLines: [] });
  }
  return [...findings.values()].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

/** A file's faults, worst first, with repeats folded into their first case. */
export function* lint(subject: Subject): Task<Finding[]> {
  const faults: Fault[] = [];
  for (const fault of findFaults(subject)) {
    if (fault && !subject.isIntended?.(fault)) faults.push(fault);
    yield;
  }
  return fold(faults);
}

/** Every fault on its own again, still worst first. */
export function unfold(findings: readonly Finding[]): Fault[] {
  return findings.flatMap(({ repeats, repeatLines: _, ...first }) => [first, ...repeats]);
}
