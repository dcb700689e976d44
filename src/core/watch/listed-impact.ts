// What a change to the rules costs a site, by the list that is loaded in its workspace.

import { GOOGLEBOT } from '../bots/lookup';
import type { Versions } from '../compare/versions';
import { judgeFor } from '../crawl/judge';
import { addImpact, byImpact, describeImpact, noImpact, type RuleImpact, totalImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { ListStakes } from '../list/stakes';
import { matchedPath } from '../robots/path';
import type { Task } from '../task';
import { count } from '../text/format';

const PATHS_KEPT = 100_000;
const PAUSE_EVERY = 1024;

/** What the sources say of a site's listed paths, in a form that the worker can read without the readers of lists. */
export interface ListDigest {
  paths: string[];
  weight?: { unit: string; values: number[] };
  /** The clicks of the period before, where an export has them. A blocked page has lost its clicks already. */
  earlier?: number[];
  /** 1 for a path that a sitemap names. */
  inSitemap?: number[];
  /** Of the whole list, which may hold other hosts too. */
  totals?: { clicks: number; earlierClicks?: number; sitemapUrls: number };
  /** Only the paths with most clicks were kept. */
  isPartial?: true;
}

/** The listed URLs that Googlebot may no longer crawl. */
export interface ListedImpact {
  urls: number;
  /** Absent where they weigh nothing. */
  weight?: { unit: string; amount: number };
  /** The line that blocks most, and how many others block some. */
  line: number;
  otherLines: number;
  isPartial?: true;
}

/** Undefined where the list has no URL of the site. */
export function listDigest(origin: string, urls: readonly string[], stakes: ListStakes): ListDigest | undefined {
  const { clicks, totalClicks, earlierClicks, totalEarlierClicks, unit, inSitemap, sitemapSize } = stakes;
  const clicksAt = (index: number): number => clicks[index] || 0;
  const earlierAt = (index: number): number => earlierClicks[index] || 0;
  const mostAt = (index: number): number => Math.max(clicksAt(index), earlierAt(index));
  const own = [...urls.keys()].filter((index) => urls[index]!.startsWith(`${origin}/`));
  if (own.length === 0) return undefined;
  const isPartial = own.length > PATHS_KEPT;
  if (isPartial) own.sort((a, b) => mostAt(b) - mostAt(a) || inSitemap[b]! - inSitemap[a]!);
  const kept = own.slice(0, PATHS_KEPT);
  return {
    paths: kept.map((index) => matchedPath(urls[index]!)),
    weight: unit === undefined ? undefined : { unit, values: kept.map(clicksAt) },
    earlier: totalEarlierClicks > 0 ? kept.map(earlierAt) : undefined,
    inSitemap: sitemapSize > 0 ? kept.map((index) => inSitemap[index]!) : undefined,
    totals: { clicks: totalClicks, earlierClicks: totalEarlierClicks, sitemapUrls: sitemapSize },
    ...(isPartial && { isPartial }),
  };
}

/** Undefined where no listed URL is newly blocked. */
export function* listedImpact({ before, after }: Versions, digest: ListDigest): Task<ListedImpact | undefined> {
  const { paths, weight, isPartial } = digest;
  const was = judgeFor(before, GOOGLEBOT);
  const is = judgeFor(after, GOOGLEBOT);
  const byLine = new Map<number, RuleImpact>();
  for (const [index, path] of paths.entries()) {
    if (index % PAUSE_EVERY === 0) yield;
    const { state, verdict } = is(path);
    if (state !== 'blocked' || was(path).state !== 'allowed') continue;
    const { line } = verdict!.rule!;
    const rule = getOrInsertComputed(byLine, line, () => ({ line, ...noImpact() }));
    addImpact(rule, 1, weight?.values[index] ?? 0);
  }
  const rules = [...byLine.values()].sort(byImpact);
  const total = totalImpact(rules);
  // Where clicks are lost, only the lines that cost some are counted.
  const [worst, ...others] = rules.filter((rule) => total.weight === 0 || rule.weight > 0);
  if (!worst) return undefined;
  const lost = weight && total.weight > 0 ? { unit: weight.unit, amount: total.weight } : undefined;
  return { urls: total.urls, weight: lost, line: worst.line, otherLines: others.length, isPartial };
}

export function describeNewlyBlocked({ urls, weight, line, otherLines, isPartial }: ListedImpact): string {
  const impact = describeImpact({ urls, weight: weight?.amount ?? 0 }, weight?.unit, weight ? 'URL' : 'listed URL');
  const others = otherLines > 0 ? ` and ${count(otherLines, 'other')}` : '';
  return `${isPartial ? 'At least ' : ''}${impact} ${urls === 1 ? 'is' : 'are'} newly blocked by line ${line}${others}`;
}
