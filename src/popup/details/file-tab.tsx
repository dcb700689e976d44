import type { VNode } from 'preact';
import type { Snapshot } from '../../core/crawl/snapshot';
import { reasonFor } from '../../core/crawl/verdict-wording';
import type { PageReport } from '../../core/page/checks/page-report';
import { count } from '../../core/text/format';
import { IntendedList } from '../../ui/intended';
import { FoldedNotes } from '../../ui/lint-issues';
import { OwnCopy } from '../../ui/own-copy';
import { Code } from '../../ui/site-text';
import { Notice } from '../../ui/status';
import { usePage } from '../model';
import { FileIssues } from './file-issues';
import { FileView } from './file-view';

function Redirects({ snapshot: { redirects } }: { snapshot: Snapshot }): VNode | null {
  if (redirects.length === 0) return null;
  return (
    <section>
      <h2>robots.txt redirects</h2>
      {redirects.map(({ status, to }) => (
        <p>
          <span class="muted">{status || 'By the browser'} to</span> <Code text={to} limit={120} />
        </p>
      ))}
    </section>
  );
}

function Issues({ report }: { report: PageReport }): VNode {
  const { lintError, sortedLintIssues, intended, showLine } = usePage();
  const { origin } = report.snapshot;
  if (lintError.value !== undefined)
    return <Notice tone="bad">The file could not be checked: {lintError.value}</Notice>;
  if (!sortedLintIssues.value) return <p class="muted">Checking the file…</p>;
  const { issues, notes } = sortedLintIssues.value;
  const hasMarks = intended.marks.value?.some((mark) => mark.origin === origin);
  return (
    <>
      {issues.length > 0 ? (
        <section>
          <h2>{count(issues.length, 'issue')}</h2>
          <FileIssues report={report} lintIssues={issues} onShowLine={showLine} />
        </section>
      ) : (
        <p>{hasMarks ? 'No other issues in robots.txt.' : 'No issues in robots.txt.'}</p>
      )}
      <FoldedNotes notes={notes}>
        {(shown) => <FileIssues report={report} lintIssues={shown} onShowLine={showLine} />}
      </FoldedNotes>
      <IntendedList isOpen intended={intended} site={origin} />
    </>
  );
}

/** The file at its deciding line, and its issues below. */
export function FileTab({ report }: { report: PageReport }): VNode {
  const { site, place, lintIssues } = usePage();
  const { crawl, snapshot, bot } = report;
  const file = crawl.gate ? undefined : report.file;
  const held = site.file.value!;
  return (
    <>
      {file && <FileView file={file} report={report} lintIssues={lintIssues.value} line={place.value.line} />}
      <div class="stack below-file">
        {file ? <Issues report={report} /> : <p>There is no file to read. {reasonFor(crawl, snapshot.outcome, bot)}</p>}
        <Redirects snapshot={held.snapshot} />
        {!held.ownCopy && <OwnCopy key={snapshot.origin} file={held} isExplained />}
      </div>
    </>
  );
}
