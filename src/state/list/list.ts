// The one list of URLs that every view works on. The URLs themselves stay in the web worker.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { ListInfo, ListResult } from '../../compute/list-calls';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Snapshots } from '../../core/crawl/judge-url';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { Mark } from '../../core/issues/intended';
import type { PageSummary } from '../../core/list/page-results';
import type { ListTotals } from '../../core/list/results';
import type { WorkspaceSettings } from '../../core/list/workspace';
import { UNATTENDED } from '../../core/task';
import type { KeyUrl } from '../../core/watch/key-urls';
import { type Files, followHosts } from '../files';
import { createJob, type JobSteps } from '../job';
import { readOnly, track } from '../reactive';
import type { SourceStore } from './source-store';

/** The list's totals, with all that they were made from. */
export interface Judged extends ListTotals {
  id: string;
  infos: SourceStore['infos']['value'];
  info: ListInfo;
  bots: string[];
  snapshots: Snapshots;
}

export type List = ReturnType<typeof createList>;

interface Inputs {
  site: string | undefined;
  infos: SourceStore['infos'];
  settings: ReadonlySignal<WorkspaceSettings>;
  bots: ReadonlySignal<string[]>;
  marks: ReadonlySignal<Mark[] | undefined>;
  keyUrls: ReadonlySignal<KeyUrl[] | undefined>;
  /** Grows whenever the checked pages change. */
  pagesVersion: ReadonlySignal<number>;
  files: Files;
}

export function createList(inputs: Inputs, compute: WorkbenchCalls) {
  const { site, infos, settings, bots, marks, pagesVersion, files } = inputs;
  const weight = computed(() => settings.value.weight);
  const overlapAnswers = computed(() => settings.value.overlapAnswers);
  const shownBot = computed(() => settings.value.query?.bot);
  const info = signal<ListInfo>();
  const judged = signal<Judged>();
  const pageSummary = signal<PageSummary>();
  const hosts = followHosts(files, () => info.value?.toFetch ?? new Map());
  const pageHosts = followHosts(files, () => pageSummary.value?.otherOrigins ?? new Map());
  // They are read anew on any change of the site, which seldom changes them.
  const keyUrlsText = computed(() => JSON.stringify(inputs.keyUrls.value ?? []));
  const judging = createJob();
  /** What the web worker has been given. */
  const sent = new Map<string, Snapshot>();
  /** What has changed since the last run began. */
  let changed: 'list' | 'pages' | undefined;

  function takeNewFiles(): Snapshot[] {
    const all = [...hosts.snapshots.value.values(), ...pageHosts.snapshots.value.values()];
    const unsent = all.filter((snapshot) => sent.get(snapshot.origin) !== snapshot);
    for (const snapshot of unsent) sent.set(snapshot.origin, snapshot);
    return unsent;
  }

  /** What has not changed keeps its object, so that the views which follow it have nothing to do. */
  function show(result: ListResult | undefined, basis: Pick<Judged, 'infos' | 'bots' | 'snapshots'>): void {
    const { id, infos: sources, snapshots } = judged.value ?? {};
    const isSame = id === result?.totals?.id && sources === basis.infos && snapshots === basis.snapshots;
    batch(() => {
      if (result?.info.id !== info.value?.id) info.value = result?.info;
      if (!isSame) judged.value = result?.totals && { ...result.totals, ...basis, info: info.value! };
      pageSummary.value = result?.pages;
    });
  }

  async function judge({ step, signal: cancelled }: JobSteps): Promise<void> {
    if (!marks.value || !changed) return;
    const basis = { infos: infos.value, bots: bots.value, snapshots: hosts.snapshots.value };
    const request = {
      site,
      sourceIds: [...basis.infos.keys()],
      weightKey: weight.value,
      overlapAnswers: overlapAnswers.value,
      bots: basis.bots,
      shownBot: shownBot.value,
      marks: marks.value,
      keyUrls: JSON.parse(keyUrlsText.value),
      newFiles: takeNewFiles(),
    };
    // A run brings pages every second, and has a progress bar of its own.
    const began = changed;
    const control = began === 'list' ? step('Testing', true) : { ...UNATTENDED, signal: cancelled };
    changed = undefined;
    try {
      show(await compute.listResult(request, control), basis);
    } catch (error) {
      if (began === 'list') changed = began;
      if (!cancelled.aborted) show(undefined, basis);
      throw error;
    }
  }

  /** Files and pages that come during a run wait for the next, or a steady trickle of them would let none finish. */
  function follow(what: typeof changed, how: 'start' | 'enqueue', ...signals: ReadonlySignal<unknown>[]): void {
    effect(() => {
      track(...signals);
      if (changed !== 'list') changed = what;
      untracked(() => void judging[how](judge));
    });
  }
  const resumptions = signal(0);
  follow('list', 'start', infos, weight, bots, overlapAnswers, marks, resumptions);
  follow('list', 'enqueue', hosts.snapshots);
  follow('pages', 'start', shownBot);
  follow('pages', 'enqueue', pageHosts.snapshots, pagesVersion, keyUrlsText);

  const current = computed(() => (judged.value?.infos === infos.value ? judged.value : undefined));
  return {
    info: readOnly(info),
    /** Only ever of the present sources. It stays while a new bot, weight or file is being worked in. */
    judged: current,
    pageSummary: computed(() => current.value && pageSummary.value),
    isBusy: computed(
      () => !marks.value || [hosts.fetching, pageHosts.fetching, judging].some(({ isRunning }) => isRunning.value),
    ),
    hosts,
    /** The hosts that only the checked pages lead to. */
    pageHosts,
    judging,
    /** Takes up again what was cancelled. */
    resume(): void {
      void hosts.resume();
      resumptions.value++;
    },
  };
}
