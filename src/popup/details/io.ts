// What the models take that load after the first paint.

import { connect } from '../../compute/connect';
import { fetchPage } from '../../platform/net/download-page';
import { testUserAgents } from '../../platform/net/test-user-agents';
import { workbenchUrl } from '../../platform/own-urls';
import { readContent, readResources, scanLinks, scanResources, setOutlines } from '../../platform/page-scan';
import { draftStore } from '../../platform/store/drafts';
import { changeMarks, listMarks } from '../../platform/store/marks';
import { sendUrls } from '../../platform/store/sent-urls';
import { takeUpdateNotice } from '../../platform/store/update-notice';
import { openTab } from '../../platform/tabs';
import type { SeenPagesIo } from '../../state/page/seen-pages';
import type { WholePageIo } from '../../state/page/whole-page';
import { popupIo } from '../io';

export const startWebWorker = (): WholePageIo['compute'] =>
  connect(new Worker(new URL('./web-worker.ts', import.meta.url), { type: 'module' }));

export const detailsIo: Omit<WholePageIo, 'compute'> & SeenPagesIo = {
  ...popupIo,
  readContent,
  readResources,
  scanLinks,
  scanResources,
  setOutlines,
  fetchPage,
  listMarks,
  changeMarks,
  draftStore,
  takeUpdateNotice,
  sendUrls,
  openUrlsView: (query) => openTab(workbenchUrl(query, 'urls')),
  async testUserAgents(...test) {
    const { readMarkup } = await import('../../core/page/indexing/read-html');
    return testUserAgents(async (...page) => readMarkup(...page), ...test);
  },
};
