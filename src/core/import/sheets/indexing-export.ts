// Search Console's Page indexing export names its reason in a sheet of its own, Metadata, in the user's language.
import Papa from 'papaparse';
import type { SheetContent } from './sheet';

/** The first that fits counts. Status codes, robots.txt and noindex are the same in every language. */
const KINDS = [
  // One inside a URL does not count.
  ['blocked', /(?<!\/)robots\.txt/i],
  ['noindex', /noindex/i],
  ['soft-404', /(soft|leve|ソフト|软|ложная|pozorny).*404/iu],
  ['not-found', /404|4xx/i],
  ['server-error', /5xx/i],
  ['login', /401/],
  ['forbidden', /403/],
  [
    'redirect-error',
    /(redirect|umleitung|weiterleitung|redirec|reindirizz|omleiding).*(error|fehler)|(erreur|error|errore|erro|fout).*(redirec|reindirizz|omleiding)/i,
  ],
  ['redirect', /redirec|weiterleitung|reindirizz|omleiding|przekierowan|переадресац|リダイレクト/iu],
  ['canonicalised', /^\W*(page )?(alternat|autre page|p[áa]gina alternativa).*(canoni|canóni|canôni|kanoni)/iu],
] as const;

/** `other` is one that only Google can test, such as "Crawled - currently not indexed", or one that we cannot read. */
export type ReasonKind = (typeof KINDS)[number][0] | 'indexed-though-blocked' | 'other';

export interface GoogleReason {
  /** As the export has it. */
  text: string;
  kind: ReasonKind;
}

const MOST_ROWS = 5;
const MOST_CHARACTERS = 3000;
const NAMES_SITEMAP = /sitemap|peta situs|mapa|plan d|site haritası|サイトマップ|사이트맵|站点地图/iu;
const INDEXED = /inde(x|ks)|indiciz|[иі]ндекс|dizin|インデックス|索引|색인|chỉ mục|فهرس|אינדקס|ευρετήρι|ดัชนี|इंडेक्स/iu;

export const NO_REASON_OPENED =
  'This is the overview of Page indexing, which has no URLs. In Search Console, open a reason first, and export that.';

function rowsOf(content: SheetContent): string[][] {
  if (typeof content !== 'string') return content.slice(0, MOST_ROWS + 1).map(({ cells }) => cells.map(String));
  return content.length > MOST_CHARACTERS ? [] : Papa.parse<string[]>(content, { skipEmptyLines: true }).data;
}

function kindOf(text: string): ReasonKind {
  const kind = KINDS.find(([, words]) => words.test(text))?.[0] ?? 'other';
  return kind === 'blocked' && INDEXED.test(text) ? 'indexed-though-blocked' : kind;
}

/** Set for a short sheet of properties and values. A performance export's filters have the same shape, but name no sitemap. */
export function metadataIn(content: SheetContent): { reason?: GoogleReason } | undefined {
  const rows = rowsOf(content);
  if (rows.length > MOST_ROWS || rows.some((cells) => cells.length !== 2)) return undefined;
  const sitemapRow = rows.find(([property]) => NAMES_SITEMAP.test(property!));
  if (!sitemapRow) return undefined;
  const text = rows.find((row, at) => at > 0 && row !== sitemapRow)?.[1]?.trim();
  return { reason: text ? { text, kind: kindOf(text) } : undefined };
}

/** The overview's table of reasons, which may come without its archive. */
export const listsReasons = (content: SheetContent): boolean =>
  /^reason,source,validation,pages$/i.test(rowsOf(content)[0]?.join() ?? '');
