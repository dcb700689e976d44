// The real browser, as the popup's model takes it.
import { readContent, readResources, scanResources, setOutlines } from '../platform/page-scan';
import { observePage } from '../platform/page-tags';
import { forgetOwnCopy } from '../platform/store/own-copies';
import { savePopupTab } from '../platform/store/popup-tab';
import { takeUpdateNotice } from '../platform/store/update-notice';
import { nextPaint } from '../platform/timing';
import { viewIo } from '../platform/view-io';
import type { PageIo } from '../state/page/page';

export const popupIo: PageIo = {
  ...viewIo,
  nextPaint,
  observePage,
  readContent,
  readResources,
  scanResources,
  setOutlines,
  forgetOwnCopy,
  savePopupTab,
  takeUpdateNotice,
  // The first screen does without the network code and the database.
  fetchPage: async (...args) => (await import('../platform/net/fetch-page')).fetchPage(...args),
  listMarks: () => nextPaint().then(async () => (await import('../platform/store/marks')).listMarks()),
  changeMarks: async (...args) => (await import('../platform/store/marks')).changeMarks(...args),
  readDraft: async (origin) => (await import('../platform/store/drafts')).readDraft(origin),
  deleteDraft: async (origin) => (await import('../platform/store/drafts')).deleteDraft(origin),
  lint: async (...args) => (await import('./compute')).compute.lint(...args),
};
