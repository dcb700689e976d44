// Combines the page as it was served to us with the page in the tab.

import { isGatewayError, meansBusy } from '../../crawl/snapshot';
import type { Hop, Load, Observed, PageResponse, RenderedPage, ServedPage, Tag, TagHistory } from './facts';
import { mayBeHtml } from './read-response';
import { keyOf } from './read-tags';
import { showsBotCheck, statusInTab } from './visit';

/** `tab-only`: in the tab since it loaded, but not in the HTML that a stranger is served. */
export type SeenTag = Tag & { base: string; history: TagHistory | 'tab-only' };

export interface PageEvidence {
  basis: 'served' | 'tab';
  status?: number;
  response?: PageResponse;
  /** A cache keeps a header that the server has since dropped, even after a 304. */
  isFromCache: boolean;
  tags: SeenTag[];
  /** Whether every tag was read, also those that scripts add. */
  coverage: 'whole' | 'cut' | 'unread';
}

export function redirectTarget({ hops, url, requested }: ServedPage): string | undefined {
  return hops.length > 0 && url !== requested ? url : undefined;
}

export const isTemporary = ({ status }: Hop): boolean => status === 302 || status === 303 || status === 307;

/** "301 → 302 → ", to be followed by the end. A loop is given for one turn. */
export function statusesOf({ hops, failure }: Load): string {
  const isRepeat = ({ url }: Hop, at: number): boolean => hops.findIndex((hop) => hop.url === url) < at;
  const shown = failure === 'redirect-loop' ? hops.filter((hop, at) => !isRepeat(hop, at)) : hops;
  return shown.map(({ status }) => `${status} → `).join('');
}

/** A busy server's answer to us alone may say only that we asked too often. */
export function isTurnedAway(observed: Observed): boolean {
  const { response, isUnconfirmed } = observed.served ?? {};
  if (!response) return false;
  if (response.isBotCheck || isUnconfirmed) return true;
  const inTab = statusInTab(observed);
  // With no tab to go by, a gateway error is the page's own.
  if (inTab === undefined && isGatewayError(response.status)) return false;
  return meansBusy(response.status) && inTab !== response.status;
}

function joinTags(served: ServedPage, page: RenderedPage | undefined): SeenTag[] {
  const { tags = [], base = served.url } = served.markup ?? {};
  if (!page) return tags.map((tag) => ({ base, history: 'loaded', ...tag }));
  const inTab = new Map(page.tags.map((tag) => [keyOf(tag), tag]));
  const asServed = tags.map((tag): SeenTag => {
    const history = inTab.get(keyOf(tag))?.history === 'removed' ? 'removed' : 'loaded';
    inTab.delete(keyOf(tag));
    return { ...tag, base, history };
  });
  const unserved = [...inTab.values()]
    .filter(({ history }) => history !== 'removed')
    .map((tag): SeenTag => ({ ...tag, base: page.base, history: tag.history === 'loaded' ? 'tab-only' : tag.history }));
  return [...asServed, ...unserved];
}

function coverageOf(
  response: PageResponse | undefined,
  page: RenderedPage | undefined,
  isCut = false,
): PageEvidence['coverage'] {
  if (response && !mayBeHtml(response)) return 'whole';
  if (!page) return 'unread';
  return isCut || page.isCut ? 'cut' : 'whole';
}

export function evidenceOf(observed: Observed): PageEvidence {
  const { served, navigation } = observed;
  const status = statusInTab(observed);
  // The tags of a bot check, or of an error that has since passed, are not the page's.
  const page = showsBotCheck(observed) ? undefined : observed.page;
  if (served?.response && !redirectTarget(served) && !isTurnedAway(observed)) {
    const { response } = served;
    const rendered = (status ?? 0) >= 400 && response.status < 400 ? undefined : page;
    return {
      basis: 'served',
      status: response.status,
      response,
      isFromCache: false,
      tags: joinTags(served, rendered),
      coverage: coverageOf(response, served.markup && rendered, served.markup?.isCut),
    };
  }
  return {
    basis: 'tab',
    status,
    response: navigation?.response,
    isFromCache: navigation?.isFromCache ?? false,
    tags: page?.tags.map((tag) => ({ ...tag, base: page.base })) ?? [],
    coverage: coverageOf(navigation?.response, page),
  };
}

/** Of the page at the end of a request's redirects. */
export const evidenceOfEnd = (served: ServedPage): PageEvidence => evidenceOf({ served: { ...served, hops: [] } });
