import type { Bot } from '../bots/bot';
import { getOrInsertComputed } from '../get-or-insert';
import { memoPerFile, type RobotsFile, type Rule } from '../robots/file';
import { namesToken, selectGroups } from '../robots/select-groups';
import { isSameRule } from './differing-patterns';

/** A rule that a bot no longer follows, although it is still in the file. */
export interface KeptRule {
  /** In the later file. */
  line: number;
  /** The group that the bot follows in its place, where that is another. */
  follows?: { token: string; line: number };
}

/** The same for equal rules, and for few others. */
const bucketOf = ({ bytes, valueStart, valueEnd }: Rule): number =>
  valueEnd === valueStart ? 0 : (valueEnd - valueStart) * 256 + bytes[valueEnd - 1]!;

/** Two sites may differ in hundreds of rules, and each is looked up in both files. */
const bucketsIn = memoPerFile<number, Rule[]>();

export function linesLike(file: RobotsFile, rule: Rule): number[] {
  const buckets = bucketsIn(file);
  if (buckets.size === 0)
    for (const each of file.records) getOrInsertComputed(buckets, bucketOf(each), () => []).push(each);
  return (buckets.get(bucketOf(rule)) ?? []).filter((each) => isSameRule(each, rule)).map(({ line }) => line);
}

/** Undefined where the rule was deleted. */
export function keptRule(before: RobotsFile, after: RobotsFile, rule: Rule, bot: Bot): KeptRule | undefined {
  const old = selectGroups(before, bot);
  const { token, groups, dialect } = selectGroups(after, bot);
  if (old.token && token && token !== old.token) {
    const oldGroups = selectGroups(after, { tokens: [old.token], dialect }).groups;
    const kept = oldGroups.flatMap(({ rules }) => rules).find((each) => isSameRule(each, rule));
    const agent = groups[0]!.agents.find((each) => namesToken(each, token, dialect))!;
    if (kept) return { line: kept.line, follows: { token, line: agent.line } };
  }
  const [was, is] = [linesLike(before, rule), linesLike(after, rule)];
  return was.length === is.length ? { line: is[was.indexOf(rule.line)]! } : undefined;
}
