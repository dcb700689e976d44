// Fetches a page as a signed-out visitor gets it.
import type { Hop, ServedPage } from '../../core/indexing/facts';
import { PAGE_SIZE_LIMIT, type PageResources } from '../../core/indexing/page-protocol';
import { mayBeHtml, readResponse, robotsHeadersOf } from '../../core/indexing/read-response';
import { guardedFetch } from './guarded-fetch';
import { bodyFailure, readUpTo } from './read-answer';
import type { TracedHop } from './request-trace';
import { withinTimeLimit } from './time-limit';

export interface FetchedPage {
  served: ServedPage;
  /** What its HTML names. None of it is loaded. */
  resources: PageResources;
}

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

/** `namedBy` is as for `guardedFetch`. A failure is a part of the answer, and not thrown. */
export function fetchPage(requested: string, namedBy: string, cancelled?: AbortSignal): Promise<FetchedPage> {
  const at = Date.now();
  return withinTimeLimit(async (signal) => {
    const answer = await guardedFetch(requested, namedBy, signal, 'page');
    const { redirects } = answer;
    const load = { requested, at, url: redirects.at(-1)?.to || requested, hops: hopsFrom(requested, redirects) };
    const page = (served: ServedPage, declared: PageResources['declared'] = []): FetchedPage => ({
      served,
      resources: { declared, loaded: [], omitted: 0 },
    });
    if (!answer.response) return page({ ...load, failure: answer.failure });
    const { status, headers, body, redirected } = answer.response;
    // Without the hops, another page's answer would pass for this one's.
    if (redirected && redirects.length === 0) return page({ ...load, failure: 'network' });

    const lines = answer.separateHeaders ?? [...headers].map(([name, value]) => ({ name, value }));
    const response = readResponse(status, lines, !answer.separateHeaders);
    if (!mayBeHtml(response)) return page({ ...load, response });
    const bytes = await readUpTo(PAGE_SIZE_LIMIT, body).catch(() => undefined);
    if (!bytes) return page({ ...load, failure: bodyFailure(signal) });
    // The parser is large, so no view loads it before its first page.
    const { readHtml } = await import('../../core/indexing/read-html');
    const { markup, declared } = readHtml(bytes, response.contentType, load.url);
    return page({ ...load, response, markup }, declared);
  }, cancelled);
}
