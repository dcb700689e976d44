// Reads the board. Of each site's files it reads the newest, and only when that is another one than last time.

import type { LogRefusals } from '../core/logs/log-refusals';
import { type BriefRow, type SiteRow, siteRow, worstSiteFirst } from '../core/watch/board';
import { standingRefusals, type VersionFacts, versionFacts } from '../core/watch/file-facts';
import type { KeyUrl } from '../core/watch/key-urls';
import type { Watch } from '../core/watch/records';
import { neverChecked } from '../core/watch/schedule';
import { noIssues } from '../core/watch/site-issues';
import { asWatched } from '../core/watch/track';
import { listChecks, listKeyUrls } from '../platform/store/checks';
import { listLogRefusals } from '../platform/store/list-digests';
import { listMarks } from '../platform/store/marks';
import { listEvents, listIssues, listWatches, newestVersion, newestVersionTimes } from '../platform/store/watches';

const keptFacts = new Map<string, { key: string; facts: VersionFacts | undefined }>();

async function factsOf(
  origin: string,
  newestAt: number | undefined,
  keyUrls: KeyUrl[],
): Promise<VersionFacts | undefined> {
  const key = JSON.stringify([newestAt, keyUrls]);
  const kept = keptFacts.get(origin);
  if (kept?.key === key) return kept.facts;
  const newest = await newestVersion(origin);
  const facts = newest && versionFacts(newest, keyUrls);
  keptFacts.set(origin, { key, facts });
  return facts;
}

/** The board must still open where the workspaces cannot. */
const readRefusals = () => listLogRefusals().catch(console.error);

const byOrigin = <Item extends { origin: string }>(items: readonly Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.origin, item]));

async function readRows(isBrief: boolean): Promise<SiteRow[]> {
  const [watches, checks, events, keyUrls, issues, newestTimes, marks, refusals] = await Promise.all([
    listWatches(),
    listChecks().then(byOrigin),
    isBrief ? undefined : listEvents().then((all) => Map.groupBy(all, ({ origin }) => origin)),
    listKeyUrls().then(byOrigin),
    listIssues().then(byOrigin),
    newestVersionTimes(),
    listMarks(),
    readRefusals(),
  ]);

  async function rowFor(watch: Watch): Promise<SiteRow> {
    const { origin } = watch;
    const urls = keyUrls.get(origin)?.urls ?? [];
    const needsFile = !isBrief || refusals?.has(origin);
    const facts = needsFile ? await factsOf(origin, newestTimes.get(origin), urls) : undefined;
    return siteRow({
      watch,
      check: checks.get(origin) ?? neverChecked(origin),
      events: events?.get(origin) ?? [],
      ...asWatched(watch, urls, issues.get(origin) ?? noIssues(origin), marks),
      facts,
      refusals: standingRefusals(refusals?.get(origin), facts?.access),
    });
  }
  return (await Promise.all(watches.map(rowFor))).sort(worstSiteFirst);
}

/** For one site's Changes, which must name what its row does. */
export async function refusalsOn(origin: string): Promise<LogRefusals | undefined> {
  const refusals = (await readRefusals())?.get(origin);
  const newest = refusals && (await newestVersion(origin));
  return standingRefusals(refusals, newest && versionFacts(newest, []).access);
}

export const boardRows = (): Promise<SiteRow[]> => readRows(false);

/** A state depends on no event, and on the file only where a log shows a refusal. So these slow parts are not read. */
export async function briefRows(): Promise<BriefRow[]> {
  return (await readRows(true)).map(({ origin, label, state }) => ({ origin, label, state }));
}
