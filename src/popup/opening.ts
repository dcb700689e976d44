import { originOf, pageAddress } from '../core/urls/web-url';
import { requestSnapshot } from '../platform/messages';
import { observePage } from '../platform/page-tags';
import { readPopupTab } from '../platform/store/popup-tab';
import { loadSettings, readSettingsCopy } from '../platform/store/settings';
import { activeTab } from '../platform/tabs';
import { within } from '../platform/timing';
import type { Opening } from '../state/page/page';

const PLACEHOLDER_AFTER_MS = 150;
/** A busy page does not hold up the verdict. Its line then follows. */
const PAGE_WAIT_MS = 40;

/** What fails here is asked for again by the views, which show its error. */
function early<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return within(ms, work).catch(() => undefined);
}

/** Gathers the answer before the first render, which then needs no placeholder and no second layout. */
export async function gatherOpening(link: string | null): Promise<Opening> {
  const asked = link === null ? activeTab() : { tabId: undefined, address: link };
  const settings = readSettingsCopy().then((copy) => copy ?? loadSettings());
  const tab = link === null ? early(PLACEHOLDER_AFTER_MS, readPopupTab()) : undefined;
  const { tabId, address } = await asked;
  const url = pageAddress(address);
  const [snapshot, observed] = url
    ? await Promise.all([
        early(PLACEHOLDER_AFTER_MS, requestSnapshot(originOf(url))),
        tabId === undefined ? undefined : early(PAGE_WAIT_MS, observePage(tabId, url)),
      ])
    : [];
  const firstLook = url && observed ? { url, observed } : undefined;
  return { tabId, address, snapshot, firstLook, tab: await tab, settings: await settings };
}
