// A tab in which a page's blocked resources cannot load. All that is known of it is in the tab's record, so a worker
// that was stopped meanwhile can still end it.
import { scripting, type Tabs, tabs } from 'webextension-polyfill';
import type { Preview } from '../core/indexing/facts';
import type { RenderedContent } from '../core/indexing/page-protocol';
import { comparePreview, type PreviewResult } from '../core/report/preview';
import { pageAddress } from '../core/urls/web-url';
import { blockInTab, unblockInTab } from '../platform/net/preview-rules';
import { readContent } from '../platform/page-scan';
import type { RequestOf } from '../platform/requests';
import { readTabRecord, writePreview } from '../platform/store/tab-records';
import { urlOfTab } from '../platform/tabs';
import { pause, within } from '../platform/timing';

const LOOK_EVERY_MS = 500;
/** Content that is only slow must not pass for lost. */
const MOST_LOOKS = 10;
const READ_WITHIN_MS = 5000;

/** A style, so that the page's own document stays as it is and the bar is not counted among its words. */
const barStyle = (text: string): string => `html::after{all:initial!important;content:${JSON.stringify(text)}!important;
position:fixed!important;inset:auto 0 0!important;z-index:2147483647!important;visibility:visible!important;
padding:10px 16px!important;border-top:3px solid #f2bd63!important;background:#322815!important;color:#fff!important;
font:600 15px/1.4 system-ui,sans-serif!important;pointer-events:none!important}`;

const barOf = (tabId: number, { title, result = 'Comparing…' }: Preview) =>
  ({ target: { tabId }, css: barStyle(`${title}. ${result}`), origin: 'USER' }) as const;

/** An error page takes no style. */
const ignore = (): void => {};

const previewIn = async (tabId: number): Promise<Preview | undefined> => (await readTabRecord(tabId)).preview;

async function replaceBar(tabId: number, old: Preview, next?: Preview): Promise<void> {
  await scripting.removeCSS(barOf(tabId, old)).catch(ignore);
  if (next) await scripting.insertCSS(barOf(tabId, next)).catch(ignore);
}

/** A page may tidy its query without leaving. */
const isSamePage = (a: string | undefined, b: string): boolean => pageAddress(a)?.split('?')[0] === b.split('?')[0];

async function visibleIn(tabId: number, url: string): Promise<RenderedContent | undefined> {
  return isSamePage(await urlOfTab(tabId), url) ? within(READ_WITHIN_MS, readContent(tabId, true)) : undefined;
}

async function measure(tabId: number, preview: Preview): Promise<void> {
  const whole = await visibleIn(preview.fromTab, preview.url);
  let result: PreviewResult | undefined;
  // A script may also take away what was served, so even a whole page is looked at twice.
  for (let looks = 0; looks < 2 || (result!.lacksContent && looks < MOST_LOOKS); looks++) {
    await pause(LOOK_EVERY_MS);
    result = comparePreview(whole, await visibleIn(tabId, preview.url), preview);
  }
  const current = await previewIn(tabId);
  if (!current) return;
  const measured = { ...current, result: result!.text };
  await writePreview(tabId, measured);
  await replaceBar(tabId, current, measured);
}

export async function startPreview({ tabId, url, filters, ...facts }: RequestOf<'preview'>): Promise<void> {
  const { windowId, index } = await tabs.get(tabId);
  // The rules must be in place before the page asks for anything.
  const id = (await tabs.create({ url: 'about:blank', windowId, index: index + 1, active: false })).id!;
  try {
    await writePreview(id, { ...facts, url, fromTab: tabId });
    await blockInTab(id, filters);
    await tabs.update(id, { url, active: true });
  } catch (error) {
    await tabs.remove(id);
    throw error;
  }
}

/** Does nothing for any other tab. */
export async function endPreview(tabId: number): Promise<void> {
  const preview = await previewIn(tabId);
  if (!preview) return;
  await unblockInTab(tabId);
  await Promise.all([writePreview(tabId, undefined), replaceBar(tabId, preview)]);
}

/** Ends a preview as its tab asks for another page, before that one asks for its resources. */
export async function notePageRequest(tabId: number, url: string): Promise<void> {
  const preview = await previewIn(tabId);
  if (preview && pageAddress(url) !== preview.url) await endPreview(tabId);
}

export async function followPreview({ id, url, status }: Tabs.Tab): Promise<void> {
  const preview = await previewIn(id!);
  if (!preview) return;
  if (!isSamePage(url, preview.url)) {
    // The new tab's own first events may come late.
    const isStillBlank = !pageAddress(url) && (await readTabRecord(id!)).navigations.length === 0;
    return isStillBlank || (!pageAddress(url) && status === 'loading') ? undefined : endPreview(id!);
  }
  await replaceBar(id!, preview, preview);
  if (status === 'complete') await measure(id!, preview);
}
