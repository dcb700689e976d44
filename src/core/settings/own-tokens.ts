// It needs the bot table, which the popup must not load before it has asked for its settings and its file.
import { knownBot } from '../bots/lookup';
import { getOrInsertComputed } from '../get-or-insert';
import { OWN_TOKEN_LIMIT, type Settings } from './settings';

/** Adds tokens while there is room. None that is there is ever dropped. */
export function withOwnTokens(
  tokens: readonly string[],
  added: readonly string[],
): { ownTokens: string[]; leftOut: string[] } {
  const all = new Map<string, string>();
  for (const token of [...tokens, ...added]) getOrInsertComputed(all, token.toLowerCase(), () => token);
  const distinct = [...all.values()];
  return { ownTokens: distinct.slice(0, OWN_TOKEN_LIMIT), leftOut: distinct.slice(OWN_TOKEN_LIMIT) };
}

/** Choosing a bot that the table lacks also remembers its token, if there is room. */
export function choosingBot({ ownTokens }: Settings, name: string): Partial<Settings> {
  return knownBot(name) ? { bot: name } : { bot: name, ownTokens: withOwnTokens(ownTokens, [name]).ownTokens };
}
