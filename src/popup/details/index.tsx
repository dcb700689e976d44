import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { reasonFor } from '../../core/crawl/verdict-wording';
import { IntendedList } from '../../ui/intended';
import { FoldedNotes } from '../../ui/lint-issues';
import { Notice } from '../../ui/status';
import { usePage } from '../model';
import { AllBots } from './all-bots';
import { FileIssues } from './file-issues';
import { FileView } from './file-view';
import { PageView } from './page-view';
import { Why } from './why';

export function Details(): VNode {
  const page = usePage();
  const { tab, line } = page.place.value;
  const report = page.report.value!;
  const lintIssues = page.lintIssues.value;
  const lintError = page.lintError.value;
  const { file, crawl, snapshot, bot } = report;
  // The tabs share one panel, which would stay scrolled to where the last one was left.
  useLayoutEffect(() => () => document.getElementById('panel')?.scrollTo(0, 0), [tab]);
  if (tab === 'page') {
    if (page.relatedUrls.value) return <PageView key={report.url} report={report} />;
    return (
      <p class="muted">
        {page.isTested.value &&
          'Tags, headers, resources and links are read from an open page. This URL is only tested.'}
      </p>
    );
  }
  if (tab === 'bots') {
    return (
      <AllBots
        report={report}
        ownTokens={page.settings.current.value.ownTokens}
        onChooseBot={page.chooseBot}
        onShowLine={page.showLine}
      />
    );
  }
  if (crawl.gate || !file) return <p>There is no file to read. {reasonFor(crawl, snapshot.outcome, bot)}</p>;
  if (tab === 'why' && !crawl.verdict) return <p>{reasonFor(crawl, snapshot.outcome, bot)}</p>;
  if (tab === 'why') return <Why report={report} url={page.target.value!} onShowLine={page.showLine} />;
  if (tab === 'file') return <FileView file={file} report={report} lintIssues={lintIssues} line={line} />;
  if (lintError !== undefined) return <Notice tone="bad">The file could not be checked: {lintError}</Notice>;
  if (!lintIssues) return <p class="muted">Checking the file…</p>;
  const { issues, notes } = page.sortedLintIssues.value!;
  const hasMarks = page.intended.marks.value?.some(({ origin }) => origin === snapshot.origin);
  return (
    <div class="stack">
      {issues.length > 0 ? (
        <FileIssues report={report} lintIssues={issues} onShowLine={page.showLine} />
      ) : (
        <p class="muted">{hasMarks ? 'No other issues in robots.txt.' : 'No issues in robots.txt.'}</p>
      )}
      <FoldedNotes notes={notes}>
        {(shown) => <FileIssues report={report} lintIssues={shown} onShowLine={page.showLine} />}
      </FoldedNotes>
      <IntendedList isOpen intended={page.intended} site={snapshot.origin} />
    </div>
  );
}
