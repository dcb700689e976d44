import type { Bot } from '../../bots/bot';
import { botNamed, everyBot, knownTokenOf } from '../../bots/lookup';
import { type Budget, PROOF_BUDGET } from '../../compare/budget';
import { commonGlobs, EVERY_PATH, globsOf } from '../../compare/common-paths';
import { type Difference, differenceBetween } from '../../compare/difference';
import { exampleFor, NO_EXAMPLE } from '../../compare/example-path';
import { getOrInsertComputed } from '../../get-or-insert';
import type { RobotsFile, Rule } from '../../robots/file';
import { ROBOTS_PATH } from '../../robots/matcher';
import { type EffectiveRules, effectiveRulesOf, patternsOf, winnerAmong } from '../../robots/rule-set';
import { selectGroups } from '../../robots/select-groups';
import { atOnce } from '../../task';
import { mapThree, type Three } from './merge-lists';

/*
 * A path that flips in two differences from one file has three deciding rules: that file's, and one in each of the
 * others. The argument of `difference.ts` holds for three rules as for two, so their general paths miss nothing.
 */

/** For each bot, example URLs to which a merge gives the wrong verdict. Undefined where the search could not finish. */
export type WrongVerdicts = Map<Bot, string[]> | undefined;

/**
 * The bots to check. A fallback token from the table need not be any bot's name, so it is checked as a bot of its own.
 */
function botsOf(files: RobotsFile[]): Bot[] {
  const agents = files.flatMap(({ groups }) => groups).flatMap((group) => group.agents);
  const bots = [...everyBot(...files), ...agents.flatMap((agent) => knownTokenOf(agent) ?? []).map(botNamed)];
  return [...new Map(bots.map((bot) => [bot.name, bot])).values()];
}

/** A path on which, in each set of rules, the given rule decides. Undefined stands for no rule. */
function pathDecidedBy(
  sets: EffectiveRules[],
  rules: (Rule | undefined)[],
  budget: Budget,
): ReturnType<typeof exampleFor> {
  const { dialect } = sets[0]!;
  const [own, one, other] = rules.map((rule) =>
    rule ? patternsOf([{ rules: [rule] }], dialect).flatMap(globsOf) : [EVERY_PATH],
  );
  const isWon = (path: string): boolean =>
    path !== ROBOTS_PATH && sets.every(({ parts }, at) => winnerAmong(parts, path)?.rule === rules[at]);
  let otherwise: typeof NO_EXAMPLE | undefined;
  for (const both of one!.flatMap((a) => other!.flatMap((b) => commonGlobs(a, b, budget)))) {
    for (const glob of own!) {
      const path = exampleFor(both, glob, isWon, dialect, budget);
      if (typeof path === 'string') return path;
      otherwise ??= path;
    }
  }
  return otherwise;
}

/**
 * Gives a function that checks a merge of these files exactly. A verdict is wrong if one side changed it and the merge
 * lost that change, or if the merge differs from both sides.
 */
export function verdictCheck(files: Three<RobotsFile>): (merged: RobotsFile) => WrongVerdicts {
  const bots = botsOf(Object.values(files));
  const budget: Budget = { left: PROOF_BUDGET };
  const differences = new Map<string, Difference>();
  const between = (from: EffectiveRules, to: EffectiveRules): Difference =>
    getOrInsertComputed(differences, `${from.id} ${to.id}`, () => atOnce(differenceBetween(from, to, { budget })));

  /** URLs on which both others differ from the first: one for each trio of deciding rules. */
  function oddOneOut(from: EffectiveRules, one: EffectiveRules, other: EffectiveRules): string[] | undefined {
    const first = between(from, one);
    const second = between(from, other);
    if (!first.complete || !second.complete) return undefined;
    const secondByRule = Map.groupBy(second.changes, ({ before }) => before);
    const paths: string[] = [];
    for (const { before, after } of first.changes) {
      for (const change of secondByRule.get(before) ?? []) {
        const path = pathDecidedBy([from, one, other], [before, after, change.after], budget);
        if (path === NO_EXAMPLE || --budget.left <= 0) return undefined;
        if (path) paths.push(path);
      }
    }
    return budget.left > 0 ? paths : undefined;
  }

  return (mergedFile) => {
    const wrong = new Map<Bot, string[]>();
    const searches = new Map<string, (string[] | undefined)[]>();
    for (const bot of bots) {
      const rulesIn = (file: RobotsFile): EffectiveRules => effectiveRulesOf(file, selectGroups(file, bot));
      const { ours, base, theirs } = mapThree(files, rulesIn);
      const merged = rulesIn(mergedFile);
      const results = getOrInsertComputed(searches, `${ours.id} ${base.id} ${theirs.id} ${merged.id}`, () => [
        oddOneOut(ours, base, merged),
        oddOneOut(theirs, base, merged),
        oddOneOut(merged, ours, theirs),
      ]);
      if (!results.every((paths) => paths !== undefined)) return undefined;
      if (results.some((paths) => paths.length > 0)) wrong.set(bot, results.flat());
    }
    return wrong;
  };
}
