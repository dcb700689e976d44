import type { Outcome, Snapshot } from '../core/crawl/snapshot';
import { toCsv } from '../core/lists/write-csv';
import { matchedPath } from '../core/robots/path';
import type { FileFacts, RuleFacts, SiteRow } from '../core/sites/board';
import { BOARD_COLUMNS, boardCells, fileFacts, ruleFacts, siteRow, troubleFirst } from '../core/sites/board';
import type { Watch } from '../core/sites/history';
import { stillWatched } from '../core/sites/key-pages';
import type { JudgedKeyUrl, KeyUrl } from '../core/sites/key-urls';
import { defaultKeyUrls, judgeKeyUrls } from '../core/sites/key-urls';
import type { Control } from '../core/task';
import { listChecks, listEvents } from '../platform/store/checks';
import { listSitePages } from '../platform/store/key-pages';
import { listKeyUrls, readKeyUrls } from '../platform/store/key-urls';
import { listWatches, newestVersion, newestVersionTimes } from '../platform/store/watches';
import type { Held } from './held';
import { known } from './known-outcomes';

/** Kept from one reading of the board to the next, since a round changes few files. */
const factsBySite = new Map<string, { key: string; facts: FileFacts }>();

async function boardRows(): Promise<SiteRow[]> {
  const [watches, checks, events, keyUrls, pages] = await Promise.all([
    listWatches(),
    listChecks(),
    listEvents(),
    listKeyUrls(),
    listSitePages(),
  ]);
  const checkOf = new Map(checks.map((check) => [check.origin, check]));
  const keyUrlsOf = new Map(keyUrls.map(({ origin, urls }) => [origin, urls]));
  const pagesOf = new Map(pages.map((site) => [site.origin, site.pages]));
  const eventsOf = Map.groupBy(events, ({ origin }) => origin);
  const newestTimes = await newestVersionTimes();
  async function rowFor(watch: Watch): Promise<SiteRow> {
    const { origin } = watch;
    const time = newestTimes.get(origin);
    const urls = keyUrlsOf.get(origin) ?? [];
    const key = JSON.stringify([time, urls]);
    const newest = time !== undefined && factsBySite.get(origin)?.key !== key ? await newestVersion(origin) : undefined;
    if (newest) factsBySite.set(origin, { key, facts: fileFacts(newest, urls) });
    return siteRow(
      watch,
      checkOf.get(origin),
      eventsOf.get(origin) ?? [],
      time === undefined ? undefined : factsBySite.get(origin)?.facts,
      stillWatched(pagesOf.get(origin) ?? [], origin, urls).filter(() => !watch.skipsPages),
    );
  }
  return (await Promise.all(watches.map(rowFor))).sort(troubleFirst);
}

/** The work on watched sites and key URLs. */
export const siteCalls = ({ listedOn }: Held) => ({
  boardRows,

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

  /** The paths of a site's heaviest listed URLs. */
  topPaths(origin: string, amount: number): string[] {
    const { urls, weight } = listedOn([origin]);
    const weightOf = (place: number): number => weight?.values[place] || 0;
    const heaviest = [...urls.keys()].filter((place) => weightOf(place) > 0).sort((a, b) => weightOf(b) - weightOf(a));
    return heaviest.slice(0, amount).map((place) => matchedPath(urls[place]!));
  },
});
