// Chromium lets no listener hold a request. Request rules stop private names, and `fetch` checks the real address.
// Where it cannot, the address is checked once it has answered.
import { BROWSER_REDIRECT_LIMIT } from '../../core/crawl/network-errors';
import type { Redirect } from '../../core/crawl/snapshot';
import { firstInwardStep, isPrivateAddress } from '../../core/urls/private-hosts';
import { originOf, robotsUrl } from '../../core/urls/web-url';
import { checksAddressSpace } from '../environment';
import { installRequestRules, withoutLanguage, withPass, withUserAgent } from './request-rules';
import { startListening, type Trace, traced, waitForEvents } from './request-trace';
import { type Answer, type RequestOptions, send } from './send';

/** The standard gives the value `public` no effect, but Chromium enforces it. A browser test fails if that changes. */
type Options = RequestOptions & { targetAddressSpace?: 'public' };

const WRONG_ADDRESS_SPACE = 'net::ERR_FAILED';
const STOPPED_BY_RULE = 'net::ERR_BLOCKED_BY_CLIENT';

const isHeldRedirect = ({ response }: Answer): boolean => response?.type === 'opaqueredirect';

async function sendUnderRules(url: string, options: Options, trace: Trace): Promise<Answer> {
  const answer = await withUserAgent(options.headers?.['user-agent'], trace.tag, () => send(url, options, trace));
  if (options.mayFollow && isHeldRedirect(answer)) {
    await waitForEvents(trace, () => trace.redirects.length > 0 || trace.status !== undefined);
    // A redirect without a Location leads nowhere, and is itself the answer.
    if (trace.status) return { response: new Response(null, { status: trace.status }), redirects: [] };
  }
  if (answer.response || answer.failure === 'timeout' || answer.failure === 'no-access') return answer;
  const last = answer.redirects.at(-1)?.to || url;
  const wasStopped = isPrivateAddress(last) && (!isPrivateAddress(url) || answer.error === STOPPED_BY_RULE);
  return wasStopped ? { ...answer, failure: 'private-address' } : answer;
}

const attempt = (url: string, options: Options): Promise<Answer> =>
  traced((trace) => sendUnderRules(url, options, trace));

async function fetchPrivate(url: string, options: RequestOptions, earlier: Redirect[]): Promise<Answer> {
  const origin = originOf(url);
  const answer = await traced((trace) => withPass(origin, trace.tag, () => sendUnderRules(url, options, trace)));
  const redirects = [...earlier, ...answer.redirects];
  const next = answer.redirects.at(-1)?.to;
  const leftOwnSite =
    answer.failure &&
    answer.error === STOPPED_BY_RULE &&
    answer.redirects.slice(0, -1).every(({ to }) => originOf(to) === origin);
  if (!next || !leftOwnSite) return { ...answer, redirects };
  // The exemption covers only its own origin, so a redirect to another is followed by a new request.
  if (redirects.length >= BROWSER_REDIRECT_LIMIT) return { failure: 'redirect-loop', redirects };
  if (isPrivateAddress(next)) return fetchPrivate(next, options, redirects);
  const rest = await fetchPublic(next, origin, options);
  return { ...rest, redirects: [...redirects, ...rest.redirects] };
}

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
    if (response) await waitForEvents(trace, () => trace.addresses.size > 0);
    return trace.addresses.get(new URL(origin).hostname);
  });
}

/** The request cannot be stopped, but nothing that a private address answered is read, shown or stored. */
function fetchAndDiscardPrivate(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  return traced(async (trace) => {
    const answer = await sendUnderRules(url, options, trace);
    const { response, redirects } = answer;
    if (initiator === originOf(url) && redirects.length === 0) return answer;
    const isSeen = (): boolean => trace.status !== undefined || (isHeldRedirect(answer) && redirects.length > 0);
    if (response) await waitForEvents(trace, isSeen);
    async function lookUp(hostname: string): Promise<string[]> {
      const isNamer = hostname === new URL(initiator).hostname;
      const address = trace.addresses.get(hostname) ?? (isNamer && (await probeAddress(initiator, options.signal)));
      return address ? [address] : [];
    }
    const inward = await firstInwardStep([initiator, url, ...redirects.flatMap(({ to }) => to || [])], lookUp);
    if (inward === -1 && (!response || isSeen())) return answer;
    void response?.body?.cancel();
    if (inward === -1) return { failure: 'network', redirects };
    return { failure: 'private-address', redirects: redirects.slice(0, inward - 1) };
  });
}

async function fetchPublic(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  if (!checksAddressSpace) return fetchAndDiscardPrivate(url, initiator, options);
  const { signal } = options;
  const answer = await attempt(url, { ...options, targetAddressSpace: 'public' });
  if (answer.failure !== 'network' || answer.error !== WRONG_ADDRESS_SPACE) return answer;
  const refusal: Answer = { failure: 'private-address', redirects: answer.redirects };
  if (answer.redirects.some((hop) => hop.status !== 0)) return refusal;
  // A server can cause this error too, with a redirect that the browser rejects. The probe follows none.
  if (!(await resolvesPrivately(originOf(url), signal))) return answer;
  // The name looks public but leads to a private address: an intranet site, or a trick.
  const isOwn =
    initiator === originOf(url) || isPrivateAddress(initiator) || (await resolvesPrivately(initiator, signal));
  return isOwn ? attempt(url, options) : refusal;
}

const fetchAnywhere = (url: string, initiator: string, options: RequestOptions): Promise<Answer> =>
  isPrivateAddress(url) ? fetchPrivate(url, options, []) : fetchPublic(url, initiator, options);

/** No rule can tell which addresses could act, so each hop is a request of its own. */
async function fetchHopByHop(
  url: string,
  initiator: string,
  options: RequestOptions,
  earlier: Redirect[],
): Promise<Answer> {
  const answer = await fetchAnywhere(url, initiator, { ...options, redirect: 'manual' });
  const redirects = [...earlier, ...answer.redirects];
  if (!isHeldRedirect(answer)) return { ...answer, redirects };
  const next = answer.redirects.at(-1)?.to;
  if (!next) return { failure: 'network', redirects };
  if (redirects.length > BROWSER_REDIRECT_LIMIT) return { failure: 'redirect-loop', redirects };
  if (isPrivateAddress(next) && !isPrivateAddress(url)) return { failure: 'private-address', redirects };
  if (!options.mayFollow!(next)) return { failure: 'may-act', redirects };
  // A site that redirects to itself gains no more trust than it was named with.
  return fetchHopByHop(next, originOf(next) === originOf(url) ? initiator : originOf(url), options, redirects);
}

export async function fetchInChromium(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  startListening();
  await installRequestRules();
  return withoutLanguage(() =>
    options.mayFollow ? fetchHopByHop(url, initiator, options, []) : fetchAnywhere(url, initiator, options),
  );
}
