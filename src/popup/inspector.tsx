import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import { readTypedUrl } from '../core/urls/typed-url';
import { nextPaint } from '../platform/timing';
import { FIRST_ISSUES } from '../state/page/page';
import { BotPicker } from '../ui/bot-picker';
import { CopyButton } from '../ui/copy-button';
import { ErrorBoundary, ErrorNotice } from '../ui/errors';
import { FetchStatus } from '../ui/fetch-status';
import { JobStatus } from '../ui/job';
import { OwnCopyLabel } from '../ui/own-copy';
import { LEVEL_TONES, Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { useAsyncOrThrow } from '../ui/use-async';
import { FirstTab } from './first-tab';
import { IndexingLine } from './indexing-line';
import { IssueLines } from './issue-lines';
import { usePage } from './model';
import { Toolbar } from './toolbar';
import { UpdateNotice } from './update-notice';
import { VerdictHeader } from './verdict-header';
import { UnseenNotice } from './watch-notes';

function OnAnotherSite(): VNode {
  const { origin, typed, test } = usePage();
  const elsewhere = readTypedUrl(typed.value);
  return (
    <Notice>
      That is not on {origin.value}.{' '}
      {elsewhere && (
        <button type="button" class="link" onClick={() => test(elsewhere.href)}>
          Test it on {elsewhere.host}
        </button>
      )}
    </Notice>
  );
}

function DetailTabs(): VNode {
  const { site, place, show, sortedLintIssues, lintError } = usePage();
  const { tab } = place.value;
  const { ownCopy } = site.file.value!;
  // The first screen does without the other tabs, so they load once it is painted.
  const Details = useAsyncOrThrow(() => nextPaint().then(() => import('./details')), []).value?.Details;
  const issues = sortedLintIssues.value?.issues ?? [];
  return (
    <Tabs
      label="Details"
      current={tab}
      onChoose={show}
      tabs={{
        page: 'Page',
        why: 'Why',
        bots: 'All bots',
        file: 'File',
        faults: (
          <>
            Issues {lintError.value !== undefined && <span class="tag bad">!</span>}
            {issues[0] && <span class={`tag ${LEVEL_TONES[issues[0].level]}`}>{issues.length}</span>}
          </>
        ),
      }}
    >
      <ErrorBoundary key={tab}>
        {tab === 'page' && <FirstTab>{Details && <Details />}</FirstTab>}
        {tab !== 'page' && ownCopy && <OwnCopyLabel copy={ownCopy} />}
        {tab !== 'page' && Details && <Details />}
      </ErrorBoundary>
    </Tabs>
  );
}

function Footer(): VNode {
  const { site, lintIssues, markdown, refresh } = usePage();
  return (
    <div class="row footer">
      <FetchStatus file={site.file.value} isFetching={site.fetching.isRunning.value} onRefresh={refresh} />
      {lintIssues.value && (
        <CopyButton label="Copy a Markdown summary for a ticket" text={markdown}>
          Copy report
        </CopyButton>
      )}
    </div>
  );
}

function Answer(): VNode {
  const { settings, site, open, verdict, check, isTested, issueLines, error, showLine, chooseBot } = usePage();
  const report = verdict.value!;
  const preview = open.observed.value?.preview;

  // The benchmark reads this mark.
  const isWhole = open.observed.value !== undefined;
  useLayoutEffect(() => void (isWhole && performance.mark('whole')), [isWhole]);

  return (
    <>
      {settings.saveError.value && <Notice tone="bad">{settings.saveError.value}</Notice>}
      <JobStatus job={site.fetching} />
      <ErrorNotice error={error.value} />
      {preview && (
        <Notice>
          {preview.title}. <strong>{preview.result ?? 'Comparing…'}</strong>
        </Notice>
      )}
      <VerdictHeader report={report} check={check.value!} isTested={isTested.value} onShowLine={showLine}>
        <BotPicker
          label={botLabel(report.bot)}
          current={report.bot.name}
          ownTokens={settings.current.value.ownTokens}
          onChoose={chooseBot}
        />
      </VerdictHeader>
      {!isTested.value && <IndexingLine report={report} check={check.value!} />}
      <IssueLines lines={issueLines.value.slice(0, FIRST_ISSUES)} />
      <UnseenNotice />
      <UpdateNotice />
      <DetailTabs />
      <Footer />
    </>
  );
}

export function Inspector(): VNode {
  const { verdict, isBusy } = usePage();
  return (
    <main class="inspector" aria-busy={isBusy}>
      <Toolbar />
      {verdict.value ? <Answer /> : <OnAnotherSite />}
    </main>
  );
}
