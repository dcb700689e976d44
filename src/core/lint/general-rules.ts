import { ANY_BOT } from '../bots/lookup';
import { getOrInsertComputed } from '../get-or-insert';
import { memoPerFile, type RobotsFile } from '../robots/file';
import { patternOf } from '../robots/path';
import type { Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { ruleLines } from '../robots/write-lines';

/** A correction is offered only while it stays readable. */
const MOST_RULES_COPIED = 200;

const canMatch = (rule: Rule): boolean => /^[/*]/.test(patternOf(rule));

const copies = memoPerFile<'*', string | undefined>();

/** The rules of the * group, as lines for a group that has none. Undefined where they are too many. */
export function copyOfGeneralRules(file: RobotsFile): string | undefined {
  return getOrInsertComputed(copies(file), '*', () => {
    const rules = selectGroups(file, ANY_BOT).groups.flatMap((group) => group.rules.filter(canMatch));
    return rules.length > MOST_RULES_COPIED ? undefined : [...new Set(ruleLines(rules))].join('\n');
  });
}
