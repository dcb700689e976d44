import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { formatNumber } from '../core/text/format';
import { revealHidden, shorten } from '../core/text/site-text';
import { createJob, type Job, type Progress } from '../state/job';
import { Notice } from './status';

function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel: () => void }): VNode {
  const { label, done, total, isShare } = progress;
  const amount = isShare ? `${Math.floor((100 * done) / total)}%` : `${formatNumber(done)} of ${formatNumber(total)}`;
  return (
    <div class="row progress">
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      {total ? <progress aria-label={label} max={total} value={done} /> : <progress key="unknown" aria-label={label} />}
      <span role="status">{total ? `${label}: ${amount}` : `${label}…`}</span>
    </div>
  );
}

interface StatusProps {
  job: Job;
  /** What the user can do about the failure of this name. */
  remedy?: (name: string) => ComponentChildren;
}

/** Progress with Cancel, and what has failed. */
export function JobStatus({ job: { progress, failures, cancel }, remedy }: StatusProps): VNode {
  return (
    <>
      {progress.value && <ProgressBar progress={progress.value} onCancel={cancel} />}
      {failures.value.map(({ name, message }) => (
        <Notice tone="bad">
          {name && <strong>{revealHidden(shorten(name, 120))}:</strong>} {message} {name && remedy?.(name)}
        </Notice>
      ))}
    </>
  );
}

/** For a click whose work may end with its component. */
export function useJob(): Job {
  const job = useMemo(createJob, []);
  useEffect(() => job.cancel, [job]);
  return job;
}
