// Sorts URLs by the rule that blocks them. Every count of blocked URLs in an audit comes from here.
import type { Bot } from '../bots/bot';
import { rulesAreKnown } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import type { Snapshots } from '../crawl/judge-url';
import { describeUncertainty } from '../crawl/uncertainty-wording';
import { getOrInsertComputed } from '../get-or-insert';
import type { Rule } from '../robots/record';
import type { Task } from '../task';
import { originOf } from '../urls/web-url';
import { ROWS_KEPT } from './results';

const PAUSE_EVERY = 256;

export interface WeighedUrl {
  url: string;
  weight: number;
}

/** What one rule blocks. */
export interface Blocked {
  origin: string;
  line: number;
  total: number;
  weight: number;
  /** The heaviest. */
  urls: WeighedUrl[];
  /** Why the bot may come to the opposite verdict on some of them. */
  uncertainty?: string;
}

export interface Tested {
  total: number;
  weight: number;
  /** Those whose host's robots.txt we did not see. */
  unjudged: number;
  /** The heaviest first. */
  blocked: Blocked[];
}

export const heaviestFirst = (a: { weight: number }, b: { weight: number }): number => b.weight - a.weight;

export function* testUrls(
  urls: readonly string[],
  files: Snapshots,
  bot: Bot,
  weightAt: (at: number) => number = () => 1,
): Task<Tested> {
  const judges = new Map(
    [...files].flatMap(([origin, file]) => (rulesAreKnown(file) ? [[origin, file.outcome] as const] : [])),
  );
  const byRule = new Map<Rule, Map<string, Blocked>>();
  const tested = { total: urls.length, weight: 0, unjudged: 0 };
  for (const [at, url] of urls.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    const [origin, weight] = [originOf(url), weightAt(at)];
    const outcome = judges.get(origin);
    const crawl = outcome && judgeFor(outcome, bot)(url);
    tested.weight += weight;
    if (!crawl) tested.unjudged++;
    if (crawl?.state !== 'blocked') continue;
    const rule = crawl.verdict!.rule!;
    const blocked = getOrInsertComputed(
      getOrInsertComputed(byRule, rule, () => new Map()),
      origin,
      (): Blocked => ({ origin, line: rule.line, total: 0, weight: 0, urls: [] }),
    );
    blocked.total++;
    blocked.weight += weight;
    blocked.urls.push({ url, weight });
    blocked.uncertainty ??= describeUncertainty(crawl, bot);
  }
  const blocked = [...byRule.values()]
    .flatMap((byOrigin) => [...byOrigin.values()])
    .map((each) => ({ ...each, urls: each.urls.sort(heaviestFirst).slice(0, ROWS_KEPT) }));
  return { ...tested, blocked: blocked.sort(heaviestFirst) };
}
