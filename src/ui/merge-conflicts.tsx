import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { describeBots } from '../core/compare/wording';
import type { Choice, ChoiceVerdict, Conflict, Side } from '../core/draft/merging/conflicts';
import { count } from '../core/text/format';
import type { Merger } from '../state/draft/merger';
import { Code } from './site-text';
import { Notice } from './status';
import './merge-conflicts.css';

const verdictText = ({ allowed, rule }: ChoiceVerdict): VNode => (
  <>
    {allowed ? 'allowed' : 'blocked'}
    {rule && (
      <>
        {' by '}
        <Code text={rule} />
      </>
    )}
  </>
);

const linesText = (lines: string[]): ComponentChildren =>
  lines.length > 0 ? <Code text={lines.join('\n')} /> : 'no such line';

function wordsFor(conflict: Conflict): { question: ComponentChildren; results: [Choice, ComponentChildren][] } {
  switch (conflict.kind) {
    case 'verdict':
      return {
        question: (
          <>
            URLs such as <Code text={conflict.path} />, for {describeBots(conflict.bots)}
          </>
        ),
        results: (['ours', 'theirs', 'both'] as const).map((choice) => [
          choice,
          verdictText(conflict.verdicts[choice]),
        ]),
      };
    case 'setting':
      return {
        question: `Both changed the same line${conflict.bots.length > 0 ? `, for ${describeBots(conflict.bots)}` : ''}`,
        results: (['ours', 'theirs'] as const).map((side) => [side, linesText(conflict.lines[side])]),
      };
    case 'file':
      return {
        question: 'We could not prove that a merge keeps what each side meant',
        results: [
          ['ours', 'the whole file, with none of the other changes'],
          ['theirs', 'the whole file, with none of your draft’s changes'],
          ['both', 'unproved, so read the comparison in Draft'],
        ],
      };
  }
}

/** The button that had the focus is gone, and in the popup the choices may lie below the edge. */
function reveal(form: HTMLElement | null): void {
  form?.querySelector('input')?.focus();
  form?.scrollIntoView({ block: 'nearest' });
}

interface Props {
  merger: Merger;
  /** What the other side is called. */
  theirs: string;
  /** False for a merge that no click began. It cannot be cancelled, and does not take the focus. */
  isAskedFor?: boolean;
}

function ConflictForm({ conflicts, merger, theirs, isAskedFor = true }: Props & { conflicts: Conflict[] }): VNode {
  const id = useId();
  const [choices, setChoices] = useState<(Choice | undefined)[]>(conflicts.map(() => undefined));
  const sides: Record<Side, string> = { ours: 'My draft', theirs };
  return (
    <Notice>
      <div class="stack conflicts" ref={isAskedFor ? reveal : undefined}>
        <p>
          <strong>{count(conflicts.length, 'conflict')}.</strong> Nothing changes until you choose.
        </p>
        {conflicts.map(wordsFor).map(({ question, results }, at) => (
          <fieldset key={at}>
            <legend>{question}</legend>
            {results.map(([choice, result]) => (
              <label key={choice}>
                <input
                  type="radio"
                  name={`${id}-${at}`}
                  checked={choices[at] === choice}
                  onChange={() => setChoices((last) => last.with(at, choice))}
                />
                <span>
                  {choice === 'both' ? 'The lines of both' : sides[choice]}: {result}
                </span>
              </label>
            ))}
          </fieldset>
        ))}
        <div class="row">
          <button
            type="button"
            disabled={choices.includes(undefined)}
            onClick={() => merger.choose(choices as Choice[])}
          >
            Merge as chosen
          </button>
          {isAskedFor && (
            <button type="button" class="link" onClick={merger.cancel}>
              Cancel
            </button>
          )}
        </div>
      </div>
    </Notice>
  );
}

/** The questions that a merge waits on, if any. */
export function MergeConflicts(props: Props): VNode | null {
  const conflicts = props.merger.conflicts.value;
  return conflicts ? <ConflictForm key={conflicts} {...props} conflicts={conflicts} /> : null;
}
