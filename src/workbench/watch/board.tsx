import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isPaused } from '../../core/settings/settings';
import { count, formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeCoverage, needsAttention, type SiteRow } from '../../core/watch/board';
import { siteName } from '../../core/watch/pasted-sites';
import { workbenchUrl } from '../../platform/own-urls';
import { Fold } from '../../ui/fold';
import type { Column } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { Age } from '../age';
import { useWorkbench } from '../model';
import { OpeningTable } from '../opening-table';
import { SiteDetail } from './site-detail';
import { SiteDialog, SiteMenu, type SiteQuestion } from './site-menu';
import { SiteStateTag } from './site-state-tag';
import { lastDays, Timeline } from './timeline';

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
          <span class="unseen">New</span>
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
    { head: 'Site', width: '28%', cell: (row) => <SiteName row={row} /> },
    { head: 'State', width: 88, cell: ({ state }) => <SiteStateTag state={state} /> },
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
    { head: 'Last 30 days', width: '15%', isSpare: true, cell: (row) => <Timeline row={row} days={days} /> },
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
