// A site's store of checked pages. Check pages and the audit both fill it. The pages themselves stay in the web worker.
import { computed, signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { NO_SITE } from '../../core/list/workspace';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { PageTarget, StoppedHost } from '../../core/page/requests/page-requests';
import { pageRecord } from '../../core/page/stored-page';
import type { Control } from '../../core/task';
import { messageOf } from '../../core/text/format';
import { readOnly } from '../reactive';
import { type RequestOptions, type RequestPagesIo, requestPages } from './request-pages';
import type { WorkspaceIo } from './workspace';

/** Pages are shown and saved in batches. A tab that is closed loses no more than this. */
const SAVE_EVERY_MS = 1000;
/** Painting the progress for each page would slow the requests. */
const PROGRESS_EVERY_MS = 250;

export interface CheckedPagesIo extends WorkspaceIo, RequestPagesIo {
  compute: WorkbenchCalls;
}

export type CheckedPages = ReturnType<typeof createCheckedPages>;

export function createCheckedPages(origin: string | undefined, io: CheckedPagesIo) {
  const { compute, workspaces } = io;
  const site = origin ?? NO_SITE;
  const writer = crypto.randomUUID();
  const inTurn = pLimit(1);
  const version = signal(0);
  const unfinished = signal(0);
  const error = signal<string>();
  const slowed = signal<string[]>([]);

  async function change(work: () => Promise<unknown>): Promise<void> {
    unfinished.value++;
    await inTurn(work).catch((failure) => {
      error.value = `The checked pages could not be saved or read: ${messageOf(failure)}`;
    });
    version.value++;
    unfinished.value--;
  }
  const load = (): Promise<void> => change(async () => compute.holdPages(await workspaces.readPages(site), true));
  const announce = (): void => io.announce({ topic: 'pages', key: site, writer });
  void load();
  io.onChange((changed) => {
    if (changed.topic === 'pages' && (changed.key ?? site) === site && changed.writer !== writer) void load();
  });

  /** Each replaces an earlier one of its URL. */
  function add(pages: readonly ServedPage[]): Promise<void> {
    return change(async () => {
      const records = pages.map(pageRecord);
      await compute.holdPages(records, false);
      await workspaces.savePages(site, records);
    });
  }

  function onSlowDown(host: string): void {
    if (!slowed.value.includes(host)) slowed.value = [...slowed.value, host];
  }

  async function request(
    targets: readonly PageTarget[],
    { signal: cancelled, onProgress }: Control,
    { onPage, ...options }: Partial<RequestOptions> = {},
  ): Promise<StoppedHost[]> {
    const unsaved: ServedPage[] = [];
    function keep(page: ServedPage): void {
      unsaved.push(page);
      onPage?.(page);
    }
    let progress: [done: number, total: number] = [0, targets.length];
    function noteProgress(done: number, total: number): void {
      progress = [done, total];
    }
    const control = { signal: cancelled, onProgress: noteProgress };
    const timers = [
      setInterval(() => unsaved.length > 0 && add(unsaved.splice(0)), SAVE_EVERY_MS),
      setInterval(() => onProgress(...progress), PROGRESS_EVERY_MS),
    ];
    try {
      return await requestPages(targets, io, control, { ...options, onPage: keep, onSlowDown });
    } finally {
      timers.forEach(clearInterval);
      slowed.value = [];
      await add(unsaved);
      announce();
    }
  }

  return {
    /** Grows whenever the pages change. */
    version: readOnly(version),
    isBusy: computed(() => unfinished.value > 0),
    error: readOnly(error),
    /** The hosts that asked for fewer requests during this run. */
    slowed: readOnly(slowed),
    /** Requests pages and stores them, also when it is cancelled. Gives the hosts that it stopped for. */
    request,
    /** Requests pages that are no part of the site, and gives them without storing them. */
    async sample(targets: readonly PageTarget[], control: Control): Promise<ServedPage[]> {
      const pages = new Map<string, ServedPage>();
      await requestPages(targets, io, control, { isAlone: true, onPage: (page) => pages.set(page.requested, page) });
      return [...pages.values()];
    },
    replace: (pages: readonly ServedPage[]) => add(pages).then(announce),
    deleteAll: () =>
      change(async () => {
        await workspaces.deletePages(site);
        await compute.holdPages([], true);
        error.value = undefined;
        announce();
      }),
  };
}
