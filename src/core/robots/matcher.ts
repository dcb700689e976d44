import { type Group, type Reader, type Selection, selectGroups } from './groups';
import type { RobotsFile } from './parse';
import { matchedPath } from './path';
import { addPatterns, bestMatch, matches, outranks, type Pattern } from './pattern';
import { indexPatterns, type PatternIndex } from './pattern-index';
import { blocks, type Rule } from './record';

export type Verdict =
  | { reason: 'rule'; allowed: boolean; rule: Rule; pattern: Pattern }
  | { reason: 'no-rule' | 'no-group' | 'robots-file'; allowed: true; rule?: undefined; pattern?: undefined };

/** Takes a full URL, or a path that starts with a slash. */
export type Matcher = (url: string) => Verdict;

const NO_RULE: Verdict = { reason: 'no-rule', allowed: true };
const NO_GROUP: Verdict = { reason: 'no-group', allowed: true };
const ROBOTS_FILE: Verdict = { reason: 'robots-file', allowed: true };

/** Building the index costs about as much as this many scans of the rules. */
const SCANS_BEFORE_INDEX = 10;

/** Compares a rule's leading plain bytes with the path, to set most rules aside without making a string. */
function mayMatch({ bytes, valueStart, valueEnd }: Rule, path: string): boolean {
  for (let at = valueStart; at < valueEnd; at++) {
    const byte = bytes[at]!;
    if (byte === 0x2a || byte === 0x24 || byte === 0x25 || byte >= 0x80) return true;
    // A path that has run out may still be the folder of an allowed index.html.
    if (at - valueStart === path.length) return byte === 0x69;
    if (byte !== path.charCodeAt(at - valueStart)) return false;
  }
  return true;
}

/** The patterns of these groups; with a path, only those that might match it. */
export function patternsOf(groups: readonly Group[], path?: string): Pattern[] {
  const patterns: Pattern[] = [];
  for (const group of groups) {
    for (const rule of group.rules) if (path === undefined || mayMatch(rule, path)) addPatterns(rule, patterns);
  }
  return patterns;
}

/** Every pattern that matches the path, the winner first. */
export function rankMatches(patterns: readonly Pattern[], path: string): Pattern[] {
  return patterns.filter((pattern) => matches(pattern, path)).sort((a, b) => (outranks(a, b) ? -1 : 1));
}

export function verdictFrom(path: string, groups: readonly Group[], winner: Pattern | undefined): Verdict {
  // RFC 9309, 2.2.2.
  if (path === '/robots.txt') return ROBOTS_FILE;
  if (!winner) return groups.length === 0 ? NO_GROUP : NO_RULE;
  return { reason: 'rule', allowed: !blocks(winner.rule), rule: winner.rule, pattern: winner };
}

export function matcherFor({ groups }: Selection): Matcher {
  let scans = 0;
  let index: PatternIndex | undefined;
  return (url) => {
    const path = matchedPath(url);
    if (!index && scans++ === SCANS_BEFORE_INDEX) index = indexPatterns(patternsOf(groups));
    return verdictFrom(path, groups, bestMatch(index ? index(path) : [patternsOf(groups, path)], path));
  };
}

export function createMatcher(file: RobotsFile, bot: Reader): Matcher {
  return matcherFor(selectGroups(file, bot));
}
