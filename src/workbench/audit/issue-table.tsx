import type { ComponentChildren, VNode } from 'preact';
import type { Presentation, Progress } from '../../core/audit/presentation';
import { CATALOGUE } from '../../core/issues/catalogue';
import type { AuditIssue } from '../../core/stored/audit-record';
import { andMore, formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { SeverityTag, Tag } from '../../ui/tag';
import { formatWhen } from '../format-time';
import { OpeningTable } from '../opening-table';
import { clicksColumn } from './audit-figures';
import { CountLink } from './count-link';
import { IssueDetail, queryFor } from './issue-detail';

function causeOf({ title, counted, urls }: AuditIssue, origin: string): string {
  if (!counted || !urls?.[0]) return plainText(title);
  const path = readableUrl(relativeTo(origin, urls[0]));
  return `${path === '/' ? 'the home page' : shorten(path, 48)}${andMore(counted.urls)}`;
}

/** The issue's name, and its cause in a few words. */
export function IssueName({ issue, origin }: { issue: AuditIssue; origin: string }): VNode {
  // A block of the site that spares Googlebot has to say whom it is for.
  const rule = issue.issue === 'site-blocked' && issue.severity !== 'critical' ? undefined : issue.rule;
  return (
    <>
      <strong>{CATALOGUE[issue.issue].name}</strong>{' '}
      <span class="muted">{rule ? <Code text={rule.text} limit={120} /> : causeOf(issue, origin)}</span>
    </>
  );
}

function Since({ id, progress: { newIds, spreadIds, growth } }: { id: string; progress: Progress }): VNode | null {
  const grown = growth[id] ?? 0;
  if (newIds.includes(id)) return <Tag tone="info">New</Tag>;
  if (grown !== 0)
    return <span title="URLs">{grown > 0 ? `+${formatNumber(grown)}` : `−${formatNumber(-grown)}`}</span>;
  return spreadIds.includes(id) ? <Tag tone="info">Other URLs</Tag> : null;
}

interface Props {
  label: string;
  report: Presentation;
  issues: readonly AuditIssue[];
  children?: ComponentChildren;
}

/** A row opens in place. The address keeps which. */
export function IssueTable({ label, report, issues, children }: Props): VNode {
  const { origin, progress } = report;
  return (
    <OpeningTable
      label={label}
      rows={issues}
      rowKey={({ id }) => id}
      param="issue"
      detail={(issue) => <IssueDetail issue={issue} report={report} />}
      columns={[
        { head: 'Severity', width: 88, cell: ({ severity }) => <SeverityTag severity={severity} /> },
        { head: 'Issue', isButton: true, cell: (issue) => <IssueName issue={issue} origin={origin} /> },
        {
          head: 'URLs',
          width: 88,
          isNumber: true,
          cell: (issue) =>
            issue.counted && (
              <CountLink report={report} query={queryFor(issue)}>
                {formatNumber(issue.counted.urls)}
              </CountLink>
            ),
        },
        clicksColumn(report),
        progress && {
          head: `Since ${formatWhen(progress.since).replace('today ', '')}`,
          width: 128,
          isNumber: true,
          cell: ({ id }) => <Since id={id} progress={progress} />,
        },
      ]}
    >
      {children}
    </OpeningTable>
  );
}
