// The pages that have been requested for a workspace, and what they come to. The pages themselves stay in the web worker.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { trimmed } from '../../core/list/page-answer';
import type { PageFindings } from '../../core/list/page-results';
import { NO_SITE } from '../../core/list/workspace';
import type { ServedPage } from '../../core/page/indexing/facts';
import { messageOf } from '../../core/text/format';
import { type Files, type FollowedFiles, followHosts } from '../files';
import { errorOf, resource, track } from '../reactive';
import type { Judged } from './list';
import type { WorkspaceIo } from './workspace';

export interface CheckedPages {
  /** Undefined while there is no list. It stays while the next is worked out. */
  findings: ReadonlySignal<PageFindings | undefined>;
  isBusy: ReadonlySignal<boolean>;
  error: ReadonlySignal<string | undefined>;
  /** The files of the hosts that only redirects lead to. */
  hosts: FollowedFiles;
  /** Shows and saves them. Each replaces an earlier one of its URL. */
  add: (pages: readonly ServedPage[]) => Promise<void>;
  /** Has other tabs read the saved pages again. */
  announce: () => void;
  deleteAll: () => Promise<void>;
}

interface Inputs {
  site: string | undefined;
  judged: ReadonlySignal<Judged | undefined>;
  /** Whose answers are shown. */
  bot: ReadonlySignal<string>;
  files: Files;
}

export function createCheckedPages(
  { site = NO_SITE, judged, bot, files }: Inputs,
  io: WorkspaceIo & { compute: WorkbenchCalls },
): CheckedPages {
  const { compute, workspaces } = io;
  const writer = crypto.randomUUID();
  const inTurn = pLimit(1);
  const [changes, unfinished, storeError] = [signal(0), signal(0), signal<string>()];
  const otherOrigins = signal<PageFindings['otherOrigins']>(new Map());
  const hosts = followHosts(files, () => otherOrigins.value);

  async function change(work: () => Promise<unknown>): Promise<void> {
    unfinished.value++;
    await inTurn(work).catch((error) => {
      storeError.value = `The results of Check pages could not be saved or read: ${messageOf(error)}`;
    });
    changes.value++;
    unfinished.value--;
  }
  const load = (): Promise<void> => change(async () => compute.holdPages(await workspaces.readPages(site), true));
  const announce = (): void => io.announce({ topic: 'pages', key: site, writer });
  void load();
  io.onChange((news) => {
    if (news.topic === 'pages' && (news.key ?? site) === site && news.writer !== writer) void load();
  });

  const judging = resource(async (control) => {
    track(changes);
    const [infos, others] = [judged.value?.infos, [...hosts.snapshots.value.values()]];
    const findings = infos && (await compute.judgePages(bot.value, others, control));
    if (findings && !control.signal.aborted) otherOrigins.value = findings.otherOrigins;
    return { infos, findings };
  });

  return {
    findings: computed(() => (judging.value?.infos === judged.value?.infos ? judging.value?.findings : undefined)),
    isBusy: computed(() => unfinished.value > 0 || judging.pending.value || hosts.fetching.isRunning.value),
    error: computed(() => storeError.value ?? errorOf(judging)),
    hosts,
    add: (pages) =>
      change(async () => {
        const records = pages.map((page) => ({ url: page.requested, json: JSON.stringify(trimmed(page)) }));
        await compute.holdPages(records, false);
        await workspaces.savePages(site, records);
      }),
    announce,
    deleteAll: () =>
      change(async () => {
        await workspaces.deletePages(site);
        await compute.holdPages([], true);
        storeError.value = undefined;
        announce();
      }),
  };
}
