// What happened to some watched sites in a period, for a client.

import { DAY, MINUTE } from '../durations';
import { type Block, bullets, type ClientDocument, paragraph, preparedBy, section } from '../text/document';
import { count, formatUtc } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { describeRow, SITE_STATE_LABELS, type SiteRow, withoutNews } from './board';
import { describeEvent } from './event-wording';
import { EVENTS_KEPT, endsOutage, isDowntime, isPeriod, type SiteEvent } from './events';

export interface PeriodRequest {
  /** Absent for all watched sites. */
  label?: string;
  /** Days in UTC, as `2027-01-31`. Both count. */
  from: string;
  to: string;
}

export interface PeriodFacts {
  rows: readonly SiteRow[];
  /** For each site, when its oldest kept version was first seen. */
  starts: ReadonlyMap<string, number>;
  now: number;
}

interface Span {
  start: number;
  end: number;
}

function duration(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / MINUTE));
  if (minutes < 120) return count(minutes, 'minute');
  return ms < 2 * DAY ? count(Math.round(minutes / 60), 'hour') : count(Math.round(ms / DAY), 'day');
}

function lasting(event: SiteEvent): string {
  if (!isPeriod(event)) return '';
  return event.endedAt === undefined ? 'Not over at the last check' : `About ${duration(event.endedAt - event.at)}`;
}

/** One that began earlier counts if it lasted into the period. */
const fallsIn = (event: SiteEvent, { start, end }: Span): boolean =>
  event.at < end && (isPeriod(event) ? (event.endedAt ?? end) : event.at) >= start;

/** Undefined where our records of the site cover the whole period. */
function gapOf(
  { origin, events, checkedAt }: SiteRow,
  { starts, now }: PeriodFacts,
  { start, end }: Span,
): Sentence | undefined {
  const first = Math.max(starts.get(origin) ?? Infinity, events.length >= EVENTS_KEPT ? events[0]!.at : 0);
  if (first >= end || checkedAt < start) return say`${verbatim(origin)}: we have no check of it in this period.`;
  const gaps = [
    first > start + DAY && `our records begin on ${formatUtc(first)}`,
    checkedAt < Math.min(end, now) - 2 * DAY && `it was last checked on ${formatUtc(checkedAt)}`,
  ].filter(Boolean);
  return gaps.length > 0 ? say`${verbatim(origin)}: ${gaps.join(', and ')}.` : undefined;
}

function stateOf(site: SiteRow): Sentence {
  const row = withoutNews(site);
  const label = row.state === 'fine' ? 'No issues in what was checked' : SITE_STATE_LABELS[row.state];
  return joinSentences([[label], describeRow(row)], ': ');
}

function eventTable(origin: string, events: readonly SiteEvent[]): Block[] {
  const hasPeriods = events.some(isPeriod);
  const rows = events.map((event) => [
    { text: [formatUtc(event.at)] },
    { text: describeEvent(event) },
    ...(hasPeriods ? [{ text: [lasting(event)] }] : []),
  ]);
  return [
    { kind: 'subheading', text: [verbatim(origin)] },
    { kind: 'table', head: ['First seen', 'What happened', ...(hasPeriods ? ['Lasted'] : [])], rows },
  ];
}

export function periodReport({ label, from, to }: PeriodRequest, facts: PeriodFacts, author: string): ClientDocument {
  const span = { start: Date.parse(from), end: Date.parse(to) + DAY };
  const sites = facts.rows
    .filter((row) => label === undefined || row.label === label)
    .map((row) => ({ row, events: row.events.filter((event) => fallsIn(event, span) && !endsOutage(event)) }));
  const tally = (events: readonly SiteEvent[]): [changes: number, outages: number] => {
    const outages = events.filter(isDowntime).length;
    return [events.length - outages, outages];
  };
  const [changes, outages] = tally(sites.flatMap(({ events }) => events));
  const gaps = sites.map(({ row }) => gapOf(row, facts, span)).filter((gap) => gap !== undefined);
  const overview = sites.map(({ row, events }) => [
    { text: [verbatim(row.origin)] },
    ...tally(events).map((amount) => ({ text: say`${amount}` })),
    { text: stateOf(row) },
  ]);
  return {
    title: say`Changes and outages${label === undefined ? '' : say` for ${verbatim(label)}`}`,
    byline: `${preparedBy(author)}From ${from} to ${to}, in UTC. Written on ${formatUtc(facts.now)}.`,
    blocks: [
      {
        kind: 'summary',
        items: [
          say`We saw ${count(changes, 'change')} and ${count(outages, 'outage')} on ${count(sites.length, 'watched site')}.`,
          ...(gaps.length > 0
            ? [say`For ${count(gaps.length, 'site')}, our checks do not cover the whole period.`]
            : []),
        ],
      },
      { kind: 'table', head: ['Site', 'Changes', 'Outages', 'At the last check'], rows: overview },
      ...section(
        'What happened',
        sites.flatMap(({ row, events }) => (events.length > 0 ? eventTable(row.origin, events) : [])),
      ),
      ...section('Not checked', [
        ...bullets(gaps),
        paragraph(
          say`Sites are checked at intervals, and only while our browser runs. So times are those at which we first saw something, and what came and went between two checks is not here.`,
        ),
      ]),
    ],
  };
}
