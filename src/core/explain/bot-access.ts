// How much of a site each named bot may crawl. The board and Compare sites both go by this.
import type { Bot } from '../bots/bot';
import { GOOGLEBOT } from '../bots/lookup';
import { type Fetch, rulesAreKnown } from '../crawl/file-status';
import { fileFor } from '../crawl/judge';
import type { RobotsFile } from '../robots/file';
import { blocks, type Rule } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { AI_PURPOSES, aiBots } from './ai-stance';
import { closureFor } from './site-closure';

/**
 * Nearly every site blocks a cart or an admin folder for all, so `open` means that the bot may crawl all that Googlebot
 * may. `partly-open`: rules that Googlebot lacks hold it back, or it is kept to the paths that Allow rules name.
 */
export type Access = 'closed' | 'partly-open' | 'open' | 'not-seen';

export const ACCESS_LABELS: Record<Access, string> = {
  closed: 'Closed',
  'partly-open': 'Partly open',
  open: 'Open',
  'not-seen': 'Not seen',
};

export interface BotAccess {
  bot: string;
  access: Access;
}

export const AI_BOTS: readonly Bot[] = AI_PURPOSES.flatMap(aiBots);

/** With no Disallow rule more than Googlebot, and no Allow rule fewer, a bot can be blocked from nothing more. */
function isHeldBack(file: RobotsFile, bot: Bot): boolean {
  const [own, googles] = [selectGroups(file, bot).groups, selectGroups(file, GOOGLEBOT).groups];
  if (own.length === googles.length && own.every((group, at) => group === googles[at])) return false;
  const values = (groups: typeof own, fits: (rule: Rule) => boolean): Set<string> =>
    new Set(
      groups.flatMap(({ rules }) => rules.filter((rule) => !rule.isEmpty && fits(rule)).map(({ value }) => value)),
    );
  const allows = (rule: Rule): boolean => !blocks(rule) && rule.value !== '/';
  const blocked = values(own, blocks);
  const isWithin = (some: Set<string>, all: Set<string>): boolean => [...some].every((value) => all.has(value));
  return (
    blocked.size > 0 &&
    !(isWithin(blocked, values(googles, blocks)) && isWithin(values(googles, allows), values(own, allows)))
  );
}

/** `fetch` is a snapshot, such as a site file's `inUse`. Undefined stands for a file that we have not seen. */
export function accessOf(fetch: Fetch | undefined, bot: Bot): Access {
  if (!fetch || !rulesAreKnown(fetch)) return 'not-seen';
  const file = fileFor(fetch.outcome, bot);
  if (!file) return 'open';
  const closure = closureFor(file, bot);
  if (closure) return closure.exceptions === 0 ? 'closed' : 'partly-open';
  return isHeldBack(file, bot) ? 'partly-open' : 'open';
}

export function botAccess(fetch: Fetch | undefined, bots: readonly Bot[] = AI_BOTS): BotAccess[] {
  return bots.map((bot) => ({ bot: bot.name, access: accessOf(fetch, bot) }));
}
