import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { botLabel, botNamed } from '../core/bots/lookup';
import type { Snapshot } from '../core/crawl/snapshot';
import { alertsFor } from '../core/report/alerts';
import { markdownReport } from '../core/report/markdown';
import { pageReport } from '../core/report/page-report';
import { choosingBot, type Settings } from '../core/stored/settings';
import { plainText } from '../core/text/sentence';
import { readTypedPath, readTypedUrl } from '../core/urls/typed-url';
import { withoutFragment } from '../core/urls/web-url';
import type { TabInfo } from '../platform/tabs';
import { NO_TAB } from '../platform/tabs';
import { nextPaint } from '../platform/timing';
import { BotPicker } from '../ui/bot-picker';
import { CopyButton } from '../ui/copy-button';
import { ErrorBoundary, ErrorNotice } from '../ui/errors';
import { FetchStatus } from '../ui/fetch-status';
import { SEVERITY_TONES } from '../ui/findings';
import { Icon } from '../ui/icon';
import { Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { useAsyncOrThrow } from '../ui/use-async';
import { useOwnCopy } from '../ui/use-own-copy';
import type { ChangeSettings } from '../ui/use-settings';
import type { LiveSnapshot } from '../ui/use-snapshot';
import { useWatching, WatchSwitch } from '../ui/watch-switch';
import { OwnCopyLabel, WithheldFile } from '../ui/withheld-file';
import type { View } from './details';
import { IndexingLine } from './indexing-line';
import { Overview } from './overview';
import { OwnVerdict } from './own-verdict';
import { Toolbar } from './toolbar';
import { useFindings } from './use-findings';
import type { ObservedAt } from './use-page';
import { useOpenPage } from './use-page';
import { useScans } from './use-scans';
import { useSurroundings } from './use-surroundings';
import { VerdictHeader } from './verdict-header';
import { KeyUrlButton, UnseenNotice } from './watch-notes';

interface Props {
  /** `NO_TAB` for a URL that is only being tested. */
  tab: TabInfo;
  href: string;
  snapshot: Snapshot;
  live: LiveSnapshot;
  settings: Settings;
  changeSettings: ChangeSettings;
  error?: string;
  firstLook?: ObservedAt;
  onCheck: (url: string) => void;
}

export function Inspector({
  tab,
  href,
  snapshot,
  live,
  settings,
  changeSettings,
  error,
  firstLook,
  onCheck,
}: Props): VNode {
  const { origin } = snapshot;
  const [place, setPlace] = useState<{ view: View; line?: number }>({ view: 'overview' });
  const [typed, setTyped] = useState('');
  const tested = typed.trim() || tab.id !== NO_TAB ? readTypedPath(typed, origin) : href;
  const target = tested ?? href;
  const url = withoutFragment(target);

  const pageUrl = withoutFragment(href);
  const page = useOpenPage(tab, pageUrl, snapshot, settings, firstLook);
  const observed = tested ? undefined : page.observed;
  const bot = useMemo(() => botNamed(settings.bot), [settings.bot]);
  const report = useMemo(() => pageReport(url, snapshot, bot, observed, Date.now()), [url, snapshot, bot, observed]);
  // The user's copy of a withheld file fills the tabs about the file, and never the verdict.
  const copy = useOwnCopy(snapshot);
  const ownReport = useMemo(() => copy && pageReport(url, copy.snapshot, bot, undefined, Date.now()), [url, copy, bot]);
  const showsCopy = place.view !== 'overview' && place.view !== 'page' && ownReport;
  const { surroundings, error: surroundingsError } = useSurroundings(report, tab.id, observed);
  const scans = useScans(tab.id, pageUrl, snapshot, bot, report.indexing?.alternates ?? []);
  const { value: findings, error: lintError, isPending: isLinting } = useFindings(copy?.snapshot ?? snapshot);
  const watching = useWatching(isLinting ? undefined : snapshot);
  const alerts = alertsFor(report, surroundings, copy ? [] : (findings ?? []));
  // The first screen does without the other tabs, so they load once it is painted.
  const Details = useAsyncOrThrow(() => nextPaint().then(() => import('./details')), []).value?.Details;

  // The benchmark reads this mark.
  const isWhole = page.observed !== undefined;
  useLayoutEffect(() => void (isWhole && performance.mark('whole')), [isWhole]);

  const chooseBot = (name: string): void => changeSettings(choosingBot(settings, name));
  const show = (view: View): void => setPlace({ view });
  const showLine = (line: number): void => setPlace({ view: 'file', line });

  function refresh(): void {
    live.refresh();
    if (observed && !page.asking.reasonToWait) page.asking.ask();
  }

  const toolbar = <Toolbar origin={origin} tabId={tab.id} typed={typed} onType={setTyped} />;
  if (typed.trim() && !tested) {
    const elsewhere = readTypedUrl(typed);
    return (
      <main class="inspector">
        {toolbar}
        <Notice>
          That is not on {origin}.{' '}
          {elsewhere && (
            <button type="button" class="link" onClick={() => onCheck(elsewhere.href)}>
              Test it on {elsewhere.host}
            </button>
          )}
        </Notice>
      </main>
    );
  }
  return (
    <main class="inspector">
      {toolbar}
      {error && <Notice tone="bad">{error}</Notice>}
      <ErrorNotice error={page.error ?? surroundingsError} />
      <VerdictHeader report={report} isTested={tested !== undefined} onShowLine={showLine}>
        <BotPicker
          label={botLabel(report.bot)}
          current={report.bot.name}
          ownTokens={settings.ownTokens}
          onChoose={chooseBot}
        />
      </VerdictHeader>
      {!tested && <IndexingLine report={report} page={page} onShowPage={() => show('page')} />}
      {alerts.map(({ kind, sentence, topic }) => (
        <button key={kind} type="button" class="alert warn" title={plainText(sentence)} onClick={() => show(topic)}>
          <Icon name="alert" />
          <span>{plainText(sentence)}</span>
        </button>
      ))}
      {watching.state && <UnseenNotice origin={origin} state={watching.state} />}
      <Tabs
        label="Details"
        current={place.view}
        onChoose={show}
        tabs={{
          overview: 'Overview',
          why: 'Why',
          bots: 'All bots',
          page: 'Page',
          file: 'File',
          faults: (
            <>
              Faults {lintError !== undefined && <span class="tag bad">!</span>}
              {findings?.[0] && <span class={`tag ${SEVERITY_TONES[findings[0].severity]}`}>{findings.length}</span>}
            </>
          ),
        }}
      >
        <ErrorBoundary key={place.view}>
          {place.view === 'overview' && (
            <Overview
              report={report}
              withheld={
                <WithheldFile key={origin} snapshot={snapshot} copy={copy}>
                  {ownReport && <OwnVerdict report={ownReport} />}
                </WithheldFile>
              }
            >
              <WatchSwitch key={origin} {...watching} />
              {watching.state?.isWatched && <KeyUrlButton key={url + bot.name} report={report} />}
            </Overview>
          )}
          {showsCopy && <OwnCopyLabel copy={copy!} />}
          {place.view !== 'overview' && Details && (
            <Details
              {...place}
              report={showsCopy || report}
              target={target}
              scans={scans}
              observed={observed}
              surroundings={surroundings}
              findings={findings}
              lintError={lintError}
              ownTokens={settings.ownTokens}
              onChooseBot={chooseBot}
              onShowLine={showLine}
            />
          )}
        </ErrorBoundary>
      </Tabs>
      <div class="row footer">
        <FetchStatus snapshot={snapshot} live={{ ...live, refresh }} />
        {findings && (
          <CopyButton
            label="Copy a Markdown summary for a ticket"
            text={() => markdownReport(report, alerts, findings, Date.now(), ownReport)}
          >
            Copy report
          </CopyButton>
        )}
      </div>
    </main>
  );
}
