import { failureFromError } from '../../core/network-errors';
import type { Failure, Redirect } from '../../core/snapshot';
import { isPrivateAddress } from '../../core/urls/private-hosts';
import { originOf, pageAddress, robotsUrl } from '../../core/urls/web-url';
import { hasAccessTo, isFirefox } from '../browser';
import { withFirefoxGuard } from './firefox-guard';
import { blockPrivateAddresses, withPass } from './request-rules';
import { type Trace, traced, waitForEvents } from './request-trace';

export type Answer = { redirects: Redirect[] } & (
  | { response: Response; failure?: undefined }
  | { response?: undefined; failure: Failure; error?: string }
);

/** Chromium checks this against the server's real address, before sending. Firefox ignores it. */
type Options = RequestInit & { signal: AbortSignal; targetAddressSpace?: 'public' };

const WRONG_ADDRESS_SPACE = 'net::ERR_FAILED';
const STOPPED_BY_RULE = /BLOCKED_BY_CLIENT|NS_ERROR_ABORT/;
const BROWSER_REDIRECT_LIMIT = 20;

async function send(url: string, namedBy: string, options: Options, trace: Trace): Promise<Answer> {
  const { redirects } = trace;
  // no-store keeps a fix from hiding behind the HTTP cache, and private visits off the disk.
  const request = (): Promise<Response> =>
    fetch(`${url}#${trace.tag}`, { ...options, credentials: 'omit', cache: 'no-store' });
  try {
    const response = await (isFirefox ? withFirefoxGuard(trace, namedBy, request) : request());
    if (response.redirected) await waitForEvents(trace, () => redirects.at(-1)?.to === pageAddress(response.url));
    return { response, redirects };
  } catch {
    if (options.signal.aborted) return { failure: 'timeout', redirects };
    await waitForEvents(trace, () => trace.error !== undefined);
    const last = redirects.at(-1)?.to || url;
    if (!(await hasAccessTo(last))) return { failure: 'no-access', redirects };
    const wasStopped =
      trace.wasRefused ||
      (isPrivateAddress(last) && (!isPrivateAddress(url) || STOPPED_BY_RULE.test(trace.error ?? '')));
    return { failure: wasStopped ? 'private-address' : failureFromError(trace.error), error: trace.error, redirects };
  }
}

const attempt = (url: string, namedBy: string, options: Options): Promise<Answer> =>
  traced((trace) => send(url, namedBy, options, trace));

async function fetchPrivate(url: string, signal: AbortSignal, earlier: Redirect[]): Promise<Answer> {
  const origin = originOf(url);
  const answer = await traced((trace) => withPass(origin, trace.tag, () => send(url, origin, { signal }, trace)));
  const redirects = [...earlier, ...answer.redirects];
  const next = answer.redirects.at(-1)?.to;
  const leftOwnSite =
    answer.failure &&
    STOPPED_BY_RULE.test(answer.error ?? '') &&
    answer.redirects.slice(0, -1).every(({ to }) => originOf(to) === origin);
  if (!next || !leftOwnSite) return { ...answer, redirects };
  // The pass ends at its origin, so a redirect out of it goes on as a request of its own.
  if (redirects.length >= BROWSER_REDIRECT_LIMIT) return { failure: 'redirect-loop', redirects };
  if (isPrivateAddress(next)) return fetchPrivate(next, signal, redirects);
  const rest = await fetchPublic(next, origin, signal);
  return { ...rest, redirects: [...redirects, ...rest.redirects] };
}

/** True also behind a proxy, where the browser cannot know the address. */
async function resolvesPrivately(origin: string, signal: AbortSignal): Promise<boolean> {
  const probe = await attempt(robotsUrl(origin), origin, {
    signal,
    method: 'HEAD',
    redirect: 'manual',
    targetAddressSpace: 'public',
  });
  return probe.failure !== undefined && probe.error === WRONG_ADDRESS_SPACE;
}

async function fetchPublic(url: string, namedBy: string, signal: AbortSignal): Promise<Answer> {
  const answer = await attempt(url, namedBy, { signal, targetAddressSpace: 'public' });
  if (answer.failure !== 'network' || answer.error !== WRONG_ADDRESS_SPACE) return answer;
  const refusal: Answer = { failure: 'private-address', redirects: answer.redirects };
  if (answer.redirects.some((hop) => hop.status !== 0)) return refusal;
  // A server can cause this error too, with a redirect that the browser rejects. The probe follows none.
  if (!(await resolvesPrivately(originOf(url), signal))) return answer;
  // The name looks public but leads to a private address: an intranet site, or a trick.
  const isOwn = namedBy === originOf(url) || isPrivateAddress(namedBy) || (await resolvesPrivately(namedBy, signal));
  return isOwn ? attempt(url, namedBy, { signal }) : refusal;
}

/**
 * The only way we reach the network. `namedBy` is the origin whose content gave us the URL,
 * or the URL's own origin when the user chose it. A public origin never leads us to a private one.
 */
export async function guardedFetch(address: string, namedBy: string, signal: AbortSignal): Promise<Answer> {
  const url = pageAddress(address)!;
  await blockPrivateAddresses();
  if (!isPrivateAddress(url)) return fetchPublic(url, namedBy, signal);
  return isPrivateAddress(namedBy) ? fetchPrivate(url, signal, []) : { failure: 'private-address', redirects: [] };
}
