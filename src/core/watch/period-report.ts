// The issues and changes of some watched sites in a period, for a client.
import { DAY, HOUR, MINUTE } from '../durations';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { worstSeverityFirst } from '../issues/severity';
import { type Block, bullets, byline, type ClientDocument, paragraph, section, type TableCell } from '../text/document';
import { count, formatUtc } from '../text/format';
import { joinSentences, listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { describeRow, type SiteRow } from './board';
import { timeOf } from './events';
import { describeTarget, worstIssueFirst } from './issue-wording';
import { changesIn, changesKeptFrom, gapsIn, type Span, spellsIn } from './period';
import {
  asDuring,
  isMeant,
  isOpen,
  isPage,
  SITEMAP,
  type Spell,
  stateOfTarget,
  type TrackedIssue,
  timesIn,
} from './site-issues';
import { SITE_STATE_LABELS } from './site-state';
import { describeTargets, refusedBots, statusLinesOf, unrequestedKeyUrls } from './status-lines';

export interface PeriodRequest {
  /** Absent for all watched sites. */
  label?: string;
  /** Days in UTC, as `2027-01-31`. Both count. */
  from: string;
  to: string;
}

/** If an issue's end is less sure than this, both bounds are given. */
const SURE_WITHIN_MS = 2 * HOUR;

function duration(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / MINUTE));
  if (minutes < 120) return count(minutes, 'minute');
  return ms < 2 * DAY ? count(Math.round(minutes / 60), 'hour') : count(Math.round(ms / DAY), 'day');
}

function describeLasting(spells: readonly Spell[]): string {
  const total = (end: (spell: Spell) => number): number => spells.reduce((sum, each) => sum + end(each) - each.from, 0);
  const [least, most] = [total(({ lastSeen }) => lastSeen), total(({ to, lastSeen }) => to ?? lastSeen)];
  const isSure = most - least <= SURE_WITHIN_MS * spells.length || duration(least) === duration(most);
  const length = isSure ? duration(most) : `${duration(least)} to ${duration(most)}`;
  const times = timesIn(spells) > 1 ? ` in all, over ${count(timesIn(spells), 'time')}` : '';
  const { to, lastSeen, isUnfixed } = spells.at(-1)!;
  if (to === undefined) return `${length}${times}. Still open, last seen ${formatUtc(lastSeen)}`;
  return `${length}${times}. ${isUnfixed ? 'Last seen' : 'Fixed by'} ${formatUtc(isUnfixed ? lastSeen : to)}`;
}

/** As it was at its worst in the period, and with only the spells that touch it. Undefined where none does. */
function issueIn(issue: TrackedIssue, span: Span): TrackedIssue | undefined {
  const spells = spellsIn(issue, span);
  const [worst] = spells
    .map((spell) => asDuring(issue, spell))
    .reverse()
    .sort(worstSeverityFirst);
  return worst && { ...worst, spells };
}

const isOnlyIntended = (issue: TrackedIssue): boolean => issue.spells.length === 1 && isOpen(issue) && isMeant(issue);

function issueRow(row: SiteRow, issue: TrackedIssue): TableCell[] {
  const { spells } = issue;
  const { from } = spells[0]!;
  const target = stateOfTarget(row.issues, issue.target);
  const wasThereAlready = target?.known.every((known) => known.from >= from);
  return [
    [isOnlyIntended(issue) ? 'Intended' : SEVERITY_LABELS[issue.severity]],
    [CATALOGUE[issue.id].name],
    joinSentences([issue.subject, spells.at(-1)!.detail], ': '),
    [`${wasThereAlready ? 'On or before ' : ''}${formatUtc(from)}`],
    [describeLasting(spells)],
  ].map((text, at) => ({ text, isSeverity: at === 0 }));
}

/** Only a log shows them, so they count where that ends within the period. */
function refusalRows(row: SiteRow, { from, to }: Span): TableCell[][] {
  const end = (row.refusals?.lastDay ?? 0) * DAY;
  if (end < from || end >= to) return [];
  return refusedBots(row).map(({ state, issue }) =>
    [[SITE_STATE_LABELS[state]], [issue!.name], issue!.subject, ['See the log'], ['To the end of the log']].map(
      (text, at) => ({
        text,
        isSeverity: at === 0,
      }),
    ),
  );
}

/** A file that takes turns with another would otherwise fill pages. */
function changeRows(row: SiteRow, span: Span): TableCell[][] {
  return [...Map.groupBy(changesIn(row, span), ({ words }) => plainText(words)).values()].map((same) => {
    const again = same.length > 1 ? ` (${count(same.length, 'time')}, last on ${formatUtc(timeOf(same.at(-1)!))})` : '';
    return [{ text: [formatUtc(timeOf(same[0]!))] }, { text: say`${same[0]!.words}${again}` }];
  });
}

function describeGaps(gaps: readonly Span[], span: Span): string {
  const [first] = gaps;
  if (first!.from === span.from && first!.to === span.to) return 'in the whole period';
  if (gaps.length > 2) return `for ${duration(gaps.reduce((sum, { from, to }) => sum + to - from, 0))} in all`;
  const day = (time: number): string => new Date(time).toISOString().slice(0, 10);
  return gaps
    .map(({ from, to }) => (from === span.from ? `before ${day(to)}` : `from ${day(from)} to ${day(to - 1)}`))
    .join(' and ');
}

/** Empty where its checks cover the whole period. */
function notChecked(row: SiteRow, span: Span): Sentence {
  const withGaps = row.targets.flatMap((target) => {
    const isAbsent = target === SITEMAP && stateOfTarget(row.issues, target)?.isSkipped;
    const gaps = isAbsent ? [] : gapsIn(row, target, span);
    return gaps.length > 0 ? { target, when: describeGaps(gaps, span) } : [];
  });
  const unrequested = unrequestedKeyUrls(row);
  const blocked = row.issues.targets
    .filter(({ target, isSkipped }) => isSkipped && isPage(target))
    .map(({ target }) => target);
  const skipped = [...blocked, ...unrequested].map(describeTarget);
  return joinSentences(
    [
      ...[...Map.groupBy(withGaps, ({ when }) => when)].map(
        ([when, same]) => say`we have no clear result for ${describeTargets(same.map(({ target }) => target))} ${when}`,
      ),
      changesKeptFrom(row) > span.from &&
        say`robots.txt changed so often that not all changes before ${formatUtc(changesKeptFrom(row))} are kept`,
      row.skipsPages
        ? say`its pages and its sitemap are not watched`
        : skipped.length > 0 && say`we check ${listSentences(skipped)} by robots.txt only`,
    ],
    '; ',
  );
}

const table = (head: string[], rows: TableCell[][], endsInProse = false): Block[] =>
  rows.length > 0 ? [{ kind: 'table', head, rows, endsInProse }] : [];

/** The overview names a site's worst issues, and a later table has them all. */
const STATES_SHOWN = 4;

function siteInPeriod(row: SiteRow, span: Span) {
  const issues = worstIssueFirst(
    row.issues,
    row.issues.issues.flatMap((issue) => issueIn(issue, span) ?? []),
  );
  const refusals = refusalRows(row, span);
  const tables = [
    ...table(
      ['Severity', 'Issue', 'URL or rule', 'Started', 'Lasted'],
      [...issues.map((issue) => issueRow(row, issue)), ...refusals],
    ),
    ...table(['First seen', 'Change to robots.txt'], changeRows(row, span)),
  ];
  const lines = statusLinesOf(row);
  const { state } = lines[0]!;
  const more = lines.length > STATES_SHOWN ? `. And ${lines.length - STATES_SHOWN} more` : '';
  const site = [verbatim(row.origin)];
  const gap = notChecked(row, span);
  return {
    site,
    issues: issues.filter((issue) => !isOnlyIntended(issue)).length + refusals.length,
    changes: changesIn(row, span).length,
    state: say`${state === 'unknown' ? '' : `${SITE_STATE_LABELS[state]}. `}${describeRow({ lines: lines.slice(0, STATES_SHOWN) })}${more}`,
    blocks: tables.length > 0 ? [{ kind: 'subheading', text: site } as const, ...tables] : [],
    gap: gap.length > 0 ? say`${site}: ${gap}.` : undefined,
  };
}

export function periodReport(
  request: PeriodRequest,
  rows: readonly SiteRow[],
  now: number,
  author: string,
): ClientDocument {
  const { label, from, to } = request;
  const span = { from: Date.parse(from), to: Math.min(now + 1, Date.parse(to) + DAY) };
  const sites = rows.filter((row) => label === undefined || row.label === label).map((row) => siteInPeriod(row, span));
  const total = (key: 'issues' | 'changes'): number => sites.reduce((sum, site) => sum + site[key], 0);
  const gaps = sites.flatMap(({ gap }) => (gap ? [gap] : []));
  const overview = sites.map(({ site, issues, changes, state }) =>
    [site, say`${issues}`, say`${changes}`, state].map((text) => ({ text })),
  );
  return {
    kind: 'Report on a period',
    title: say`Issues and changes${label === undefined ? '' : say` for ${verbatim(label)}`}`,
    byline: byline(author, `From ${from} to ${to}, in UTC`, `written on ${formatUtc(now)}`),
    blocks: [
      {
        kind: 'summary',
        items: [
          say`We saw ${count(total('issues'), 'issue')} and ${count(total('changes'), 'change')} to robots.txt on ${count(sites.length, 'watched site')}.`,
          ...(gaps.length > 0
            ? [say`For ${count(gaps.length, 'site')}, some things were not checked. They are named at the end.`]
            : []),
        ],
      },
      ...table(['Site', 'Issues', 'Changes', 'At the last check'], overview, true),
      ...section(
        'What happened',
        sites.flatMap(({ blocks }) => blocks),
      ),
      ...section('Not checked', [
        ...bullets(gaps),
        paragraph(
          say`We check robots.txt, the home page, the key URLs and the start of the first sitemap, and no other page. Checks run at intervals, and only while our browser runs. So times are those at which we first saw something, and what came and went between two checks is not here.`,
        ),
      ]),
    ],
  };
}
