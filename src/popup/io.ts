// The real browser, as the model of the popup's first screen takes it.

import { observePage } from '../platform/page-tags';
import { forgetOwnCopy } from '../platform/store/own-copies';
import { savePopupTab } from '../platform/store/session';
import { nextPaint } from '../platform/timing';
import { viewIo } from '../platform/view-io';
import type { PageIo } from '../state/page/page';

export const popupIo: PageIo = {
  ...viewIo,
  nextPaint,
  observePage,
  forgetOwnCopy,
  savePopupTab,
  // The first screen does without the database.
  readDraft: async (origin) => (await import('../platform/store/drafts')).readDraft(origin),
  deleteDraft: async (origin) => (await import('../platform/store/drafts')).deleteDraft(origin),
};
