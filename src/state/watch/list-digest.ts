// Keeps a digest of the site's list on disk, so that a check in the background can say what a change costs.
import { computed, effect, untracked } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { List } from '../list/list';
import type { Sources } from '../list/sources';

export function keepListDigest(origin: string, list: List, sources: Sources, compute: WorkbenchCalls): void {
  // While the saved sources are being read, the list is not yet the whole one.
  const isWhole = computed(() => !sources.isReading.value && !list.isBusy.value && list.info.value !== undefined);
  let saved: unknown;
  effect(() => {
    if (!isWhole.value || saved === list.info.value) return;
    saved = list.info.value;
    untracked(() => compute.saveListDigest(origin).catch(console.error));
  });
}
