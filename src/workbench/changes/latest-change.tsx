import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { timeOf } from '../../core/watch/history';
import type { SiteHistory } from '../../state/watch/changes';
import { formatTime } from '../format-time';
import { PairComparison } from './pair-comparison';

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
      <div>
        <h2>Latest change</h2>
        <small>{before && after ? introOf(history) : withoutPair(history)}</small>
      </div>
      {before && after && <PairComparison before={before} after={after} tense={isLiveKnown ? 'live' : 'past'} />}
    </section>
  );
}
