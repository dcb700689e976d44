// Marks a site's listed URLs to block or to keep, as examples for Draft.
import type { ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { type MarkedText, withMarked } from '../../core/draft/marked-urls';
import type { Query } from '../../core/list/query';
import { createJob } from '../job';
import type { WorkspaceModel } from './workspace';

interface Inputs {
  origin: string;
  query: ReadonlySignal<Query>;
  marked: ReadonlySignal<MarkedText>;
  workspace: WorkspaceModel;
}

export function createMarking({ origin, query, marked, workspace }: Inputs, compute: WorkbenchCalls) {
  const job = createJob();
  return {
    job,
    /** Without a side, it takes the mark off. */
    mark(path: string, side: keyof MarkedText | undefined): void {
      workspace.change({ marked: withMarked(marked.value, [path], side) });
    },
    /** Marks every URL of the site that passes the filters. */
    markFiltered: (side: keyof MarkedText) =>
      job.start(async () => {
        const paths = await compute.examplePaths(query.value, origin);
        workspace.change({ marked: withMarked(marked.value, paths, side) });
      }),
  };
}
