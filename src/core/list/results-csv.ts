import { botLabel } from '../bots/lookup';
import { formatDay, NO_DAY } from '../import/logs/days';
import type { Cell } from '../import/rows/numbers';
import { pageEntry } from '../issues/page-issues';
import { type Control, inSlices } from '../task';
import { formatUtc } from '../text/format';
import { GOOGLE_STATUSES } from './google-status';
import { decisionAt, listStateLabel } from './judge-list';
import { standingOf } from './list-issues';
import { rowsOf } from './listing';
import { loggedRows } from './logged-hits';
import {
  type CheckedResults,
  knowsPages,
  leadFirst,
  outcomeAt,
  PAGE_STATE_LABELS,
  type PageOutcome,
} from './page-results';
import type { Query } from './query';
import { googleReasonOf } from './stakes';
import { toCsv } from './write-csv';

const OWN_COPY = 'Your copy of robots.txt';

/** One line of the file. `rows` has its row in each source. */
interface Line {
  index: number;
  rows: (number | undefined)[];
  isFirstOfUrl: boolean;
}

/** Columns that stand together, and their cells in a line. */
type Columns = { names: string[]; cellsOf: (line: Line) => (Cell | undefined)[] };

function* sourceColumns({ list, parts }: CheckedResults): Iterable<Columns> {
  const isAlone = parts.length === 1;
  if (!isAlone) yield { names: ['URL'], cellsOf: ({ index }) => [list.urls[index]] };
  for (const [at, { name, table, content }] of parts.entries()) {
    // Beside other sources, a file needs a column of its own for its spelling of the URL.
    const columns = isAlone || content.kind === 'table' ? [table.written, ...table.columns] : table.columns;
    yield {
      names: columns.map((column) => (isAlone ? column.name : `${column.name} (${name})`)),
      cellsOf: ({ rows }) => columns.map(({ cellAt }) => (rows[at] === undefined ? '' : cellAt(rows[at]))),
    };
  }
}

function* verdictColumns({ list, verdicts }: CheckedResults): Iterable<Columns> {
  for (const own of verdicts) {
    const hasDoubts = own.hosts.some(({ decisions }) => decisions.some(({ uncertainty }) => uncertainty));
    const names = ['Verdict', 'Rule', 'Line', ...(hasDoubts ? ['Uncertain'] : [])];
    yield {
      names: names.map((name) => `${name} (${botLabel(own.bot)})`),
      cellsOf({ index }) {
        const { state, text, line, uncertainty } = decisionAt(own, index);
        return [listStateLabel(state, own.bot), text, line || '', uncertainty];
      },
    };
  }
  const files = verdicts[0]!.hosts.map(({ isByOwnCopy }) => (isByOwnCopy ? OWN_COPY : 'The live robots.txt'));
  if (files.includes(OWN_COPY))
    yield { names: ['Tested against'], cellsOf: ({ index }) => [files[list.hostOf[index]!]] };
}

function* loggedColumns(results: CheckedResults, query: Query): Iterable<Columns> {
  const loggedAt = loggedRows(results, query);
  if (!loggedAt) return;
  yield {
    names: ['Hits', 'Logged statuses', 'Last crawl', 'Last status'].map((name) => `${name} (${query.crawledBy})`),
    cellsOf({ index, isFirstOfUrl }) {
      const { hits, statuses, last } = loggedAt(index);
      const day = last && last.day !== NO_DAY ? formatDay(last.day) : '';
      // Only a URL's first line has its hits, so that the column adds up.
      return [isFirstOfUrl ? hits : '', statuses, day, last?.statuses.join(', ')];
    },
  };
}

function* pageColumns(results: CheckedResults): Iterable<Columns> {
  if (!knowsPages(results)) return;
  const bot = botLabel(results.pages.verdicts.bot);
  const columns: Record<string, (outcome: PageOutcome) => Cell | undefined> = {
    [`Page (${bot})`]: ({ state }) => PAGE_STATE_LABELS[state],
    Why: ({ reason }) => reason,
    'Final status': ({ response }) => response?.status,
    'Final URL': ({ response }) => response?.finalUrl,
    Directives: ({ response }) => response?.directives,
    Canonical: ({ response }) => response?.canonical,
    Checked: ({ response }) => response && formatUtc(response.checkedAt),
    [`What to do (${bot})`]: ({ whatToDo }) => whatToDo,
    [`Issues (${bot})`]: (outcome) =>
      leadFirst(outcome)
        .map(({ id }) => pageEntry(id).name)
        .join(', '),
    Severity: ({ issues: [worst] }) => worst && standingOf(worst),
    Statuses: ({ response }) => response?.statuses,
    Hops: ({ response }) => response?.hops,
  };
  if (results.parts.some(googleReasonOf))
    columns['Since Google’s crawl'] = ({ google }) => google && GOOGLE_STATUSES[google];
  yield {
    names: Object.keys(columns),
    cellsOf({ index }) {
      const outcome = outcomeAt(results, index);
      return Object.values(columns).map((cellOf) => cellOf(outcome));
    },
  };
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
  const lines: Line[] = [];
  await inSlices(indexes.length, control, (at) => {
    const index = indexes[at]!;
    const rows = results.parts.map((part) => rowsOf(part, index));
    for (let nth = 0; rows.some((own) => nth < own.length); nth++)
      lines.push({ index, rows: rows.map((own) => own[nth]), isFirstOfUrl: nth === 0 });
  });
  const all = [
    ...sourceColumns(results),
    ...verdictColumns(results),
    ...loggedColumns(results, query),
    ...pageColumns(results),
  ];
  function lineAt(at: number): Cell[] {
    const line: Cell[] = [];
    for (const { names, cellsOf } of all) {
      const cells = cellsOf(lines[at]!);
      for (const nth of names.keys()) line.push(cells[nth] ?? '');
    }
    return line;
  }
  return toCsv(
    all.flatMap(({ names }) => names),
    lines.length,
    lineAt,
    control,
  );
}
