import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Tense } from '../../core/compare/wording';
import { plainText } from '../../core/text/sentence';
import { timeOf, type VersionPair } from '../../core/watch/history';
import type { SiteHistory } from '../../state/watch/changes';
import { Comparison } from '../comparison/comparison';
import { formatTime } from '../format-time';
import { useSite } from '../model';
import { WorkbenchBot } from '../workbench-bot';

interface Props extends Required<VersionPair> {
  tense: Tense;
}

function Pair({ before, after, tense }: Props): VNode {
  const { origin } = useSite();
  // Each check reads the versions anew, and the same two must not be compared again.
  const files = useMemo(() => ({ before: before.outcome, after: after.outcome }), [before.firstSeen, after.firstSeen]);
  return (
    <div class="side-by-side">
      <Comparison {...files} tense={tense} origins={[origin]} />
    </div>
  );
}

/** Compares two stored versions. */
export function PairComparison({ before, after }: Required<VersionPair>): VNode {
  return (
    <div class="stack">
      <p class="muted">
        From the version of {formatTime(before.lastSeen)} to that of {formatTime(after.firstSeen)}
      </p>
      <Pair before={before} after={after} tense="past" />
    </div>
  );
}

function introOf({ news, pair, firstChange, events }: SiteHistory): string {
  const span = `between ${formatTime(pair.before!.lastSeen)} and ${formatTime(timeOf(firstChange!))}`;
  if (!news || firstChange!.at < news.changesSince) return `The last change to its rules, ${span}`;
  const changes = events.filter(({ at }) => at >= news.changesSince).length;
  const since = timeOf(firstChange!) > news.seenAt ? 'you last looked' : formatTime(pair.before!.lastSeen);
  return `Since ${since}, it changed ${changes > 1 ? `${changes} times. This is their sum` : span}`;
}

function withoutPair({ events }: SiteHistory): string {
  const last = events.at(-1);
  return last
    ? `${plainText(last.words)} (${formatTime(timeOf(last))}). We have no two files to compare.`
    : 'No rule changes so far, in the files that we could read.';
}

/** All that has changed since the user last looked, or else the last change. */
export function LatestChange({ history, isLiveKnown }: { history: SiteHistory; isLiveKnown: boolean }): VNode {
  const { before, after } = history.pair;
  return (
    <section class="stack" aria-label="Latest change">
      <div class="row">
        <div class="grow">
          <h2>Latest change</h2>
          <small>{before && after ? introOf(history) : withoutPair(history)}</small>
        </div>
        {before && after && <WorkbenchBot />}
      </div>
      {before && after && <Pair before={before} after={after} tense={isLiveKnown ? 'live' : 'past'} />}
    </section>
  );
}
