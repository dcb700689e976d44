// What the sources say of one URL, for its drawer.
import { shorten } from '../text/site-text';
import type { Inlinks } from '../urls/inlinks';
import type { GoogleStatus } from './google-status';
import { type Decision, decisionAt } from './judge-list';
import { logsIn } from './listing';
import { type LastCrawl, lastCrawlOn } from './logged-hits';
import { type CheckedResults, googleStatusOf } from './page-results';
import { stakesOf } from './stakes';
import { PAGE_SIZE } from './table-page';

const LONGEST_CELL = 300;

/** A row beside the URL's own, with the first row of the table's page that it is on. */
export interface Neighbour {
  url: string;
  start: number;
}

/** Each of the sources' facts is absent where no source is of that kind. */
export interface UrlFacts {
  url: string;
  decision: Decision;
  /** `amount` is undefined where the export does not hold the URL. */
  clicks?: { unit: string; amount?: number };
  sitemaps?: string[];
  crawl?: { bot: string; last?: LastCrawl };
  links?: { inlinks?: Inlinks };
  google?: { reason: string; status: GoogleStatus };
  mapTarget?: string;
  /** The exports' other columns, from the URL's first row in each. */
  cells: { name: string; text: string; source: string }[];
  previous?: Neighbour;
  next?: Neighbour;
}

function sitemapsOf({ parts }: CheckedResults, index: number): string[] | undefined {
  const perSource = parts.flatMap(({ content, firstRow }) => {
    if (content.kind !== 'sitemaps') return [];
    const { files, listedIn } = content.sitemaps;
    return [(listedIn[firstRow[index]!] ?? []).map((at) => files[at]!.url)];
  });
  return perSource.length > 0 ? [...new Set(perSource.flat())] : undefined;
}

/** `order` holds the URLs that the table shows, and `bot` is the one whose last crawl is told. Undefined for a URL that is in no source. */
export function urlFacts(
  results: CheckedResults,
  url: string,
  order: readonly number[],
  bot = results.pages.verdicts.bot.name,
): UrlFacts | undefined {
  const { list, parts, pages } = results;
  const index = list.indexOfUrl(url);
  if (index === undefined) return undefined;
  const { clicks, unit, hasClickCount, clicksColumn, inlinksAt, googleReasonAt, mapTargetAt } = stakesOf(results);
  const status = googleStatusOf(results, index);
  const position = order.indexOf(index);
  const neighbourAt = (at: number): Neighbour | undefined =>
    position === -1 || order[at] === undefined
      ? undefined
      : { url: list.urls[order[at]]!, start: at - (at % PAGE_SIZE) };
  return {
    url,
    decision: decisionAt(pages.verdicts, index),
    clicks: unit ? { unit, amount: hasClickCount(index) ? clicks[index] : undefined } : undefined,
    sitemaps: sitemapsOf(results, index),
    crawl: logsIn(parts).length > 0 ? { bot, last: lastCrawlOn(results, index, bot) } : undefined,
    links: inlinksAt && { inlinks: inlinksAt(index) },
    google: status && { reason: googleReasonAt(index)!.text, status },
    mapTarget: mapTargetAt(index)?.url,
    cells: parts
      .filter(({ content, firstRow }) => content.kind === 'table' && firstRow[index] !== -1)
      .flatMap(({ name: source, table, firstRow }) =>
        table.columns
          .filter((column) => column !== clicksColumn)
          .map(({ name, cellAt }) => ({ name, source, text: shorten(String(cellAt(firstRow[index]!)), LONGEST_CELL) })),
      )
      .filter(({ text }) => text.trim()),
    previous: neighbourAt(position - 1),
    next: neighbourAt(position + 1),
  };
}
