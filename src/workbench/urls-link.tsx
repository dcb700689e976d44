import type { ComponentChildren, VNode } from 'preact';
import type { Query } from '../core/list/query';
import { urlsParams } from '../state/list/table';
import { ViewLink } from './view-link';

interface Props {
  query: Query;
  /** The URL whose drawer opens. */
  url?: string;
  title?: string;
  children: ComponentChildren;
}

/** Leads from a count to its URLs. */
export function UrlsLink({ query, url, title, children }: Props): VNode {
  return (
    <ViewLink view="urls" params={urlsParams(query, url)} title={title}>
      {children}
    </ViewLink>
  );
}
