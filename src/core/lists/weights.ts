import { eachBotOn } from '../import/logs/read-log';
import { isBlank, isNumber, type Numbers, readNumbers } from '../import/rows/numbers';
import type { TableColumn } from '../import/rows/url-table';
import { remembered } from '../remembered';
import type { Listing, Part } from './listing';

export const NO_WEIGHT = 'none';
export const LOG_HITS = 'hits';
export const CLICKS_UNIT = 'clicks';
const CELLS_SAMPLED = 200;

const CLICKS =
  /\b(clicks?|klicks?|clics?|cliques|klikken|klik|kliknięcia|tıklamalar)\b|клики|クリック数|클릭수|点击次数/iu;
/** Counts of visits, the most telling first. */
const VISITS = [
  CLICKS,
  /\b(sessions|sitzungen|sesiones|visits|traffic)\b/i,
  /\b((page)?views|aufrufe|vues|users|impressions|hits)\b/i,
];
/** Their sum means nothing. */
const NOT_ADDITIVE =
  /\b(ctr|position|posición|posizione|rate|ratio|avg|average|per|status|code|depth|id|difference|change)\b|%|^#$/i;

export interface WeightOption {
  /** What a workspace remembers it by. */
  key: string;
  label: string;
  /** Reads after a number: "clicks". */
  unit: string;
}

export interface Weight extends WeightOption, Partial<Pick<Numbers, 'unread' | 'assumed'>> {
  /** The column that it comes from. A log's hits have none. */
  column?: TableColumn;
  /** For each URL, the sum over its rows. Only a log's hits depend on the bot. */
  valuesFor(bot: string): Float64Array;
}

function sampleOf({ cellAt }: TableColumn, rows: number): (string | number)[] {
  const size = Math.min(rows, CELLS_SAMPLED);
  return Array.from({ length: size }, (_, at) => cellAt(Math.floor((at * rows) / size))).filter(
    (cell) => !isBlank(cell),
  );
}

export function holdsNumbers(column: TableColumn, rows: number): boolean {
  const sample = sampleOf(column, rows);
  return sample.length > 0 && sample.filter(isNumber).length >= sample.length / 2;
}

function canWeigh(column: TableColumn, rows: number): boolean {
  if (NOT_ADDITIVE.test(column.name) || !holdsNumbers(column, rows)) return false;
  return !sampleOf(column, rows).some((cell) => /%|^[-−]/.test(String(cell)));
}

const spaced = (name: string): string => name.replaceAll('_', ' ');

interface Candidate extends WeightOption {
  /** 0 for the best default; -1 where it is never one. */
  rank: number;
  load(): Omit<Weight, keyof WeightOption>;
}

function columnCandidate({ list, parts }: Listing, part: Part, column: TableColumn): Candidate {
  const { name, cellAt } = column;
  const rank = VISITS.findIndex((names) => names.test(spaced(name)));
  return {
    key: `${part.id}/${name}`,
    label: parts.length > 1 ? `${name} (${part.name})` : name,
    unit: rank === 0 ? CLICKS_UNIT : name.replace(/\b\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase()),
    rank,
    load() {
      const { values, unread, assumed } = readNumbers(part.places.length, cellAt);
      const sums = new Float64Array(list.urls.length);
      for (let row = 0; row < values.length; row++) sums[part.places[row]!]! += values[row] || 0;
      // Visits are whole, so their mark can only group thousands.
      return { column, unread, assumed: rank === -1 ? assumed : undefined, valuesFor: () => sums };
    },
  };
}

/** For each URL, the bot's hits in all logs. */
export function hitsOf({ list, parts }: Listing, bot: string): Float64Array {
  const sums = new Float64Array(list.urls.length);
  for (const { content, places } of parts) {
    for (let row = 0; content.kind === 'log' && row < places.length; row++)
      eachBotOn(content.log, row, (name, hits) => {
        if (name.toLowerCase() === bot.toLowerCase()) sums[places[row]!]! += hits;
      });
  }
  return sums;
}

function hitsCandidate(listing: Listing): Candidate {
  const byBot = new Map<string, Float64Array>();
  const load = () => ({ valuesFor: (bot: string) => remembered(byBot, bot, () => hitsOf(listing, bot)) });
  return { key: LOG_HITS, label: 'The bot’s hits in the log', unit: 'hits', rank: VISITS.length, load };
}

function candidates(listing: Listing): Candidate[] {
  // The newest source first, so that its clicks win over those of an older export.
  const columns = listing.parts
    .filter(({ content }) => content.kind === 'table')
    .toReversed()
    .flatMap((part) =>
      part.table.columns
        .filter((column) => canWeigh(column, part.places.length))
        .map((column) => columnCandidate(listing, part, column)),
    );
  return listing.parts.some(({ content }) => content.kind === 'log') ? [...columns, hitsCandidate(listing)] : columns;
}

/**
 * What the list can be weighed by, and the weight under `key`. Without that one, it is clicks or the nearest thing.
 * Two exports may count the same clicks, so a column is never added to another.
 */
export function chooseWeight(listing: Listing, key: string | undefined): { options: WeightOption[]; weight?: Weight } {
  const all = candidates(listing);
  const [best] = all.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  const chosen = key === NO_WEIGHT ? undefined : (all.find((each) => each.key === key) ?? best);
  const optionOf = ({ key, label, unit }: Candidate): WeightOption => ({ key, label, unit });
  return { options: all.map(optionOf), weight: chosen && { ...optionOf(chosen), ...chosen.load() } };
}
