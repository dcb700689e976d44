// Exports an audit's report, and draws its first page.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  auditDocument,
  FIRST_ISSUES,
  firstPageNote,
  notCheckedInBrief,
  summaryOf,
} from '../../core/audit/audit-document';
import type { AllFixes, Enclosures } from '../../core/audit/enclosures';
import { briefFix } from '../../core/audit/issue-section';
import { type Presentation, WHOLE_REPORT } from '../../core/audit/presentation';
import { HOUR } from '../../core/durations';
import { CATALOGUE } from '../../core/issues/catalogue';
import { exactBytes } from '../../core/robots/exact-text';
import type { AuditIssue } from '../../core/stored/audit-record';
import { count, formatNumber } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
import { Dialog, DialogActions } from '../../ui/dialog';
import { ErrorNotice } from '../../ui/errors';
import { download } from '../../ui/files';
import { HitsChart } from '../../ui/hits-chart';
import { JobStatus, useJob } from '../../ui/job';
import { Notice } from '../../ui/status';
import { Table } from '../../ui/table';
import { SeverityTag, TAG_WIDTH } from '../../ui/tag';
import { useAsync } from '../../ui/use-async';
import { Blocks, Summary, Words } from '../document/document-view';
import { AuthorFields, ExportButtons, safeFileName } from '../document/export-document';
import { useSite } from '../model';
import { startExport } from '../start-export';
import { NoteField } from './audit-dialogs';
import { AuditFigures, clicksColumn } from './audit-figures';

function IssueAndFix({ issue }: { issue: AuditIssue }): VNode {
  return (
    <>
      <p class="in-brief">
        <strong>{CATALOGUE[issue.issue].name}</strong>{' '}
        {!issue.counted && !issue.rule && (
          <small>
            · <Words of={capitalised(issue.title)} />
          </small>
        )}
      </p>
      <small class="in-brief">
        <Words of={briefFix(issue)} />
      </small>
    </>
  );
}

const urlsOf = ({ counted }: AuditIssue): string | undefined => counted && formatNumber(counted.urls);

function FirstIssues({ report }: { report: Presentation }): VNode {
  const { issues, figures } = report;
  return (
    <Table
      label="Fix these first"
      rows={issues.slice(0, FIRST_ISSUES)}
      rowKey={({ id }) => id}
      columns={[
        { head: 'Severity', width: TAG_WIDTH, cell: ({ severity }) => <SeverityTag severity={severity} /> },
        { head: 'Issue and fix', cell: (issue) => <IssueAndFix issue={issue} /> },
        figures && { head: 'URLs', width: 76, isNumber: true, cell: urlsOf },
        clicksColumn(report),
      ]}
    />
  );
}

/** The first page of an audit's report, below its title. It is drawn outside the workbench, so it reads no model. */
function ReportCover({ report, enclosures }: { report: Presentation; enclosures: Enclosures }): VNode {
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

function FixesRow({ report, fixes }: { report: Presentation; fixes: AllFixes }): VNode {
  const { origin, fixAllInDraft } = useSite();
  const { included, excluded, text } = fixes;
  const save = (): void => download(new Blob([exactBytes(text) as BlobPart], { type: 'text/plain' }), 'robots.txt');
  return (
    <div class="row">
      <span class="grow">
        robots.txt with {count(included.length, 'fix', 'fixes')}
        {excluded.length > 0 && <span class="muted"> · {excluded.length} not included</span>}
      </span>
      {report.origin === origin && (
        <button type="button" onClick={() => fixAllInDraft(report)}>
          Open in Draft
        </button>
      )}
      <button type="button" onClick={save}>
        Export robots.txt
      </button>
    </div>
  );
}

function UrlsRow({ report, urls, fileName }: { report: Presentation; fileName: string } & Enclosures): VNode | null {
  const { enclosures } = useSite().audit;
  const writing = useJob();
  const given = urls.reduce((sum, each) => sum + each.given, 0);
  const total = urls.reduce((sum, each) => sum + each.total, 0);
  if (given === 0) return null;
  const save = (): void =>
    startExport(writing, `${safeFileName(fileName)}-urls.csv`, (control) => enclosures.writeCsv(report, control));
  return (
    <>
      <div class="row">
        <span class="grow">
          Each issue’s URLs, in {given < total && `${formatNumber(given)} of `}
          {count(total, 'row')}
          {given < total && <span class="muted"> · the rest need a new audit</span>}
        </span>
        <button type="button" onClick={save}>
          Export CSV
        </button>
      </div>
      <JobStatus job={writing} />
    </>
  );
}

export function ExportDialog({ onClose }: { onClose: () => void }): VNode {
  const { origin, author, audit } = useSite();
  const [hasAppendix, setAppendix] = useState(false);
  const report = audit.report.value!;
  // A note that is typed makes a new report, with the same issues.
  const { value: enclosures, error } = useAsync(
    (control) => audit.enclosures.read(report, control),
    [report.at, report.issues.map(({ id }) => id).join('\n')],
  );
  const fromEarlier =
    audit.isMadeHere.value || Date.now() - report.at < HOUR
      ? undefined
      : 'This audit is from earlier, and the site may have changed since.';
  const staleness = audit.staleness.value ?? fromEarlier;
  const fileName = `audit-${new URL(origin).hostname}`;
  return (
    <Dialog title="Export report" onClose={onClose}>
      {staleness && <Notice>{staleness} Run it again before you send it.</Notice>}
      <Summary of={summaryOf(report)} />
      <AuthorFields />
      <NoteField id={WHOLE_REPORT} label="A note for the client" />
      <label>
        <input type="checkbox" checked={hasAppendix} onChange={(event) => setAppendix(event.currentTarget.checked)} />{' '}
        Append the requested pages and the audited robots.txt
      </label>
      <ErrorNotice error={error} />
      {!enclosures && !error && (
        <p class="muted" role="status">
          Checking the fixes…
        </p>
      )}
      {enclosures && <UrlsRow report={report} {...enclosures} fileName={fileName} />}
      {enclosures?.fixes?.included[0] && <FixesRow report={report} fixes={enclosures.fixes} />}
      <DialogActions>
        <ExportButtons
          of={enclosures && auditDocument(report, enclosures, { author: author.name.value, hasAppendix })}
          fileName={fileName}
          cover={enclosures && <ReportCover report={report} enclosures={enclosures} />}
        />
      </DialogActions>
    </Dialog>
  );
}
