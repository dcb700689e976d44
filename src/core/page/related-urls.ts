import { pageRulesOf } from '../bots/page-rules';
import { gateOf } from '../crawl/file-status';
import { fileOf } from '../crawl/judge';
import type { JudgedUrl, Snapshots } from '../crawl/judge-url';
import { judgeUrl } from '../crawl/judge-url';
import type { Failure, Snapshot } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-closure';
import { bareHostname } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import { checkTarget } from './canonical-target';
import type { Alternate } from './indexing/alternates';
import type { Indexing } from './indexing/assess';
import type { Hop, Observed } from './indexing/facts';
import { type FoundDirective, headerDirectives } from './indexing/find-directives';
import { type ContentSize, isEmptyShell } from './indexing/page-content';
import type { ClientRedirect } from './indexing/page-protocol';
import { originsOnTheWay, type PageCheck } from './page-check';
import type { PageReport } from './page-report';
import { type JudgedResource, judgeResources, type Resource } from './resources';

export interface JudgedHop extends JudgedUrl {
  status: number;
  by?: ClientRedirect;
  noindex?: FoundDirective;
}

/** A URL that the page names as its canonical or as a translation. */
export interface JudgedTarget extends JudgedUrl {
  /** What its robots.txt shows to be wrong with another host, in words that follow its name. */
  hostFault?: string;
}

/** The URLs around this page that their own hosts' files decide. */
export interface RelatedUrls {
  /** The redirects that led the tab here. */
  hops: JudgedHop[];
  /** The redirects that a stranger meets from here. */
  servedHops: JudgedHop[];
  canonicals: JudgedTarget[];
  /** What the first of them answered, once it has been requested. */
  canonicalCheck?: PageCheck;
  alternates: (JudgedTarget & Alternate & { isHostClosed: boolean })[];
  /** Those on the page's own host, and for an empty shell those on its site's other hosts. */
  ownResources: JudgedResource[];
  /** Set where scripts make nearly all of the page's words. */
  shell?: { served: number; rendered: number };
}

/** What the tab has loaded, and shows. */
export interface Rendering {
  resources: readonly Resource[];
  size?: ContentSize;
  loadedWords?: number;
}

/** Whether a URL is on the page's host, with or without www, or on a host under it. */
export function isOnSiteOf(pageUrl: string, url: string): boolean {
  return `.${new URL(url).hostname}`.endsWith(`.${bareHostname(pageUrl)}`);
}

/** Until the page has been requested, the words that the tab's own HTML had stand in. */
function shellOf(
  { served }: Observed,
  { evidence, state }: Indexing,
  { size, loadedWords }: Rendering,
): RelatedUrls['shell'] {
  if (state === 'screened' || (evidence.status ?? 200) >= 300) return undefined;
  const words = evidence.basis === 'served' && !served!.markup?.isCut ? served!.markup?.size?.words : loadedWords;
  return size && words !== undefined && isEmptyShell(words, size.words)
    ? { served: words, rendered: size.words }
    : undefined;
}

/** An empty shell often takes its scripts and data from another of its site's hosts. */
function ownResourcesOf(url: string, { resources }: Rendering, isShell: boolean): Resource[] {
  return resources.filter(
    (each) =>
      originOf(each.url) === originOf(url) ||
      (isShell && (each.kind === 'data' || each.kind === 'script') && isOnSiteOf(url, each.url)),
  );
}

/** A page can name any number of hosts, and opening the popup must not ask them all. */
const MOST_HOSTS = { canonical: 2, hreflang: 10, resources: 4 };

/** Each origin to fetch, with the origin that named it. */
export function relatedOrigins(
  url: string,
  observed: Observed,
  indexing: Indexing,
  rendering: Rendering,
): Map<string, string> {
  const { navigation, served } = observed;
  const chain = (hops: readonly Hop[] = []): [string, string][] =>
    hops.map((hop, at) => [originOf(hop.url), originOf((hops[at - 1] ?? hop).url)]);
  const namedHere = (urls: readonly string[], most: number): [string, string][] =>
    [...new Set(urls.map(originOf))]
      .filter((origin) => origin !== originOf(url))
      .slice(0, most)
      .map((origin) => [origin, originOf(url)]);
  const resources = ownResourcesOf(url, rendering, shellOf(observed, indexing, rendering) !== undefined);
  const named = [
    ...chain(navigation?.hops),
    ...chain(served?.hops),
    ...namedHere(indexing.canonical.targets, MOST_HOSTS.canonical),
    ...namedHere(
      indexing.alternates.map((each) => each.url),
      MOST_HOSTS.hreflang,
    ),
    ...namedHere(
      resources.map((each) => each.url),
      MOST_HOSTS.resources,
    ),
    ...(served?.canonicalTarget ? originsOnTheWay(served.canonicalTarget, originOf(url)) : []),
  ];
  const origins = new Map(named.reverse());
  origins.delete(originOf(url));
  return origins;
}

const HOST_FAILURES: Partial<Record<Failure, string>> = {
  dns: 'was not found',
  refused: 'refuses connections',
  tls: 'has no working secure connection',
  'private-address': 'is a private address',
};

/** A healthy host may well answer us with a 403, a 429, a bot check or silence, so those are no fault. */
function hostFaultOf(snapshot: Snapshot): string | undefined {
  const { outcome } = snapshot;
  if (gateOf(snapshot) === 'login') return 'needs a login for robots.txt';
  if (outcome.kind === 'unreachable') return HOST_FAILURES[outcome.failure];
  return outcome.kind === 'server-error' && outcome.status !== 429
    ? `answers ${outcome.status} for robots.txt`
    : undefined;
}

export function judgeRelatedUrls(
  { url, indexing, bot }: PageReport,
  observed: Observed,
  rendering: Rendering,
  snapshots: Snapshots,
  now: number,
): RelatedUrls {
  const { navigation, served } = observed;
  const judgeHop = (hop: Hop): JudgedHop => ({
    ...judgeUrl(hop.url, snapshots, bot),
    status: hop.status,
    by: hop.by,
    noindex: headerDirectives({ response: hop }, pageRulesOf(bot), now).find(
      ({ forbidsIndexing, applies }) => forbidsIndexing && applies !== 'other-bot',
    ),
  });
  function judgeTarget(target: string): JudgedTarget {
    const snapshot = originOf(target) === originOf(url) ? undefined : snapshots.get(originOf(target));
    return { ...judgeUrl(target, snapshots, bot), hostFault: snapshot && hostFaultOf(snapshot) };
  }
  function judgeAlternate(alternate: Alternate): RelatedUrls['alternates'][number] {
    const judged = judgeTarget(alternate.url);
    const file = judged.state === 'blocked' && fileOf(snapshots.get(originOf(alternate.url))!.outcome);
    return { ...alternate, ...judged, isHostClosed: Boolean(file && isKeptOut(file, bot)) };
  }
  const shell = indexing && shellOf(observed, indexing, rendering);
  const target = served?.canonicalTarget;
  const isNamed = target && indexing?.canonical.targets.includes(target.requested);
  return {
    canonicalCheck: isNamed ? checkTarget(target, snapshots, bot) : undefined,
    hops: navigation?.hops.map(judgeHop) ?? [],
    servedHops: served?.hops.map(judgeHop) ?? [],
    canonicals: indexing?.canonical.targets.map(judgeTarget) ?? [],
    alternates: indexing?.alternates.map(judgeAlternate) ?? [],
    ownResources: judgeResources(ownResourcesOf(url, rendering, shell !== undefined), snapshots, bot),
    shell,
  };
}
