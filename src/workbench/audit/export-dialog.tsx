import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AllFixes } from '../../core/audit/all-fixes';
import { auditDocument, summaryOf } from '../../core/audit/audit-document';
import type { Enclosures } from '../../core/audit/enclosures';
import { type Presentation, WHOLE_REPORT } from '../../core/audit/presentation';
import { HOUR } from '../../core/durations';
import { exactBytes } from '../../core/robots/exact-text';
import { count, formatNumber } from '../../core/text/format';
import { Dialog, DialogActions } from '../../ui/dialog';
import { ErrorNotice } from '../../ui/errors';
import { download } from '../../ui/files';
import { JobStatus, useJob } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { Summary } from '../document/document-view';
import { AuthorFields, ExportButtons, safeFileName } from '../document/export-document';
import { useSite } from '../model';
import { startExport } from '../start-export';
import { NoteField } from './audit-dialogs';
import { ReportCover } from './report-cover';

function FixesRow({ report, fixes }: { report: Presentation; fixes: AllFixes }): VNode {
  const { origin, fixAllInDraft } = useSite();
  const { included, excluded, text } = fixes;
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
      <button
        type="button"
        onClick={() => download(new Blob([exactBytes(text) as BlobPart], { type: 'text/plain' }), 'robots.txt')}
      >
        Export robots.txt
      </button>
    </div>
  );
}

function UrlsRow({
  report,
  urls,
  fileName,
}: {
  report: Presentation;
  urls: Enclosures['urls'];
  fileName: string;
}): VNode | null {
  const { enclosures } = useSite().audit;
  const writing = useJob();
  const given = urls.reduce((sum, each) => sum + each.given, 0);
  const total = urls.reduce((sum, each) => sum + each.total, 0);
  if (given === 0) return null;
  return (
    <>
      <div class="row">
        <span class="grow">
          {given < total
            ? `${formatNumber(given)} of the issues’ ${count(total, 'URL')}`
            : `The issues’ ${count(total, 'URL')}`}
          {given < total && <span class="muted"> · the rest need a new audit</span>}
        </span>
        <button
          type="button"
          onClick={() =>
            startExport(writing, `${safeFileName(fileName)}-urls.csv`, (control) =>
              enclosures.writeCsv(report, control),
            )
          }
        >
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
      {enclosures && <UrlsRow report={report} urls={enclosures.urls} fileName={fileName} />}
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
