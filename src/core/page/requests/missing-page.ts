// A site's response to a URL that cannot exist shows what its missing pages look like, in any language.

import { topFolder } from '../../text/url-parts';
import { mayRequest } from '../../urls/may-act';
import { isNameOfHomePage, isVersionOf } from '../../urls/page-paths';
import { addressOnPage, originOf } from '../../urls/web-url';
import type { Markup, ServedPage } from '../indexing/facts';
import { mayForbid } from '../indexing/read-tags';
import type { PageTarget } from './page-requests';

export const MADE_UP_NAME = 'no-such-page-';

/** In the folder that holds most of `targets`, and ending as its URLs do, since a site may treat each folder in its own way. */
export function madeUpTarget(targets: readonly PageTarget[], number: number): PageTarget {
  const byFolder = [...Map.groupBy(targets, ({ url }) => topFolder(url))].sort((a, b) => b[1].length - a[1].length);
  const [folder, own] = byFolder[0]!;
  const { url: example, initiator } = own.at(-1)!;
  const name = MADE_UP_NAME + number + (/.(\/|\.html?)$/.exec(new URL(example).pathname)?.[1] ?? '');
  // Below a page's own id or name, a site may show that page whatever follows.
  const isFolder =
    own.length > 2 && !/\d[^/]*\/$/.test(new URL(folder).pathname) && mayRequest(folder + name, 'crawled');
  return { url: isFolder ? folder + name : `${originOf(example)}/${name}`, initiator, trust: 'crawled' };
}

const placeOf = (url: string): string => new URL(url).pathname.replace(/\/$/, '');

/** A site may show its home page, or the folder's page, for a URL that has none. */
function isFallback(url: string, missing: ServedPage): boolean {
  const canonicals = missing.markup!.tags.flatMap(
    ({ kind, value }) => (kind === 'canonical' && addressOnPage(value, missing.url)) || [],
  );
  const folder = new URL('.', missing.url.replace(/\/$/, '')).href;
  return isNameOfHomePage(url) || [folder, ...canonicals].map(placeOf).includes(placeOf(url));
}

/** Of two pages whose HTML was read. */
export const haveSameHeading = (a: Markup, b: Markup): boolean =>
  a.gist!.heading !== '' && a.gist!.heading === b.gist!.heading && a.face!.title === b.face!.title;

export function compareWithMissingPage(
  page: ServedPage,
  missing: ServedPage | undefined,
): ServedPage['likeMissingPage'] {
  const { requested, url, markup } = page;
  if (missing?.response?.status !== 200 || !missing.markup?.gist || !markup?.gist) return undefined;
  if (!placeOf(missing.url).includes(MADE_UP_NAME)) {
    const isSameEnd = originOf(url) === originOf(missing.url) && placeOf(url) === placeOf(missing.url);
    return isSameEnd && url !== requested && !isVersionOf(requested, url) ? 'same-end' : undefined;
  }
  if (isFallback(url, missing) || markup.tags.some(mayForbid) !== missing.markup.tags.some(mayForbid)) return undefined;
  if (markup.gist.hash === missing.markup.gist.hash) return 'same-text';
  // An error page may show a changing list of products.
  const isAsLong = Math.abs(markup.gist.words - missing.markup.gist.words) <= missing.markup.gist.words / 3;
  return isAsLong && haveSameHeading(markup, missing.markup) ? 'same-heading' : undefined;
}
