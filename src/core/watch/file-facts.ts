// What a row says of AI bots and key URLs, by the site's robots.txt and its logs.

import { knownBot } from '../bots/lookup';
import { ACCESS_LABELS, AI_BOTS, type BotAccess, botAccess } from '../compare/bot-access';
import { fileOrEmpty } from '../compare/versions';
import type { FileStatus } from '../crawl/file-status';
import type { Outcome } from '../crawl/snapshot';
import { aiStance, type Stance } from '../explain/ai-stance';
import { WANTED_PURPOSES } from '../logs/log-issues';
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import { listSome } from '../text/format';
import { describeState } from './change';
import { knownOutcome, type Version } from './history';
import { type JudgedKeyUrl, judgeKeyUrls, type KeyUrl } from './key-urls';

/** What a row says of AI bots and key URLs. */
export interface RuleFacts {
  /** Undefined where the rules are not known. */
  stances?: Stance[];
  access: BotAccess[];
  keyUrls: JudgedKeyUrl[];
}

/** What the newest version of a site says. It is slow to work out, and stays the same from check to check. */
export interface VersionFacts extends RuleFacts {
  status: FileStatus;
  /** Reads after "robots.txt is". */
  state: string;
  redirectsTo?: string;
  /** We got no file, and the AI bots and key URLs come from the user's copy. */
  isByOwnCopy?: true;
}

export function ruleFacts(outcome: Outcome | undefined, keyUrls: readonly KeyUrl[]): RuleFacts {
  return {
    stances: outcome && aiStance(fileOrEmpty(outcome)),
    access: botAccess(outcome && { outcome }),
    keyUrls: judgeKeyUrls(keyUrls, outcome),
  };
}

export function versionFacts(version: Version, keyUrls: readonly KeyUrl[]): VersionFacts {
  const { status, redirectsTo } = version;
  return { status, state: describeState(version), redirectsTo, ...ruleFacts(knownOutcome(version), keyUrls) };
}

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
