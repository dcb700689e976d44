import type { VNode } from 'preact';
import { botLabel } from '../core/bots/lookup';
import { readTypedOrigin } from '../core/urls/typed-url';
import { hostOf } from '../core/urls/web-url';
import { hasFullAccess } from '../platform/access';
import { traceRequestsOf } from '../platform/net/request-trace';
import { iconUrl, optionsUrl, workbenchUrl } from '../platform/own-urls';
import { followBrowser } from '../platform/view-io';
import { openWorkbench, type Workbench, type WorkbenchTab } from '../state/workbench';
import { AccessNotice } from '../ui/access';
import { BotPicker } from '../ui/bot-picker';
import { EntryForm, SITE_HINT } from '../ui/entry-form';
import { renderPage } from '../ui/errors';
import { FetchStatus } from '../ui/fetch-status';
import { JobStatus } from '../ui/job';
import { OwnCopiesContext } from '../ui/own-copy';
import { Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { useAsyncOrThrow } from '../ui/use-async';
import { AuditView } from './audit/audit-view';
import { ChangesView } from './changes/changes-view';
import { workbenchIo } from './io';
import { UrlsView } from './list/urls-view';
import { useWorkbench, WorkbenchContext } from './model';
import { NoSite } from './no-site';
import { SitesView } from './watch/sites-view';
import { followWindow, tabInAddress } from './window';

const TABS: Record<WorkbenchTab, string> = {
  sites: 'Sites',
  urls: 'URLs',
  draft: 'Draft',
  changes: 'Changes',
  audit: 'Audit',
};

const query = new URLSearchParams(location.search);
const origin = readTypedOrigin(query.get('origin') ?? '');
const tabId = query.has('tab') ? Number(query.get('tab')) : undefined;
const firstTab = origin ? 'urls' : 'sites';

function Masthead(): VNode {
  const { tab, settings, workspace, bots, bot, live, otherFiles, isFetching, refresh, leaveFor } = useWorkbench();
  async function switchTo(next: string): Promise<void> {
    if (await leaveFor(next))
      location.assign(
        workbenchUrl({ origin: next }, tab.value === 'urls' || tab.value === 'sites' ? undefined : tab.value),
      );
  }
  return (
    <header class="row masthead">
      <h1>
        <img src={iconUrl} alt="" width="22" height="22" /> Workbench
      </h1>
      <EntryForm
        label="Site"
        placeholder="Which site? For example, example.com"
        action={origin ? 'Switch site' : 'Open site'}
        initial={origin ?? ''}
        read={readTypedOrigin}
        hint={SITE_HINT}
        onSubmit={(chosen) => void switchTo(chosen)}
      />
      <BotPicker
        label={botLabel(bot.value)}
        current={bot.value.name}
        ownTokens={settings.current.value.ownTokens}
        onChoose={(name) => workspace.change({ bots: [...new Set([name, ...bots.value.slice(1)])] })}
      />
      <div class="row at-end">
        {(live.file.value || otherFiles.value[0]) && (
          <FetchStatus
            file={live.file.value}
            others={otherFiles.value}
            isFetching={isFetching.value}
            onRefresh={refresh}
          />
        )}
        <a href={optionsUrl} target="_blank" rel="noreferrer">
          Options
        </a>
      </div>
    </header>
  );
}

/** The editor is most of the code, so it loads on first use. */
function LazyDraftView(): VNode | null {
  const DraftView = useAsyncOrThrow(() => import('./draft/draft-view'), []).value?.DraftView;
  return DraftView ? <DraftView /> : null;
}

function OpenView(): VNode | null {
  const { tab, live } = useWorkbench();
  if (tab.value === 'sites') return <SitesView />;
  if (tab.value === 'urls') return <UrlsView tabId={tabId} />;
  if (!origin) return <NoSite view={tab.value} />;
  if (!live.file.value) return live.fetching.isRunning.value ? <p role="status">Fetching robots.txt…</p> : null;
  return { draft: <LazyDraftView />, changes: <ChangesView />, audit: <AuditView /> }[tab.value];
}

function Main(): VNode {
  const { tab, live, workspace, leavingFor } = useWorkbench();
  const hasAccess = useAsyncOrThrow(hasFullAccess, []).value;
  return (
    <main>
      <Tabs
        label="Tools"
        tabs={TABS}
        current={tab.value}
        onChoose={(next) => {
          tab.value = next;
        }}
      >
        {hasAccess === false && <AccessNotice onGranted={() => location.reload()} />}
        <JobStatus job={live.fetching} />
        {workspace.error.value && (
          <Notice tone="bad">Your work here could not be saved or read back: {workspace.error.value}</Notice>
        )}
        {leavingFor.value && (
          <Notice>
            {leavingFor.value} opens once your list has been read and saved. To go now, cancel the reading under URLs.
          </Notice>
        )}
        <OpenView />
      </Tabs>
    </main>
  );
}

function pageOf(workbench: Workbench): VNode {
  followWindow(workbench, firstTab);
  const sent = query.get('sent');
  if (sent) void workbench.addSentUrls(sent);
  return (
    <WorkbenchContext.Provider value={workbench}>
      <Masthead />
      <OwnCopiesContext.Provider value={workbench.ownCopies}>
        <Main />
      </OwnCopiesContext.Provider>
    </WorkbenchContext.Provider>
  );
}

if (origin) document.title = `${hostOf(origin)} · Workbench`;
traceRequestsOf(undefined);
followBrowser();
const webWorker = new Worker(new URL('./web-worker.ts', import.meta.url), { type: 'module' });
void renderPage(openWorkbench(origin, tabInAddress(firstTab), workbenchIo(webWorker)).then(pageOf));
