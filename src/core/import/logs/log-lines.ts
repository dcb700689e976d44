import { holdsAddresses } from '../rows/ip-addresses';
import { jsonLineReader } from './json-lines';

/** All that is ever taken from a line. The client's address is not among it. */
export interface Hit {
  /** A path with its query, or a full URL. */
  target: string;
  host?: string;
  status: string;
  /** Undefined where the format has none. */
  userAgent?: string;
}

/** Gives `remark` for a line that is not meant to be a request, and undefined for one that it cannot read. */
export type LineReader = (line: string) => Hit | 'remark' | undefined;

const QUOTED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;
const COMBINED = new RegExp(
  String.raw`\[\d[^\]]{15,40}\] +"(${QUOTED})" +(\d{3}) +\S+(?: +"${QUOTED}" +"(${QUOTED})")?`,
);
/** Before the time stand the client, its identity and its user. A name in front of those three is the host. */
const HOST_IN_FRONT = /^([a-z\d][\w.-]*(?::\d+)?) +\S.* +\S+ +\S+ +$/i;

function readCombined(line: string): Hit | undefined {
  const match = COMBINED.exec(line);
  if (!match) return undefined;
  const request = match[1]!;
  const version = request.lastIndexOf(' HTTP/');
  return {
    target: request.slice(request.indexOf(' ') + 1, version === -1 ? undefined : version),
    host: HOST_IN_FRONT.exec(line.slice(0, Math.min(match.index, 300)))?.[1],
    status: match[2]!,
    userAgent: match[3],
  };
}

const W3C_FIELDS = /^#Fields:\s*/i;

/** For the lines under one `#Fields:` line. IIS writes spaces as `+`, and CloudFront as `%20`. */
function w3cReader(directive: string): LineReader {
  const names = directive.replace(W3C_FIELDS, '').trim().toLowerCase().split(/\s+/);
  const field = (...wanted: string[]): number => wanted.map((name) => names.indexOf(name)).find((at) => at >= 0) ?? -1;
  const [path, query, status] = [field('cs-uri-stem', 'cs-uri'), field('cs-uri-query'), field('sc-status')];
  const [agent, host] = [field('cs(user-agent)'), field('x-host-header', 'cs-host', 'cs(host)')];
  return (line) => {
    const cells = line.includes('\t')
      ? line.split('\t')
      : line.includes('"')
        ? line.match(/"[^"]*"|\S+/g)!
        : line.split(' ');
    if (cells.length < names.length || path === -1) return undefined;
    const search = cells[query];
    return {
      target: search && search !== '-' ? `${cells[path]}?${search}` : cells[path]!,
      host: cells[host],
      status: cells[status] ?? '',
      userAgent: cells[agent]?.replace(/\+|%20/g, ' '),
    };
  };
}

/** Reads the combined format, W3C and JSON lines, even where logs of several kinds were joined. */
export function lineReader(): LineReader {
  const readJson = jsonLineReader();
  let readW3c: LineReader | undefined;
  return (line) => {
    if (line[0] === '{') return readJson(line);
    if (line[0] !== '#') return readW3c?.(line) ?? readCombined(line);
    if (W3C_FIELDS.test(line)) readW3c = w3cReader(line);
    return 'remark';
  };
}

const LINES_SAMPLED = 50;

/** The requests in a text's first lines. */
export function firstHits(start: string): Hit[] {
  const read = lineReader();
  return start
    .split('\n', LINES_SAMPLED)
    .map((line) => read(line.trim()))
    .filter((hit) => typeof hit === 'object');
}

/** Whether a text may hold visitors' addresses, and so must not be saved as it is. */
export const mayHoldVisitors = (text: string): boolean => firstHits(text).length > 0 || holdsAddresses(text);
