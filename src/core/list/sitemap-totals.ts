import type { Bot } from '../bots/bot';
import { type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import type { Sitemaps } from '../import/sitemaps/read-sitemaps';

export interface SitemapTotals {
  /** URLs that a sitemap submits and robots.txt blocks. */
  submittedBlocked: number;
  /** Blocked URLs that are named only as hreflang alternates. */
  alternatesBlocked: number;
  /** The sitemap files that the bot may not fetch, so that it sees nothing of what they list. */
  blockedFiles: JudgedUrl[];
}

/** `isBlocked` answers for a URL of these sitemaps, which the caller has judged already. */
export function sitemapTotals(
  readings: readonly Sitemaps[],
  isBlocked: (url: string) => boolean,
  snapshots: Snapshots,
  bot: Bot,
): SitemapTotals {
  const submitted = new Set<string>();
  const alternates = new Set<string>();
  for (const { list, alternateFor } of readings) {
    list.urls.forEach((url, index) => {
      if (isBlocked(url)) (alternateFor[index] ? alternates : submitted).add(url);
    });
  }
  const files = new Set(readings.flatMap((each) => each.files.map(({ url }) => url)));
  return {
    submittedBlocked: submitted.size,
    alternatesBlocked: [...alternates].filter((url) => !submitted.has(url)).length,
    blockedFiles: [...files].map((url) => judgeUrl(url, snapshots, bot)).filter(({ state }) => state === 'blocked'),
  };
}
