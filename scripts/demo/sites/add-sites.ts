import type { Server } from '../server';
import { FAULTS, type FaultId, type Place, type Truth } from './faults';
import type { OriginOf } from './site-plan';
import { SITE_IDS, SITE_PLANS, type SiteId } from './site-plans';
import { type Edition, healthyRoutes, originOfEdition, type Routes, trackerUrl } from './site-routes';

/** A site on a running server. It starts healthy. */
export interface RunningSite {
  id: SiteId;
  title: string;
  /** The main host's. */
  origin: string;
  /** One for each language. */
  origins: string[];
  urls: Record<'home' | 'keyPage' | 'robots' | 'script' | 'sitemap' | 'blocked', string> &
    Partial<Record<Place | 'tracker', string>>;
  /** Those of every language, as the sitemaps list them. */
  pages: { url: string; clicks: number }[];
  /** The pages that had clicks, as the Pages.csv of a Search Console export. */
  clicksCsv: string;
  fault?: FaultId;
  /** Takes the place of any earlier fault. `url` shows it, and `page` is the page to open to meet it. */
  give(fault: FaultId): { url: string; page: string; truth: Truth };
  mend(): void;
}

function clicksCsv(pages: RunningSite['pages']): string {
  const rows = pages
    .filter(({ clicks }) => clicks > 0)
    .sort((a, b) => b.clicks - a.clicks)
    .map(({ url, clicks }, at) => `${url},${clicks},${clicks * 20},5%,${at + 2.5}`);
  return ['Top pages,Clicks,Impressions,CTR,Position', ...rows, ''].join('\n');
}

function addSite(server: Server, id: SiteId, originOf: OriginOf): RunningSite {
  const plan = SITE_PLANS[id];
  const editions = Object.keys(plan.hosts).map((language): Edition => ({ plan, language, originOf }));
  const main = editions[0]!;
  const origins = editions.map(originOfEdition);
  const origin = origins[0]!;
  const pages = editions.flatMap((edition) =>
    plan.pages[edition.language]!.map(({ path, clicks }) => ({ url: originOfEdition(edition) + path, clicks })),
  );
  let hosts: string[] = [];

  function serve(changes: Routes): void {
    const routes: Routes = Object.assign({}, ...editions.map(healthyRoutes), changes);
    for (const host of hosts) delete server.sites[host];
    hosts = [...new Set(Object.keys(routes).map((url) => new URL(url).hostname))];
    for (const host of hosts) server.site({}, host);
    for (const [url, route] of Object.entries(routes))
      server.serve(url, new URL(url).pathname.replace('/*', '*'), route);
  }

  const site: RunningSite = {
    id,
    title: plan.title,
    origin,
    origins,
    urls: {
      home: `${origin}/`,
      keyPage: pages[1]!.url,
      robots: `${origin}/robots.txt`,
      script: origin + plan.script,
      sitemap: origin + plan.sitemap,
      blocked: origin + plan.blockedPath,
      data: plan.data && origin + plan.data,
      otherLanguage: origins[1] && `${origins[1]}/`,
      tracker: trackerUrl(main),
    },
    pages,
    clicksCsv: clicksCsv(pages),
    give(fault) {
      const { suits, at, truth, routes } = FAULTS[fault];
      if (!suits.includes(id)) throw new Error(`The fault "${fault}" does not suit the site "${id}".`);
      const url = site.urls[at]!;
      serve(routes(url, main));
      site.fault = fault;
      return { url, page: pages.some((page) => page.url === url) ? url : site.urls.home, truth };
    },
    mend() {
      serve({});
      site.fault = undefined;
    },
  };
  site.mend();
  return site;
}

/** Another `domain`, such as `run2.localhost`, gives hosts of which no browser has a copy. */
export function addSites(server: Server, domain = 'localhost'): Record<SiteId, RunningSite> {
  const originOf: OriginOf = (host) => server.origin(`${host}.${domain}`);
  return Object.fromEntries(SITE_IDS.map((id) => [id, addSite(server, id, originOf)])) as Record<SiteId, RunningSite>;
}
