import { recordsTouchedBy } from '../bots/agent-variants';
import { getOrInsertComputed } from '../get-or-insert';
import type { Rule } from '../robots/file';
import { compilePattern, outranks, type Pattern } from '../robots/pattern';
import { type LintIssue, note, type Subject, warning } from './lint-issue';

/** A key that is the same for patterns that match the same URLs, such as `/a`, `/a*` and `/a*$`. */
function reach({ pieces, anchored }: Pattern): string {
  const endsExactly = anchored && (pieces.length === 1 || pieces.at(-1) !== '');
  return pieces.filter((piece, at) => piece || at === 0).join('*') + (endsExactly ? '\n' : '');
}

function describe(loser: Pattern, winner: Pattern): LintIssue {
  const { line } = loser.rule;
  if (loser.rule.field !== winner.rule.field) {
    const why = loser.length === winner.length ? 'Allow wins a tie' : 'it is longer';
    const message = `This rule never decides: line ${winner.rule.line} covers the same URLs, and ${why}.`;
    return warning('never-decides', line, message);
  }
  if (loser.length === winner.length) return note('duplicate', line, `This rule repeats line ${winner.rule.line}.`, '');
  return note('same-reach', line, `This rule never decides: line ${winner.rule.line} says the same and is longer.`, '');
}

export function* redundantRules({ file }: Subject): Iterable<LintIssue> {
  // Rules are compared only between groups that name the same bots in every dialect. Otherwise a rule that looks
  // redundant may still decide for some bot.
  const audiences = new Map<string, Rule[][]>();
  const hasTypos = recordsTouchedBy(file, 'readsTypos').length > 0;
  for (const { agents, rules, others } of file.groups) {
    const isReadAlike = !hasTypos && !others.some(({ line }) => line < agents.at(-1)!.line);
    const names = isReadAlike ? agents.map((agent) => agent.value.toLowerCase()).sort() : ['', agents[0]!.line];
    getOrInsertComputed(audiences, names.join('\n'), () => []).push(rules);
  }
  for (const ruleLists of audiences.values()) {
    const patterns = ruleLists
      .flat()
      .filter((rule) => !rule.isEmpty && !rule.isTypo)
      .map((rule) => compilePattern(rule));
    const winners = new Map<string, Pattern>();
    for (const pattern of patterns)
      if (outranks(pattern, winners.get(reach(pattern)))) winners.set(reach(pattern), pattern);
    const deciding = new Set([...winners.values()].map((pattern) => pattern.rule));
    const keepsARule = new Set(ruleLists.filter((rules) => rules.some((rule) => deciding.has(rule))).flat());
    for (const pattern of patterns) {
      if (deciding.has(pattern.rule)) continue;
      const issue = describe(pattern, winners.get(reach(pattern))!);
      // Deleting a group's last rule would join it to the next group.
      yield keepsARule.has(pattern.rule) && !file.truncated ? issue : { ...issue, fix: undefined };
    }
  }
}
