import type { Log } from '../import/logs/log';
import { UrlList } from '../import/rows/url-list';
import type { UrlTable } from '../import/rows/url-table';
import { type Content, contentTable } from '../import/source';
import { countOnce, type Overlap, type OverlapAnswers } from '../logs/overlaps';
import { type Control, inSlices } from '../task';
import { originOf } from '../urls/web-url';

export interface Source {
  id: string;
  name: string;
  /** `own`: URLs that no source names, such as the home page in an audit. */
  content: Content | { kind: 'own' };
  table: UrlTable;
}

export const logsIn = (sources: readonly Source[]): Log[] =>
  sources.flatMap(({ content }) => (content.kind === 'log' ? content.log : []));

export interface CountedSources {
  sources: Source[];
  /** Each names its logs by their sources' ids. */
  overlaps: Overlap<string>[];
}

/** The same sources, in which a hit that several log files hold counts once. */
export function withHitsOnce(all: readonly Source[], answers?: OverlapAnswers): CountedSources {
  const ofLogs = all.filter(({ content }) => content.kind === 'log');
  const { logs, overlaps } = countOnce(logsIn(ofLogs), answers);
  const sources = all.map((source) => {
    const log = logs[ofLogs.indexOf(source)];
    if (!log || log === logsIn([source])[0]) return source;
    const content = { kind: 'log', log } as const;
    return { ...source, content, table: contentTable(content) };
  });
  const idOf = (at: number): string => ofLogs[at]!.id;
  return {
    sources,
    overlaps: overlaps.map(({ between: [a, b], ...rest }) => ({ ...rest, between: [idOf(a), idOf(b)] })),
  };
}

/** A source, with the way between its rows and the URLs of the whole list. */
export interface Part extends Source {
  /** For each row, its URL's index in the whole list. */
  indexes: ArrayLike<number>;
  /** For each URL of the whole list, its first row here, or -1. */
  firstRow: Int32Array;
  /** For each row, the next with the same URL, or -1. */
  nextRow: Int32Array;
}

/** All sources side by side, with each URL once. */
export interface Listing {
  list: UrlList;
  parts: Part[];
}

function partOf(source: Source, indexes: ArrayLike<number>, urls: number): Part {
  const firstRow = new Int32Array(urls).fill(-1);
  const nextRow = new Int32Array(indexes.length);
  for (let row = indexes.length - 1; row >= 0; row--) {
    nextRow[row] = firstRow[indexes[row]!]!;
    firstRow[indexes[row]!] = row;
  }
  return { ...source, indexes, firstRow, nextRow };
}

export function rowsOf({ firstRow, nextRow }: Part, index: number): number[] {
  const rows: number[] = [];
  for (let row = firstRow[index]!; row !== -1; row = nextRow[row]!) rows.push(row);
  return rows;
}

export async function combine(sources: readonly Source[], control: Control): Promise<Listing> {
  if (sources.length === 1) {
    const { list, indexes } = sources[0]!.table;
    return { list, parts: [partOf(sources[0]!, indexes, list.urls.length)] };
  }
  const list = new UrlList();
  const moved: Int32Array[] = [];
  for (const { table } of sources) {
    const { urls, hosts, hostOf } = table.list;
    const indexes = new Int32Array(urls.length);
    await inSlices(urls.length, control, (at) => {
      indexes[at] = list.add(urls[at]!, hosts[hostOf[at]!]!.initiator);
    });
    moved.push(Int32Array.from(table.indexes, (index) => indexes[index]!));
  }
  return { list, parts: sources.map((source, at) => partOf(source, moved[at]!, list.urls.length)) };
}

/**
 * Each origin whose robots.txt is needed, with the origin that named it: those with most URLs first, and last those
 * that only serve a sitemap. Where the user named one too, that is what counts.
 */
export function originsToFetch({ list, parts }: Listing): Map<string, string> {
  const origins = new Map(
    list.hosts
      .toSorted((a, b) => b.indexes.length - a.indexes.length)
      .map(({ origin, initiator }) => [origin, initiator]),
  );
  for (const { table, content } of parts) {
    const files =
      content.kind === 'sitemaps' ? content.sitemaps.files.filter(({ status }) => status !== undefined) : [];
    for (const { origin, initiator } of [
      ...table.list.hosts,
      ...files.map((file) => ({ ...file, origin: originOf(file.url) })),
    ])
      if (!origins.has(origin) || initiator === origin) origins.set(origin, initiator);
  }
  return origins;
}
