import type { VNode } from 'preact';
import { describeNeeds } from '../../core/list/page-results';
import { count, formatNumber } from '../../core/text/format';
import type { Judged } from '../../state/list/list';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';
import { forWhom } from './filters';

const MOST_FOR_ONE_DATE_MS = 3_600_000;

const describePeriod = ([from, to]: [number, number]): string =>
  to - from > MOST_FOR_ONE_DATE_MS ? `from ${formatTime(from)} to ${formatTime(to)}` : `on ${formatTime(to)}`;

/** How far the totals reach beyond robots.txt. */
export function PageTotals({ judged }: { judged: Judged }): VNode {
  const { list, pageRun } = useWorkbench();
  const summary = list.pageSummary.value;
  const { isOpen } = pageRun;
  return (
    <div class="row page-totals">
      {summary?.period ? (
        <p>
          <strong>{describeNeeds(summary)}</strong>
          {forWhom(judged, summary.bot)} · {formatNumber(summary.checked)} of {count(judged.info.size, 'page')} checked{' '}
          <span class="muted">{describePeriod(summary.period)}</span>
        </p>
      ) : (
        <p class="muted">By robots.txt alone. A page may still redirect, fail or say noindex.</p>
      )}
      <button
        type="button"
        aria-expanded={isOpen.value}
        disabled={pageRun.job.isRunning.value}
        onClick={() => {
          isOpen.value = !isOpen.value;
        }}
      >
        Check pages…
      </button>
    </div>
  );
}
