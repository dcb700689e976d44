import { shorten } from '../text/site-text';
import { type Filtered, filterUrls } from './filter-urls';
import { groupUrls, type UrlGroup } from './group-urls';
import { type Decision, decisionAt } from './judge-list';
import { rowsOf } from './listing';
import { hitFilterOf, type LoggedRow, loggedRows } from './logged-hits';
import { type CheckedResults, knowsPages, outcomeAt, type PageOutcome } from './page-results';
import { columnKey, type Query } from './query';
import { sortUrls } from './sort-urls';
import { googleReasonOf } from './stakes';
import { holdsNumbers } from './weights';

export const PAGE_SIZE = 50;

const LONGEST_CELL = 300;

export interface PageRow {
  url: string;
  /** The most rows that any one source has for it. */
  rows: number;
  /** Undefined where the weight's source does not hold the URL, which is not the same as 0. */
  weight?: number;
  /** One for each bot. */
  decisions: Decision[];
  page: PageOutcome;
  /** Set where the query is about a bot's hits. */
  logged?: LoggedRow;
  /** From its first row in each source. */
  cells: string[];
}

/** The filtered URLs in their order, and their groups where the query asks for those. */
export interface Selected extends Filtered {
  groups?: UrlGroup[];
}

export function selectUrls(results: CheckedResults, query: Query): Selected {
  if (!query.groupBy) {
    const { indexes, counts } = filterUrls(results, query);
    return { indexes: sortUrls(results, indexes, query), counts };
  }
  // Groups are one bot's, so their filters are too.
  const filtered = filterUrls(results, { ...query, bot: results.pages.verdicts.bot.name });
  return { ...filtered, groups: groupUrls(results, filtered.indexes, query.groupBy) };
}

/** Complete in itself, so that it can stay on screen while the next is made. */
export interface TablePage {
  query: Query;
  counts: Filtered['counts'];
  /** How many URLs pass the filters. */
  urls: number;
  /** How many rows the table has on all its pages: URLs, or groups. */
  total: number;
  /** The index of its first row. Where the list has shrunk to less than was asked for, this is its last page. */
  start: number;
  bots: string[];
  /** Whose issues the rows show. */
  shownBot: string;
  hasPages: boolean;
  hasGoogleReasons: boolean;
  weightName?: string;
  /** The sources' own, less the weight's. */
  columns: { key: string; name: string; source: string; isNumeric: boolean }[];
  rows: PageRow[];
  groups?: UrlGroup[];
}

export function tablePage(results: CheckedResults, query: Query, selected: Selected, wantedStart: number): TablePage {
  const { list, parts, verdicts, weight, pages } = results;
  const { indexes, counts, groups } = selected;
  const shownBot = pages.verdicts.bot.name;
  const weights = weight?.valuesFor(shownBot);
  const columns = (query.showsSourceColumns ? parts : [])
    .flatMap((part) =>
      part.table.columns.map((column, columnIndex) => ({ part, column, key: columnKey(part.id, columnIndex) })),
    )
    .filter(({ column }) => column !== weight?.column);
  const hitFilter = hitFilterOf(query);
  const loggedAt = hitFilter && loggedRows(results, hitFilter);
  const total = (groups ?? indexes).length;
  const start = Math.min(wantedStart, Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE);
  return {
    query,
    counts,
    urls: indexes.length,
    total,
    start,
    bots: verdicts.map((each) => each.bot.name),
    shownBot,
    hasPages: knowsPages(results),
    hasGoogleReasons: parts.some(googleReasonOf),
    // The filter's own hits take the place of all hits.
    weightName: weight?.column?.name ?? (weight && !hitFilter ? `${shownBot} hits` : undefined),
    columns: columns.map(({ part, column, key }) => ({
      key,
      name: column.name,
      source: part.name,
      isNumeric: holdsNumbers(column, part.indexes.length),
    })),
    rows: (groups ? [] : indexes.slice(start, start + PAGE_SIZE)).map((index) => ({
      url: list.urls[index]!,
      rows: Math.max(...parts.map((part) => rowsOf(part, index).length)),
      weight: weight?.covers(index) ? weights![index] : undefined,
      decisions: verdicts.map((each) => decisionAt(each, index)),
      page: outcomeAt(results, index),
      logged: loggedAt?.(index),
      cells: columns.map(({ part: { firstRow }, column }) =>
        firstRow[index] === -1 ? '' : shorten(String(column.cellAt(firstRow[index]!)), LONGEST_CELL),
      ),
    })),
    groups: groups?.slice(start, start + PAGE_SIZE),
  };
}
