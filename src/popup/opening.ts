import { originOf, pageAddress } from '../core/urls/web-url';
import { requestSnapshot } from '../platform/messages';
import { observePage } from '../platform/page-tags';
import { readPopupTab } from '../platform/store/session';
import { loadSettings, readSettingsCopy } from '../platform/store/settings';
import { activeTab } from '../platform/tabs';
import { within } from '../platform/timing';
import type { Opening } from '../state/page/page';

// The same page serves as the popup, as the side panel, and alone for a link that is not open.

const checkedLink: string | null = new URLSearchParams(location.search).get('url');

export const isSidePanel: boolean = location.hash === '#panel';

export const isPopup: boolean = checkedLink === null && !isSidePanel;

const PLACEHOLDER_AFTER_MS = 150;
/** A busy page does not hold up the verdict. Its line then follows. */
const PAGE_WAIT_MS = 40;

/** What fails here is asked for again by the views, which show its error. */
function early<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return within(ms, work).catch(() => undefined);
}

/** Gathers the answer before the first render, which then needs no placeholder and no second layout. */
export async function gatherOpening(): Promise<Opening> {
  const asked = checkedLink === null ? activeTab() : { tabId: undefined, address: checkedLink };
  const settings = readSettingsCopy().then((copy) => copy ?? loadSettings());
  const tab = checkedLink === null ? early(PLACEHOLDER_AFTER_MS, readPopupTab()) : undefined;
  const { tabId, address } = await asked;
  // The side panel's model decides whether a site may be checked.
  const url = isSidePanel ? undefined : pageAddress(address);
  const [snapshot, observed] = url
    ? await Promise.all([
        early(PLACEHOLDER_AFTER_MS, requestSnapshot(originOf(url))),
        tabId === undefined ? undefined : early(PAGE_WAIT_MS, observePage(tabId, url)),
      ])
    : [];
  const firstLook = url && observed ? { tabId: tabId!, url, observed } : undefined;
  return { tabId, address, snapshot, firstLook, followsTabs: isSidePanel, tab: await tab, settings: await settings };
}
