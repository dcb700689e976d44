// Test live URL: our own request for the tab's page, as a signed-out visitor, and for its canonical target.

import { computed, effect, untracked } from '@preact/signals';
import { assessIndexing } from '../../core/page/indexing/assess';
import { redirectTarget } from '../../core/page/indexing/evidence';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { PageContent } from '../../core/page/indexing/page-content';
import type { RenderedContent } from '../../core/page/indexing/page-protocol';
import { compareWithTab } from '../../core/page/indexing/read-text';
import { visitStart } from '../../core/page/indexing/visit';
import { REASONS_TO_WAIT, reasonToLeaveTarget, reasonToWait } from '../../core/page/requests/live-test';
import { mayRequest, type Trust } from '../../core/urls/may-act';
import { originOf } from '../../core/urls/web-url';
import type { AskWorker } from '../../platform/requests';
import { unlessCancelled } from '../../platform/timing';
import { createJob } from '../job';
import { track } from '../reactive';
import type { Page } from './page';

export interface LiveTestIo {
  fetchPage: (
    url: string,
    initiator: string,
    cancelled?: AbortSignal,
    options?: { trust: Trust },
  ) => Promise<{ served: ServedPage; content?: PageContent }>;
  readContent: (tabId: number) => Promise<RenderedContent | undefined>;
  askWorker: AskWorker;
}

export function createLiveTest(page: Page, io: LiveTestIo) {
  const { tabId, url, inTab, bot, files } = page;
  const settings = page.settings.current;
  const snapshot = computed(() => page.site.file.value?.snapshot);
  const reason = computed(() => {
    if (!inTab.value || !snapshot.value) return undefined;
    const ofPage = reasonToWait(url.value!, inTab.value, snapshot.value, settings.value);
    return ofPage ?? (page.followsTabs ? 'following' : undefined);
  });
  const invitesCrawlers = computed(() => Boolean(inTab.value && snapshot.value && !reason.value));
  const job = createJob();
  url.subscribe(job.cancel);
  const enqueue = (work: (cancelled: AbortSignal) => Promise<void>): Promise<void> =>
    job.enqueue(({ signal: cancelled }) => unlessCancelled(cancelled, work(cancelled)));

  async function handOver(id: number, served: ServedPage): Promise<void> {
    await io.askWorker('served', { tabId: id, served });
    if (served.requested === url.value) page.served.value = served;
  }

  async function addTarget(id: number, served: ServedPage, target: string, trust: Trust): Promise<void> {
    const { served: canonicalTarget } = await io.fetchPage(target, originOf(served.requested), undefined, { trust });
    await handOver(id, { ...served, canonicalTarget });
  }

  /** The canonical target of the page that has just been served, if it may be requested with it. */
  async function targetToRequest(served: ServedPage, isAsked: boolean): Promise<string | undefined> {
    const { requested, response, at } = served;
    if (!snapshot.value || !response || redirectTarget(served)) return undefined;
    const { canonical } = assessIndexing(requested, { ...inTab.value, served }, snapshot.value, bot.value, at);
    const [target] = canonical.targets;
    if (!target) return undefined;
    if (isAsked) return mayRequest(target, 'crawled') ? target : undefined;
    const { snapshot: targetsFile } = await files.load(originOf(target), originOf(requested));
    return reasonToLeaveTarget(target, targetsFile, settings.value) ? undefined : target;
  }

  /** With `since`, the start of a visit, the worker grants only one request for that visit. */
  function request(isAsked: boolean, since?: number): Promise<void> {
    const id = tabId.value!;
    const at = url.value!;
    // A click tests the page as a crawler would, which follows a redirect to a product code.
    const trust = isAsked ? 'crawled' : 'listed';
    return enqueue(async (cancelled) => {
      if (since !== undefined && !(await io.askWorker('claim-request', { tabId: id, url: at, since })).isGranted)
        return;
      const { served: answer, content } = await io.fetchPage(at, originOf(at), undefined, { trust });
      const shown = content && at === url.value && (await io.readContent(id));
      const served = shown ? { ...answer, comparedWithTab: compareWithTab(content, shown) } : answer;
      await handOver(id, served);
      const target = !cancelled.aborted && (await targetToRequest(served, isAsked));
      if (target && !cancelled.aborted) await addTarget(id, served, target, trust);
    });
  }

  const unaskedVisit = computed(() =>
    invitesCrawlers.value && !inTab.value!.served ? visitStart(inTab.value!) : undefined,
  );
  effect(() => {
    track(url);
    const since = unaskedVisit.value;
    if (since !== undefined) untracked(() => void request(false, since));
  });

  return {
    job,
    /** Why it is made only on a click. */
    whyItWaits: computed(() => (reason.value ? REASONS_TO_WAIT[reason.value] : '')),
    /** For a click that says so. It takes in the canonical target, unless that one's address shows that it may act. */
    start: () => request(true),
    /** Requests again what may be requested unasked. */
    refresh: () => invitesCrawlers.value && request(false),
    /** For a click that names the canonical target. */
    fetchTarget: (target: string) =>
      enqueue(() => addTarget(tabId.value!, page.observed.value!.served!, target, 'crawled')),
  };
}
