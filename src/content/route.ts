// Tells a page that only tidies its address from one that has moved on, by in-page navigation or by a redirect of its own.

import type { RenderedPage } from '../core/page/indexing/facts';
import type { ClientRedirect } from '../core/page/indexing/page-protocol';
import { pageAddress } from '../core/urls/web-url';

/** Firefox has had this API since version 147. Before it, only a change of path shows a new route. */
const entries: Navigation | undefined = window.navigation;

const timing = (): PerformanceNavigationTiming | undefined =>
  performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;

const currentAddress = (): string => pageAddress(location.href) ?? '';

/** By the wall clock, as the worker's records are. `timeOrigin` drifts from it while the machine sleeps. */
const startedAt = Date.now() - performance.now();
const loadedUrl = pageAddress(timing()?.name) ?? currentAddress();
/** The history entries that show the page that was loaded: the first, and those that only add a fragment. */
const ownEntries = new Set([entries?.currentEntry?.key]);
let address = currentAddress();
let shownSince = startedAt;
let movedAt = 0;

const pathOf = (url: string): string => url.split('?')[0]!.replace(/\/$/, '');

const isAsLoaded = (): boolean =>
  ownEntries.has(entries?.currentEntry?.key) && pathOf(currentAddress()) === pathOf(loadedUrl);

export const wasReloaded = (): boolean => timing()?.type === 'reload';

/** When in-page navigation last led to another page, on the clock of `performance`. */
export const lastMove = (): number => movedAt;

export function readRoute(): Pick<RenderedPage, 'url' | 'shownSince' | 'load'> {
  const load = isAsLoaded() ? { url: loadedUrl, startedAt, status: timing()?.responseStatus ?? 0 } : undefined;
  return { url: currentAddress(), shownSince, load };
}

/** Calls back at the moment of each move, before the page's scripts go on. */
export function watchRoute(onMove: () => void): void {
  entries?.addEventListener('currententrychange', ({ from }) => {
    const previous = address;
    address = currentAddress();
    if (address === previous) {
      if (ownEntries.has(from.key)) ownEntries.add(entries.currentEntry?.key);
      return;
    }
    shownSince = Date.now();
    if (isAsLoaded()) return;
    movedAt = performance.now();
    onMove();
  });
}

/** A script that waits longer, as for a session's end, is not waited for by a crawler. */
const LATEST_SCRIPT_MS = 10_000;

/** For a page that sends its tab on by itself. The browser fires no such event for its own controls, such as the address bar. */
export function watchLeaving(onLeave: (by: ClientRedirect) => void): void {
  let wasUsed = false;
  const noteUse = (): void => {
    wasUsed = true;
  };
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, noteUse, { capture: true, once: true });
  entries?.addEventListener('navigate', (event) => {
    const { destination, navigationType, userInitiated, downloadRequest } = event;
    const isOnward = navigationType === 'push' || navigationType === 'replace';
    const isToPage = !destination.sameDocument && downloadRequest === null && destination.url.startsWith('http');
    if (!isOnward || !isToPage || userInitiated || wasUsed || navigator.userActivation.isActive) return;
    if (document.querySelector('meta[http-equiv=refresh i][content*=url i]')) onLeave('refresh');
    else if (performance.now() < LATEST_SCRIPT_MS) onLeave('script');
  });
}
