// What the side panel's own model takes. It stands apart from the popup's I/O, so that the popup does not load it.
import { workbenchUrl } from '../platform/own-urls';
import { sendUrls } from '../platform/store/sent-urls';
import { openTab } from '../platform/tabs';
import type { SeenPagesIo } from '../state/page/seen-pages';

export const sidePanelIo: SeenPagesIo = {
  sendUrls,
  openUrlsView: (query) => openTab(workbenchUrl(query, 'urls')),
};
