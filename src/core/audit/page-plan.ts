// Which pages an audit requests after the home page.
import type { SiteEvidence } from '../list/list-issues';
import { targetAt } from '../list/page-plan';
import { indexesToSample } from '../list/sitemap-sample';
import { stakesOf } from '../list/stakes';
import { findAlternates } from '../page/indexing/alternates';
import { evidenceOf } from '../page/indexing/evidence';
import type { ServedPage } from '../page/indexing/facts';
import type { PageTarget } from '../page/requests/page-requests';
import { mayRequest, type Trust } from '../urls/may-act';
import { originOf } from '../urls/web-url';
import { KEY_URL_TRUST } from '../watch/pages';
import type { EarlierIssue } from './facts';

const MOST_HREFLANG_TARGETS = 20;

export const ROLE_LABELS = {
  key: 'Key URL',
  hreflang: 'The home page’s hreflang',
  earlier: 'Had an issue',
  clicks: 'Most clicks',
  sample: 'Sitemap sample',
};

export type PlannedPage = PageTarget & { role: keyof typeof ROLE_LABELS };

function hreflangTargets(home: ServedPage): PageTarget[] {
  const alternates = findAlternates(home.url, evidenceOf({ served: { ...home, hops: [] } }));
  return alternates.map(({ url }) => ({ url, initiator: originOf(home.url), trust: 'crawled' }));
}

function withMostClicks({ listing }: SiteEvidence): number[] {
  const { clicks } = stakesOf(listing);
  const indexes = [...listing.list.urls.keys()].filter((index) => clicks[index]! > 0);
  return indexes.sort((a, b) => clicks[b]! - clicks[a]!);
}

/** Up to `most` pages with the home page, each once. Clicks and the sample share what the others leave. */
export function planAudit(evidence: SiteEvidence, earlier: readonly EarlierIssue[], most: number): PlannedPage[] {
  const { site, listing, verdicts, pages, keyUrls } = evidence;
  const home = `${site}/`;
  const planned = new Map<string, PlannedPage>();
  const room = (): number => most - 1 - planned.size;

  function take(role: PlannedPage['role'], targets: Iterable<PageTarget>, limit: number): void {
    const end = planned.size + Math.min(limit, room());
    for (const target of targets) {
      if (planned.size >= end) return;
      const { url, trust } = target;
      if (url !== home && !planned.has(url) && mayRequest(url, trust)) planned.set(url, { ...target, role });
    }
  }
  function* at(indexes: Iterable<number | undefined>, trust?: Trust): Iterable<PageTarget> {
    for (const index of indexes) if (index !== undefined) yield targetAt(listing, index, trust);
  }
  const indexesOf = (urls: readonly string[]): (number | undefined)[] =>
    urls.map((url) => listing.list.indexOfUrl(url));

  const clicked = withMostClicks(evidence);
  const hadIssues = indexesOf(earlier.flatMap(({ issue, urls = [] }) => (issue === 'blocked' ? [] : urls)));
  take('key', at(indexesOf([...keyUrls.keys()]), KEY_URL_TRUST), Math.ceil(most / 2));
  take('hreflang', hreflangTargets(pages.get(home)!), MOST_HREFLANG_TARGETS);
  take('earlier', at(hadIssues), Math.ceil(room() / 2));
  take('clicks', at(clicked), Math.ceil(room() / 2));
  take('sample', at(indexesToSample(listing, verdicts)), room());
  take('clicks', at(clicked), room());
  take('earlier', at(hadIssues), room());
  return [...planned.values()];
}
