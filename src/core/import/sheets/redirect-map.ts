// A list with each old URL beside the new one that it should redirect to.
import type { MapTarget } from '../../page/checks/check';
import { unwrap, urlInCell } from '../rows/url-cell';
import type { TableColumn, UrlTable } from '../rows/url-list';
import { type Interpretation, WHOLE_LINE } from './detect-layout';

/** Stands in `Choices.targets` for a list that is no redirect map. */
export const NO_TARGETS = -1;

const OLD = /(^|[^a-z])(old|legacy|alte?|ancienne?|antigua)([^a-z]|url|$)/i;
const NEW = /(^|[^a-z])(new|neue?|nouvelle|nouveau|nueva)([^a-z]|url|$)/i;
/** Crawlers' exports of links use these too, but among many more columns. */
const FROM = /^((redirect|url)[ _-]?)?(from|source|origin(al)?|von|quelle)([ _-]?(url|path))?$/i;
const TO = /^((redirects?|url)[ _-]?)?(to|target|dest(ination)?|nach|ziel)([ _-]?(url|path))?$/i;
/** A server's wildcard or back-reference names no one URL. */
const PATTERN = /\*|\$\d/;
const MOST_COLUMNS_OF_MAP = 5;

/** Both are indexes into the readings. */
export interface MapColumns {
  reading: number;
  targets: number;
}

/** The columns that the header names as old and new, or `unclear` where the sheet only has a map's shape. */
export function findMapColumns(readings: readonly Interpretation[]): MapColumns | 'unclear' | undefined {
  const named = (name: RegExp): number => readings.findIndex(({ label }) => name.test(label));
  const isNarrow = readings[0]!.width <= MOST_COLUMNS_OF_MAP;
  const pairOf = (from: RegExp, to: RegExp): MapColumns => ({ reading: named(from), targets: named(to) });
  const pairs = isNarrow ? [pairOf(OLD, NEW), pairOf(FROM, TO), pairOf(OLD, TO)] : [pairOf(OLD, NEW)];
  const found = pairs.find(({ reading, targets }) => reading !== -1 && targets !== -1 && reading !== targets);
  if (found) return found;
  if (named(FROM) !== -1 && named(TO) !== -1) return 'unclear';
  const columns = readings.filter(
    ({ label, owner, twin }) => label !== WHOLE_LINE && owner !== 'rival' && twin === undefined,
  );
  return isNarrow && columns.length >= 2 ? 'unclear' : undefined;
}

export interface MapReport {
  /** Rows whose new URL is missing or is a pattern, and old URLs whose rows name different ones. */
  withoutTarget: number;
  conflicting: number;
}

/** `targets` goes by the old URL's index in the table's list. Its first row with a target counts. */
export function readRedirectMap({ list, indexes }: UrlTable, cellAt: TableColumn['cellAt'], site: string | undefined) {
  const targets = new Map<number, MapTarget>();
  const conflicting = new Set<number>();
  let withoutTarget = 0;
  for (const [row, index] of indexes.entries()) {
    const cell = unwrap(String(cellAt(row)));
    const url = urlInCell(cell, site);
    if (!url || PATTERN.test(cell + list.urls[index])) withoutTarget++;
    else if (!targets.has(index)) targets.set(index, { url, isPath: !/^https?:/i.test(cell) });
    else if (targets.get(index)!.url !== url) conflicting.add(index);
  }
  return { targets, report: { withoutTarget, conflicting: conflicting.size } };
}
