import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../../core/text/format';
import type { SiteRow } from '../../core/watch/board';
import { type Span, stateOfDay } from '../../core/watch/period-report';
import { SITE_STATE_LABELS } from '../../core/watch/status-lines';

const DAYS = 30;

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export interface Day extends Span {
  name: string;
}

/** The days of a timeline, by the local clock, with today last. */
export function lastDays(now: number): Day[] {
  const today = new Date(now);
  const midnight = (daysAgo: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
  return Array.from({ length: DAYS }, (_, at) => {
    const from = midnight(DAYS - 1 - at);
    return { from, to: midnight(DAYS - 2 - at), name: dayFormat.format(from) };
  });
}

function bars(row: SiteRow, days: readonly Day[]): VNode {
  const states = days.map((day) => stateOfDay(row, day));
  const amounts = [...Map.groupBy(states, (state) => state)].map(
    ([state, same]) => `${SITE_STATE_LABELS[state]} on ${count(same.length, 'day')}`,
  );
  return (
    <div class="timeline" role="img" aria-label={amounts.join(', ')}>
      {states.map((state, at) => (
        <span data-state={state} title={`${days[at]!.name}: ${SITE_STATE_LABELS[state]}`} />
      ))}
    </div>
  );
}

/** A bar for each day. They are most of the board's elements, so they are not drawn again as the user types a search. */
export function Timeline({ row, days }: { row: SiteRow; days: readonly Day[] }): VNode {
  return useMemo(() => bars(row, days), [row, days[0]!.from]);
}
