import type { VNode } from 'preact';
import { describeNeeds } from '../../core/list/page-results';
import { PAGE_SIZE, type TablePage } from '../../core/list/table-page';
import { formatNumber } from '../../core/text/format';
import type { Judged } from '../../state/list/list';
import { errorOf } from '../../state/reactive';
import { JobStatus } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { GroupTable } from './group-table';
import { RuleFolds } from './rule-folds';
import { UrlTable } from './url-table';

function whyNoRows({ query, urls, counts }: TablePage, size: number, needs: string): string {
  if (urls > 0) return `None of these URLs has ${query.groupBy === 'issue' ? 'an issue' : 'one'}.`;
  return query.state === 'with-issues' && counts.all === size ? `${needs}.` : 'No URL matches the filters.';
}

function Pager({ page, judged }: { page: TablePage; judged: Judged }): VNode | null {
  const { table, list } = useWorkbench();
  const { start, total } = page;
  if (total === 0)
    return (
      <div class="row pager">
        <span role="status">{whyNoRows(page, judged.info.size, describeNeeds(list.pageSummary.value!))}</span>
        <button type="button" class="link" onClick={() => table.setQuery({ sort: page.query.sort })}>
          Show all URLs
        </button>
      </div>
    );
  if (total <= PAGE_SIZE) return null;
  function turnTo(next: number): void {
    table.turnTo(next);
    window.scrollTo(0, 0);
  }
  return (
    <div class="row pager">
      <span class="muted grow" role="status">
        {formatNumber(start + 1)}–{formatNumber(Math.min(start + PAGE_SIZE, total))} of {formatNumber(total)}
      </span>
      <button type="button" disabled={start === 0} onClick={() => turnTo(start - PAGE_SIZE)}>
        Previous
      </button>
      <button type="button" disabled={start + PAGE_SIZE >= total} onClick={() => turnTo(start + PAGE_SIZE)}>
        Next
      </button>
    </div>
  );
}

export function ResultTable({ judged }: { judged: Judged }): VNode {
  const { table, site, intended } = useWorkbench();
  const page = table.page.value;
  const error = errorOf(table.page);
  const Rows = page?.groups ? GroupTable : UrlTable;
  return (
    <>
      {site && <JobStatus job={site.marking.job} />}
      <JobStatus job={intended.saving} />
      {error && <Notice tone="bad">{error}</Notice>}
      {page && (
        <Rows page={page}>
          <Pager page={page} judged={judged} />
        </Rows>
      )}
      {page?.query.groupBy === 'rule' && <RuleFolds judged={judged} bot={page.shownBot} />}
    </>
  );
}
