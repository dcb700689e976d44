import { getOrInsertComputed } from '../get-or-insert';
import type { RobotsFile, RobotsRecord } from '../robots/file';
import { namesToken, stemOf } from '../robots/select-groups';
import { type Bot, type Evidence, isOperatorsWord, TOKEN_SHAPE } from './bot';
import { STANDARD, YANDEX } from './dialects';
import { BOTS } from './table';

function plainBot(name: string, tokens: string[], chainEvidence: Evidence): Bot {
  return { name, operator: '', purpose: 'other', tokens, chainEvidence, dialect: STANDARD };
}

export const ANY_BOT: Bot = plainBot('*', ['*'], 'documented');

const byName = new Map([...BOTS, ANY_BOT].map((bot) => [bot.name.toLowerCase(), bot]));

export function knownBot(name: string): Bot | undefined {
  return byName.get(name.toLowerCase());
}

/** A bot of the table, or else a plain one that reads its own token and then `*`. Yandex's read `Yandex` in between. */
export function botNamed(name: string): Bot {
  const known = knownBot(name);
  if (known) return known;
  if (!/^yandex./i.test(name)) return plainBot(name, [name, '*'], 'assumed');
  return { ...plainBot(name, [name, 'Yandex', '*'], 'documented'), operator: 'Yandex', dialect: YANDEX };
}

export const GOOGLEBOT: Bot = botNamed('Googlebot');
export const BINGBOT: Bot = botNamed('Bingbot');
export const MAJOR_BOTS: readonly Bot[] = [GOOGLEBOT, BINGBOT];
export const YANDEXBOT: Bot = botNamed('YandexBot');

export const KNOWN_TOKENS: readonly string[] = [...new Set(BOTS.flatMap((bot) => [bot.name, ...bot.tokens]))];

/** A stem ends at a digit, so AI2Bot and Ai2Bot-Dolma share one. */
const tokensByStem = new Map<string, string[]>();
for (const token of KNOWN_TOKENS) getOrInsertComputed(tokensByStem, stemOf(token), () => []).push(token);

export function knownTokenOf(agent: RobotsRecord): string | undefined {
  return tokensByStem.get(stemOf(agent.value))?.find((token) => namesToken(agent, token));
}

/** The tokens that some files name and the table does not, in their order. */
export function unknownTokens(...files: RobotsFile[]): string[] {
  const tokens = new Map<string, string>();
  for (const agent of files.flatMap(({ groups }) => groups).flatMap((group) => group.agents)) {
    if (knownTokenOf(agent)) continue;
    const token = /^[\w. -]*/.exec(agent.value)![0].trim();
    if (TOKEN_SHAPE.test(token) && !tokens.has(token.toLowerCase())) tokens.set(token.toLowerCase(), token);
  }
  return [...tokens.values()];
}

/** Every bot that these files can tell apart: the table's, those that only they name, and any other. */
export function everyBot(...files: RobotsFile[]): Bot[] {
  return [...BOTS, ...unknownTokens(...files).map(botNamed), ANY_BOT];
}

export function botLabel(bot: Bot): string {
  return bot === ANY_BOT ? 'any other bot (*)' : bot.name;
}

export function isControlToken(bot: Bot): boolean {
  return bot.obeys?.value === 'control';
}

/** A few words on why robots.txt may not be the last word for this bot. */
export function botCaveat(bot: Bot): string | undefined {
  if (!bot.obeys) return bot.source && 'not known to obey';
  const hedge = isOperatorsWord(bot.obeys.evidence) ? '' : ' (reported)';
  if (isControlToken(bot)) return `preference only${hedge}`;
  return bot.obeys.value === 'not-always' ? `may ignore robots.txt${hedge}` : undefined;
}

/** For a bot that has no token. */
export function describeIgnoring({ name, operator, obeys }: Bot): string {
  return obeys && isOperatorsWord(obeys.evidence)
    ? `${name} generally ignores robots.txt, as ${operator} says.`
    : `${name} is reported not to read robots.txt.`;
}
