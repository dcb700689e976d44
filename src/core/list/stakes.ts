// What the sources say of each URL: its clicks, and who lists it. Severity and requests both go by this.

import { getOrInsertComputed } from '../get-or-insert';
import type { TableColumn } from '../import/rows/url-table';
import type { GoogleReason } from '../import/sheets/indexing-export';
import { linksInSitemaps } from '../import/sitemaps/read-sitemaps';
import type { MapTarget } from '../page/checks/check';
import { CLICKS_UNIT, countsVisits } from '../text/visit-units';
import type { Inlinks } from '../urls/inlinks';
import type { Trust } from '../urls/may-act';
import type { Listing, Part } from './listing';
import { chooseWeight, earlierVisits } from './weights';

export interface ListStakes {
  /** By the sources' best count of visits, whatever the table is weighed by. Empty where there is none. */
  clicks: ArrayLike<number>;
  totalClicks: number;
  /** Those of the period before, where an export has them. A blocked page has lost its clicks already. */
  earlierClicks: ArrayLike<number>;
  totalEarlierClicks: number;
  /** Whether an export holds the URL. Where none does, its 0 clicks are no fact. */
  hasClickCount: (index: number) => boolean;
  clicksColumn?: TableColumn;
  /** Reads after a number. It is "clicks" unless the export counts sessions or the like. */
  unit?: string;
  /** 1 for a URL that a sitemap names, as a page or as a translation. */
  inSitemap: Uint8Array;
  sitemapSize: number;
  isLinked: (index: number) => boolean;
  /** By the last audit. Undefined until one has found links. */
  inlinksAt?: (index: number) => Inlinks | undefined;
  /** Whether a sitemap names `to` among the translations of `from`. */
  sitemapLinks: (from: string, to: string) => boolean;
  /** These two go by the newest source that says anything of the URL. */
  googleReasonAt: (index: number) => GoogleReason | undefined;
  mapTargetAt: (index: number) => MapTarget | undefined;
}

export const googleReasonOf = ({ content }: Part): GoogleReason | undefined =>
  content.kind === 'table' ? content.report.reason : undefined;

function linksTo({ content, firstRow }: Part, index: number): boolean {
  return content.kind === 'links' && firstRow[index] !== -1 && content.inlinks?.[firstRow[index]!] !== null;
}

function inlinksIn(parts: readonly Part[]): ListStakes['inlinksAt'] {
  for (const { content, firstRow } of parts)
    if (content.kind === 'links' && content.inlinks?.some(Boolean))
      return (index) => content.inlinks![firstRow[index]!] ?? undefined;
  return undefined;
}

function mapTargetsIn({ list, parts }: Listing): Map<number, MapTarget> {
  const targets = new Map<number, MapTarget>();
  for (const { content, table } of parts)
    for (const [index, target] of (content.kind === 'table' && content.mapTargets) || [])
      targets.set(list.indexOfUrl(table.list.urls[index]!)!, target);
  return targets;
}

function readStakes(listing: Listing): ListStakes {
  const { list, parts } = listing;
  const { weight } = chooseWeight(listing, undefined);
  const unit = weight && countsVisits(weight.unit) ? weight.unit : undefined;
  const clicks = unit ? weight!.valuesFor('') : new Float64Array();
  const earlierClicks = earlierVisits(listing) ?? new Float64Array();
  const inSitemap = new Uint8Array(list.urls.length);
  for (const { content, indexes } of parts)
    for (let row = 0; content.kind === 'sitemaps' && row < indexes.length; row++) inSitemap[indexes[row]!] = 1;
  const reports = parts.filter(googleReasonOf);
  const mapTargets = mapTargetsIn(listing);
  return {
    clicks,
    totalClicks: clicks.reduce((sum, each) => sum + each, 0),
    earlierClicks,
    totalEarlierClicks: earlierClicks.reduce((sum, each) => sum + each, 0),
    hasClickCount: (index) => unit !== undefined && weight!.covers(index),
    clicksColumn: unit ? weight!.column : undefined,
    unit,
    inSitemap,
    sitemapSize: inSitemap.reduce((sum, each) => sum + each, 0),
    isLinked: (index) => parts.some((part) => linksTo(part, index)),
    sitemapLinks: (from, to) =>
      parts.some(({ content }) => content.kind === 'sitemaps' && linksInSitemaps(content.sitemaps, from, to)),
    inlinksAt: inlinksIn(parts),
    mapTargetAt: (index) => mapTargets.get(index),
    googleReasonAt(index) {
      const part = reports.findLast(({ firstRow }) => firstRow[index] !== -1);
      return part && googleReasonOf(part);
    },
  };
}

const stakesByParts = new WeakMap<Part[], ListStakes>();

export const stakesOf = (listing: Listing): ListStakes =>
  getOrInsertComputed(stakesByParts, listing.parts, () => readStakes(listing));

/** Sessions are no proof: people also visit the one-time links in their mail. Nor is a link in a signed-in tab. */
export function trustAt(listing: Listing, index: number): Trust {
  const { inSitemap, clicks, unit, inlinksAt, mapTargetAt } = stakesOf(listing);
  const hasClicks = unit === CLICKS_UNIT && clicks[index]! > 0;
  return inSitemap[index] || hasClicks || inlinksAt?.(index) || mapTargetAt(index) ? 'crawled' : 'listed';
}
