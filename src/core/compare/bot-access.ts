// How much of a site each named bot may crawl. The board and Compare sites both go by this.
import type { Bot } from '../bots/bot';
import { ANY_BOT, GOOGLEBOT } from '../bots/lookup';
import { type Fetch, rulesAreKnown } from '../crawl/file-status';
import { fileFor } from '../crawl/judge';
import { AI_PURPOSES, aiBots } from '../explain/ai-stance';
import { siteBlockFor } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import { memoPerFile, type RobotsFile } from '../robots/file';
import { parseRobotsText } from '../robots/parse';
import { type EffectiveRules, effectiveRulesOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { atOnce } from '../task';
import { PROOF_BUDGET } from './budget';
import { differenceBetween } from './difference';

/**
 * Nearly every site blocks a cart or an admin folder for all, so `open` means that the bot may crawl all that Googlebot
 * and the * group may. `partly-open`: some URL is blocked for it and not for one of those, or it is kept to the paths
 * that Allow rules name. `unproved`: the rules have too many wildcards to compare in full.
 */
export type Access = 'closed' | 'partly-open' | 'open' | 'unproved' | 'not-seen';

export const ACCESS_LABELS: Record<Access, string> = {
  closed: 'Blocked',
  'partly-open': 'Partly blocked',
  open: 'Allowed',
  unproved: 'Unknown (rules too complex)',
  'not-seen': 'Unknown',
};

export interface BotAccess {
  bot: string;
  access: Access;
}

export const AI_BOTS: readonly Bot[] = AI_PURPOSES.flatMap(aiBots);

const CLOSED = parseRobotsText('User-agent: *\nDisallow: /');

/** `found` where some URL is blocked by the first rules and allowed by the second, and `none` where none is. */
function blocksMore(rules: EffectiveRules, other: EffectiveRules, found: Access, none: Access): Access {
  const { complete, changes } = atOnce(
    differenceBetween(other, rules, { budget: { left: PROOF_BUDGET }, oncePerCause: true }),
  );
  if (changes.some(({ allowed }) => !allowed)) return found;
  return complete ? none : 'unproved';
}

/** By the ids of the effective rules, since most bots share theirs. */
const accessIn = memoPerFile<string, Access>();

function accessByRules(file: RobotsFile, bot: Bot): Access {
  // Both sides are read and matched in this bot's dialect, so that only their groups can differ.
  const rulesOf = (source: RobotsFile, follower: Bot): EffectiveRules =>
    effectiveRulesOf(source, selectGroups(source, { tokens: follower.tokens, dialect: bot.dialect }));
  const own = rulesOf(file, bot);
  const others = [GOOGLEBOT, ANY_BOT].map((other) => rulesOf(file, other));
  const key = [own, ...others].map(({ id }) => id).join();
  return getOrInsertComputed(accessIn(file), key, () => {
    const closure = siteBlockFor(file, bot);
    if (closure?.exceptions === 0) return 'closed';
    if (closure) return blocksMore(rulesOf(CLOSED, GOOGLEBOT), own, 'partly-open', 'closed');
    const results = others
      .filter((rules) => rules !== own)
      .map((rules) => blocksMore(own, rules, 'partly-open', 'open'));
    if (results.includes('partly-open')) return 'partly-open';
    return results.includes('unproved') ? 'unproved' : 'open';
  });
}

/** `fetch` is a snapshot, such as a site file's `inUse`. Undefined stands for a file that we have not seen. */
export function accessOf(fetch: Fetch | undefined, bot: Bot): Access {
  if (!fetch || !rulesAreKnown(fetch)) return 'not-seen';
  const file = fileFor(fetch.outcome, bot);
  return file ? accessByRules(file, bot) : 'open';
}

export function botAccess(fetch: Fetch | undefined, bots: readonly Bot[] = AI_BOTS): BotAccess[] {
  return bots.map((bot) => ({ bot: bot.name, access: accessOf(fetch, bot) }));
}
