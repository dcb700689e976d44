// What the side panel adds to the popup's view.
import type { VNode } from 'preact';
import { deliver } from '../platform/changes';
import { onActiveTab } from '../platform/side-panel';
import type { Page } from '../state/page/page';
import { createSeenPages } from '../state/page/seen-pages';
import { SeenList } from './seen-list';
import { sidePanelIo } from './side-panel-io';

/** Scripts often fetch a page's content after it has loaded. */
const LOOK_AGAIN_AFTER_MS = 1500;

/** Makes the page follow the window's active tab, and gives the list of what it has shown. */
export async function startSidePanel(page: Page): Promise<VNode> {
  const seen = createSeenPages(page, sidePanelIo);
  await onActiveTab(({ id, url, status }) => {
    page.follow(id!, url);
    if (status === 'complete') setTimeout(deliver, LOOK_AGAIN_AFTER_MS, { topic: 'tab', key: id });
  });
  return <SeenList seen={seen} />;
}
