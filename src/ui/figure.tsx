import type { ComponentChildren, VNode } from 'preact';

export function Figures({ children }: { children: ComponentChildren }): VNode {
  return <div class="figures">{children}</div>;
}

interface Props {
  title: ComponentChildren;
  value?: ComponentChildren;
  note?: ComponentChildren;
  /** A drawing, in place of a value. It makes the figure wide. */
  children?: ComponentChildren;
}

export function Figure({ title, value, note, children }: Props): VNode {
  return (
    <div class={children ? 'figure wide' : 'figure'}>
      <p class="heading">{title}</p>
      {value !== undefined && <p class="figure-value">{value}</p>}
      {children}
      {note && <small>{note}</small>}
    </div>
  );
}
