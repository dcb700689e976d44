import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeImpact, type Impact } from '../../core/explain/rule-impact';
import type { Summary } from '../../core/list/summary';
import { LOG_HITS } from '../../core/list/weights';
import { count, formatNumber, formatWeight } from '../../core/text/format';
import { readableUrl } from '../../core/text/url-parts';
import { hostOf, relativeTo } from '../../core/urls/web-url';
import { IntendedButton, IntendedList } from '../../ui/intended';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { useAsync } from '../../ui/use-async';
import { useWorkbench } from '../model';
import { Bar } from './bar';
import { type FilterProps, forWhom, queryForBars } from './filters';

export const FIRST_BARS = 5;

type Props = FilterProps & { summary: Summary };

function Place({ origin, line, site }: { origin: string; line: number; site?: string }): VNode {
  return (
    <small class="muted">
      {origin !== site && `${hostOf(origin)}, `}line {line}
    </small>
  );
}

function UnusedRules({ summary, site }: Props): VNode {
  const { table } = useWorkbench();
  const [isOpen, setOpen] = useState(false);
  const { value, error } = useAsync(
    (control) => (isOpen ? table.unusedRules(summary.bot, control) : undefined),
    [isOpen, summary],
  );
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Rules that match none of these URLs{value && ` (${formatNumber(value.count)})`}</summary>
      {!value && <p class="muted">{error ?? 'Looking…'}</p>}
      {value?.count === 0 && <p class="muted">Every rule matches at least one URL.</p>}
      <SomeOf items={value?.rules ?? []} first={20}>
        {(shown) =>
          shown.map((rule) => (
            <p>
              <Code text={rule.text} limit={200} /> <Place {...rule} site={site} />
            </p>
          ))
        }
      </SomeOf>
    </details>
  );
}

export function Breakdown(props: Props): VNode {
  const { summary, judged, site, query, onQuery } = props;
  const { rules, folders } = summary;
  const unit = judged.info.weight?.unit;
  const whose = forWhom(judged, summary.bot);
  const base = queryForBars(props, summary.bot);
  const weighed = ({ weight }: Impact): string => (unit ? `${formatWeight(weight, unit)} · ` : '');
  const { intended } = useWorkbench();
  const chosen = rules.find(({ origin, text }) => query.rule?.origin === origin && query.rule.text === text);
  const judgedUrls = summary.states.allowed.urls + summary.states.blocked.urls + summary.intended.urls;
  const mostWeight = Math.max(...rules.map(({ weight }) => weight));
  return (
    <div class="breakdown">
      <section aria-label="Rules">
        <h3>By rule{whose}</h3>
        {rules.length === 0 && (
          <p class="muted">
            {judgedUrls > 0
              ? `No ${summary.intended.urls > 0 ? 'other ' : ''}rule that we have seen applies to these URLs.`
              : 'We have seen no rules for these URLs.'}
          </p>
        )}
        <SomeOf items={rules} first={FIRST_BARS}>
          {(shown) =>
            shown.map((rule) => {
              const { origin, text } = rule;
              const isChosen = rule === chosen;
              return (
                <Bar
                  parts={[{ share: rule.weight / mostWeight, tone: rule.state === 'blocked' ? 'bad' : 'good' }]}
                  figure={describeImpact(rule, unit)}
                  isChosen={isChosen}
                  onClick={() => onQuery({ ...base, rule: isChosen ? undefined : { origin, text } })}
                >
                  <Code text={text} limit={120} />{' '}
                  <Place {...rule} site={judged.info.hosts.size === 1 ? origin : site} />
                </Bar>
              );
            })
          }
        </SomeOf>
        {chosen?.ruleKey && (
          <p>
            <span class="muted">Do you want this rule?</span>{' '}
            <IntendedButton
              intended={intended}
              markable={() => ({ origin: chosen.origin, lines: [chosen.ruleKey!], label: chosen.text })}
              onMarked={() => onQuery(base)}
            />
          </p>
        )}
        <IntendedList intended={intended} site={site} otherHosts={judged.info.hosts} />
        {judgedUrls > 0 && <UnusedRules {...props} />}
      </section>
      {/* A log's report has its own chart of folders. */}
      {folders.length > 0 && judged.info.weight?.key !== LOG_HITS && (
        <section aria-label="Folders">
          <h3>Blocked, by folder{whose}</h3>
          <SomeOf items={folders} first={FIRST_BARS}>
            {(shown) =>
              shown.map(({ prefix, all, blocked }) => (
                <Bar
                  parts={[{ share: blocked.weight / folders[0]!.blocked.weight, tone: 'bad' }]}
                  figure={`${weighed(blocked)}${formatNumber(blocked.urls)} of ${count(all.urls, 'URL')}`}
                  isChosen={query.folder === prefix}
                  onClick={() => onQuery({ ...base, folder: query.folder === prefix ? undefined : prefix })}
                >
                  <Code text={readableUrl(relativeTo(site, prefix))} limit={120} />
                </Bar>
              ))
            }
          </SomeOf>
        </section>
      )}
    </div>
  );
}
