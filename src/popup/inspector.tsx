import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import { readTypedUrl } from '../core/urls/typed-url';
import { nextPaint } from '../platform/timing';
import { BotPicker } from '../ui/bot-picker';
import { Verdict } from '../ui/card/verdict';
import { ErrorBoundary, ErrorNotice } from '../ui/errors';
import { JobStatus } from '../ui/job';
import { OwnCopyLabel } from '../ui/own-copy';
import { LEVEL_TONES, Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { Tag } from '../ui/tag';
import { useAsyncOrThrow } from '../ui/use-async';
import { Footer } from './footer';
import { LiveTest } from './live-test';
import { type LaterViews, usePage } from './model';
import { PageTab } from './page-tab';
import { Toolbar } from './toolbar';
import { UnseenNotice } from './unseen-notice';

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

function FileCount(): VNode | null {
  const { sortedLintIssues, lintError } = usePage();
  const [worst, ...others] = sortedLintIssues.value?.issues ?? [];
  if (lintError.value !== undefined) return <Tag tone="bad">!</Tag>;
  if (!worst) return null;
  return (
    <Tag tone={LEVEL_TONES[worst.level]} title="Issues in robots.txt">
      {others.length + 1}
    </Tag>
  );
}

function DetailTabs({ later }: { later?: LaterViews }): VNode {
  const { site, place, show } = usePage();
  const { tab } = place.value;
  const { ownCopy } = site.file.value!;
  const file = (
    <>
      File <FileCount />
    </>
  );
  return (
    <>
      <Tabs label="Details" current={tab} onChoose={show} tabs={{ page: 'Page', why: 'Why', bots: 'All bots', file }}>
        <ErrorBoundary key={tab}>
          {tab === 'page' && <PageTab later={later} />}
          {tab !== 'page' && ownCopy && <OwnCopyLabel copy={ownCopy} />}
          {tab !== 'page' && later && <later.LaterTab />}
        </ErrorBoundary>
      </Tabs>
      {tab === 'page' && <LiveTest />}
    </>
  );
}

function Answer(): VNode {
  const { settings, site, open, verdict, check, error, showLine, chooseBot } = usePage();
  const report = verdict.value!;
  const preview = open.observed.value?.preview;
  const later = useAsyncOrThrow(() => nextPaint().then(() => import('./details')), []).value;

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
      <Verdict report={report} check={check.value!} onShowLine={showLine}>
        <BotPicker
          label={botLabel(report.bot)}
          current={report.bot.name}
          ownTokens={settings.current.value.ownTokens}
          onChoose={chooseBot}
        />
      </Verdict>
      <DetailTabs later={later} />
      <Footer later={later} />
      {/* These come late, so they stand where they push nothing aside. */}
      <UnseenNotice />
      {later && <later.UpdateNotice />}
    </>
  );
}

export function Inspector(): VNode {
  const { verdict, isBusy } = usePage();
  return (
    <main class="url-card inspector" aria-busy={isBusy}>
      <Toolbar />
      {verdict.value ? <Answer /> : <OnAnotherSite />}
    </main>
  );
}
