import { shortDays } from '../../core/import/logs/days';
import { SEVERITY_LABELS } from '../../core/issues/entry';
import { pageEntry } from '../../core/issues/page-issues';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { PAGE_RESULTS, PAGE_STATE_LABELS } from '../../core/list/page-results';
import { COVERAGES, GOT, type Query } from '../../core/list/query';
import type { SourceRecord } from '../../core/list/workspace';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';

export interface NamedFilter {
  name: string;
  /** What takes it off. */
  without: Query;
}

function nameHits({ crawledBy, got, coverage }: Query): string {
  if (coverage) return `${COVERAGES[coverage]}: ${crawledBy}`;
  return `Crawled by ${crawledBy}${got === undefined ? '' : `: ${typeof got === 'number' ? got : GOT[got]}`}`;
}

/** The filters that a group or a count has set, each in words. */
export function nameFilters(query: Query, site: string | undefined, sources: readonly SourceRecord[]): NamedFilter[] {
  const { rule, folder, parameter, crawledBy, days, source, page, result, issue, severity, counted, google } = query;
  const names: [string | undefined, Query][] = [
    [counted?.label, { counted: undefined }],
    [
      issue && `${pageEntry(issue).name}${severity ? ` (${SEVERITY_LABELS[severity]})` : ''}`,
      { issue: undefined, severity: undefined },
    ],
    [rule?.text, { rule: undefined }],
    [folder && readableUrl(relativeTo(site, folder)), { folder: undefined }],
    [parameter && `${readableUrl(parameter)}=`, { parameter: undefined }],
    [page && PAGE_STATE_LABELS[page], { page: undefined }],
    [result && PAGE_RESULTS[result], { result: undefined }],
    [sources.find(({ id }) => id === source)?.name, { source: undefined }],
    [google && GOOGLE_STATUSES[google], { google: undefined }],
    [crawledBy && nameHits(query), { crawledBy: undefined, got: undefined, days: undefined, coverage: undefined }],
    [crawledBy && days && shortDays(days), { days: undefined }],
  ];
  return names.flatMap(([name, without]) => (name ? { name, without } : []));
}
