import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SourceRecord } from '../../core/lists/workspace';
import { formatNumber } from '../../core/text/format';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { useJob } from '../../ui/use-job';
import { engine } from '../engine/client';
import { startExport } from '../start-export';
import { type FilterProps, Filters } from './filters';
import { MarkingBar } from './marking';
import { VerdictTable } from './verdict-table';

const PAGE_SIZE = 50;

export function ResultTable(props: FilterProps & { sources: SourceRecord[] }): VNode {
  const { judged, site, query, onQuery } = props;
  const key = JSON.stringify(query);
  const [paging, setPaging] = useState({ key, start: 0 });
  const start = paging.key === key ? paging.start : 0;
  const { latest: page, error, isPending } = useAsync(() => engine.page(query, start, PAGE_SIZE), [judged, key, start]);
  const exporting = useJob();
  const total = page?.total ?? 0;
  const exportCsv = (): void =>
    startExport(exporting, 'robots-verdicts.csv', (pace) => engine.exportResults(query, pace));

  return (
    <>
      <div class="row">
        <Filters {...props} />
        <div class="row at-end">
          <span class="muted" role="status">
            {total > 0
              ? `${formatNumber(start + 1)}–${formatNumber(Math.min(start + PAGE_SIZE, total))} of ${formatNumber(total)}`
              : page && 'No URL matches the filters'}
          </span>
          <button type="button" disabled={start === 0} onClick={() => setPaging({ key, start: start - PAGE_SIZE })}>
            Previous
          </button>
          <button
            type="button"
            disabled={start + PAGE_SIZE >= total}
            onClick={() => setPaging({ key, start: start + PAGE_SIZE })}
          >
            Next
          </button>
          <button type="button" disabled={total === 0} onClick={exportCsv}>
            Export {total < judged.info.size ? 'these as ' : ''}CSV
          </button>
        </div>
      </div>
      {exporting.status}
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
