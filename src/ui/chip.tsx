import type { VNode } from 'preact';
import { formatNumber } from '../core/text/format';
import { revealHidden, shorten } from '../core/text/site-text';
import { Icon } from './icon';

/** A chosen thing that a click takes away. */
export function Chip({ text, onRemove }: { text: string; onRemove: () => void }): VNode {
  return (
    <button type="button" class="chip chosen" onClick={onRemove}>
      {revealHidden(shorten(text, 60))}
      <Icon name="blocked" />
      <span class="unseen"> (remove)</span>
    </button>
  );
}

export interface ChipChoice<Id> {
  id: Id;
  name: string;
  count: number;
}

interface ChipsProps<Id> {
  label: string;
  choices: readonly ChipChoice<Id>[];
  current: Id | undefined;
  onChoose: (id: Id) => void;
}

/** The filters above a table, each with the number of its rows. */
export function FilterChips<Id extends string>({ label, choices, current, onChoose }: ChipsProps<Id>): VNode {
  return (
    <fieldset class="row chips" aria-label={label}>
      {choices.map(({ id, name, count }) => (
        <button key={id} type="button" class="chip" aria-pressed={id === current} onClick={() => onChoose(id)}>
          {name} {formatNumber(count)}
        </button>
      ))}
    </fieldset>
  );
}
