// Which cell of a log's rows is the request, the user agent and so on: by its name where it has one, else by what it holds.
import { mayNameBot } from '../../bots/user-agents';
import { isPrivateAddress } from '../../urls/private-hosts';
import { isBareAddress } from '../rows/ip-addresses';
import { dateOrderOf, dayOf, NO_DAY, serialTime, timeReader } from './days';
import { isNamed, keysOf, type LogRow } from './line-readers';

export const LOG_FIELDS = {
  request: 'URL',
  query: 'Query string',
  host: 'Host',
  status: 'Status',
  time: 'Day',
  address: 'IP address',
  agent: 'User agent',
} as const;

export type LogField = keyof typeof LOG_FIELDS;

/** The key of each field's cell. In a correction, an empty key says that the log lacks the field. */
export type FieldKeys = Partial<Record<LogField, string>>;

/** The user's corrections, by the format that they are for. */
export type LogCorrections = Record<string, FieldKeys>;

export const withCorrection = (
  known: LogCorrections | undefined,
  format: string,
  field: LogField,
  key: string,
): LogCorrections => ({ ...known, [format]: { ...known?.[format], [field]: key } });

export interface LogLayout {
  keys: FieldKeys;
  /** What stands before a path's first slash, where that is not the usual: its host, or the path lacks the slash. */
  pathStart?: 'host' | 'no-slash';
  /** CloudFront escapes each `%` of a URL again. */
  isEscapedTwice: boolean;
  /** The key of the time of day, where that is a cell of its own after the date. */
  clockKey?: string;
  readTime: (cell: string) => number;
}

/** As bare letters, the best first: a proxy's view before the application's, and the request before its rewriting. */
const NAMES: Record<LogField, string> = {
  request: `proxypath requesturi clientrequesturi requesturl urloriginal request requestline req url uri csuri requestpath
    clientrequestpath reqpath csuristem path`,
  query: 'requestquerystring querystring querystr args query csuriquery urlquery clientrequestquery',
  host: `proxyhost httphost clientrequesthost requesthost reqhost xhostheader cshost vhost urldomain servername host
    domain`,
  status: `proxystatuscode edgeresponsestatus downstreamstatus elbstatuscode responsestatuscode status statuscode
    responsestatus responsecode scstatus response`,
  time: 'proxytimestamp edgestarttimestamp timestamp timeiso timelocal timeutc datetime date time ts reqtimesec',
  address: `proxyclientip cfconnectingip clientip cliip cip remoteip remoteaddr clientaddr clienthost remotehost ip
    ipaddress`,
  agent: `proxyuseragent httpuseragent clientrequestuseragent requestuseragent useragent useragentoriginal csuseragent
    agent ua`,
};

const REQUEST_LINE = /^[A-Z]{3,10} (?:\/|https?:\/\/)/;
const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;
const FULL_URL = /^https?:\/\//i;
const HOST_NAME = String.raw`(?:[\w-]+\.)+[a-z][a-z\d-]+(?::\d+)?`;
const HOST = new RegExp(`^${HOST_NAME}$`, 'i');
const HOST_AND_PATH = new RegExp(`^${HOST_NAME}/`, 'i');
const STATUS = /^(101|20[0-8]|30[1-478]|4([01]\d|2[1-9]|31|44|51|6[0-4]|9[4-9])|5(0\d|1[01]|2\d|30|61))$/;
export const PRODUCT = /^(?!HTTP\/|TLS)[a-z][\w .!-]*(\/|%2F)v?\d/i;
const NOT_THE_REQUEST = /refer|redirect|location|upstream/i;
const NOT_THE_CLIENT = /server|upstream|origin|target|^s-ip$|edge/i;

const isRequestLine = (cell: string): boolean => REQUEST_LINE.test(cell);
export const isTarget = (cell: string): boolean => cell[0] === '/' || FULL_URL.test(cell) || isRequestLine(cell);
const isFilled = (cell: string): boolean => cell !== '' && cell !== '-';

function agentLikeness(cell: string): number {
  if (isTarget(cell) || HOST.test(cell) || HOST_AND_PATH.test(cell)) return 0;
  if (cell.startsWith('Mozilla')) return 1;
  return (PRODUCT.test(cell) ? 0.5 : 0) + (mayNameBot(cell) ? 0.4 : 0);
}

/** The first address of a cell, without its port. Proxies append their own. */
export function addressIn(cell: string): string {
  const first = /^[^\s,;#]*/.exec(cell)![0];
  return first[0] === '[' ? first.slice(1, first.indexOf(']')) : first.replace(/^([\d.]+):\d+$/, '$1');
}

/** A private address is a proxy's, and one with a web port is the server's. */
function clientLikeness(cell: string): number {
  if (!isBareAddress(cell)) return 0;
  const address = addressIn(cell);
  const url = URL.parse(`http://${address.includes(':') ? `[${address}]` : address}/`);
  return !url || isPrivateAddress(url.href) || /[\d\]]:(80|443)$/.test(cell) ? 0.3 : 1;
}

interface Column {
  key: string;
  cells: string[];
}

const meanOf = ({ cells }: Column, score: (cell: string) => number | boolean): number =>
  cells.reduce((sum, cell) => sum + Number(score(cell)), 0) / cells.length;

/** Of equals, the first. */
function best(columns: readonly Column[], least: number, score: (column: Column) => number): Column | undefined {
  const scores = columns.map(score);
  const highest = Math.max(...scores);
  return highest >= least ? columns[scores.indexOf(highest)] : undefined;
}

export const letters = (parts: string[]): string =>
  parts
    .join('')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

const WANTED = new Map(Object.entries(NAMES).map(([field, names]) => [field, names.split(/\s+/)]));

/** The columns that have one of a field's names, the best first. Of JSON's nested names, the shallowest comes first. */
function namedFor(field: LogField, columns: readonly Column[]): Column[] {
  const names = WANTED.get(field)!;
  return columns
    .filter(({ key }) => isNamed(key))
    .map((column) => {
      const path = column.key.split('.');
      const ranks = [-2, -1].map((from) => names.indexOf(letters(path.slice(from)))).filter((rank) => rank >= 0);
      return { column, rank: Math.min(...ranks) + path.length / 100 };
    })
    .filter(({ rank }) => Number.isFinite(rank))
    .sort((a, b) => a.rank - b.rank)
    .map(({ column }) => column);
}

function findRequest(columns: readonly Column[]): Column | undefined {
  const named = namedFor('request', columns).find(
    (column) =>
      meanOf(column, isTarget) > 0 || (/req(uest)?path$/i.test(letters([column.key])) && column.cells.some(isFilled)),
  );
  const possible = columns.filter(({ key }) => !NOT_THE_REQUEST.test(key));
  const afterMethod = (column: Column): boolean => {
    const before = columns[columns.indexOf(column) - 1];
    return before !== undefined && meanOf(before, (cell) => METHOD.test(cell)) > 0.5;
  };
  return (
    named ??
    best(possible, 0.01, (column) => meanOf(column, isRequestLine)) ??
    best(possible.filter(afterMethod), 0.3, (column) => meanOf(column, isTarget)) ??
    best(possible, 0.5, (column) => meanOf(column, (cell) => cell[0] === '/')) ??
    // The referrer is a URL too, but is often missing. Where it never is, it comes first, as in Bunny's logs.
    best(possible.toReversed(), 0.5, (column) => meanOf(column, isTarget))
  );
}

const isStatus = (cell: string): boolean => STATUS.test(cell.replace(/\.0+$/, ''));

/** Vercel writes -1 in every row of a request but one, so the first rows may have few statuses, or none. */
function hasSomeStatuses({ cells }: Column): boolean {
  const codes = cells.filter((cell) => /^\d\d/.test(cell));
  if (codes.length === 0) return cells.some((cell) => /^[-−]1/.test(cell));
  return codes.filter(isStatus).length > codes.length / 2;
}

function findStatus(columns: readonly Column[]): Column | undefined {
  // A few odd statuses must not give the lead to a later column, such as the status of a server behind this one.
  const score = (column: Column): number => Math.min(0.8, meanOf(column, isStatus));
  const named = namedFor('status', columns);
  return named.find((column) => score(column) >= 0.3) ?? named.find(hasSomeStatuses) ?? best(columns, 0.3, score);
}

const hasSerialDays = (column: Column): boolean => meanOf(column, (cell) => serialTime(cell) !== NO_DAY) > 0.5;

const bareHost = (host: string): string => host.toLowerCase().replace(/^www\.|:\d+$/g, '');

/** A client may have a host name too, so only the site's own will do, or one that stands in front of the client. */
function findHost(columns: readonly Column[], site: string | undefined): Column | undefined {
  const isHost = (column: Column | undefined): boolean => !!column && meanOf(column, (cell) => HOST.test(cell)) > 0.5;
  const own = site && bareHost(new URL(site).host);
  const [first, second] = columns;
  const isInFront = first?.key === '#0.1' && isHost(first) && (isHost(second) || second?.cells.some(isBareAddress));
  return (
    namedFor('host', columns).find(isHost) ??
    (isInFront ? first : undefined) ??
    columns.find(({ key, cells }) => !NOT_THE_REQUEST.test(key) && cells.some((cell) => bareHost(cell) === own))
  );
}

/** Whether a request is logged as it came. A query beside it may then be that of its rewriting. */
const hasOwnQuery = ({ key, cells }: Column): boolean =>
  /request[._]?ur[il]$/i.test(key) || cells.some((cell) => cell.includes('?') || isRequestLine(cell));

function pathStartOf({ cells }: Column): LogLayout['pathStart'] {
  const filled = cells.filter(isFilled);
  if (filled.some(isTarget)) return undefined;
  return filled.filter((cell) => HOST_AND_PATH.test(cell)).length > filled.length / 2 ? 'host' : 'no-slash';
}

function findAgent(columns: readonly Column[], request: Column | undefined): Column | undefined {
  // The first rows may all lack a user agent. The combined format has it in the second quotes after the request.
  const index = /^#(\d+)\.0$/.exec(request?.key ?? '')?.[1];
  const combined = columns.find(({ key }) => key === `#${Number(index) + 2}.0`);
  return namedFor('agent', columns)[0] ?? best(columns, 0.1, (column) => meanOf(column, agentLikeness)) ?? combined;
}

function findTime(columns: readonly Column[]): Column | undefined {
  function score(column: Column): number {
    const order = dateOrderOf(column.cells);
    return meanOf(column, (cell) => dayOf(cell, order) !== NO_DAY);
  }
  const named = namedFor('time', columns);
  return named.find((column) => score(column) >= 0.5) ?? best(columns, 0.5, score) ?? named.find(hasSerialDays);
}

function findAddress(columns: readonly Column[]): Column | undefined {
  const clients = columns.filter(({ key }) => !NOT_THE_CLIENT.test(key));
  const score = (column: Column): number => meanOf(column, clientLikeness);
  return (
    [...namedFor('address', clients), ...clients].find((column) => score(column) >= 0.5) ?? best(clients, 0.1, score)
  );
}

function clockAfter(date: Column, columns: readonly Column[]): Column | undefined {
  const next = columns[columns.indexOf(date) + 1];
  const isApart = !date.cells.some((cell) => cell.includes(':'));
  return isApart && next?.cells.every((cell) => /^(\d\d?:\d\d:\d\d[\d.,]*)?$/.test(cell)) ? next : undefined;
}

/** Works out a layout from some rows. `given` overrules it, where the rows have those cells. */
export function findFields(rows: readonly LogRow[], site: string | undefined, given: FieldKeys = {}): LogLayout {
  const columns = keysOf(rows).map((key) => ({ key, cells: rows.map((row) => row.cell(key) ?? '') }));
  // A URL is saved, so no choice may make an address part of it.
  const mayBe = (field: LogField, column: Column): boolean =>
    (field !== 'request' && field !== 'query') || meanOf(column, isBareAddress) < 0.5;
  function pick(field: LogField, find: () => Column | undefined): Column | undefined {
    if (given[field] === '') return undefined;
    return columns.find((column) => column.key === given[field] && mayBe(field, column)) ?? find();
  }

  const request = pick('request', () => findRequest(columns));
  const others = columns.filter((column) => column !== request);
  const found: Record<LogField, Column | undefined> = {
    request,
    query: pick('query', () => (request && !hasOwnQuery(request) ? namedFor('query', others)[0] : undefined)),
    host: pick('host', () => findHost(others, site)),
    status: pick('status', () => findStatus(others)),
    time: pick('time', () => findTime(others)),
    address: pick('address', () => findAddress(others)),
    agent: pick('agent', () => findAgent(others, request)),
  };
  return {
    keys: Object.fromEntries(Object.entries(found).flatMap(([field, column]) => (column ? [[field, column.key]] : []))),
    pathStart: request && pathStartOf(request),
    isEscapedTwice: columns.some(({ key }) => /^x-(edge-|host-header)/i.test(key)),
    clockKey: found.time && clockAfter(found.time, columns)?.key,
    readTime:
      found.time && hasSerialDays(found.time) ? serialTime : timeReader(found.time && dateOrderOf(found.time.cells)),
  };
}

/** Whether some row shows its request to be one, by a method in it or beside it. */
export const showsMethod = (rows: readonly LogRow[]): boolean =>
  rows.some((row) => row.keys().some((key) => isRequestLine(row.cell(key) ?? '') || METHOD.test(row.cell(key) ?? '')));
