import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { botLabel, botNamed } from '../core/bots/lookup';
import { markdownReport } from '../core/report/markdown';
import { alertsFor, pageReport } from '../core/report/page-report';
import { choosingBot, type Settings } from '../core/settings';
import type { Snapshot } from '../core/snapshot';
import { readTypedPath } from '../core/urls/typed-url';
import { hostOf, withoutFragment } from '../core/urls/web-url';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import type { TabInfo } from '../platform/tabs';
import { BotPicker } from '../ui/bot-picker';
import { CopyButton } from '../ui/copy-button';
import { FetchStatus } from '../ui/fetch-status';
import { Icon } from '../ui/icon';
import { Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import type { ChangeSettings } from '../ui/use-settings';
import type { LiveSnapshot } from '../ui/use-snapshot';
import { useWatching, WatchSwitch } from '../ui/watch-switch';
import { Details, type View } from './details';
import { OpenButton } from './open-button';
import { Overview } from './overview';
import { useFindings } from './use-findings';
import { useObserved, useSurroundings } from './use-page';
import { VerdictHeader } from './verdict-header';

interface Props {
  tab: TabInfo;
  href: string;
  snapshot: Snapshot;
  live: LiveSnapshot;
  settings: Settings;
  changeSettings: ChangeSettings;
  error?: string;
}

export function Inspector({ tab, href, snapshot, live, settings, changeSettings, error }: Props): VNode {
  const { origin } = snapshot;
  const [place, setPlace] = useState<{ view: View; line?: number }>({ view: 'overview' });
  const [typed, setTyped] = useState('');
  const tested = readTypedPath(typed, origin);
  const target = tested ?? href;
  const url = withoutFragment(target);

  const seen = useObserved(tab, withoutFragment(href));
  const observed = tested ? undefined : seen;
  const report = useMemo(
    () => pageReport(url, snapshot, botNamed(settings.bot), observed, Date.now()),
    [url, snapshot, settings.bot, observed],
  );
  const surroundings = useSurroundings(report, observed);
  const findings = useFindings(snapshot);
  const watching = useWatching(findings && snapshot);
  const alerts = alertsFor(report, surroundings, findings ?? []);
  const faults = findings?.filter(({ severity }) => severity !== 'note') ?? [];

  const chooseBot = (name: string): void => changeSettings(choosingBot(settings, name));
  const show = (view: View): void => setPlace({ view });
  const showLine = (line: number): void => setPlace({ view: 'file', line });

  return (
    <main class="inspector">
      <div class="row toolbar">
        <input
          type="text"
          class="grow"
          aria-label="Test another path on this site"
          placeholder={`Test another path on ${hostOf(origin)}`}
          spellcheck={false}
          maxLength={16_000}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <OpenButton look="quiet" url={workbenchUrl({ origin, tab: tab.id })}>
          <Icon name="external" />
          Workbench
        </OpenButton>
        <OpenButton look="quiet" title="Options" url={optionsUrl}>
          <Icon name="settings" />
        </OpenButton>
      </div>
      {typed.trim() && !tested && <Notice>That is not on {origin}. The verdict below is for the open page.</Notice>}
      {error && <Notice tone="bad">{error}</Notice>}
      <VerdictHeader
        report={report}
        isTested={tested !== undefined}
        onShowLine={showLine}
        onShowPage={() => show('page')}
      >
        <BotPicker
          label={botLabel(report.bot)}
          current={report.bot.name}
          ownTokens={settings.ownTokens}
          onChoose={chooseBot}
        />
      </VerdictHeader>
      {alerts.map(({ text, topic }) => (
        <button key={text} type="button" class="alert warn" title={text} onClick={() => show(topic)}>
          <Icon name="alert" />
          <span>{text}</span>
        </button>
      ))}
      {watching.state?.hasUnseenChange && (
        <Notice>
          This watched file has changed.{' '}
          <OpenButton look="link" url={workbenchUrl({ origin, tab: tab.id }, 'changes')}>
            See what changed
          </OpenButton>
        </Notice>
      )}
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
              Faults{' '}
              {faults[0] && (
                <span class={`tag ${faults[0].severity === 'error' ? 'bad' : 'warn'}`}>{faults.length}</span>
              )}
            </>
          ),
        }}
      >
        {place.view === 'overview' && (
          <Overview report={report} showHint={!settings.hintSeen} onHintSeen={() => changeSettings({ hintSeen: true })}>
            <WatchSwitch key={origin} {...watching} />
          </Overview>
        )}
        {place.view !== 'overview' && (
          <Details
            {...place}
            report={report}
            target={target}
            tabId={tab.id}
            observed={observed}
            surroundings={surroundings}
            findings={findings}
            ownTokens={settings.ownTokens}
            onChooseBot={chooseBot}
            onShowLine={showLine}
          />
        )}
      </Tabs>
      <div class="row footer">
        <FetchStatus snapshot={snapshot} live={live} />
        {findings && (
          <CopyButton
            label="Copy a Markdown summary for a ticket"
            text={() => markdownReport(report, alerts, findings, Date.now())}
          >
            Copy report
          </CopyButton>
        )}
      </div>
    </main>
  );
}
