// Chromium lets no listener hold a request, so we follow redirects ourselves and check each hop before it is sent. A
// request rule would also catch the user's own pages: a site's service worker passes on our links' navigations as ours.
import { BROWSER_REDIRECT_LIMIT } from '../../core/crawl/network-errors';
import type { Redirect } from '../../core/crawl/snapshot';
import { isPrivateAddress, leadsInward } from '../../core/urls/private-hosts';
import { originOf, robotsUrl } from '../../core/urls/web-url';
import { checksAddressSpace } from '../environment';
import { type Trace, traced, untilListening, waitForEvents } from './request-trace';
import { type Answer, type RequestOptions, send } from './send';
import { withUserAgent } from './user-agent-rule';

/** The standard gives the value `public` no effect, but Chromium enforces it. A browser test fails if that changes. */
type Options = RequestOptions & { targetAddressSpace?: 'public' };

const WRONG_ADDRESS_SPACE = 'net::ERR_FAILED';

const REFUSAL: Answer = { failure: 'private-address', redirects: [] };

const isHeldRedirect = ({ response }: Answer): boolean => response?.type === 'opaqueredirect';

/** One request, which follows no redirect. */
function sendHop(url: string, options: Options, trace: Trace): Promise<Answer> {
  return withUserAgent(options.headers?.['user-agent'], trace.tag, async () => {
    const answer = await send(url, { ...options, redirect: 'manual' }, trace);
    if (!isHeldRedirect(answer) || options.redirect === 'manual') return answer;
    await waitForEvents(trace, () => trace.redirects.length > 0 || trace.status !== undefined);
    if (trace.redirects.length > 0) return answer;
    // A redirect without a Location is itself the answer, which `manual` hides. This mode follows none either.
    return send(url, { ...options, redirect: 'error' }, trace);
  });
}

const attempt = (url: string, options: Options): Promise<Answer> => traced((trace) => sendHop(url, options, trace));

/** True also behind a proxy, where the browser cannot know the address. */
async function resolvesPrivately(origin: string, signal: AbortSignal): Promise<boolean> {
  const probe = await attempt(robotsUrl(origin), {
    signal,
    method: 'HEAD',
    redirect: 'manual',
    targetAddressSpace: 'public',
  });
  return probe.failure !== undefined && probe.error === WRONG_ADDRESS_SPACE;
}

/** The address that answers for an origin, if any does. */
function probeAddress(origin: string, signal: AbortSignal): Promise<string | undefined> {
  return traced(async (trace) => {
    const { response } = await send(robotsUrl(origin), { signal, method: 'HEAD', redirect: 'manual' }, trace);
    if (response) await waitForEvents(trace, () => trace.address !== undefined);
    return trace.address;
  });
}

/** Where `fetch` cannot check the address, the request is sent, but nothing that a private one answered is read. */
function fetchAndDiscardPrivate(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  return traced(async (trace) => {
    const answer = await sendHop(url, options, trace);
    if (initiator === originOf(url)) return answer;
    const { response } = answer;
    const isSeen = (): boolean => trace.status !== undefined || trace.redirects.length > 0;
    if (response) await waitForEvents(trace, isSeen);
    async function lookUp(hostname: string): Promise<string[]> {
      const isTarget = hostname === new URL(url).hostname;
      const address = isTarget ? trace.address : await probeAddress(initiator, options.signal);
      return address ? [address] : [];
    }
    const isInward = await leadsInward(initiator, url, lookUp);
    if (!isInward && (!response || isSeen())) return answer;
    void response?.body?.cancel();
    return isInward ? REFUSAL : { failure: 'network', redirects: [] };
  });
}

async function fetchHop(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  if (isPrivateAddress(url)) return isPrivateAddress(initiator) ? attempt(url, options) : REFUSAL;
  if (!checksAddressSpace) return fetchAndDiscardPrivate(url, initiator, options);
  const { signal } = options;
  const answer = await attempt(url, { ...options, targetAddressSpace: 'public' });
  if (answer.failure !== 'network' || answer.error !== WRONG_ADDRESS_SPACE) return answer;
  // A server can cause this error too, with a redirect that the browser rejects.
  if (!(await resolvesPrivately(originOf(url), signal))) return answer;
  // The name looks public but leads to a private address: an intranet site, or a trick.
  const isOwn =
    initiator === originOf(url) || isPrivateAddress(initiator) || (await resolvesPrivately(initiator, signal));
  return isOwn ? attempt(url, options) : REFUSAL;
}

async function follow(url: string, initiator: string, options: RequestOptions, earlier: Redirect[]): Promise<Answer> {
  const answer = await fetchHop(url, initiator, options);
  const redirects = [...earlier, ...answer.redirects];
  if (!isHeldRedirect(answer) || options.redirect === 'manual') return { ...answer, redirects };
  const next = answer.redirects.at(-1)?.to;
  if (!next) return { failure: 'network', redirects };
  if (redirects.length > BROWSER_REDIRECT_LIMIT) return { failure: 'redirect-loop', redirects };
  if (options.mayFollow?.(next) === false) return { failure: 'may-act', redirects };
  // A site that redirects to itself gains no more trust than it was named with.
  return follow(next, originOf(next) === originOf(url) ? initiator : originOf(url), options, redirects);
}

export async function fetchInChromium(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  await untilListening();
  return follow(url, initiator, options, []);
}
