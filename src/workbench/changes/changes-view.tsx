import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { wwwTwin } from '../../core/urls/host-variants';
import { readTypedOrigin } from '../../core/urls/typed-url';
import { describeState } from '../../core/watch/change';
import { timeOf } from '../../core/watch/events';
import { knownOutcome, type VersionPair } from '../../core/watch/history';
import { errorOf } from '../../state/reactive';
import type { SiteHistory } from '../../state/watch/changes';
import { EntryForm, SITE_HINT } from '../../ui/entry-form';
import { Notice } from '../../ui/status';
import { WatchSwitch } from '../../ui/watch-switch';
import { Comparison } from '../comparison/comparison';
import { KeyUrls } from '../comparison/key-urls';
import { formatTime } from '../format-time';
import { useSite } from '../model';
import { EventList } from './events';
import { LiveFailures } from './live-failures';
import { OpenIssues } from './open-issues';
import { comparableFile, SiteComparison } from './site-comparison';
import { VersionTable } from './version-table';

function introOf({ news, pair, firstChange, events }: SiteHistory, chosen: VersionPair | undefined): string {
  if (chosen)
    return `From the version of ${formatTime(chosen.before!.lastSeen)} to that of ${formatTime(chosen.after!.firstSeen)}:`;
  const span = `between ${formatTime(pair.before!.lastSeen)} and ${formatTime(timeOf(firstChange!))}`;
  if (!news || firstChange!.at < news.changesSince) return `The last change to its rules, ${span}:`;
  const changes = events.filter(({ at }) => at >= news.changesSince).length;
  const since = timeOf(firstChange!) > news.seenAt ? 'you last looked' : formatTime(pair.before!.lastSeen);
  return `Since ${since}, it changed ${changes > 1 ? `${changes} times, as History lists. Taken together` : span}:`;
}

function withoutPair(history: SiteHistory | undefined): string {
  if (!history)
    return 'Watch this site to see here what each change to its robots.txt does, or compare it with another site.';
  const last = history.events.at(-1);
  return last
    ? `${plainText(last.words)} (${formatTime(timeOf(last))}). We have no two files to compare.`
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
  const isLiveKnown = knownOutcome({ outcome, status }) !== undefined;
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
              <EventList history={history} chosenAt={otherOrigin ? undefined : chosen?.eventAt} onChoose={choose} />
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
        <KeyUrls
          draft={otherFile}
          watched={otherFile ? undefined : history}
          title={judgedBy && `Key URLs with ${judgedBy}`}
        />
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
        {history && <OpenIssues history={history} />}
        {history && !isLiveKnown && (
          <Notice tone="muted">
            robots.txt is {describeState({ outcome, status })}, so we cannot tell whether the file has changed
            meanwhile.
          </Notice>
        )}
        {!history && otherFile && <LiveFailures />}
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
            <Comparison {...versions} tense={chosen || !isLiveKnown ? 'past' : 'live'} origins={[origin]} />
          </>
        ) : (
          <Notice tone="muted">{withoutPair(history)}</Notice>
        )}
      </div>
    </div>
  );
}
