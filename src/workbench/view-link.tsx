import type { ComponentChildren, VNode } from 'preact';
import { type Params, type ViewName, writePlace } from '../state/address';
import { useWorkbench } from './model';

interface Props {
  view: ViewName;
  /** Without them, the view opens as it was left. */
  params?: Params;
  title?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

/** A link to a view of this workbench. It can also be opened in a new tab. */
export function ViewLink({ view, params, title, isCurrent, children }: Props): VNode {
  const { address } = useWorkbench();
  function go(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    address.go(view, params);
  }
  return (
    <a
      class="view-link"
      href={`#${writePlace({ view, params: params ?? {} })}`}
      title={title}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={go}
    >
      {children}
    </a>
  );
}
