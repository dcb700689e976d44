import { type Bot, PURPOSES, type Purpose } from './bot';
import { ANY_BOT, botLabel, botNamed, TOKEN_SHAPE } from './lookup';
import { BOTS } from './table';

export interface BotChoices {
  title: string;
  bots: Bot[];
}

/** The bots that fit a search, by purpose. A search that is no bot's name is offered as a token of one's own. */
export function searchBots(search: string, ownTokens: readonly string[]): BotChoices[] {
  const typed = search.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const all = [...new Set([...BOTS, ANY_BOT, ...ownTokens.map(botNamed)])];
  const fits = (bot: Bot): boolean =>
    words.every((word) => `${botLabel(bot)} ${bot.operator} ${PURPOSES[bot.purpose]}`.toLowerCase().includes(word));
  const isNew = TOKEN_SHAPE.test(typed) && !all.some((bot) => bot.name.toLowerCase() === typed.toLowerCase());
  return [
    ...(Object.keys(PURPOSES) as Purpose[]).map((purpose) => ({
      title: PURPOSES[purpose],
      bots: all.filter((bot) => bot.purpose === purpose && fits(bot)),
    })),
    { title: 'Use as your own token', bots: isNew ? [botNamed(typed)] : [] },
  ].filter(({ bots }) => bots.length > 0);
}
