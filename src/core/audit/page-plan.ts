// Which pages an audit requests after the home page.

import type { Bot } from '../bots/bot';
import { fileOrEmpty } from '../compare/versions';
import type { Snapshot } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-block';
import type { SiteEvidence } from '../list/list-issues';
import type { Listing } from '../list/listing';
import { targetAt } from '../list/page-plan';
import { indexesToSample } from '../list/sitemap-sample';
import { stakesOf } from '../list/stakes';
import type { PageTarget } from '../page/requests/page-requests';
import { mayRequest, type Trust } from '../urls/may-act';
import { KEY_URL_TRUST } from '../watch/pages';
import type { EarlierIssue } from './facts';

export const ROLE_LABELS = {
  key: 'Key URL',
  earlier: 'Had an issue',
  clicks: 'Most clicks',
  map: 'Redirect map',
  sample: 'Sitemap sample',
  link: 'Linked',
};

export type PlannedPage = PageTarget & { role: keyof typeof ROLE_LABELS };

export function withMostClicks({ listing }: SiteEvidence): number[] {
  const { clicks } = stakesOf(listing);
  const indexes = [...listing.list.urls.keys()].filter((index) => clicks[index]! > 0);
  return indexes.sort((a, b) => clicks[b]! - clicks[a]!);
}

/** Up to `most` pages with the home page, each once. Clicks and the sample share what the others leave. */
export function planAudit(evidence: SiteEvidence, earlier: readonly EarlierIssue[], most: number): PlannedPage[] {
  const { site, listing, verdicts, files, keyUrls } = evidence;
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
  const mapped = [...listing.list.urls.keys()].filter((index) => stakesOf(listing).mapTargetAt(index));
  // A test site that is blocked as a whole still has errors to find.
  const isSiteBlocked = blocksWholeSite(files.get(site!)!, verdicts.bot);
  const hadIssues = indexesOf(earlier.flatMap(({ issue, urls = [] }) => (issue === 'blocked' ? [] : urls)));
  take('key', at(indexesOf([...keyUrls.keys()]), KEY_URL_TRUST), Math.ceil(most / 2));
  take('earlier', at(hadIssues), Math.ceil(room() / 2));
  take('clicks', at(clicked), Math.ceil(room() / 2));
  take('map', at(mapped), Math.ceil(room() / 2));
  take('sample', at(indexesToSample(listing, verdicts, isSiteBlocked)), room());
  take('map', at(mapped), room());
  take('clicks', at(clicked), room());
  take('earlier', at(hadIssues), room());
  return [...planned.values()];
}

export const blocksWholeSite = ({ outcome }: Snapshot, bot: Bot): boolean => isKeptOut(fileOrEmpty(outcome), bot);

/** Those that are in no sitemap or redirect map and have no clicks, and so are left to the links. */
export function unplannedAmong(listing: Listing, urls: readonly string[]): string[] {
  const { inSitemap, clicks, mapTargetAt } = stakesOf(listing);
  return urls.filter((url) => {
    const index = listing.list.indexOfUrl(url) ?? -1;
    return !inSitemap[index] && !clicks[index] && !mapTargetAt(index);
  });
}
