import type { ServedPage } from '../../core/page/indexing/facts';
import type { PageContent } from '../../core/page/indexing/page-content';
import { downloadPage } from './download-page';

export interface FetchedPage {
  served: ServedPage;
  content?: PageContent;
}

/** One page, with its HTML read on this thread. For many pages, see `requestPages`. */
export async function fetchPage(...request: Parameters<typeof downloadPage>): Promise<FetchedPage> {
  const { served, html } = await downloadPage(...request);
  if (!html) return { served };
  // The parser is large, so it is not loaded before the first page.
  const { readHtml } = await import('../../core/page/indexing/read-html');
  const { markup, content } = readHtml(html, served.response!.contentType, served.url);
  return { served: { ...served, markup }, content };
}
