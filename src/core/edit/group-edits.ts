import type { Bot } from '../bots/bot';
import { crawlDelay } from '../explain/crawl-delay';
import { preferenceKind } from '../explain/preferences';
import type { Group, RobotsFile } from '../robots/file';
import { patternOf } from '../robots/path';
import type { Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { lineText } from '../robots/source-lines';
import { agentLines, withValue } from '../robots/write-lines';
import type { Edit } from './apply-edits';
import { deletionOf } from './apply-edits';

/** Rules as lines for another group. */
export function ruleLines(rules: readonly Rule[]): string[] {
  return rules.map((rule) => withValue(rule, patternOf(rule)));
}

/** A bot that is given a group of its own no longer reads the Crawl-delay that it had. */
export function delayLines(file: RobotsFile, bot: Bot): string[] {
  const delay = crawlDelay(file, bot);
  return delay ? [`Crawl-delay: ${delay.seconds}`] : [];
}

/**
 * Where new groups can go, the usual place first. That is the end of the file, unless the last group has no rule and
 * would join them. The other place is above the first group.
 */
export function placesForGroups(file: RobotsFile, text: string): Edit[] {
  const lastLine = file.lineStarts.length;
  const gap = lastLine > 0 && lineText(file, lastLine).trim() ? '\n' : '';
  const atEnd: Edit = { place: 'after', line: lastLine, text: gap + text };
  const firstAgent = file.groups[0]?.agents[0];
  if (!firstAgent) return [atEnd];
  const atTop: Edit = { place: 'after', line: firstAgent.line - 1, text: `${text}\n` };
  return file.groups.at(-1)!.rules.some(({ isTypo }) => !isTypo) ? [atEnd, atTop] : [atTop];
}

/** Puts rules where a bot will follow them, without parting or joining any group. */
export function placeRules(file: RobotsFile, bot: Bot, lines: readonly string[]): Edit {
  const { token, groups } = selectGroups(file, bot);
  const lastRule = groups.flatMap(({ rules }) => rules.at(-1) ?? []).at(-1);
  const lastAgent = groups.at(-1)?.agents.at(-1);
  const endsFile = lastAgent !== undefined && lastAgent === file.groups.at(-1)!.agents.at(-1);
  const line = lastRule?.line ?? (endsFile ? lastAgent.line : undefined);
  if (line !== undefined) return { place: 'after', line, text: lines.join('\n') };
  const agent = !token && bot.tokens.includes('*') ? '*' : bot.tokens[0]!;
  return placesForGroups(file, [agentLines([agent]), ...delayLines(file, bot), ...lines].join('\n'))[0]!;
}

/** Deletes a group and the empty line beside it. Comments and site-wide lines, such as Sitemap, stay. */
export function groupDeletion(file: RobotsFile, { agents, rules, others }: Group): Edit[] {
  const own = others.filter((record) => record.field === 'crawl-delay' || preferenceKind(record));
  const above = agents[0]!.line - 1;
  const blank = above > 0 && !lineText(file, above).trim() ? [above] : [];
  return [...blank, ...[...agents, ...rules, ...own].map(({ line }) => line)].map((line) => deletionOf(file, line));
}
