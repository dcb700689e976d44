import { DAY, MINUTE } from '../durations';
import type { SiteEvent } from './events';
import type { SiteRecords } from './record-fetch';
import type { CheckState } from './schedule';

/** Longer than any wait between checks. */
const SHORTEST_GAP_MS = DAY + 60 * MINUTE;
const GAPS_KEPT = 10;
/** Two fetches can end out of turn by less than this. */
export const OUT_OF_TURN_MS = MINUTE;

export function gapsAfter({ checkedAt, gaps }: CheckState, now: number): CheckState['gaps'] {
  if (checkedAt === 0 || now - checkedAt < SHORTEST_GAP_MS) return gaps;
  return [...(gaps ?? []), { from: checkedAt, to: now }].slice(-GAPS_KEPT);
}

function movedEvent(event: SiteEvent, move: (time: number) => number): SiteEvent {
  const moved = { ...event, at: move(event.at) };
  if ('endedAt' in moved && moved.endedAt) moved.endedAt = move(moved.endedAt);
  if (moved.kind === 'change' && moved.from) moved.from = move(moved.from);
  if (moved.kind === 'alternation') moved.files = moved.files.map(move);
  return moved;
}

/**
 * A site's records after the clock was set back. Where an earlier gap between checks is long enough to have been the
 * clock's leap ahead, all since then moves back to its true time. Otherwise the clock may be wrong now, so the history
 * keeps its dates.
 */
export function afterClockSetBack(site: SiteRecords, now: number): SiteRecords {
  const { watch, check, versions, events } = site;
  const shift = check.checkedAt - now + OUT_OF_TURN_MS;
  const leap = check.gaps?.findLast(({ from, to }) => to - from > shift);
  const move = (time: number): number => (leap && time >= leap.to ? time - shift : time);
  const notAhead = (since: number): number => (leap ? move(since) : since - shift);
  return {
    ...site,
    watch: { ...watch, unseenChangeAt: move(watch.unseenChangeAt) },
    check: {
      ...check,
      checkedAt: check.checkedAt - shift,
      gaps: check.gaps?.filter(({ to }) => to < (leap?.to ?? now)),
      statuses: check.statuses?.map((streak) => ({ ...streak, since: notAhead(streak.since) })),
      files: check.files?.map((streak) => ({ ...streak, value: move(streak.value), since: notAhead(streak.since) })),
    },
    versions: versions.map((each) => ({ ...each, firstSeen: move(each.firstSeen), lastSeen: move(each.lastSeen) })),
    events: events.map((event) => movedEvent(event, move)),
  };
}
