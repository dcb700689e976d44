import { type WebRequest, webRequest } from 'webextension-polyfill';
import { navigationFailure } from '../core/crawl/network-errors';
import type { Hop, Navigation } from '../core/page/indexing/facts';
import type { ClientRedirect } from '../core/page/indexing/page-protocol';
import { readResponse, robotsHeadersOf } from '../core/page/indexing/read-response';
import { pageAddress } from '../core/urls/web-url';
import { WEB_URLS } from '../platform/access';
import { isFirefox } from '../platform/environment';
import { isBrowserHop } from '../platform/net/request-trace';
import { forgetTab, writeDeparture, writeNavigation } from '../platform/store/tab-records';
import { noteAnswerFrom } from './signs-of-life';

const PAGES: WebRequest.RequestFilter = { urls: WEB_URLS, types: ['main_frame'] };

interface RequestEvent {
  tabId: number;
  requestId: string;
  url: string;
  method: string;
  timeStamp: number;
  fromCache?: boolean;
}

interface Progress {
  requestId: string;
  hops: Hop[];
  isPost: boolean;
  isAnswered: boolean;
}

/** Each tab's newest navigation. */
const underWay = new Map<number, Progress>();

function progressOf({ tabId, requestId, method }: RequestEvent): Progress {
  if (underWay.get(tabId)?.requestId !== requestId)
    underWay.set(tabId, { requestId, hops: [], isPost: method === 'POST', isAnswered: false });
  return underWay.get(tabId)!;
}

function noteRedirect(hop: WebRequest.OnBeforeRedirectDetailsType): void {
  const url = pageAddress(hop.url);
  if (hop.tabId < 0 || !url || isBrowserHop(hop)) return;
  progressOf(hop).hops.push({ url, status: hop.statusCode, robotsHeaders: robotsHeadersOf(hop.responseHeaders) });
}

type Ending = { response: NonNullable<Navigation['response']> } | { failure: NonNullable<Navigation['failure']> };

/** Keeps what became of each page's request, so that browsing never has to ask for a page twice. */
export function recordNavigations(onRecorded: (tabId: number) => void): void {
  function record(event: RequestEvent, ending: Ending): void {
    const url = pageAddress(event.url);
    if (event.tabId < 0 || !url) return;
    const progress = progressOf(event);
    // A body that breaks off leaves the page with the status that it had.
    if (progress.isAnswered) return;
    progress.isAnswered = true;
    if ('response' in ending && !event.fromCache) noteAnswerFrom(url);
    const { hops, isPost } = progress;
    const navigation = { url, at: event.timeStamp, hops, isPost, isFromCache: event.fromCache ?? false, ...ending };
    void writeNavigation(event.tabId, navigation).then(() => onRecorded(event.tabId));
  }

  const { onBeforeRedirect, onResponseStarted, onErrorOccurred } = webRequest;
  onBeforeRedirect.addListener(noteRedirect, PAGES, ['responseHeaders']);
  onResponseStarted.addListener(
    (event) => record(event, { response: readResponse(event.statusCode, event.responseHeaders ?? [], isFirefox) }),
    PAGES,
    ['responseHeaders'],
  );
  onErrorOccurred.addListener((event) => {
    // The error of a request that a newer one has replaced must not wipe out that one's hops.
    const progress = underWay.get(event.tabId);
    const failure = navigationFailure(event.error, progress?.requestId === event.requestId ? progress.hops.length : 0);
    if (failure) record(event, { failure });
  }, PAGES);
}

export const recordDeparture =
  (by: ClientRedirect) =>
  (tabId: number, from: string | undefined): Promise<unknown> =>
    writeDeparture(tabId, { url: pageAddress(from) ?? '', by, at: Date.now() });

export function forgetNavigations(tabId: number): void {
  underWay.delete(tabId);
  void forgetTab(tabId);
}
