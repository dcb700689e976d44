// Links between the workbench's views.

import type { ComponentChildren, VNode } from 'preact';
import { EXAMPLE_ORIGIN } from '../core/example-site';
import type { Query } from '../core/list/query';
import { workbenchUrl } from '../platform/own-urls';
import { type Params, type ViewName, writePlace } from '../state/address';
import { urlsParams } from '../state/list/table';
import { useWorkbench } from './model';

export const VIEW_NAMES: Record<ViewName, string> = {
  sites: 'Sites',
  compare: 'Compare sites',
  audit: 'Audit',
  urls: 'URLs',
  logs: 'Logs',
  draft: 'Draft',
  changes: 'Changes',
};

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

/** Leads from a count to its URLs. `url` is the one whose drawer opens. */
export function UrlsLink({ query, url, ...rest }: Omit<Props, 'view'> & { query: Query; url?: string }): VNode {
  return <ViewLink view="urls" params={urlsParams(query, url)} {...rest} />;
}

/** Opens a view on the built-in example site, which needs no network. */
export function ExampleLink({ view, children }: { view: string; children: ComponentChildren }): VNode {
  return <a href={workbenchUrl({ origin: EXAMPLE_ORIGIN }, view)}>{children}</a>;
}

/** A button that looks like a link. */
export function LinkButton(props: { onClick: () => unknown; disabled?: boolean; children: ComponentChildren }): VNode {
  return <button type="button" class="link" {...props} />;
}
