import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icon';

interface Props {
  label: string;
  /** What stands beside the button that closes it. */
  head: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A panel over the right of a view, which stays in use beside it. It is open for as long as it is rendered. */
export function Drawer({ label, head, onClose, children }: Props): VNode {
  const drawer = useRef<HTMLElement>(null);
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    function closeOnEscape(event: KeyboardEvent): void {
      if (event.key === 'Escape' && !document.querySelector('dialog[open]')) close.current();
    }
    drawer.current!.focus();
    document.addEventListener('keydown', closeOnEscape);
    return () => {
      document.removeEventListener('keydown', closeOnEscape);
      if (drawer.current?.contains(document.activeElement)) opener?.focus();
    };
  }, []);
  return (
    <section ref={drawer} class="drawer" aria-label={label} tabIndex={-1}>
      <div class="row drawer-head">
        {head}
        <IconButton icon="blocked" label="Close" onClick={onClose} />
      </div>
      {children}
    </section>
  );
}
