import type { Snapshot } from '../core/crawl/snapshot';
import type { Settings } from '../core/stored/settings';
import { originOf, pageAddress } from '../core/urls/web-url';
import { requestSnapshot } from '../platform/messages';
import { observePage } from '../platform/page-tags';
import { loadSettings, readSettingsCopy } from '../platform/store/settings';
import { activeTab, NO_TAB, type TabInfo } from '../platform/tabs';
import { within } from '../platform/timing';
import type { ObservedAt } from './use-page';

const PLACEHOLDER_AFTER_MS = 150;
/** A busy page does not hold up the verdict. Its line then follows. */
const PAGE_WAIT_MS = 40;

export interface Opening {
  tab: TabInfo;
  settings: Settings;
  snapshot?: Snapshot;
  firstLook?: ObservedAt;
}

/** What fails here is asked for again by the views, which show its error. */
function early<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return within(ms, work).catch(() => undefined);
}

/** Gathers the answer before the first render, which then needs no placeholder and no second layout. */
export async function gatherOpening(link: string | null): Promise<Opening> {
  const asked = link === null ? activeTab() : { id: NO_TAB, url: link };
  const settings = readSettingsCopy().then((copy) => copy ?? loadSettings());
  const tab = await asked;
  const url = pageAddress(tab.url);
  const [snapshot, observed] = url
    ? await Promise.all([
        early(PLACEHOLDER_AFTER_MS, requestSnapshot(originOf(url))),
        link === null ? early(PAGE_WAIT_MS, observePage(tab.id, url)) : undefined,
      ])
    : [];
  const firstLook = url && observed ? { url, observed } : undefined;
  return { tab, snapshot, firstLook, settings: await settings };
}
