import { SITEMAP_LIMIT_BYTES } from '../../input-limits';
import { shorten } from '../../text/site-text';
import { whyInvalidHreflang } from '../../urls/hreflang-codes';
import { hideCredentials, hostOf, originOf, pageAddress } from '../../urls/web-url';
import type { Chunks } from '../unpack/chunks';
import { unpacked } from '../unpack/gzip';
import {
  LONGEST_LOC,
  PROTOCOL_URL_LIMIT,
  SitemapError,
  type SitemapIssue,
  type SitemapIssueKind,
  type SitemapProblem,
} from './sitemap-issues';
import { parserFor, type SitemapKind, type SitemapListener, type SitemapParser } from './sitemap-parser';

export interface SitemapFile {
  url: string;
  /** The origin whose robots.txt or index named it, or its own when the user did. */
  initiator: string;
  status?: number;
  kind?: SitemapKind;
  /** URLs, or for an index, sitemaps. */
  entries: number;
  problem?: SitemapProblem;
  faults: SitemapIssue[];
}

interface EntryListener {
  /** The origins whose URLs this file may list. */
  scope: readonly string[];
  /** Whether this very text was passed on before, and so needs no parsing. Alternates come many times. */
  isKnown(text: string): boolean;
  onSitemap(url: string): void;
  /** `language` is set for a hreflang alternate. */
  onPage(url: string, language?: string): void;
  /** After `onPage` for each of them. */
  onTranslations?(page: string, alternates: string[]): void;
  onImage?(text: string): void;
  mayGoOn(): Promise<boolean>;
}

export function noteIssue({ faults }: SitemapFile, kind: SitemapIssueKind, example?: string): void {
  const known = faults.find((issue) => issue.kind === kind);
  if (known) known.count++;
  else faults.push({ kind, count: 1, example: example && shorten(hideCredentials(example), 200) });
}

/** A sitemap's text, piece by piece, up to the size limit. */
async function* sitemapText(body: Chunks): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let room = SITEMAP_LIMIT_BYTES;
  for await (const chunk of unpacked(body)) {
    yield decoder.decode(chunk.subarray(0, room), { stream: true });
    room -= chunk.length;
    if (room < 0) throw new SitemapError('too-large');
  }
}

/** Reads one file, and notes in `file` what it holds. What came before a failure has been passed on. */
export async function readSitemap(
  body: Chunks,
  file: SitemapFile,
  { scope, isKnown, onSitemap, onPage, onTranslations, onImage, mayGoOn }: EntryListener,
): Promise<void> {
  let parser: SitemapParser | undefined;
  /** Stands for the blank pieces that came before there was a parser. */
  let blankStart = '';
  let entry: { page?: string; alternates: string[] } = { alternates: [] };

  function fullUrl(text: string): string | undefined {
    if (isKnown(text)) return text;
    const url = /^\s*https?:\/\/[^\ufffd]*$/i.test(text) ? pageAddress(text) : undefined;
    if (!url) noteIssue(file, 'not-full-url', text.trim());
    return url;
  }

  const listener: SitemapListener = {
    onKind(kind) {
      file.kind = kind;
    },
    onIssue: (kind, example) => noteIssue(file, kind, example),
    onAlternate(text, language) {
      const url = fullUrl(text);
      if (!url || file.kind !== 'urlset') return;
      if (whyInvalidHreflang(language)) noteIssue(file, 'bad-hreflang', language);
      onPage(url, shorten(language, 20));
      entry.alternates.push(url);
    },
    onImage: (text) => onImage?.(text),
    onEntryEnd() {
      if (entry.page && entry.alternates.length > 0) onTranslations?.(entry.page, entry.alternates);
      entry = { alternates: [] };
    },
    onAddress(text) {
      const url = fullUrl(text);
      if (!url) return;
      if (++file.entries === PROTOCOL_URL_LIMIT + 1) noteIssue(file, 'too-many');
      if (text.trim().length > LONGEST_LOC) noteIssue(file, 'long-address', url);
      const origin = originOf(url);
      if (!scope.includes(origin))
        noteIssue(file, scope.map(hostOf).includes(hostOf(origin)) ? 'other-scheme' : 'other-host', url);
      entry.page = url;
      (file.kind === 'index' ? onSitemap : onPage)(url);
    },
  };
  for await (const text of sitemapText(body)) {
    if (text.trim()) parser ??= parserFor(text, listener);
    parser?.write(blankStart + text);
    blankStart = parser ? '' : blankStart || text.slice(0, 1);
    if (!(await mayGoOn())) throw new SitemapError('unread');
  }
  if (!parser) throw new SitemapError('empty');
  parser.end();
  if (file.entries > 0) return;
  if (file.kind === 'text') throw new SitemapError('prose');
  noteIssue(file, 'no-entries');
}
