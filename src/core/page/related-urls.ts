// The URLs around a tab's page, for the popup's lists: which hosts' files they need, and what those say of each.
import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import { type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { isOnSiteOf } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import type { Rendering } from './checks/check';
import type { PageReport } from './checks/page-report';
import { describeShell } from './checks/resources';
import type { Hop } from './indexing/facts';
import { type FoundDirective, noindexOnHop } from './indexing/find-directives';
import type { ClientRedirect } from './indexing/page-protocol';
import { findAlternates } from './indexing/pointers';
import { originsOnTheWay } from './requests/page-requests';
import type { Resource } from './resources';

export interface JudgedHop extends JudgedUrl {
  status: number;
  by?: ClientRedirect;
  noindex?: FoundDirective;
}

type TabRendering = Omit<Rendering, 'resources'> & { resources: Resource[] };

/** Those on the page's host, and for an empty shell the scripts and data on its site's others. The rest waits for a click. */
export function ownResourcesOf(report: PageReport, rendering?: TabRendering): Resource[] {
  const isShell = describeShell(report, rendering) !== undefined;
  return (rendering?.resources ?? []).filter(
    ({ url, kind }) =>
      originOf(url) === report.snapshot.origin ||
      (isShell && (kind === 'data' || kind === 'script') && isOnSiteOf(report.url, url)),
  );
}

/** A page can name any number of hosts, and opening the popup must not ask them all. */
const MOST_HOSTS = { canonical: 2, hreflang: 10, resources: 4 };

/** Each origin to fetch for a page that was seen, with the origin that named it. */
export function relatedOrigins(report: PageReport, rendering?: TabRendering): Map<string, string> {
  const { navigation, served } = report.observed!;
  const { canonical, evidence } = report.indexing!;
  const alternates = findAlternates(report.url, evidence);
  const { origin } = report.snapshot;
  const hops = navigation?.hops ?? [];
  const namedHere = (urls: readonly string[], most: number): [string, string][] =>
    [...new Set(urls.map(originOf))]
      .filter((other) => other !== origin)
      .slice(0, most)
      .map((other) => [other, origin]);
  const urlsOf = (items: readonly { url: string }[]): string[] => items.map(({ url }) => url);
  const named = [
    ...hops.map((hop, at): [string, string] => [originOf(hop.url), originOf((hops[at - 1] ?? hop).url)]),
    ...(served ? originsOnTheWay(served, origin) : []),
    ...namedHere(canonical.targets, MOST_HOSTS.canonical),
    ...namedHere(urlsOf(alternates), MOST_HOSTS.hreflang),
    ...namedHere(urlsOf(ownResourcesOf(report, rendering)), MOST_HOSTS.resources),
  ];
  // The first way to a host is the one that counts.
  const origins = new Map(named.reverse());
  origins.delete(origin);
  return origins;
}

export function judgeHops(load: { hops: Hop[]; at: number } | undefined, snapshots: Snapshots, bot: Bot): JudgedHop[] {
  if (!load) return [];
  return load.hops.map((hop) => ({
    ...judgeUrl(hop.url, snapshots, bot),
    status: hop.status,
    by: hop.by,
    noindex: noindexOnHop(hop, pageRulesOf(bot), load.at),
  }));
}
