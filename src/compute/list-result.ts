// From the sources to a list's issues, in four steps. Each is done again only when what it rests on has changed.
import { botNamed } from '../core/bots/lookup';
import { reusing } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { intentOf, type Mark } from '../core/issues/intended';
import { listIssues } from '../core/list/list-issues';
import { combine, type Listing, originsToFetch, type Source } from '../core/list/listing';
import { type CheckedResults, type PageSummary, pageSummary } from '../core/list/page-results';
import { verdictsFor } from '../core/list/query';
import { judgeListing, type ListTotals, type Results, totalsOf } from '../core/list/results';
import { chooseWeight, type Weight, type WeightOption } from '../core/list/weights';
import type { Overlap, OverlapAnswers } from '../core/logs/overlaps';
import type { Control } from '../core/task';
import { messageOf } from '../core/text/format';
import { allowedKeyUrls, type KeyUrl } from '../core/watch/key-urls';
import type { Held } from './held';
import { readHistory } from './log-history';

export interface ListRequest {
  site?: string;
  sourceIds: string[];
  weightKey?: string;
  overlapAnswers?: OverlapAnswers;
  /** Draft and Changes weigh by the first one's hits, where the weight is a log's. */
  bots: string[];
  /** Whose issues are shown. */
  shownBot: string;
  marks: readonly Mark[];
  keyUrls: readonly KeyUrl[];
  /** The files that no earlier request has brought. */
  newFiles: Snapshot[];
}

/** What the page needs to know of the list that is held here. */
export interface ListInfo {
  size: number;
  /** The number of URLs on each origin. */
  hosts: Map<string, number>;
  /** Each origin of the list, with the origin that named it. */
  origins: Map<string, string>;
  /** The same, with those that serve its sitemaps. */
  toFetch: Map<string, string>;
  overlaps: Overlap<string>[];
  weightOptions: WeightOption[];
  weight?: Omit<Weight, 'column' | 'covers' | 'valuesFor'>;
}

/** The page gets a copy of each value, so it tells by the version whether one has changed. */
export interface Versioned<Value> {
  version: number;
  value: Value;
}

export interface ListResult {
  info: Versioned<ListInfo>;
  /** Both are absent until a host's robots.txt has come. */
  totals?: Versioned<ListTotals>;
  pages?: PageSummary;
}

/** Keeps its last result for as long as each input is the same. */
function createStep<Value>() {
  let last: (Versioned<Value> & { inputs: unknown[] }) | undefined;
  return async (inputs: unknown[], work: (earlier?: Value) => Promise<Value> | Value): Promise<Versioned<Value>> => {
    const isSame = last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at]);
    if (!isSame) last = { inputs, value: await work(last?.value), version: (last?.version ?? 0) + 1 };
    return last!;
  };
}

function combineSources(sources: readonly Source[], control: Control): Promise<Listing> {
  return combine(sources, control).catch((error) => {
    control.signal.throwIfAborted();
    throw new Error(`Together, the sources are too many. ${messageOf(error)} Remove one.`);
  });
}

function describeList(
  listing: Listing,
  weightOptions: WeightOption[],
  weight: Weight | undefined,
): Omit<ListInfo, 'overlaps'> {
  const { urls, hosts } = listing.list;
  const toFetch = originsToFetch(listing);
  return {
    size: urls.length,
    hosts: new Map(hosts.map(({ origin, indexes }) => [origin, indexes.length])),
    origins: new Map(hosts.map(({ origin }) => [origin, toFetch.get(origin)!])),
    toFetch,
    weightOptions,
    weight: weight && {
      key: weight.key,
      label: weight.label,
      unit: weight.unit,
      unread: weight.unread,
      assumed: weight.assumed,
    },
  };
}

/** Its calls must not overlap. `results` stays in the web worker, for the table and the export. */
export function createListResult(held: Held) {
  const snapshots = new Map<string, Snapshot>();
  const combineStep = createStep<Listing>();
  const weighStep = createStep<{ info: ListInfo; weight?: Weight }>();
  const verdictStep = createStep<{ results: Results; totals: ListTotals }>();

  return async (request: ListRequest, control: Control): Promise<ListResult & { results?: CheckedResults }> => {
    const { site, weightKey, bots, marks } = request;
    for (const file of request.newFiles) snapshots.set(file.origin, reusing(file, snapshots.get(file.origin)));
    const files = new Map(snapshots);
    const intent = intentOf(marks);

    held.setOverlapAnswers(request.overlapAnswers);
    const { sources, overlaps } = held.countedSources(request.sourceIds);
    const combined = await combineStep(sources, () => combineSources(sources, control));
    const listing = combined.value;

    const weighed = await weighStep([listing, overlaps, weightKey, bots[0]], () => {
      const { options, weight } = chooseWeight(listing, weightKey);
      held.setList(listing, weight && { unit: weight.unit, values: weight.valuesFor(bots[0]!) });
      return { info: { ...describeList(listing, options, weight), overlaps }, weight };
    });
    const info = { version: weighed.version, value: weighed.value.info };

    const listFiles = [...info.value.toFetch.keys()].map((origin) => files.get(origin));
    if (listFiles.length > 0 && !listFiles.some(Boolean)) return { info };
    const judged = await verdictStep([weighed.value, JSON.stringify([bots, marks]), ...listFiles], async (earlier) => {
      const input = { ...listing, weight: weighed.value.weight, intent, readHistory };
      const results = await judgeListing(input, files, bots.map(botNamed), control, earlier?.results);
      return { results, totals: await totalsOf(results, files, control, readHistory) };
    });
    const { results } = judged.value;
    const totals = { version: judged.version, value: judged.value.totals };

    const { pages } = held;
    const verdicts = verdictsFor(results, request.shownBot);
    const keyUrls = site ? allowedKeyUrls(site, request.keyUrls) : new Map();
    const issues = await listIssues({ site, listing, verdicts, files, pages, keyUrls, intent }, control);
    const checked = { ...results, pages: { ...issues, verdicts, files } };
    return { info, totals, pages: pageSummary(checked), results: checked };
  };
}
