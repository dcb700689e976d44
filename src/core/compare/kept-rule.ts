import type { Bot } from '../bots/bot';
import { remembered } from '../remembered';
import { namesToken } from '../robots/agents';
import { memoPerFile, type RobotsFile } from '../robots/file';
import { isRule, type Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';

/** A rule that a bot no longer follows, although it is still in the file. */
export interface KeptRule {
  /** In the later file. */
  line: number;
  /** The group that the bot follows in its place, where that is another. */
  follows?: { token: string; line: number };
}

const ruleIndexes = memoPerFile<0, Map<string, number[]>>();
const keyOf = ({ field, value }: Rule): string => `${field} ${value}`;

/** The lines on which a file has this same rule. */
function linesLike(file: RobotsFile, rule: Rule): number[] {
  const index = remembered(ruleIndexes(file), 0, () => {
    const lines = new Map<string, number[]>();
    for (const each of file.records.filter(isRule)) remembered(lines, keyOf(each), () => []).push(each.line);
    return lines;
  });
  return index.get(keyOf(rule)) ?? [];
}

/** Undefined where the rule was deleted. */
export function keptRule(before: RobotsFile, after: RobotsFile, rule: Rule, bot: Bot): KeptRule | undefined {
  const [old, { token, groups, dialect }] = [selectGroups(before, bot), selectGroups(after, bot)];
  if (old.token && token && token !== old.token) {
    const oldGroups = selectGroups(after, { tokens: [old.token], dialect }).groups;
    const kept = oldGroups.flatMap(({ rules }) => rules).find((each) => keyOf(each) === keyOf(rule));
    const agent = groups[0]!.agents.find((each) => namesToken(each, token, dialect))!;
    if (kept) return { line: kept.line, follows: { token, line: agent.line } };
  }
  const [was, is] = [linesLike(before, rule), linesLike(after, rule)];
  return was.length === is.length ? { line: is[was.indexOf(rule.line)]! } : undefined;
}
