// Which pages a click on Check pages requests.
import type { ServedPage } from '../page/indexing/facts';
import { isInconclusive, type PageTarget, targetsNamedBy, translationsNamedBy } from '../page/requests/page-requests';
import type { StoredPages } from '../page/stored-page';
import { type Control, checkpoint } from '../task';
import { mayRequest, type Trust } from '../urls/may-act';
import { hostOf, originOf } from '../urls/web-url';
import { decisionAt } from './judge-list';
import type { SiteEvidence } from './list-issues';
import type { Listing } from './listing';
import { trustAt } from './stakes';

export const DEFAULT_PAGE_COUNT = 500;
export const PAGE_COUNT_LIMIT = 50_000;

/** From a number that the user typed. Undefined stands for the default. */
export function pageCountFrom(typed: number): number | undefined {
  return typed >= 1 ? Math.min(Math.floor(typed), PAGE_COUNT_LIMIT) : undefined;
}

const SKIPPED_SHOWN = 1000;
const SLICE = 1024;

export type PagePlan = Awaited<ReturnType<typeof planPages>>;

/** Goes by the sources that hold this very URL, so that a sitemap cannot borrow the trust in a host that the user named. */
function initiatorOf({ list, parts }: Listing, index: number): string {
  const namers = parts.flatMap(({ table, firstRow }) =>
    firstRow[index] === -1 ? [] : table.list.hostAt(table.indexes[firstRow[index]!]!).initiator,
  );
  const origin = originOf(list.urls[index]!);
  return namers.includes(origin) ? origin : namers[0]!;
}

export function targetAt(listing: Listing, index: number, trust: Trust = trustAt(listing, index)): PageTarget {
  return { url: listing.list.urls[index]!, initiator: initiatorOf(listing, index), trust };
}

/** A run that was cut short may have left the targets of its canonical or its hreflang. */
const lacksTarget = (page: ServedPage, pages: StoredPages): boolean =>
  [...targetsNamedBy(page), ...translationsNamedBy(page)].some(({ url }) => !pages.has(url));

/** Of the first `most` of `indexes` that are safe to request, those without a result from `since` or later. */
export async function planPages(
  { listing, verdicts, pages }: SiteEvidence,
  indexes: readonly number[],
  { most, since }: { most: number; since: number },
  control: Control,
) {
  const unasked: number[] = [];
  const retried: number[] = [];
  const skipped = { count: 0, urls: [] as string[] };
  const onlyRandom: PageTarget[] = [];
  const limit = Math.min(most, PAGE_COUNT_LIMIT);
  let answered = 0;

  function skip(index: number, heldBack: string): void {
    if (++skipped.count <= SKIPPED_SHOWN) skipped.urls.push(listing.list.urls[index]!);
    if (onlyRandom.length < limit && mayRequest(heldBack, 'crawled'))
      onlyRandom.push(targetAt(listing, index, 'crawled'));
  }

  for (const [at, index] of indexes.entries()) {
    if (at - skipped.count >= limit) break;
    if (at % SLICE === 0) await checkpoint(control);
    const url = listing.list.urls[index]!;
    const trust = trustAt(listing, index);
    const stored = pages.get(url);
    const page = stored && stored.at >= since ? stored : undefined;
    const stoppedAt = page?.failure === 'may-act' ? page.url : undefined;
    if (page && !stoppedAt && !isInconclusive(page) && !lacksTarget(page, pages)) answered++;
    else if (!mayRequest(url, trust)) skip(index, url);
    else if (stoppedAt && !mayRequest(stoppedAt, trust)) skip(index, stoppedAt);
    else (page ? retried : unasked).push(index);
  }

  // Pages that always fail would otherwise stop each run at the same point.
  const due = [...unasked, ...retried];
  const targets = due.map((index) => {
    const target = targetAt(listing, index);
    return { ...target, isSecondTry: pages.get(target.url)?.isUnconfirmed };
  });
  const hosts = [...Map.groupBy(targets, ({ url }) => hostOf(originOf(url)))];
  return {
    targets,
    /** The number of requests to each host, the most first. */
    hosts: hosts.map(([host, own]): [string, number] => [host, own.length]).sort((a, b) => b[1] - a[1]),
    blocked: due.filter((index) => decisionAt(verdicts, index).state === 'blocked').length,
    /** How many of the first URLs have a result already. */
    answered,
    /** Those whose request, or whose redirect, may change something. `urls` holds the first of them. */
    skipped,
    /** The skipped ones that only look random, and hold no word such as logout. One click requests them. */
    onlyRandom,
  };
}
