import type { VNode } from 'preact';
import { auditDocument } from '../../core/audit/audit-document';
import { describeAudit, type Presentation, WHOLE_REPORT } from '../../core/audit/presentation';
import { botLabel } from '../../core/bots/lookup';
import type { Entry } from '../../core/text/document';
import { count, formatUtc } from '../../core/text/format';
import { ConfirmButton } from '../../ui/confirm-button';
import { ErrorBoundary } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { OwnCopy } from '../../ui/own-copy';
import { Notice } from '../../ui/status';
import { DocumentView } from '../document/document-view';
import { ExportDocument } from '../document/export-document';
import { useSite } from '../model';
import { AuditRequests } from './audit-requests';
import { IssueControls, NoteEditor, SetAside } from './issue-controls';

function KeptAudits({ report }: { report: Presentation }): VNode {
  const { audits, earlier, shownAt, comparedAt, deleteAll } = useSite().audit;
  return (
    <div class="row">
      {audits.value.length > 1 && (
        <label>
          Show{' '}
          <select
            value={report.at}
            onChange={(event) => {
              shownAt.value = Number(event.currentTarget.value);
              comparedAt.value = undefined;
            }}
          >
            {audits.value.map((audit) => (
              <option value={audit.at}>{describeAudit(audit)}</option>
            ))}
          </select>
        </label>
      )}
      {earlier.value.length > 0 && (
        <label>
          Compare with{' '}
          <select
            value={report.progress?.since ?? 0}
            onChange={(event) => {
              comparedAt.value = Number(event.currentTarget.value);
            }}
          >
            {earlier.value.map(({ at }) => (
              <option value={at}>{formatUtc(at)}</option>
            ))}
            <option value={0}>nothing</option>
          </select>
        </label>
      )}
      <NoteEditor id={WHOLE_REPORT} subject="for the client" />
      <div class="grow" />
      <ConfirmButton
        label="Delete audits"
        confirmation={`Delete ${count(audits.value.length, 'audit')} and your notes?`}
        onConfirm={deleteAll}
      />
    </div>
  );
}

export function AuditView(): VNode {
  const { origin, live, bot, author, intended, audit } = useSite();
  const { staleness, readError, job, saving, run } = audit;
  const report = audit.report.value;
  const written = report && auditDocument(report, author.name.value);
  function controls({ id }: Entry): VNode {
    return <IssueControls issue={[...report!.issues, ...report!.noteIssues].find((each) => each.id === id)!} />;
  }
  return (
    <div class="stack">
      <section class="card" aria-label="Audit">
        {!report && (
          <>
            <h2>A report that you can send as it is</h2>
            <p>
              It covers robots.txt, the http and www versions, sitemaps, pages, AI bots and key URLs. Add an export or a
              log under URLs, and it covers clicks and real crawling too.
            </p>
            <AuditRequests />
          </>
        )}
        <OwnCopy file={live.file.value!} />
        <div class="row">
          {written && <ExportDocument of={written} fileName={`audit-${new URL(origin).hostname}`} />}
          {report && <div class="grow" />}
          <button type="button" class={report ? undefined : 'primary'} disabled={job.isRunning.value} onClick={run}>
            {report ? 'Run it again' : `Run the audit for ${botLabel(bot.value)}`}
          </button>
        </div>
        <JobStatus job={job} />
        <JobStatus job={saving} />
        <JobStatus job={intended.saving} />
        {readError.value && <Notice tone="bad">The kept audits could not be read: {readError.value}</Notice>}
        {staleness.value && <Notice>{staleness.value} Run it again before you send it.</Notice>}
        {report && (
          <>
            <KeptAudits report={report} />
            <SetAside report={report} />
            <details>
              <summary>What an audit requests</summary>
              <AuditRequests />
            </details>
          </>
        )}
      </section>
      {written && (
        <div class="card">
          <ErrorBoundary key={report.at}>
            <DocumentView of={written} controls={controls} />
          </ErrorBoundary>
        </div>
      )}
    </div>
  );
}
