import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatAge } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { describeState } from '../../core/watch/change';
import { knownOutcome } from '../../core/watch/history';
import { ROBOTS, stateOfTarget } from '../../core/watch/site-issues';
import { statusLinesOf } from '../../core/watch/status-lines';
import { errorOf } from '../../state/reactive';
import type { SiteHistory } from '../../state/watch/changes';
import { JobStatus } from '../../ui/job';
import { Empty, PageHeader } from '../../ui/page-header';
import { Notice } from '../../ui/status';
import { useTicks } from '../../ui/use-ticks';
import { WatchButton, WatchNotices } from '../../ui/watch-switch';
import { KeyUrls } from '../comparison/key-urls';
import { useSite } from '../model';
import { HistoryTable } from './history-table';
import { OpenIssues } from './open-issues';
import { LatestChange } from './pair-comparison';
import { ChooseOtherSite, comparableFile, LiveFailures, SiteComparison } from './site-comparison';
import { StoredVersions } from './stored-versions';

const REDRAW_EVERY_MS = 30_000;

function noteOn(history: SiteHistory): string {
  if (history.isWaiting) return 'Checking…';
  const checkedAt = stateOfTarget(history.issues, ROBOTS)?.checkedAt;
  if (!checkedAt) return 'Not checked yet';
  const { state, words } = statusLinesOf(history).at(-1)!;
  const checked = `robots.txt was checked ${formatAge(Date.now() - checkedAt)}`;
  return state === 'ok' ? `${plainText(words)} · ${checked}` : checked;
}

export function ChangesView(): VNode {
  const { origin, live, changes, board } = useSite();
  const [isChoosing, setChoosing] = useState(false);
  useTicks(REDRAW_EVERY_MS);
  const { snapshot, status, ownCopy } = live.file.value!;
  const answer = { outcome: snapshot.outcome, status };
  const history = changes.history.value;
  const error = errorOf(changes.history);
  const otherOrigin = changes.otherOrigin.value;
  const isLiveKnown = knownOutcome(answer) !== undefined;
  const otherFile = comparableFile(changes.other.file.value);
  let judgedBy = otherOrigin && 'the live file';
  if (ownCopy) judgedBy = 'your copy of the file';
  if (otherFile) judgedBy = 'the other site’s file';

  return (
    <>
      <PageHeader title="Changes" note={history && noteOn(history)}>
        <button
          type="button"
          title="See what would change if this site had another’s robots.txt"
          onClick={() => setChoosing(true)}
        >
          Compare with…
        </button>
        <WatchButton watching={changes.watching} look={changes.watching.state.value?.isWatched ? '' : 'primary'} />
        {history && (
          <button type="button" class="primary" onClick={() => board.check([origin])}>
            Check now
          </button>
        )}
      </PageHeader>
      <WatchNotices watching={changes.watching} />
      <JobStatus job={board.job} />
      {error && <Notice tone="bad">The history could not be read: {error}</Notice>}
      {history && <OpenIssues history={history} />}
      {history && !isLiveKnown && (
        <Notice tone="muted">
          robots.txt is {describeState(answer)}, so we cannot tell whether the file has changed meanwhile.
        </Notice>
      )}
      {!history && otherFile && <LiveFailures />}
      {otherOrigin && <SiteComparison otherOrigin={otherOrigin} />}
      {!otherOrigin && history && <LatestChange history={history} isLiveKnown={isLiveKnown} />}
      {!otherOrigin && !history && !error && !changes.history.pending.value && (
        <Empty text="Watch this site to see here what each change to its robots.txt does." />
      )}
      <KeyUrls
        draft={otherFile}
        watched={otherFile ? undefined : history}
        title={judgedBy && `Key URLs with ${judgedBy}`}
      />
      {history && <HistoryTable history={history} />}
      {history && <StoredVersions history={history} />}
      {isChoosing && <ChooseOtherSite onClose={() => setChoosing(false)} />}
    </>
  );
}
