import { botNamed } from '../core/bots/lookup';
import { fileOrEmpty } from '../core/compare/versions';
import type { Fetch } from '../core/crawl/file-status';
import type { Outcome } from '../core/crawl/snapshot';
import { type Explanation, explain } from '../core/explain/explain';
import { type AllBotsReport, allBotsReport } from '../core/page/all-bots';
import { known } from './known-outcomes';

/** What both web workers do for the tabs Why and All bots. */
export const cardCalls = {
  explain: (outcome: Outcome, bot: string, url: string): Explanation =>
    explain(fileOrEmpty(known(outcome)), botNamed(bot), url),

  allBots: ({ outcome, redirects }: Fetch, url: string, ownTokens: readonly string[]): AllBotsReport =>
    allBotsReport({ outcome: known(outcome), redirects }, url, ownTokens),
};
