// Which patterns two sets of rules do not share, and which other rules those could meet.
import { getOrInsertComputed } from '../get-or-insert';
import { areSameBytes } from '../robots/ascii';
import { matchingKey } from '../robots/dialect';
import { blocks, type Rule } from '../robots/file';
import type { Pattern } from '../robots/pattern';
import { distinctPatterns, type EffectiveRules, mayStartAs, patternsOf, RuleSet } from '../robots/rule-set';
import { commonEnds } from './common-ends';

export interface KeyedPattern {
  key: string;
  pattern: Pattern;
}

export const isBlocking = (winner: Pattern | undefined): boolean => winner !== undefined && blocks(winner.rule);

const rulesOf = ({ groups }: RuleSet): Rule[] =>
  groups.length === 1 ? groups[0]!.rules : groups.flatMap(({ rules }) => rules);

const sizeOf = ({ groups }: RuleSet): number => groups.reduce((sum, { rules }) => sum + rules.length, 0);

const lengthOf = ({ valueStart, valueEnd }: Rule): number => valueEnd - valueStart;

/** By bytes, since decoding every rule of a large file would hold up each keystroke. */
export function isSameRule(a: Rule, b: Rule): boolean {
  const length = lengthOf(a);
  return (
    a.field === b.field && length === lengthOf(b) && areSameBytes(a.bytes, a.valueStart, b.bytes, b.valueStart, length)
  );
}

/** After an edit, most rules are written as they were, and need not be compiled to be found in both. */
function suspects(part: RuleSet, rival: RuleSet): ReadonlyMap<string, Pattern> {
  if (matchingKey(part.dialect) !== matchingKey(rival.dialect)) return part.patterns;
  const rules = rulesOf(part);
  const { head, tail } = commonEnds(rules, rulesOf(rival), isSameRule);
  if (head + tail < rules.length / 2) return part.patterns;
  return distinctPatterns(patternsOf([{ rules: rules.slice(head, rules.length - tail) }], part.dialect));
}

/** Work on two large parts is kept, since many bots share them. */
const lacking = new WeakMap<RuleSet, WeakMap<RuleSet, KeyedPattern[]>>();

function lackedBy(rival: RuleSet, part: RuleSet): KeyedPattern[] {
  const byRival = getOrInsertComputed(lacking, part, () => new WeakMap());
  return getOrInsertComputed(byRival, rival, () => {
    const lacked: KeyedPattern[] = [];
    for (const [key, pattern] of suspects(part, rival)) if (!rival.has(pattern, key)) lacked.push({ key, pattern });
    return lacked;
  });
}

/** The patterns that one set of effective rules has and the other lacks. */
export function patternsOnlyIn(effective: EffectiveRules, other: EffectiveRules): KeyedPattern[] {
  const isLacked = ({ pattern, key }: KeyedPattern): boolean => !other.parts.some((part) => part.has(pattern, key));
  const largest = Math.max(...other.parts.map(sizeOf));
  return effective.parts.flatMap((part) => {
    const likelyTwins = other.parts.filter((rival) => sizeOf(rival) >= Math.min(largest, sizeOf(part) / 2));
    const [fewest] = likelyTwins.map((rival) => lackedBy(rival, part)).sort((a, b) => a.length - b.length);
    return other.parts.length === 1 ? fewest! : fewest!.filter(isLacked);
  });
}

/** Each changed pattern is compared with every rule, so larger edits leave none out. */
const MOST_CHANGED = 50;

/** The last one for each part, since many bots share it. */
const narrowed = new WeakMap<RuleSet, { key: string; near: RuleSet }>();

/**
 * A URL can flip only if a changed pattern matches it. It then starts as that pattern does, so a rule that starts
 * otherwise plays no part, and need not even be compiled. This leaves such rules out.
 *
 *   changed: /shop/hats       kept: /shop/, /shop/hats/felt, /*.pdf       left out: /blog/, /shop/shoes
 */
export function partsNear({ parts, dialect }: EffectiveRules, changed: readonly KeyedPattern[]): RuleSet[] {
  if (changed.length > MOST_CHANGED) return parts;
  const starts = changed.map(({ pattern }) => pattern.pieces[0]!);
  if (starts.some((start) => start.length <= 1)) return parts;
  const key = starts.join('\n');
  return parts.map((part) => {
    if (part.isCompiled) return part;
    if (narrowed.get(part)?.key !== key) {
      const rules = rulesOf(part).filter((rule) => starts.some((start) => mayStartAs(rule, start)));
      narrowed.set(part, { key, near: new RuleSet([{ rules }], dialect) });
    }
    return narrowed.get(part)!.near;
  });
}
