import type { Inlinks } from '../urls/inlinks';
import { originOf } from '../urls/web-url';
import type { DayRange } from './logs/days';
import { daysOf, eachKindOn, type Log, type LogSummary } from './logs/log';
import type { LogPreview } from './logs/preview';
import type { FileContent } from './read-file';
import { UrlList } from './rows/url-list';
import { tableOf, type UrlTable } from './rows/url-table';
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
  function botsOn(index: number): [string, number][] {
    const bots = new Map<string, number>();
    eachKindOn(log, index, ({ bot }, hits) => bots.set(bot, (bots.get(bot) ?? 0) + hits));
    return [...bots].sort((a, b) => b[1] - a[1]);
  }
  return tableOf(log.list, [
    { name: 'Hits of all bots', cellAt: (index) => botsOn(index).reduce((sum, [, hits]) => sum + hits, 0) },
    {
      name: 'Crawled by',
      cellAt: (index) =>
        botsOn(index)
          .map(([bot, hits]) => `${bot} (${hits})`)
          .join(', '),
    },
  ]);
}

function sitemapTable({ list, files, listedIn, alternateFor }: Sitemaps): UrlTable {
  const sitemap = {
    name: 'Sitemap',
    cellAt: (index: number) => listedIn[index]!.map((at) => files[at]!.url).join(' '),
  };
  const alternate = { name: 'Only as hreflang', cellAt: (index: number) => alternateFor[index]! };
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

/** Whether a source was not read whole, or in a way that the user should check. */
export function hasNotes({ file, log, sitemaps, notRead = [] }: SourceInfo): boolean {
  const map = typeof file?.map === 'object' ? file.map : undefined;
  return [
    !notRead.every(isHarmless),
    file && (file.isGarbled || file.unclearDelimiter || file.decomposed),
    file && file.skipped.count + file.rejoined.count + file.overlong.count,
    map && map.withoutTarget + map.conflicting,
    log && (log.stopped || !log.hasStatuses || !log.days),
    sitemaps && (sitemaps.stopped || sitemaps.files.some(({ problem, faults }) => problem || faults.length > 0)),
  ].some(Boolean);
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
export type Derived = Exclude<Content, { kind: 'table' }>;

interface PackedList {
  urls: readonly string[];
  /** Each host's initiator. */
  namedBy: Record<string, string>;
}

const packList = ({ urls, hosts }: UrlList): PackedList => ({
  urls,
  namedBy: Object.fromEntries(hosts.map(({ origin, initiator }) => [origin, initiator])),
});

function unpackList({ urls, namedBy }: PackedList): UrlList {
  const list = new UrlList();
  for (const url of urls) list.add(url, namedBy[originOf(url)]);
  return list;
}

const partWithList = (content: Derived): Log | Sitemaps | Links =>
  content.kind === 'log' ? content.log : content.kind === 'sitemaps' ? content.sitemaps : content;

export function packContent(content: Content): Blob {
  if (content.kind === 'table') return content.toSave;
  const part = partWithList(content);
  const files =
    'files' in part ? part.files.map(({ initiator, ...file }) => ({ ...file, namedBy: initiator })) : undefined;
  return new Blob([JSON.stringify({ ...part, files, list: packList(part.list) })]);
}

export async function unpackContent(kind: Derived['kind'], packed: Blob): Promise<Derived> {
  const stored = JSON.parse(await packed.text());
  const part = { ...stored, list: unpackList(stored.list) };
  if (kind === 'log') return { kind, log: part };
  if (kind === 'links') return { kind, list: part.list, inlinks: part.inlinks };
  const files = part.files.map(({ namedBy, ...file }: { namedBy: string }) => ({ ...file, initiator: namedBy }));
  return { kind, sitemaps: { ...part, files } };
}
