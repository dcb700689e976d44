import { type Bot, PURPOSES, type Purpose, TOKEN_SHAPE } from './bot';
import { ANY_BOT, botLabel, botNamed } from './lookup';
import { BOTS } from './table';

export interface BotsByPurpose {
  /** `new`: the search itself, as a token of one's own. */
  kind: Purpose | 'new';
  bots: Bot[];
}

/** The bots that fit a search, by purpose. A search that is no bot's name is offered as a token of one's own. */
export function searchBots(search: string, ownTokens: readonly string[]): BotsByPurpose[] {
  const typed = search.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const all = [...new Set([...BOTS, ANY_BOT, ...ownTokens.map(botNamed)])];
  const fits = (bot: Bot): boolean =>
    words.every((word) =>
      `${botLabel(bot)} ${bot.operator} ${PURPOSES[bot.purpose]} ${bot.alsoFor ? PURPOSES[bot.alsoFor] : ''}`
        .toLowerCase()
        .includes(word),
    );
  const isNew = TOKEN_SHAPE.test(typed) && !all.some((bot) => bot.name.toLowerCase() === typed.toLowerCase());
  return [
    ...(Object.keys(PURPOSES) as Purpose[]).map((purpose) => ({
      kind: purpose,
      bots: all.filter((bot) => bot.purpose === purpose && fits(bot)),
    })),
    { kind: 'new' as const, bots: isNew ? [botNamed(typed)] : [] },
  ].filter(({ bots }) => bots.length > 0);
}
