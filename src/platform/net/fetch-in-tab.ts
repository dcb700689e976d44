// Firefox keeps a site's HTTP password, and a container's cookies, from an extension's pages. The site's own tab has them.
import { scripting, tabs } from 'webextension-polyfill';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import { parseWebUrl, robotsUrl } from '../../core/urls/web-url';
import { WEB_URLS } from '../access';
import { inPrivateWindow } from '../environment';
import { TIME_LIMIT_MS } from './read-answer';
import type { Answer } from './send';

type Reply = { status: number; headers: [string, string][]; body: Blob } | 'timeout' | 'network';

/**
 * Runs in the tab, so it can use nothing from outside itself. The request's mode makes it fail if the tab has left the
 * site.
 */
async function readInTab(url: string, limit: number, timeLimitMs: number): Promise<Reply> {
  const signal = AbortSignal.timeout(timeLimitMs);
  try {
    const response = await fetch(url, {
      signal,
      mode: 'same-origin',
      redirect: 'manual',
      cache: 'no-store',
      referrerPolicy: 'no-referrer',
    });
    const headers: [string, string][] = [];
    response.headers.forEach((value, name) => void headers.push([name, value]));
    return { status: response.status, headers, body: (await response.blob()).slice(0, limit) };
  } catch {
    return signal.aborted ? 'timeout' : 'network';
  }
}

/** Asks for robots.txt from the site's most recently used tab. Undefined where it has none. */
export async function fetchRobotsInTab(origin: string): Promise<Answer | undefined> {
  const open = await tabs.query({ url: WEB_URLS, discarded: false });
  const [tab] = open
    .filter(({ url, incognito }) => parseWebUrl(url)?.origin === origin && incognito === inPrivateWindow)
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  if (!tab) return undefined;
  const [injected] = await scripting.executeScript({
    target: { tabId: tab.id! },
    func: readInTab as (...args: unknown[]) => unknown,
    args: [robotsUrl(origin), SIZE_LIMIT + 1, TIME_LIMIT_MS],
    injectImmediately: true,
  });
  const reply = (injected?.result ?? 'network') as Reply;
  if (typeof reply === 'string') return { failure: reply, redirects: [] };
  const { status, headers, body } = reply;
  // An error response has status 0, as a redirect that was not followed has.
  const response = status === 0 ? Response.error() : new Response(body.size > 0 ? body : null, { status, headers });
  return { response, redirects: [] };
}
