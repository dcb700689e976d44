// What the sources say of each URL: its clicks, and who lists it. Severity and requests both go by this.
import { getOrInsertComputed } from '../get-or-insert';
import type { IndexingIssue } from '../import/sheets/indexing-issue';
import { CLICKS_UNIT, countsVisits } from '../text/visit-units';
import type { Trust } from '../urls/may-act';
import type { Listing, Part } from './listing';
import { chooseWeight } from './weights';

export interface ListStakes {
  /** By the sources' best count of visits, whatever the table is weighed by. Empty where there is none. */
  clicks: ArrayLike<number>;
  totalClicks: number;
  /** Reads after a number. It is "clicks" unless the export counts sessions or the like. */
  unit?: string;
  /** 1 for a URL that a sitemap names, as a page or as a translation. */
  inSitemap: Uint8Array;
  sitemapSize: number;
  isLinked: (index: number) => boolean;
  /** The newest Search Console report on robots.txt that lists the URL. */
  googleReportAt: (index: number) => IndexingIssue | undefined;
}

export const googleReportOf = ({ content }: Part): IndexingIssue | undefined =>
  content.kind === 'table' ? content.report.issue : undefined;

function readStakes(listing: Listing): ListStakes {
  const { list, parts } = listing;
  const { weight } = chooseWeight(listing, undefined);
  const unit = weight && countsVisits(weight.unit) ? weight.unit : undefined;
  const clicks = unit ? weight!.valuesFor('') : new Float64Array();
  const inSitemap = new Uint8Array(list.urls.length);
  for (const { content, indexes } of parts)
    for (let row = 0; content.kind === 'sitemaps' && row < indexes.length; row++) inSitemap[indexes[row]!] = 1;
  const links = parts.filter(({ content }) => content.kind === 'links');
  const reports = parts.filter(googleReportOf);
  return {
    clicks,
    totalClicks: clicks.reduce((sum, each) => sum + each, 0),
    unit,
    inSitemap,
    sitemapSize: inSitemap.reduce((sum, each) => sum + each, 0),
    isLinked: (index) => links.some(({ firstRow }) => firstRow[index] !== -1),
    googleReportAt(index) {
      const part = reports.findLast(({ firstRow }) => firstRow[index] !== -1);
      return part && googleReportOf(part);
    },
  };
}

const stakesByParts = new WeakMap<Part[], ListStakes>();

export const stakesOf = (listing: Listing): ListStakes =>
  getOrInsertComputed(stakesByParts, listing.parts, () => readStakes(listing));

/** Sessions are no proof: people also visit the one-time links in their mail. Nor is a link in a signed-in tab. */
export function trustAt(listing: Listing, index: number): Trust {
  const { inSitemap, clicks, unit } = stakesOf(listing);
  return inSitemap[index] || (unit === CLICKS_UNIT && clicks[index]! > 0) ? 'crawled' : 'listed';
}
