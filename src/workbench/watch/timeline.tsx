import type { VNode } from 'preact';
import { DAY } from '../../core/durations';
import { count, listSome } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeEvent } from '../../core/watch/event-wording';
import type { SiteEvent } from '../../core/watch/events';
import { endsOutage, isPeriod } from '../../core/watch/events';
import { formatTime } from '../format-time';

const DAYS = 30;
const SPAN_MS = DAYS * DAY;
const WIDTH = 120;
const LEAST_WIDTH = 3;

const MARKS: Record<SiteEvent['kind'], { name: string; look: string }> = {
  change: { name: 'change', look: 'warn' },
  turn: { name: 'change', look: 'warn' },
  redirect: { name: 'change', look: 'warn' },
  pages: { name: 'page change', look: 'warn' },
  outage: { name: 'outage', look: 'bad' },
  intermittent: { name: 'unreliable period', look: 'bad on-and-off' },
  alternation: { name: 'switching period', look: 'warn on-and-off' },
};

/** The last month from left to right: a tick for each change, a bar for each outage, and dashes for what comes and goes. */
export function Timeline({ events, now }: { events: readonly SiteEvent[]; now: number }): VNode {
  const endOf = (event: SiteEvent): number => (isPeriod(event) ? (event.endedAt ?? now) : event.at);
  const recent = events.filter((event) => endOf(event) > now - SPAN_MS && !endsOutage(event));
  const x = (time: number): number => (WIDTH - LEAST_WIDTH) * Math.min(1, Math.max(0, 1 - (now - time) / SPAN_MS));
  const amounts = [...Map.groupBy(recent, ({ kind }) => MARKS[kind].name)].map(([name, all]) =>
    count(all.length, name),
  );
  return (
    <svg
      class="timeline"
      width={WIDTH}
      height="14"
      role="img"
      aria-label={`${listSome(amounts, amounts.length) || 'No change or outage'} in ${DAYS} days`}
    >
      <rect class="track" y="6" width={WIDTH} height="2" />
      {recent.map((event) => (
        <line
          key={event.at}
          class={MARKS[event.kind].look}
          x1={x(event.at)}
          x2={LEAST_WIDTH + x(endOf(event))}
          y1="7"
          y2="7"
          stroke-width={isPeriod(event) ? 6 : 14}
        >
          <title>{`${formatTime(event.at)}: ${plainText(describeEvent(event))}`}</title>
        </line>
      ))}
    </svg>
  );
}
