// The real browser, as the workbench's models take it.

import type { Endpoint } from 'comlink';
import { connect } from '../compute/connect';
import type { createWorkbenchCalls } from '../compute/workbench-calls';
import { inPrivateWindow } from '../platform/environment';
import { downloadPage } from '../platform/net/download-page';
import { fetchAddressList } from '../platform/net/fetch-address-list';
import { createSitemapOpener } from '../platform/net/open-sitemap';
import { createPacer, waitForHost } from '../platform/net/pacer';
import { testUserAgents } from '../platform/net/test-user-agents';
import { scanLinks } from '../platform/page-scan';
import { changeChecks, changeKeyUrls, deleteKeyUrls, listKeyUrls, readKeyUrls } from '../platform/store/checks';
import { deleteDraft, draftStore, listDrafts, readDraft } from '../platform/store/drafts';
import { changeAudits, readAudits } from '../platform/store/kept-audits';
import { changeMarks, listMarks } from '../platform/store/marks';
import { forgetOwnCopy } from '../platform/store/own-copies';
import { takeSentUrls } from '../platform/store/sent-urls';
import { isKeptInTab, tabStore } from '../platform/store/tab-workspaces';
import { readSite, setWatchOptions, startWatching, stopWatching } from '../platform/store/watches';
import { databaseStore } from '../platform/store/workspaces';
import { viewIo } from '../platform/view-io';
import type { WorkbenchIo } from '../state/workbench';

function warnBeforeClosing(): () => void {
  const warn = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', warn);
  return () => removeEventListener('beforeunload', warn);
}

export function workbenchIo(webWorker: Endpoint): WorkbenchIo {
  const compute = connect<ReturnType<typeof createWorkbenchCalls>>(webWorker);
  return {
    ...viewIo,
    scanLinks,
    compute,
    workspaces: isKeptInTab ? tabStore : databaseStore,
    createSitemapOpener,
    createPacer,
    waitForHost,
    downloadPage,
    fetchAddressList,
    takeSentUrls,
    forgetOwnCopy,
    draftStore,
    readDraft,
    listDrafts,
    deleteDraft,
    readKeyUrls: async (origin) => (inPrivateWindow ? undefined : readKeyUrls(origin)),
    changeKeyUrls,
    listKeyUrls,
    deleteKeyUrls,
    listMarks,
    changeMarks,
    readSite,
    startWatching,
    stopWatching,
    setWatchOptions,
    changeChecks,
    readAudits,
    changeAudits,
    testUserAgents: (...test) => testUserAgents(compute.readMarkup, ...test),
    warnBeforeClosing,
  };
}
