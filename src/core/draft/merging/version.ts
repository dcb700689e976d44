import type { Bot } from '../../bots/bot';
import { parseExactText } from '../../robots/exact-text';
import type { RobotsFile } from '../../robots/file';
import { selectGroups } from '../../robots/select-groups';
import { isAgent, type Line, lineOf, linesOf, type Outline, readOutline, settingsByToken } from './outline';

/** One of the files of a merge, or a candidate for its result. */
export interface Version {
  text: string;
  file: RobotsFile;
  outline: Outline;
  /** It has an entry for every token that the file names. */
  settings: Map<string, Line[]>;
}

export function versionOf(text: string, outline: Outline = readOutline(text)): Version {
  return { text, file: parseExactText(text), outline, settings: settingsByToken(outline) };
}

/** Each token's User-agent line, as the last of these files to name it spells it. */
export function agentsIn(versions: readonly Version[]): Map<string, Line> {
  const agents = versions.flatMap(({ outline }) => outline.flatMap(linesOf).filter(isAgent));
  return new Map(agents.map((agent) => [agent.key, agent]));
}

export function ruleLinesFor({ file }: Version, bot: Bot): Line[] {
  return selectGroups(file, bot).groups.flatMap(({ rules }) => rules.map((rule) => lineOf(rule)));
}

export function settingsFor({ settings }: Version, token: string): Line[] {
  return settings.get(token) ?? [];
}

/** The token under which a bot can be given rules: the first of its chain that one of these files names. */
export function tokenFor(bot: Bot, versions: readonly Version[]): string {
  const tokens = bot.tokens.map((token) => token.toLowerCase());
  return tokens.find((token) => versions.some(({ settings }) => settings.has(token))) ?? tokens.at(-1)!;
}
