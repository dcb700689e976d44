// The real browser, as the popup's model takes it.
import { readResources, scanResources, setOutlines } from '../platform/page-scan';
import { observePage } from '../platform/page-tags';
import { nextPaint } from '../platform/timing';
import { viewIo } from '../platform/view-io';
import type { PageIo } from '../state/page/page';

export const popupIo: PageIo = {
  ...viewIo,
  nextPaint,
  observePage,
  readResources,
  scanResources,
  setOutlines,
  lint: async (...args) => (await import('./compute')).compute.lint(...args),
};
