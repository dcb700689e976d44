import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { versionsOf } from '../../core/watch/history';
import { type LogEntry, siteLog } from '../../core/watch/issue-wording';
import type { SiteHistory } from '../../state/watch/changes';
import type { Column } from '../../ui/table';
import { Tag } from '../../ui/tag';
import { formatTime } from '../format-time';
import { OpeningTable } from '../opening-table';
import { PairComparison } from './pair-comparison';

const FEWEST_ROWS = 8;
/** A file that takes turns with another brings hundreds. */
const MOST_UNREAD_ROWS = 20;

export function HistoryTable({ history: { events, issues, versions, news } }: { history: SiteHistory }): VNode | null {
  const entries = siteLog(events, issues);
  if (entries.length === 0) return null;
  const isUnread = ({ at, event }: LogEntry): boolean =>
    news !== undefined && at > news.seenAt && (!event || event.at >= news.changesSince);

  function detailOf({ event, words }: LogEntry): VNode {
    const pair = event && versionsOf(event, versions);
    return pair ? <PairComparison {...pair} /> : <p>{plainText(words)}</p>;
  }

  const columns: Column<LogEntry>[] = [
    {
      head: 'What happened',
      isButton: true,
      cell: (entry) => (
        <>
          {isUnread(entry) && <Tag tone="info">Unread</Tag>} {plainText(entry.words)}
        </>
      ),
    },
    { head: 'First seen', width: 200, cell: ({ at }) => <span class="muted">{formatTime(at)}</span> },
  ];
  const unreadRows = Math.min(MOST_UNREAD_ROWS, entries.filter(isUnread).length);
  return (
    <section class="stack">
      <h2>History</h2>
      <OpeningTable
        label="History"
        columns={columns}
        rows={entries}
        first={Math.max(FEWEST_ROWS, unreadRows)}
        rowKey={({ key }) => key}
        param="entry"
        detail={detailOf}
      />
    </section>
  );
}
