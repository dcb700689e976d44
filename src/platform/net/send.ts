import { failureFromError } from '../../core/crawl/network-errors';
import type { Failure } from '../../core/crawl/snapshot';
import type { Header } from '../../core/page/indexing/read-response';
import { pageAddress } from '../../core/urls/web-url';
import { hasAccessTo } from '../access';
import { separateHeaders, type Trace, type TracedHop, waitForEvents } from './request-trace';

export type Answer = { redirects: TracedHop[] } & (
  | { response: Response; separateHeaders?: Header[]; failure?: undefined }
  | { response?: undefined; failure: Failure; error?: string }
);

export interface RequestOptions extends RequestInit {
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** A redirect that fails this is not followed, and the request fails as `may-act`. */
  mayFollow?: (target: string) => boolean;
}

/** One request, with its hops and the cause of its failure. Only the guards call it. */
export async function send(url: string, options: RequestOptions, trace: Trace): Promise<Answer> {
  const { redirects } = trace;
  try {
    // no-store keeps a fix from hiding behind the HTTP cache, and private visits off the disk.
    const response = await fetch(`${url}#${trace.tag}`, { credentials: 'omit', ...options, cache: 'no-store' });
    if (response.redirected) await waitForEvents(trace, () => redirects.at(-1)?.to === pageAddress(response.url));
    const hasRobotsHeader = response.headers.has('x-robots-tag');
    return { response, redirects, separateHeaders: hasRobotsHeader ? await separateHeaders(trace) : undefined };
  } catch {
    if (options.signal.aborted) return { failure: 'timeout', redirects };
    await waitForEvents(trace, () => trace.error !== undefined);
    if (!(await hasAccessTo(redirects.at(-1)?.to || url))) return { failure: 'no-access', redirects };
    return { failure: failureFromError(trace.error), error: trace.error, redirects };
  }
}
