import type { Agent } from './dialect';
import { blocks, type RobotsFile, type Rule } from './file';
import { matchedPath } from './path';
import type { Pattern } from './pattern';
import { effectiveRulesOf, winnerAmong } from './rule-set';
import { selectGroups } from './select-groups';

export type Verdict =
  | { reason: 'rule'; allowed: boolean; rule: Rule; pattern: Pattern }
  | {
      reason: 'no-rule' | 'no-group' | 'too-large' | 'robots-file';
      allowed: true;
      rule?: undefined;
      pattern?: undefined;
    };

/** Takes a full URL, or a path that starts with a slash. */
export type Matcher = (url: string) => Verdict;

/** Always allowed (RFC 9309, 2.2.2). */
export const ROBOTS_PATH = '/robots.txt';

const ROBOTS_FILE: Verdict = { reason: 'robots-file', allowed: true };

/** Matchers on one file share the work on the groups that they share. */
export function createMatcher(file: RobotsFile, bot: Agent): Matcher {
  const selection = selectGroups(file, bot);
  const { groups, dialect, isTooLarge } = selection;
  const { parts } = effectiveRulesOf(file, selection);
  const otherwise: Verdict = {
    reason: isTooLarge ? 'too-large' : groups.length === 0 ? 'no-group' : 'no-rule',
    allowed: true,
  };
  return (url) => {
    const path = matchedPath(url, dialect);
    if (path === ROBOTS_PATH) return ROBOTS_FILE;
    const winner = winnerAmong(parts, path);
    return winner ? { reason: 'rule', allowed: !blocks(winner.rule), rule: winner.rule, pattern: winner } : otherwise;
  };
}
