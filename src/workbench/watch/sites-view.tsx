import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type CheckFrequency, FREQUENCY_LABELS } from '../../core/settings/check-frequency';
import { count, formatNumber } from '../../core/text/format';
import { fitsSearch, labelsOf, type SiteRow } from '../../core/watch/board';
import { isIssueState, type SiteState } from '../../core/watch/site-state';
import { inPrivateWindow } from '../../platform/environment';
import { askToNotify, mayNotify } from '../../platform/notifications';
import { errorOf } from '../../state/reactive';
import { ErrorNotice } from '../../ui/errors';
import { JobStatus } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useTicks } from '../../ui/use-ticks';
import { ExampleLink } from '../example-link';
import { useWorkbench } from '../model';
import { startExport } from '../start-export';
import { AddSites } from './add-sites';
import { Board } from './board';
import { OtherWork } from './other-work';
import { PeriodReport } from './period-report';
import { LABEL_LIST } from './site-cell';

const REDRAW_EVERY_MS = 30_000;

function summaryOfRows(rows: readonly SiteRow[]): string {
  const tally = (words: string, fits: (state: SiteState) => boolean): string | false => {
    const amount = rows.filter(({ state }) => fits(state)).length;
    return amount > 0 && `${formatNumber(amount)} ${words}`;
  };
  return [
    count(rows.length, 'watched site'),
    tally('with issues', isIssueState),
    tally('changed', (state) => state === 'changed'),
    tally('unknown', (state) => state === 'unknown'),
    tally('OK', (state) => state === 'ok'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function WatchedSites(): VNode {
  const { board, settings: model } = useWorkbench();
  const { job, check, stopWatching } = board;
  const rows = board.fullRows.value;
  const settings = model.current.value;
  const change = model.change;
  const saveError = model.saveError.value;
  const ticks = useTicks(REDRAW_EVERY_MS);
  const [isGranted, setGranted] = useState(false);
  const [search, setSearch] = useState('');
  const notifies = useAsyncOrThrow(mayNotify, [ticks, isGranted, rows?.length]).latest;
  if (!rows) return <ErrorNotice error={errorOf(board.rows)} />;

  const shown = rows.filter((row) => fitsSearch(row, search));
  const waiting = rows.filter(({ isWaiting }) => isWaiting).length;
  return (
    <>
      <section class="card" aria-label="Watched sites">
        {rows.length === 0 ? (
          <>
            <h2>Hear of a bad deploy before your client does</h2>
            <p>
              Each watched site’s robots.txt, home page, key URLs and sitemap are checked in the background. You are
              notified when an issue opens or is fixed, and when a change blocks or allows any URL for any bot.{' '}
              <ExampleLink view="changes">See an example of a change</ExampleLink>
            </p>
          </>
        ) : (
          <div class="row">
            <h2 class="grow board-summary">{summaryOfRows(rows)}</h2>
            <span class="muted" role="status">
              {waiting > 0 && `Checking ${count(waiting, 'site')}…`}
            </span>
            <div class="row">
              <input
                type="search"
                aria-label="Search sites and labels"
                placeholder="Site or label"
                list={LABEL_LIST}
                value={search}
                onInput={(event) => setSearch(event.currentTarget.value)}
              />
              <datalist id={LABEL_LIST}>
                {labelsOf(rows).map((label) => (
                  <option key={label} value={label} />
                ))}
              </datalist>
              <select
                aria-label="How often to check"
                value={settings.checkFrequency}
                onChange={(event) => change({ checkFrequency: event.currentTarget.value as CheckFrequency })}
              >
                {Object.entries(FREQUENCY_LABELS).map(([value, label]) => (
                  <option key={value} value={value}>
                    Check {label}
                  </option>
                ))}
              </select>
              <button type="button" onClick={() => check(rows.map(({ origin }) => origin))}>
                Check all now
              </button>
              <button type="button" onClick={() => startExport(job, 'robots-sites.csv', board.csvWriter(shown))}>
                Export CSV
              </button>
            </div>
          </div>
        )}
        <JobStatus job={job} />
        {saveError && <Notice tone="bad">{saveError}</Notice>}
        {rows.some(({ seemsOffline }) => seemsOffline) && (
          <Notice>
            No site responded at the last try, so this computer may be offline. We try again when a page next loads, or
            in five minutes.
          </Notice>
        )}
        {shown.length < rows.length && (
          <p class="muted" role="status">
            {count(shown.length, 'site fits', 'sites fit')} the search.
          </p>
        )}
        {shown.length > 0 && <Board rows={shown} settings={settings} onStop={stopWatching} />}
        <AddSites isFirst={rows.length === 0} />
        <p class="muted">
          Checks run only while this browser does. A dot on the toolbar icon means that a site has an alert that you
          have not opened.{' '}
          {notifies === false && rows.length > 0 && (
            <button type="button" class="link" onClick={() => askToNotify().then(setGranted)}>
              Turn on notifications
            </button>
          )}
        </p>
      </section>
      {rows.length > 0 && <PeriodReport rows={rows} />}
      <OtherWork watched={new Set(rows.map(({ origin }) => origin))} />
    </>
  );
}

export function SitesView(): VNode {
  if (inPrivateWindow)
    return <Notice tone="muted">Sites cannot be watched from a private window, which stores nothing.</Notice>;
  return <WatchedSites />;
}
