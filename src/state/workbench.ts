// All that a workbench tab holds. Its views only read this, so they agree, and none has to stay on screen to keep its state.

import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { Reported } from '../core/audit/enclosures';
import type { Bot } from '../core/bots/bot';
import { botNamed } from '../core/bots/lookup';
import { type DraftStore, liveFileOf } from '../core/draft/handover/draft';
import { type DraftFix, FIXES_MADE } from '../core/draft/issue-fix';
import { type MarkedText, NOTHING_MARKED } from '../core/draft/marked-urls';
import { isExample } from '../core/example-site';
import { logRefusals } from '../core/logs/log-issues';
import { UNATTENDED } from '../core/task';
import { createAddress, type Place, type ViewName } from './address';
import { type AuditIo, createAudit } from './audit/audit';
import { createAuthor } from './author';
import { createSiteGrid } from './compare-sites/site-grid';
import { createComparison } from './comparison';
import { createDraft } from './draft/draft';
import { createDraftTools, type DraftTools } from './draft/tools';
import { createFiles, type FilesIo, type FollowedSite, followSite } from './files';
import { createIntended, type Intended, type IntendedIo } from './intended';
import { createAdding } from './list/adding';
import { type CheckedPagesIo, createCheckedPages } from './list/checked-pages';
import { createList } from './list/list';
import { createPageRun } from './list/page-run';
import { createSources, type SourcesIo } from './list/sources';
import { createMarking, createTable } from './list/table';
import { createUrlCard } from './list/url-card';
import { createWorkspace, readWorkspace, type WorkspaceIo } from './list/workspace';
import { createLogs } from './logs/logs';
import { createOwnCopies, type OwnCopiesIo } from './own-copies';
import { readOnly, resource, until } from './reactive';
import { createSettings, type SettingsIo } from './settings';
import { type BoardIo, createBoard } from './watch/board';
import { type ChangesIo, createChanges } from './watch/changes';
import { createKeyUrls, type KeyUrlsIo } from './watch/key-urls';
import { keepListDigest } from './watch/list-digest';

export interface WorkbenchIo
  extends FilesIo,
    SettingsIo,
    WorkspaceIo,
    SourcesIo,
    CheckedPagesIo,
    AuditIo,
    BoardIo,
    ChangesIo,
    IntendedIo,
    OwnCopiesIo,
    KeyUrlsIo {
  draftStore: (origin: string) => DraftStore;
  takeSentUrls: (id: string) => Promise<string | undefined>;
  /** Makes the browser ask before the tab closes, until the function that it gives is called. */
  warnBeforeClosing: () => () => void;
}

export type OpenDraft = NonNullable<ReturnType<typeof openDraft>['value']>;

/** The parts that need a site. */
export type SiteModels = NonNullable<Workbench['site']>;

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>;

interface DraftInputs {
  origin: string;
  live: FollowedSite;
  bot: ReadonlySignal<Bot>;
  marked: ReadonlySignal<MarkedText>;
  marks: Intended['marks'];
}

function openDraft({ origin, live, bot, marked, marks }: DraftInputs, io: WorkbenchIo) {
  const liveFile = computed(() => live.file.value && liveFileOf(live.file.value.inUse));
  const hasLiveFile = computed(() => live.file.value !== undefined);
  return resource(async () => {
    if (!hasLiveFile.value) return undefined;
    const store = io.draftStore(origin);
    const { mergeInto, followDeploy } = io.compute;
    const draft = createDraft(await store.read(), liveFile.value!, {
      store,
      mergeInto,
      followDeploy: (...facts) => followDeploy(...facts, UNATTENDED),
      now: Date.now,
      warnBeforeClosing: io.warnBeforeClosing,
    });
    liveFile.subscribe((file) => draft.setLive(file!));
    return { ...draft, tools: createDraftTools({ origin, bot, marked, marks, draft }, io.compute) };
  });
}

export async function openWorkbench(origin: string | undefined, first: Place, io: WorkbenchIo) {
  const { compute } = io;
  const files = createFiles(io);
  const live = followSite(files, () => origin);
  const [initial, stored] = await Promise.all([io.loadSettings(), readWorkspace(origin, io)]);
  const address = createAddress(first);
  const isInFront = signal(false);
  const isOn = (name: ViewName): ReadonlySignal<boolean> => computed(() => address.view.value === name);

  const intended = createIntended(io);
  const settings = createSettings(initial, io);
  const workspace = createWorkspace(origin, stored, io);
  const defaultBots = [initial.bot];
  const bots = computed(() => workspace.settings.value.bots ?? defaultBots);
  const botName = computed(() => bots.value[0]!);
  const bot = computed(() => botNamed(botName.value));
  const marked = computed(() => workspace.settings.value.marked ?? NOTHING_MARKED);
  const sources = createSources(origin, workspace, io);
  const pages = createCheckedPages(origin, io);
  const keyUrls = origin === undefined ? undefined : createKeyUrls(origin, live.file, io);
  const { marks } = intended;
  const list = createList(
    {
      site: origin,
      infos: sources.infos,
      settings: workspace.settings,
      bots,
      marks,
      keyUrls: computed(() => keyUrls?.urls.value),
      pagesVersion: pages.version,
      files,
    },
    compute,
  );
  const models = { address, files, live, workspace, bots, bot, marked, marks, sources, pages, list };
  const table = createTable(models, compute);
  const pageRun = createPageRun(models, table.query, pages, compute);
  effect(() => (sources.isAdding.value || pageRun.job.isRunning.value ? untracked(io.warnBeforeClosing) : undefined));

  function openSite(origin: string, keyUrls: ReturnType<typeof createKeyUrls>) {
    const ofSite = { ...models, origin };
    const changes = createChanges(
      { ...ofSite, isShown: isOn('changes'), areIssuesWanted: isOn('audit'), isInFront },
      io,
    );
    return {
      origin,
      /** It fails where the stored draft cannot be read, since editing would then overwrite it. */
      draft: openDraft(ofSite, io),
      marking: createMarking(origin, workspace, table.query, compute),
      keyUrls,
      changes,
      audit: createAudit({ ...ofSite, keyUrls: keyUrls.urls, watchedIssues: changes.issues }, io),
    };
  }
  const site = origin === undefined ? undefined : openSite(origin, keyUrls!);
  const refusals = computed(() => logRefusals(list.judged.value?.logs));
  if (origin && !io.isPrivate) keepListDigest(origin, { list, sources, refusals }, io);
  const followed = [live, list.hosts, list.pageHosts, site?.changes.other ?? []].flat();
  const board = createBoard(isOn('sites'), io);
  const leavingFor = signal<string>();
  if (origin && !isExample(`${origin}/`)) workspace.change({ openedAt: Date.now() });

  async function leaveFor(next: string): Promise<boolean> {
    const failures = (): number => sources.jobs.flatMap((job) => job.failures.value).length;
    const failedBefore = failures();
    leavingFor.value = next;
    await until(() => !sources.isAdding.value);
    if (leavingFor.value !== next) return false;
    leavingFor.value = undefined;
    if (failures() > failedBefore) return false;
    await workspace.leaveFor(next);
    return true;
  }

  /** Opens Draft, and makes the edit there. Draft then says what it did, or why it could not. */
  async function writeInDraft(...edit: Parameters<DraftTools['write']>): Promise<void> {
    address.go('draft');
    await until(() => !site!.draft.pending.value);
    const tools = site!.draft.value?.tools;
    if (!tools) return;
    tools.open.value = undefined;
    await tools.write(...edit);
  }

  return {
    ...models,
    isInFront,
    settings,
    author: createAuthor(settings, io.isPrivate),
    /** The files of the other hosts that the open view shows. */
    otherFiles: computed(() =>
      ((address.view.value === 'urls' ? list.hosts : site?.changes.other)?.files.value ?? []).filter(
        ({ snapshot }) => snapshot.origin !== origin,
      ),
    ),
    isFetching: computed(() => followed.some(({ fetching }) => fetching.isRunning.value)),
    // Only the files in view are read with a login, since only those are named by the button.
    refresh: (): Promise<unknown> =>
      Promise.all(
        followed.map((each) =>
          each.refresh(each !== list.pageHosts && (each !== list.hosts || address.view.value === 'urls')),
        ),
      ),
    adding: createAdding(origin, models, compute),
    /** The sites that have a workspace, the last opened first. */
    recentSites: resource(() => workspace.read((store) => store.recentSites())),
    logs: createLogs(models, compute),
    refusals,
    table,
    pageRun,
    urlCard: createUrlCard(table.facts, files, compute),
    comparison: createComparison(bot, compute),
    board,
    intended,
    ownCopies: createOwnCopies(io),
    siteGrid: createSiteGrid({ address, bot, files }, io),
    site,
    /** The site that is opened once the sources that are being added have been saved. */
    leavingFor: readOnly(leavingFor),
    /** Gives false where the user is to stay: a source failed meanwhile, or they chose another site. */
    leaveFor,
    fixInDraft: (fix: DraftFix) =>
      writeInDraft(FIXES_MADE[fix.kind], (draft, control) => compute.applyFix(draft, origin!, fix, control)),
    fixAllInDraft: (report: Reported) =>
      writeInDraft('The draft has the fixes of the report’s robots.txt.', (draft, control) =>
        site!.audit.enclosures.fixDraft(report, draft, control),
      ),
    /** Adds the URLs that the side panel sent under this id. */
    async addSentUrls(id: string): Promise<void> {
      const urls = await io.takeSentUrls(id);
      if (urls) await sources.addPasted(urls);
    },
  };
}
