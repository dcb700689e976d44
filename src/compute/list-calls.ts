import { EXAMPLE_LIMIT } from '../core/draft/rules-from-examples';
import type { DayRange } from '../core/import/logs/days';
import { logsIn } from '../core/list/listing';
import { countCoverages, type HitFilter } from '../core/list/logged-hits';
import { planPages, targetAt } from '../core/list/page-plan';
import type { CheckedResults } from '../core/list/page-results';
import { type Query, verdictsFor } from '../core/list/query';
import { resultsCsv } from '../core/list/results-csv';
import { type Selected, selectUrls } from '../core/list/select-urls';
import { type TablePage, tablePage } from '../core/list/table-page';
import { type UnusedRule, unusedRules } from '../core/list/unused-rules';
import { type UrlFacts, urlFacts } from '../core/list/url-facts';
import { type LogTotals, logTotals } from '../core/logs/log-totals';
import type { Markup } from '../core/page/indexing/facts';
import type { PageTarget } from '../core/page/requests/page-requests';
import type { PageRecord } from '../core/page/stored-page';
import { matchedPath } from '../core/robots/path';
import type { Control } from '../core/task';
import { formatNumber } from '../core/text/format';
import { withOnlyParameter } from '../core/text/url-parts';
import type { Trust } from '../core/urls/may-act';
import { originOf } from '../core/urls/web-url';
import { releaseBytes } from '../platform/release-bytes';
import { type Held, keepLast, readHistory } from './held';
import { createListResult, type ListRequest, type ListResult } from './list-result';

const UNUSED_SHOWN = 5000;
const PARAMETER_EXAMPLES = 200;

/** The work on the list that all sources make together. `listResult` brings it up to date, and the other calls read it. */
export function listCalls(held: Held) {
  const workOut = createListResult(held);
  let results: CheckedResults | undefined;
  // Each page of the table, the drawer and the export ask for the same again.
  const lastSelected = keepLast<Selected>();
  const select = (query: Query): Selected =>
    lastSelected([results, JSON.stringify(query)], () => selectUrls(results!, query));
  const selected = (query: Query): number[] => select({ ...query, groupBy: undefined }).indexes;

  return {
    async listResult(request: ListRequest, control: Control): Promise<ListResult> {
      const { results: next, ...result } = await workOut(request, control);
      results = next;
      return result;
    },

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
      resultsCsv(results!, selected(query), control, query),
  };
}
