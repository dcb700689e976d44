import type { VNode } from 'preact';
import type { BotAccess } from '../../core/compare/bot-access';
import type { LogRefusals } from '../../core/logs/log-refusals';
import type { Settings } from '../../core/settings/settings';
import { isPaused } from '../../core/settings/settings';
import { formatAge } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeAccess } from '../../core/watch/access-wording';
import type { SiteRow } from '../../core/watch/board';
import { SITE_STATE_LABELS, type StatusLine } from '../../core/watch/site-state';
import { ConfirmButton } from '../../ui/confirm-button';
import { SomeOf } from '../../ui/some-of';
import { formatTime } from '../format-time';
import { KeyUrlsCell } from './key-urls-cell';
import { SiteCell } from './site-cell';
import { STATE_TONES } from './state-tones';
import { Timeline } from './timeline';

const LINES_SHOWN = 2;

function AiBots({ access, refusals }: { access: BotAccess[]; refusals?: LogRefusals }): VNode {
  const brief = describeAccess(access, 2, refusals);
  const whole = describeAccess(access, access.length, refusals);
  const isRestricted = access.some(
    (each) => each.access === 'closed' || each.access === 'partly-open' || refusals?.bots.includes(each.bot),
  );
  if (brief.join() === whole.join()) return <span class={isRestricted ? undefined : 'muted'}>{brief.join(' · ')}</span>;
  return (
    <details>
      <summary>{brief.join(' · ')}</summary>
      {whole.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </details>
  );
}

function StatusLines({ lines }: { lines: StatusLine[] }): VNode {
  const line = ({ issue, words }: StatusLine, at: number): VNode =>
    issue ? (
      <p>
        <strong>{issue.name}</strong> <span class="muted">{plainText(issue.subject)}</span>
      </p>
    ) : (
      <p class={at > 0 ? 'muted' : undefined}>{plainText(words)}</p>
    );
  return (
    <SomeOf items={lines} first={lines.length > LINES_SHOWN + 1 ? LINES_SHOWN : lines.length}>
      {(shown) => shown.map(line)}
    </SomeOf>
  );
}

function Age({ time, now }: { time: number | undefined; now: number }): VNode | null {
  return time ? <span title={formatTime(time)}>{formatAge(now - time)}</span> : null;
}

interface Props {
  rows: SiteRow[];
  settings: Settings;
  onStop: (origin: string) => void;
}

export function Board({ rows, settings, onStop }: Props): VNode {
  const now = Date.now();
  const row = (site: SiteRow): VNode => {
    const { origin, state, isUnseen, facts } = site;
    return (
      <tr key={origin}>
        <td>
          <SiteCell row={site} />
        </td>
        <td class="brief">
          <span class={`tag ${STATE_TONES[state]}`}>{SITE_STATE_LABELS[state]}</span>{' '}
          {isUnseen && state !== 'changed' && <span class="tag accent">New</span>}
        </td>
        <td class="lines">
          <StatusLines lines={site.lines} />
        </td>
        <td class="brief">
          <Age time={site.since} now={now} />
        </td>
        <td class="brief">
          <Age time={site.oldestCheck} now={now} />
          {isPaused(settings, new URL(origin).hostname) && (
            <p class="muted" title="Options lists it among the sites never to check automatically">
              Paused
            </p>
          )}
        </td>
        <td class="brief">
          <KeyUrlsCell row={site} />
        </td>
        <td class="ai-bots">
          {facts && <AiBots access={facts.access} refusals={site.refusals} />}
          {facts?.isByOwnCopy && <p class="muted brief">By your copy</p>}
        </td>
        <td>
          <Timeline row={site} now={now} />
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
                {['Site', 'State', 'What', 'Since', 'Oldest check', 'Key URLs', 'AI bots', 'Last 30 days'].map(
                  (name) => (
                    <th key={name}>{name}</th>
                  ),
                )}
              </tr>
            </thead>
            <tbody>{shown.map(row)}</tbody>
          </table>
        </div>
      )}
    </SomeOf>
  );
}
