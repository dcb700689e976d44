// The real browser, as the popup's model takes it.
import { readContent, readResources, scanResources, setOutlines } from '../platform/page-scan';
import { observePage } from '../platform/page-tags';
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
  // The first screen does without the database.
  listMarks: () => nextPaint().then(async () => (await import('../platform/store/marks')).listMarks()),
  changeMarks: async (...args) => (await import('../platform/store/marks')).changeMarks(...args),
  askAsBots: async (...args) => (await import('../platform/net/ask-as-bots')).askAsBots(...args),
  lint: async (...args) => (await import('./compute')).compute.lint(...args),
};
