// All that the popup's tabs work out from a file runs here, so that a huge file holds nothing up.

import { botNamed } from '../core/bots/lookup';
import { type ChangeSummary, summariseChange } from '../core/compare/change-summary';
import { type DiffLine, lineDiff } from '../core/compare/line-diff';
import type { RuleLine } from '../core/compare/summary';
import { fileOrEmpty, type Versions } from '../core/compare/versions';
import type { Fetch } from '../core/crawl/file-status';
import type { Outcome } from '../core/crawl/snapshot';
import type { Flip } from '../core/draft/flip-edit';
import { findFlip } from '../core/draft/flip-edit';
import { mergeInto } from '../core/draft/merge';
import type { Explanation } from '../core/explain/explain';
import { explain } from '../core/explain/explain';
import type { AllBotsReport } from '../core/page/all-bots';
import { allBotsReport } from '../core/page/all-bots';
import type { Control } from '../core/task';
import { withPauses } from '../core/task';
import { known } from './known-outcomes';
import { lintCalls } from './lint-calls';

const CAUSES_SHOWN = 20;

export const popupCalls = {
  ...lintCalls,

  mergeInto,

  explain(
    outcome: Outcome,
    bot: string,
    url: string,
  ): Omit<Explanation, 'matches'> & { matches: (RuleLine & { why: string })[] } {
    const { matches, ...rest } = explain(fileOrEmpty(known(outcome)), botNamed(bot), url);
    return { ...rest, matches: matches.map(({ rule: { line, text }, why }) => ({ line, text, why })) };
  },

  findFlip: (outcome: Outcome, bot: string, url: string, control: Control): Promise<Flip | undefined> =>
    withPauses(findFlip(fileOrEmpty(known(outcome)), botNamed(bot), url), control),

  /** How one file differs from another, for every URL and line by line. */
  async compareFiles(
    versions: Versions,
    bot: string,
    control: Control,
  ): Promise<{ effect: ChangeSummary; changedLines: DiffLine[] }> {
    const effect = await withPauses(
      summariseChange(versions, { bot: botNamed(bot), causeLimit: CAUSES_SHOWN }),
      control,
    );
    const changedLines = lineDiff(versions).lines.filter(
      ({ kind, text }) => text && (kind === 'added' || kind === 'removed'),
    );
    return { effect, changedLines };
  },

  allBots: ({ outcome, redirects }: Fetch, url: string, ownTokens: readonly string[]): AllBotsReport =>
    allBotsReport({ outcome: known(outcome), redirects }, url, ownTokens),
};
