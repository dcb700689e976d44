// Spends an audit's pages: first on its plan, then on links, breadth first.
import type { LinkGraph } from '../../core/audit/link-graph';
import type { PlannedPage } from '../../core/audit/page-plan';
import type { StoppedHost } from '../../core/page/requests/page-requests';
import { bareHostname } from '../../core/urls/host-variants';

/** A sitemap holds only what the site thinks is fine, so this share of the pages waits for links. */
const SHARE_FOR_LINKS = 0.2;

interface Crawl {
  origin: string;
  /** The most important first. */
  plan: readonly PlannedPage[];
  /** How many pages may be requested. */
  room: number;
  graph: LinkGraph;
  wasRequested: (url: string) => boolean;
  /** Gives those that the plan does not draw from. */
  unplannedAmong: (urls: string[]) => Promise<string[]>;
  /** `done` counts the pages of earlier calls. */
  request: (pages: PlannedPage[], done: number) => Promise<StoppedHost[]>;
}

export async function crawl(inputs: Crawl): Promise<{ planned: PlannedPage[]; stopped: StoppedHost[] }> {
  const { origin, plan, room, graph, wasRequested, unplannedAmong, request } = inputs;
  const planned: PlannedPage[] = [];
  const stopped: StoppedHost[] = [];
  let links: PlannedPage[] = [];
  let wave = plan.slice(0, room - Math.floor(room * SHARE_FOR_LINKS));
  do {
    stopped.push(...(await request(wave, planned.length)));
    for (const page of wave) planned.push(page);
    const taken = new Set(planned.map(({ url }) => url));
    const isOpen = ({ url }: PlannedPage): boolean =>
      !taken.has(url) && !wasRequested(url) && !stopped.some(({ host }) => host === bareHostname(url));
    const found = await unplannedAmong(graph.takeNew());
    const asPage = (url: string): PlannedPage => ({ url, initiator: origin, trust: 'crawled', role: 'link' });
    links = [...links, ...found.map(asPage)].filter(isOpen);
    wave = (links.length > 0 ? links : plan.filter(isOpen)).slice(0, room - planned.length);
  } while (wave.length > 0);
  return { planned, stopped };
}
