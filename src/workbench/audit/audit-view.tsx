import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Presentation } from '../../core/audit/presentation';
import { rulesAreKnown } from '../../core/crawl/file-status';
import { listSome } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
import { plainText, type Sentence, say } from '../../core/text/sentence';
import { revealHidden, shorten } from '../../core/text/site-text';
import { ErrorNotice } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { Menu, MenuItem } from '../../ui/menu';
import { OwnCopy } from '../../ui/own-copy';
import { PageHeader } from '../../ui/page-header';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { SeverityTag } from '../../ui/tag';
import { Words } from '../document/document-view';
import { formatWhen } from '../format-time';
import { useSite } from '../model';
import { AddDataButton } from '../sources/add-data';
import { WorkbenchBot } from '../workbench-bot';
import { KeptAuditsDialog, RunDialog } from './audit-dialogs';
import { AuditFigures } from './audit-figures';
import { AuditFolds } from './audit-folds';
import { CountLink } from './count-link';
import { ExportDialog } from './export-dialog';
import { IssueTable } from './issue-table';

const DIALOGS = { run: RunDialog, export: ExportDialog, kept: KeptAuditsDialog };

function describeBasis({ at, sources, pagesCheckedAt }: Presentation, hasRun: boolean): string {
  const when = hasRun ? plainText(capitalised([formatWhen(at)])) : 'Not run yet';
  if (!sources) return when;
  const pages = pagesCheckedAt ? ` · pages as checked ${formatWhen(pagesCheckedAt)}` : '';
  return `${when} · from ${listSome(['robots.txt', ...sources.map((name) => revealHidden(shorten(name, 30)))], 4)}${pages}`;
}

function withoutIssues({ allClear, gaps, later }: Presentation): Sentence {
  if (later.length > 0) return say`No issue was found here, but there is one now: see above.`;
  if (allClear) return allClear;
  return [gaps ? 'No issue was found, but not all could be checked.' : 'Its issues are under Notes and intended.'];
}

function AuditNotices({ report }: { report: Presentation }): VNode {
  const { origin, audit } = useSite();
  const since = report.later;
  const isOpeningNews = report.origin !== origin || report.failed.includes('file');
  return (
    <>
      {since.length > 0 && (
        <Notice tone="bad">
          <p>
            {audit.report.value ? 'This audit is out of date, so run it again. Found since:' : 'Found by watching:'}
          </p>
          <SomeOf items={since} first={3}>
            {(shown) =>
              shown.map(({ severity, words }) => (
                <p class="one-line">
                  <SeverityTag severity={severity} /> <Words of={words} />
                </p>
              ))
            }
          </SomeOf>
        </Notice>
      )}
      {since.length === 0 && audit.staleness.value && <Notice>{audit.staleness.value} Run it again.</Notice>}
      {(isOpeningNews || report.gaps) && (
        <Notice tone={report.gaps ? 'warn' : 'muted'}>
          {isOpeningNews && <Words of={report.opening} />} {report.gaps && <Words of={report.gaps} />}
        </Notice>
      )}
    </>
  );
}

export function AuditView(): VNode {
  const { live, intended, audit, adding } = useSite();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];
  const hasRun = audit.report.value !== undefined;
  const report = audit.report.value ?? audit.beforeRun.value;
  const isRunning = audit.job.isRunning.value;
  const file = live.file.value!;
  return (
    <>
      <PageHeader title="Audit" note={report && describeBasis(report, hasRun)}>
        <WorkbenchBot />
        <AddDataButton />
        <button
          type="button"
          disabled={!hasRun}
          title={hasRun ? undefined : 'Run the audit first'}
          onClick={() => setDialog('export')}
        >
          Export report
        </button>
        <button
          type="button"
          class="primary"
          disabled={isRunning}
          onClick={() => (hasRun ? audit.run() : setDialog('run'))}
        >
          Run audit
        </button>
        {hasRun && (
          <Menu title="More">
            <MenuItem isDisabled={isRunning} onChoose={() => setDialog('run')}>
              What a run requests…
            </MenuItem>
            <MenuItem onChoose={() => setDialog('kept')}>Earlier audits…</MenuItem>
          </Menu>
        )}
      </PageHeader>
      <JobStatus job={audit.job} />
      <JobStatus job={audit.saving} />
      <JobStatus job={intended.saving} />
      <ErrorNotice error={audit.error.value} />
      {audit.readError.value && <Notice tone="bad">The kept audits could not be read: {audit.readError.value}</Notice>}
      {report && <AuditNotices report={report} />}
      {(file.ownCopy || !rulesAreKnown(file.snapshot)) && <OwnCopy file={file} />}
      {report && (
        <section
          class="stack audit outdates"
          aria-label="Audit"
          aria-busy={audit.isBusy.value && (!hasRun || report.allClear !== undefined)}
        >
          <AuditFigures report={report} hasRun={hasRun} Link={CountLink} onAddData={adding.open} />
          <IssueTable label="Issues" report={report} issues={report.issues}>
            {report.issues.length === 0 && (
              <p class="all-clear">
                <Words of={withoutIssues(report)} />
                {!hasRun && ` Run the audit to check the ${report.pagesCheckedAt ? 'rest' : 'pages'}.`}
              </p>
            )}
          </IssueTable>
          <AuditFolds report={report} hasRun={hasRun} />
        </section>
      )}
      {Dialog && (hasRun || dialog === 'run') && <Dialog onClose={() => setDialog(undefined)} />}
    </>
  );
}
