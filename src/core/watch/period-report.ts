// What watched sites' records say of a stretch of time: a day of a row, or the period of a report for a client.

import { DAY, HOUR, MINUTE } from '../durations';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { isSevere, worstSeverityFirst } from '../issues/severity';
import { bullets, byline, type ClientDocument, paragraph, section, type TableCell, table } from '../text/document';
import { count, formatDate, formatUtc } from '../text/format';
import { capitalised, joinSentences, listSentences } from '../text/join-sentences';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { describeRow, type SiteRow } from './board';
import { EVENTS_KEPT, MINOR_VERSIONS_KEPT, timeOf } from './history';
import { describeTarget, worstIssueFirst } from './issue-wording';
import type { ChangeEvent, Spell, TrackedIssue } from './records';
import { asDuring, HOME, isMeant, isOpen, isPage, ROBOTS, SITEMAP, stateOfTarget, timesIn } from './site-issues';
import {
  describeTargets,
  refusedBots,
  SITE_STATE_LABELS,
  type SiteState,
  stateOfSeverity,
  statusLinesOf,
  worstStateFirst,
} from './status-lines';
import { LONGEST_GAP_MS } from './track';

/** `to` is not part of it. */
export interface Span {
  from: number;
  to: number;
}

const changesIn = ({ events }: SiteRow, { from, to }: Span): ChangeEvent[] =>
  events.filter((event) => timeOf(event) >= from && timeOf(event) < to);

/** Where a kind of change has reached its limit, the time before which some of that kind may be gone. */
function changesKeptFrom({ events }: SiteRow): number {
  const { minor = [], other = [] } = Object.groupBy(events, ({ isMinor }) => (isMinor ? 'minor' : 'other'));
  const startOf = (kept: ChangeEvent[], limit: number): number => (kept.length >= limit ? timeOf(kept.at(-limit)!) : 0);
  return Math.max(startOf(minor, MINOR_VERSIONS_KEPT), startOf(other, EVENTS_KEPT));
}

/** One that has not been seen to end is still open. */
function spellsIn({ spells }: TrackedIssue, span: Span): Spell[] {
  return spells.filter(({ from, to = Number.POSITIVE_INFINITY }) => from < span.to && to >= span.from);
}

/** The times, each longer than the wait between daily checks, in which a target gave no clear result. */
function gapsIn({ issues }: SiteRow, target: string, span: Span): Span[] {
  const known = (stateOfTarget(issues, target)?.known ?? []).filter(
    ({ from, to }) => from < span.to && to >= span.from,
  );
  if (known.length === 0) return [span];
  const gaps: Span[] = [];
  let reached = span.from;
  for (const { from, to } of known.toSorted((a, b) => a.from - b.from)) {
    gaps.push({ from: reached, to: from });
    reached = Math.max(reached, to);
  }
  return [...gaps, { from: reached, to: span.to }].filter(({ from, to }) => to - from > LONGEST_GAP_MS);
}

/** A day is OK only if robots.txt and the home page, where that is watched, gave a clear result on it. */
export function stateOfDay(row: SiteRow, day: Span): SiteState {
  const isSeenIn = ({ from, to }: Span): boolean => from < day.to && to >= day.from;
  const [worst] = row.issues.issues
    .flatMap((issue) => {
      const spells = isOpen(issue) && isMeant(issue) ? issue.spells.slice(0, -1) : issue.spells;
      const seen = spells.filter(({ from, lastSeen }) => isSeenIn({ from, to: lastSeen }));
      return seen.map((spell) => asDuring(issue, spell));
    })
    .map(({ severity }) => ({ severity, state: stateOfSeverity(severity) }))
    .sort(worstStateFirst);
  if (worst && isSevere(worst.severity)) return worst.state;
  if (changesIn(row, day).length > 0) return 'changed';
  if (worst) return worst.state;
  const needed = row.issues.targets.filter(({ target }) => target === ROBOTS || target === HOME);
  return needed.length > 0 && needed.every(({ known }) => known.some(isSeenIn)) ? 'ok' : 'unknown';
}

export interface PeriodRequest {
  /** Absent for all watched sites. */
  label?: string;
  /** Days in UTC, as `2027-01-31`. Both count. */
  from: string;
  to: string;
}

const METHOD = [
  'We check robots.txt, the home page, the key URLs and the start of the first sitemap, and no other page. Checks run at intervals, and only while our browser runs. So times are those at which we first saw something, and what came and went between two checks is not here.',
];

/** If an issue's end is less sure than this, both bounds are given. */
const SURE_WITHIN_MS = 2 * HOUR;

function duration(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / MINUTE));
  if (minutes < 120) return count(minutes, 'minute');
  return ms < 2 * DAY ? count(Math.round(minutes / 60), 'hour') : count(Math.round(ms / DAY), 'day');
}

function describeLasting(spells: readonly Spell[], wasThereAlready = false): string {
  const total = (end: (spell: Spell) => number): number => spells.reduce((sum, each) => sum + end(each) - each.from, 0);
  const [least, most] = [total(({ lastSeen }) => lastSeen), total(({ to, lastSeen }) => to ?? lastSeen)];
  const isSure = most - least <= SURE_WITHIN_MS * spells.length || duration(least) === duration(most);
  const measured = isSure ? duration(most) : `${duration(least)} to ${duration(most)}`;
  const length = wasThereAlready ? `At least ${duration(least)}` : measured;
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

/** A row of a site's issues. */
interface IssueRow {
  state: SiteState;
  cells: (TableCell | Sentence)[];
}

function issueRow(row: SiteRow, issue: TrackedIssue): IssueRow {
  const { spells, severity } = issue;
  const { from } = spells[0]!;
  const wasThereAlready = stateOfTarget(row.issues, issue.target)?.known.every((known) => known.from >= from);
  const cells = [
    { text: [isOnlyIntended(issue) ? 'Intended' : SEVERITY_LABELS[severity]], isSeverity: true },
    [CATALOGUE[issue.id].name],
    joinSentences([issue.subject, spells.at(-1)!.detail].map(capitalised), '. '),
    [`${wasThereAlready ? 'On or before ' : ''}${formatUtc(from)}`],
    [describeLasting(spells, wasThereAlready)],
  ];
  return { state: stateOfSeverity(severity), cells };
}

/** Only a log shows them, so they count where that ends within the period. */
function refusalRows(row: SiteRow, { from, to }: Span): IssueRow[] {
  const end = (row.refusals?.lastDay ?? 0) * DAY;
  if (end < from || end >= to) return [];
  return refusedBots(row).map(({ state, issue }) => {
    const severity = { text: [SITE_STATE_LABELS[state]], isSeverity: true };
    return {
      state,
      cells: [severity, [issue!.name], issue!.subject, ['Unknown'], [`At least until ${formatDate(end)}`]],
    };
  });
}

/** A file that takes turns with another would otherwise fill pages. */
function changeRows(changes: readonly ChangeEvent[]): Sentence[][] {
  return [...Map.groupBy(changes, ({ words }) => plainText(words)).values()].map((same) => {
    const again = same.length > 1 ? ` (${count(same.length, 'time')}, last on ${formatUtc(timeOf(same.at(-1)!))})` : '';
    return [[formatUtc(timeOf(same[0]!))], say`${same[0]!.words}${again}`];
  });
}

function describeGaps(gaps: readonly Span[], span: Span): string {
  const [first] = gaps;
  if (first!.from === span.from && first!.to === span.to) return 'in the whole period';
  if (gaps.length > 2) return `for ${duration(gaps.reduce((sum, { from, to }) => sum + to - from, 0))} in all`;
  return gaps
    .map(({ from, to }) =>
      from === span.from ? `before ${formatDate(to)}` : `from ${formatDate(from)} to ${formatDate(to - 1)}`,
    )
    .join(' and ');
}

/** Empty where its checks cover the whole period. */
function notChecked(row: SiteRow, span: Span): Sentence {
  const withGaps = row.targets.flatMap((target) => {
    const isAbsent = target === SITEMAP && stateOfTarget(row.issues, target)?.isSkipped;
    const gaps = isAbsent ? [] : gapsIn(row, target, span);
    return gaps.length > 0 ? { target, when: describeGaps(gaps, span) } : [];
  });
  const clauses = [...Map.groupBy(withGaps, ({ when }) => when)].map(
    ([when, same]) => say`we have no clear result for ${describeTargets(same.map(({ target }) => target))} ${when}`,
  );
  const keptFrom = changesKeptFrom(row);
  if (keptFrom > span.from)
    clauses.push(say`robots.txt changed so often that not all changes before ${formatUtc(keptFrom)} are kept`);
  const blocked = row.issues.targets.filter(({ target, isSkipped }) => isSkipped && isPage(target));
  const skipped = [...blocked.map(({ target }) => target), ...row.unrequested].map(describeTarget);
  if (row.skipsPages) clauses.push(say`its pages and its sitemap are not watched`);
  else if (skipped.length > 0) clauses.push(say`we check ${listSentences(skipped)} by robots.txt only`);
  return joinSentences(clauses, '; ');
}

/** The overview names a site's worst issues, and a later table has them all. */
const STATES_SHOWN = 4;

function siteInPeriod(row: SiteRow, span: Span) {
  const issues = row.issues.issues.flatMap((issue) => issueIn(issue, span) ?? []);
  const rows = [...worstIssueFirst(row.issues, issues).map((issue) => issueRow(row, issue)), ...refusalRows(row, span)];
  const cells = rows.sort(worstStateFirst).map((each) => each.cells);
  const changes = changesIn(row, span);
  const tables = [
    ...table(['Severity', 'Issue', 'URL or rule', 'Started', 'Lasted'], cells),
    ...table(['First seen', 'Change to robots.txt'], changeRows(changes)),
  ];
  const lines = statusLinesOf(row);
  const { state } = lines[0]!;
  const more = lines.length > STATES_SHOWN ? `. And ${lines.length - STATES_SHOWN} more` : '';
  const site = [verbatim(row.origin)];
  return {
    site,
    issues: rows.length - issues.filter(isOnlyIntended).length,
    changes: changes.length,
    state: say`${state === 'unknown' ? '' : `${SITE_STATE_LABELS[state]}. `}${describeRow({ lines: lines.slice(0, STATES_SHOWN) })}${more}`,
    blocks: tables.length > 0 ? [{ kind: 'subheading', text: site } as const, ...tables] : [],
    gap: notChecked(row, span),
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
  const withGaps = sites.filter(({ gap }) => gap.length > 0);
  // Most gaps are shared, such as the days on which the browser was closed.
  const gaps = [...Map.groupBy(withGaps, ({ gap }) => plainText(gap)).values()].map((same) => {
    const names = same.map(({ site }) => site);
    const isAll = same.length === sites.length && same.length > 1;
    return say`${isAll ? 'All sites' : listSentences(names, names.length)}: ${same[0]!.gap}.`;
  });
  const summary = [
    say`We saw ${count(total('issues'), 'issue')} and ${count(total('changes'), 'change')} to robots.txt on ${count(sites.length, 'watched site')}.`,
  ];
  if (gaps.length > 0)
    summary.push(say`For ${count(withGaps.length, 'site')}, some things were not checked. They are named at the end.`);
  const overview = sites.map(({ site, issues, changes, state }) => [site, say`${issues}`, say`${changes}`, state]);
  const details = sites.flatMap(({ blocks }) => blocks);
  return {
    kind: 'Report on a period',
    title: say`Issues and changes${label === undefined ? '' : say` for ${verbatim(label)}`}`,
    byline: byline(author, `From ${from} to ${to}, in UTC`, `written on ${formatUtc(now)}`),
    blocks: [
      { kind: 'summary', items: summary },
      ...table(['Site', 'Issues', 'Changes', 'At the last check'], overview, true),
      ...section('What happened', details),
      ...section('Not checked', [...bullets(gaps), paragraph(METHOD)]),
    ],
  };
}
