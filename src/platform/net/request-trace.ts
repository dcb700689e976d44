import { runtime, type WebRequest, webRequest } from 'webextension-polyfill';
import type { Redirect } from '../../core/crawl/snapshot';
import type { Header } from '../../core/page/indexing/read-response';
import { pageAddress } from '../../core/urls/web-url';
import { WEB_URLS } from '../access';
import { checksAddressSpace, isFirefox } from '../environment';
import { within } from '../timing';

export interface TracedHop extends Redirect {
  headers?: Header[];
}

/** What `fetch` hides about a request: its hops, its headers line by line, and why it failed. */
export interface Trace {
  /** The fragment by which the request is recognised. */
  tag: string;
  redirects: TracedHop[];
  headers?: Header[];
  /** The IP address that last answered, where the browser tells. */
  address?: string;
  /** Of the last answer, once it has come. */
  status?: number;
  error?: string;
  requestId?: string;
  onEvent?: () => void;
}

/** Events can arrive after the fetch has settled; a quarter of a second has been seen. */
const EVENT_WAIT_MS = 2000;

const traces = new Set<Trace>();
let tracesHeaders = false;

/** Matches this context's requests, and some others. */
export const ownRequests: WebRequest.RequestFilter = { urls: WEB_URLS, types: ['xmlhttprequest'] };

interface RequestEvent {
  url: string;
  requestId: string;
}

/** A redirect can replace the tag, so the request's id is noted when the tag is first seen. */
export function belongsTo(trace: Trace, { url, requestId }: RequestEvent): boolean {
  if (url.endsWith(`#${trace.tag}`)) trace.requestId = requestId;
  return trace.requestId === requestId;
}

/** A hop that the browser made by itself, such as an upgrade to https. No crawler meets it. */
export function isBrowserHop({ statusCode, statusLine }: WebRequest.OnBeforeRedirectDetailsType): boolean {
  return !(statusCode >= 300 && statusCode < 400) || /internal redirect/i.test(statusLine ?? '');
}

/** Records events in these traces, until the function that it gives is called. */
export function record(recorded: Iterable<Trace>): () => void {
  function update(event: RequestEvent & { ip?: string }, change: (trace: Trace) => unknown): void {
    for (const trace of recorded) {
      if (!belongsTo(trace, event)) continue;
      if (event.ip) trace.address = event.ip;
      change(trace);
      trace.onEvent?.();
    }
  }
  const noteHop = (hop: WebRequest.OnBeforeRedirectDetailsType): void =>
    update(hop, ({ redirects }) =>
      redirects.push({
        status: isBrowserHop(hop) ? 0 : hop.statusCode,
        to: pageAddress(hop.redirectUrl) ?? '',
        ...(tracesHeaders && { headers: hop.responseHeaders }),
      }),
    );
  const noteError = (failure: WebRequest.OnErrorOccurredDetailsType): void =>
    update(failure, (trace) => Object.assign(trace, { error: failure.error }));
  const noteResponse = (response: WebRequest.OnResponseStartedDetailsType): void =>
    update(response, (trace) =>
      Object.assign(trace, { headers: response.responseHeaders, status: response.statusCode }),
    );

  const { onBeforeRedirect, onResponseStarted, onErrorOccurred } = webRequest;
  const details: 'responseHeaders'[] = tracesHeaders ? ['responseHeaders'] : [];
  onBeforeRedirect.addListener(noteHop, ownRequests, details);
  if (tracesHeaders || !(isFirefox || checksAddressSpace))
    onResponseStarted.addListener(noteResponse, ownRequests, details);
  onErrorOccurred.addListener(noteError, ownRequests);
  return () => {
    onBeforeRedirect.removeListener(noteHop);
    onResponseStarted.removeListener(noteResponse);
    onErrorOccurred.removeListener(noteError);
  };
}

/** Call once in each context that fetches. The tab filter keeps pages' requests from waking the worker. */
export function traceRequestsOf(tabId: number | undefined, { withHeaders = true } = {}): void {
  ownRequests.tabId = tabId;
  tracesHeaders = withHeaders;
}

let isListening = false;
let ready: Promise<unknown> | undefined;

/**
 * The worker listens from its start. A view starts at its first request, so that its first paint is not delayed. In
 * Firefox a permanent listener slows every page and every wake-up, so there the guard listens only while a request is
 * under way.
 */
export function startListening(): void {
  if (!isListening && !isFirefox) record(traces);
  isListening = true;
}

/** The browser takes calls in order, so this one's answer comes after the listeners are in place. */
export function untilListening(): Promise<unknown> {
  startListening();
  ready ??= runtime.getPlatformInfo();
  return ready;
}

export async function traced<Result>(request: (trace: Trace) => Promise<Result>): Promise<Result> {
  const trace: Trace = { tag: crypto.randomUUID(), redirects: [] };
  traces.add(trace);
  try {
    return await request(trace);
  } finally {
    traces.delete(trace);
  }
}

export async function waitForEvents(trace: Trace, isComplete: () => boolean): Promise<void> {
  const complete = new Promise<void>((resolve) => {
    trace.onEvent = () => isComplete() && resolve();
    trace.onEvent();
  });
  await within(EVENT_WAIT_MS, complete);
}

/** The final response's headers, with repeated ones kept apart. Undefined where this context cannot get them so. */
export async function separateHeaders(trace: Trace): Promise<Header[] | undefined> {
  if (isFirefox || !tracesHeaders) return undefined;
  await waitForEvents(trace, () => trace.headers !== undefined);
  return trace.headers;
}
