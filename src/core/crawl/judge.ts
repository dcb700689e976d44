import type { Bot } from '../bots/bot';
import type { OnFailure } from '../bots/dialects';
import { getOrInsertComputed } from '../get-or-insert';
import type { RobotsFile } from '../robots/file';
import { createMatcher, type Verdict } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { type Fetch, type Gate, gateOf } from './file-status';
import type { Outcome } from './snapshot';
import { type Uncertainty, uncertaintyFor } from './uncertainty';

/** Worst first, which is the order of every list. */
export const CRAWL_STATES = ['blocked', 'server-error', 'unknown', 'allowed'] as const;

export type CrawlState = (typeof CRAWL_STATES)[number];

export function worstFirst(a: { state: CrawlState }, b: { state: CrawlState }): number {
  return CRAWL_STATES.indexOf(a.state) - CRAWL_STATES.indexOf(b.state);
}

/** Whether a bot may crawl a URL. There is a verdict only where there was a file to read. */
export interface Crawl {
  state: CrawlState;
  verdict?: Verdict;
  uncertainty?: Uncertainty;
  /** What kept us from the file. The state is then unknown. */
  gate?: Gate;
}

export type Judge = (url: string) => Crawl;

const ON_FAILURE: Record<OnFailure, CrawlState> = { stops: 'server-error', crawls: 'allowed', 'old-copy': 'unknown' };

/** The answer for every URL, where the bot has no file to read. */
function crawlWithoutFile(outcome: Outcome, { dialect, tokens }: Bot): Crawl | undefined {
  if (outcome.kind === 'found') return dialect.needs200 && outcome.status !== 200 ? { state: 'allowed' } : undefined;
  if (outcome.kind === 'unreachable') return { state: 'unknown' };
  if (outcome.kind !== 'server-error' || tokens.length === 0) return { state: 'allowed' };
  if (outcome.status !== 429) return { state: ON_FAILURE[dialect.on5xx] };
  const state = ON_FAILURE[dialect.on429];
  return dialect.isSilentOn.status429 ? { state, uncertainty: { point: 'status-429', line: 0 } } : { state };
}

// Parsed files and judges are cached for as long as their outcome is in use.
const files = new WeakMap<Outcome, RobotsFile>();
const judges = new WeakMap<Outcome, Map<string, Judge>>();

export function fileOf(outcome: Outcome): RobotsFile | undefined {
  return outcome.kind === 'found' ? getOrInsertComputed(files, outcome, () => parseRobots(outcome.bytes)) : undefined;
}

/** The file, if the bot reads it. */
export function fileFor(outcome: Outcome, bot: Bot): RobotsFile | undefined {
  return crawlWithoutFile(outcome, bot) ? undefined : fileOf(outcome);
}

function createJudge(outcome: Outcome, bot: Bot): Judge {
  const always = crawlWithoutFile(outcome, bot);
  if (always) return () => always;
  const file = fileOf(outcome)!;
  const match = createMatcher(file, bot);
  const uncertaintyOn = uncertaintyFor(file, bot, match);
  return (url) => {
    const verdict = match(url);
    return { state: verdict.allowed ? 'allowed' : 'blocked', verdict, uncertainty: uncertaintyOn(url, verdict) };
  };
}

/** Gives the function that judges URLs as a bot does that gets this outcome. */
export function judgeFor(outcome: Outcome, bot: Bot): Judge {
  return getOrInsertComputed(
    getOrInsertComputed(judges, outcome, () => new Map()),
    bot.name,
    () => createJudge(outcome, bot),
  );
}

/**
 * The same for a fetch of ours. Crawlers may be shown a file that we were not, so its verdicts are unknown. The badge,
 * the popup and all lists use this, so they agree.
 */
export function judgeByFetch(fetch: Fetch, bot: Bot): Judge {
  const gate = gateOf(fetch);
  return gate ? () => ({ state: 'unknown', gate }) : judgeFor(fetch.outcome, bot);
}
