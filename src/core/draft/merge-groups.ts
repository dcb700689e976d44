import { treatAlike } from '../compare/same-meaning';
import { getOrInsertComputed } from '../get-or-insert';
import type { Group, RobotsFile } from '../robots/file';
import { lineText, recordAt } from '../robots/source-lines';
import { keepingComment, ruleLines } from '../robots/write-lines';
import type { Task } from '../task';
import { type Edit, withEdits } from './apply-edits';
import { groupDeletion, linesOfGroup } from './group-edits';
import { unlockedGroups } from './locked-lines';

export interface GroupMerging {
  /** For each merged group, the lines of the groups that it was made from. */
  merges: number[][];
  edited: Uint8Array;
}

/** A group's User-agent lines with all of its comments. Those on its rules go above the agents, since the rules go. */
function agentsWithComments(file: RobotsFile, group: Group): string[] {
  const lines = linesOfGroup(file, group);
  const lastAgent = group.agents.at(-1)!.line;
  const onRules = lines.filter((line) => line > lastAgent).map((line) => keepingComment(file, line, ''));
  const head = lines.filter((line) => line <= lastAgent);
  const texts = head.map((line) => lineText(file, line));
  return texts.toSpliced(
    head.findIndex((line) => recordAt(file, line)),
    0,
    ...onRules.filter(Boolean),
  );
}

/** Groups with the same rules as one group, if it is proved that nothing changes for any bot. */
export function* planGroupMerging(file: RobotsFile): Task<GroupMerging | undefined> {
  const alike = new Map<string, Group[]>();
  for (const group of unlockedGroups(file)) {
    const { agents, rules, others } = group;
    // Only plain groups are merged. Other lines apply to their own group's bots, and crawlers differ on groups with
    // typos.
    const isPlain =
      others.every(({ field, line }) => field === 'sitemap' && line > (rules[0]?.line ?? line)) &&
      ![...agents, ...rules].some(({ isTypo }) => isTypo);
    // A comment that is not UTF-8 would be damaged by the move.
    if (isPlain && rules.length > 0 && !agentsWithComments(file, group).join().includes('\ufffd'))
      getOrInsertComputed(alike, [...new Set(ruleLines(rules))].sort().join('\n'), () => []).push(group);
  }
  const sets = [...alike.values()].filter((groups) => groups.length > 1);
  if (sets.length === 0) return undefined;
  const edits = sets.flatMap(([first, ...rest]): Edit[] => {
    const moved = rest.flatMap((group) => agentsWithComments(file, group));
    const deleted = rest.flatMap((group) => groupDeletion(file, group));
    return [{ place: 'after', line: first!.agents.at(-1)!.line, text: moved.join('\n') }, ...deleted];
  });
  const edited = withEdits(file, edits);
  if (!(yield* treatAlike(file, edited))) return undefined;
  return { merges: sets.map((groups) => groups.map(({ agents }) => agents[0]!.line)), edited: edited.bytes };
}
