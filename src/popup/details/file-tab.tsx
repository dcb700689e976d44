import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Snapshot } from '../../core/crawl/snapshot';
import { reasonFor } from '../../core/crawl/verdict-wording';
import { correctionOf } from '../../core/draft/correction';
import { markableLintIssue } from '../../core/issues/intended';
import type { FoldedIssue } from '../../core/lint/lint-issue';
import type { PageReport } from '../../core/page/checks/page-report';
import { count } from '../../core/text/format';
import { CopyButton } from '../../ui/copy-button';
import type { CheckCorrection } from '../../ui/edit-effect';
import { IntendedButton, IntendedList } from '../../ui/intended';
import { FoldedNotes, LintIssueList } from '../../ui/lint-issues';
import { OwnCopy } from '../../ui/own-copy';
import { Code } from '../../ui/site-text';
import { LEVEL_TONES, Notice } from '../../ui/status';
import { Tag } from '../../ui/tag';
import { useWholePage } from '../model';
import { ApplyToDraft } from './apply-to-draft';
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

function FileIssues({ lintIssues }: { lintIssues: readonly FoldedIssue[] }): VNode {
  const { report, intended, effectOfFix, showLine } = useWholePage();
  const { file, bot, snapshot } = report.value!;
  const { origin, outcome } = snapshot;
  const check: CheckCorrection = useCallback((issue, control) => effectOfFix(issue, control), [outcome, bot]);
  return (
    <LintIssueList
      lintIssues={lintIssues}
      onShowLine={showLine}
      checkCorrection={check}
      action={(lintIssue) => (
        <IntendedButton intended={intended} markable={() => markableLintIssue(origin, file!, lintIssue)} />
      )}
      fixAction={({ fix }) => fix && <CopyButton label="Copy the corrected line" text={() => fix} />}
      belowFix={(issue) => <ApplyToDraft origin={origin} file={file!} edits={[correctionOf(issue)]} />}
    />
  );
}

function Issues({ origin }: { origin: string }): VNode {
  const { lintError, sortedLintIssues, intended } = useWholePage();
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
          <FileIssues lintIssues={issues} />
        </section>
      ) : (
        <p>{hasMarks ? 'No other issues in robots.txt.' : 'No issues in robots.txt.'}</p>
      )}
      <FoldedNotes notes={notes}>{(shown) => <FileIssues lintIssues={shown} />}</FoldedNotes>
      <IntendedList isOpen intended={intended} site={origin} />
    </>
  );
}

/** The file at its deciding line, and its issues below. */
export function FileTab({ report }: { report: PageReport }): VNode {
  const { site, place, lintIssues } = useWholePage();
  const { crawl, snapshot, bot } = report;
  const file = crawl.gate ? undefined : report.file;
  const held = site.file.value!;
  return (
    <>
      {file && <FileView file={file} report={report} lintIssues={lintIssues.value} line={place.value.line} />}
      <div class="stack below-file">
        {file ? (
          <Issues origin={snapshot.origin} />
        ) : (
          <p>There is no file to read. {reasonFor(crawl, snapshot.outcome, bot)}</p>
        )}
        <Redirects snapshot={held.snapshot} />
        {!held.ownCopy && <OwnCopy key={snapshot.origin} file={held} isExplained />}
      </div>
    </>
  );
}

export function FileCount(): VNode | null {
  const { sortedLintIssues, lintError } = useWholePage();
  const [worst, ...others] = sortedLintIssues.value?.issues ?? [];
  if (lintError.value !== undefined) return <Tag tone="bad">!</Tag>;
  if (!worst) return null;
  return (
    <Tag tone={LEVEL_TONES[worst.level]} title="Issues in robots.txt">
      {others.length + 1}
    </Tag>
  );
}
