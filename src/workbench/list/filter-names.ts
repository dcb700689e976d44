import { SEVERITY_LABELS } from '../../core/issues/entry';
import { pageEntry } from '../../core/issues/page-issues';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { PAGE_RESULTS, PAGE_STATE_LABELS } from '../../core/list/page-results';
import type { Query } from '../../core/list/query';
import type { SourceRecord } from '../../core/list/workspace';
import { ANSWER_CLASSES } from '../../core/logs/error-runs';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';

export interface NamedFilter {
  name: string;
  /** What takes it off. */
  without: Query;
}

/** The filters that a group or a count has set, each in words. */
export function nameFilters(query: Query, site: string | undefined, sources: readonly SourceRecord[]): NamedFilter[] {
  const { rule, folder, parameter, crawledBy, got, source, page, result, issue, severity, counted, google } = query;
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
    [
      crawledBy && `Crawled by ${crawledBy}${got ? `: ${ANSWER_CLASSES[got]}` : ''}`,
      { crawledBy: undefined, got: undefined },
    ],
  ];
  return names.flatMap(([name, without]) => (name ? { name, without } : []));
}
