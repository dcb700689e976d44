// Check pages: what a click would request, and the run that it starts.
import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { DEFAULT_PAGE_COUNT, PAGE_COUNT_LIMIT, type PagePlan } from '../../core/list/page-plan';
import type { Query } from '../../core/list/query';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { StoppedHost } from '../../core/page/requests/page-requests';
import { createJob, type Job, type JobSteps } from '../job';
import { type Resource, resource } from '../reactive';
import { type RequestPagesIo, requestPages } from '../request-pages';
import type { CheckedPages } from './checked-pages';
import type { WorkspaceModel } from './workspace';

/** Pages are shown and saved in batches. A tab that is closed loses no more than this. */
const SAVE_EVERY_MS = 1000;
/** Painting the progress for each page would slow the requests. */
const PROGRESS_EVERY_MS = 250;

export interface PageRunIo extends RequestPagesIo {
  compute: WorkbenchCalls;
}

export interface PageRun {
  /** Whether the plan is on screen. */
  isOpen: Signal<boolean>;
  most: ReadonlySignal<number>;
  setMost: (most: number) => void;
  /** Undefined while it is not on screen, and during a run. */
  plan: Resource<PagePlan | undefined>;
  /** Puts the pages that have an answer back in the plan. It requests nothing. */
  includeAnswered: () => void;
  /** Requests what the plan names. */
  start: () => Promise<void>;
  job: Job;
  /** The hosts that asked for fewer requests during this run. */
  slowed: ReadonlySignal<string[]>;
  /** Of the last run. */
  stopped: ReadonlySignal<StoppedHost[]>;
}

export function createPageRun(
  query: ReadonlySignal<Query>,
  pages: CheckedPages,
  workspace: WorkspaceModel,
  io: PageRunIo,
): PageRun {
  const job = createJob();
  const [isOpen, slowed, stopped] = [signal(false), signal<string[]>([]), signal<StoppedHost[]>([])];
  const most = computed(() => workspace.settings.value.pageCount ?? DEFAULT_PAGE_COUNT);
  const filters = computed(() => JSON.stringify({ ...query.value, sort: undefined }));
  const since = computed(() => {
    const { recheck } = workspace.settings.value;
    return recheck?.filters === filters.value ? recheck.since : 0;
  });
  const plan = resource((control) =>
    isOpen.value && !job.isRunning.value && pages.findings.value
      ? io.compute.planPages(JSON.parse(filters.value), { most: most.value, since: since.value }, control)
      : undefined,
  );

  async function run({ targets }: PagePlan, { step }: JobSteps): Promise<void> {
    const unsaved: ServedPage[] = [];
    const save = (): Promise<void> | undefined => (unsaved.length > 0 ? pages.add(unsaved.splice(0)) : undefined);
    const { signal: cancelled, onProgress } = step('Checking pages');
    let progress: [done: number, total: number] = [0, targets.length];
    function note(done: number, total: number): void {
      progress = [done, total];
    }
    const timers = [setInterval(save, SAVE_EVERY_MS), setInterval(() => onProgress(...progress), PROGRESS_EVERY_MS)];
    [slowed.value, stopped.value] = [[], []];
    try {
      stopped.value = await requestPages(
        targets,
        io,
        { signal: cancelled, onProgress: note },
        {
          onPage: (page) => unsaved.push(page),
          onSlowDown(host) {
            if (!slowed.value.includes(host)) slowed.value = [...slowed.value, host];
          },
        },
      );
      isOpen.value = stopped.value.length > 0;
    } finally {
      timers.forEach(clearInterval);
      slowed.value = [];
      await pages.add(unsaved);
      pages.announce();
    }
  }

  return {
    isOpen,
    most,
    setMost: (next) =>
      workspace.change({ pageCount: next >= 1 ? Math.min(Math.floor(next), PAGE_COUNT_LIMIT) : undefined }),
    plan,
    includeAnswered: () => workspace.change({ recheck: { since: Date.now(), filters: filters.value } }),
    async start() {
      const shown = plan.value;
      if (shown && !plan.pending.value) await job.start((steps) => run(shown, steps));
    },
    job,
    slowed,
    stopped,
  };
}
