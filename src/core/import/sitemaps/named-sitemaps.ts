import { fileStatus } from '../../crawl/file-status';
import { fileOf } from '../../crawl/judge';
import type { Snapshot } from '../../crawl/snapshot';
import { describeOutcome } from '../../crawl/verdict-wording';
import { sitemapLink } from '../../explain/sitemap-links';
import { originOf, withoutFragment } from '../../urls/web-url';
import type { SitemapSource } from './read-sitemaps';

export function namedSitemaps({ origin, outcome, redirects }: Snapshot): SitemapSource[] {
  // After a redirect, the file's words are those of the site that served it.
  const initiator = originOf(redirects.at(-1)?.to || `${origin}/`);
  const urls = (fileOf(outcome)?.sitemaps ?? []).flatMap((record) => sitemapLink(record, origin).urls);
  return [...new Set(urls.map(withoutFragment))].map((url) => ({ url, initiator }));
}

/** Only a file that we saw can be said to name none. */
export function whyNoSitemap(snapshot: Snapshot): string {
  switch (fileStatus(snapshot)) {
    case 'file':
      return 'robots.txt names no sitemap.';
    case 'none':
      return `There is no robots.txt (${describeOutcome(snapshot.outcome)}).`;
    case 'web-page':
      return 'A web page comes in place of robots.txt, so no sitemap is named.';
    case 'withheld':
    case 'failing':
      return 'We could not read robots.txt, so we cannot tell which sitemaps it names.';
  }
}
