import { isBotCheck } from '../../crawl/gates';
import type { PageResponse } from './facts';

/** Firewalls and busy servers return these to us, and may let a real crawler in. With 444, nginx closes the connection. */
export const REFUSALS = [403, 406, 429, 444, 503];

export interface Header {
  name: string;
  value?: string;
}

function valuesOf(headers: readonly Header[], name: string): string[] {
  return headers
    .flatMap((header) => (header.name.toLowerCase() === name ? (header.value ?? '').split('\n') : []))
    .filter(Boolean);
}

export function robotsHeadersOf(headers: readonly Header[] = []): string[] {
  return valuesOf(headers, 'x-robots-tag');
}

/** What a page's response says about indexing. */
export function readResponse(status: number, headers: readonly Header[], headersJoined: boolean): PageResponse {
  const first = (name: string): string | undefined => valuesOf(headers, name)[0];
  return {
    status,
    contentType: first('content-type') ?? '',
    robotsHeaders: robotsHeadersOf(headers),
    headersJoined,
    linkHeaders: valuesOf(headers, 'link').filter((value) => /canonical|hreflang/i.test(value)),
    refreshHeader: first('refresh'),
    isBotCheck: isBotCheck(first),
    headerBytes: headers.reduce((sum, { name, value = '' }) => sum + `${name}: ${value}\r\n`.length, 0),
  };
}

/** Without a type, browsers and crawlers go by the content, which may be HTML. */
export function mayBeHtml({ contentType }: PageResponse): boolean {
  return /html|^$/i.test(contentType);
}
