import { BY_OWN_COPY } from '../crawl/verdict-wording';
import { CATALOGUE } from '../issues/catalogue';
import type { FoldedIssue } from '../lint/lint-issue';
import { say } from '../text/sentence';
import type { PageReport } from './checks/page-report';
import type { RowIssue } from './page-rows';

/** What the linter has found that belongs in the row Sitemaps. */
export function sitemapIssues({ snapshot }: PageReport, lintIssues: readonly FoldedIssue[]): RowIssue[] {
  const found = lintIssues.find(({ id, level }) => id === 'blocked-sitemap' && level === 'error');
  if (!found) return [];
  const { name, fix } = CATALOGUE['sitemap-blocked'];
  const detail = snapshot.suppliedBy ? say`${BY_OWN_COPY} ${found.sentence}` : found.sentence;
  return [{ id: 'sitemap-blocked', name, detail, fix, mark: 'warning' }];
}
