// Which of a tab's recorded requests belong to the page that it shows now.
import type { Hop, Navigation, Observed, Preview, RenderedPage, ServedPage } from './facts';
import type { ClientRedirect } from './page-protocol';

/** A page has sent its tab on by itself. */
export interface Departure {
  url: string;
  by: ClientRedirect;
  at: number;
}

export interface TabRecord {
  /** Newest first. */
  navigations: Navigation[];
  /** Newest first. They are kept apart, since one can be told before its own page's answer, or after the next one's. */
  departures?: Departure[];
  /** Our last request that no click asked for. It is noted before it is sent, since the popup may close first. */
  asked?: { url: string; at: number };
  served?: ServedPage;
  preview?: Preview;
}

/** A document's response is the first for its URL after its request began. A service worker's answer leaves none. */
function navigationOf({ load }: RenderedPage, navigations: readonly Navigation[]): Navigation | undefined {
  return load && navigations.findLast(({ url, at, response }) => response && url === load.url && at >= load.startedAt);
}

/** An error page or a PDF has no script to ask. After a redirect loop, the tab may show any of the hops. */
function latestAt(url: string, [latest]: readonly Navigation[]): Navigation | undefined {
  const isShown = latest?.url === url || (latest?.failure && latest.hops.some((hop) => hop.url === url));
  return isShown ? latest : undefined;
}

/** A page that sends its tab on has its answer by then, or the navigation was given up. */
const ARRIVES_WITHIN_MS = 30_000;

/** The hops that led to a navigation, with those before it that a refresh or a script made. */
function hopsTo(navigation: Navigation, record: TabRecord): Hop[] {
  const { navigations, departures } = record;
  const before = navigations[navigations.indexOf(navigation) + 1];
  const left = departures?.find(
    ({ url, at }) => url === before?.url && Math.abs(navigation.at - at) <= ARRIVES_WITHIN_MS,
  );
  if (!left || !before?.response) return navigation.hops;
  const { status, robotsHeaders, refreshHeader } = before.response;
  const by = refreshHeader ? 'refresh' : left.by;
  return [...hopsTo(before, record), { url: before.url, status, robotsHeaders, by }, ...navigation.hops];
}

/** When the tab came to the page that it shows. */
export function visitStart({ page, navigation }: Observed): number {
  return page?.shownSince ?? navigation?.at ?? 0;
}

/** Our own request counts only if it was made during this visit. */
export function withServed(url: string, observed: Observed, served: ServedPage | undefined): Observed {
  return served?.requested === url && served.at >= visitStart(observed) ? { ...observed, served } : observed;
}

export function observedAt(url: string, page: RenderedPage | undefined, record: TabRecord): Observed {
  const { navigations, served, preview } = record;
  const own = page ? navigationOf(page, navigations) : latestAt(url, navigations);
  const navigation = own && { ...own, hops: hopsTo(own, record) };
  return withServed(url, { page, navigation, preview }, served);
}

/** An error page may have such a title too, and its status says more. */
export function showsBotCheck(observed: Observed): boolean {
  const { page, navigation } = observed;
  return Boolean(navigation?.response?.isBotCheck || (page?.isBotCheck && (statusInTab(observed) ?? 200) < 300));
}

/** The status of the tab's copy, where it is known. */
export function statusInTab({ page, navigation }: Observed): number | undefined {
  return navigation?.response?.status ?? (page?.load?.status || undefined);
}
