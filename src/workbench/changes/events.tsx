import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { versionsOf } from '../../core/watch/events';
import { type LogEntry, siteLog } from '../../core/watch/log';
import type { Choice, SiteHistory } from '../../state/watch/changes';
import { SomeOf } from '../../ui/some-of';
import { formatTime } from '../format-time';

/** A file that takes turns with another brings hundreds. */
const MOST_SHOWN_AT_FIRST = 20;

interface Props {
  history: SiteHistory;
  /** The time of the change that is being shown alone, if one is. */
  chosenAt?: number;
  onChoose: (choice: Choice) => void;
}

export function EventList({ history: { events, issues, versions, news }, chosenAt, onChoose }: Props): VNode {
  const entries = siteLog(events, issues);
  const isNew = ({ at, event }: LogEntry): boolean =>
    news !== undefined && at > news.seenAt && (!event || event.at >= news.changesSince);

  function item(entry: LogEntry): VNode {
    const { at, event } = entry;
    const pair = event && versionsOf(event, versions);
    const words = (
      <>
        {isNew(entry) && <span class="tag accent">New</span>} {plainText(entry.words)}{' '}
        <small class="muted">{formatTime(at)}</small>
      </>
    );
    if (!pair) return <p>{words}</p>;
    return (
      <button
        type="button"
        class="quiet"
        aria-pressed={event.at === chosenAt}
        onClick={() => onChoose({ ...pair, eventAt: event.at })}
      >
        {words}
      </button>
    );
  }
  return (
    <SomeOf items={entries} first={Math.min(MOST_SHOWN_AT_FIRST, Math.max(5, entries.filter(isNew).length))}>
      {(shown) => (
        <ul class="list events">
          {shown.map((entry) => (
            <li>{item(entry)}</li>
          ))}
        </ul>
      )}
    </SomeOf>
  );
}
