import { getOrInsertComputed } from '../get-or-insert';
import { type Dialect, matchingKey } from './dialect';
import { type Group, memoPerFile, type RobotsFile } from './file';
import { rulesKey } from './groups';
import { RuleSet } from './rule-set';
import type { Selection } from './select-groups';

/** The rules that one agent follows in one file. They are held in parts, which other agents can share. */
export interface EffectiveRules {
  /** Agents that follow the same lines in the same way share one object, and so one id. */
  id: number;
  dialect: Dialect;
  parts: RuleSet[];
}

/** A group this large is matched on its own, so that bots which also have other groups can share the work. */
const LARGE_GROUP = 200;
const MOST_LARGE_GROUPS = 8;

function inParts(groups: readonly Group[]): (readonly Group[])[] {
  if (groups.length < 2) return [groups];
  const large = groups
    .filter(({ rules }) => rules.length >= LARGE_GROUP)
    .sort((a, b) => b.rules.length - a.rules.length)
    .slice(0, MOST_LARGE_GROUPS);
  return [...large.map((group) => [group]), groups.filter((group) => !large.includes(group))];
}

const ruleSetsOf = memoPerFile<string, RuleSet>();
const effectiveRulesIn = memoPerFile<string, EffectiveRules>();
/** Caches the key of an array of groups, since thousands of bots may fall back to the same thousands of `*` groups. */
const keysOf = memoPerFile<readonly Group[], string>();
let lastId = 0;

export function effectiveRulesOf(file: RobotsFile, { groups, dialect }: Selection): EffectiveRules {
  const matching = matchingKey(dialect);
  const rules =
    groups.length > 1 ? getOrInsertComputed(keysOf(file), groups, () => rulesKey(groups)) : rulesKey(groups);
  return getOrInsertComputed(effectiveRulesIn(file), `${matching} ${rules}`, () => ({
    id: ++lastId,
    dialect,
    parts: inParts(groups).map((part) =>
      getOrInsertComputed(ruleSetsOf(file), `${matching} ${rulesKey(part)}`, () => new RuleSet(part, dialect)),
    ),
  }));
}
