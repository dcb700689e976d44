import { getOrInsertComputed } from '../get-or-insert';
import { matchingKey } from '../robots/dialect';
import type { EffectiveRules } from '../robots/effective-rules';
import type { Pattern } from '../robots/pattern';
import type { Rule } from '../robots/record';
import { distinctPatterns, patternsOf, type RuleSet } from '../robots/rule-set';
import { commonEnds } from './common-records';

export interface KeyedPattern {
  key: string;
  pattern: Pattern;
}

export function standsIn({ parts }: EffectiveRules, { pattern, key }: KeyedPattern): boolean {
  return parts.some((part) => part.has(pattern, key));
}

const rulesOf = ({ groups }: RuleSet): Rule[] =>
  groups.length === 1 ? groups[0]!.rules : groups.flatMap(({ rules }) => rules);

const sizeOf = ({ groups }: RuleSet): number => groups.reduce((sum, { rules }) => sum + rules.length, 0);

/** After an edit, most rules are written as they were, and need not be compiled to be found in both. */
function suspects(part: RuleSet, rival: RuleSet): ReadonlyMap<string, Pattern> {
  const rules = rulesOf(part);
  const [head, tail] =
    matchingKey(part.dialect) === matchingKey(rival.dialect) ? commonEnds(rules, rulesOf(rival)) : [0, 0];
  if (head + tail < rules.length / 2) return part.patterns;
  return distinctPatterns(patternsOf([{ rules: rules.slice(head, rules.length - tail) }], part.dialect));
}

/** Work on two large parts is kept, since many bots share them. */
const lacking = new WeakMap<RuleSet, WeakMap<RuleSet, KeyedPattern[]>>();

function lackedBy(rival: RuleSet, part: RuleSet): KeyedPattern[] {
  return getOrInsertComputed(
    getOrInsertComputed(lacking, part, () => new WeakMap()),
    rival,
    () => {
      const lacked: KeyedPattern[] = [];
      for (const [key, pattern] of suspects(part, rival)) if (!rival.has(pattern, key)) lacked.push({ key, pattern });
      return lacked;
    },
  );
}

/** The patterns that one set of effective rules has and the other lacks. */
export function patternsOnlyIn(effective: EffectiveRules, other: EffectiveRules): KeyedPattern[] {
  const largest = Math.max(...other.parts.map(sizeOf));
  return effective.parts.flatMap((part) => {
    const likelyTwins = other.parts.filter((rival) => sizeOf(rival) >= Math.min(largest, sizeOf(part) / 2));
    const [fewest] = likelyTwins.map((rival) => lackedBy(rival, part)).sort((a, b) => a.length - b.length);
    return other.parts.length === 1 ? fewest! : fewest!.filter((each) => !standsIn(other, each));
  });
}
