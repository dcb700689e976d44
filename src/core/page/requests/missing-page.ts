// A site's response to a URL that cannot exist shows what its missing pages look like, in any language.

import { topFolder } from '../../text/url-parts';
import { mayRequest } from '../../urls/may-act';
import { isNameOfHomePage } from '../../urls/page-paths';
import { addressOnPage, originOf } from '../../urls/web-url';
import type { ServedPage } from '../indexing/facts';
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

/** Whether a page has the title, text and noindex of `missing`, and is not itself the page that the site falls back to. */
export function isLikeMissingPage({ url, markup }: ServedPage, missing: ServedPage | undefined): boolean {
  const isShown = missing?.response?.status === 200 && missing.url.includes(MADE_UP_NAME);
  if (!isShown || !markup?.gist || markup.gist.hash !== missing.markup?.gist?.hash) return false;
  if (markup.tags.some(mayForbid) !== missing.markup.tags.some(mayForbid)) return false;
  const place = (each: string): string => new URL(each).pathname.replace(/\/$/, '');
  const canonicals = missing.markup.tags.flatMap(
    ({ kind, value }) => (kind === 'canonical' && addressOnPage(value, missing.url)) || [],
  );
  return (
    !isNameOfHomePage(url) &&
    ![new URL('.', missing.url.replace(/\/$/, '')).href, ...canonicals].map(place).includes(place(url))
  );
}
