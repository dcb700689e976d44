// Compare sites. The address holds its sites and the client's, and nothing else of it is stored.

import { computed, type ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import { COMPARED_LIMIT, gridColumns, type SiteGrid } from '../../core/compare-sites/site-grid';
import type { Control } from '../../core/task';
import { readTypedOrigin } from '../../core/urls/typed-url';
import type { Address } from '../address';
import { type Files, followHosts } from '../files';
import { errorOf, resource, stable } from '../reactive';

interface Inputs {
  address: Address;
  bot: ReadonlySignal<Bot>;
  files: Files;
}

export function createSiteGrid({ address, bot, files }: Inputs, io: { compute: WorkbenchCalls; isPrivate: boolean }) {
  const params = computed(() => (address.view.value === 'compare' ? address.params.value : {}));
  const origins = stable(() => {
    const named = (params.value.sites ?? '').split(' ').flatMap((each) => readTypedOrigin(each) ?? []);
    return [...new Set(named)].slice(0, COMPARED_LIMIT);
  });
  const client = computed(() => origins.value.find((origin) => origin === params.value.client));
  const hosts = followHosts(files, () => new Map(origins.value.map((origin) => [origin, origin])));

  const judged = resource(async (control): Promise<SiteGrid | undefined> => {
    if (hosts.fetching.isRunning.value || hosts.files.value.length === 0) return undefined;
    // The grid says what bots get, so the user's own copy of a withheld file has no place in it.
    const snapshots = hosts.files.value.map(({ snapshot }) => snapshot);
    const columns = gridColumns(bot.value);
    const rows = await io.compute.gridRows(snapshots, columns.bots, io.isPrivate, control);
    return { at: Math.min(...snapshots.map(({ fetchedAt }) => fetchedAt)), ...columns, rows };
  });
  const grid = computed((): SiteGrid | undefined => {
    if (!judged.value) return undefined;
    const rank = ({ origin }: { origin: string }): number => Number(origin !== client.value);
    return { ...judged.value, client: client.value, rows: judged.value.rows.toSorted((a, b) => rank(a) - rank(b)) };
  });
  const refresh = (): Promise<void> => hosts.refresh(false);

  return {
    origins,
    /** Of the sites that have responded, once no request is under way. */
    grid,
    error: computed(() => errorOf(judged)),
    fetching: hosts.fetching,
    /** How many have not responded. After a cancel, they stay so until `resume`. */
    missing: computed(() => origins.value.length - hosts.files.value.length),
    resume: hosts.resume,
    refresh,
    /** A step for Back. Every file is requested anew. */
    compare(next: readonly string[]): Promise<void> {
      address.go('compare', { sites: next.join(' '), client: next.find((origin) => origin === client.value) });
      return refresh();
    },
    markClient: (origin: string | undefined) => address.change({ client: origin }),
    /** For the grid that is shown now, even if another is under way. */
    csvWriter() {
      const shown = grid.value!;
      return (control: Control) => io.compute.exportGrid(shown, control);
    },
  };
}
