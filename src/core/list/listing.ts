import type { HitKind, Log } from '../import/logs/log';
import { UrlList, type UrlTable } from '../import/rows/url-list';
import type { Sitemaps } from '../import/sitemaps/read-sitemaps';
import { type Content, contentTable, type SourceKind } from '../import/source';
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

type OfKind<Some extends Source, Kind> = Some & { content: { kind: Kind } };

export function ofKind<Some extends Source, Kind extends SourceKind>(sources: readonly Some[], kind: Kind) {
  return sources.filter((source): source is OfKind<Some, Kind> => source.content.kind === kind);
}

export const logsIn = (sources: readonly Source[]): Log[] => ofKind(sources, 'log').map(({ content }) => content.log);

export const sitemapsIn = (sources: readonly Source[]): Sitemaps[] =>
  ofKind(sources, 'sitemaps').map(({ content }) => content.sitemaps);

/** The same sources, in which a hit that several log files hold counts once. */
export function withHitsOnce(
  all: readonly Source[],
  answers?: OverlapAnswers,
): { sources: Source[]; overlaps: Overlap[] } {
  const given = logsIn(all);
  const { logs, overlaps } = countOnce(given, answers);
  const sources = all.map((source) => {
    const log = source.content.kind === 'log' && logs[given.indexOf(source.content.log)]!;
    if (!log) return source;
    const content = { kind: 'log', log } as const;
    return { ...source, content, table: contentTable(content) };
  });
  return { sources, overlaps };
}

/** A source, with the way between its rows and the URLs of the whole list. */
export interface Part extends Source {
  /** For each row, its URL's index in the whole list. */
  indexes: readonly number[] | Int32Array;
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

function partOf(source: Source, indexes: Part['indexes'], urls: number): Part {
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

export type HitReader = (index: number, take: (kind: HitKind, hits: number) => void) => void;

/** Goes through a bot's hits on a URL, in all logs. */
export function hitReader({ parts }: Listing, bot: string): HitReader {
  const logs = ofKind(parts, 'log').map(({ content: { log }, firstRow, nextRow }) => {
    const isOwn = log.kinds.map((kind) => kind.bot.toLowerCase() === bot.toLowerCase());
    return { log, firstRow, nextRow, isOwn };
  });
  return (index, take) => {
    for (const { log, firstRow, nextRow, isOwn } of logs)
      for (let row = firstRow[index]!; row !== -1; row = nextRow[row]!) {
        const pairs = log.hits[row]!;
        for (let at = 0; at < pairs.length; at += 2)
          if (isOwn[pairs[at]!]) take(log.kinds[pairs[at]!]!, pairs[at + 1]!);
      }
  };
}

export async function combine(sources: readonly Source[], control: Control): Promise<Listing> {
  if (sources.length === 1) {
    const { list, indexes } = sources[0]!.table;
    return { list, parts: [partOf(sources[0]!, indexes, list.urls.length)] };
  }
  const list = new UrlList();
  const moved: Int32Array[] = [];
  for (const { table, content } of sources) {
    const { urls } = table.list;
    const indexes = new Int32Array(urls.length);
    await inSlices(urls.length, control, (at) => {
      indexes[at] = list.add(urls[at]!, table.list.hostAt(at).initiator);
      // A server may redirect, or refuse, any spelling but its own.
      if (content.kind === 'sitemaps') list.respell(indexes[at], urls[at]!);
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
  const serving = sitemapsIn(parts)
    .flatMap(({ files }) => files.filter(({ status }) => status !== undefined))
    .map(({ url, initiator }) => ({ origin: originOf(url), initiator }));
  for (const { origin, initiator } of [...parts.flatMap(({ table }) => table.list.hosts), ...serving])
    if (!origins.has(origin) || initiator === origin) origins.set(origin, initiator);
  return origins;
}
