import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  /** One line on what the view rests on. */
  note?: ComponentChildren;
  /** The view's controls, with its one primary button last. */
  children?: ComponentChildren;
}

export function PageHeader({ title, note, children }: Props): VNode {
  return (
    <div class="page-header">
      <h1>{title}</h1>
      {note && <small>{note}</small>}
      <div class="row">{children}</div>
    </div>
  );
}

/** Stands in for a view's results while it has none. One line says what to do next, and `children` do it. */
export function Empty({ text, children }: { text: ComponentChildren; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <p>{text}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
