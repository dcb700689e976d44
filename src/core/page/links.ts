import type { Bot } from '../bots/bot';
import { worstFirst } from '../crawl/judge';
import { isUnknown, type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { pageAddress } from '../urls/web-url';
import type { PageLinks } from './indexing/page-protocol';

export type Link = PageLinks['links'][number];

/** One entry for each address, with the marks of every link to it. */
export function listLinks({ links }: PageLinks): Link[] {
  const byUrl = Map.groupBy(links, ({ url }) => pageAddress(url));
  byUrl.delete(undefined);
  return [...byUrl].map(([url, same]) => ({
    url: url!,
    text: same.find(({ text }) => text)?.text ?? '',
    marks: [...new Set(same.flatMap(({ marks }) => marks))],
  }));
}

/** The links that are marked, or not known to be allowed; blocked first. */
export function notableLinks(links: readonly Link[], snapshots: Snapshots, bot: Bot): (Link & JudgedUrl)[] {
  return links
    .map((link) => ({ ...link, ...judgeUrl(link.url, snapshots, bot) }))
    .filter((link) => link.state === 'blocked' || isUnknown(link) || link.marks.length > 0)
    .sort(worstFirst);
}
