// The links that an audit meets on the site's pages, and which of them it may follow.

import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import { judgeByFetch } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import { evidenceOfEnd } from '../page/indexing/evidence';
import type { ServedPage } from '../page/indexing/facts';
import { findDirectives } from '../page/indexing/find-directives';
import type { Inlinks } from '../urls/inlinks';
import { mayRequest } from '../urls/may-act';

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
