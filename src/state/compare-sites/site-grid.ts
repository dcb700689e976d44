// Compare sites. Nothing of it is stored.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import { COMPARED_LIMIT, gridColumns, type SiteGrid } from '../../core/compare-sites/site-grid';
import type { Control } from '../../core/task';
import { readPastedSites } from '../../core/watch/pasted-sites';
import type { Files } from '../files';
import { createJob } from '../job';
import { readOnly } from '../reactive';

export function createSiteGrid(bot: ReadonlySignal<Bot>, files: Files, compute: WorkbenchCalls) {
  const text = signal('');
  const pasted = computed(() => readPastedSites(text.value));
  const grid = signal<SiteGrid>();
  const job = createJob();
  return {
    text,
    pasted,
    grid: readOnly(grid),
    job,
    compare: () =>
      job.start(async ({ signal: cancelled, step }) => {
        const { origins } = pasted.value;
        if (origins.length === 0) throw new Error('No site’s URL was found. Try example.com.');
        if (origins.length > COMPARED_LIMIT)
          throw new Error(`That is ${origins.length} sites, and ${COMPARED_LIMIT} can be compared at a time.`);
        const columns = gridColumns(bot.value);
        const loaded = await files.loadAll(
          new Map(origins.map((each) => [each, each])),
          step('Fetching robots.txt'),
          0,
        );
        // The grid says what bots get, so the user's own copy of a withheld file has no place in it.
        const snapshots = origins.map((origin) => loaded.get(origin)!.snapshot);
        const rows = await compute.gridRows(snapshots, columns.bots, step('Reading the files'));
        cancelled.throwIfAborted();
        grid.value = { at: Date.now(), ...columns, rows };
      }),
    /** For the grid that is shown now, even if another is under way. */
    csvWriter() {
      const shown = grid.value!;
      return (control: Control) => compute.exportGrid(shown, control);
    },
  };
}
