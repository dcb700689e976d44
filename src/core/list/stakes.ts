// What the sources say of each URL: its clicks, and who lists it. Severity and requests both go by this.
import { getOrInsertComputed } from '../get-or-insert';
import type { GoogleReason } from '../import/sheets/indexing-export';
import { linksInSitemaps } from '../import/sitemaps/read-sitemaps';
import type { MapTarget } from '../page/checks/check';
import { CLICKS_UNIT, countsVisits } from '../text/visit-units';
import type { Trust } from '../urls/may-act';
import { type Listing, ofKind, type Part, sitemapsIn } from './listing';
import { chooseWeight, earlierVisits } from './weights';

export const googleReasonOf = (part: Part | undefined): GoogleReason | undefined =>
  part?.content.kind === 'table' ? part.content.report.reason : undefined;

function readStakes(listing: Listing) {
  const { list, parts } = listing;
  const { weight: best } = chooseWeight(listing, undefined);
  const visits = best && countsVisits(best.unit) ? best : undefined;
  const clicks = visits?.valuesFor('') ?? new Float64Array();
  const earlierClicks = earlierVisits(listing) ?? new Float64Array();
  const inSitemap = new Uint8Array(list.urls.length);
  for (const { indexes } of ofKind(parts, 'sitemaps')) for (const index of indexes) inSitemap[index] = 1;
  const mapTargets = new Map<number, MapTarget>();
  for (const { content, table } of ofKind(parts, 'table'))
    for (const [index, target] of content.mapTargets ?? [])
      mapTargets.set(list.indexOfUrl(table.list.urls[index]!)!, target);
  const reports = parts.filter(googleReasonOf);
  const links = ofKind(parts, 'links');
  const audited = links.find(({ content }) => content.inlinks?.some(Boolean));
  return {
    /** By the sources' best count of visits, whatever the table is weighed by. Empty where there is none. */
    clicks,
    totalClicks: clicks.reduce((sum, each) => sum + each, 0),
    /** Those of the period before, where an export has them. A blocked page has lost its clicks already. */
    earlierClicks,
    totalEarlierClicks: earlierClicks.reduce((sum, each) => sum + each, 0),
    /** Whether an export holds the URL. Where none does, its 0 clicks are no fact. */
    hasClickCount: (index: number): boolean => visits?.covers(index) ?? false,
    clicksColumn: visits?.column,
    /** Reads after a number. It is "clicks" unless the export counts sessions or the like. */
    unit: visits?.unit,
    /** 1 for a URL that a sitemap names, as a page or as a translation. */
    inSitemap,
    sitemapSize: inSitemap.reduce((sum, each) => sum + each, 0),
    isLinked: (index: number): boolean =>
      links.some(({ content, firstRow }) => firstRow[index] !== -1 && content.inlinks?.[firstRow[index]!] !== null),
    /** By the last audit. Undefined until one has found links. */
    inlinksAt: audited && ((index: number) => audited.content.inlinks![audited.firstRow[index]!] ?? undefined),
    /** Whether a sitemap names `to` among the translations of `from`. */
    sitemapLinks: (from: string, to: string): boolean | undefined =>
      sitemapsIn(parts)[0] && sitemapsIn(parts).some((each) => linksInSitemaps(each, from, to)),
    /** These two go by the newest source that says anything of the URL. */
    mapTargetAt: (index: number) => mapTargets.get(index),
    googleReasonAt: (index: number) => googleReasonOf(reports.findLast(({ firstRow }) => firstRow[index] !== -1)),
  };
}

export type ListStakes = ReturnType<typeof readStakes>;

const stakesByParts = new WeakMap<Part[], ListStakes>();

export const stakesOf = (listing: Listing): ListStakes =>
  getOrInsertComputed(stakesByParts, listing.parts, () => readStakes(listing));

/** Sessions are no proof: people also visit the one-time links in their mail. Nor is a link in a signed-in tab. */
export function trustAt(listing: Listing, index: number): Trust {
  const { inSitemap, clicks, unit, inlinksAt, mapTargetAt } = stakesOf(listing);
  const hasClicks = unit === CLICKS_UNIT && clicks[index]! > 0;
  return inSitemap[index] || hasClicks || inlinksAt?.(index) || mapTargetAt(index) ? 'crawled' : 'listed';
}
