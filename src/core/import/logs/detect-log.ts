// Whether a text is an access log, and how it is built.
import Papa from 'papaparse';
import { knownBot } from '../../bots/lookup';
import { holdsAddresses, isBareAddress } from '../rows/ip-addresses';
import { isNumber } from '../rows/numbers';
import { DELIMITER_NAMES } from '../sheets/detect-layout';
import { findFields, isTarget, type LogLayout, PRODUCT, showsMethod } from './find-fields';
import { isNamed, type LogRow, rowStream, type Syntax } from './log-rows';

const SAMPLE_CHARACTERS = 65_536;
const SAMPLE_ROWS = 100;
const FEWEST_COLUMNS = 3;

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
    /[,;]/.test(delimiter) || new RegExp(`(^|[${delimiter}])"[^"\\n]*"([${delimiter}]|$)`, 'm').test(start);
  const rows = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: SAMPLE_ROWS, fastMode: !hasQuotes })
    .data.map((cells) => cells.map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
  const isData = (cells: string[]): boolean =>
    cells.filter(Boolean).length >= FEWEST_COLUMNS &&
    cells.some((cell) => isTarget(cell) || isBareAddress(cell) || isNumber(cell));
  const rowsAbove = rows.findIndex(isData);
  if (rowsAbove === -1) return [];
  const width = commonest(rows.filter(isData), ({ length }) => length)[0]!.length;
  const names = rows.slice(0, rowsAbove).findLast((cells) => cells.filter(Boolean).length >= FEWEST_COLUMNS) ?? [];
  return {
    kind: 'table',
    delimiter,
    hasQuotes,
    header: Array.from({ length: Math.max(width, names.length) }, (_, at) => names[at] ?? ''),
    rowsAbove,
  };
}

function syntaxesFor(start: string): Syntax[] {
  if (/^\s*(\[\s*\{|\{ *\n)/.test(start)) return [{ kind: 'json' }];
  if (/^\s*\{|(^|\n)#Fields:/i.test(start)) return [{ kind: 'lines' }];
  const delimiters = Object.keys(DELIMITER_NAMES).filter((delimiter) => start.includes(delimiter));
  return [...delimiters.flatMap((delimiter) => tableSyntax(start, delimiter)), { kind: 'lines' }];
}

function isLog({ syntax, sample, layout }: DetectedLog): boolean {
  const { request, agent, address, status, time } = layout.keys;
  // A crawler's export has URLs, statuses and times too.
  if (syntax.kind === 'table')
    return Boolean(agent && isSurelyAgents(sample, agent) && (address || (request && status && time)));
  return Boolean(request && (agent || status) && (isNamed(request) || showsMethod(sample)));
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
  stream.write(start);
  stream.end();
  // Other messages may outnumber the requests, so every shape has its turn.
  return [...Map.groupBy(rows, ({ shape }) => shape).values()]
    .sort((a, b) => b.length - a.length)
    .map((sample) => ({
      syntax,
      sample,
      layout: findFields(sample, site),
      format: sample[0]!.shape,
    }));
}

/** `start` has `\n` for its line ends. */
export function detectLog(start: string, site?: string): DetectedLog | undefined {
  const head = start.slice(0, SAMPLE_CHARACTERS);
  const fields = ({ layout: { keys } }: DetectedLog): number => Object.keys(keys).length + (keys.agent ? 10 : 0);
  return syntaxesFor(head)
    .flatMap((syntax) => {
      const logs = readingsOf(head, syntax, site).filter(isLog);
      return logs.find(({ layout }) => layout.keys.agent) ?? logs[0] ?? [];
    })
    .sort((a, b) => fields(b) - fields(a))[0];
}

/** Whether a text may hold visitors' addresses, and so must not be saved as it is. */
export const mayHoldVisitors = (text: string): boolean => holdsAddresses(text) || detectLog(text) !== undefined;
