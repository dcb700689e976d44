// Among several columns of URLs: which is the user's own, and which stands in for another.
import { urlInCell } from '../rows/url-cell';
import { URL_LIKE_HEADER } from './find-header';

export const EARLIER = /(?<![a-z])(previous|prev|prior|former)(?![a-z])/i;
const PERIOD = new RegExp(`${EARLIER.source}|current`, 'i');
const RIVAL = /competitor|rival|wettbewerb|konkurren|concurrent/i;
/** A crawl of a staging site has the live site's URLs in these. */
const ABOUT_ANOTHER = /canonical|redirect|refer|hreflang|alternate|final/i;

export type Owner = 'own' | 'unknown' | 'rival';

const domainOf = (url: string): string => `.${new URL(url).hostname.replace(/^www\./, '')}`;

/** With or without www, on either scheme, and on a subdomain. */
function isOnSite(url: string, site: string): boolean {
  return domainOf(url).endsWith(domainOf(site)) || domainOf(site).endsWith(domainOf(url));
}

/** `cells` are those that hold a URL. A path says nothing of its owner. */
export function ownerOf(name: string, cells: readonly string[], site: string | undefined): Owner {
  const urls = cells.filter((cell) => cell.includes('/')).flatMap((cell) => urlInCell(cell, undefined) ?? []);
  if (site && urls.filter((url) => isOnSite(url, site)).length > cells.length / 2)
    return ABOUT_ANOTHER.test(name) ? 'unknown' : 'own';
  const isNamedAfterHost = urls[0] !== undefined && name.toLowerCase().includes(domainOf(urls[0]).slice(1));
  return isNamedAfterHost || RIVAL.test(name) ? 'rival' : 'unknown';
}

/**
 * The column with the same URLs in another period. Ahrefs leaves `Current URL` empty for a page that no longer ranks,
 * and such a page is the likeliest to be blocked.
 */
export function twinOf(header: readonly string[], column: number): number | undefined {
  const subject = (name: string): string => name.replace(PERIOD, '').replace(/\P{L}/gu, '').toLowerCase();
  const own = header[column] ?? '';
  if (!URL_LIKE_HEADER.test(own)) return undefined;
  const twin = header.findIndex((name) => subject(name) === subject(own) && EARLIER.test(name) !== EARLIER.test(own));
  return twin === -1 ? undefined : twin;
}
