// A fair sample of the sitemaps: the URLs with the lowest hashes. It is as good as random, and the same in every run.
import { getOrInsertComputed } from '../get-or-insert';
import { hashOf } from '../text/hash';
import { mayRequest } from '../urls/may-act';
import { decisionAt, type Verdicts } from './judge-list';
import type { Listing, Part } from './listing';
import { stakesOf } from './stakes';

const orders = new WeakMap<Part[], number[]>();

/** The indexes of the sitemaps' URLs, in the order in which they are sampled. */
function sampleOrder(listing: Listing): number[] {
  return getOrInsertComputed(orders, listing.parts, () => {
    const { urls } = listing.list;
    const { inSitemap } = stakesOf(listing);
    const hashes = new Uint32Array(urls.length);
    const indexes: number[] = [];
    for (let index = 0; index < urls.length; index++) {
      if (!inSitemap[index]) continue;
      hashes[index] = hashOf(urls[index]!);
      indexes.push(index);
    }
    return indexes.sort((a, b) => hashes[a]! - hashes[b]!);
  });
}

const needsRequest = ({ list }: Listing, verdicts: Verdicts, index: number): boolean =>
  decisionAt(verdicts, index).state !== 'blocked' && mayRequest(list.urls[index]!, 'crawled');

/** The URLs to request for the sample, the first first. */
export function* indexesToSample(listing: Listing, verdicts: Verdicts, withBlocked: boolean): Iterable<number> {
  for (const index of sampleOrder(listing)) if (withBlocked || needsRequest(listing, verdicts, index)) yield index;
}

/** The sample so far. It ends at the first URL that was not checked, so pages that were picked for their clicks cannot skew it. */
export function checkedSample(
  listing: Listing,
  verdicts: Verdicts,
  isChecked: (index: number) => boolean,
): Set<number> {
  const order = sampleOrder(listing);
  const end = order.findIndex((index) => !isChecked(index) && needsRequest(listing, verdicts, index));
  return new Set(end === -1 ? order : order.slice(0, end));
}
