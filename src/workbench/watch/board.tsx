// The table of watched sites.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isPaused } from '../../core/settings/settings';
import { count, formatAge, formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeCoverage, needsAttention, type SiteRow } from '../../core/watch/board';
import { describeAccess } from '../../core/watch/file-facts';
import { describeKeyUrls, withPageChecks } from '../../core/watch/key-url-results';
import { siteName } from '../../core/watch/pasted-sites';
import { type Span, stateOfDay } from '../../core/watch/period-report';
import { SITE_STATE_LABELS } from '../../core/watch/status-lines';
import { workbenchUrl } from '../../platform/own-urls';
import { Fold } from '../../ui/fold';
import { SomeOf } from '../../ui/some-of';
import type { Column } from '../../ui/table';
import { TAG_WIDTH, Tag } from '../../ui/tag';
import { Age, formatTime } from '../format-time';
import { useWorkbench } from '../model';
import { OpeningTable } from '../opening-table';
import { SiteDialog, SiteMenu, type SiteQuestion } from './site-menu';
import { SiteStateTag } from './site-state-tag';

const DAYS = 30;

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export interface Day extends Span {
  name: string;
}

/** The days of a timeline, by the local clock, with today last. */
function lastDays(now: number): Day[] {
  const today = new Date(now);
  const midnight = (daysAgo: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
  return Array.from({ length: DAYS }, (_, at) => {
    const from = midnight(DAYS - 1 - at);
    return { from, to: midnight(DAYS - 2 - at), name: dayFormat.format(from) };
  });
}

function bars(row: SiteRow, days: readonly Day[]): VNode {
  const states = days.map((day) => stateOfDay(row, day));
  const amounts = [...Map.groupBy(states, (state) => state)].map(
    ([state, same]) => `${SITE_STATE_LABELS[state]} on ${count(same.length, 'day')}`,
  );
  return (
    <div class="timeline" role="img" aria-label={amounts.join(', ')}>
      {states.map((state, at) => (
        <span data-state={state} title={`${days[at]!.name}: ${SITE_STATE_LABELS[state]}`} />
      ))}
    </div>
  );
}

/** A bar for each day. They are most of the board's elements, so they are not drawn again as the user types a search. */
function Timeline({ row, days }: { row: SiteRow; days: readonly Day[] }): VNode {
  return useMemo(() => bars(row, days), [row, days[0]!.from]);
}

/** What a site's row shows when it is opened. */
function SiteDetail({ row }: { row: SiteRow }): VNode {
  const { origin, lines, facts, refusals, oldestCheck } = row;
  const keyUrls = withPageChecks(facts?.keyUrls ?? [], row);
  const basis = facts?.isByOwnCopy && ', by your copy';
  return (
    <dl class="row-facts">
      <dt>State</dt>
      <dd>
        <SomeOf items={lines} first={5}>
          {(shown) => shown.map(({ words }) => <p>{plainText(words)}</p>)}
        </SomeOf>
        <a href={workbenchUrl({ origin }, 'changes')}>Open Changes</a>
      </dd>
      {facts && (
        <>
          <dt>Key URLs{basis}</dt>
          <dd>
            <a href={workbenchUrl({ origin }, 'changes?keys=open')}>
              {keyUrls.length > 0 ? describeKeyUrls(keyUrls) : 'none'}
            </a>
          </dd>
          <dt>AI bots{basis}</dt>
          <dd>
            {describeAccess(facts.access, facts.access.length, refusals).map((line) => (
              <p>{line}</p>
            ))}
          </dd>
        </>
      )}
      {oldestCheck && (
        <>
          <dt>Oldest check</dt>
          <dd title={formatTime(oldestCheck)}>{formatAge(Date.now() - oldestCheck)}</dd>
        </>
      )}
    </dl>
  );
}

const FIRST_ROWS = 50;

function SiteName({ row: { origin, label } }: { row: SiteRow }): VNode {
  return (
    <span class="site-and-label">
      <a class="site-name one-line" href={workbenchUrl({ origin }, 'changes')} title={origin}>
        {siteName(origin)}
      </a>{' '}
      <small class="one-line" title={label}>
        {label}
      </small>
    </span>
  );
}

/** The worst line. The open row has the others. */
function What({ row: { origin, state, isUnseen, lines } }: { row: SiteRow }): VNode {
  const { settings } = useWorkbench();
  const { issue, words } = lines[0]!;
  return (
    <span class="what">
      {isUnseen && state !== 'changed' && (
        <span class="new-dot" title="You have not opened its Changes since this">
          <span class="unseen">Unread</span>
        </span>
      )}{' '}
      {isPaused(settings.current.value, new URL(origin).hostname) && (
        <Tag title="Options lists it among the sites never to check automatically">Paused</Tag>
      )}{' '}
      <span>
        {issue ? (
          <>
            <strong>{issue.name}</strong> <span class="muted">{plainText(issue.subject)}</span>
          </>
        ) : (
          plainText(words)
        )}
      </span>{' '}
      {lines.length > 1 && (
        <small>
          +{formatNumber(lines.length - 1)}
          <span class="unseen"> more</span>
        </small>
      )}
    </span>
  );
}

interface TableProps {
  label: string;
  rows: readonly SiteRow[];
  onAsk: (question: SiteQuestion) => void;
}

function SiteTable({ label, rows, onAsk }: TableProps): VNode {
  const days = lastDays(Date.now());
  const columns: Column<SiteRow>[] = [
    { head: 'Site', width: '24%', cell: (row) => <SiteName row={row} /> },
    { head: 'State', width: TAG_WIDTH, cell: ({ state }) => <SiteStateTag state={state} /> },
    {
      head: 'What',
      isButton: true,
      cell: (row) => (
        <span title={plainText(row.lines[0]!.words)}>
          <What row={row} />
        </span>
      ),
    },
    { head: 'Since', width: 76, cell: ({ since }) => <Age since={since} /> },
    { head: 'Last 30 days', width: '13%', isSpare: true, cell: (row) => <Timeline row={row} days={days} /> },
    { head: 'Actions', isHeadHidden: true, width: 52, cell: (row) => <SiteMenu row={row} onAsk={onAsk} /> },
  ];
  return (
    <OpeningTable
      label={label}
      columns={columns}
      rows={rows}
      first={FIRST_ROWS}
      rowKey={({ origin }) => origin}
      param="open"
      detail={(row) => <SiteDetail row={row} />}
    />
  );
}

/** Sites that the user has asked for by a search or a state are never folded away. */
export function Board({ rows, isAskedFor }: { rows: readonly SiteRow[]; isAskedFor: boolean }): VNode {
  const { address } = useWorkbench();
  const [question, setQuestion] = useState<SiteQuestion>();
  const { listed = [], healthy = [] } = Object.groupBy(rows, (row) =>
    isAskedFor || needsAttention(row) ? 'listed' : 'healthy',
  );
  const { ok } = address.params.value;
  const more = listed.some(({ state }) => state === 'ok') ? 'more ' : '';
  return (
    <div class="folds flush board">
      {listed.length > 0 && <SiteTable label="Sites" rows={listed} onAsk={setQuestion} />}
      {healthy.length > 0 && (
        <Fold
          title={`${count(healthy.length, `${more}site is`, `${more}sites are`)} OK`}
          note={describeCoverage(healthy, Date.now())}
          isOpen={ok ? ok === 'open' : listed.length === 0}
          onToggle={(isOpen) => address.change({ ok: isOpen ? 'open' : 'closed' })}
        >
          <SiteTable label="Sites that are OK" rows={healthy} onAsk={setQuestion} />
        </Fold>
      )}
      {question && <SiteDialog {...question} onClose={() => setQuestion(undefined)} />}
    </div>
  );
}
