// The filters, the page of rows and the open row that URLs shows.
import { batch, computed, effect, type ReadonlySignal, untracked } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { type MarkedText, NOTHING_MARKED, withMarked } from '../../core/draft/marked-urls';
import { type Query, readQuery } from '../../core/list/query';
import type { Control } from '../../core/task';
import type { Address, Params } from '../address';
import { createJob } from '../job';
import { resource, track } from '../reactive';
import type { Judged, List } from './list';
import type { WorkspaceModel } from './workspace';

/** The address of the URLs view with these filters, and with `url` in its drawer. */
export const urlsParams = (query: Query, url?: string): Params => ({ filters: JSON.stringify(query), url });

/** Sitemaps alone start on what is submitted but blocked. */
function defaultState({ infos, summaries }: Judged): Query['state'] {
  return [...infos.values()].every(({ sitemaps }) => sitemaps) && summaries[0]!.states.blocked.urls > 0
    ? 'blocked'
    : undefined;
}

/** Filters on a bot or a source that is gone are dropped. */
function queryFor(judged: Judged, { state, bot, source, hasDefaultState, ...rest }: Query): Query {
  const { bots, infos } = judged;
  return {
    ...rest,
    // Rows are never sorted by a column that is not to be seen.
    showsSourceColumns: rest.sort?.by === 'column' || rest.showsSourceColumns,
    state: hasDefaultState ? defaultState(judged) : state === 'bots-differ' && bots.length === 1 ? undefined : state,
    bot: bots.find((each) => each === bot),
    source: source && infos.has(source) ? source : undefined,
  };
}

/** The workspace keeps the filters for the next visit, and the address for Back. Whichever changes, the other follows. */
function keepInAddress(stored: ReadonlySignal<Query>, address: Address, workspace: WorkspaceModel): void {
  let agreed: string | undefined;
  effect(() => {
    const inAddress = address.params.value.filters;
    const inWorkspace = JSON.stringify(stored.value);
    const agreedBefore = agreed;
    agreed = undefined;
    if (address.view.value !== 'urls') return;
    const hasMoved = inAddress !== undefined && inAddress !== agreedBefore;
    agreed = hasMoved ? inAddress : inWorkspace;
    if (inAddress === inWorkspace) return;
    untracked(() =>
      hasMoved ? workspace.change({ query: readQuery(inAddress) }) : address.change({ filters: inWorkspace }),
    );
  });
}

/** The models that every view of the list stands on. */
export interface ListModels {
  list: List;
  workspace: WorkspaceModel;
  address: Address;
}

export function createTable({ list, workspace, address }: ListModels, compute: WorkbenchCalls) {
  const { judged, pageSummary: pages } = list;
  const stored = computed((): Query => workspace.settings.value.query ?? { hasDefaultState: true });
  keepInAddress(stored, address, workspace);
  const key = computed(() => JSON.stringify(judged.value ? queryFor(judged.value, stored.value) : {}));
  const query = computed((): Query => JSON.parse(key.value));
  const params = computed(() => (address.view.value === 'urls' ? address.params.value : {}));
  const start = computed(() => Math.max(0, Number.parseInt(params.value.start ?? '', 10) || 0));
  const openUrl = computed(() => params.value.url);

  return {
    query,
    setQuery(next: Query): void {
      // A verdict that the user did not choose is never saved as their choice, or it would hide the sources that come later.
      const hasDefaultState = stored.value.hasDefaultState && next.state === query.value.state;
      batch(() => {
        workspace.change({ query: hasDefaultState ? { ...next, state: undefined, hasDefaultState } : next });
        if (start.value > 0) address.change({ start: undefined });
      });
    },
    /** Takes the index of a page's first row. */
    turnTo: (next: number) => address.change({ start: next > 0 ? String(next) : undefined }),
    page: resource(() => {
      track(pages);
      return judged.value && compute.page(query.value, start.value);
    }),
    /** The URL in the drawer. */
    openUrl,
    /** Without a URL, it closes the drawer. */
    open: (url?: string) => address.change({ url }),
    /** What the sources say of the URL in the drawer. */
    facts: resource(() => {
      track(pages);
      return judged.value && openUrl.value ? compute.urlFacts(openUrl.value, query.value) : undefined;
    }),
    /** For the rows that pass the filters as they are now, however long the export waits for its turn. */
    csvWriter() {
      const filters = query.value;
      return (control: Control) => compute.exportResults(filters, control);
    },
    /** A bot's rules that match no URL of the list, whatever the filters. */
    unusedRules: (bot: string, control: Control) => compute.unusedRules(bot, control),
  };
}

/** Marks a site's listed URLs to block or to keep, as examples for Draft. */
export function createMarking(
  origin: string,
  workspace: WorkspaceModel,
  query: ReadonlySignal<Query>,
  compute: WorkbenchCalls,
) {
  const job = createJob();
  const markAll = (paths: string[], side: keyof MarkedText | undefined): void =>
    workspace.change({ marked: withMarked(workspace.settings.value.marked ?? NOTHING_MARKED, paths, side) });
  return {
    job,
    /** Without a side, it takes the mark off. */
    mark: (path: string, side: keyof MarkedText | undefined) => markAll([path], side),
    /** Marks every URL of the site that passes the filters. */
    markFiltered: (side: keyof MarkedText) =>
      job.start(async () => markAll(await compute.examplePaths(query.value, origin), side)),
  };
}
