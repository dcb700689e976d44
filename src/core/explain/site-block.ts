import type { Bot } from '../bots/bot';
import { botLabel, isControlToken } from '../bots/lookup';
import { getOrInsertComputed } from '../get-or-insert';
import { type Agent, type Dialect, GOOGLE_PARSER } from '../robots/dialect';
import { blocks, type Group, memoPerFile, type RobotsFile, type Rule } from '../robots/file';
import { ROBOTS_PATH } from '../robots/matcher';
import { compilePattern, outranks, type Pattern } from '../robots/pattern';
import { effectiveRulesOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { count } from '../text/format';

export interface SiteBlock {
  rule: Rule;
  /** How many Allow rules lift a part of the block. */
  exceptions: number;
}

export function matchesEverything(rule: Rule): boolean {
  return !rule.isEmpty && rule.valueEnd - rule.valueStart <= 8 && /^\**\/?\**$|^\/?\*+\$$/.test(rule.value);
}

/** The rule that blocks the whole site, if these groups have one. */
export function findSiteBlock(groups: readonly Group[], dialect: Dialect = GOOGLE_PARSER): SiteBlock | undefined {
  let widest: Pattern | undefined;
  for (const { rules } of groups) {
    for (const rule of rules) {
      const pattern = rule.isEmpty || matchesEverything(rule) ? compilePattern(rule, dialect) : undefined;
      if (pattern && outranks(pattern, widest)) widest = pattern;
    }
  }
  if (!widest || !blocks(widest.rule)) return undefined;
  const opensSomething = (rule: Rule): boolean =>
    rule.field === 'allow' && !matchesEverything(rule) && /^[/*]/.test(rule.value) && rule.value !== ROBOTS_PATH;
  return { rule: widest.rule, exceptions: groups.flatMap(({ rules }) => rules.filter(opensSomething)).length };
}

export function describeSiteBlock({ exceptions }: SiteBlock, bot: Bot): string {
  return `The whole site is ${isControlToken(bot) ? 'opted out' : 'blocked'} for ${botLabel(bot)}${exceptions > 0 ? `, apart from ${count(exceptions, 'Allow rule')}` : ''}.`;
}

/** By the id of the effective rules, since most bots share theirs. */
const siteBlocksIn = memoPerFile<number, SiteBlock | undefined>();

export function siteBlockFor(file: RobotsFile, agent: Agent): SiteBlock | undefined {
  const selection = selectGroups(file, agent);
  return getOrInsertComputed(siteBlocksIn(file), effectiveRulesOf(file, selection).id, () =>
    findSiteBlock(selection.groups, selection.dialect),
  );
}

/** Whether the whole site is blocked for the bot, with no exception. */
export function isKeptOut(file: RobotsFile, agent: Agent): boolean {
  return siteBlockFor(file, agent)?.exceptions === 0;
}
