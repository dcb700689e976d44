import { type Bot, isOperatorsWord } from '../bots/bot';
import { botLabel } from '../bots/lookup';
import type { RobotsFile, RobotsRecord } from '../robots/file';
import { namesToken, selectGroups } from '../robots/select-groups';
import { count } from '../text/format';

export interface CrawlDelay {
  line: number;
  seconds: number;
}

export function delaySeconds(record: RobotsRecord): number | undefined {
  return /^(\d+(\.\d*)?|\.\d+)$/.test(record.value) ? Number(record.value) : undefined;
}

export function pagesPerDay(seconds: number): string {
  return count(Math.floor(86_400 / seconds), 'page');
}

/** A Crawl-delay applies to the User-agent lines above it, even where the group continues with more of them. */
function delayFor(file: RobotsFile, bot: Bot, tokens: readonly string[]): CrawlDelay | undefined {
  const { token, groups } = selectGroups(file, { ...bot, tokens });
  for (const group of groups) {
    if (!group.others.some(({ field }) => field === 'crawl-delay')) continue;
    const agent = group.agents.find((candidate) => namesToken(candidate, token!, bot.dialect))!;
    for (const record of group.others) {
      const seconds = record.field === 'crawl-delay' && record.line > agent.line ? delaySeconds(record) : undefined;
      if (seconds !== undefined) return { line: record.line, seconds };
    }
  }
  return undefined;
}

export function crawlDelay(file: RobotsFile, bot: Bot): CrawlDelay | undefined {
  return delayFor(file, bot, bot.tokens) ?? (bot.inheritsDelay ? delayFor(file, bot, ['*']) : undefined);
}

export function describeDelay({ line, seconds }: CrawlDelay, bot: Bot): string {
  const stated = `${seconds} s (line ${line})`;
  if (seconds === 0) return `${stated}: no limit.`;
  if (!bot.honoursDelay) return `${stated}. It is not known whether ${botLabel(bot)} honours it.`;
  const name = isOperatorsWord(bot.honoursDelay.evidence) ? bot.name : `${bot.name} reportedly`;
  if (!bot.honoursDelay.value) return `${stated}, which ${name} ignores.`;
  const limit = `${stated}: ${name} fetches at most ${pagesPerDay(seconds)} a day`;
  if (!bot.longestDelay || seconds <= bot.longestDelay) return `${limit}.`;
  return `${limit}, or ${pagesPerDay(bot.longestDelay)} if, as reported, it waits ${bot.longestDelay} s at most.`;
}
