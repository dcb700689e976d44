import LinkHeader from 'http-link-header';

/** The library gets one link at a time: given a list, it loses whatever follows a bare `crossorigin` or a malformed link. */
export function headerLinks(headers: readonly string[] = [], rel: string): LinkHeader.Reference[] {
  return headers
    .flatMap((header) => header.match(/<[^<>]*>(?:"[^"]*"|[^"<])*/g) ?? [])
    .flatMap((link) => {
      try {
        return LinkHeader.parse(link).rel(rel);
      } catch {
        // By RFC 8288 this is no link, so it names nothing.
        return [];
      }
    });
}
