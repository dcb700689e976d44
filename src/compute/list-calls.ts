import { botNamed } from '../core/bots/lookup';
import { reusing } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { EXAMPLE_LIMIT } from '../core/draft/rules-from-examples';
import type { DayRange } from '../core/import/logs/days';
import { intentOf, type Mark } from '../core/issues/intended';
import { combine, type Listing, originsToFetch, withinDays } from '../core/list/listing';
import { type PagePlan, planPages } from '../core/list/page-plan';
import type { CheckedResults, PageFindings } from '../core/list/page-results';
import { dependsOnPages, type Query, selectUrls, verdictsFor } from '../core/list/query';
import { findingsOf, judgeListing, type ListFindings, type Results } from '../core/list/results';
import { resultsCsv } from '../core/list/results-csv';
import { type TablePage, tablePage } from '../core/list/table-page';
import { type UnusedRule, unusedRules } from '../core/list/unused-rules';
import { chooseWeight, type Weight, type WeightOption } from '../core/list/weights';
import type { Markup } from '../core/page/indexing/facts';
import { matchedPath } from '../core/robots/path';
import type { Control } from '../core/task';
import { formatNumber } from '../core/text/format';
import { withOnlyParameter } from '../core/text/url-parts';
import { originOf } from '../core/urls/web-url';
import { releaseBytes } from '../platform/release-bytes';
import type { Held } from './held';
import { createHeldPages } from './held-pages';
import { readHistory } from './log-history';

const UNUSED_SHOWN = 5000;
const PARAMETER_EXAMPLES = 200;

/** What the page needs to know of the list that is held here. */
export interface ListInfo {
  size: number;
  /** The number of URLs on each origin. */
  hosts: Map<string, number>;
  /** Each origin of the list, with the origin that named it. */
  origins: Map<string, string>;
  /** The same, with those that serve its sitemaps. */
  toFetch: Map<string, string>;
  weightOptions: WeightOption[];
  weight?: Omit<Weight, 'column' | 'covers' | 'valuesFor'>;
}

/** The work on the list that all sources make together. */
export function listCalls(held: Held) {
  const snapshots = new Map<string, Snapshot>();
  let turns = 0;
  let listing: (Listing & { weight?: Weight }) | undefined;
  let results: Results | undefined;
  let selection: { results: Results; pages: CheckedResults['pages']; key: string; places: number[] } | undefined;
  const heldPages = createHeldPages();

  function hold(snapshot: Snapshot): void {
    snapshots.set(snapshot.origin, reusing(snapshot, snapshots.get(snapshot.origin)));
  }

  function selected(judged: Results, query: Query): number[] {
    const key = JSON.stringify(query);
    const { pages } = heldPages.addTo(judged, query.bot);
    if (selection?.results !== judged || selection.key !== key || (dependsOnPages(query) && selection.pages !== pages))
      selection = { results: judged, pages, key, places: selectUrls({ ...judged, pages }, query) };
    return selection.places;
  }

  return {
    /** `bot` is whose hits Draft and Changes weigh by, where the weight is a log's. */
    async combine(
      ids: string[],
      weightKey: string | undefined,
      bot: string,
      days: DayRange | undefined,
      control: Control,
    ): Promise<ListInfo> {
      const turn = ++turns;
      const sources = held.sourcesOf(ids).map((source) => withinDays(source, days));
      const last = listing;
      const isSame =
        last?.parts.length === sources.length && last.parts.every(({ table }, at) => table === sources[at]!.table);
      const combined = isSame ? last : await combine(sources, control);
      if (turn !== turns) throw new Error('The sources have changed.');
      const { options, weight } = chooseWeight(combined, weightKey);
      listing = { ...combined, weight };
      if (!isSame) results = selection = undefined;
      const { urls, hosts } = combined.list;
      held.setList({ urls, weight: weight && { unit: weight.unit, values: weight.valuesFor(bot) } });
      const toFetch = originsToFetch(combined);
      return {
        size: urls.length,
        hosts: new Map(hosts.map(({ origin, places }) => [origin, places.length])),
        origins: new Map(hosts.map(({ origin }) => [origin, toFetch.get(origin)!])),
        toFetch,
        weightOptions: options,
        weight: weight && {
          key: weight.key,
          label: weight.label,
          unit: weight.unit,
          unread: weight.unread,
          assumed: weight.assumed,
        },
      };
    },

    /** `renewed` holds the snapshots that no earlier call has brought. */
    async judge(renewed: Snapshot[], bots: string[], marks: readonly Mark[], control: Control): Promise<ListFindings> {
      renewed.forEach(hold);
      const [judging, files] = [listing!, new Map(snapshots)];
      const judged = await judgeListing(
        { ...judging, intent: intentOf(marks) },
        files,
        bots.map(botNamed),
        control,
        results,
      );
      const findings = await findingsOf(judged, files, control, readHistory);
      if (judging === listing) results = judged;
      return findings;
    },

    async readMarkup(html: Uint8Array, contentType: string, url: string): Promise<Markup> {
      // The parser is large, so it is not loaded before the first page.
      const { readMarkup } = await import('../core/page/indexing/read-html');
      const markup = readMarkup(html, contentType, url);
      releaseBytes(html);
      return markup;
    },

    holdPages: heldPages.hold,

    /** `others` are the files of the hosts that only redirects lead to. */
    judgePages(bot: string, others: Snapshot[], control: Control): Promise<PageFindings> | undefined {
      others.forEach(hold);
      return results && heldPages.judge(results, bot, new Map(snapshots), control);
    },

    planPages: (
      query: Query,
      scope: { most: number; since: number },
      control: Control,
    ): Promise<PagePlan> | undefined =>
      results &&
      planPages(results, verdictsFor(results, query.bot), selected(results, query), heldPages.served, scope, control),

    page: (query: Query, start: number, size: number): TablePage | undefined =>
      results && tablePage(heldPages.addTo(results, query.bot), selected(results, query), start, size, query.bot),

    /** The paths on a site that pass the filters. Under a parameter's filter they keep that parameter alone, so that it is what they teach. */
    examplePaths(query: Query, origin: string): string[] {
      const urls = selected(results!, query).map((place) => results!.list.urls[place]!);
      const paths = urls.filter((url) => originOf(url) === origin).map((url) => matchedPath(url));
      if (query.parameter)
        return [
          ...new Set(paths.slice(0, PARAMETER_EXAMPLES).map((path) => withOnlyParameter(path, query.parameter!))),
        ];
      if (paths.length > EXAMPLE_LIMIT)
        throw new Error(`That is over the limit of ${formatNumber(EXAMPLE_LIMIT)} examples. Filter the list first.`);
      return paths;
    },

    async unusedRules(bot: string, control: Control): Promise<{ count: number; rules: UnusedRule[] }> {
      const rules = await unusedRules(verdictsFor(results!, bot), control);
      return { count: rules.length, rules: rules.slice(0, UNUSED_SHOWN) };
    },

    exportResults: (query: Query, control: Control): Promise<Blob> =>
      resultsCsv(heldPages.addTo(results!, query.bot), selected(results!, query), control, query.bot),
  };
}
