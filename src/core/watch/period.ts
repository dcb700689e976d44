// What a watched site's records say of a stretch of time: a day of its row, or the period of a report.
import { isSevere } from '../issues/severity';
import type { SiteRow } from './board';
import { type ChangeEvent, EVENTS_KEPT, timeOf } from './events';
import { MINOR_VERSIONS_KEPT } from './history';
import { asDuring, HOME, isMeant, isOpen, ROBOTS, type Spell, stateOfTarget, type TrackedIssue } from './site-issues';
import { type SiteState, stateOfSeverity, worstStateFirst } from './site-state';
import { LONGEST_GAP_MS } from './track';

/** `to` is not part of it. */
export interface Span {
  from: number;
  to: number;
}

export const changesIn = ({ events }: SiteRow, { from, to }: Span): ChangeEvent[] =>
  events.filter((event) => timeOf(event) >= from && timeOf(event) < to);

/** Where a kind of change has reached its limit, the time before which some of that kind may be gone. */
export function changesKeptFrom({ events }: SiteRow): number {
  const { minor = [], other = [] } = Object.groupBy(events, ({ isMinor }) => (isMinor ? 'minor' : 'other'));
  const startOf = (kept: ChangeEvent[], limit: number): number => (kept.length >= limit ? timeOf(kept.at(-limit)!) : 0);
  return Math.max(startOf(minor, MINOR_VERSIONS_KEPT), startOf(other, EVENTS_KEPT));
}

/** One that has not been seen to end is still open. */
export function spellsIn({ spells }: TrackedIssue, span: Span): Spell[] {
  return spells.filter(({ from, to = Number.POSITIVE_INFINITY }) => from < span.to && to >= span.from);
}

/** The times, each longer than the wait between daily checks, in which a target gave no clear result. */
export function gapsIn({ issues }: SiteRow, target: string, span: Span): Span[] {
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
