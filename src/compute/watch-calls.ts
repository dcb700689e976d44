import type { Outcome, Snapshot } from '../core/crawl/snapshot';
import { stakesOf } from '../core/list/stakes';
import { toCsv } from '../core/list/write-csv';
import type { Control } from '../core/task';
import type { SiteRow } from '../core/watch/board';
import { BOARD_COLUMNS, boardCells } from '../core/watch/board-csv';
import { listDigest } from '../core/watch/change';
import { type RuleFacts, ruleFacts } from '../core/watch/file-facts';
import { defaultKeyUrls, type JudgedKeyUrl, judgeKeyUrls, type KeyUrl } from '../core/watch/key-urls';
import { readKeyUrls } from '../platform/store/checks';
import { saveListDigest, saveLogRefusals } from '../platform/store/list-digests';
import { boardRows, briefRows, refusalsOn } from './board-rows';
import { known } from './file-calls';
import type { Held } from './held';

/** The work on watched sites and key URLs. */
export const watchCalls = (held: Held) => ({
  boardRows,
  briefRows,
  refusalsOn,

  async saveListDigest(origin: string): Promise<void> {
    const whole = held.list?.listing;
    await saveListDigest(origin, whole && listDigest(origin, whole.list.urls, stakesOf(whole)));
  },

  saveLogRefusals,

  /** The page passes the copy in, since a web worker cannot read session storage. */
  async factsOfOwnCopy(copy: Snapshot): Promise<RuleFacts> {
    const outcome = known(copy.outcome);
    return ruleFacts(outcome, (await readKeyUrls(copy.origin)) ?? defaultKeyUrls(outcome));
  },

  exportBoard: (rows: SiteRow[], control: Control): Promise<Blob> =>
    toCsv(BOARD_COLUMNS, rows.length, (at) => boardCells(rows[at]!), control),

  judgeKeyUrls: (urls: KeyUrl[], outcome: Outcome | undefined): JudgedKeyUrl[] =>
    judgeKeyUrls(urls, outcome && known(outcome)),

  defaultKeyUrls: (outcome: Outcome): KeyUrl[] => defaultKeyUrls(known(outcome)),

  /** The paths of a site's listed URLs with most clicks. */
  topPaths(origin: string, amount: number): string[] {
    const { paths = [], weights = [] } = held.listedOn([origin]).listed ?? {};
    const ranked = [...weights.keys()].filter((at) => weights[at]! > 0).sort((a, b) => weights[b]! - weights[a]!);
    return ranked.slice(0, amount).map((at) => paths[at]!);
  },
});
