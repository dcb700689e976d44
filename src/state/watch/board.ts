// The board of watched sites, and the work that is stored for other sites.

import type { ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { Draft } from '../../core/draft/handover/draft';
import type { Control } from '../../core/task';
import type { BriefRow, SiteRow } from '../../core/watch/board';
import type { SiteKeyUrls } from '../../core/watch/key-urls';
import type { WatchOptions } from '../../core/watch/records';
import { createJob } from '../job';
import { resource, revision, track } from '../reactive';
import { LEAST_GAP_MS } from './changes';
import type { WatchingIo } from './watching';

export interface BoardIo extends WatchingIo {
  compute: WorkbenchCalls;
  readOwnCopy: (origin: string) => Promise<Snapshot | undefined>;
  startWatching: (origins: readonly string[], labels?: ReadonlyMap<string, string>) => Promise<number>;
  stopWatching: (origin: string) => Promise<void>;
  setWatchOptions: (origins: readonly string[], options: WatchOptions) => Promise<void>;
  changeChecks: (origins: readonly string[], changes: { isWanted: true; retryAt: undefined }) => Promise<void>;
  listDrafts: () => Promise<Draft[]>;
  deleteDraft: (origin: string) => Promise<void>;
  listKeyUrls: () => Promise<SiteKeyUrls[]>;
  deleteKeyUrls: (origin: string) => Promise<void>;
}

/** Outside Sites, a round of checks must leave the web worker to the open view. */
const BRIEF_GAP_MS = 2000;

export type Board = ReturnType<typeof createBoard>;

export function createBoard(isShown: ReadonlySignal<boolean>, io: BoardIo) {
  const siteChanges = revision(io.onChange, ['site', 'marks'], undefined, LEAST_GAP_MS);
  const draftChanges = revision(io.onChange, ['draft'], undefined, LEAST_GAP_MS);
  const isWanted = (): boolean => isShown.value && !io.isPrivate;
  const copyChanges = revision(io.onChange, ['own-copy']);
  /** The row's state stays as it is, since crawlers may not get the file that the user sees. */
  async function withOwnCopy(row: SiteRow): Promise<SiteRow> {
    const { origin, facts } = row;
    const copy = facts && facts.status !== 'file' && (await io.readOwnCopy(origin));
    return copy ? { ...row, facts: { ...facts, ...(await io.compute.factsOfOwnCopy(copy)), isByOwnCopy: true } } : row;
  }
  const fullRows = resource(async () => {
    track(siteChanges, copyChanges);
    return isWanted() ? Promise.all((await io.compute.boardRows()).map(withOwnCopy)) : undefined;
  });
  const rareChanges = revision(io.onChange, ['site', 'marks'], undefined, BRIEF_GAP_MS);
  const rows = resource(async (): Promise<BriefRow[]> => {
    if (io.isPrivate) return [];
    if (isShown.value && fullRows.value) return fullRows.value;
    track(rareChanges);
    return io.compute.briefRows();
  });
  const job = createJob();
  /** The worker then starts what has become due. */
  async function andRunChecks<Result>(change: Promise<Result>): Promise<Result> {
    const result = await change;
    await io.askWorker('run-due-checks', {});
    return result;
  }
  return {
    /** In every view, with the worst site first. */
    rows,
    /** Only while Sites is open. */
    fullRows,
    otherWork: resource(async () => {
      track(siteChanges, draftChanges);
      return isWanted() ? { drafts: await io.listDrafts(), keyUrls: await io.listKeyUrls() } : undefined;
    }),
    job,
    /** Gives how many were new. It rejects past the limit. */
    watch: (origins: readonly string[], labels?: ReadonlyMap<string, string>) =>
      andRunChecks(io.startWatching(origins, labels)),
    stopWatching: (origin: string) => job.enqueue(() => andRunChecks(io.stopWatching(origin))),
    setOptions: (origins: readonly string[], options: WatchOptions) =>
      job.enqueue(() => andRunChecks(io.setWatchOptions(origins, options))),
    check: (origins: readonly string[]) =>
      job.enqueue(() => andRunChecks(io.changeChecks(origins, { isWanted: true, retryAt: undefined }))),
    deleteDraft: (origin: string) => job.enqueue(() => io.deleteDraft(origin)),
    deleteKeyUrls: (origin: string) => job.enqueue(() => io.deleteKeyUrls(origin)),
    csvWriter: (shown: SiteRow[]) => (control: Control) => io.compute.exportBoard(shown, control),
  };
}
