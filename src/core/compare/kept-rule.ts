import type { Bot } from '../bots/bot';
import { getOrInsertComputed } from '../get-or-insert';
import { namesToken } from '../robots/agents';
import { areSameBytes } from '../robots/ascii';
import { memoPerFile, type RobotsFile } from '../robots/file';
import type { Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';

/** A rule that a bot no longer follows, although it is still in the file. */
export interface KeptRule {
  /** In the later file. */
  line: number;
  /** The group that the bot follows in its place, where that is another. */
  follows?: { token: string; line: number };
}

const sizeOf = ({ valueStart, valueEnd }: Rule): number => valueEnd - valueStart;

/** By bytes, since decoding every rule of a large file would hold up each keystroke. */
function isSameRule(a: Rule, b: Rule): boolean {
  return (
    a.field === b.field &&
    sizeOf(a) === sizeOf(b) &&
    areSameBytes(a.bytes, a.valueStart, b.bytes, b.valueStart, sizeOf(a))
  );
}

/** The same for equal rules, and for few others. */
const bucketOf = (rule: Rule): number => sizeOf(rule) * 256 + (rule.isEmpty ? 0 : rule.bytes[rule.valueEnd - 1]!);

/** Two sites may differ in hundreds of rules, and each is looked up in both files. */
const bucketsIn = memoPerFile<number, Rule[]>();

function linesLike(file: RobotsFile, rule: Rule): number[] {
  const buckets = bucketsIn(file);
  if (buckets.size === 0)
    for (const each of file.records) getOrInsertComputed(buckets, bucketOf(each), () => []).push(each);
  return (buckets.get(bucketOf(rule)) ?? []).filter((each) => isSameRule(each, rule)).map(({ line }) => line);
}

/** Undefined where the rule was deleted. */
export function keptRule(before: RobotsFile, after: RobotsFile, rule: Rule, bot: Bot): KeptRule | undefined {
  const [old, { token, groups, dialect }] = [selectGroups(before, bot), selectGroups(after, bot)];
  if (old.token && token && token !== old.token) {
    const oldGroups = selectGroups(after, { tokens: [old.token], dialect }).groups;
    const kept = oldGroups.flatMap(({ rules }) => rules).find((each) => isSameRule(each, rule));
    const agent = groups[0]!.agents.find((each) => namesToken(each, token, dialect))!;
    if (kept) return { line: kept.line, follows: { token, line: agent.line } };
  }
  const [was, is] = [linesLike(before, rule), linesLike(after, rule)];
  return was.length === is.length ? { line: is[was.indexOf(rule.line)]! } : undefined;
}
