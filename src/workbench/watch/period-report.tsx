import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DAY } from '../../core/durations';
import { labelsOf, type SiteRow } from '../../core/watch/board';
import { type PeriodRequest, periodReport } from '../../core/watch/period-report';
import { Dialog } from '../../ui/dialog';
import { Notice } from '../../ui/status';
import { ReportPreview } from '../document/export-document';
import { useWorkbench } from '../model';

const DEFAULT_DAYS = 30;

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY).toISOString().slice(0, 10);

interface Props {
  rows: readonly SiteRow[];
  /** The one that the board is filtered by. */
  label?: string;
  onClose: () => void;
}

export function PeriodReport({ rows, label, onClose }: Props): VNode {
  const { author } = useWorkbench();
  const labels = labelsOf(rows);
  // A label comes first, so that one client is not sent another's sites by default.
  const [request, setRequest] = useState<PeriodRequest>({
    label: label ?? labels[0],
    from: daysAgo(DEFAULT_DAYS - 1),
    to: daysAgo(0),
  });
  const isValid = Date.parse(request.from) <= Math.min(Date.parse(request.to), Date.now());
  const written = isValid && periodReport(request, rows, Date.now(), author.name.value);
  const dayField = (name: string, key: 'from' | 'to'): VNode => (
    <label>
      {name}{' '}
      <input
        type="date"
        value={request[key]}
        onInput={(event) => setRequest({ ...request, [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <Dialog title="Report on a period" isWide onClose={onClose}>
      <div class="row">
        <label>
          For{' '}
          <select
            value={request.label ?? ''}
            onChange={(event) => setRequest({ ...request, label: event.currentTarget.value || undefined })}
          >
            {labels.map((each) => (
              <option value={each}>{each}</option>
            ))}
            <option value="">all watched sites</option>
          </select>
        </label>
        {dayField('From', 'from')}
        {dayField('To', 'to')}
      </div>
      {!isValid && <Notice>Choose a first day that is not in the future, and a last day that is not before it.</Notice>}
      {written && <ReportPreview of={written} fileName={`report-${request.label ?? 'all'}-${request.to}`} />}
    </Dialog>
  );
}
