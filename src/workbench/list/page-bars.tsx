import type { ComponentChildren, VNode } from 'preact';
import { describeImpact, type Impact } from '../../core/explain/rule-impact';
import { pageEntry } from '../../core/issues/page-issues';
import { SEVERITY_LABELS } from '../../core/issues/severity';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { PAGE_STATE_LABELS, type PageSummary } from '../../core/list/page-results';
import type { Query } from '../../core/list/query';
import { SEVERITY_TONES, type Tone } from '../../ui/tag';
import { Bar } from './bar';
import { type FilterProps, forWhom, queryForBars } from './filters';
import { PAGE_TONES } from './page-tones';

interface Row {
  label: ComponentChildren;
  tone: Tone;
  impact: Impact;
  filter: Query;
}

type Props = FilterProps & { summary: PageSummary };

function Chart({ title, rows, ...props }: Props & { title: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null;
  const { summary, judged, query, onQuery } = props;
  const base = queryForBars(props, summary.bot);
  const longest = Math.max(...rows.map(({ impact }) => impact.weight));
  return (
    <section aria-label={title}>
      <h3>
        {title}
        {forWhom(judged, summary.bot)}
      </h3>
      {rows.map(({ label, tone, impact, filter }) => {
        const isChosen = Object.entries(filter).every(([name, value]) => query[name as keyof Query] === value);
        return (
          <Bar
            parts={[{ share: impact.weight / longest, tone }]}
            figure={describeImpact(impact, judged.info.weight?.unit)}
            isChosen={isChosen}
            onClick={() => onQuery(isChosen ? base : { ...base, ...filter })}
          >
            {label}
          </Bar>
        );
      })}
    </section>
  );
}

export function PageBars(props: Props): VNode {
  const { issues, states, google } = props.summary;
  const issueRows = issues.map(({ id, severity, ...impact }) => ({
    label: (
      <>
        <span class={`tag ${SEVERITY_TONES[severity]}`}>{SEVERITY_LABELS[severity]}</span> {pageEntry(id).name}
      </>
    ),
    tone: SEVERITY_TONES[severity],
    impact,
    filter: { issue: id, severity },
  }));
  const stateRows = states.map(([page, impact]) => ({
    label: PAGE_STATE_LABELS[page],
    tone: PAGE_TONES[page],
    impact,
    filter: { page },
  }));
  const googleRows = google.map(
    ([status, impact]): Row => ({ label: GOOGLE_STATUSES[status], tone: 'muted', impact, filter: { google: status } }),
  );
  return (
    <div class="breakdown page-bars">
      <Chart {...props} title="By issue" rows={issueRows} />
      <Chart {...props} title="Checked pages" rows={stateRows} />
      <Chart {...props} title="Since Search Console’s reason" rows={googleRows} />
    </div>
  );
}
