// Firefox lets a listener hold a request at every hop. Request rules would do too, but there they slow every page.
import { dns, type WebRequest, webRequest } from 'webextension-polyfill';
import { leadsInward } from '../../core/urls/private-hosts';
import { belongsTo, ownRequests, record, type Trace, traced } from './request-trace';
import { type Answer, type RequestOptions, send } from './send';

type HeldRequest = WebRequest.OnBeforeRequestDetailsType & { proxyInfo?: { type: string } };
type Reply = WebRequest.BlockingResponse;

/** Firefox would write these to the profile, with the host's name, even for a private tab. */
const REMEMBERED_HEADERS = /^(strict-transport-security|alt-svc)$/i;

/** A proxy resolves names itself, and a lookup would go around it. A name that fails is left to fail the request. */
async function lookUp(hostname: string, { proxyInfo }: HeldRequest): Promise<string[]> {
  if (proxyInfo && proxyInfo.type !== 'direct') return [];
  return (await dns.resolve(hostname).catch(() => undefined))?.addresses ?? [];
}

/** The listeners last for one request only, since they also hold up the requests of sites' service workers. */
async function sendHopByHop(url: string, namedBy: string, options: RequestOptions, trace: Trace): Promise<Answer> {
  let previous = namedBy;
  let wasRefused = false;

  async function checkHop(hop: HeldRequest): Promise<Reply> {
    if (!belongsTo(trace, hop)) return {};
    wasRefused = await leadsInward(previous, hop.url, (hostname) => lookUp(hostname, hop));
    previous = hop.url;
    return { cancel: wasRefused };
  }

  /** Googlebot states no language. */
  function dropLanguage(request: WebRequest.OnBeforeSendHeadersDetailsType): Reply {
    if (!belongsTo(trace, request)) return {};
    return { requestHeaders: request.requestHeaders?.filter(({ name }) => name.toLowerCase() !== 'accept-language') };
  }

  function dropRemembered(answer: WebRequest.OnHeadersReceivedDetailsType): Reply {
    if (!belongsTo(trace, answer)) return {};
    return { responseHeaders: answer.responseHeaders?.filter(({ name }) => !REMEMBERED_HEADERS.test(name)) };
  }

  const stopRecording = record([trace]);
  const { onBeforeRequest, onBeforeSendHeaders, onHeadersReceived } = webRequest;
  onBeforeRequest.addListener(checkHop, ownRequests, ['blocking']);
  onBeforeSendHeaders.addListener(dropLanguage, ownRequests, ['blocking', 'requestHeaders']);
  onHeadersReceived.addListener(dropRemembered, ownRequests, ['blocking', 'responseHeaders']);
  try {
    // This does nothing in Firefox, but its answer comes only after the listeners are in place.
    await webRequest.handlerBehaviorChanged();
    const answer = await send(url, options, trace);
    return wasRefused ? { failure: 'private-address', redirects: answer.redirects } : answer;
  } finally {
    stopRecording();
    onBeforeRequest.removeListener(checkHop);
    onBeforeSendHeaders.removeListener(dropLanguage);
    onHeadersReceived.removeListener(dropRemembered);
  }
}

export function fetchInFirefox(url: string, namedBy: string, options: RequestOptions): Promise<Answer> {
  return traced((trace) => sendHopByHop(url, namedBy, options, trace));
}
