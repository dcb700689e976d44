import type { RobotsFile } from '../robots/file';
import { selectGroups } from '../robots/select-groups';
import { type Bot, type Purpose, serves } from './bot';
import { isControlToken } from './lookup';
import { BOTS } from './table';

/**
 * Whether a bot stands in a count such as "8 of 11 blocked". Left out are a bot that reads no robots.txt, and a control
 * token that no group applies to, since the file says nothing of either.
 */
export function isCounted(bot: Bot, file: RobotsFile | undefined): boolean {
  if (bot.tokens.length === 0) return false;
  return !isControlToken(bot) || bot.tokens.includes('*') || Boolean(file && selectGroups(file, bot).token);
}

/** The bots of one purpose that every view counts. */
export function countedBots(purpose: Purpose, file: RobotsFile): Bot[] {
  return BOTS.filter((bot) => serves(bot, purpose) && isCounted(bot, file));
}

/** Those that fetch a link's share image, and obey robots.txt. */
export const SOCIAL_BOTS = BOTS.filter((bot) => bot.purpose === 'social' && bot.obeys && bot.tokens.length > 0);
