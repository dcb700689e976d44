// What a list's URLs can be weighed by: an export's column that adds up, or a bot's hits.
import { getOrInsertComputed } from '../get-or-insert';
import type { HitKind } from '../import/logs/log';
import { isBlank, isNumber, type Numbers, readNumbers } from '../import/rows/numbers';
import type { TableColumn } from '../import/rows/url-list';
import { CLICKS_UNIT, inWords, VISIT_RANKS, visitRank } from '../text/visit-units';
import { hitReader, type Listing, logsIn, ofKind, type Part } from './listing';

/** Search Console's tables have these columns in every language. */
const METRICS = ['clicks', 'impressions', 'ctr', 'position'] as const;

type Metric = (typeof METRICS)[number];

const ROWS_SAMPLED = 200;
const LEAST_SHARE = 0.9;
/** A comparison has each metric for the newer period, then for the older, and perhaps their difference. */
const COLUMNS_PER_METRIC = [1, 2, 3];

/** Of the first three columns, the third is the first divided by the second. */
function fitsShape(columns: readonly TableColumn[], rows: number, isWholeTable: boolean): boolean {
  const size = Math.min(rows, ROWS_SAMPLED);
  const [clicks, impressions, rates] = columns.map(({ cellAt }) => readNumbers(size, cellAt).values);
  const all = Array.from(clicks!, (own, row) => ({ clicks: own, of: impressions![row]!, rate: rates![row]! }));
  const sample = all.filter((row) => !Number.isNaN(row.clicks + row.of + row.rate));
  const mostly = (test: (row: (typeof sample)[number]) => boolean): boolean =>
    sample.length > 0 && sample.filter(test).length >= LEAST_SHARE * sample.length;
  if (!mostly((row) => Number.isInteger(row.clicks) && row.clicks <= row.of)) return false;
  // A workbook holds the rate as a fraction, and a text as a percentage.
  const addsUp = mostly((row) => {
    const share = row.of === 0 ? 0 : row.clicks / row.of;
    return Math.abs(row.rate - share) <= 0.001 || Math.abs(row.rate - 100 * share) <= 0.1;
  });
  const hasRates = sample.some((row) => row.clicks > 0 && row.clicks < row.of && row.rate > 0);
  return (addsUp && hasRates) || (isWholeTable && /\bCTR\b/.test(columns[2]!.name));
}

/** The metric in each column of such a table, and whether it is that of the newer period. Undefined for any other table. */
function searchConsoleColumns(columns: readonly TableColumn[], rows: number) {
  const steps = COLUMNS_PER_METRIC.filter((step) => step === 1 || step * METRICS.length === columns.length);
  for (const step of steps.toReversed()) {
    const width = step * METRICS.length;
    // People add a column or two of their own in front, and leave the position out.
    const last = Math.min(columns.length - width + Number(step === 1), METRICS.length);
    for (let first = 0; first <= last; first++) {
      const own = columns.slice(first, first + width);
      const current = own.filter((_, at) => at % step === 0);
      const metricAt = (at: number) => ({ metric: METRICS[Math.floor(at / step)]!, isCurrent: at % step === 0 });
      if (fitsShape(current, rows, own.length === columns.length))
        return new Map(own.map((column, at) => [column, metricAt(at)]));
    }
  }
  return undefined;
}

export const NO_WEIGHT = 'none';
export const LOG_HITS = 'hits';
const CELLS_SAMPLED = 200;

/** Such a column stands beside the one with today's visits, and is never the default. */
const EARLIER = /\b(prev|previous|prior|former)\b/i;
/** Their sum means nothing. */
const NOT_ADDITIVE =
  /\b(ctr|pos|positions?|posición|posizione|rank|rate|ratio|avg|average|per|status|code|depth|id|difference|change)\b|%|^#$/i;

export interface WeightOption {
  /** What a workspace remembers it by. */
  key: string;
  label: string;
  /** Reads after a number: "clicks". */
  unit: string;
  /** 0 for the best default; -1 where it is never one. */
  rank: number;
}

export interface Weight extends WeightOption, Partial<Pick<Numbers, 'unread' | 'assumed'>> {
  /** The column that it comes from; of several, the newest. A log's hits have none. */
  column?: TableColumn;
  /** Whether its sources hold the URL. Where they do not, its weight is unknown, which is not the same as 0. */
  covers(index: number): boolean;
  /** For each URL, the sum over its rows. Only a log's hits depend on the bot. */
  valuesFor(bot: string): Float64Array;
}

function sampleOf({ cellAt }: TableColumn, rows: number): (string | number)[] {
  const size = Math.min(rows, CELLS_SAMPLED);
  const cells = Array.from({ length: size }, (_, at) => cellAt(Math.floor((at * rows) / size)));
  return cells.filter((cell) => !isBlank(cell));
}

export function holdsNumbers(column: TableColumn, rows: number): boolean {
  const sample = sampleOf(column, rows);
  return sample.length > 0 && sample.filter(isNumber).length >= sample.length / 2;
}

function canWeigh(column: TableColumn, rows: number): boolean {
  if (NOT_ADDITIVE.test(inWords(column.name)) || !holdsNumbers(column, rows)) return false;
  return !sampleOf(column, rows).some((cell) => /%|^[-−]/.test(String(cell)));
}

/** Hits may be a bot's, so they are the default only where nothing counts visits. */
function rankByName(name: string): number {
  const words = inWords(name);
  if (EARLIER.test(words)) return -1;
  return visitRank(name) === -1 && /\bhits\b/i.test(words) ? VISIT_RANKS : visitRank(name);
}

interface Counting extends Pick<WeightOption, 'unit' | 'rank'> {
  part: Part;
  column: TableColumn;
  /** Set for the visits of the period before, in an export that compares two. */
  isEarlier: boolean;
}

const METRIC_RANKS: Partial<Record<Metric, number>> = { clicks: 0, impressions: visitRank('impressions') };

/** The columns of an export that can be added up. */
function countingColumns(part: Part): Counting[] {
  const { columns } = part.table;
  const rows = part.indexes.length;
  const metrics = searchConsoleColumns(columns, rows);
  return columns.flatMap((column): Counting | [] => {
    const { metric, isCurrent } = metrics?.get(column) ?? {};
    const named = rankByName(column.name);
    const ownUnit = column.name.replace(/\b\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase());
    // Sessions, views and their ratio can have Search Console's shape.
    const isByShape = metric && !(metric === 'clicks' && named > 0);
    if (isByShape && METRIC_RANKS[metric] === undefined) return [];
    if (!canWeigh(column, rows)) return [];
    const rank = isByShape ? (isCurrent ? METRIC_RANKS[metric]! : -1) : named;
    const isEarlier = isByShape ? metric === 'clicks' && !isCurrent : named === -1 && visitRank(column.name) >= 0;
    const unit = isByShape && isCurrent ? metric : ownUnit;
    return { part, column, rank, isEarlier, unit: rank === 0 ? CLICKS_UNIT : unit };
  });
}

/** `columns` are of different exports, the newest first. For each URL, the first export that holds it counts. */
function loadColumns({ list }: Listing, columns: readonly Counting[]): Omit<Weight, keyof WeightOption> {
  const sums = new Float64Array(list.urls.length);
  const partFor = (index: number): Part | undefined => columns.find(({ part }) => part.firstRow[index] !== -1)?.part;
  const read = columns.map(({ part, column }) => {
    const numbers = readNumbers(part.indexes.length, column.cellAt);
    for (let row = 0; row < part.indexes.length; row++) {
      const index = part.indexes[row]!;
      if (columns.length === 1 || partFor(index) === part) sums[index]! += numbers.values[row] || 0;
    }
    return numbers;
  });
  return {
    column: columns[0]!.column,
    unread: {
      count: read.reduce((sum, { unread }) => sum + unread.count, 0),
      example: read.find(({ unread }) => unread.example)?.unread.example,
    },
    // Visits are whole, so their mark can only group thousands.
    assumed: columns[0]!.rank === -1 ? read.find(({ assumed }) => assumed)?.assumed : undefined,
    covers: (index) => partFor(index) !== undefined,
    valuesFor: () => sums,
  };
}

/** Those of the newest export first. */
const columnsIn = ({ parts }: Listing): Counting[] => ofKind(parts, 'table').toReversed().flatMap(countingColumns);

function loadHits(listing: Listing): Omit<Weight, keyof WeightOption> {
  const byBot = new Map<string, Float64Array>();
  function hitsOf(bot: string): Float64Array {
    const eachHitOn = hitReader(listing, bot);
    const sums = new Float64Array(listing.list.urls.length);
    let index = 0;
    const add = (_kind: HitKind, hits: number): number => (sums[index]! += hits);
    for (; index < sums.length; index++) eachHitOn(index, add);
    return sums;
  }
  return { covers: () => true, valuesFor: (bot) => getOrInsertComputed(byBot, bot, () => hitsOf(bot)) };
}

/** Each with the columns that it is made of. A log's hits have none. */
function optionsFor(listing: Listing): Map<WeightOption, Counting[]> {
  const options = new Map<WeightOption, Counting[]>();
  const offer = (key: string, label: string, own: Counting[]): unknown =>
    options.set({ key, label, unit: own[0]!.unit, rank: own[0]!.rank }, own);
  const columns = columnsIn(listing);
  for (const [unit, same] of Map.groupBy(columns, (each) => each.unit.toLowerCase())) {
    const own = same.filter(({ part }, at) => part !== same[at - 1]?.part);
    if (own.length > 1) offer(`all/${unit}`, `${own[0]!.column.name} (${own.length} exports)`, own);
  }
  for (const own of columns) {
    const { name } = own.column;
    offer(`${own.part.id}/${name}`, listing.parts.length > 1 ? `${name} (${own.part.name})` : name, [own]);
  }
  if (logsIn(listing.parts).length > 0)
    options.set({ key: LOG_HITS, label: 'The bot’s hits in the log', unit: 'hits', rank: VISIT_RANKS }, []);
  return options;
}

/** The table and the stakes mostly go by the same weight. */
const loaded = new WeakMap<Part[], Map<string, Omit<Weight, keyof WeightOption>>>();

/**
 * What the list can be weighed by, and the weight under `key`. Without that one, it is clicks or the nearest thing.
 * Two exports may count the same clicks, so no URL's weight is ever the sum of theirs.
 */
export function chooseWeight(listing: Listing, key: string | undefined): { options: WeightOption[]; weight?: Weight } {
  const columnsOf = optionsFor(listing);
  const options = [...columnsOf.keys()];
  const [best] = options.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  const chosen = options.find((each) => each.key === key) ?? best;
  if (!chosen || key === NO_WEIGHT) return { options };
  const values = getOrInsertComputed(
    getOrInsertComputed(loaded, listing.parts, () => new Map()),
    chosen.key,
    () => (chosen.key === LOG_HITS ? loadHits(listing) : loadColumns(listing, columnsOf.get(chosen)!)),
  );
  return { options, weight: { ...chosen, ...values } };
}

/** For each URL, its visits in the period before, by the newest export that compares two. */
export function earlierVisits(listing: Listing): Float64Array | undefined {
  const earlier = columnsIn(listing).find(({ isEarlier }) => isEarlier);
  return earlier && loadColumns(listing, [earlier]).valuesFor('');
}
