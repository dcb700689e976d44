import { ACCESS_LABELS, type BotAccess } from '../compare/bot-access';
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import { listSome } from '../text/format';

/** The names that clients ask about come first. */
const BEST_KNOWN = ['GPTBot', 'ClaudeBot', 'Google-Extended', 'PerplexityBot', 'OAI-SearchBot', 'CCBot'];

const rankOf = (bot: string): number => (BEST_KNOWN.includes(bot) ? BEST_KNOWN.indexOf(bot) : BEST_KNOWN.length);

const bestKnownFirst = (bots: readonly BotAccess[]): string[] =>
  bots.map(({ bot }) => bot).sort((a, b) => rankOf(a) - rankOf(b));

function linesByRules(bots: readonly BotAccess[], limit: number | undefined): string[] {
  if (bots.some(({ access }) => access === 'not-seen'))
    return [`${ACCESS_LABELS['not-seen']}: we did not get robots.txt`];
  return (['closed', 'partly-open', 'unproved'] as const).flatMap((wanted) => {
    const names = bestKnownFirst(bots.filter(({ access }) => access === wanted));
    return names.length > 0 ? `${ACCESS_LABELS[wanted]}: ${listSome(names, limit)}` : [];
  });
}

/** A line for each state that holds a bot back, with up to `limit` names. */
export function describeAccess(bots: readonly BotAccess[], limit?: number, refusals?: LogRefusals): string[] {
  const refused = bots.filter(({ bot }) => refusals?.bots.includes(bot));
  if (refused.length > 0) {
    const others = bots.filter((each) => !refused.includes(each));
    const names = listSome(bestKnownFirst(refused), limit);
    return [`Refused by the server: ${names} (${describeBasis(refusals!)})`, ...linesByRules(others, limit)];
  }
  const { access } = bots[0]!;
  const areAlike = access !== 'unproved' && access !== 'not-seen' && bots.every((each) => each.access === access);
  return areAlike ? [`All ${ACCESS_LABELS[access].toLowerCase()}`] : linesByRules(bots, limit);
}
