// Chromium's fetch checks a server's real address, and its private windows have a network session of their own.
// Firefox offers neither, so there each of our requests is held at every hop, and these listeners stand in.
import browser from 'webextension-polyfill';
import { leadsInward } from '../../core/urls/private-hosts';
import { belongsTo, ownRequests, type Trace } from './request-trace';

type Reply = browser.WebRequest.BlockingResponse;

/** Firefox would write these to the profile, with the host's name, even for a private tab. */
const REMEMBERED_HEADERS = /^(strict-transport-security|alt-svc)$/i;

/** A name that does not resolve is let through, so that the request fails with the browser's own reason. */
const lookUp = (hostname: string): Promise<string[]> =>
  browser.dns.resolve(hostname).then(
    ({ addresses }) => addresses,
    () => [],
  );

/** The listeners last for one request only, since they also hold up the requests of sites' service workers. */
export async function withFirefoxGuard(
  trace: Trace,
  namedBy: string,
  request: () => Promise<Response>,
): Promise<Response> {
  let previous = namedBy;

  async function checkHop(
    hop: browser.WebRequest.OnBeforeRequestDetailsType & { proxyInfo?: { type: string } },
  ): Promise<Reply> {
    if (!belongsTo(trace, hop)) return {};
    const from = previous;
    previous = hop.url;
    // A proxy resolves names itself, and a lookup would go around it.
    if (hop.proxyInfo && hop.proxyInfo.type !== 'direct') return {};
    trace.wasRefused = await leadsInward(from, hop.url, lookUp);
    return { cancel: trace.wasRefused };
  }

  function dropRemembered(answer: browser.WebRequest.OnHeadersReceivedDetailsType): Reply {
    if (!belongsTo(trace, answer)) return {};
    return { responseHeaders: answer.responseHeaders?.filter(({ name }) => !REMEMBERED_HEADERS.test(name)) };
  }

  const { onBeforeRequest, onHeadersReceived } = browser.webRequest;
  onBeforeRequest.addListener(checkHop, ownRequests, ['blocking']);
  onHeadersReceived.addListener(dropRemembered, ownRequests, ['blocking', 'responseHeaders']);
  try {
    // Its answer comes only after the listeners are in place.
    await browser.webRequest.handlerBehaviorChanged();
    return await request();
  } finally {
    onBeforeRequest.removeListener(checkHop);
    onHeadersReceived.removeListener(dropRemembered);
  }
}
