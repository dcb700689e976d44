import type { Browser } from 'webextension-polyfill';
import type { Badge } from '../core/report/badge';
import type { TabInfo } from './tabs';

// Both browsers have `chrome`. These calls come before the popup's first paint, which the polyfill would delay.
declare const chrome: Browser;

export async function activeTab(): Promise<TabInfo> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return { id: tab?.id ?? chrome.tabs.TAB_ID_NONE, url: tab?.url };
}

export async function readBadge(tabId: number): Promise<Omit<Badge, 'color'>> {
  const [text, title] = await Promise.all([chrome.action.getBadgeText({ tabId }), chrome.action.getTitle({ tabId })]);
  return { text, title };
}
