// Check pages: what a click would request, and the run that it starts.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { DEFAULT_PAGE_COUNT, pageCountFrom } from '../../core/list/page-plan';
import { filtersOf, type Query } from '../../core/list/query';
import type { PageTarget, StoppedHost } from '../../core/page/requests/page-requests';
import { createJob, type JobSteps } from '../job';
import { readOnly, resource, track } from '../reactive';
import type { CheckedPages } from './checked-pages';
import type { ListModels } from './table';

export function createPageRun(
  { list, workspace }: ListModels,
  query: ReadonlySignal<Query>,
  pages: CheckedPages,
  compute: WorkbenchCalls,
) {
  const job = createJob();
  const isOpen = signal(false);
  const stopped = signal<StoppedHost[]>([]);
  const most = computed(() => workspace.settings.value.pageCount ?? DEFAULT_PAGE_COUNT);
  const filters = computed(() => JSON.stringify(filtersOf(query.value)));
  const since = computed(() => {
    const { recheck } = workspace.settings.value;
    return recheck?.filters === filters.value ? recheck.since : 0;
  });
  const plan = resource((control) => {
    if (!isOpen.value || job.isRunning.value || !list.judged.value) return undefined;
    track(list.pageSummary, pages.version);
    return compute.planPages(JSON.parse(filters.value), { most: most.value, since: since.value }, control);
  });

  async function run(targets: readonly PageTarget[], { step }: JobSteps): Promise<void> {
    stopped.value = [];
    stopped.value = await pages.request(targets, step('Checking pages'));
  }

  async function runPlanned(part: 'targets' | 'onlyRandom'): Promise<void> {
    const shown = plan.value;
    if (!shown || plan.pending.value) return;
    isOpen.value = false;
    await job.start((steps) => run(shown[part], steps));
  }

  return {
    /** Whether the plan is on screen. */
    isOpen,
    most,
    setMost: (next: number) => workspace.change({ pageCount: pageCountFrom(next) }),
    /** Undefined while it is not on screen, and during a run. */
    plan,
    /** Puts the pages that have a result back in the plan. It requests nothing. */
    includeAnswered: () => workspace.change({ recheck: { since: Date.now(), filters: filters.value } }),
    /** Requests what the plan names. */
    start: () => runPlanned('targets'),
    /** Requests the URLs that the plan skips only because they look random. */
    requestSkipped: () => runPlanned('onlyRandom'),
    /** Requests one URL of the list as a run would, or if it is `asked`, whatever it and its redirects look like. */
    requestUrl: (url: string, trust?: 'asked') =>
      job.enqueue(async (steps) => run([await compute.targetOf(url, trust)], steps)),
    job,
    /** Of the last run. */
    stopped: readOnly(stopped),
  };
}
