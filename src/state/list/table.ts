// The filters and the page of rows that URLs shows.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { PageSummary } from '../../core/list/page-results';
import type { Query } from '../../core/list/query';
import type { Control } from '../../core/task';
import { resource, track } from '../reactive';
import type { Judged } from './list';
import type { WorkspaceModel } from './workspace';

export const PAGE_SIZE = 50;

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
    state: hasDefaultState ? defaultState(judged) : state === 'bots-differ' && bots.length === 1 ? undefined : state,
    bot: bots.find((each) => each === bot),
    source: source && infos.has(source) ? source : undefined,
  };
}

export function createTable(
  judged: ReadonlySignal<Judged | undefined>,
  pages: ReadonlySignal<PageSummary | undefined>,
  workspace: WorkspaceModel,
  compute: WorkbenchCalls,
) {
  const stored = computed((): Query => workspace.settings.value.query ?? { hasDefaultState: true });
  const key = computed(() => JSON.stringify(judged.value ? queryFor(judged.value, stored.value) : {}));
  const query = computed((): Query => JSON.parse(key.value));
  const paging = signal({ key: '', start: 0 });
  const start = computed(() => (paging.value.key === key.value ? paging.value.start : 0));
  return {
    query,
    setQuery(next: Query): void {
      // A verdict that the user did not choose is never saved as their choice, or it would hide the sources that come later.
      const hasDefaultState = stored.value.hasDefaultState && next.state === query.value.state;
      workspace.change({ query: hasDefaultState ? { ...next, state: undefined, hasDefaultState } : next });
    },
    /** Takes the index of a page's first row. */
    turnTo(next: number): void {
      paging.value = { key: key.value, start: next };
    },
    page: resource(() => {
      track(pages);
      return judged.value && compute.page(query.value, start.value, PAGE_SIZE);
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
