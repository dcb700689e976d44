import type { Snapshots } from '../core/crawl/judge-url';
import { type CheckedResults, judgePages, type PageFindings, type ServedPages } from '../core/list/page-results';
import { verdictsFor } from '../core/list/query';
import type { Results } from '../core/list/results';
import type { PageRecord } from '../core/list/workspace';
import type { ServedPage } from '../core/page/indexing/facts';
import type { Control } from '../core/task';

/** The pages that Check pages has requested, and what they last came to. */
export interface HeldPages {
  served: ServedPages;
  hold: (records: readonly PageRecord[], replacesAll: boolean) => void;
  judge: (results: Results, bot: string, snapshots: Snapshots, control: Control) => Promise<PageFindings>;
  /** Adds the last outcomes, if they are of this list and this bot. */
  addTo: (results: Results, bot: string | undefined) => CheckedResults;
}

export function createHeldPages(): HeldPages {
  const served = new Map<string, ServedPage>();
  let turns = 0;
  let last: (Pick<CheckedResults, 'list' | 'pages'> & { bot: string }) | undefined;
  return {
    served,
    hold(records, replacesAll) {
      if (replacesAll) served.clear();
      for (const { url, json } of records) served.set(url, JSON.parse(json));
    },
    async judge(results, bot, snapshots, control) {
      const turn = ++turns;
      const { pages, findings } = await judgePages(results, verdictsFor(results, bot), served, snapshots, control);
      if (turn === turns) last = pages.size > 0 ? { list: results.list, bot: findings.bot, pages } : undefined;
      return findings;
    },
    addTo: (results, bot) =>
      last?.list === results.list && last.bot === verdictsFor(results, bot).bot.name
        ? { ...results, pages: last.pages }
        : results,
  };
}
