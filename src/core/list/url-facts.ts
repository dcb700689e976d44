// What the list has made of one URL, and what its sources say of it, for its drawer.

import { judgeHops } from '../page/related-urls';
import { storedAlternates } from '../page/stored-check';
import { decisionAt } from './judge-list';
import { logsIn, ofKind } from './listing';
import { lastCrawls } from './logged-hits';
import { type CheckedResults, outcomeAt } from './page-results';
import { stakesOf } from './stakes';
import { cellOf, PAGE_SIZE } from './table-page';

export type UrlFacts = NonNullable<ReturnType<typeof urlFacts>>;

/** Undefined until the page is checked. */
function checkedPage(results: CheckedResults, index: number) {
  const { checks, verdicts, files, pages } = results.pages;
  if (!checks.has(index)) return undefined;
  const { bot } = verdicts;
  const { served, filesUsed, pagesUsed: _pages, basis: _basis, ...check } = checks.get(index)!;
  const evidence = { bot, files, pages, sitemapLinks: stakesOf(results).sitemapLinks };
  const alternates = filesUsed[0]?.snapshot ? storedAlternates(served, evidence) : [];
  return { served, check, hops: judgeHops(served, files, bot), alternates };
}

/** Each is absent where no source is of that kind. */
function sourceFacts(results: CheckedResults, index: number, bot: string) {
  const { parts } = results;
  const { clicks, unit, hasClickCount, clicksColumn, inlinksAt, mapTargetAt } = stakesOf(results);
  const sitemaps = ofKind(parts, 'sitemaps').map(({ content: { sitemaps: own }, firstRow }) =>
    (own.listedIn[firstRow[index]!] ?? []).map((at) => own.files[at]!.url),
  );
  const cells = ofKind(parts, 'table').flatMap((part) =>
    part.table.columns
      .filter((column) => column !== clicksColumn)
      .map((column) => ({ name: column.name, source: part.name, text: cellOf(part, column, index) })),
  );
  return {
    /** `amount` is undefined where the export does not hold the URL. */
    clicks: unit ? { unit, amount: hasClickCount(index) ? clicks[index] : undefined } : undefined,
    sitemaps: sitemaps[0] && [...new Set(sitemaps.flat())],
    crawl: logsIn(parts)[0] && { bot, last: lastCrawls(results, bot)(index) },
    links: inlinksAt && { inlinks: inlinksAt(index) },
    mapTarget: mapTargetAt(index)?.url,
    cells: cells.filter(({ text }) => text.trim()),
  };
}

/** `order` holds the URLs that the table shows. Undefined for a URL that is in no source. */
export function urlFacts(results: CheckedResults, url: string, order: readonly number[], crawledBy?: string) {
  const { list, pages } = results;
  const index = list.indexOfUrl(url);
  if (index === undefined) return undefined;
  const bot = pages.verdicts.bot.name;
  const position = order.indexOf(index);
  /** With the first row of the table's page that it is on. */
  const neighbourAt = (at: number) =>
    position === -1 || order[at] === undefined
      ? undefined
      : { url: list.urls[order[at]]!, start: at - (at % PAGE_SIZE) };
  return {
    url,
    bot,
    decision: decisionAt(pages.verdicts, index),
    issues: pages.issuesAt(index),
    outcome: outcomeAt(results, index),
    page: checkedPage(results, index),
    ...sourceFacts(results, index, crawledBy ?? bot),
    previous: neighbourAt(position - 1),
    next: neighbourAt(position + 1),
  };
}
