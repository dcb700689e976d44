import { count } from '../text/format';
import type { Inlinks } from '../urls/inlinks';
import { originOf } from '../urls/web-url';
import type { DayRange } from './logs/days';
import { type CountedHits, daysOf, hitsBy, hitsIn, type Log, type LogSummary, unpackHits } from './logs/log';
import type { LogPreview } from './logs/preview';
import type { FileContent } from './read-file';
import { tableOf, UrlList, type UrlTable } from './rows/url-list';
import { WHOLE_LINE } from './sheets/detect-layout';
import type { FileReport } from './sheets/read-sheets';
import type { SitemapReport, Sitemaps } from './sitemaps/read-sitemaps';
import { isHarmless, type NotRead } from './unpack/not-read';

export interface Links {
  kind: 'links';
  list: UrlList;
  /** For each URL. Only an audit, which reads many pages, has them. Null for a page that it requested unlinked. */
  inlinks?: (Inlinks | null)[];
}

/** What a source of URLs gave. */
export type Content = FileContent | { kind: 'sitemaps'; sitemaps: Sitemaps } | Links;

export type SourceKind = Content['kind'];

function logTable(log: Log): UrlTable {
  const hitsOn = (index: number): CountedHits[] => unpackHits(log, log.hits[index]!);
  const botsOn = (index: number): string[] =>
    hitsBy(hitsOn(index), ({ bot }) => bot).map(([bot, hits]) => `${bot} (${hits})`);
  return tableOf(log.list, [
    { name: 'Hits of all bots', cellAt: (index) => hitsIn(hitsOn(index)) },
    { name: 'Crawled by', cellAt: (index) => botsOn(index).join(', ') },
  ]);
}

function sitemapTable({ list, files, listedIn, alternateFor }: Sitemaps): UrlTable {
  const sitemap = { name: 'Sitemap', cellAt: (row: number) => listedIn[row]!.map((at) => files[at]!.url).join(' ') };
  const alternate = { name: 'Only as hreflang', cellAt: (row: number) => alternateFor[row]! };
  return tableOf(list, alternateFor.some(Boolean) ? [sitemap, alternate] : [sitemap]);
}

function linksTable({ list, inlinks }: Links): UrlTable {
  if (!inlinks?.some(Boolean)) return tableOf(list);
  return tableOf(list, [
    { name: 'Linked from', cellAt: (index) => inlinks[index]?.from ?? '' },
    { name: 'Inlinks', cellAt: (index) => inlinks[index]?.count ?? '' },
  ]);
}

export function contentTable(content: Content): UrlTable {
  if (content.kind === 'table') return content.table;
  if (content.kind === 'links') return linksTable(content);
  return content.kind === 'log' ? logTable(content.log) : sitemapTable(content.sitemaps);
}

/** What a page needs to know of a source, without its URLs. */
export interface SourceInfo {
  kind: SourceKind;
  urls: number;
  /** Rows whose URL an earlier row has. */
  repeats: number;
  /** The files of an archive, and the sheets of a workbook, that are not part of it. */
  notRead?: NotRead[];
  file?: FileReport;
  log?: LogSummary & { days?: DayRange; hasStatuses: boolean; preview?: LogPreview };
  sitemaps?: SitemapReport;
}

/** What the user should know of a source before trusting it. Reads after its name. */
export function sourceNote({ file, log, sitemaps, notRead = [] }: SourceInfo): string | undefined {
  const isCutShort = log?.stopped || sitemaps?.stopped || sitemaps?.files.some(({ problem }) => problem);
  if (isCutShort || !notRead.every(isHarmless)) return 'was not read whole';
  if (sitemaps?.files.some(({ faults }) => faults.length > 0)) return 'breaks the sitemap protocol';
  if (log && !(log.hasStatuses && log.days)) return `has no ${log.days ? 'statuses' : 'days'}`;
  if (!file) return undefined;
  if (file.skipped.count > 0)
    return `has ${count(file.skipped.count, 'row that is not a URL', 'rows that are not URLs')}`;
  const isMapFaulty = typeof file.map === 'object' && file.map.withoutTarget + file.map.conflicting > 0;
  const doubts = [file.isGarbled, file.unclearDelimiter, file.decomposed, file.rejoined.count, file.overlong.count];
  return isMapFaulty || doubts.some(Boolean) ? 'may not have been read as you meant' : undefined;
}

/** As against a plain list of URLs, or an export whose kind is known. */
export const mayBeLog = ({ readings, skipped, map, reason }: FileReport): boolean =>
  typeof map !== 'object' && !reason && (readings[0]!.label !== WHOLE_LINE || skipped.count > 0);

export function describeSource(content: Content, { list, indexes }: UrlTable): SourceInfo {
  const info = { kind: content.kind, urls: list.urls.length, repeats: indexes.length - list.urls.length };
  if (content.kind === 'table') return { ...info, file: content.report, notRead: content.notRead };
  if (content.kind === 'sitemaps') {
    const { files, stopped } = content.sitemaps;
    return { ...info, sitemaps: { files, stopped } };
  }
  if (content.kind === 'links') return info;
  const { list: _list, hits: _hits, unlisted: _unlisted, times: _times, kinds, notRead, ...summary } = content.log;
  const hasStatuses = kinds.some(({ status }) => status !== 0);
  return { ...info, notRead, log: { ...summary, days: daysOf([content.log]), hasStatuses, preview: content.preview } };
}

/** A table is read again from what was saved of its file. The others have no file, or one that must not be kept. */
export function packContent(content: Content): Blob {
  if (content.kind === 'table') return content.toSave;
  const part = content.kind === 'log' ? content.log : content.kind === 'sitemaps' ? content.sitemaps : content;
  const { urls, hosts } = part.list;
  // What is saved has `namedBy` for `initiator`.
  const namedBy = Object.fromEntries(hosts.map(({ origin, initiator }) => [origin, initiator]));
  const files =
    'files' in part ? part.files.map(({ initiator, ...file }) => ({ ...file, namedBy: initiator })) : undefined;
  return new Blob([JSON.stringify({ ...part, files, list: { urls, namedBy } })]);
}

export async function unpackContent(kind: Exclude<SourceKind, 'table'>, packed: Blob): Promise<Content> {
  const stored = JSON.parse(await packed.text());
  const list = new UrlList();
  for (const url of stored.list.urls) list.append(url, stored.list.namedBy[originOf(url)]);
  if (kind === 'log') return { kind, log: { ...stored, list } };
  if (kind === 'links') return { kind, list, inlinks: stored.inlinks };
  const files = stored.files.map(({ namedBy, ...file }: { namedBy: string }) => ({ ...file, initiator: namedBy }));
  return { kind, sitemaps: { ...stored, list, files } };
}
