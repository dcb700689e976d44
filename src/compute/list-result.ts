// From the sources to a list's issues, in four steps. Each is done again only when what it rests on has changed.
import { botNamed } from '../core/bots/lookup';
import { reusing } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { countedHitsIn } from '../core/import/logs/log';
import { intentOf, type Mark } from '../core/issues/intended';
import { listIssues } from '../core/list/list-issues';
import { combine, type Listing, ofKind, originsToFetch } from '../core/list/listing';
import { type CheckedResults, type PageSummary, pageSummary } from '../core/list/page-results';
import { verdictsFor } from '../core/list/query';
import { judgeListing, type ListTotals, type Results, totalsOf } from '../core/list/results';
import { chooseWeight } from '../core/list/weights';
import type { Overlap, OverlapAnswers } from '../core/logs/overlaps';
import type { Control } from '../core/task';
import { messageOf } from '../core/text/format';
import { allowedKeyUrls, type KeyUrl } from '../core/watch/key-urls';
import { type Held, keepLast, readHistory } from './held';

export interface ListRequest {
  site?: string;
  sourceIds: string[];
  weightKey?: string;
  overlapAnswers?: OverlapAnswers;
  /** Draft and Changes weigh by the first one's hits, where the weight is a log's. */
  bots: string[];
  /** Whose issues are shown. */
  shownBot?: string;
  marks: readonly Mark[];
  keyUrls: readonly KeyUrl[];
  /** The files that no earlier request has brought. */
  newFiles: Snapshot[];
}

/** What the page needs to know of the list that is held here. */
export type ListInfo = ReturnType<typeof weigh>['info'];

/** The page gets a copy of each part, so it tells by the `id` whether one has changed. */
export interface ListResult {
  info: ListInfo;
  /** Both are absent until a host's robots.txt has come. */
  totals?: ListTotals & { id: string };
  pages?: PageSummary;
}

function weigh(listing: Listing, overlaps: Overlap[], { weightKey, bots }: ListRequest) {
  const { urls, hosts } = listing.list;
  const { options, weight } = chooseWeight(listing, weightKey);
  const info = {
    id: crypto.randomUUID(),
    size: urls.length,
    /** The number of URLs on each origin. */
    hosts: new Map(hosts.map(({ origin, indexes }) => [origin, indexes.length])),
    toFetch: originsToFetch(listing),
    overlaps,
    /** By each log's id, the hits that are left once fake ones and those of other logs are taken out. */
    countedHits: new Map(ofKind(listing.parts, 'log').map(({ id, content }) => [id, countedHitsIn(content.log)])),
    weightOptions: options,
    weight: weight && {
      key: weight.key,
      label: weight.label,
      unit: weight.unit,
      unread: weight.unread,
      assumed: weight.assumed,
    },
  };
  return { info, weight, list: { listing, unit: weight?.unit, weights: weight?.valuesFor(bots[0]!) } };
}

/** Its calls must not overlap. `results` stays in the web worker, for the table and the export. */
export function createListResult(held: Held) {
  const snapshots = new Map<string, Snapshot>();
  const combined = keepLast<Promise<Listing>>();
  const weighed = keepLast<ReturnType<typeof weigh>>();
  const judged = keepLast<Promise<ListResult['totals']>>();
  let results: Results | undefined;

  return async (request: ListRequest, control: Control): Promise<ListResult & { results?: CheckedResults }> => {
    const { site, bots, marks } = request;
    for (const file of request.newFiles) snapshots.set(file.origin, reusing(file, snapshots.get(file.origin)));
    const files = new Map(snapshots);
    const intent = intentOf(marks);

    held.overlapAnswers = request.overlapAnswers;
    const { sources, overlaps } = held.countedSources(request.sourceIds);
    const listing = await combined(sources, () => combine(sources, control)).catch((error) => {
      control.signal.throwIfAborted();
      throw new Error(`Together, the sources are too many. ${messageOf(error)} Remove one.`);
    });
    const { info, weight, list } = weighed([listing, overlaps, request.weightKey, bots[0]], () =>
      weigh(listing, overlaps, request),
    );
    held.list = list;

    const listFiles = [...info.toFetch.keys()].map((origin) => files.get(origin));
    if (listFiles.length > 0 && !listFiles.some(Boolean)) return { info };
    const totals = await judged([info, JSON.stringify([bots, marks]), ...listFiles], async () => {
      results = await judgeListing(
        { ...listing, weight, intent, readHistory },
        files,
        bots.map(botNamed),
        control,
        results,
      );
      return { ...(await totalsOf(results, files, control, readHistory)), id: crypto.randomUUID() };
    });

    const verdicts = verdictsFor(results!, request.shownBot);
    const keyUrls = site ? allowedKeyUrls(site, request.keyUrls) : new Map();
    const evidence = { site, listing, verdicts, files, pages: held.pages, keyUrls, intent };
    const checked = { ...results!, pages: { ...evidence, ...(await listIssues(evidence, control)) } };
    return { info, totals, pages: pageSummary(checked), results: checked };
  };
}
