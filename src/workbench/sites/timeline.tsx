import type { VNode } from 'preact';
import { describeEvent } from '../../core/sites/event-wording';
import type { SiteEvent } from '../../core/sites/events';
import { count } from '../../core/text/format';
import { formatTime } from '../format-time';

const DAYS = 30;
const SPAN_MS = DAYS * 24 * 60 * 60_000;
const WIDTH = 120;
const LEAST_WIDTH = 3;

/** The last month from left to right: a tick for each change, and a bar for each outage. */
export function Timeline({ events, now }: { events: readonly SiteEvent[]; now: number }): VNode {
  const endOf = (event: SiteEvent): number => (event.kind === 'outage' ? (event.endedAt ?? now) : event.at);
  const recent = events.filter((event) => endOf(event) > now - SPAN_MS);
  const x = (time: number): number => (WIDTH - LEAST_WIDTH) * Math.min(1, Math.max(0, 1 - (now - time) / SPAN_MS));
  const amount = (kind: SiteEvent['kind']): string => count(recent.filter((event) => event.kind === kind).length, kind);
  return (
    <svg
      class="timeline"
      width={WIDTH}
      height="14"
      role="img"
      aria-label={`${amount('change')} and ${amount('outage')} in ${DAYS} days`}
    >
      <rect class="track" y="6" width={WIDTH} height="2" />
      {recent.map((event) => (
        <rect
          key={event.at}
          class={event.kind === 'outage' ? 'bad' : 'warn'}
          x={x(event.at)}
          y={event.kind === 'outage' ? 4 : 0}
          width={LEAST_WIDTH + x(endOf(event)) - x(event.at)}
          height={event.kind === 'outage' ? 6 : 14}
        >
          <title>{`${formatTime(event.at)}: ${describeEvent(event)}`}</title>
        </rect>
      ))}
    </svg>
  );
}
