import { type Bot, PURPOSES, type Purpose } from '../bots/bot';
import { ANY_BOT, botNamed, unknownTokens } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { selectGroups } from '../robots/groups';
import { patternsOf, rankMatches, verdictFrom } from '../robots/matcher';
import type { RobotsFile } from '../robots/parse';
import { matchedPath } from '../robots/path';
import { outranks, type Pattern } from '../robots/pattern';
import type { Rule } from '../robots/record';
import type { Outcome } from '../snapshot';
import { type Crawl, crawlOf, fileOf, judgeFor } from './crawl';

/** Lists of bad bots run to thousands of names; each one costs a pass over the file's agents. */
export const UNKNOWN_TOKEN_LIMIT = 300;

export interface BotVerdict {
  bot: Bot;
  crawl: Crawl;
}

export interface BotGroup {
  title: string;
  /** The exceptions come first. */
  verdicts: BotVerdict[];
  blocked: number;
  /** How many more names the file has than are listed. */
  omitted: number;
}

/** Matches the URL against the file once, however many bots ask. */
function judgeOnce(file: RobotsFile, url: string): (bot: Bot) => Crawl {
  const path = matchedPath(url);
  const firstRuleOf = new Map(file.groups.flatMap(({ rules }) => rules.map((rule) => [rule, rules[0]] as const)));
  const bestByGroup = new Map<Rule | undefined, Pattern>();
  for (const pattern of rankMatches(patternsOf(file.groups, path), path).reverse()) {
    bestByGroup.set(firstRuleOf.get(pattern.rule), pattern);
  }
  return (bot) => {
    const { groups } = selectGroups(file, bot);
    let winner: Pattern | undefined;
    for (const { rules } of groups) {
      const best = bestByGroup.get(rules[0]);
      if (best && outranks(best, winner)) winner = best;
    }
    return crawlOf(verdictFrom(path, groups, winner));
  };
}

export function allBots(outcome: Outcome, url: string, ownTokens: readonly string[]): BotGroup[] {
  const file = fileOf(outcome);
  const judge = file ? judgeOnce(file, url) : (bot: Bot): Crawl => judgeFor(outcome, bot)(url);

  function group(title: string, bots: Bot[], omitted = 0): BotGroup {
    const verdicts = bots.map((bot) => ({ bot, crawl: judge(bot) }));
    const blocked = verdicts.filter(({ crawl }) => crawl.state === 'blocked');
    const rest = verdicts.filter(({ crawl }) => crawl.state !== 'blocked');
    return {
      title,
      verdicts: blocked.length <= rest.length ? [...blocked, ...rest] : [...rest, ...blocked],
      blocked: blocked.length,
      omitted,
    };
  }

  const listed = [...BOTS, ANY_BOT, ...ownTokens.map(botNamed)];
  const own = new Set(ownTokens.map((token) => token.toLowerCase()));
  const unknown = (file ? unknownTokens(file) : []).filter((token) => !own.has(token.toLowerCase()));
  return [
    ...(Object.keys(PURPOSES) as Purpose[]).map((purpose) =>
      group(
        PURPOSES[purpose],
        listed.filter((bot) => bot.purpose === purpose),
      ),
    ),
    group(
      'Named only in this file',
      unknown.slice(0, UNKNOWN_TOKEN_LIMIT).map(botNamed),
      Math.max(0, unknown.length - UNKNOWN_TOKEN_LIMIT),
    ),
  ].filter(({ verdicts }) => verdicts.length > 0);
}
