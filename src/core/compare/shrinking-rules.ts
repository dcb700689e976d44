import { getOrInsertComputed } from '../get-or-insert';
import { blocks, type Group, type Rule } from '../robots/file';
import { ROBOTS_PATH } from '../robots/matcher';
import { matches, outranks, type Pattern, patternKey } from '../robots/pattern';
import { type EffectiveRules, patternsOf } from '../robots/rule-set';
import { type Budget, costOfTries } from './budget';
import { EVERY_PATH, type Glob } from './common-paths';
import { isBlocking } from './differing-patterns';
import { exampleFor } from './example-path';
import { partnersOf, type Shape, shapesOf } from './partners';

/** Why a rule makes no difference. `line` is the rule that does its work. */
export type Needless =
  { reason: 'repeated' | 'covered' | 'outranked'; line: number } | { reason: 'matches-nothing' | 'nothing-to-allow' };

/**
 * Effective rules from which needless ones are removed one at a time, since two rules can each make the other needless.
 * It does the search of `differenceBetween` for the case where only one rule differs.
 */
export class ShrinkingRules {
  /** By `patternKey`, the rules that still give each pattern. */
  private readonly sources = new Map<string, Set<Rule>>();
  private readonly gone = new Set<Pattern>();

  constructor(
    private readonly effective: EffectiveRules,
    groups: readonly Group[],
  ) {
    for (const pattern of patternsOf(groups, effective.dialect))
      getOrInsertComputed(this.sources, patternKey(pattern), () => new Set()).add(pattern.rule);
  }

  private keysOf(rule: Rule): string[] {
    return patternsOf([{ rules: [rule] }], this.effective.dialect).map(patternKey);
  }

  private patternsUnder(key: string): Pattern[] {
    return this.effective.parts.flatMap(({ patterns }) => patterns.get(key) ?? []);
  }

  /** The winning rule on a path, and the rule that would win if `without` were removed too. */
  private winnersOn(path: string, without: readonly Pattern[], budget: Budget): (Pattern | undefined)[] {
    let [own, other]: (Pattern | undefined)[] = [];
    for (const patterns of this.effective.parts.flatMap((part) => part.candidatesOn(path))) {
      budget.left -= costOfTries(patterns.length, path);
      for (const pattern of patterns) {
        if (!outranks(pattern, other) || !matches(pattern, path) || this.gone.has(pattern)) continue;
        if (!without.includes(pattern)) other = pattern;
        else if (outranks(pattern, own)) own = pattern;
      }
    }
    return [own && outranks(own, other) ? own : other, other];
  }

  /** Undefined if some URL would flip without the rule, or if the budget ended before that was ruled out. */
  whyNeedless(rule: Rule, budget: Budget): Needless | undefined {
    const keys = this.keysOf(rule);
    const own = keys.filter((key) => this.sources.get(key)!.size === 1);
    const lineUnder = (key: string): number => {
      for (const source of this.sources.get(key)!) if (source !== rule) return source.line;
      return 0;
    };
    if (own.length === 0) return { reason: 'repeated', line: lineUnder(keys[0]!) };

    const { dialect, parts } = this.effective;
    const without = own.flatMap((key) => this.patternsUnder(key));
    const flips = (path: string): boolean => {
      const [was, is] = this.winnersOn(path, without, budget);
      return path !== ROBOTS_PATH && isBlocking(was) !== isBlocking(is);
    };
    const shapes = own.flatMap((key) => shapesOf({ key, pattern: this.patternsUnder(key)[0]! }));
    const meets = (shape: Shape, glob: Glob): boolean =>
      exampleFor(shape.glob, glob, flips, dialect, budget) !== undefined;
    for (const shape of shapes) {
      if (blocks(rule) && meets(shape, EVERY_PATH)) return undefined;
      for (const { pattern, glob } of partnersOf(shape, parts, blocks(rule) ? 'allowing' : 'blocking')) {
        if (--budget.left <= 0) return undefined;
        if (pattern.rank < shape.pattern.rank && !this.gone.has(pattern) && meets(shape, glob)) return undefined;
      }
    }
    if (budget.left <= 0) return undefined;

    const path = shapes[0] && exampleFor(shapes[0].glob, EVERY_PATH, () => true, dialect, budget);
    if (typeof path !== 'string') return { reason: 'matches-nothing' };
    const [, heir] = this.winnersOn(path, without, budget);
    if (!heir) return { reason: 'nothing-to-allow' };
    return { reason: isBlocking(heir) === blocks(rule) ? 'covered' : 'outranked', line: lineUnder(patternKey(heir)) };
  }

  remove(rule: Rule): void {
    for (const key of this.keysOf(rule)) {
      const sources = this.sources.get(key)!;
      sources.delete(rule);
      if (sources.size === 0) for (const pattern of this.patternsUnder(key)) this.gone.add(pattern);
    }
  }
}
