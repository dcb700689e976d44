// What a new block does to the links that an audit found.
import { getOrInsertComputed } from '../get-or-insert';
import { isHomePage } from '../urls/page-paths';
import type { ListedPaths } from './listed-flips';

export interface CutOff {
  /** How many of the blocked URLs are linked, and one page that links to one of them. */
  linked: number;
  from: string;
  /** The other URLs whose only known link stands on a page that is blocked or cut off in turn. */
  orphans: { count: number; example?: string };
}

type ByPage = Map<string | undefined, string[]>;

function groupByOnlyLink({ urls, inlinksOf }: ListedPaths): ByPage {
  return Map.groupBy(urls, (url) => {
    const inlinks = inlinksOf!(url);
    return inlinks?.count === 1 && !isHomePage(url) ? inlinks.from : undefined;
  });
}

/** Kept, since the list stays the same while the user types. */
const byOnlyLink = new WeakMap<ListedPaths, ByPage>();

export function cutOffBy(blocked: readonly string[], listed: ListedPaths): CutOff | undefined {
  const { inlinksOf } = listed;
  const links = inlinksOf ? blocked.flatMap((url) => inlinksOf(url) ?? []) : [];
  if (links.length === 0) return undefined;
  const lost = new Set(blocked);
  const from = (links.find((link) => !lost.has(link.from)) ?? links[0]!).from;
  const onlyLinkedFrom = getOrInsertComputed(byOnlyLink, listed, () => groupByOnlyLink(listed));
  // A set also visits what is added on the way.
  for (const page of lost) for (const url of onlyLinkedFrom.get(page) ?? []) lost.add(url);
  return {
    linked: links.length,
    from,
    orphans: { count: lost.size - blocked.length, example: [...lost][blocked.length] },
  };
}
