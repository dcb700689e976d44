import type { Bot } from '../bots/bot';
import { worstFirst } from '../crawl/judge';
import { isUnknown, type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { pageAddress } from '../urls/web-url';
import type { PageLinks } from './indexing/page-protocol';

export interface Link {
  url: string;
  text: string;
  marks: string[];
}

/** One entry for each address, with the marks of every link to it. */
export function listLinks({ links }: PageLinks): Link[] {
  const byUrl = new Map<string, Link>();
  for (const link of links) {
    const url = pageAddress(link.url);
    const known = url === undefined ? undefined : byUrl.get(url);
    if (url)
      byUrl.set(url, {
        url,
        text: known?.text || link.text,
        marks: [...new Set([...(known?.marks ?? []), ...link.marks])],
      });
  }
  return [...byUrl.values()];
}

/** The links that are marked, or not known to be allowed; blocked first. */
export function notableLinks(links: readonly Link[], snapshots: Snapshots, bot: Bot): (Link & JudgedUrl)[] {
  return links
    .map((link) => ({ ...link, ...judgeUrl(link.url, snapshots, bot) }))
    .filter((link) => link.state === 'blocked' || isUnknown(link) || link.marks.length > 0)
    .sort(worstFirst);
}
