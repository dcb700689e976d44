import type { VNode } from 'preact';
import { formatNumber } from '../../core/text/format';
import { PAGE_SIZE } from '../../state/list/table';
import { errorOf } from '../../state/reactive';
import { JobStatus, useJob } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';
import { type FilterProps, Filters } from './filters';
import { MarkingBar } from './marking';
import { VerdictTable } from './verdict-table';

export function ResultTable(props: FilterProps): VNode {
  const { judged, site, query, onQuery } = props;
  const { table, sources, list } = useWorkbench();
  const page = table.page.value;
  const error = errorOf(table.page);
  const isPending = table.page.pending.value;
  const exporting = useJob();
  const { start = 0, total = 0 } = page ?? {};
  const exportCsv = (): void => startExport(exporting, 'robots-verdicts.csv', table.csvWriter());

  return (
    <>
      <div class="row">
        <Filters {...props} sources={sources.active.value} pages={list.pageSummary.value} />
        <div class="row at-end">
          <span class="muted" role="status">
            {total > 0
              ? `${formatNumber(start + 1)}–${formatNumber(Math.min(start + PAGE_SIZE, total))} of ${formatNumber(total)}`
              : page && 'No URL matches the filters'}
          </span>
          {total > PAGE_SIZE && (
            <>
              <button type="button" disabled={start === 0} onClick={() => table.turnTo(start - PAGE_SIZE)}>
                Previous
              </button>
              <button
                type="button"
                disabled={start + PAGE_SIZE >= total}
                onClick={() => table.turnTo(start + PAGE_SIZE)}
              >
                Next
              </button>
            </>
          )}
          <button type="button" disabled={total === 0} onClick={exportCsv}>
            Export {total < judged.info.size && (total === 1 ? 'this as ' : 'these as ')}CSV
          </button>
        </div>
      </div>
      <JobStatus job={exporting} />
      <MarkingBar query={query} total={total} />
      {error && <Notice tone="bad">{error}</Notice>}
      {page && (
        <VerdictTable
          page={page}
          site={site}
          sort={query.sort}
          isBusy={isPending}
          onSort={(sort) => onQuery({ ...query, sort })}
        />
      )}
    </>
  );
}
