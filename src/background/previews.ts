// A tab in which a page's blocked resources cannot load. All that is known of it is in the tab's record, so a worker
// that was stopped meanwhile can still end it.
import pLimit from 'p-limit';
import { scripting, tabs } from 'webextension-polyfill';
import type { Preview } from '../core/page/indexing/facts';
import type { RenderedContent } from '../core/page/indexing/page-protocol';
import { comparePreview, type PreviewResult } from '../core/page/preview-loss';
import { pageAddress } from '../core/urls/web-url';
import { blockInTab, unblockInTab } from '../platform/net/preview-rules';
import { readContent } from '../platform/page-scan';
import type { RequestOf } from '../platform/requests';
import { readTabRecord, writePreview } from '../platform/store/tab-records';
import { findTab, urlOfTab } from '../platform/tabs';
import { pause, within } from '../platform/timing';

const LOOK_EVERY_MS = 500;
/** Content that is only slow must not pass for lost. */
const MOST_LOOKS = 10;
const READ_WITHIN_MS = 5000;
/** One redirect may lead to more, and the word that a preview has ended must outlast them. */
const REDIRECTS_END_WITHIN_MS = 15_000;

/** A style, so that the bar is not counted among the page's words. The user's origin outranks the page's. */
const barStyle = (
  text: string,
  root = 'html',
): string => `${root}::after{all:initial!important;content:${JSON.stringify(text)}!important;
position:fixed!important;inset:auto 0 0!important;z-index:2147483647!important;visibility:visible!important;
padding:10px 16px!important;border-top:3px solid #f2bd63!important;background:#322815!important;color:#fff!important;
font:600 15px/1.4 system-ui,sans-serif!important;pointer-events:none!important}`;

const MARK_ID = 'robots-inspector-preview';

/** The word that nothing is blocked must not show on a page that was stripped. */
function barOf(tabId: number, { title, result = 'Comparing…', leftAt }: Preview) {
  const css = barStyle(`${title}. ${result}`, leftAt ? `html:not(:has(> #${MARK_ID}))` : 'html');
  return { target: { tabId }, css, origin: 'USER' } as const;
}

const STRIPPED = 'This page was loaded as a preview, without its blocked resources. Reload it to see it whole.';

/** Runs in the tab, so it can use nothing from outside itself. It marks no other page, should the tab have moved on. */
function markInTab(page: string, id: string, css: string): void {
  if (location.origin + location.pathname !== page || document.getElementById(id)) return;
  document.documentElement?.append(Object.assign(document.createElement('style'), { id, textContent: css }));
}

/** The document outlasts its preview where Back restores it, or it only changes its address. This bar then shows. */
function markStripped(tabId: number, url: string): Promise<unknown> {
  return scripting.executeScript({
    target: { tabId },
    func: markInTab as (...args: unknown[]) => unknown,
    args: [url.split('?')[0], MARK_ID, barStyle(STRIPPED)],
    injectImmediately: true,
  });
}

/** An error page takes no style. */
const ignore = (): void => {};

const previewIn = async (tabId: number): Promise<Preview | undefined> => (await readTabRecord(tabId)).preview;

const inTurn = pLimit(1);

/** Changes a preview's record and its bar together. A loading page fires several events, which must not overtake each other. */
function changePreview(tabId: number, change: (old: Preview) => Preview | undefined): Promise<void> {
  return inTurn(async () => {
    const old = await previewIn(tabId);
    if (!old) return;
    const next = change(old);
    await writePreview(tabId, next);
    await scripting.removeCSS(barOf(tabId, old)).catch(ignore);
    if (next) await scripting.insertCSS(barOf(tabId, next)).catch(ignore);
  });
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
  await changePreview(tabId, (old) => (old.leftAt ? old : { ...old, result: result!.text }));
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

/** For a tab that has closed. Does nothing for any other tab than a preview's. */
export async function endPreview(tabId: number): Promise<void> {
  if (!(await previewIn(tabId))) return;
  await unblockInTab(tabId);
  await changePreview(tabId, () => undefined);
}

/** A page that redirects would otherwise leave the user on a page that passes for the preview. */
function afterLeaving(preview: Preview): Preview | undefined {
  if (preview.leftAt) return Date.now() - preview.leftAt < REDIRECTS_END_WITHIN_MS ? preview : undefined;
  if (preview.result) return undefined;
  const result = 'The tab went to another URL before it could be compared. Nothing is blocked here.';
  return { ...preview, leftAt: Date.now(), title: 'The preview has ended', result };
}

async function leavePreview(tabId: number): Promise<void> {
  await unblockInTab(tabId);
  await changePreview(tabId, afterLeaving);
}

/** Lifts the block as a preview's tab asks for another page, before that one asks for its resources. */
export async function notePageRequest(tabId: number, url: string): Promise<void> {
  const preview = await previewIn(tabId);
  if (preview && (preview.leftAt || pageAddress(url) !== preview.url)) await leavePreview(tabId);
}

/** Marks the page once it is there, measures it once it has loaded, and ends the preview once it is gone. */
export async function followPreview(tabId: number): Promise<void> {
  const preview = await previewIn(tabId);
  const tab = preview && (await findTab(tabId));
  if (!preview || !tab) return;
  const isStillBlank = !preview.hasArrived && !pageAddress(tab.url);
  if (isStillBlank) return;
  if (preview.leftAt || !isSamePage(tab.url, preview.url)) return leavePreview(tabId);
  await Promise.all([
    markStripped(tabId, preview.url).catch(ignore),
    changePreview(tabId, (old) => ({ ...old, hasArrived: true })),
  ]);
  if (tab.status === 'complete') await measure(tabId, preview);
}
