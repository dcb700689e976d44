import type { ComponentChildren, VNode } from 'preact';
import type { Presentation } from '../../core/audit/presentation';
import type { Query } from '../../core/list/query';
import { UrlsLink } from '../links';
import { useSite } from '../model';

/** URLs shows what is known now, for the chosen bot. It does not hold the URLs of an audit that is behind, or for another bot. */
export function useLeadsToUrls(report: Presentation): boolean {
  const { audit, bot, list } = useSite();
  const [newest] = audit.audits.value;
  const isCurrent = (!newest || newest.at === report.at) && audit.countsHold.value;
  return isCurrent && report.bot === bot.value.name && Boolean(list.info.value?.size);
}

interface Props {
  report: Presentation;
  /** Without one, the count is plain text. */
  query: Query | undefined;
  url?: string;
  children: ComponentChildren;
}

export function CountLink({ report, query, url, children }: Props): ComponentChildren | VNode {
  if (!useLeadsToUrls(report) || !query) return children;
  return (
    <UrlsLink query={query} url={url}>
      {children}
    </UrlsLink>
  );
}
