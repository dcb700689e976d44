// Spends an audit's pages: first on its plan, then on links, breadth first.

import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { LinkGraph, PlannedPage } from '../../core/audit/page-plan';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { PageTarget, StoppedHost } from '../../core/page/requests/page-requests';
import { mayBeBotCheck } from '../../core/page/user-agent-test';
import { type Control, partOf } from '../../core/task';
import { bareHostname } from '../../core/urls/host-variants';
import { originOf } from '../../core/urls/web-url';
import type { CheckedPages } from '../list/checked-pages';
import type { RunMemory } from '../list/request-pages';

/** A sitemap holds only what the site thinks is fine, so this share of the pages waits for links. */
const SHARE_FOR_LINKS = 0.2;

interface Crawl {
  home: ServedPage;
  /** The most important first. */
  plan: readonly PlannedPage[];
  /** With the home page. */
  mostPages: number;
  graph: LinkGraph;
  pages: CheckedPages;
  memory: RunMemory;
}

/** `suspects` may be bot checks, which only the test of user agents can show. */
export async function crawl(
  { home, plan, mostPages, graph, pages, memory }: Crawl,
  compute: WorkbenchCalls,
  control: Control,
) {
  const asTarget = (url: string): PageTarget => ({ url, initiator: originOf(home.requested), trust: 'crawled' });
  const planned: PlannedPage[] = [];
  const stopped: StoppedHost[] = [];
  const suspects = new Map<string, ServedPage>();
  function onPage(page: ServedPage): void {
    graph.add(page);
    if (mayBeBotCheck(page)) suspects.set(page.requested, { ...page, markup: { ...page.markup!, links: undefined } });
  }
  onPage(home);

  const room = mostPages - 1;
  let links: PlannedPage[] = [];
  let wave = plan.slice(0, room - Math.floor(room * SHARE_FOR_LINKS));
  do {
    const before = planned.length;
    const progress = partOf(control, (done, total) => [before + done, before + total]);
    // The home page has been requested, but not what it names, nor the site's made-up URL.
    stopped.push(...(await pages.request([asTarget(home.requested), ...wave], progress, { memory, onPage })));
    for (const page of wave) planned.push(page);
    const taken = new Set(planned.map(({ url }) => url));
    const isOpen = ({ url }: PlannedPage): boolean =>
      !taken.has(url) && !memory.requested.has(url) && !stopped.some(({ host }) => host === bareHostname(url));
    const found = await compute.unplannedAmong(graph.takeNew());
    links = [...links, ...found.map((url): PlannedPage => ({ ...asTarget(url), role: 'link' }))].filter(isOpen);
    wave = (links.length > 0 ? links : plan.filter(isOpen)).slice(0, room - planned.length);
  } while (wave.length > 0);
  return { planned, stopped, suspects: [...suspects.values()] };
}
