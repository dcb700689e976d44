// Which pages a click on Check pages requests.
import { isInconclusive, type PageTarget } from '../page/requests/page-requests';
import { type Control, checkpoint } from '../task';
import { whyItMayAct } from '../urls/may-act';
import { hostOf, originOf } from '../urls/web-url';
import { decisionAt, type Verdicts } from './judge-list';
import type { Listing } from './listing';
import type { ServedPages } from './page-results';

export const DEFAULT_PAGE_COUNT = 500;
export const PAGE_COUNT_LIMIT = 50_000;
const SKIPPED_SHOWN = 1000;
const SLICE = 1024;

export interface PagePlan {
  targets: PageTarget[];
  /** The number of requests to each host, the most first. */
  hosts: [host: string, requests: number][];
  /** How many of the targets robots.txt blocks. */
  blocked: number;
  /** How many of the heaviest have an answer already. */
  answered: number;
  /** Those among the heaviest that could act. `urls` holds the first of them. */
  skipped: { count: number; urls: string[] };
}

/** Goes by the sources that hold this very URL, so that a sitemap cannot borrow the trust in a host that the user named. */
function initiatorOf({ list, parts }: Listing, place: number): string {
  const namers = parts.flatMap(({ table, firstRow }) =>
    firstRow[place] === -1 ? [] : table.list.hosts[table.list.hostOf[table.places[firstRow[place]!]!]!]!.initiator,
  );
  const origin = originOf(list.urls[place]!);
  return namers.includes(origin) ? origin : namers[0]!;
}

/** Of the first `most` of `places` that are safe to request, those without an answer from `since` or later. */
export async function planPages(
  listing: Listing,
  verdicts: Verdicts,
  places: readonly number[],
  served: ServedPages,
  { most, since }: { most: number; since: number },
  control: Control,
): Promise<PagePlan> {
  const [unasked, retried]: [number[], number[]] = [[], []];
  const skipped: PagePlan['skipped'] = { count: 0, urls: [] };
  let answered = 0;
  for (const [at, place] of places.entries()) {
    if (at - skipped.count >= Math.min(most, PAGE_COUNT_LIMIT)) break;
    if (at % SLICE === 0) await checkpoint(control);
    const url = listing.list.urls[place]!;
    const page = served.get(url);
    if (whyItMayAct(url)) {
      if (++skipped.count <= SKIPPED_SHOWN) skipped.urls.push(url);
    } else if (!page || page.at < since) unasked.push(place);
    else if (isInconclusive(page)) retried.push(place);
    else answered++;
  }
  // Pages that always fail would otherwise stop each run at the same point.
  const due = [...unasked, ...retried];
  const targets = due.map((place): PageTarget => {
    const url = listing.list.urls[place]!;
    return { url, initiator: initiatorOf(listing, place), isSecondTry: served.get(url)?.isUnconfirmed };
  });
  const hosts = [...Map.groupBy(targets, ({ url }) => hostOf(originOf(url)))];
  return {
    targets,
    hosts: hosts.map(([host, own]): [string, number] => [host, own.length]).sort((a, b) => b[1] - a[1]),
    blocked: due.filter((place) => decisionAt(verdicts, place).state === 'blocked').length,
    answered,
    skipped,
  };
}
