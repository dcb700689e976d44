import type { VNode } from 'preact';
import { CATALOGUE } from '../../core/issues/catalogue';
import { urlsOfCase } from '../../core/list/logged-hits';
import { describeCase, doubtsOn, fixFor, summaryOf } from '../../core/logs/issue-wording';
import type { LogCase, LogIssue } from '../../core/logs/log-issues';
import { proofLabel } from '../../core/logs/log-tally';
import { formatNumber } from '../../core/text/format';
import { SomeOf } from '../../ui/some-of';
import { Table } from '../../ui/table';
import { SeverityTag, TAG_WIDTH } from '../../ui/tag';
import { UrlsLink } from '../links';
import { useWorkbench } from '../model';

function caseLine(found: LogCase): VNode {
  const query = urlsOfCase(found);
  return (
    <p>
      {found.bot.name} ({proofLabel(found.bot)}) {describeCase(found)}{' '}
      {query && <UrlsLink query={query}>Show the URLs</UrlsLink>}
    </p>
  );
}

function issueLine({ cases: [worst, ...others] }: LogIssue): VNode {
  const more = others.length > 0 ? ` · ${formatNumber(others.length)} more` : '';
  return (
    <>
      <strong>{CATALOGUE[worst.id].name}</strong> <span class="muted">{summaryOf(worst) + more}</span>
    </>
  );
}

const severityTag = ({ cases }: LogIssue): VNode => <SeverityTag severity={cases[0].severity} />;

function Detail({ issue: { cases } }: { issue: LogIssue }): VNode {
  return (
    <div class="issue-detail">
      <div class="stack">
        <p class="muted">{[CATALOGUE[cases[0].id].explanation, ...doubtsOn(cases)].join(' ')}</p>
        <SomeOf items={cases} first={5}>
          {(shown) => shown.map(caseLine)}
        </SomeOf>
        <p>
          <strong>Fix:</strong> {fixFor(cases[0])}
        </p>
      </div>
    </div>
  );
}

export function LogIssues(): VNode | null {
  const { address, logs } = useWorkbench();
  const issues = logs.issues.value;
  if (issues.length === 0) return null;
  const openKey = address.params.value.issue;
  // The chart follows, so that it shows what the open issue says.
  const toggle = ({ key, cases }: LogIssue): void =>
    address.change(key === openKey ? { issue: undefined } : { issue: key, bot: cases[0].bot.name });
  return (
    <div class="log-issues">
      <Table
        label="Issues"
        rows={issues}
        rowKey={({ key }) => key}
        onRowClick={toggle}
        detail={(issue) => issue.key === openKey && <Detail issue={issue} />}
        columns={[
          { head: 'Severity', isHeadHidden: true, width: TAG_WIDTH, cell: severityTag },
          { head: 'Issue', isHeadHidden: true, isButton: true, cell: issueLine },
        ]}
      />
      {logs.range.value && <small>Issues are those of all days.</small>}
    </div>
  );
}
