// The phrases that the checks and the report share.

import type { ListStakes } from '../list/stakes';
import { andMore, count, formatShare, formatWeight } from '../text/format';
import { type Sentence, type SiteText, say, verbatim } from '../text/sentence';
import { readableUrl } from '../text/url-parts';
import { CLICKS_UNIT } from '../text/visit-units';
import { relativeTo } from '../urls/web-url';
import type { FileFacts } from './facts';

/** A URL as a client reads it: on the audited site, only its path. */
export const addressOn = (site: string, url: string): SiteText => verbatim(readableUrl(relativeTo(site, url)), 500);

export const address = ({ origin }: FileFacts, url: string): SiteText => addressOn(origin, url);

export const isAre = (amount: number): string => (amount === 1 ? 'is' : 'are');

/** "1 sitemap is", "3 sitemaps are" */
export const countIs = (amount: number, one: string): string => `${count(amount, one)} ${isAre(amount)}`;

/** For after "the": "one page", "3 pages". */
export const countAfterThe = (amount: number, one: string): string =>
  amount === 1 ? `one ${one}` : count(amount, one);

/** Any unit but our own is a column's name from the user's file, so it is marked as outside text. */
export const inUnit = (unit: string | undefined, text: string): string | SiteText =>
  unit === undefined || unit === CLICKS_UNIT ? text : verbatim(text);

type Totals = Pick<ListStakes, 'unit' | 'totalClicks'>;

/** ", with 4,107 clicks (12% of all)", where there are any. */
export function withClicks({ unit, totalClicks }: Totals, clicks = 0): Sentence {
  if (clicks === 0) return [];
  return say`, with ${inUnit(unit, formatWeight(clicks, unit!))} (${formatShare(clicks, totalClicks)} of all)`;
}

/** ", with 98% of the clicks", where the site has any. */
export function withClickShare({ unit, totalClicks }: Totals, clicks: number): Sentence {
  return totalClicks > 0 ? say`, with ${formatShare(clicks, totalClicks)} of the ${inUnit(unit, unit!)}` : [];
}

/** "/garden/ and 4 more" */
export const nameUrls = (origin: string, urls: readonly string[]): Sentence =>
  say`${addressOn(origin, urls[0]!)}${andMore(urls.length)}`;
