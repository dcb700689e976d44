// The sites that the site switcher offers.
import { computed, type ReadonlySignal } from '@preact/signals';
import { isExample } from '../core/example-site';
import type { BriefRow } from '../core/watch/board';
import type { WorkspaceModel } from './list/workspace';
import { resource } from './reactive';

const RECENT_SHOWN = 6;

export function createKnownSites(
  origin: string | undefined,
  workspace: WorkspaceModel,
  watched: ReadonlySignal<BriefRow[] | undefined>,
) {
  if (origin && !isExample(`${origin}/`)) workspace.change({ openedAt: Date.now() });
  const opened = resource(() => workspace.read((store) => store.recentSites()));
  const recent = computed(() => (opened.value ?? []).filter((each) => each !== origin).slice(0, RECENT_SHOWN));
  return {
    /** The last opened first. */
    recent: computed(() =>
      recent.value.map((each) => watched.value?.find((row) => row.origin === each) ?? { origin: each }),
    ),
    /** Those that are not among the recent ones. */
    watched: computed(() =>
      (watched.value ?? []).filter((row) => row.origin !== origin && !recent.value.includes(row.origin)),
    ),
  };
}
