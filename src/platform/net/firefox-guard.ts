// Firefox lets a listener hold a request at every hop. Request rules would do too, but there they slow every page.
import { dns, type WebRequest, webRequest } from 'webextension-polyfill';
import type { Failure } from '../../core/crawl/snapshot';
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

interface Guarded extends Pick<RequestOptions, 'mayFollow'> {
  /** The URL of the hop before, or at first the origin that named this one. */
  previous: string;
  refusal?: Failure;
}

const underWay = new Map<Trace, Guarded>();

const guardedOf = (event: { url: string; requestId: string }): Guarded | undefined =>
  [...underWay].find(([trace]) => belongsTo(trace, event))?.[1];

async function checkHop(hop: HeldRequest): Promise<Reply> {
  const guarded = guardedOf(hop);
  if (!guarded) return {};
  if (await leadsInward(guarded.previous, hop.url, (hostname) => lookUp(hostname, hop)))
    guarded.refusal = 'private-address';
  else if (guarded.mayFollow?.(hop.url) === false) guarded.refusal = 'may-act';
  guarded.previous = hop.url;
  return { cancel: guarded.refusal !== undefined };
}

function dropRemembered(answer: WebRequest.OnHeadersReceivedDetailsType): Reply {
  if (!guardedOf(answer)) return {};
  return { responseHeaders: answer.responseHeaders?.filter(({ name }) => !REMEMBERED_HEADERS.test(name)) };
}

function listen(): { ready: Promise<unknown>; stop: () => void } {
  const stopRecording = record({ [Symbol.iterator]: () => underWay.keys() });
  const { onBeforeRequest, onHeadersReceived } = webRequest;
  onBeforeRequest.addListener(checkHop, ownRequests, ['blocking']);
  onHeadersReceived.addListener(dropRemembered, ownRequests, ['blocking', 'responseHeaders']);
  return {
    // It asks about no request, and is answered after the listeners are in place. `handlerBehaviorChanged` would be too,
    // but clears every site's memory cache.
    ready: webRequest.getSecurityInfo('0', {}),
    stop() {
      stopRecording();
      onBeforeRequest.removeListener(checkHop);
      onHeadersReceived.removeListener(dropRemembered);
    },
  };
}

/** Requests that overlap share the listeners. They end with the last, since they also hold up sites' service workers. */
let listening: ReturnType<typeof listen> | undefined;

export function fetchInFirefox(url: string, initiator: string, options: RequestOptions): Promise<Answer> {
  return traced(async (trace) => {
    const guarded: Guarded = { previous: initiator, mayFollow: options.mayFollow };
    listening ??= listen();
    underWay.set(trace, guarded);
    try {
      await listening.ready;
      const answer = await send(url, options, trace);
      return guarded.refusal ? { failure: guarded.refusal, redirects: answer.redirects } : answer;
    } finally {
      underWay.delete(trace);
      if (underWay.size === 0) {
        listening?.stop();
        listening = undefined;
      }
    }
  });
}
