import type { VNode } from 'preact';
import type { MarkedText } from '../../core/draft/marked-urls';
import { markedLines } from '../../core/draft/marked-urls';
import type { Query } from '../../core/list/query';
import { matchedPath } from '../../core/robots/path';
import { formatNumber } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { originOf } from '../../core/urls/web-url';
import { JobStatus, useJob } from '../../ui/job';
import { useWorkbench } from '../model';

const SIDES = [
  ['block', 'Block'],
  ['allow', 'Keep'],
] as const;

export function MarkButtons({ url }: { url: string }): VNode | null {
  const {
    site,
    marked: { value: marked },
  } = useWorkbench();
  if (originOf(url) !== site?.origin) return null;
  const path = matchedPath(url);
  return (
    <span class="marks">
      {SIDES.map(([side, label]) => {
        const isMarked = `\n${marked[side]}\n`.includes(`\n${path}\n`);
        return (
          <button
            key={side}
            type="button"
            class="quiet"
            aria-pressed={isMarked}
            onClick={() => site.marking.mark(path, isMarked ? undefined : side)}
          >
            {label}
          </button>
        );
      })}
    </span>
  );
}

/** Marks every URL that passes the filters, and leads on to Draft. */
export function MarkingBar({ query, total }: { query: Query; total: number }): VNode | null {
  const {
    site,
    address,
    marked: { value: marked },
  } = useWorkbench();
  const job = useJob();
  // Without a site there is no draft to write rules in.
  if (!site) return null;
  const toBlock = markedLines(marked.block).length;
  const toKeep = markedLines(marked.allow).length;
  const markAll = (side: keyof MarkedText): Promise<void> => job.start(() => site.marking.markFiltered(side));
  const what = query.parameter
    ? `the parameter ${readableUrl(query.parameter)}`
    : total === 1
      ? 'this URL'
      : `these ${formatNumber(total)}`;
  return (
    <div class="row marking">
      {total > 0 && (
        <span class="muted">
          Mark {what}{' '}
          <button type="button" class="link" onClick={() => markAll('block')}>
            to block
          </button>{' '}
          or{' '}
          <button type="button" class="link" onClick={() => markAll('allow')}>
            to keep
          </button>
        </span>
      )}
      {toBlock + toKeep > 0 && (
        <button
          type="button"
          onClick={() => {
            address.go('draft');
          }}
        >
          Write rules for {formatNumber(toBlock)} to block and {formatNumber(toKeep)} to keep
        </button>
      )}
      <JobStatus job={job} />
    </div>
  );
}
