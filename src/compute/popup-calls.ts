// All that the popup's tabs work out from a file runs here, so that a huge file holds nothing up.

import { botNamed } from '../core/bots/lookup';
import { type ChangeSummary, summariseChange } from '../core/compare/change-summary';
import { type DiffLine, lineDiff } from '../core/compare/line-diff';
import { fileOrEmpty, type Versions } from '../core/compare/versions';
import type { Outcome } from '../core/crawl/snapshot';
import type { Flip } from '../core/draft/flip-edit';
import { findFlip } from '../core/draft/flip-edit';
import { mergeInto } from '../core/draft/merge';
import type { Control } from '../core/task';
import { withPauses } from '../core/task';
import { cardCalls } from './card-calls';
import { known } from './known-outcomes';
import { lintCalls } from './lint-calls';

const CAUSES_SHOWN = 20;

export const popupCalls = {
  ...lintCalls,
  ...cardCalls,

  mergeInto,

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
};
