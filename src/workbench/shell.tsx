import type { VNode } from 'preact';
import { readTypedOrigin } from '../core/urls/typed-url';
import { hasFullAccess } from '../platform/access';
import type { Workbench } from '../state/workbench';
import { AccessNotice } from '../ui/access';
import { EntryForm, SITE_HINT } from '../ui/entry-form';
import { ErrorBoundary } from '../ui/errors';
import { JobStatus } from '../ui/job';
import { OwnCopiesContext } from '../ui/own-copy';
import { Empty, PageHeader } from '../ui/page-header';
import { Notice } from '../ui/status';
import { useAsyncOrThrow } from '../ui/use-async';
import { AuditView } from './audit/audit-view';
import { ChangesView } from './changes/changes-view';
import { CompareSitesView } from './compare-sites/compare-sites';
import { ExampleLink, VIEW_NAMES } from './links';
import { UrlsView } from './list/urls-view';
import { LogsView } from './logs/logs-view';
import { useWorkbench, WorkbenchContext } from './model';
import { Rail } from './rail';
import { useOpenSite } from './site-switcher';
import { AddDataDialog, ReadingStatus } from './sources/add-data';
import { SitesView } from './watch/sites-view';

const PURPOSES = {
  audit: 'Open a site to see its issues',
  draft: 'Open a site to try a change to its robots.txt',
  changes: 'Open a site to see how its robots.txt has changed',
};

/** For the views that need a site, while there is none. */
function NoSite({ view }: { view: keyof typeof PURPOSES }): VNode {
  const openSite = useOpenSite();
  const text = (
    <>
      {PURPOSES[view]}, or <ExampleLink view={view}>load an example</ExampleLink>.
    </>
  );
  return (
    <>
      <PageHeader title={VIEW_NAMES[view]} />
      <Empty text={text}>
        <EntryForm
          label="Site to open"
          placeholder="example.com"
          action="Open site"
          read={readTypedOrigin}
          hint={SITE_HINT}
          onSubmit={openSite}
        />
      </Empty>
    </>
  );
}

/** The editor is most of the code, so it loads on first use. */
function LazyDraftView(): VNode | null {
  const DraftView = useAsyncOrThrow(() => import('./draft/draft-view'), []).value?.DraftView;
  return DraftView ? <DraftView /> : null;
}

function OpenView(): VNode | null {
  const { address, site, live } = useWorkbench();
  const view = address.view.value;
  if (view === 'sites') return <SitesView />;
  if (view === 'compare') return <CompareSitesView />;
  if (view === 'urls') return <UrlsView />;
  if (view === 'logs') return <LogsView />;
  if (!site) return <NoSite view={view} />;
  if (!live.file.value) return live.fetching.isRunning.value ? <p role="status">Fetching robots.txt…</p> : null;
  return { draft: <LazyDraftView />, changes: <ChangesView />, audit: <AuditView /> }[view];
}

function Main({ tabId }: { tabId?: number }): VNode {
  const { address, live, workspace, adding, leavingFor } = useWorkbench();
  const hasAccess = useAsyncOrThrow(hasFullAccess, []).value;
  return (
    <main>
      {hasAccess === false && <AccessNotice onGranted={() => location.reload()} />}
      <JobStatus job={live.fetching} />
      {workspace.error.value && (
        <Notice tone="bad">Your work here could not be saved or read back: {workspace.error.value}</Notice>
      )}
      {leavingFor.value && (
        <Notice>{leavingFor.value} opens once your list has been read and saved. To go now, cancel the reading.</Notice>
      )}
      {!adding.isOpen.value && <ReadingStatus />}
      <ErrorBoundary key={address.view.value}>
        <OpenView />
      </ErrorBoundary>
      {adding.isOpen.value && <AddDataDialog tabId={tabId} />}
    </main>
  );
}

/** `tabId` is the tab from whose popup the workbench was opened. */
export function Shell({ workbench, tabId }: { workbench: Workbench; tabId?: number }): VNode {
  return (
    <WorkbenchContext.Provider value={workbench}>
      <OwnCopiesContext.Provider value={workbench.ownCopies}>
        <div class="shell">
          <Rail />
          <Main tabId={tabId} />
        </div>
      </OwnCopiesContext.Provider>
    </WorkbenchContext.Provider>
  );
}
