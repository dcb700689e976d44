// Which pages an audit requests after the home page: those that it plans, and the links that it may follow.
import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import { fileOrEmpty } from '../compare/versions';
import { judgeByFetch } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-block';
import type { SiteEvidence } from '../list/list-issues';
import type { Listing } from '../list/listing';
import { targetAt } from '../list/page-plan';
import { indexesToSample } from '../list/sitemap-sample';
import { stakesOf } from '../list/stakes';
import { evidenceOfEnd } from '../page/indexing/evidence';
import type { ServedPage } from '../page/indexing/facts';
import { findDirectives } from '../page/indexing/find-directives';
import type { PageTarget } from '../page/requests/page-requests';
import type { Inlinks } from '../urls/inlinks';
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

const MOST_URLS = 200_000;
/** Filters and calendars make endless URLs of one path. */
const MOST_QUERIES_OF_PATH = 3;

/** So do calendars with a path for each month. */
export const MOST_DEPTH = 10;

/** Why a page's links were not followed. */
export type LinkStop = 'blocked' | 'no-rules' | 'nofollow';

export type LinkGraph = ReturnType<typeof createLinkGraph>;

/** With `ignoresBlocks`, it follows what robots.txt and a page's nofollow forbid. */
export function createLinkGraph(file: Snapshot, bot: Bot, ignoresBlocks: boolean) {
  const root = `${file.origin}/`;
  const judge = judgeByFetch(file, bot);
  const inlinks = new Map<string, Inlinks>();
  const pagesRead = new Set<string>();
  const queriesOfPath = new Map<string, number>();
  const toFollow: string[] = [];
  /** In links from the home page, or from a page that a list names. */
  const depths = new Map<string, number>();
  let tooDeep: string | undefined;

  const isAllowed = (url: string): boolean => ignoresBlocks || judge(url).state === 'allowed';

  function stopAt(page: ServedPage): LinkStop | undefined {
    if (!isAllowed(page.url)) return judge(page.url).state === 'blocked' ? 'blocked' : 'no-rules';
    const directives = ignoresBlocks ? [] : findDirectives(evidenceOfEnd(page), pageRulesOf(bot), page.at);
    return directives.some((each) => each.forbidsFollowing && each.applies === 'yes') ? 'nofollow' : undefined;
  }

  function mayFollow(url: string): boolean {
    if (!isAllowed(url) || !mayRequest(url, 'crawled')) return false;
    const [path, query] = url.split('?') as [string, string?];
    if (query === undefined) return true;
    const seen = (queriesOfPath.get(path) ?? 0) + 1;
    queriesOfPath.set(path, seen);
    return seen <= MOST_QUERIES_OF_PATH;
  }

  function addLink(url: string, from: string, depth: number): void {
    const known = inlinks.get(url);
    if (known) return void known.count++;
    if (inlinks.size >= MOST_URLS || url.startsWith(`${root}cdn-cgi/`)) return;
    inlinks.set(url, { from, count: 1 });
    if (!mayFollow(url)) return;
    depths.set(url, depth);
    if (depth <= MOST_DEPTH) toFollow.push(url);
    else tooDeep ??= url;
  }

  return {
    inlinks: inlinks as ReadonlyMap<string, Inlinks>,
    stopAt,
    /** One URL that lay too deep to be followed. */
    tooDeep: (): string | undefined => tooDeep,
    add(page: ServedPage): void {
      const { url, response, markup } = page;
      const isOwnPage = url.startsWith(root) && response?.status === 200 && !response.isBotCheck;
      if (!isOwnPage || pagesRead.has(url) || stopAt(page)) return;
      pagesRead.add(url);
      const depth = (depths.get(page.requested) ?? 0) + 1;
      for (const link of markup?.links ?? []) if (link !== url) addLink(link, url, depth);
    },
    /** The URLs that were found since the last call, in the order of their finding. */
    takeNew: (): string[] => toFollow.splice(0),
  };
}
