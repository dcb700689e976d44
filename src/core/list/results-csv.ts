import { botLabel } from '../bots/lookup';
import { formatDay, NO_DAY } from '../import/logs/days';
import type { Cell } from '../import/rows/numbers';
import { SEVERITY_LABELS } from '../issues/entry';
import { pageEntry } from '../issues/page-issues';
import { type Control, inSlices } from '../task';
import { formatUtc } from '../text/format';
import { GOOGLE_STATUSES } from './google-status';
import { decisionAt, listStateLabel } from './judge-list';
import { rowsOf } from './listing';
import { hitFilterOf, type LoggedRow, loggedRows } from './logged-hits';
import { type CheckedResults, knowsPages, outcomeAt, PAGE_STATE_LABELS } from './page-results';
import { type Query, verdictsFor } from './query';
import { googleReasonOf } from './stakes';
import { toCsv } from './write-csv';

const pageHeader = (bot: string, hasReasons: boolean): string[] => [
  `Page (${bot})`,
  'Why',
  'Final status',
  'Final URL',
  'Directives',
  'Canonical',
  'Checked',
  `What to do (${bot})`,
  `Issues (${bot})`,
  'Severity',
  'Statuses',
  'Hops',
  ...(hasReasons ? ['Since Google’s crawl'] : []),
];

const LOGGED_HEADER = ['Hits', 'Logged statuses', 'Last crawl', 'Last status'];

/** Only a URL's first line has its hits, so that the column adds up. */
function loggedCells({ hits, statuses, last }: LoggedRow, isFirstLine: boolean): Cell[] {
  const day = last && last.day !== NO_DAY ? formatDay(last.day) : '';
  return [isFirstLine ? hits : '', statuses, day, last?.statuses.join(', ') ?? ''];
}

function pageCells(results: CheckedResults, index: number, hasReasons: boolean): Cell[] {
  const { state, reason, issues, whatToDo, response, google } = outcomeAt(results, index);
  const [worst] = issues;
  return [
    PAGE_STATE_LABELS[state],
    reason,
    response?.status,
    response?.finalUrl,
    response?.directives,
    response?.canonical,
    response && formatUtc(response.checkedAt),
    whatToDo,
    issues.map(({ id }) => pageEntry(id).name).join(', '),
    worst && (worst.isIntended ? 'Intended' : SEVERITY_LABELS[worst.severity]),
    response?.statuses,
    response?.hops,
    ...(hasReasons ? [google && GOOGLE_STATUSES[google]] : []),
  ].map((cell) => cell ?? '');
}

/**
 * The URL as it was written, every column of every source, and the verdicts. A URL that a source repeats gets a line
 * for each of its rows, so that the export joins back and its columns add up as the source's do.
 */
export async function resultsCsv(
  results: CheckedResults,
  indexes: readonly number[],
  control: Control,
  query: Query = {},
): Promise<Blob> {
  const { list, parts, verdicts } = results;
  const hasPages = knowsPages(results);
  const lines: { index: number; rows: (number | undefined)[] }[] = [];
  await inSlices(indexes.length, control, (at) => {
    const index = indexes[at]!;
    const rows = parts.map((part) => rowsOf(part, index));
    for (let nth = 0; rows.some((own) => nth < own.length); nth++)
      lines.push({ index, rows: rows.map((own) => own[nth]) });
  });

  // Beside other sources, a file needs a column of its own for its spelling of the URL.
  const isAlone = parts.length === 1;
  const columns = parts.flatMap(({ name, table, content }, part) =>
    [...(isAlone || content.kind === 'table' ? [table.written] : []), ...table.columns].map((column) => ({
      part,
      cellAt: column.cellAt,
      name: isAlone ? column.name : `${column.name} (${name})`,
    })),
  );
  const uncertainBots = new Set(
    verdicts.filter(({ hosts }) => hosts.some(({ decisions }) => decisions.some(({ uncertainty }) => uncertainty))),
  );
  const { hosts } = verdicts[0]!;
  const usesOwnCopy = hosts.some(({ isByOwnCopy }) => isByOwnCopy);
  const hasReasons = parts.some(googleReasonOf);
  const hitFilter = hitFilterOf(query);
  const loggedAt = hitFilter && loggedRows(results, hitFilter);
  const header = [
    ...(isAlone ? [] : ['URL']),
    ...columns.map(({ name }) => name),
    ...verdicts.flatMap((own) =>
      ['Verdict', 'Rule', 'Line', ...(uncertainBots.has(own) ? ['Uncertain'] : [])].map(
        (name) => `${name} (${botLabel(own.bot)})`,
      ),
    ),
    ...(usesOwnCopy ? ['Tested against'] : []),
    ...(hitFilter ? LOGGED_HEADER.map((name) => `${name} (${hitFilter.crawledBy})`) : []),
    ...(hasPages ? pageHeader(botLabel(verdictsFor(results, query.bot).bot), hasReasons) : []),
  ];
  function lineAt(at: number): Cell[] {
    const { index, rows } = lines[at]!;
    const isFirst = lines[at - 1]?.index !== index;
    const cells: Cell[] = isAlone ? [] : [list.urls[index]!];
    for (const { part, cellAt } of columns) cells.push(rows[part] === undefined ? '' : cellAt(rows[part]));
    for (const own of verdicts) {
      const { state, text, line, uncertainty } = decisionAt(own, index);
      cells.push(listStateLabel(state, own.bot), text, line || '');
      if (uncertainBots.has(own)) cells.push(uncertainty ?? '');
    }
    if (usesOwnCopy)
      cells.push(hosts[list.hostOf[index]!]!.isByOwnCopy ? 'Your copy of robots.txt' : 'The live robots.txt');
    if (loggedAt) cells.push(...loggedCells(loggedAt(index), isFirst));
    if (hasPages) cells.push(...pageCells(results, index, hasReasons));
    return cells;
  }
  return toCsv(header, lines.length, lineAt, control);
}
