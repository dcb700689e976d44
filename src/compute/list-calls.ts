import { botNamed } from '../core/bots/lookup';
import { reusing } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { withOnly } from '../core/draft/parameters';
import { EXAMPLE_LIMIT } from '../core/draft/rules-from-examples';
import type { DayRange } from '../core/import/logs/days';
import { countedHitsIn } from '../core/import/logs/log';
import { intentOf, type Mark } from '../core/issues/intended';
import { listIssues } from '../core/list/list-issues';
import { combine, type Listing, logsIn, ofKind, originsToFetch } from '../core/list/listing';
import { countCoverages, type HitFilter } from '../core/list/logged-hits';
import { planPages, targetAt } from '../core/list/page-plan';
import { type CheckedResults, type PageSummary, pageSummary } from '../core/list/page-results';
import { type Query, verdictsFor } from '../core/list/query';
import { judgeListing, type ListTotals, type Results, totalsOf } from '../core/list/results';
import { resultsCsv } from '../core/list/results-csv';
import { type Selected, selectUrls } from '../core/list/select-urls';
import { type TablePage, tablePage } from '../core/list/table-page';
import { type UnusedRule, unusedRules } from '../core/list/unused-rules';
import { type UrlFacts, urlFacts } from '../core/list/url-facts';
import { chooseWeight } from '../core/list/weights';
import { type LogTotals, logTotals } from '../core/logs/log-totals';
import type { Overlap, OverlapAnswers } from '../core/logs/overlaps';
import type { Markup } from '../core/page/indexing/facts';
import type { PageTarget } from '../core/page/requests/page-requests';
import type { PageRecord } from '../core/page/stored-page';
import { matchedPath } from '../core/robots/path';
import type { Control } from '../core/task';
import { formatNumber, messageOf } from '../core/text/format';
import type { Trust } from '../core/urls/may-act';
import { originOf } from '../core/urls/web-url';
import { allowedKeyUrls, type KeyUrl } from '../core/watch/key-urls';
import { releaseBytes } from '../platform/release-bytes';
import { type Held, keepLast, readHistory } from './held';

interface ListRequest {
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

const UNUSED_SHOWN = 5000;
const PARAMETER_EXAMPLES = 200;

/** The work on the list that all sources make together. `listResult` brings it up to date, and the other calls read it. */
export function listCalls(held: Held) {
  const snapshots = new Map<string, Snapshot>();
  const combined = keepLast<Promise<Listing>>();
  const weighed = keepLast<ReturnType<typeof weigh>>();
  const judged = keepLast<Promise<ListResult['totals']>>();
  // Each page of the table, the drawer and the export ask for the same again.
  const lastSelected = keepLast<Selected>();
  let byRobots: Results | undefined;
  let results: CheckedResults | undefined;

  /** In four steps, each of which is done again only when what it rests on has changed. Calls must not overlap. */
  async function listResult(request: ListRequest, control: Control): Promise<ListResult> {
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
    if (listFiles.length > 0 && !listFiles.some(Boolean)) {
      results = undefined;
      return { info };
    }
    const totals = await judged([info, JSON.stringify([bots, marks]), ...listFiles], async () => {
      const input = { ...listing, weight, intent, readHistory };
      byRobots = await judgeListing(input, files, bots.map(botNamed), control, byRobots);
      return { ...(await totalsOf(byRobots, files, control, readHistory)), id: crypto.randomUUID() };
    });

    const verdicts = verdictsFor(byRobots!, request.shownBot);
    const keyUrls = site ? allowedKeyUrls(site, request.keyUrls) : new Map();
    const evidence = { site, listing, verdicts, files, pages: held.pages, keyUrls, intent };
    results = { ...byRobots!, pages: { ...evidence, ...(await listIssues(evidence, control)) } };
    return { info, totals, pages: pageSummary(results) };
  }

  const select = (query: Query): Selected =>
    lastSelected([results, JSON.stringify(query)], () => selectUrls(results!, query));
  const selected = (query: Query): number[] => select({ ...query, groupBy: undefined }).indexes;

  return {
    listResult,

    async readMarkup(html: Uint8Array, contentType: string, url: string): Promise<Markup> {
      // The parser is large, so it is not loaded before the first page.
      const { readMarkup } = await import('../core/page/indexing/read-html');
      const markup = readMarkup(html, contentType, url);
      releaseBytes(html);
      return markup;
    },

    holdPages(records: readonly PageRecord[], replacesAll: boolean): void {
      if (replacesAll) held.pages.clear();
      for (const { url, json } of records) held.pages.set(url, JSON.parse(json));
    },

    planPages: (query: Query, scope: { most: number; since: number }, control: Control) =>
      results && planPages(results.pages, selected(query), scope, control),

    /** For a URL of the list. Without `trust`, it has what its sources give it. */
    targetOf: (url: string, trust?: Trust): PageTarget => targetAt(results!, results!.list.indexOfUrl(url)!, trust),

    page: (query: Query, start: number): TablePage | undefined =>
      results && tablePage(results, query, select(query), start),

    urlFacts: (url: string, query: Query): UrlFacts | undefined =>
      results && urlFacts(results, url, query.groupBy ? [] : selected(query), query.crawledBy),

    logTotalsOn: (days: DayRange, control: Control): Promise<LogTotals> | undefined =>
      results && logTotals(logsIn(results.parts), results.pages.files, control, readHistory, days),

    logCoverage: (filter: HitFilter) => results && countCoverages(results, filter),

    /** The paths on a site that pass the filters. Under a parameter's filter they keep that parameter alone, so that it is what they teach. */
    examplePaths(query: Query, origin: string): string[] {
      const urls = selected(query).map((index) => results!.list.urls[index]!);
      const paths = urls.filter((url) => originOf(url) === origin).map((url) => matchedPath(url));
      const { parameter } = query;
      if (parameter) return [...new Set(paths.slice(0, PARAMETER_EXAMPLES).map((path) => withOnly(parameter, path)))];
      if (paths.length > EXAMPLE_LIMIT)
        throw new Error(`That is over the limit of ${formatNumber(EXAMPLE_LIMIT)} examples. Filter the list first.`);
      return paths;
    },

    async unusedRules(bot: string, control: Control): Promise<{ count: number; rules: UnusedRule[] }> {
      const rules = await unusedRules(verdictsFor(results!, bot), control);
      return { count: rules.length, rules: rules.slice(0, UNUSED_SHOWN) };
    },

    exportResults: (query: Query, control: Control): Promise<Blob> =>
      resultsCsv(results!, selected(query), control, query),
  };
}
