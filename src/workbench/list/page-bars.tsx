import type { VNode } from 'preact';
import { describeImpact, type Impact } from '../../core/explain/rule-impact';
import { adviceLabel } from '../../core/list/page-advice';
import type { PageFindings } from '../../core/list/page-results';
import { PAGE_VERDICT_LABELS } from '../../core/page/page-check';
import type { Tone } from '../../ui/status';
import { Bar } from './bar';
import { type FilterProps, forWhom, queryForBars } from './filters';
import { adviceTone, PAGE_TONES } from './page-tones';

export function PageBars(props: FilterProps & { findings: PageFindings }): VNode | null {
  const { findings, judged, query, onQuery } = props;
  if (findings.advice.length === 0) return null;
  const base = queryForBars(props, findings.bot);

  function chart<Key extends string>(
    title: string,
    filter: 'page' | 'advice',
    amounts: [Key, Impact][],
    labelOf: (key: Key) => string,
    toneOf: (key: Key) => Tone,
  ): VNode {
    const heaviest = Math.max(...amounts.map(([, { weight }]) => weight));
    return (
      <section aria-label={title}>
        <h3>
          {title}
          {forWhom(judged, findings.bot)}
        </h3>
        {amounts.map(([key, amount]) => (
          <Bar
            key={key}
            parts={[{ share: amount.weight / heaviest, tone: toneOf(key) }]}
            figure={describeImpact(amount, judged.info.weight?.unit)}
            isChosen={query[filter] === key}
            onClick={() => onQuery({ ...base, [filter]: query[filter] === key ? undefined : key })}
          >
            {labelOf(key)}
          </Bar>
        ))}
      </section>
    );
  }

  return (
    <div class="breakdown page-bars">
      {findings.advice.some(([advice]) => advice !== 'nothing') &&
        chart('What to do', 'advice', findings.advice, adviceLabel, adviceTone)}
      {findings.checked > 0 &&
        chart(
          'By page',
          'page',
          findings.verdicts,
          (key) => PAGE_VERDICT_LABELS[key],
          (key) => PAGE_TONES[key],
        )}
    </div>
  );
}
