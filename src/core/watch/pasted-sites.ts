// Sites as people paste them: a list, or a sheet with names, contacts and notes beside them.
import Papa from 'papaparse';
import { readTypedOrigin } from '../urls/typed-url';

export interface PastedSites {
  origins: string[];
  /** From a sheet's column of clients, by origin. */
  labels: Map<string, string>;
  /** Lines that hold no site. */
  skipped: string[];
}

const SITE_HEADER =
  /^((live|main|prod|production) )?(web ?)?(sites?|domains?|urls?|hosts?|property|properties|address|homepage)\b/i;
const LABEL_HEADER = /^(client|customer|label|account)( name)?$/i;
const DELIMITERS = ['\t', ';', ',', '|'];
const SEARCH_CONSOLE_PREFIX = /^sc-domain:/i;
/** An address that nobody would take for a name. */
const PLAINLY_A_SITE = /^(https?:|sc-domain:|www\.)|\.(com|net|org|info|biz|gov|edu|example|test)([/:]|$)|[/:]/i;
/** `J.Smith` and `Dr.Martens`. Nobody spells the ending of a domain so. */
const NAME = /\.\p{Lu}\p{Ll}+$/u;

/** As one would type it: https goes without saying. */
export const siteName = (origin: string): string => origin.replace(/^https:\/\//, '');

interface Found {
  origin: string;
  isPlain: boolean;
}

function sitesIn(text: string): Found[] {
  const words = text.split(/[\s,;|"'“”<>()[\]]+/).map((word) => word.replace(/\.$/, ''));
  return words.flatMap((word) => {
    const isPlain = PLAINLY_A_SITE.test(word);
    // A lone word is a name or a header here, and an address with an @ is someone's mail.
    if (!/[.:]\S/.test(word) || /^[^/]*@/.test(word) || (!isPlain && NAME.test(word))) return [];
    const origin = readTypedOrigin(word.replace(SEARCH_CONSOLE_PREFIX, ''));
    return origin ? { origin, isPlain } : [];
  });
}

function rowsOf(text: string): string[][] {
  const lines = text.split('\n');
  // The first that is in most rows, since a cell or a title may hold any of them.
  const reach = DELIMITERS.map((each) => lines.filter((line) => line.includes(each)).length);
  const delimiter = DELIMITERS[reach.findIndex((amount) => amount >= Math.max(...reach) * 0.6)]!;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', skipEmptyLines: 'greedy' });
  // A stray quotation mark would swallow the lines after it.
  return errors.length === 0 ? data : lines.map((line) => line.split(delimiter));
}

/** The column whose header says so, or else the one that looks most like sites. */
function siteColumn(header: readonly string[], found: readonly Found[][][]): number {
  const scores: number[] = [];
  for (const cells of found)
    for (const [at, [site]] of cells.entries()) scores[at] = (scores[at] ?? 0) + (site ? 1 + Number(site.isPlain) : 0);
  const named = header.findIndex((name, at) => SITE_HEADER.test(name.trim()) && scores[at]! > 0);
  return named === -1 ? scores.indexOf(Math.max(...scores)) : named;
}

/** A title above it may begin with "Sites" too, but has fewer cells. */
function headerOf(rows: readonly string[][], found: readonly Found[][][]): string[] {
  const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim()).length;
  const candidates = rows.filter(
    (cells, row) => cells.some((name) => SITE_HEADER.test(name.trim())) && found[row]!.flat().length === 0,
  );
  return candidates.sort((a, b) => filled(b) - filled(a))[0] ?? [];
}

export function readPastedSites(pasted: string): PastedSites {
  const text = pasted.replace(/\r\n?/g, '\n');
  const rows = rowsOf(text);
  const found = rows.map((cells) => cells.map(sitesIn));
  const header = headerOf(rows, found);
  const headerRow = rows.indexOf(header);
  // In a list, sites stand side by side too. A sheet has a header or tabs, or the same number of cells in each row.
  const isGrid = rows.every(({ length }) => length === rows[0]!.length);
  const hasOtherCells = rows.some((cells, row) =>
    cells.some((cell, at) => cell.trim() && found[row]![at]!.length === 0),
  );
  const isSheet =
    header.length > 1 || ((isGrid || text.includes('\t')) && hasOtherCells) || (rows.length > 1 && text.includes('\t'));
  const column = isSheet ? siteColumn(header, found) : undefined;
  const labelColumn = header.findIndex((name) => LABEL_HEADER.test(name.trim()));

  const origins = new Set<string>();
  const labels = new Map<string, string>();
  const skipped: string[] = [];
  for (const [row, cells] of rows.entries()) {
    const sites = column === undefined ? found[row]!.flat() : (found[row]![column] ?? []);
    const label = cells[labelColumn]?.trim();
    for (const { origin } of sites) {
      origins.add(origin);
      if (label) labels.set(origin, label);
    }
    const line = (column === undefined ? cells.join(' ') : cells[column] || cells.find(Boolean) || '').trim();
    if (sites.length === 0 && row > headerRow && /[\p{L}\d]/u.test(line)) skipped.push(line);
  }
  return { origins: [...origins], labels, skipped };
}
