// A tab's page in both its forms: as the tab holds it, and as a signed-out visitor is served it.
import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { Observed, ServedPage } from '../../core/indexing/facts';
import { visitStart, withServed } from '../../core/indexing/visit';
import { type ReasonToWait, reasonToWait } from '../../core/report/signed-out-fetch';
import type { Settings } from '../../core/stored/settings';
import { originOf } from '../../core/urls/web-url';
import type { AskWorker } from '../../platform/requests';
import { unlessCancelled } from '../../platform/timing';
import { createJob, type Job } from '../job';
import { errorOf, resource, track } from '../reactive';

export interface OpenPageIo {
  /** What can wait does so until the verdict is on screen. */
  nextPaint: () => Promise<void>;
  observePage: (tabId: number, url: string) => Promise<Observed>;
  fetchPage: (url: string, namedBy: string) => Promise<{ served: ServedPage }>;
  askWorker: AskWorker;
}

export interface ObservedAt {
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
  firstLook?: ObservedAt;
}

export interface OpenPage {
  observed: ReadonlySignal<Observed | undefined>;
  isReading: ReadonlySignal<boolean>;
  error: ReadonlySignal<string | undefined>;
  /** Our own request for the page. */
  fetching: Job;
  /** Why it is made only on a click. */
  reasonToWait: ReadonlySignal<ReasonToWait | undefined>;
  /** Whether it may be made without a click that says so. */
  invitesCrawlers: ReadonlySignal<boolean>;
  fetchSignedOut: () => Promise<void>;
}

export function createOpenPage(
  { tabId, url, tabChanges, snapshot, settings, firstLook }: Inputs,
  io: OpenPageIo,
): OpenPage {
  const lastLook = resource(async (): Promise<ObservedAt | undefined> => {
    track(tabChanges);
    const [id, at] = [tabId.value, url.value];
    if (id === undefined || !at) return undefined;
    await io.nextPaint();
    return { url: at, observed: await io.observePage(id, at) };
  });
  const inTab = computed(() => {
    const look = lastLook.value ?? firstLook;
    return tabId.value !== undefined && look?.url === url.value ? look?.observed : undefined;
  });
  const reason = computed(() => {
    const file = snapshot();
    return inTab.value && file && reasonToWait(url.value!, inTab.value, file, settings.value);
  });
  const invitesCrawlers = computed(() => Boolean(inTab.value && snapshot() && !reason.value));
  const served = signal<ServedPage>();
  const fetching = createJob();

  function fetchIf(mayFetch: (id: number, at: string) => Promise<boolean>): Promise<void> {
    const [id, at] = [tabId.value!, url.value!];
    async function request(): Promise<void> {
      await io.nextPaint();
      if (!(await mayFetch(id, at))) return;
      const page = await io.fetchPage(at, originOf(at));
      await io.askWorker('served', { tabId: id, served: page.served });
      if (at === url.value) served.value = page.served;
    }
    return fetching.enqueue(({ signal: cancelled }) => unlessCancelled(cancelled, request()));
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
          void fetchIf(async (id, at) => (await io.askWorker('claim-request', { tabId: id, url: at, since })).isFirst),
      );
  });

  return {
    observed: computed(() => inTab.value && withServed(url.value!, inTab.value, served.value)),
    isReading: lastLook.pending,
    error: computed(() => errorOf(lastLook) ?? fetching.failures.value[0]?.message),
    fetching,
    reasonToWait: reason,
    invitesCrawlers,
    fetchSignedOut: () => fetchIf(async () => true),
  };
}
