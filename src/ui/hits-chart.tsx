// A bot's hits a day by status. It is one SVG with no stylesheet or script, so a saved report can hold it.
import type { VNode } from 'preact';
import { DAY } from '../core/durations';
import { type DayRange, formatDays, gapsBetween, shortDay } from '../core/import/logs/days';
import { CHART_STATUSES, type HitsByDay } from '../core/logs/hits-by-day';
import { count, formatNumber } from '../core/text/format';

const COLOURS = ['var(--green)', 'var(--blue)', 'var(--amber)', 'var(--red)', 'var(--grey)'];
const NOT_LOGGED = { name: 'Not in the log', colour: 'var(--hover)' };
const TOP = 58;
const AXIS_HEIGHT = 22;
/** At the small size, in the widest font that we may get. */
const LETTER_WIDTH = 7;
const WIDEST_DAY = 64;
/** A narrower day has no gap beside it, and no tooltip. */
const NARROWEST_BAR = 4;
const DATE_WIDTH = 90;
const CHANGED = 'robots.txt changed';

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
const rounded = (value: number): number => Math.round(value * 100) / 100;

/** Round numbers from 0, at most four. */
function hitTicks(highest: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => highest / each < 4)!;
  return Array.from({ length: Math.floor(highest / step) + 1 }, (_, at) => at * step);
}

/** Days or weeks from the first day, or else the first days of months. */
function dateTicks({ from, to }: DayRange, dayWidth: number): { day: number; label: string }[] {
  const days = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const step = [1, 2, 7, 14].find((each) => each * dayWidth >= DATE_WIDTH * 0.7);
  if (step) return days.filter((_, at) => at % step === 0).map((day) => ({ day, label: shortDay(day) }));
  const months = [1, 2, 3, 6, 12, 24, 60].find((each) => each * 30 * dayWidth >= DATE_WIDTH) ?? 240;
  return days.flatMap((day) => {
    const date = new Date(day * DAY);
    const isTick = date.getUTCDate() === 1 && (date.getUTCFullYear() * 12 + date.getUTCMonth()) % months === 0;
    return isTick ? { day, label: `${shortDay(day).slice(2)} ${date.getUTCFullYear()}` } : [];
  });
}

function describeDay({ day, hits }: HitsByDay['days'][number]): string {
  const parts = CHART_STATUSES.flatMap((name, at) => (hits[at] ? `${name} ${formatNumber(hits[at])}` : []));
  return `${shortDay(day)}: ${parts.join(', ') || 'no hits'}`;
}

function Key({ entries, right }: { entries: { name: string; colour: string }[]; right: number }): VNode {
  const widths = entries.map(({ name }) => name.length * LETTER_WIDTH + 26);
  return (
    <g>
      {entries.map(({ name, colour }, at) => (
        <g transform={`translate(${right + 12 - sum(widths.slice(at))} 0)`}>
          <rect
            y={6}
            width={8}
            height={8}
            rx={2}
            fill={colour}
            stroke={name === NOT_LOGGED.name ? 'var(--edge)' : 'none'}
          />
          <text x={13} y={14}>
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}

interface Props {
  of: HitsByDay;
  /** In pixels, at which its text has the page's sizes. It scales to the width of its container. */
  width?: number;
  height?: number;
}

export function HitsChart({ of: chart, width = 680, height = 220 }: Props): VNode {
  const { bot, range, days, changes } = chart;
  const highest = days.reduce((most, { hits }) => Math.max(most, sum(hits)), 1);
  const ticks = hitTicks(highest);
  const left = formatNumber(ticks.at(-1)!).length * LETTER_WIDTH + 10;
  const foot = height - AXIS_HEIGHT;
  const dayWidth = Math.min(WIDEST_DAY, (width - left) / (range.to - range.from + 1));
  const gap = dayWidth < NARROWEST_BAR ? 0 : Math.min(4, dayWidth / 6);
  const x = (day: number): number => rounded(left + (day - range.from) * dayWidth);
  const y = (hits: number): number => rounded(foot - (hits / highest) * (foot - TOP));

  function barsOf(status: number): string {
    const bars = days.map(({ day, hits }) => {
      if (!hits[status]) return '';
      const below = sum(hits.slice(0, status));
      return `M${rounded(x(day) + gap / 2)} ${y(below)}V${y(below + hits[status])}H${rounded(x(day + 1) - gap / 2)}V${y(below)}z`;
    });
    return bars.join('');
  }

  const gaps = gapsBetween([range.from - 1, ...days.map(({ day }) => day), range.to + 1]);
  const statuses = CHART_STATUSES.map((name, at) => ({ name, colour: COLOURS[at]!, bars: barsOf(at) })).filter(
    ({ name, bars }) => bars || name !== 'No status',
  );
  const fits = (day: number, text: string): boolean => x(day) + text.length * LETTER_WIDTH <= width;
  const total = count(sum(days.map(({ hits }) => sum(hits))), 'hit');
  // One label serves all marks.
  const isLabelRight = changes.length > 0 && fits(changes.at(-1)!, CHANGED);
  return (
    <svg
      class="hits-chart"
      role="img"
      aria-label={`${bot}: hits a day. ${total} ${formatDays(range)}.`}
      viewBox={`0 0 ${width} ${height}`}
      width="100%"
      fill="var(--muted)"
      style={{ display: 'block', fontSize: 'var(--small)' }}
    >
      <text y={15} fill="var(--text)" style={{ fontSize: 'var(--large)', fontWeight: 600 }}>
        {bot}: hits a day
      </text>
      <Key entries={gaps.length > 0 ? [...statuses, NOT_LOGGED] : statuses} right={width} />
      {gaps.map(({ from, to }) => (
        <rect
          class="gap"
          x={x(from)}
          y={TOP}
          width={rounded(x(to + 1) - x(from))}
          height={foot - TOP}
          fill={NOT_LOGGED.colour}
        >
          <title>{`${NOT_LOGGED.name} ${formatDays({ from, to })}`}</title>
        </rect>
      ))}
      {ticks.map((hits) => (
        <g>
          <path d={`M${left} ${y(hits)}H${width}`} stroke="var(--line)" />
          <text x={left - 8} y={y(hits) + 4} text-anchor="end">
            {formatNumber(hits)}
          </text>
        </g>
      ))}
      {statuses.map(({ colour, bars }) => bars && <path d={bars} fill={colour} />)}
      {dateTicks(range, dayWidth)
        .filter(({ day, label }) => fits(day, label))
        .map(({ day, label }) => (
          <text x={x(day) + gap / 2} y={height - 5}>
            {label}
          </text>
        ))}
      {gap > 0 &&
        days.map((each) => (
          <rect class="day" x={x(each.day)} y={TOP} width={rounded(dayWidth)} height={foot - TOP} fill="transparent">
            <title>{describeDay(each)}</title>
          </rect>
        ))}
      {changes.map((day) => (
        <path class="change" d={`M${x(day)} ${TOP - 28}V${foot}`} stroke="var(--text)" stroke-dasharray="3 3">
          <title>{`${CHANGED} on ${shortDay(day)}`}</title>
        </path>
      ))}
      {changes.length > 0 && (
        <text
          x={isLabelRight ? x(changes.at(-1)!) + 6 : x(changes.at(-1)!) - 6}
          y={TOP - 18}
          text-anchor={isLabelRight ? 'start' : 'end'}
          stroke="var(--page)"
          stroke-width={6}
          paint-order="stroke"
        >
          {CHANGED}
        </text>
      )}
    </svg>
  );
}
