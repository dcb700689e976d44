// Notices a page that sends its tab on by itself, which to a crawler is a redirect.
import type { ClientRedirect } from '../core/page/indexing/page-protocol';

/** A script that waits longer, as for a session's end, is not waited for by a crawler. */
const LATEST_SCRIPT_MS = 10_000;

/** The browser fires no such event for what the user does in its own controls, such as the address bar. */
export function watchLeaving(onLeave: (by: ClientRedirect) => void): void {
  let wasUsed = false;
  const noteUse = (): void => {
    wasUsed = true;
  };
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, noteUse, { capture: true, once: true });
  window.navigation?.addEventListener('navigate', (event) => {
    const { destination, navigationType, userInitiated, downloadRequest } = event;
    const isOnward = navigationType === 'push' || navigationType === 'replace';
    const isToPage = !destination.sameDocument && downloadRequest === null && destination.url.startsWith('http');
    if (!isOnward || !isToPage || userInitiated || wasUsed || navigator.userActivation.isActive) return;
    if (document.querySelector('meta[http-equiv=refresh i][content*=url i]')) onLeave('refresh');
    else if (performance.now() < LATEST_SCRIPT_MS) onLeave('script');
  });
}
