// The checks of a page that ask other hosts for their robots.txt, and so wait for a click.
import { computed, signal } from '@preact/signals';
import type { Bot } from '../../core/bots/bot';
import { botLabel } from '../../core/bots/lookup';
import type { Snapshots } from '../../core/crawl/judge-url';
import { HOST_LIMIT } from '../../core/input-limits';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { PageLinks, PageResources } from '../../core/page/indexing/page-protocol';
import { type Link, listLinks, notableLinks } from '../../core/page/links';
import { planPreview } from '../../core/page/preview-plan';
import { isRefusal } from '../../core/page/requests/page-requests';
import { judgeResources, listResources } from '../../core/page/resources';
import { count } from '../../core/text/format';
import { mayRequest } from '../../core/urls/may-act';
import { originOf } from '../../core/urls/web-url';
import { createJob, type Job } from '../job';
import { errorOf, readOnly, resource, stable } from '../reactive';
import type { LiveTestIo } from './live-test';
import type { Page } from './page';

export interface ScansIo extends LiveTestIo {
  scanResources: (tabId: number) => Promise<PageResources>;
  scanLinks: (tabId: number) => Promise<PageLinks>;
  setOutlines: (tabId: number, isOn: boolean, blocked: string[]) => Promise<void>;
}

export interface Scan {
  job: Job;
  start: () => Promise<void>;
}

/** `read` gives what the page names, and how many more it had past the limit. */
function createScan<Item extends { url: string }, Judged>(
  { tabId, url, bot, files }: Page,
  read: (tabId: number) => Promise<{ items: Item[]; omitted: number }>,
  judge: (items: Item[], snapshots: Snapshots, bot: Bot) => Judged[],
) {
  const job = createJob();
  url.subscribe(job.cancel);
  const last = signal<{ url: string; items: Item[]; omitted: number; origins: string[] }>();
  const snapshots = stable(() => new Map(last.value?.origins.map((origin) => [origin, files.get(origin)!.inUse])));
  const start = (): Promise<void> =>
    job.start(async ({ step }) => {
      const at = url.value!;
      step('Reading the page');
      const found = await read(tabId.value!);
      const origins = [...new Set(found.items.map((item) => originOf(item.url)))].slice(0, HOST_LIMIT);
      await files.loadAll(new Map(origins.map((origin) => [origin, originOf(at)])), step('Fetching robots.txt'));
      last.value = { ...found, url: at, origins };
    });
  const result = computed(() => {
    if (!last.value || last.value.url !== url.value) return undefined;
    return { ...last.value, judged: judge(last.value.items, snapshots.value, bot.value) };
  });
  return { job, start, snapshots, result };
}

export function createScans(page: Page, io: ScansIo) {
  const { tabId, url, bot } = page;
  const outlinesLinks = signal(false);
  async function readLinks(id: number): Promise<{ items: Link[]; omitted: number }> {
    const found = await io.scanLinks(id);
    outlinesLinks.value = found.isOutlined;
    return { items: listLinks(found), omitted: found.omitted };
  }
  const links = createScan(page, readLinks, notableLinks);
  const outlining = resource(() => {
    const blocked = links.result.value?.judged.flatMap((link) => (link.state === 'blocked' ? link.url : []));
    return blocked && io.setOutlines(tabId.peek()!, outlinesLinks.value, blocked);
  });

  const resources = createScan(
    page,
    (id) => io.scanResources(id).then((found) => ({ items: listResources(found), omitted: found.omitted })),
    judgeResources,
  );
  const previewing = createJob();
  const preview = (): Promise<void> =>
    previewing.start(async () => {
      const id = tabId.value!;
      const at = url.value!;
      await resources.start();
      const found = resources.result.value;
      if (!found || at !== url.value || resources.job.wasCancelled.value || resources.job.failures.value[0]) return;
      const { blocked, ...plan } = planPreview(found.judged, resources.snapshots.value, bot.value);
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

/** Requests the page's hreflang targets, which robots.txt alone cannot pass. */
export function createTranslations({ url, files }: Page, io: ScansIo) {
  const job = createJob();
  const pages = signal<ReadonlyMap<string, ServedPage>>(new Map());
  url.subscribe(() => {
    job.cancel();
    pages.value = new Map();
  });

  const request = (urls: readonly string[]): Promise<void> =>
    job.start(async ({ step, signal: cancelled }) => {
      const initiator = originOf(url.value!);
      const targets = urls.filter((each) => each !== url.value && mayRequest(each, 'crawled')).slice(0, HOST_LIMIT);
      await files.loadAll(new Map(targets.map((each) => [originOf(each), initiator])), step('Fetching robots.txt'));
      const { onProgress } = step('Checking pages');
      for (const [done, target] of targets.entries()) {
        await onProgress(done, targets.length);
        const { served } = await io.fetchPage(target, initiator, cancelled, { trust: 'crawled' });
        cancelled.throwIfAborted();
        pages.value = new Map(pages.value).set(target, served);
        if (isRefusal(served)) return;
      }
    });

  return { pages: readOnly(pages), job, request };
}
