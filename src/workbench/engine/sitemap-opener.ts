import { proxy, transfer } from 'comlink';
import type { Opened, SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import { openSitemap } from '../../platform/net/open-sitemap';

/** Lets the engine stream sitemaps through this page, which alone can make guarded requests. */
export function sitemapOpener(signal: AbortSignal): (source: SitemapSource) => Promise<Opened> {
  return proxy(async (source: SitemapSource) => {
    const opened = await openSitemap(source, signal);
    return 'body' in opened ? transfer(opened, [opened.body]) : opened;
  });
}
