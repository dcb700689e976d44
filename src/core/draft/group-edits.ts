import type { Bot } from '../bots/bot';
import { isSetting, settingLines } from '../explain/bot-settings';
import type { Group, RobotsFile, RobotsRecord, Rule } from '../robots/file';
import { selectGroups } from '../robots/select-groups';
import { lineText, recordAt } from '../robots/source-lines';
import { agentLines, withValue } from '../robots/write-lines';
import { type Edit, replacementOf } from './apply-edits';
import { isLocked, lastLockedLine, unlockedGroups } from './locked-lines';

/** The same URLs in fewer characters: `/*a**` is `/*a`. */
export function shortestForm({ value }: Rule): string {
  return (
    value
      .replace(/\*+/g, '*')
      .replace(/\*\$?$/, '')
      .replace(/\$$/, value.endsWith('$') ? '$' : '$*') || '/'
  );
}

/** A rule that outranks another only by its needless stars can do without them. */
export function shortenings(file: RobotsFile, rules: Iterable<Rule>): Edit[] {
  return [...rules]
    .filter((rule) => !rule.isEmpty && !isLocked(file, rule) && shortestForm(rule) !== rule.value)
    .map((rule) => replacementOf(file, rule.line, withValue(rule, shortestForm(rule))));
}

/**
 * Where new groups can go, the usual place first. That is the end of the file, unless the last group has no rule and
 * would join them. The other place is above the first group, and above the line `notBelow`.
 */
export function placesForGroups(file: RobotsFile, text: string, notBelow = Number.POSITIVE_INFINITY): Edit[] {
  const lastLine = file.lineStarts.length;
  const gap = lastLine > 0 && lineText(file, lastLine).trim() ? '\n' : '';
  const atEnd: Edit = { place: 'after', line: lastLine, text: gap + text };
  const firstAgent = unlockedGroups(file)[0]?.agents[0];
  if (!firstAgent) return [atEnd];
  const top = Math.min(firstAgent.line, notBelow);
  const atTop: Edit = {
    place: 'after',
    line: Math.max((headingOf(file, top)[0] ?? top) - 1, lastLockedLine(file)),
    text: `${text}\n`,
  };
  return file.groups.at(-1)!.rules.some(({ isTypo }) => !isTypo) ? [atEnd, atTop] : [atTop];
}

/** Puts rules where a bot will follow them, without parting or joining any group. */
export function placeRules(file: RobotsFile, bot: Bot, lines: readonly string[]): Edit {
  const { token, groups: followed } = selectGroups(file, bot);
  const groups = unlockedGroups(file, followed);
  const lastRule = groups.flatMap(({ rules }) => rules.at(-1) ?? []).at(-1);
  const lastAgent = groups.at(-1)?.agents.at(-1);
  const endsFile = lastAgent !== undefined && lastAgent === file.groups.at(-1)!.agents.at(-1);
  const line = lastRule?.line ?? (endsFile ? lastAgent.line : undefined);
  if (line !== undefined) return { place: 'after', line, text: lines.join('\n') };
  // It merges with the CDN's group of that name.
  if (token && groups.length === 0) return placesForGroups(file, [agentLines([token]), ...lines].join('\n'))[0]!;
  const agent = !token && bot.tokens.includes('*') ? '*' : bot.tokens[0]!;
  return placesForGroups(file, [agentLines([agent]), ...settingLines(file, bot), ...lines].join('\n'))[0]!;
}

const isComment = (file: RobotsFile, line: number): boolean => line > 0 && /^\s*#/.test(lineText(file, line));

/** A rule that was switched off, a ruler, or a generator's mark. None of them is about the bot below. */
const NOT_A_HEADING = /^\s*#.*\b(dis)?allow\s*:|^[\s#]*(begin|start|end)\b|^[\s#]*[-=*_#]{4,}\s*$/i;

/** The comment lines right above a User-agent line. A file's own header is not among them. */
export function headingOf(file: RobotsFile, agentLine: number): number[] {
  const lines: number[] = [];
  for (let line = agentLine - 1; isComment(file, line) && !NOT_A_HEADING.test(lineText(file, line)); line--)
    lines.push(line);
  const text = lines.map((line) => lineText(file, line)).join('\n');
  const isFileHeader = lines.at(-1) === 1 && /robots\.txt|generated|https?:|©|copyright/i.test(text);
  return isFileHeader ? [] : lines.reverse();
}

export const lineDeletion = (line: number): Edit => ({ place: 'replacing', line, text: '' });

/** A group's Crawl-delay and preference lines. Site-wide lines, such as Sitemap, are not its own. */
export const settingsOf = ({ others }: Group): RobotsRecord[] => others.filter(isSetting);

/** The settings above a group's rules that stand right under these agents alone. Left behind, they would bind others. */
export function settingsUnder(group: Group, leaving: readonly RobotsRecord[]): RobotsRecord[] {
  const end = group.rules[0]?.line ?? Number.POSITIVE_INFINITY;
  const head = [...group.agents, ...settingsOf(group).filter(({ line }) => line < end)].sort((a, b) => a.line - b.line);
  const own: RobotsRecord[] = [];
  let isTheirs: boolean = true;
  for (const [at, record] of head.entries()) {
    if (record.field !== 'user-agent') {
      if (isTheirs) own.push(record);
    } else {
      const startsRun = head[at - 1]?.field !== 'user-agent';
      isTheirs = (startsRun || isTheirs) && leaving.includes(record);
    }
  }
  return own;
}

/** A group's records and the comments among and above them. */
export function linesOfGroup(file: RobotsFile, group: Group): number[] {
  const { agents, rules } = group;
  const own = new Set([...agents, ...rules, ...settingsOf(group)].map(({ line }) => line));
  const lines = headingOf(file, agents[0]!.line);
  for (let line = agents[0]!.line; own.size > 0; line++)
    if (own.delete(line) || (!recordAt(file, line) && isComment(file, line))) lines.push(line);
  return lines;
}

/** Deletes a group with its comments and the empty line above it or, at the top of the file, below it. */
export function groupDeletion(file: RobotsFile, group: Group): Edit[] {
  const lines = linesOfGroup(file, group);
  const gap = lines[0]! > 1 ? lines[0]! - 1 : lines.at(-1)! + 1;
  const isEmpty = gap <= file.lineStarts.length && !lineText(file, gap).trim();
  return [...(isEmpty ? [gap] : []), ...lines].map(lineDeletion);
}
