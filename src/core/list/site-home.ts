// Where a site really begins, which need not be the root of the host that the user named.
import type { ServedPage } from '../page/indexing/facts';
import type { StoredPages } from '../page/stored-page';
import { topFolder } from '../text/url-parts';
import { bareHostname } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import type { Listing } from './listing';
import { stakesOf } from './stakes';

/** The https or www form that a home page redirects to, or else its own origin. */
export function livingOrigin({ requested, url, response }: ServedPage): string {
  return originOf(response && bareHostname(url) === bareHostname(requested) ? url : requested);
}

/** The one folder that holds all of a site's pages, where its root is an error that nothing names or links to. */
export function livingFolder(site: string, listing: Listing, pages: StoredPages): string | undefined {
  const root = `${site}/`;
  const { inSitemap, clicks, inlinksAt } = stakesOf(listing);
  const index = listing.list.indexOfUrl(root) ?? -1;
  const status = pages.get(root)?.response?.status ?? 0;
  if (status < 400 || !inlinksAt || inlinksAt(index) || inSitemap[index] || clicks[index]) return undefined;
  const working = [...pages.values()].filter(({ url, response }) => response?.status === 200 && url.startsWith(root));
  const [folder, other] = new Set(working.map(({ url }) => topFolder(url)));
  return other === undefined && folder !== root ? folder : undefined;
}
