// Search Console's Page indexing export names its issue in a sheet of its own, Metadata, in the user's language.
import Papa from 'papaparse';
import type { SheetContent } from './sheet-rows';

export type IndexingIssue = 'indexed-though-blocked' | 'blocked';

const MOST_ROWS = 5;
const MOST_CHARACTERS = 3000;
/** Every language keeps the file's name. One inside an address does not count. */
const NAMES_THE_FILE = /(?<!\/)robots\.txt/i;
const INDEXED = /inde(x|ks)|indiciz|[иі]ндекс|dizin|インデックス|索引|색인|chỉ mục|فهرس|אינדקס|ευρετήρι|ดัชนี|इंडेक्स/iu;

function rowsOf(content: SheetContent): unknown[][] {
  if (typeof content !== 'string') return content.slice(0, MOST_ROWS + 1).map(({ cells }) => cells);
  return content.length > MOST_CHARACTERS ? [] : Papa.parse<string[]>(content, { skipEmptyLines: true }).data;
}

/** The issue, if this is a short sheet of properties and values that names one of the two about robots.txt. */
export function indexingIssueIn(content: SheetContent): IndexingIssue | undefined {
  const rows = rowsOf(content);
  if (rows.length > MOST_ROWS || rows.some((cells) => cells.length !== 2)) return undefined;
  // A performance export's filters have the same shape, and may hold a search for "robots.txt".
  if (
    !rows.some(([property]) =>
      /sitemap|peta situs|mapa|plan d|site haritası|サイトマップ|사이트맵|站点地图/iu.test(String(property)),
    )
  )
    return undefined;
  const issue = rows.map(([, value]) => String(value)).find((value) => NAMES_THE_FILE.test(value));
  if (!issue) return undefined;
  return INDEXED.test(issue) ? 'indexed-though-blocked' : 'blocked';
}
