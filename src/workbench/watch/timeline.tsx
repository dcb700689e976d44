import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import type { SiteRow } from '../../core/watch/board';
import { stateOfDay } from '../../core/watch/period';
import { SITE_STATE_LABELS } from '../../core/watch/site-state';

const DAYS = 30;

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function midnight(now: number, daysAgo: number): number {
  const day = new Date(now);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - daysAgo).getTime();
}

/** A bar for each day, with today on the right. */
export function Timeline({ row, now }: { row: SiteRow; now: number }): VNode {
  const days = Array.from({ length: DAYS }, (_, at) => {
    const from = midnight(now, DAYS - 1 - at);
    return { from, state: stateOfDay(row, { from, to: midnight(now, DAYS - 2 - at) }) };
  });
  const amounts = [...Map.groupBy(days, ({ state }) => state)].map(
    ([state, same]) => `${SITE_STATE_LABELS[state]} on ${count(same.length, 'day')}`,
  );
  return (
    <div class="timeline" role="img" aria-label={amounts.join(', ')}>
      {days.map(({ from, state }) => (
        <span key={from} data-state={state} title={`${dayFormat.format(from)}: ${SITE_STATE_LABELS[state]}`} />
      ))}
    </div>
  );
}
