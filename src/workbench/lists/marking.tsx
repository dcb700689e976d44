import type { VNode } from 'preact';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { MarkedText } from '../../core/edit/marked-urls';
import { markedLines, withMarked } from '../../core/edit/marked-urls';
import type { Query } from '../../core/lists/query';
import { readableUrl } from '../../core/lists/url-parts';
import { matchedPath } from '../../core/robots/path';
import { formatNumber } from '../../core/text/format';
import { originOf } from '../../core/urls/web-url';
import { useJob } from '../../ui/use-job';
import { engine } from '../engine/client';

export interface Marking {
  origin: string;
  marked: MarkedText;
  onMarked: (marked: MarkedText) => void;
  onWriteRules: () => void;
}

/** Absent without a site, since there is then no draft to write rules in. */
export const MarkingContext = createContext<Marking | undefined>(undefined);

const SIDES = [
  ['block', 'Block'],
  ['allow', 'Keep'],
] as const;

export function MarkButtons({ url }: { url: string }): VNode | null {
  const marking = useContext(MarkingContext);
  if (!marking || originOf(url) !== marking.origin) return null;
  const { marked, onMarked } = marking;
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
            onClick={() => onMarked(withMarked(marked, [path], isMarked ? undefined : side))}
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
  const marking = useContext(MarkingContext);
  const job = useJob();
  if (!marking) return null;
  const { origin, marked, onMarked, onWriteRules } = marking;
  const [toBlock, toKeep] = [markedLines(marked.block).length, markedLines(marked.allow).length];
  const markAll = (side: keyof MarkedText): void =>
    job.start(async () => onMarked(withMarked(marked, await engine.examplePaths(query, origin), side)));
  const what = query.parameter ? `the parameter ${readableUrl(query.parameter)}` : `these ${formatNumber(total)}`;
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
        <button type="button" onClick={onWriteRules}>
          Write rules for {formatNumber(toBlock)} to block and {formatNumber(toKeep)} to keep
        </button>
      )}
      {job.status}
    </div>
  );
}
