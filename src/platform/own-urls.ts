import { runtime } from 'webextension-polyfill';

export function workbenchUrl(query: { origin?: string; tab?: number; sent?: string } = {}, view?: string): string {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  return runtime.getURL(`src/workbench/index.html${search.size > 0 ? `?${search}` : ''}${view ? `#${view}` : ''}`);
}

export const optionsUrl: string = runtime.getURL('src/options/index.html');

export const iconUrl: string = runtime.getURL('icons/48.png');

export const welcomeUrl: string = runtime.getURL('src/welcome/index.html');

/** The popup as a page of its own, on a URL that is not open. */
export function checkUrl(url: string): string {
  return runtime.getURL(`src/popup/index.html?${new URLSearchParams({ url })}`);
}
