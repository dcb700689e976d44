import { BOTS } from './table';

/** Those that fetch a link's share image, and obey robots.txt. */
export const SOCIAL_BOTS = BOTS.filter((bot) => bot.purpose === 'social' && bot.obeys && bot.tokens.length > 0);
