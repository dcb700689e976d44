import { contextMenus, type Menus, type Tabs, windows } from 'webextension-polyfill';
import { pageAddress } from '../core/urls/web-url';
import { WEB_URLS } from '../platform/access';
import { checkUrl } from '../platform/own-urls';

const CHECK_LINK = 'check-link';

export async function addLinkMenu(): Promise<void> {
  // Chromium's private worker has an item of its own, and `removeAll` would take the other worker's too.
  await contextMenus.remove(CHECK_LINK).catch(() => undefined);
  contextMenus.create({
    id: CHECK_LINK,
    title: 'Check this link',
    contexts: ['link'],
    targetUrlPatterns: WEB_URLS,
  });
}

/** Shows the popup's answer for the link in a small window, without visiting it. */
export async function checkLink({ menuItemId, linkUrl }: Menus.OnClickData, tab?: Tabs.Tab): Promise<void> {
  const url = pageAddress(linkUrl);
  if (menuItemId !== CHECK_LINK || !url) return;
  await windows.create({
    url: checkUrl(url),
    type: 'popup',
    width: 420,
    height: 640,
    incognito: tab?.incognito,
  });
}
