import type { Bot } from '../bots/bot';
import { namesToken } from '../robots/agents';
import { areSameBytes } from '../robots/ascii';
import type { RobotsFile } from '../robots/file';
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

const linesLike = (file: RobotsFile, rule: Rule): number[] =>
  file.records.filter((each) => isSameRule(each, rule)).map(({ line }) => line);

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
