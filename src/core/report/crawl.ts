import type { Bot } from '../bots/bot';
import { createMatcher, type Matcher, type Verdict } from '../robots/matcher';
import { parseRobots, type RobotsFile } from '../robots/parse';
import type { Outcome } from '../snapshot';

export type CrawlState = 'allowed' | 'blocked' | 'server-error' | 'unknown';

/** Whether a bot may crawl a URL. There is a verdict only where there was a file to read. */
export interface Crawl {
  state: CrawlState;
  verdict?: Verdict;
}

export type Judge = (url: string) => Crawl;

const WITHOUT_FILE: Record<Exclude<Outcome['kind'], 'found'>, Crawl> = {
  missing: { state: 'allowed' },
  'too-many-redirects': { state: 'allowed' },
  'server-error': { state: 'server-error' },
  unreachable: { state: 'unknown' },
};

/** Lives as long as its outcome does. */
const parsed = new WeakMap<Outcome, { file: RobotsFile; matchers: Map<string, Matcher> }>();

export function fileOf(outcome: Outcome): RobotsFile | undefined {
  if (outcome.kind !== 'found') return undefined;
  if (!parsed.has(outcome)) parsed.set(outcome, { file: parseRobots(outcome.bytes), matchers: new Map() });
  return parsed.get(outcome)!.file;
}

export function crawlOf(verdict: Verdict): Crawl {
  return { state: verdict.allowed ? 'allowed' : 'blocked', verdict };
}

export function judgeFor(outcome: Outcome, bot: Bot): Judge {
  if (outcome.kind !== 'found') return () => WITHOUT_FILE[outcome.kind];
  const file = fileOf(outcome)!;
  const { matchers } = parsed.get(outcome)!;
  const matcher = matchers.get(bot.name) ?? createMatcher(file, bot);
  matchers.set(bot.name, matcher);
  return (url) => crawlOf(matcher(url));
}
