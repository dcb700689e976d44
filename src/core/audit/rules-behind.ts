// Only one rule decides on a URL, but others may block it as soon as that one is gone.

import type { Bot } from '../bots/bot';
import { linesLike } from '../compare/kept-rule';
import { blocks, type RobotsFile, type Rule } from '../robots/file';
import { matchedPath } from '../robots/path';
import { rankMatches } from '../robots/pattern';
import { effectiveRulesOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';

/** The lines, besides `line`, that have to go before the bot may crawl all these URLs. */
export function linesBehind(file: RobotsFile, bot: Bot, line: number, urls: readonly string[]): number[] {
  const selection = selectGroups(file, bot);
  const { parts } = effectiveRulesOf(file, selection);
  const blocking = new Set<Rule>();
  for (const url of urls) {
    const path = matchedPath(url, selection.dialect);
    const patterns = parts.flatMap((part) => part.candidatesOn(path).flat());
    for (const { rule } of rankMatches(patterns, path)) {
      if (!blocks(rule)) break;
      blocking.add(rule);
    }
  }
  // The candidates lack a rule's repeats.
  const lines = new Set([...blocking].flatMap((rule) => linesLike(file, rule)));
  const isFollowed = (other: number): boolean =>
    selection.groups.some(({ rules }) => rules.some((rule) => rule.line === other));
  return [...lines].filter((other) => other !== line && isFollowed(other)).sort((a, b) => a - b);
}
