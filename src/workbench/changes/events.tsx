import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { describeEvent } from '../../core/watch/event-wording';
import type { SiteEvent } from '../../core/watch/events';
import { isPeriod } from '../../core/watch/events';
import type { SiteHistory } from '../../state/watch/changes';
import { isComparable } from '../../state/watch/changes';
import { SomeOf } from '../../ui/some-of';
import { formatTime } from '../format-time';

interface Props {
  history: SiteHistory;
  /** The time of the change that is being shown alone, if one is. */
  chosenAt?: number;
  onChoose: (event: SiteEvent) => void;
}

export function EventList({ history: { events, newSince }, chosenAt, onChoose }: Props): VNode {
  const isNew = ({ at }: SiteEvent): boolean => newSince > 0 && at >= newSince;
  const words = (event: SiteEvent): VNode => (
    <>
      {isNew(event) && <span class="tag warn">New</span>} {plainText(describeEvent(event))}{' '}
      <small class="muted">
        {formatTime(event.at)}
        {isPeriod(event) && (event.endedAt ? ` to ${formatTime(event.endedAt)}` : ' until now')}
      </small>
    </>
  );
  return (
    // Every new one is listed, since all of them are marked as seen.
    <SomeOf items={events.toReversed()} first={Math.max(5, events.filter(isNew).length)}>
      {(shown) => (
        <ul class="list events">
          {shown.map((event) => (
            <li key={event.at}>
              {isComparable(event) ? (
                <button
                  type="button"
                  class="quiet"
                  aria-pressed={event.at === chosenAt}
                  onClick={() => onChoose(event)}
                >
                  {words(event)}
                </button>
              ) : (
                <p>{words(event)}</p>
              )}
            </li>
          ))}
        </ul>
      )}
    </SomeOf>
  );
}
