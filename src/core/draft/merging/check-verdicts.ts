import type { Bot } from '../../bots/bot';
import { botNamed, everyBot, knownTokenOf } from '../../bots/lookup';
import type { Budget } from '../../compare/budget';
import { PROOF_BUDGET } from '../../compare/budget';
import type { Difference } from '../../compare/difference';
import { differenceBetween } from '../../compare/difference';
import type { Departure } from '../../compare/shared-flips';
import { sharedFlips } from '../../compare/shared-flips';
import { getOrInsertComputed } from '../../get-or-insert';
import type { EffectiveRules } from '../../robots/effective-rules';
import { effectiveRulesOf } from '../../robots/effective-rules';
import type { RobotsFile } from '../../robots/file';
import { selectGroups } from '../../robots/select-groups';
import { atOnce } from '../../task';
import type { Three } from './merge-lists';
import { mapThree } from './merge-lists';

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

/**
 * Gives a function that checks a merge of these files exactly. A verdict is wrong if one side changed it and the merge
 * lost that change, or if the merge differs from both sides.
 */
export function verdictCheck(files: Three<RobotsFile>): (merged: RobotsFile) => WrongVerdicts {
  const bots = botsOf(Object.values(files));
  const budget: Budget = { left: PROOF_BUDGET };
  const differences = new Map<string, Difference>();
  const departure = (from: EffectiveRules, to: EffectiveRules): Departure => ({
    to,
    difference: getOrInsertComputed(differences, `${from.id} ${to.id}`, () =>
      atOnce(differenceBetween(from, to, { budget })),
    ),
  });
  return (mergedFile) => {
    const wrong = new Map<Bot, string[]>();
    const searches = new Map<string, ReturnType<typeof sharedFlips>[]>();
    for (const bot of bots) {
      const effectiveRulesFor = (file: RobotsFile): EffectiveRules => effectiveRulesOf(file, selectGroups(file, bot));
      const [{ ours, base, theirs }, merged] = [mapThree(files, effectiveRulesFor), effectiveRulesFor(mergedFile)];
      const search = (
        from: EffectiveRules,
        one: EffectiveRules,
        other: EffectiveRules,
      ): ReturnType<typeof sharedFlips> => sharedFlips(from, departure(from, one), departure(from, other), budget);
      const results = getOrInsertComputed(searches, `${ours.id} ${base.id} ${theirs.id} ${merged.id}`, () => [
        search(ours, base, merged),
        search(theirs, base, merged),
        search(merged, ours, theirs),
      ]);
      if (results.some(({ complete }) => !complete)) return undefined;
      const paths = results.flatMap((result) => result.paths);
      if (paths.length > 0) wrong.set(bot, paths);
    }
    return wrong;
  };
}
