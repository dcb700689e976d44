import { ACCESS_LABELS, type Access, type BotAccess } from '../compare/bot-access';
import { listSome } from '../text/format';

/** The names that clients ask about come first. */
const BEST_KNOWN = ['GPTBot', 'ClaudeBot', 'Google-Extended', 'PerplexityBot', 'OAI-SearchBot', 'CCBot'];

const rankOf = (bot: string): number => (BEST_KNOWN.includes(bot) ? BEST_KNOWN.indexOf(bot) : BEST_KNOWN.length);

/** A line for each state that holds a bot back, with up to `limit` names. */
export function describeAccess(bots: readonly BotAccess[], limit?: number): string[] {
  const states = new Set(bots.map(({ access }) => access));
  if (states.has('not-seen')) return [ACCESS_LABELS['not-seen']];
  if (states.size === 1 && !states.has('unproved')) return [`All ${ACCESS_LABELS[bots[0]!.access].toLowerCase()}`];
  const named = (wanted: Access): string[] =>
    bots.flatMap(({ bot, access }) => (access === wanted ? bot : [])).sort((a, b) => rankOf(a) - rankOf(b));
  return (['closed', 'partly-open', 'unproved'] as const)
    .filter((access) => states.has(access))
    .map((access) => `${ACCESS_LABELS[access]}: ${listSome(named(access), limit)}`);
}
