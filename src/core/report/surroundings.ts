import { pageRulesOf } from '../bots/page-rules';
import type { JudgedUrl, Snapshots } from '../crawl/judge-url';
import { judgeUrl } from '../crawl/judge-url';
import type { Alternate } from '../indexing/alternates';
import type { Indexing } from '../indexing/assess';
import type { ClientRedirect, Hop, Observed } from '../indexing/facts';
import { type FoundDirective, headerDirectives } from '../indexing/find-directives';
import { originOf } from '../urls/web-url';
import { checkTarget } from './canonical-target';
import { originsOnTheWay, type PageCheck } from './page-check';
import type { PageReport } from './page-report';
import { type JudgedResource, judgeResources, type Resource } from './resources';

export interface JudgedHop extends JudgedUrl {
  status: number;
  by?: ClientRedirect;
  noindex?: FoundDirective;
}

/** The URLs around this page that their own hosts' files decide. */
export interface Surroundings {
  /** The redirects that led the tab here. */
  hops: JudgedHop[];
  /** The redirects that a stranger meets from here. */
  servedHops: JudgedHop[];
  canonicals: JudgedUrl[];
  /** What the first of them answered, once it has been requested. */
  canonicalCheck?: PageCheck;
  alternates: (JudgedUrl & Alternate)[];
  /** Those on the page's own host, which cost no request. */
  ownResources: JudgedResource[];
}

/** Conflicting canonicals can name any number of hosts, and opening the popup must not ask them all. */
const CANONICAL_HOSTS = 2;

/** Each origin to fetch, with the origin that named it. */
export function surroundingOrigins(
  url: string,
  { navigation, served }: Observed,
  indexing: Indexing,
): Map<string, string> {
  const chain = (hops: readonly Hop[] = []): [string, string][] =>
    hops.map((hop, at) => [originOf(hop.url), originOf((hops[at - 1] ?? hop).url)]);
  const canonicals = indexing.canonical.targets.slice(0, CANONICAL_HOSTS);
  const named = [
    ...chain(navigation?.hops),
    ...chain(served?.hops),
    ...canonicals.map((target): [string, string] => [originOf(target), originOf(url)]),
    ...(served?.canonicalTarget ? originsOnTheWay(served.canonicalTarget, originOf(url)) : []),
  ];
  const origins = new Map(named.reverse());
  origins.delete(originOf(url));
  return origins;
}

export function judgeSurroundings(
  { url, indexing, bot }: PageReport,
  { navigation, served }: Observed,
  resources: readonly Resource[],
  snapshots: Snapshots,
  now: number,
): Surroundings {
  const judgeHop = (hop: Hop): JudgedHop => ({
    ...judgeUrl(hop.url, snapshots, bot),
    status: hop.status,
    by: hop.by,
    noindex: headerDirectives({ response: hop }, pageRulesOf(bot), now).find(
      ({ forbidsIndexing, applies }) => forbidsIndexing && applies !== 'other-bot',
    ),
  });
  const own = resources.filter((resource) => originOf(resource.url) === originOf(url));
  const target = served?.canonicalTarget;
  const isNamed = target && indexing?.canonical.targets.includes(target.requested);
  return {
    canonicalCheck: isNamed ? checkTarget(target, snapshots, bot) : undefined,
    hops: navigation?.hops.map(judgeHop) ?? [],
    servedHops: served?.hops.map(judgeHop) ?? [],
    canonicals: indexing?.canonical.targets.map((target) => judgeUrl(target, snapshots, bot)) ?? [],
    alternates: indexing?.alternates.map((each) => ({ ...each, ...judgeUrl(each.url, snapshots, bot) })) ?? [],
    ownResources: judgeResources(own, snapshots, bot),
  };
}
