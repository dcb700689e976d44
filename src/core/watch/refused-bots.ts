// Lays what a site's logs show over what its robots.txt says.
import { knownBot } from '../bots/lookup';
import { AI_BOTS, type BotAccess } from '../compare/bot-access';
import { WANTED_PURPOSES } from '../logs/log-issues';
import type { LogRefusals } from '../logs/log-refusals';

const isShown = (name: string): boolean =>
  AI_BOTS.some((bot) => bot.name === name) || WANTED_PURPOSES.some((purpose) => purpose === knownBot(name)?.purpose);

/** The AI bots and those that bring visitors, without any that robots.txt has since blocked. Undefined where none is left. */
export function standingRefusals(
  refusals: LogRefusals | undefined,
  access: readonly BotAccess[] = [],
): LogRefusals | undefined {
  const isBlocked = (name: string): boolean => access.some((each) => each.bot === name && each.access === 'closed');
  const bots = refusals?.bots.filter((name) => isShown(name) && !isBlocked(name)) ?? [];
  return bots.length > 0 ? { ...refusals, bots } : undefined;
}
