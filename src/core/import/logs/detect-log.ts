// Whether a text is an access log, and how it is built.
import Papa from 'papaparse';
import { knownBot } from '../../bots/lookup';
import { mayNameBot } from '../../bots/user-agents';
import { holdsAddresses, isBareAddress } from '../rows/ip-addresses';
import { isNumber } from '../rows/numbers';
import { DELIMITER_NAMES } from '../sheets/detect-layout';
import { findFields, isTarget, type LogCorrections, type LogLayout, PRODUCT, showsMethod } from './find-fields';
import { isNamed, keysOf, LINE_READERS, type LineStyle, type LogRow } from './line-readers';
import { rowStream, type Syntax } from './log-rows';

const SAMPLE_CHARACTERS = 65_536;
const SAMPLE_ROWS = 100;
/** A list has its sample rows in a tenth of the text, and is tried in several syntaxes. */
const PIECE_CHARACTERS = 8192;
const FEWEST_COLUMNS = 3;
const SHORTEST_WRAPPED = 40;
const STYLES = Object.keys(LINE_READERS) as LineStyle[];

export const LOG_DELIMITERS: Record<string, string> = { ...DELIMITER_NAMES, '~': 'tildes', '^': 'carets' };

export interface DetectedLog {
  syntax: Syntax;
  /** The first rows of its commonest shape. */
  sample: LogRow[];
  layout: LogLayout;
  /** The same for the logs of one server. Corrections are remembered under it. */
  format: string;
}

const commonest = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...Map.groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length)[0] ?? [];

function tableSyntax(start: string, delimiter: string): Syntax | [] {
  // Servers seldom quote between tabs or bars, and there a stray quote in a user agent must not swallow lines.
  const hasQuotes =
    /[,;]/.test(delimiter) || new RegExp(`(^|[\\${delimiter}])"[^"\\n]*"([\\${delimiter}]|$)`, 'm').test(start);
  const rows = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: SAMPLE_ROWS, fastMode: !hasQuotes })
    .data.map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
  const filledIn = (cells: string[]): number => cells.filter(Boolean).length;
  const fewest = rows.some((cells) => filledIn(cells) >= FEWEST_COLUMNS) ? FEWEST_COLUMNS : 2;
  const isWide = (cells: string[]): boolean => filledIn(cells) >= fewest;
  const isValue = (cell: string): boolean =>
    isTarget(cell) || isBareAddress(cell) || isNumber(cell) || PRODUCT.test(cell);
  const isData = (cells: string[]): boolean => isWide(cells) && cells.some(isValue);
  const rowsAbove = rows.findIndex(isData);
  if (rowsAbove === -1) return [];
  const width = commonest(rows.filter(isData), ({ length }) => length)[0]!.length;
  const names = rows.slice(0, rowsAbove).findLast(isWide) ?? [];
  const header = Array.from({ length: Math.max(width, names.length) }, (_, at) => names[at] ?? '');
  return { kind: 'table', delimiter, hasQuotes, header, rowsAbove };
}

function syntaxesFor(start: string): Syntax[] {
  if (/^\s*(\[\s*\{|\{ *\n)/.test(start)) return [{ kind: 'json' }];
  if (/^\s*\{|(^|\n)#Fields:/i.test(start)) return [{ kind: 'lines', style: 'spaces' }];
  const delimiters = Object.keys(LOG_DELIMITERS).filter((delimiter) => start.includes(delimiter));
  const lines = STYLES.map((style): Syntax => ({ kind: 'lines', style }));
  const tables = delimiters.flatMap((delimiter) => tableSyntax(start, delimiter));
  return [...tables, ...lines];
}

/** The cell that holds the most text may be a line of another log. */
function wrappedIn({ syntax, sample, layout }: DetectedLog): Syntax[] {
  const lengthOf = (key: string): number => Math.max(...sample.map((row) => row.cell(key)?.length ?? 0));
  const [key] = keysOf(sample)
    .filter((each) => isNamed(each) && lengthOf(each) >= SHORTEST_WRAPPED)
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  return key ? STYLES.map((style) => ({ ...syntax, wrapped: { key, style, timeKey: layout.keys.time } })) : [];
}

function isLog({ syntax, sample, layout }: DetectedLog): boolean {
  const { request, agent, address, status, time } = layout.keys;
  const hasAgents = agent !== undefined && isSurelyAgents(sample, agent);
  // A crawler's export has URLs, statuses and times too.
  if (syntax.kind === 'table' && !syntax.wrapped)
    return hasAgents && syntax.header.length >= FEWEST_COLUMNS && Boolean(address || (request && status && time));
  const hasMore = syntax.wrapped ? hasAgents : agent || status;
  return Boolean(request && hasMore && (isNamed(request) || showsMethod(sample)));
}

/** A format without names is only a number of cells, which a list may have too. */
function wasReadAsLog({ sample, format }: DetectedLog, corrections: LogCorrections): boolean {
  const { request, agent } = corrections[format] ?? {};
  const keys = keysOf(sample);
  if (!request || !agent || !keys.includes(request) || !keys.includes(agent)) return false;
  const agents = sample.map((row) => row.cell(agent) ?? '');
  return isNamed(agent) || agents.some((cell) => !isTarget(cell) && (PRODUCT.test(cell) || mayNameBot(cell)));
}

/** A column of titles may mention a robot too. */
function isSurelyAgents(sample: readonly LogRow[], key: string): boolean {
  const cells = sample.map((row) => row.cell(key) ?? '');
  const isBot = (cell: string): boolean => knownBot(cell.split('/', 1)[0]!) !== undefined && cell !== '*';
  return (
    /agent|^ua$/i.test(key) ||
    cells.some((cell) => (cell.startsWith('Mozilla') && PRODUCT.test(cell)) || isBot(cell)) ||
    cells.filter((cell) => PRODUCT.test(cell)).length > cells.length / 2
  );
}

function readingsOf(start: string, syntax: Syntax, site: string | undefined): DetectedLog[] {
  const rows: LogRow[] = [];
  const stream = rowStream(syntax, (row) => row && rows.length < SAMPLE_ROWS && rows.push(row));
  for (let at = 0; at < start.length && rows.length < SAMPLE_ROWS; at += PIECE_CHARACTERS)
    stream.write(start.slice(at, at + PIECE_CHARACTERS));
  stream.end();
  // Other messages may outnumber the requests, so every shape has its turn.
  return [...Map.groupBy(rows, ({ shape }) => shape).values()]
    .sort((a, b) => b.length - a.length)
    .map((sample) => ({ syntax, sample, layout: findFields(sample, site), format: sample[0]!.shape }));
}

const fieldsIn = ({ layout: { keys } }: DetectedLog): number => Object.keys(keys).length + (keys.agent ? 10 : 0);

const fullestFirst = (logs: DetectedLog[]): DetectedLog[] => logs.toSorted((a, b) => fieldsIn(b) - fieldsIn(a));

/** For each syntax that the text may have, its readings. */
function allReadings(start: string, site: string | undefined): DetectedLog[][] {
  const head = start.slice(0, SAMPLE_CHARACTERS);
  const plain = syntaxesFor(head).map((syntax) => readingsOf(head, syntax, site));
  const wrapped = plain
    .flatMap(([usual]) => (usual && !(usual.layout.keys.agent && isLog(usual)) ? wrappedIn(usual) : []))
    .map((syntax) => readingsOf(head, syntax, site).filter(({ layout }) => layout.keys.agent));
  // These come first, since a line can be half read without unwrapping it.
  return [...wrapped, ...plain];
}

/** Each way to cut a text into cells, for the user to choose from, the likeliest first. */
export function possibleLogs(start: string, site?: string): DetectedLog[] {
  const cellsIn = ({ sample }: DetectedLog): number => keysOf(sample).length;
  const cut = allReadings(start, site).flatMap((readings) => readings.find((each) => cellsIn(each) > 1) ?? []);
  return [...Map.groupBy(fullestFirst(cut), ({ format }) => format).values()].map(([first]) => first!);
}

export interface LogHints {
  corrections?: LogCorrections;
  /** The format that the user has just chosen for this file. */
  format?: string;
}

/** `start` has `\n` for its line ends. */
export function detectLog(start: string, site?: string, hints: LogHints = {}): DetectedLog | undefined {
  const readings = allReadings(start, site);
  const all = fullestFirst(readings.flat());
  const recognised = readings.flatMap((ofSyntax) => {
    const logs = ofSyntax.filter(isLog);
    return logs.find(({ layout }) => layout.keys.agent) ?? logs[0] ?? [];
  });
  return (
    all.find((log) => log.format === hints.format) ??
    all.find((log) => wasReadAsLog(log, hints.corrections ?? {})) ??
    fullestFirst(recognised)[0]
  );
}

/** Whether a text may hold visitors' addresses, and so must not be saved as it is. */
export const mayHoldVisitors = (text: string): boolean => holdsAddresses(text) || detectLog(text) !== undefined;
