// A tab's page in both its forms: as the tab holds it, and as a signed-out visitor is served it.
import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { botNamed } from '../../core/bots/lookup';
import type { Snapshot } from '../../core/crawl/snapshot';
import { assessIndexing } from '../../core/page/indexing/assess';
import { redirectTarget } from '../../core/page/indexing/evidence';
import type { Observed, ServedPage } from '../../core/page/indexing/facts';
import type { PageContent } from '../../core/page/indexing/page-content';
import type { RenderedContent } from '../../core/page/indexing/page-protocol';
import { visitStart, withServed } from '../../core/page/indexing/visit';
import { reasonToLeaveTarget, reasonToWait } from '../../core/page/requests/live-test';
import type { Settings } from '../../core/settings/settings';
import { mayRequest, type Trust } from '../../core/urls/may-act';
import { originOf } from '../../core/urls/web-url';
import type { AskWorker } from '../../platform/requests';
import { unlessCancelled } from '../../platform/timing';
import type { Files } from '../files';
import { createJob } from '../job';
import { errorOf, resource, track } from '../reactive';

export interface OpenPageIo {
  /** What can wait does so until the verdict is on screen. */
  nextPaint: () => Promise<void>;
  observePage: (tabId: number, url: string) => Promise<Observed>;
  fetchPage: (
    url: string,
    initiator: string,
    cancelled?: AbortSignal,
    options?: { trust: Trust },
  ) => Promise<{ served: ServedPage; content?: PageContent }>;
  readContent: (tabId: number, onlyVisible?: boolean) => Promise<RenderedContent | undefined>;
  askWorker: AskWorker;
}

export interface ObservedAt {
  tabId: number;
  url: string;
  observed: Observed;
}

interface Inputs {
  /** Undefined for a URL that is only being tested. */
  tabId: ReadonlySignal<number | undefined>;
  url: ReadonlySignal<string | undefined>;
  tabChanges: ReadonlySignal<number>;
  snapshot: () => Snapshot | undefined;
  settings: ReadonlySignal<Settings>;
  files: Files;
  followsTabs?: boolean;
  firstLook?: ObservedAt;
}

export function createOpenPage(
  { tabId, url, tabChanges, snapshot, settings, files, followsTabs, firstLook }: Inputs,
  io: OpenPageIo,
) {
  const lastLook = resource(async (): Promise<ObservedAt | undefined> => {
    track(tabChanges);
    const id = tabId.value;
    const at = url.value;
    if (id === undefined || !at) return undefined;
    await io.nextPaint();
    return { tabId: id, url: at, observed: await io.observePage(id, at) };
  });
  const inTab = computed(() => {
    const look = lastLook.value ?? firstLook;
    return look && look.tabId === tabId.value && look.url === url.value ? look.observed : undefined;
  });
  const reason = computed(() => {
    const file = snapshot();
    if (!inTab.value || !file) return undefined;
    return reasonToWait(url.value!, inTab.value, file, settings.value) ?? (followsTabs ? 'following' : undefined);
  });
  const invitesCrawlers = computed(() => Boolean(inTab.value && snapshot() && !reason.value));
  const served = signal<ServedPage>();
  const fetching = createJob();

  const observed = computed(() => inTab.value && withServed(url.value!, inTab.value, served.value));
  const enqueue = (work: (cancelled: AbortSignal) => Promise<void>): Promise<void> =>
    fetching.enqueue(({ signal: cancelled }) => unlessCancelled(cancelled, work(cancelled)));

  async function handOver(id: number, page: ServedPage): Promise<void> {
    await io.askWorker('served', { tabId: id, served: page });
    if (page.requested === url.value) served.value = page;
  }

  async function addTarget(id: number, page: ServedPage, target: string, trust: Trust): Promise<void> {
    const { served: canonicalTarget } = await io.fetchPage(target, originOf(page.requested), undefined, { trust });
    await handOver(id, { ...page, canonicalTarget });
  }

  /** The canonical target of the page that has just been served, if it may be requested with it. */
  async function targetToRequest(page: ServedPage, isAsked: boolean): Promise<string | undefined> {
    const at = page.requested;
    const file = snapshot();
    if (!file || !page.response || redirectTarget(page)) return undefined;
    const seen = { ...inTab.value, served: page };
    const [target] = assessIndexing(at, seen, file, botNamed(settings.value.bot), page.at).canonical.targets;
    if (!target) return undefined;
    if (isAsked) return mayRequest(target, 'crawled') ? target : undefined;
    const { snapshot: targetsFile } = await files.load(originOf(target), originOf(at));
    return reasonToLeaveTarget(target, targetsFile, settings.value) ? undefined : target;
  }

  function fetchPage(isAsked: boolean, mayFetch = async (_id: number, _at: string) => true): Promise<void> {
    const id = tabId.value!;
    const at = url.value!;
    // A click tests the page as a crawler would, which follows a redirect to a product code.
    const trust = isAsked ? 'crawled' : 'listed';
    return enqueue(async (cancelled) => {
      await io.nextPaint();
      if (!(await mayFetch(id, at))) return;
      const { served: answer, content } = await io.fetchPage(at, originOf(at), undefined, { trust });
      const shown = content && at === url.value && (await io.readContent(id));
      const { compareWithTab } = await import('./second-look');
      const page = shown ? { ...answer, comparedWithTab: compareWithTab(content, shown) } : answer;
      await handOver(id, page);
      const target = !cancelled.aborted && (await targetToRequest(page, isAsked));
      if (target && !cancelled.aborted) await addTarget(id, page, target, trust);
    });
  }

  url.subscribe(fetching.cancel);
  const unaskedVisit = computed(() =>
    invitesCrawlers.value && !inTab.value!.served ? visitStart(inTab.value!) : undefined,
  );
  effect(() => {
    track(url);
    const since = unaskedVisit.value;
    if (since !== undefined)
      untracked(
        () =>
          void fetchPage(
            false,
            async (id, at) => (await io.askWorker('claim-request', { tabId: id, url: at, since })).isGranted,
          ),
      );
  });

  return {
    observed,
    isReading: lastLook.pending,
    error: computed(() => errorOf(lastLook) ?? fetching.failures.value[0]?.message),
    /** Our own request for the page. */
    fetching,
    /** Why it is made only on a click. */
    reasonToWait: reason,
    /** For a click that says so. It takes in the canonical target, unless that one's address shows that it may act. */
    testLiveUrl: () => fetchPage(true),
    /** Requests again what may be requested unasked. */
    refresh: () => invitesCrawlers.value && fetchPage(false),
    /** For a click that names the canonical target. */
    fetchTarget: (target: string) => enqueue(() => addTarget(tabId.value!, observed.value!.served!, target, 'crawled')),
  };
}
