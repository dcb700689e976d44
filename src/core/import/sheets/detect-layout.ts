// Where a sheet's URLs are: its delimiter, and among several columns of URLs the user's own.
import Papa from 'papaparse';
import { originOf } from '../../urls/web-url';
import { isBareAddress } from '../rows/ip-addresses';
import { type Cell, isNumber } from '../rows/numbers';
import { unwrap, urlInCell } from '../rows/url-cell';
import { findHeader, isComment, isUrl, URL_HEADER, URL_LIKE_HEADER } from './find-header';
import { cellIn, filledColumns, type GridRow, linesOf, type SheetContent } from './sheet';

export const EARLIER = /(?<![a-z])(previous|prev|prior|former)(?![a-z])/i;
const PERIOD = new RegExp(`${EARLIER.source}|current`, 'i');
const RIVAL = /competitor|rival|wettbewerb|konkurren|concurrent/i;
/** A crawl of a staging site has the live site's URLs in these. */
const ABOUT_ANOTHER = /canonical|redirect|refer|hreflang|alternate|final/i;

type Owner = 'own' | 'unknown' | 'rival';

const domainOf = (url: string): string => `.${new URL(url).hostname.replace(/^www\./, '')}`;

/** With or without www, on either scheme, and on a subdomain. */
function isOnSite(url: string, site: string): boolean {
  return domainOf(url).endsWith(domainOf(site)) || domainOf(site).endsWith(domainOf(url));
}

/** `cells` are those that hold a URL. A path says nothing of its owner. */
function ownerOf(name: string, cells: readonly string[], site: string | undefined): Owner {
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
function twinOf(header: readonly string[], column: number): number | undefined {
  const subject = (name: string): string => name.replace(PERIOD, '').replace(/\P{L}/gu, '').toLowerCase();
  const own = header[column] ?? '';
  if (!URL_LIKE_HEADER.test(own)) return undefined;
  const twin = header.findIndex((name) => subject(name) === subject(own) && EARLIER.test(name) !== EARLIER.test(own));
  return twin === -1 ? undefined : twin;
}

/** One way to find the URLs in a sheet. In a text without a delimiter, each whole line is one. */
export interface Interpretation {
  label: string;
  delimiter?: string;
  column: number;
  /** Counted from 0; -1 where there is no header. */
  headerRow: number;
  /** How many cells a row should have. */
  width: number;
  /** Whether the column after the URLs holds numbers. */
  isNumberNext?: boolean;
  /** The column that gives the URL where this one is empty. */
  twin?: number;
  /** A whole line has none. */
  owner?: Owner;
}

export const DELIMITER_NAMES = { '\t': 'tabs', ';': 'semicolons', ',': 'commas', '|': 'bars' } as const;

type Delimiter = keyof typeof DELIMITER_NAMES;

export interface Layout {
  /** Saved choices are indexes into these, so their order must stay. `likeliestOf` picks one. */
  readings: Interpretation[];
  /** A separator that could as well be part of the URLs. */
  unclearDelimiter?: Delimiter;
  /** Higher for a sheet that is more plainly a list of URLs; 0 for one with none. */
  score: number;
}

export const WHOLE_LINE = 'Whole line';

const SAMPLE_CHARACTERS = 300_000;
const SAMPLE_ROWS = 400;
const COLUMNS_SEARCHED = 1000;

type Sample = ReturnType<typeof sampleOf>;

function sampleOf(cells: readonly (readonly Cell[])[], delimiter?: Delimiter) {
  const allRows = cells.map((row) => row.map((cell) => unwrap(String(cell))));
  const withUrl = new Set(allRows.filter((row) => row.some(isUrl) && !isComment(row)));
  const width = [...withUrl].map((row) => row.length).sort((a, b) => a - b)[withUrl.size >> 1] ?? 0;
  const headerRow = findHeader(allRows, width);
  const below = allRows.slice(headerRow + 1).filter((row) => row.some(Boolean));
  const rows = below.filter((row) => withUrl.has(row));
  // A search query can look like a host name, but has no slash.
  const sure = rows.filter((row) => row.some((cell) => /^(https?:|\/)/i.test(cell))).length;
  return {
    delimiter,
    header: allRows[headerRow] ?? [],
    headerRow,
    /** Those that hold a URL. */
    rows,
    width,
    /** The share of those rows that have the usual width. */
    evenness: rows.filter((row) => row.length === width).length / (rows.length || 1),
    score: (sure + rows.length / 10) * (rows.length / (below.length || 1)),
  };
}

/** How sure we are that the delimiter separates columns: 2 sure, 1 likely, 0 possible, -1 not. */
function certainty({ delimiter, header, rows, width, evenness }: Sample): number {
  // A title with a comma in it is no header of two columns.
  if (width < 2 && !(header.length >= 2 && header.some((cell) => URL_HEADER.test(cell)))) return -1;
  if (delimiter === '\t' || header.length >= 2) return 2;
  if (evenness < 0.9) return 0;
  const looksLikeUrlTail = (row: string[]): boolean =>
    isUrl(row[0]!) &&
    row.slice(1).every((cell) => /^\S+$/.test(cell) && !/^https?:/i.test(cell) && !isBareAddress(cell));
  return rows.every(looksLikeUrlTail) ? Number(rows.length > 1) : 2;
}

export const unnamedColumn = (column: number): string => `Column ${column + 1}`;

function columnInterpretation(sample: Sample, column: number): Interpretation {
  const { delimiter, header, headerRow, rows, width, evenness } = sample;
  const next = rows.map((row) => row[column + 1] ?? '');
  const hasUnnamedColumns = rows.length > 2 && evenness === 1 && next.every(isNumber);
  const trusted = header.length > column && !hasUnnamedColumns ? header.length : Math.max(width, header.length);
  const fromEnd = rows.map((row) => row[column + 1 + Math.max(0, row.length - trusted)] ?? '').filter(Boolean);
  return {
    label: header[column] || unnamedColumn(column),
    delimiter,
    column,
    twin: twinOf(header, column),
    headerRow,
    width: trusted,
    isNumberNext: fromEnd.filter(isNumber).length > fromEnd.length / 2,
  };
}

function columnInterpretations(sample: Sample, site: string | undefined): Interpretation[] {
  const { header, rows, width } = sample;
  const scored = Array.from({ length: Math.min(width, COLUMNS_SEARCHED) }, (_, column) => {
    const name = header[column] ?? '';
    const cells = rows.map((row) => row[column] ?? '');
    const urls = cells.filter(isUrl);
    const hasPaths = urls.some((cell) => cell.includes('/'));
    // A server that looks its visitors up writes their host names among their addresses.
    if (!hasPaths && cells.some(isBareAddress)) return { column, urls, score: -1, hasPaths };
    const full = urls.filter((cell) => /^https?:/i.test(cell));
    const onSite = full.filter((cell) => originOf(urlInCell(cell, site) ?? '') === site);
    const score =
      4 * Number(URL_HEADER.test(name)) +
      Number(URL_LIKE_HEADER.test(name)) +
      (2 * onSite.length + full.length + urls.length) / rows.length;
    return { column, urls, score, hasPaths };
  });
  return scored
    .filter(({ urls }) => urls.length > 0)
    .sort((a, b) => b.score - a.score || Number(b.hasPaths) - Number(a.hasPaths))
    .map(({ column, urls }) => ({
      ...columnInterpretation(sample, column),
      owner: ownerOf(header[column] ?? '', urls, site),
    }));
}

function textLayout(text: string, site: string | undefined): Layout {
  const start = text.slice(0, SAMPLE_CHARACTERS);
  const firstLines = linesOf(start).slice(0, SAMPLE_ROWS);
  const lines = sampleOf(firstLines.map((line) => [line]));
  const lineName = lines.header[0] ?? '';
  const headerRow = URL_LIKE_HEADER.test(lineName) ? lines.headerRow : -1;
  const wholeLine: Interpretation = { label: WHOLE_LINE, column: 0, headerRow, width: 1 };
  const asLines = { readings: [wholeLine], score: lines.score };

  const [best] = (Object.keys(DELIMITER_NAMES) as Delimiter[])
    .filter((delimiter) => start.includes(delimiter))
    .map((delimiter) => {
      const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
      const sample = sampleOf(data, delimiter);
      const isNamed = sample.header.some((cell) => URL_HEADER.test(cell));
      // Under a header of one name, only a tab cannot be part of the URLs.
      const isOneColumn =
        URL_HEADER.test(lineName) &&
        !lineName.includes(delimiter) &&
        delimiter !== '\t' &&
        !(isNamed && sample.header.length > 1);
      const fits = Number(sample.header.length === sample.width) + 2 * Number(isNamed);
      return { sample, sure: isOneColumn ? -1 : certainty(sample), fits };
    })
    .sort((a, b) => b.sure - a.sure || b.fits - a.fits || b.sample.evenness - a.sample.evenness);
  const columns = best && best.sure >= 0 ? columnInterpretations(best.sample, site) : [];
  if (!best || columns.length === 0) return asLines;
  const { score, delimiter } = best.sample;
  if (best.sure === 2) return { readings: columns, score };
  const readings = best.sure === 1 ? [...columns, wholeLine] : [wholeLine, ...columns];
  return { readings, unclearDelimiter: delimiter, score };
}

/** Looks only at the rows and columns that hold something, however far apart they are. */
function gridLayout(grid: GridRow[], site: string | undefined): Layout {
  const rows = grid.slice(0, SAMPLE_ROWS);
  const filled = filledColumns(rows).slice(0, COLUMNS_SEARCHED);
  const sample = sampleOf(rows.map((row) => filled.map((column) => cellIn(row, column))));
  const found = columnInterpretations(sample, site);
  const readings = (found.length > 0 ? found : [columnInterpretation(sample, 0)]).map((reading) => {
    const column = filled[reading.column] ?? 0;
    const label = sample.header[reading.column] || unnamedColumn(column);
    const headerRow = (rows[reading.headerRow]?.number ?? 0) - 1;
    return { ...reading, column, twin: filled[reading.twin ?? -1], label, headerRow };
  });
  return { readings, score: sample.score };
}

/** Works out from a sheet's first rows where its URLs are. */
export function detectLayout(content: SheetContent, site: string | undefined): Layout {
  return typeof content === 'string' ? textLayout(content, site) : gridLayout(content, site);
}

/** Whether a sheet was made for URLs, and has nothing but its header. */
export function isHeaderAlone(content: SheetContent): boolean {
  const firstLines = (text: string): Cell[][] =>
    text
      .trim()
      .split('\n', 2)
      .map((line) => line.split(/[\t;,|]/));
  const rows = typeof content === 'string' ? firstLines(content) : content.slice(0, 2).map(({ cells }) => cells);
  return rows.length === 1 && rows[0]!.some((cell) => URL_HEADER.test(unwrap(String(cell))));
}

/** As against a sheet of something else that happens to hold a few. */
export function isListOfUrls({ readings, score }: Layout): boolean {
  const [{ label, headerRow }] = readings as [Interpretation];
  return score > 2 || headerRow === -1 || URL_LIKE_HEADER.test(label);
}
