import type { VNode } from 'preact';
import { type DayRange, formatDay, formatDays } from '../../core/import/logs/days';
import { ANSWER_CLASSES, type AnswerClass, type Answers, noAnswers } from '../../core/logs/error-runs';
import type { Crawling } from '../../core/logs/log-tally';
import { formatNumber } from '../../core/text/format';

const MOST_BARS = 60;
/** Errors lie at the foot of a bar, where days are easiest to compare. */
const FROM_THE_FOOT = (Object.keys(ANSWER_CLASSES) as AnswerClass[]).toReversed();

const given = (answers: Answers): AnswerClass[] => FROM_THE_FOOT.filter((name) => answers[name] > 0).reverse();
const totalOf = (answers: Answers): number => Object.values(answers).reduce((sum, hits) => sum + hits);

/** A bar for each day, or for several where there are many. */
export function DayChart({ days, range }: { days: Crawling['days']; range: DayRange }): VNode {
  const length = range.to - range.from + 1;
  const step = Math.ceil(length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(length / step) }, noAnswers);
  for (const { day, answers } of days) {
    const bar = bars[Math.floor((day - range.from) / step)];
    if (bar) for (const name of FROM_THE_FOOT) bar[name] += answers[name];
  }
  const highest = Math.max(1, ...bars.map(totalOf));
  return (
    <div class="day-chart" role="img" aria-label={`Hits by day, ${formatDays(range)}`}>
      {bars.map((answers, at) => {
        const counts = given(answers).map((name) => `${ANSWER_CLASSES[name]} ${formatNumber(answers[name])}`);
        const when = `${formatDay(range.from + at * step)}${step > 1 ? `, ${step} days` : ''}`;
        return (
          <span title={`${when}: ${counts.join(', ') || 'no hits'}`}>
            {FROM_THE_FOOT.filter((name) => answers[name] > 0).map((name) => (
              <span class={name} style={{ height: `${(100 * answers[name]) / highest}%` }} />
            ))}
          </span>
        );
      })}
    </div>
  );
}
