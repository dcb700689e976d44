import type { ComponentChildren, VNode } from 'preact';
import { Dropdown, type DropdownLook } from './dropdown';
import { Icon } from './icon';

const ITEMS = '[role^="menuitem"]:not(:disabled)';

/** Moves between a menu's items by the arrow keys. In a field above them, Home and End stay the field's. */
export function moveFocus(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(`input, ${ITEMS}`)];
  if ((event.target as Element).matches('input') && !event.key.startsWith('Arrow')) return;
  const at = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

/** Holds `MenuItem`s, and closes once one is chosen. What an item opens must be rendered outside the menu. */
export function Menu({ children, ...look }: DropdownLook & { children: ComponentChildren }): VNode {
  return (
    <Dropdown holds="menu" {...look}>
      {(close) => (
        <div role="menu" onKeyDown={moveFocus} onClick={({ target }) => (target as Element).closest(ITEMS) && close()}>
          {children}
        </div>
      )}
    </Dropdown>
  );
}

interface ItemProps {
  onChoose: () => unknown;
  /** Set for an item that is on or off. */
  isChecked?: boolean;
  isDisabled?: boolean;
  title?: string;
  children: ComponentChildren;
}

export function MenuItem({ onChoose, isChecked, isDisabled, title, children }: ItemProps): VNode {
  const role = isChecked === undefined ? 'menuitem' : 'menuitemcheckbox';
  return (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: only the checkbox's role gets `aria-checked`
    <button type="button" role={role} aria-checked={isChecked} disabled={isDisabled} title={title} onClick={onChoose}>
      {children}
      {isChecked && <Icon name="allowed" />}
    </button>
  );
}
