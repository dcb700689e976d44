import { getOrInsertComputed } from '../get-or-insert';
import type { EffectiveRules } from '../robots/effective-rules';
import { ROBOTS_PATH } from '../robots/matcher';
import type { Pattern } from '../robots/pattern';
import { addPatterns } from '../robots/pattern';
import type { Rule } from '../robots/record';
import { winnerAmong } from '../robots/rule-set';
import type { Budget } from './budget';
import type { Glob } from './common-paths';
import { commonGlobs, EVERY_PATH, globsOf } from './common-paths';
import type { Difference } from './difference';
import { exampleFor, NO_EXAMPLE } from './example-path';

/*
 * A path that flips in two differences from one file has three deciding rules: that file's, and one in each of the
 * others. The argument of `difference.ts` holds for three rules as for two, so their general paths miss nothing.
 */

/** A changed set of effective rules, with every pair of rules between which that change flips a URL. */
export interface Departure {
  to: EffectiveRules;
  difference: Difference;
}

/**
 * The URLs that both of two changes flip, starting from the same rules. There is an example for each trio of deciding
 * rules.
 */
export function sharedFlips(
  from: EffectiveRules,
  first: Departure,
  second: Departure,
  budget: Budget,
): { complete: boolean; paths: string[] } {
  const { dialect } = from;
  const globs = new Map<Rule | undefined, Glob[]>([[undefined, [EVERY_PATH]]]);
  const globsFor = (rule: Rule | undefined): Glob[] =>
    getOrInsertComputed(globs, rule, () => {
      const patterns: Pattern[] = [];
      addPatterns(rule!, dialect, patterns);
      return patterns.flatMap(globsOf);
    });
  const decides = (rule: Rule | undefined, { parts }: EffectiveRules, path: string): boolean =>
    winnerAmong(parts, path)?.rule === rule;

  function exampleWon(own?: Rule, one?: Rule, other?: Rule): ReturnType<typeof exampleFor> {
    const isWon = (path: string): boolean =>
      path !== ROBOTS_PATH &&
      decides(own, from, path) &&
      decides(one, first.to, path) &&
      decides(other, second.to, path);
    let otherwise: typeof NO_EXAMPLE | undefined;
    for (const both of globsFor(one).flatMap((a) => globsFor(other).flatMap((b) => commonGlobs(a, b, budget)))) {
      for (const glob of globsFor(own)) {
        const path = exampleFor(both, glob, isWon, dialect, budget);
        if (typeof path === 'string') return path;
        otherwise ??= path;
      }
    }
    return otherwise;
  }

  const secondByRule = new Map<Rule | undefined, (Rule | undefined)[]>();
  for (const { before, after } of second.difference.changes)
    getOrInsertComputed(secondByRule, before, () => []).push(after);
  const paths: string[] = [];
  let complete = first.difference.complete && second.difference.complete;
  for (const { before, after } of first.difference.changes) {
    for (const other of secondByRule.get(before) ?? []) {
      if (--budget.left <= 0) return { complete: false, paths };
      const path = exampleWon(before, after, other);
      if (path === NO_EXAMPLE) complete = false;
      else if (path) paths.push(path);
    }
  }
  return { complete: complete && budget.left > 0, paths };
}
