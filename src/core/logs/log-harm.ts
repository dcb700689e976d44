import type { Purpose } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { type BotCrawling, isVerified } from './log-tally';
import type { Trouble } from './log-trouble';

const HARMS = ['high', 'medium', 'low'] as const;

/** Many sites turn all other bots away on purpose. */
const WANTED: readonly Purpose[] = ['search', 'ai-search', 'ai-user', 'ads'];

export const bringsVisitors = ({ name }: BotCrawling): boolean => WANTED.includes(botNamed(name).purpose);

export interface BotTrouble {
  bot: BotCrawling;
  trouble: BotCrawling['troubles'][number];
  harm: (typeof HARMS)[number];
}

function harmOf(bot: BotCrawling, { kind, hits, of, isOngoing }: Trouble): BotTrouble['harm'] {
  if (!bringsVisitors(bot)) return kind === 'failed' && isOngoing ? 'medium' : 'low';
  // A firewall that lets some of a claimed bot's hits through may be refusing only its imitators.
  const mayBeImitators = kind === 'refused' && !isVerified(bot) && hits < of;
  return isOngoing && !mayBeImitators ? 'high' : 'medium';
}

/** The worst first. */
export function troublesByHarm(bots: readonly BotCrawling[]): BotTrouble[] {
  return bots
    .flatMap((bot) => bot.troubles.map((trouble) => ({ bot, trouble, harm: harmOf(bot, trouble) })))
    .sort((a, b) => HARMS.indexOf(a.harm) - HARMS.indexOf(b.harm) || b.trouble.hits - a.trouble.hits);
}
