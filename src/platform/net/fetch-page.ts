// A page as a stranger is served it. This needs a DOM, so it runs in a view and not in the worker.
import type { Hop, ServedPage } from '../../core/indexing/facts';
import type { PageResources } from '../../core/indexing/page-protocol';
import { faceOf } from '../../core/indexing/read-face';
import { resourcesIn } from '../../core/indexing/read-resources';
import { mayBeHtml, readResponse, robotsHeadersOf } from '../../core/indexing/read-response';
import { markupOf, tagsIn } from '../../core/indexing/read-tags';
import { pageAddress } from '../../core/urls/web-url';
import { guardedFetch, withinTimeLimit } from './guarded-fetch';
import { bodyFailure, readUpTo } from './read-answer';
import type { TracedHop } from './request-trace';

/** Google reads no more of a page. */
const PAGE_SIZE_LIMIT = 2 * 1024 ** 2;

export interface FetchedPage {
  served: ServedPage;
  /** What its HTML names. None of it is loaded. */
  resources: PageResources;
}

/** The browser's own decoder and parser, which here run and load nothing. Null for XHTML that is not well-formed. */
function parse(bytes: Uint8Array<ArrayBuffer>, contentType: string): Promise<Document | null> {
  const url = URL.createObjectURL(new Blob([bytes], { type: contentType || 'text/html' }));
  return new Promise<Document | null>((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: 'document' });
    request.addEventListener('loadend', () => resolve(request.responseXML));
    request.open('GET', url);
    request.send();
  }).finally(() => URL.revokeObjectURL(url));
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
export function fetchPage(requested: string, namedBy: string): Promise<FetchedPage> {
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
    const html = await parse(bytes, response.contentType);
    if (!html) return page({ ...load, response });

    const base = pageAddress(html.querySelector('base[href]')?.getAttribute('href') ?? '', load.url) ?? load.url;
    const markup = markupOf(tagsIn(html), base);
    const isCut = markup.isCut || bytes.length > PAGE_SIZE_LIMIT;
    return page({ ...load, response, markup: { ...markup, isCut, face: faceOf(html) } }, resourcesIn(html, base));
  });
}
