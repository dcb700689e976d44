import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import { readTypedUrl } from '../core/urls/typed-url';
import { BotPicker } from '../ui/bot-picker';
import { Verdict } from '../ui/card/verdict';
import { ErrorBoundary, ErrorNotice } from '../ui/errors';
import { JobStatus } from '../ui/job';
import { Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { Footer, LiveTest } from './footer';
import { usePage } from './model';
import { PageTab } from './page-tab';
import { Toolbar } from './toolbar';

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
  const { place, show, later } = usePage();
  const { tab } = place.value;
  const file = <>File {later && <later.FileCount />}</>;
  return (
    <>
      <Tabs label="Details" current={tab} onChoose={show} tabs={{ page: 'Page', why: 'Why', bots: 'All bots', file }}>
        <ErrorBoundary key={tab}>{tab === 'page' ? <PageTab /> : later && <later.LaterTab />}</ErrorBoundary>
      </Tabs>
      {tab === 'page' && <LiveTest />}
    </>
  );
}

function Answer(): VNode {
  const { settings, site, inTab, later, verdict, check, error, showLine, chooseBot } = usePage();
  const report = verdict.value!;
  const preview = inTab.value?.preview;

  // The benchmark reads this mark.
  const isWhole = inTab.value !== undefined;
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
      <DetailTabs />
      <Footer />
      {/* These come late, so they stand where they push nothing aside. */}
      {later && <later.UnseenNotice />}
      {later && <later.UpdateNotice />}
    </>
  );
}

export function Inspector(): VNode {
  const { verdict, isBusy } = usePage();
  return (
    <main class="url-card inspector" aria-busy={isBusy ?? true}>
      <Toolbar />
      {verdict.value ? <Answer /> : <OnAnotherSite />}
    </main>
  );
}
