import { changesNothing, effectOf } from '../compare/effect';
import { remembered } from '../remembered';
import type { Group, RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { Task } from '../task';
import type { Edit } from './apply-edits';
import { applyEdits } from './apply-edits';
import { groupDeletion, ruleLines } from './group-edits';

export interface GroupMerging {
  /** For each merged group, the lines of the groups that it was made from. */
  merges: number[][];
  edited: Uint8Array;
}

/** Groups with the same rules as one group, if it is proved that no verdict changes by it. */
export function* planGroupMerging(file: RobotsFile): Task<GroupMerging | undefined> {
  const alike = new Map<string, Group[]>();
  for (const group of file.groups) {
    const { agents, rules, others } = group;
    // Only plain groups are merged. Other lines apply to their own group's bots, and crawlers differ on groups with
    // typos.
    const isPlain =
      others.every(({ field, line }) => field === 'sitemap' && line > (rules[0]?.line ?? line)) &&
      ![...agents, ...rules].some(({ isTypo }) => isTypo);
    if (isPlain && rules.length > 0)
      remembered(alike, [...new Set(ruleLines(rules))].sort().join('\n'), () => []).push(group);
  }
  const sets = [...alike.values()].filter((groups) => groups.length > 1);
  if (sets.length === 0) return undefined;
  const edits = sets.flatMap(([first, ...rest]): Edit[] => {
    const moved = rest.flatMap(({ agents }) => agents);
    const deleted = rest.flatMap((group) => groupDeletion(file, group));
    return [
      { place: 'after', line: first!.agents.at(-1)!.line, text: moved.map(({ text }) => text).join('\n') },
      ...deleted,
    ];
  });
  const edited = parseRobots(applyEdits(file, edits));
  if (!changesNothing(yield* effectOf(file, edited))) return undefined;
  return { merges: sets.map((groups) => groups.map(({ agents }) => agents[0]!.line)), edited: edited.bytes };
}
