import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Icon } from './icon';

const GAP = 4;
const MARGIN = 8;

/** Puts a panel below its button, or above where that has more room. Firefox 140 has no anchor positioning. */
function showBeside(panel: HTMLElement | null): void {
  if (!panel) return;
  panel.showPopover();
  const button = panel.previousElementSibling!.getBoundingClientRect();
  const { width, height } = panel.getBoundingClientRect();
  const roomBelow = window.innerHeight - button.bottom - GAP - MARGIN;
  const roomAbove = button.top - GAP - MARGIN;
  const isBelow = height <= roomBelow || roomBelow >= roomAbove;
  const left = button.left + width + MARGIN <= window.innerWidth ? button.left : button.right - width;
  panel.style.left = `${Math.max(MARGIN, left)}px`;
  panel.style.maxHeight = `${isBelow ? roomBelow : roomAbove}px`;
  if (isBelow) panel.style.top = `${button.bottom + GAP}px`;
  else panel.style.bottom = `${window.innerHeight - button.top + GAP}px`;
  panel.querySelector<HTMLElement>('input, button:enabled, a[href]')?.focus();
}

export interface DropdownLook {
  /** Without one, the button shows three dots. */
  label?: ComponentChildren;
  /** The tooltip, and the name of a button that has no label. */
  title?: string;
  isDisabled?: boolean;
}

interface Props extends DropdownLook {
  holds: 'menu' | 'listbox' | 'dialog';
  children: (close: () => void) => ComponentChildren;
}

/** A button with a panel, which closes on Escape or when the focus leaves it. */
export function Dropdown({ label, title, isDisabled, holds, children }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function close(): void {
    setOpen(false);
    // An item may have put the focus in a field that it opened.
    if (button.current?.parentElement?.contains(document.activeElement)) button.current.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears events from the controls inside
    <div
      class="dropdown"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) setOpen(false);
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || !isOpen) return;
        // The dialog or drawer around it stays open.
        event.preventDefault();
        event.stopPropagation();
        close();
      }}
    >
      <button
        ref={button}
        type="button"
        class={label ? undefined : 'quiet'}
        title={title}
        disabled={isDisabled}
        aria-haspopup={holds}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <span class={label ? undefined : 'unseen'}>{label ?? title}</span>
        <Icon name={label ? 'chevron' : 'more'} />
      </button>
      {isOpen && (
        <div
          ref={showBeside}
          class="dropdown-panel"
          popover="manual"
          tabIndex={-1}
          // A dialog that an item opens gives the focus back to what had it then, and the item will be gone.
          onClickCapture={() => holds === 'menu' && button.current?.focus()}
        >
          {children(close)}
        </div>
      )}
    </div>
  );
}
