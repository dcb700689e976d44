// Which pages an audit requests, besides the home page.
import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { judgeUrl, type Snapshots } from '../crawl/judge-url';
import type { Sitemaps } from '../import/sitemaps/read-sitemaps';
import type { Indexing } from '../page/indexing/assess';
import type { ServedPage } from '../page/indexing/facts';
import { checkPage, originsOnTheWay, PAGE_VERDICT_LABELS, type PageCheck } from '../page/page-check';
import type { PageTarget } from '../page/requests/page-requests';
import { listResources, type Resource } from '../page/resources';
import type { Audit } from '../stored/audit-record';
import type { Task } from '../task';
import { whyItMayAct } from '../urls/may-act';
import { originOf, pageAddress } from '../urls/web-url';
import { heaviestFirst } from './blocked-urls';
import type { AuditFacts } from './facts';

export const MOST_PAGES = { sample: 100, key: 100, blocked: 20, alternate: 20, canonical: 2 };

export type PageRole = keyof typeof MOST_PAGES;

export const ROLE_LABELS: Record<PageRole, string> = {
  sample: 'Sitemap sample',
  key: 'Key URL',
  blocked: 'Blocked, with visits',
  alternate: 'The home page’s hreflang',
  canonical: 'The home page’s canonical',
};

export const NOT_REQUESTED = 'Not requested';

/** An audit asks for no more hosts' files than this on the home page's account. */
const MOST_HOME_HOSTS = 50;

/** FNV-1a, with a last mix so that neighbouring URLs land far apart. */
function hashOf(url: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < url.length; at++) hash = Math.imul(hash ^ url.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

/** Those with the lowest hashes: as good as random, and the same pages again in the next audit. */
export function* sampleOf({ list, alternateFor }: Sitemaps, files: Snapshots, bot: Bot): Task<PageTarget[]> {
  const hashes = Uint32Array.from(list.urls, hashOf);
  const sample: PageTarget[] = [];
  for (const place of [...list.urls.keys()].sort((a, b) => hashes[a]! - hashes[b]!)) {
    if (sample.length === MOST_PAGES.sample) break;
    yield;
    const url = list.urls[place]!;
    if (!alternateFor[place] && judgeUrl(url, files, bot).state !== 'blocked' && !whyItMayAct(url))
      sample.push({ url, initiator: list.hosts[list.hostOf[place]!]!.initiator });
  }
  return sample;
}

type HomeFacts = Pick<AuditFacts, 'bot' | 'files' | 'home'>;

export const checkOf = ({ files, bot }: HomeFacts, served: ServedPage): PageCheck =>
  checkPage(served, files, botNamed(bot));

/** What the page at the end of the home page's redirects says. */
const homeIndexing = (facts: HomeFacts): Indexing => checkOf(facts, facts.home.served).indexing;

export const neededBy = ({ home }: HomeFacts): Resource[] =>
  listResources(home.resources).filter(({ kind }) => kind === 'script' || kind === 'style');

export const alternatesOf = (facts: HomeFacts): Indexing['alternates'] =>
  homeIndexing(facts).alternates.filter(({ url }) => url !== facts.home.served.url);

/** The hosts of what the home page names. After a redirect, it is the site at its end that names them. */
export function homeOrigins(facts: HomeFacts): Map<string, string> {
  const origins = [...alternatesOf(facts), ...neededBy(facts)].map(({ url }) => originOf(url));
  const initiator = originOf(facts.home.served.url);
  return new Map([...new Set(origins)].slice(0, MOST_HOME_HOSTS).map((origin) => [origin, initiator]));
}

/** The hosts that these pages are on, and that their redirects lead through. */
export function pageOrigins(targets: readonly PageTarget[], pages: AuditFacts['pages']): Map<string, string> {
  return new Map(
    targets.flatMap(({ url, initiator }) => (pages.has(url) ? [...originsOnTheWay(pages.get(url)!, initiator)] : [])),
  );
}

type PlanFacts = HomeFacts & Pick<AuditFacts, 'snapshot' | 'keyUrls' | 'sitemaps' | 'visits'>;

/** All that each role has, past its limit too. */
export function pagesWanted(facts: PlanFacts): Record<PageRole, PageTarget[]> {
  const { snapshot, home, keyUrls, sitemaps, visits } = facts;
  const byHome = (url: string): PageTarget => ({ url, initiator: originOf(home.served.url) });
  const byUser = (url: string): PageTarget => ({ url, initiator: originOf(url) });
  const keyPages = keyUrls
    .filter(({ mustBe, path }) => mustBe === 'allowed' && path !== '/')
    .flatMap(({ path }) => pageAddress(snapshot.origin + path) ?? []);
  return {
    canonical: homeIndexing(facts).canonical.targets.map(byHome),
    key: [...new Set(keyPages)].map(byUser),
    alternate: alternatesOf(facts).map(({ url }) => byHome(url)),
    blocked: (visits?.blocked ?? [])
      .flatMap(({ urls }) => urls)
      .sort(heaviestFirst)
      .map(({ url }) => byUser(url)),
    sample: sitemaps?.sample ?? [],
  };
}

/** Each page once, under the first role that wants it. */
export function pagesToRequest(facts: PlanFacts): (PageTarget & { role: PageRole })[] {
  const wanted = (Object.entries(pagesWanted(facts)) as [PageRole, PageTarget[]][]).flatMap(([role, targets]) =>
    targets.slice(0, MOST_PAGES[role]).map((target) => ({ ...target, role })),
  );
  return [...Map.groupBy(wanted, ({ url }) => url).values()]
    .map(([first]) => first!)
    .filter(({ url }) => url !== facts.home.served.requested);
}

/** The sampled pages that an audit found something wrong with. */
export function faultyPages(audit: Audit | undefined): string[] {
  const { indexable, unknown } = PAGE_VERDICT_LABELS;
  return (audit?.pages ?? [])
    .filter(({ why, answer }) => why === ROLE_LABELS.sample && ![indexable, unknown, NOT_REQUESTED].includes(answer))
    .map(({ url }) => url);
}

/** Undefined for a page that was not requested. */
export function answerAt(facts: AuditFacts, url: string): PageCheck | undefined {
  const served = url === facts.home.served.requested ? facts.home.served : facts.pages.get(url);
  return served && checkOf(facts, served);
}
