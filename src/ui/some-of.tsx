import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../core/text/format';

interface SomeOfProps<Item> {
  items: readonly Item[];
  first: number;
  /** For the button, until it has been used. */
  label?: string;
  children: (shown: Item[]) => ComponentChildren;
}

/** Renders the first few of a list that may be huge, and more on request. */
export function SomeOf<Item>({ items, first, label, children }: SomeOfProps<Item>): VNode {
  const [extra, setExtra] = useState(0);
  const hidden = items.length - first - extra;
  const step = 100;
  return (
    <>
      {children(items.slice(0, first + extra))}
      {hidden > 0 && (
        <button type="button" class="link more" onClick={() => setExtra(extra + step)}>
          {(extra === 0 && label) || `Show ${hidden > step ? `${step} of ` : ''}${formatNumber(hidden)} more`}
        </button>
      )}
    </>
  );
}

interface ListProps<Item> extends Omit<SomeOfProps<Item>, 'children'> {
  /** The list's class. */
  look?: string;
  children: (item: Item) => ComponentChildren;
}

/** The same, as a list. `children` gives what an item says. */
export function SomeList<Item>({ look = 'list', children, ...some }: ListProps<Item>): VNode {
  return (
    <SomeOf {...some}>
      {(shown) => (
        <ul class={look}>
          {shown.map((item) => (
            <li>{children(item)}</li>
          ))}
        </ul>
      )}
    </SomeOf>
  );
}
