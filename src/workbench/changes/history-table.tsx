import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { versionsOf } from '../../core/watch/events';
import { type LogEntry, siteLog } from '../../core/watch/log';
import type { SiteHistory } from '../../state/watch/changes';
import { SomeOf } from '../../ui/some-of';
import { type Column, RowButton, Table } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { formatTime } from '../format-time';
import { useOpenRow } from '../use-open-row';
import { describePair, PairComparison } from './pair-comparison';

const FEWEST_ROWS = 8;
/** A file that takes turns with another brings hundreds. */
const MOST_NEW_ROWS = 20;

export function HistoryTable({ history: { events, issues, versions, news } }: { history: SiteHistory }): VNode | null {
  const { isOpen, toggle } = useOpenRow('entry', ({ key }: LogEntry) => key);
  const entries = siteLog(events, issues);
  if (entries.length === 0) return null;
  const isNew = ({ at, event }: LogEntry): boolean =>
    news !== undefined && at > news.seenAt && (!event || event.at >= news.changesSince);

  function detailOf({ event, words }: LogEntry): VNode {
    const pair = event && versionsOf(event, versions);
    if (!pair) return <p>{plainText(words)}</p>;
    return (
      <div class="stack">
        <p class="muted">{describePair(pair)}</p>
        <PairComparison {...pair} tense="past" />
      </div>
    );
  }

  const columns: Column<LogEntry>[] = [
    {
      head: 'What happened',
      cell: (entry) => (
        <RowButton isOpen={isOpen(entry)} onClick={() => toggle(entry)}>
          {isNew(entry) && <Tag tone="info">New</Tag>} {plainText(entry.words)}
        </RowButton>
      ),
    },
    { head: 'First seen', width: 200, cell: ({ at }) => <span class="muted">{formatTime(at)}</span> },
  ];
  const newRows = Math.min(MOST_NEW_ROWS, entries.filter(isNew).length);
  return (
    <section class="stack">
      <h2>History</h2>
      <SomeOf items={entries} first={Math.max(FEWEST_ROWS, newRows, entries.findIndex(isOpen) + 1)}>
        {(shown) => (
          <Table
            label="History"
            columns={columns}
            rows={shown}
            rowKey={({ key }) => key}
            onRowClick={toggle}
            detail={(entry) => isOpen(entry) && detailOf(entry)}
          />
        )}
      </SomeOf>
    </section>
  );
}
