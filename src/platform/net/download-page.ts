// Requests a page without cookies, as a crawler does.

import { isBotCheckPage } from '../../core/crawl/gates';
import type { Hop, ServedPage } from '../../core/page/indexing/facts';
import type { PageContent } from '../../core/page/indexing/page-content';
import { PAGE_DOWNLOAD_LIMIT } from '../../core/page/indexing/page-protocol';
import { mayBeHtml, readResponse, robotsHeadersOf } from '../../core/page/indexing/read-response';
import { guardedFetch, type PageOptions } from './guarded-fetch';
import { bodyFailure, readUpTo, withinTimeLimit } from './read-answer';
import type { TracedHop } from './request-trace';

/** The hops that a server made. Each leaves from where the one before led. */
function hopsFrom(url: string, redirects: readonly TracedHop[]): Hop[] {
  return redirects
    .map(({ status, headers }, at) => ({
      url: redirects[at - 1]?.to || url,
      status,
      robotsHeaders: robotsHeadersOf(headers),
    }))
    .filter(({ status }) => status !== 0);
}

/** A page whose HTML has not been read yet. */
export interface Download {
  served: ServedPage;
  html?: Uint8Array;
  /** The Retry-After header. */
  retryAfter?: string;
}

/** `initiator` is as for `guardedFetch`. A failure is a part of the answer, and not thrown. */
export function downloadPage(
  requested: string,
  initiator: string,
  cancelled?: AbortSignal,
  options?: PageOptions,
): Promise<Download> {
  const at = Date.now();
  return withinTimeLimit<Download>(async (signal) => {
    const answer = await guardedFetch(requested, initiator, signal, 'page', options);
    const { redirects } = answer;
    const load = { requested, at, url: redirects.at(-1)?.to || requested, hops: hopsFrom(requested, redirects) };
    if (!answer.response) return { served: { ...load, failure: answer.failure } };
    const { status, headers, body, redirected } = answer.response;
    // Without the hops, another page's answer would pass for this one's.
    if (redirected && redirects.length === 0) return { served: { ...load, failure: 'network' } };

    const lines = answer.separateHeaders ?? [...headers].map(([name, value]) => ({ name, value }));
    const response = readResponse(status, lines, !answer.separateHeaders);
    const download = { served: { ...load, response }, retryAfter: headers.get('retry-after') ?? undefined };
    if (!mayBeHtml(response)) return download;
    const html = await readUpTo(PAGE_DOWNLOAD_LIMIT, body).catch(() => undefined);
    if (!html) return { served: { ...load, failure: bodyFailure(signal) } };
    response.isBotCheck ||= status < 300 && isBotCheckPage(new TextDecoder().decode(html));
    return { ...download, html };
  }, cancelled);
}

/** One page, with its HTML read on this thread. For many pages, see `requestPages`. */
export async function fetchPage(
  ...request: Parameters<typeof downloadPage>
): Promise<{ served: ServedPage; content?: PageContent }> {
  const { served, html } = await downloadPage(...request);
  if (!html) return { served };
  // The parser is large, so it is not loaded before the first page.
  const { readHtml } = await import('../../core/page/indexing/read-html');
  const { markup, content } = readHtml(html, served.response!.contentType, served.url);
  return { served: { ...served, markup }, content };
}
