// The checks of a page that ask other hosts for their robots.txt, and so wait for a click.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Bot } from '../../core/bots/bot';
import { botLabel } from '../../core/bots/lookup';
import type { Snapshots } from '../../core/crawl/judge-url';
import { HOST_LIMIT } from '../../core/input-limits';
import type { PageLinks, PageResources } from '../../core/page/indexing/page-protocol';
import { count } from '../../core/text/format';
import { originOf } from '../../core/urls/web-url';
import type { AskWorker } from '../../platform/requests';
import type { Files } from '../files';
import { createJob, type Job } from '../job';
import { errorOf, resource, stable } from '../reactive';

export interface ScansIo {
  scanResources: (tabId: number) => Promise<PageResources>;
  askWorker: AskWorker;
  scanLinks: (tabId: number) => Promise<PageLinks>;
  setOutlines: (tabId: number, isOn: boolean, blocked: string[]) => Promise<void>;
}

interface Found<Item, Judged> {
  items: Item[];
  /** It comes with them, since its code is loaded only then. */
  judge: (items: Item[], snapshots: Snapshots, bot: Bot) => Judged[];
  /** How many the page had past the limit. */
  omitted: number;
}

export interface Scan<Judged> {
  start: () => Promise<void>;
  job: Job;
  /** `total` also counts those that are not worth listing. */
  result: ReadonlySignal<{ judged: Judged[]; total: number; omitted: number; snapshots: Snapshots } | undefined>;
}

interface Inputs {
  tabId: ReadonlySignal<number | undefined>;
  url: ReadonlySignal<string | undefined>;
  bot: ReadonlySignal<Bot>;
  files: Files;
}

export function createScans({ tabId, url, bot, files }: Inputs, io: ScansIo) {
  function scan<Item extends { url: string }, Judged>(read: () => Promise<Found<Item, Judged>>): Scan<Judged> {
    const job = createJob();
    url.subscribe(job.cancel);
    const last = signal<Found<Item, Judged> & { url: string; origins: string[] }>();
    const snapshots = stable(() => new Map(last.value?.origins.map((origin) => [origin, files.get(origin)!.inUse])));
    const start = (): Promise<void> =>
      job.start(async ({ step }) => {
        const at = url.value!;
        step('Reading the page');
        const found = await read();
        const origins = [...new Set(found.items.map((item) => originOf(item.url)))].slice(0, HOST_LIMIT);
        await files.loadAll(new Map(origins.map((origin) => [origin, originOf(at)])), step('Fetching robots.txt'));
        last.value = { ...found, url: at, origins };
      });
    const result = computed(() => {
      if (!last.value || last.value.url !== url.value) return undefined;
      const { items, judge, omitted } = last.value;
      return {
        judged: judge(items, snapshots.value, bot.value),
        total: items.length,
        omitted,
        snapshots: snapshots.value,
      };
    });
    return { start, job, result };
  }

  const outlinesLinks = signal(false);
  const links = scan(async () => {
    const { listLinks, notableLinks } = await import('./second-look');
    const found = await io.scanLinks(tabId.value!);
    outlinesLinks.value = found.isOutlined;
    return { items: listLinks(found), judge: notableLinks, omitted: found.omitted };
  });
  const outlining = resource(() => {
    const blocked = links.result.value?.judged.flatMap((link) => (link.state === 'blocked' ? link.url : []));
    return blocked && io.setOutlines(tabId.peek()!, outlinesLinks.value, blocked);
  });

  const resources = scan(async () => {
    const { listResources, judgeResources } = await import('./second-look');
    const found = await io.scanResources(tabId.value!);
    return { items: listResources(found), judge: judgeResources, omitted: found.omitted };
  });
  const previewing = createJob();
  const preview = (): Promise<void> =>
    previewing.start(async () => {
      const id = tabId.value!;
      const at = url.value!;
      const [{ planPreview }] = await Promise.all([import('../../core/page/preview-plan'), resources.start()]);
      const found = resources.result.value;
      if (!found || at !== url.value || resources.job.wasCancelled.value || resources.job.failures.value[0]) return;
      const { blocked, ...plan } = planPreview(found.judged, found.snapshots, bot.value);
      const title = `Preview without ${count(blocked, 'resource')} that robots.txt blocks for ${botLabel(bot.value)}`;
      await io.askWorker('preview', { tabId: id, url: at, title, ...plan });
    });

  return {
    resources,
    /** Checks the resources, and opens the page in a tab in which the blocked ones cannot load. */
    preview,
    previewing,
    links,
    outlinesLinks,
    outlineError: computed(() => errorOf(outlining)),
  };
}
