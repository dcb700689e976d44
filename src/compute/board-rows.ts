// Reads the board. Only a site with an issue, or with unseen changes, has its history read.
import pLimit from 'p-limit';
import { intentOf } from '../core/issues/intended';
import { atOnce } from '../core/task';
import { changesToSum, type SiteFacts, type SiteRow, siteRow, worstSiteFirst } from '../core/watch/board';
import { ongoing } from '../core/watch/events';
import { fileFacts } from '../core/watch/file-facts';
import type { Watch } from '../core/watch/history';
import { stillWatched } from '../core/watch/key-pages';
import { netChange } from '../core/watch/net-change';
import { listChecks } from '../platform/store/checks';
import { listEvents } from '../platform/store/events';
import { listSitePages } from '../platform/store/key-pages';
import { listKeyUrls } from '../platform/store/key-urls';
import { listLogRefusals, readListDigest } from '../platform/store/list-digests';
import { listMarks } from '../platform/store/marks';
import { listWatches, newestVersion, newestVersionTimes, readSite } from '../platform/store/watches';

/** Keeps each site's result from one reading of the board to the next, since a round changes few files. */
function keptBySite<Result>() {
  const kept = new Map<string, { key: string; result: Result }>();
  async function get(origin: string, inputs: unknown[], make: () => Promise<Result>): Promise<Result> {
    const key = JSON.stringify(inputs);
    const last = kept.get(origin);
    if (last?.key === key) return last.result;
    const result = await make();
    kept.set(origin, { key, result });
    return result;
  }
  return { get, forget: (origin: string): boolean => kept.delete(origin) };
}

const keptFacts = keptBySite<SiteFacts['facts']>();
const keptNets = keptBySite<SiteFacts['net']>();

/** For when a site's list has changed. */
export const forgetNetChange = keptNets.forget;

const byOrigin = <Item extends { origin: string }>(items: readonly Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.origin, item]));

export async function boardRows(): Promise<SiteRow[]> {
  const [watches, checks, allEvents, keyUrls, pages, newestTimes, marks, refusals] = await Promise.all([
    listWatches(),
    listChecks().then(byOrigin),
    listEvents(),
    listKeyUrls().then(byOrigin),
    listSitePages().then(byOrigin),
    newestVersionTimes(),
    listMarks(),
    // The board must still open where the workspaces cannot.
    listLogRefusals().catch(console.error),
  ]);
  const eventsOf = Map.groupBy(allEvents, ({ origin }) => origin);
  const intent = intentOf(marks);
  const marksOf = Map.groupBy(marks, ({ origin }) => origin);
  const inTurn = pLimit(1);

  async function rowFor(watch: Watch): Promise<SiteRow> {
    const { origin } = watch;
    const time = newestTimes.get(origin);
    const urls = keyUrls.get(origin)?.urls ?? [];
    const events = eventsOf.get(origin) ?? [];
    const inputs = [time, urls, marksOf.get(origin)];
    const facts = await keptFacts.get(origin, inputs, async () => {
      const newest = await newestVersion(origin);
      return newest && fileFacts(newest, urls, intent);
    });
    const changes = changesToSum({ watch, events, facts });
    const [outage] = ongoing(events, 'outage');
    const net = await keptNets.get(origin, [...inputs, changes.map(({ at }) => at), outage?.at], async () => {
      if (changes.length === 0 && !(outage && facts?.stances)) return undefined;
      // One history at a time, since all together may not fit in memory.
      return inTurn(async () => {
        const [site, digest] = await Promise.all([readSite(origin), readListDigest(origin)]);
        return site && atOnce(netChange(site, changes, digest, intent));
      });
    });
    const watched = watch.skipsPages ? [] : stillWatched(pages.get(origin)?.pages ?? [], origin, urls);
    return siteRow({
      watch,
      check: checks.get(origin),
      events,
      facts,
      net,
      pages: watched,
      refusals: refusals?.get(origin),
    });
  }
  return (await Promise.all(watches.map(rowFor))).sort(worstSiteFirst);
}
