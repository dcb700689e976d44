import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon';

interface Props {
  title: ComponentChildren;
  /** Sums up what is folded away. */
  note?: ComponentChildren;
  /** A control at the end of the line. */
  action?: ComponentChildren;
  /** With `onToggle`, for a fold whose state is kept elsewhere, such as in the address. */
  isOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
  children: ComponentChildren;
}

/** One line that opens in place. Its content is rendered only while it is open. */
export function Fold({ title, note, action, children, ...kept }: Props): VNode {
  const [isOpenHere, setOpenHere] = useState(false);
  const { isOpen = isOpenHere, onToggle = setOpenHere } = kept;
  return (
    <div class="fold">
      <div class="fold-line">
        <button type="button" class="plain" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
          <Icon name={isOpen ? 'chevron' : 'chevron-right'} />
          <strong>{title}</strong> <span class="muted">{note}</span>
        </button>
        {action}
      </div>
      {isOpen && <div class="stack fold-content">{children}</div>}
    </div>
  );
}

/** A frame around folds. */
export function Folds({ children }: { children: ComponentChildren }): VNode {
  return <div class="folds">{children}</div>;
}
