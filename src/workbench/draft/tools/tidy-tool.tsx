import type { VNode } from 'preact';
import type { Outcome } from '../../../core/crawl/snapshot';
import { describeRemoval } from '../../../core/draft/tidy';
import { count, listLines, listSome } from '../../../core/text/format';
import type { DraftTools } from '../../../state/draft/tools';
import { LineButton } from '../../../ui/line-button';
import { Code } from '../../../ui/site-text';
import { SomeList } from '../../../ui/some-of';
import { Notice } from '../../../ui/status';
import { useAsync } from '../../../ui/use-async';
import { useSettled } from '../../use-settled';

interface Props {
  tools: DraftTools;
  draft: Outcome;
  onShowLine: (line: number) => void;
}

export function TidyTool({ tools, draft: newest, onShowLine }: Props): VNode {
  const { write, planTidying } = tools;
  const draft = useSettled(newest);
  const { value, error } = useAsync((control) => planTidying(draft, control), [draft]);
  if (error) return <Notice>{error}</Notice>;
  if (!value || draft !== newest) return <p class="muted">Looking for needless rules…</p>;
  const { removals, correctable, complete, edited, merging } = value;
  return (
    <>
      {correctable.length > 0 && (
        <Notice>
          Correct {listLines(correctable)} first, with Fix in the list of issues. Tidy leaves{' '}
          {correctable.length > 1 ? 'them' : 'it'} alone.
        </Notice>
      )}
      <div class="row">
        <p class="grow">
          {removals.length > 0
            ? `${count(removals.length, 'rule')} can go, with no effect on any URL or bot.`
            : complete && 'No rule can go without changing a URL or joining two groups.'}
          {!complete && ' Some rules took too much work to check, and stay.'}
        </p>
        {removals.length > 0 && (
          <button type="button" onClick={() => write(`Removed ${count(removals.length, 'rule')}.`, () => edited)}>
            Remove {removals.length > 1 ? 'them' : 'it'}
          </button>
        )}
      </div>
      {removals.length > 0 && (
        <SomeList items={removals} first={6} look="removals">
          {(removal) => (
            <>
              <LineButton line={removal.line} onShowLine={onShowLine} /> <Code text={removal.text} limit={100} />{' '}
              <span class="muted">{describeRemoval(removal)}</span>
            </>
          )}
        </SomeList>
      )}
      {merging && (
        <div class="row">
          <p class="grow">The groups on {listSome(merging.merges.map(listLines))} have the same rules.</p>
          <button type="button" onClick={() => write('Merged.', () => merging.edited)}>
            Merge them
          </button>
        </div>
      )}
    </>
  );
}
