import type { VNode } from 'preact';
import { FIRST_ISSUES, firstPageNote, notCheckedInBrief, summaryOf } from '../../core/audit/audit-document';
import type { Enclosures } from '../../core/audit/enclosures';
import { briefFix } from '../../core/audit/issue-section';
import type { Presentation } from '../../core/audit/presentation';
import { CATALOGUE } from '../../core/issues/catalogue';
import type { AuditIssue } from '../../core/stored/audit-record';
import { formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { HitsChart } from '../../ui/hits-chart';
import { Table } from '../../ui/table';
import { SeverityTag } from '../../ui/tag';
import { Blocks, Summary, Words } from '../document/document-view';
import { AuditFigures, clicksColumn } from './audit-figures';

function IssueAndFix({ issue, origin }: { issue: AuditIssue; origin: string }): VNode {
  return (
    <>
      <p class="in-brief">
        <strong>{CATALOGUE[issue.issue].name}</strong>{' '}
        {!issue.counted && !issue.rule && <small>· {plainText(issue.title)}</small>}
      </p>
      <small class="in-brief">
        <Words of={briefFix(issue, origin)} />
      </small>
    </>
  );
}

function FirstIssues({ report }: { report: Presentation }): VNode {
  const { issues, origin, figures } = report;
  return (
    <Table
      label="Fix these first"
      rows={issues.slice(0, FIRST_ISSUES)}
      rowKey={({ id }) => id}
      columns={[
        { head: 'Severity', width: 92, cell: ({ severity }) => <SeverityTag severity={severity} /> },
        { head: 'Issue and fix', cell: (issue) => <IssueAndFix issue={issue} origin={origin} /> },
        figures && {
          head: 'URLs',
          width: 76,
          isNumber: true,
          cell: ({ counted }) => counted && formatNumber(counted.urls),
        },
        clicksColumn(report),
      ]}
    />
  );
}

/** The first page of an audit's report, below its title. It is drawn outside the workbench, so it reads no model. */
export function ReportCover({ report, enclosures }: { report: Presentation; enclosures: Enclosures }): VNode {
  const { issues, chart } = report;
  const file = enclosures.fixes?.included.length ? ', and one robots.txt with the fixes' : '';
  return (
    <>
      <Summary of={summaryOf(report)} />
      <Blocks of={firstPageNote(report)} />
      <AuditFigures report={report} hasRun />
      {issues.length > 0 && (
        <>
          <h2>Fix these first</h2>
          <FirstIssues report={report} />
        </>
      )}
      {chart && <HitsChart of={chart} height={190} />}
      <footer>
        <small>
          Not checked: <Words of={notCheckedInBrief(report)} />.
          {issues.length > 0 && ` The next pages have each issue${file}.`}
        </small>
      </footer>
    </>
  );
}
