import type { VNode } from 'preact';
import type { BotAccess } from '../../core/compare/bot-access';
import type { LogRefusals } from '../../core/logs/log-refusals';
import type { Settings } from '../../core/settings/settings';
import { isPaused } from '../../core/settings/settings';
import { formatAge } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeAccess } from '../../core/watch/access-wording';
import type { SiteRow, SiteState } from '../../core/watch/board';
import { costsVisits, describeRow, SITE_STATE_LABELS } from '../../core/watch/board';
import { describeKeyUrls } from '../../core/watch/key-urls';
import { ConfirmButton } from '../../ui/confirm-button';
import { SomeOf } from '../../ui/some-of';
import type { Tone } from '../../ui/status';
import { formatTime } from '../format-time';
import { PagesCell } from './pages-cell';
import { SiteCell } from './site-cell';
import { Timeline } from './timeline';

const TONES: Record<SiteState, Tone> = {
  'key-urls-fail': 'bad',
  outage: 'bad',
  'pages-fail': 'bad',
  alternation: 'bad',
  intermittent: 'bad',
  'check-failed': 'warn',
  changed: 'warn',
  'was-down': 'warn',
  fixed: 'good',
  'no-answer': 'muted',
  'not-shown': 'muted',
  'pages-unknown': 'muted',
  unchecked: 'muted',
  closed: 'warn',
  'bots-refused': 'warn',
  'closed-as-intended': 'muted',
  'no-file': 'muted',
  fine: 'good',
};

function AiBots({ access, refusals }: { access: BotAccess[]; refusals?: LogRefusals }): VNode {
  const brief = describeAccess(access, 2, refusals);
  const whole = describeAccess(access, access.length, refusals);
  const isRestricted = access.some(
    (each) => each.access === 'closed' || each.access === 'partly-open' || refusals?.bots.includes(each.bot),
  );
  if (brief.join() === whole.join())
    return <span class={isRestricted ? undefined : 'muted brief'}>{brief.join(' · ')}</span>;
  return (
    <details>
      <summary>{brief.join(' · ')}</summary>
      {whole.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </details>
  );
}

function Age({ time, now }: { time: number; now: number }): VNode {
  return time ? <span title={formatTime(time)}>{formatAge(now - time)}</span> : <span class="muted">None</span>;
}

interface Props {
  rows: SiteRow[];
  settings: Settings;
  onStop: (origin: string) => void;
}

export function Board({ rows, settings, onStop }: Props): VNode {
  const now = Date.now();
  const row = (site: SiteRow): VNode => {
    const { origin, state, isUnseen, checkedAt, changedAt, facts, events } = site;
    const byOwnCopy = facts?.isByOwnCopy && <p class="muted brief">By your copy</p>;
    return (
      <tr key={origin}>
        <td>
          <SiteCell row={site} />
        </td>
        <td>
          <span class={`tag ${costsVisits(site) ? 'bad' : TONES[state]}`}>{SITE_STATE_LABELS[state]}</span>{' '}
          {isUnseen && !['changed', 'was-down', 'fixed'].includes(state) && <span class="tag warn">New</span>}{' '}
          {plainText(describeRow(site))}
        </td>
        <td class="brief">
          <Age time={checkedAt} now={now} />
          {isPaused(settings, new URL(origin).hostname) && (
            <p class="muted" title="Options lists it among the sites never to check automatically">
              Paused
            </p>
          )}
        </td>
        <td class="brief">
          <Age time={changedAt} now={now} />
        </td>
        <td>
          {facts && <AiBots access={facts.access} refusals={site.refusals} />}
          {byOwnCopy}
        </td>
        <td class="brief">
          {facts?.keyUrls.length ? (
            <>
              {describeKeyUrls(facts.keyUrls.map((result) => ({ result })))}
              {byOwnCopy}
            </>
          ) : (
            <span class="muted">None</span>
          )}
        </td>
        <td>
          <PagesCell row={site} />
        </td>
        <td>
          <Timeline events={events} now={now} />
        </td>
        <td>
          <ConfirmButton label="Stop watching" confirmation="Delete its history?" onConfirm={() => onStop(origin)} />
        </td>
      </tr>
    );
  };
  return (
    <SomeOf items={rows} first={100}>
      {(shown) => (
        <div class="table-scroll">
          <table class="board">
            <thead>
              <tr>
                {[
                  'Site',
                  'State',
                  'Last check',
                  'Last change',
                  'AI bots',
                  'Key URLs: rules',
                  'Key URLs: pages',
                  'Last 30 days',
                ].map((name) => (
                  <th key={name}>{name}</th>
                ))}
                <th>
                  <span class="unseen">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>{shown.map(row)}</tbody>
          </table>
        </div>
      )}
    </SomeOf>
  );
}
