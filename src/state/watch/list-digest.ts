// Keeps what the board and the background checks need of the site's list on disk, where no workbench holds it.
import { computed, effect, type ReadonlySignal, untracked } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { LogRefusals } from '../../core/logs/log-refusals';
import type { AskWorker } from '../../platform/requests';
import type { List } from '../list/list';
import type { Sources } from '../list/sources';

export function keepListDigest(
  origin: string,
  { list, sources, refusals }: { list: List; sources: Sources; refusals: ReadonlySignal<LogRefusals | undefined> },
  { compute, askWorker }: { compute: WorkbenchCalls; askWorker: AskWorker },
): void {
  // While the saved sources are being read, the list is not yet the whole one.
  const isWhole = computed(() => !sources.isReading.value && !list.isBusy.value && list.info.value !== undefined);
  let savedInfo: unknown;
  effect(() => {
    if (!isWhole.value || savedInfo === list.info.value) return;
    savedInfo = list.info.value;
    // The worker then weighs the site's blocks by the new list.
    const saving = untracked(() => compute.saveListDigest(origin));
    saving.then(() => askWorker('run-due-checks', {})).catch(console.error);
  });

  let savedRefusals: string | undefined;
  effect(() => {
    if (!isWhole.value || !list.judged.value) return;
    const found = refusals.value;
    const key = JSON.stringify(found ?? null);
    if (key === savedRefusals) return;
    savedRefusals = key;
    untracked(() => compute.saveLogRefusals(origin, found).catch(console.error));
  });
}
