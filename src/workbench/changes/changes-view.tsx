import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { wwwTwin } from '../../core/urls/host-variants';
import { readTypedOrigin } from '../../core/urls/typed-url';
import { versionsOf } from '../../core/watch/event-versions';
import { describeAnswer, describeEvent } from '../../core/watch/event-wording';
import type { SiteEvent } from '../../core/watch/events';
import { isGone, ongoing } from '../../core/watch/events';
import type { Answer, VersionPair } from '../../core/watch/history';
import { goodVersions, isOutage } from '../../core/watch/history';
import { errorOf } from '../../state/reactive';
import type { SiteHistory } from '../../state/watch/changes';
import { isComparable } from '../../state/watch/changes';
import { EntryForm, SITE_HINT } from '../../ui/entry-form';
import { Notice } from '../../ui/status';
import { WatchSwitch } from '../../ui/watch-switch';
import { Comparison } from '../comparison/comparison';
import { KeyUrls } from '../comparison/key-urls';
import { formatTime } from '../format-time';
import { useSite } from '../model';
import { EventList } from './events';
import { LiveFailures } from './live-failures';
import { comparableFile, SiteComparison } from './site-comparison';
import { VersionTable } from './version-table';

/** Says what the live file is doing, where that is not what the versions below show. */
function TroubleNotice({ history, answer }: { history: SiteHistory; answer: Answer }): VNode | null {
  const [outage] = ongoing(history.events, 'outage');
  if (!outage && ongoing(history.events, 'intermittent').length > 0) return null;
  if (!outage && !isOutage(answer.status, goodVersions(history.versions).at(-1))) return null;
  return (
    <Notice tone="bad">
      {outage
        ? `${plainText(describeEvent(outage))}. We noticed on ${formatTime(outage.at)}.`
        : `The last fetch brought no file (${describeAnswer(answer)}).`}{' '}
      {!(outage && isGone(outage)) && 'We cannot tell whether the file has changed meanwhile.'}
    </Notice>
  );
}

const PATTERN_NOTES = {
  alternation: 'Servers or caches may hold different copies, and a crawler can get any of them.',
  intermittent: 'One of its servers may be failing, and a crawler can meet the same.',
};

function PatternNotices({ events }: { events: readonly SiteEvent[] }): VNode {
  return (
    <>
      {[...ongoing(events, 'alternation'), ...ongoing(events, 'intermittent')].map((event) => (
        <Notice key={event.at} tone="bad">
          {plainText(describeEvent(event))}. We noticed on {formatTime(event.at)}. {PATTERN_NOTES[event.kind]}
        </Notice>
      ))}
    </>
  );
}

function introOf(
  { newSince, pair, changedAt, events, switching, isLost }: SiteHistory,
  chosen: VersionPair | undefined,
): string {
  if (chosen)
    return `From the version of ${formatTime(chosen.before!.lastSeen)} to that of ${formatTime(chosen.after!.firstSeen)}:`;
  if (isLost) return `These rules went with the file, which was last seen on ${formatTime(pair.before!.lastSeen)}:`;
  if (switching)
    return switching.kind === 'alternation'
      ? `From the file first seen on ${formatTime(pair.before!.firstSeen)} to the one first seen on ${formatTime(pair.after!.firstSeen)}:`
      : 'From a file that it used to switch to, to the one that has stayed:';
  const span = `between ${formatTime(pair.before!.lastSeen)} and ${formatTime(changedAt!)}`;
  if (newSince === 0 || changedAt! < newSince) return `The last change, ${span}:`;
  const changes = events.filter((event) => isComparable(event) && event.at >= newSince).length;
  return `Since you last looked, it changed ${changes > 1 ? `${changes} times, as History lists. Taken together` : span}:`;
}

function withoutPair(history: SiteHistory | undefined): string {
  if (!history)
    return 'Watch this site to see here what each change to its robots.txt does, or compare it with another site.';
  const first = history.events.findLast(({ kind }) => kind === 'change' || kind === 'turn');
  if (first?.kind === 'turn') return `${plainText(describeEvent(first))}. We noticed on ${formatTime(first.at)}.`;
  return first
    ? `${plainText(describeEvent(first))} (${formatTime(first.at)}). There is no earlier file to compare it with; Draft shows the live one.`
    : 'No rule changes so far, in the files that we could read.';
}

export function ChangesView(): VNode {
  const { origin, live, changes } = useSite();
  const { watching, other, choose, compareWith } = changes;
  const {
    snapshot: { outcome },
    status,
    ownCopy,
  } = live.file.value!;
  const history = changes.history.value;
  const error = errorOf(changes.history);
  const chosen = changes.chosen.value;
  const pair = changes.pair.value;
  const versions = changes.versions.value;
  const otherOrigin = changes.otherOrigin.value;
  const otherFile = comparableFile(other.file.value);
  const judgedBy = otherFile
    ? 'the other site’s file'
    : ownCopy
      ? 'your copy of the file'
      : otherOrigin && 'the live file';

  return (
    <div class="columns changes">
      <div class="stack">
        <section class="card">
          <h2>History</h2>
          <WatchSwitch watching={watching} />
          {error && <Notice tone="bad">The history could not be read: {error}</Notice>}
          {history && (
            <>
              <EventList
                history={history}
                chosenAt={otherOrigin ? undefined : chosen?.eventAt}
                onChoose={(event) => choose({ ...versionsOf(event, history.versions), eventAt: event.at })}
              />
              <details>
                <summary>{count(history.versions.length, 'stored version')}</summary>
                <VersionTable
                  versions={history.versions}
                  pair={otherOrigin ? {} : pair}
                  onPair={(next) => choose({ ...pair, ...next, eventAt: undefined })}
                />
              </details>
            </>
          )}
        </section>
        <KeyUrls draft={otherFile} title={judgedBy && `Key URLs with ${judgedBy}`} />
        <section class="card">
          <h2>Compare with another site</h2>
          <p class="muted">See what would change if this site had another’s robots.txt, such as staging’s.</p>
          <EntryForm
            label="The other site"
            placeholder="staging.example.com"
            action="Compare"
            initial={otherOrigin ?? (/^https?:\/\/(www\.|[^.]+\.[a-z]+$)/.test(origin) ? (wwwTwin(origin) ?? '') : '')}
            read={readTypedOrigin}
            hint={SITE_HINT}
            onSubmit={(next) => (next === otherOrigin ? other.refresh(false) : compareWith(next))}
          />
        </section>
      </div>
      <div class="stack">
        {history && <TroubleNotice history={history} answer={{ outcome, status }} />}
        {history && <PatternNotices events={history.events} />}
        <LiveFailures withKeyUrls={otherFile !== undefined} />
        {(otherOrigin || (chosen && history)) && (
          <button type="button" class="link more" onClick={() => choose(undefined)}>
            {history ? 'Back to this site’s latest changes' : 'Stop comparing'}
          </button>
        )}
        {otherOrigin ? (
          <SiteComparison otherOrigin={otherOrigin} />
        ) : history && versions ? (
          <>
            <p>{introOf(history, chosen)}</p>
            <Comparison
              {...versions}
              tense={
                chosen || history.switching?.kind === 'alternation' || (status !== 'file' && !history.isLost)
                  ? 'past'
                  : 'live'
              }
              origins={[origin]}
            />
          </>
        ) : (
          <Notice tone="muted">{withoutPair(history)}</Notice>
        )}
      </div>
    </div>
  );
}
