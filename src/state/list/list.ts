// The one list of URLs that every view works on. The URLs themselves stay in the web worker.
import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { ListInfo } from '../../compute/list-calls';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Snapshots } from '../../core/crawl/judge-url';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { DayRange } from '../../core/import/logs/days';
import type { Mark } from '../../core/issues/intended';
import type { ListFindings } from '../../core/list/results';
import { type Files, type FollowedFiles, followHosts } from '../files';
import { createJob, type Job, type JobSteps } from '../job';
import { errorOf, resource, track } from '../reactive';
import type { SourceStore } from './source-store';

/** Findings, with all that they were made from. */
export interface Judged extends ListFindings {
  infos: SourceStore['infos']['value'];
  info: ListInfo;
  bots: string[];
  marks: Mark[];
  snapshots: Snapshots;
}

export interface List {
  info: ReadonlySignal<ListInfo | undefined>;
  /** Why the sources cannot make one list. */
  error: ReadonlySignal<string | undefined>;
  /** Only ever of the present sources. It stays while a new bot, weight or file is being worked in. */
  judged: ReadonlySignal<Judged | undefined>;
  isBusy: ReadonlySignal<boolean>;
  hosts: FollowedFiles;
  judging: Job;
  /** Takes up again what was cancelled. */
  resume: () => void;
}

interface Inputs {
  infos: SourceStore['infos'];
  weight: ReadonlySignal<string | undefined>;
  bots: ReadonlySignal<string[]>;
  days: ReadonlySignal<DayRange | undefined>;
  marks: ReadonlySignal<Mark[] | undefined>;
  files: Files;
}

export function createList({ infos, weight, bots, days, marks, files }: Inputs, compute: WorkbenchCalls): List {
  const firstBot = computed(() => bots.value[0]!);
  const combined = resource(async (control) => {
    const of = infos.value;
    return {
      infos: of,
      info: await compute.combine([...of.keys()], weight.value, firstBot.value, days.value, control),
    };
  });
  const current = computed(() => (combined.pending.value || combined.failed.value ? undefined : combined.value));
  const hosts = followHosts(files, () => combined.value?.info.toFetch ?? new Map());
  const judging = createJob();
  const judged = signal<Judged>();
  /** What the web worker has been given. */
  const sent = new Map<string, Snapshot>();

  async function judge({ step }: JobSteps): Promise<void> {
    const [list, last] = [current.value, judged.value];
    if (!marks.value) return;
    const by = { bots: bots.value, marks: marks.value, snapshots: hosts.snapshots.value };
    if (!list || (by.snapshots.size === 0 && list.info.toFetch.size > 0)) return;
    if (last?.info === list.info && last.bots === by.bots && last.marks === by.marks && last.snapshots === by.snapshots)
      return;
    const control = step('Testing', true);
    const renewed = [...by.snapshots.values()].filter((snapshot) => sent.get(snapshot.origin) !== snapshot);
    for (const snapshot of renewed) sent.set(snapshot.origin, snapshot);
    judged.value = { ...(await compute.judge(renewed, by.bots, by.marks, control)), ...list, ...by };
  }

  effect(() => {
    track(current, bots, marks);
    untracked(() => void judging.start(judge));
  });
  // Hosts that answer during a run wait for the next, or a steady trickle of them would let none finish.
  hosts.snapshots.subscribe(() => void judging.enqueue(judge));

  return {
    info: computed(() => (combined.failed.value ? undefined : combined.value?.info)),
    error: computed(() => errorOf(combined)),
    judged: computed(() => (judged.value?.infos === infos.value ? judged.value : undefined)),
    isBusy: computed(
      () => !marks.value || combined.pending.value || hosts.fetching.isRunning.value || judging.isRunning.value,
    ),
    hosts,
    judging,
    resume() {
      void hosts.resume();
      void judging.start(judge);
    },
  };
}
